#include "terrain/model/terrain.h"

#include "base/memory-check.h"

MhTerrain *
mh_terrain_new(const MhTerrainSpec *spec, int generator_version, const MhSurface *surface,
               int level, const MhGrid *level_heights) {
  MhTerrain *terrain = g_atomic_rc_box_new(MhTerrain);
  *terrain = (MhTerrain){.spec = mh_terrain_spec_ref(spec),
                         .generator_version = generator_version,
                         .level = level,
                         .level_heights = mh_grid_ref(level_heights)};
  mh_surface_init_shared(&terrain->surface, surface);
  terrain->surface.sea_level = isnan(spec->sea_level) ? MH_NO_SEA_LEVEL : (float)spec->sea_level;
  return terrain;
}

MhTerrain *
mh_terrain_ref(const MhTerrain *terrain) {
  return g_atomic_rc_box_acquire((MhTerrain *)terrain);
}

static void
clear_terrain(void *data) {
  MhTerrain *terrain = data;
  mh_terrain_spec_unref(terrain->spec);
  mh_surface_clear(&terrain->surface);
  mh_grid_unref(terrain->level_heights);
}

void
mh_terrain_unref(MhTerrain *terrain) {
  g_atomic_rc_box_release_full(terrain, clear_terrain);
}

size_t
mh_terrain_get_byte_size(const MhTerrain *terrain) {
  size_t sample_count = mh_grid_geometry_count_samples(&terrain->surface.heights->geometry) *
                        (1U + (terrain->surface.lake_levels != nullptr) +
                         (terrain->surface.river_coverage != nullptr));
  return (sample_count + mh_grid_geometry_count_samples(&terrain->level_heights->geometry)) *
         sizeof(float);
}

bool
mh_terrain_check_memory(const MhTerrainSpec *spec, int resolution, double extra_bytes,
                        GError **error) {
  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, resolution);
  double generator_bytes = mh_terrain_spec_has_erosion(spec) ? 28 : 6; /* Per sample, measured. */
  return mh_memory_check_available(
      (double)mh_grid_geometry_count_samples(&geometry) * (generator_bytes + extra_bytes), error);
}
