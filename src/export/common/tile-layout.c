#include "export/common/tile-layout.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/common/paths.h"
#include "terrain/model/limits.h"

#include <stdlib.h>

constexpr int UNITY_MIN_TILE_SIZE = 33;
constexpr int UNITY_MAX_TILE_SIZE = 4097;

/* A single file needs one of the recommended sizes. Tiles need a total of components × quads per
 * section + 1. */
static const int UNREAL_SIZES[] = {127, 253, 505, 1009, 2017, 4033, 8129};
constexpr int UNREAL_MIN_QUADS = 7;
constexpr int UNREAL_MAX_QUADS = 255;
constexpr int UNREAL_MAX_COMPONENTS = 256;

/* Terrain3D's world extends this many regions in each direction from its origin. */
constexpr int GODOT_REGIONS_FROM_ORIGIN = 16;
constexpr int GODOT_MIN_REGION_SIZE = 256;

/* Unreal joins tiles end to end, and Terrain3D stores each in regions of its own. */
static int
get_stride(MhEngine engine, int tile_size) {
  return engine == MH_ENGINE_UNREAL || engine == MH_ENGINE_GODOT ? tile_size : tile_size - 1;
}

static int
count_samples(MhEngine engine, int tile_count, int tile_size) {
  return (tile_count - 1) * get_stride(engine, tile_size) + tile_size;
}

static int
find_unreal_section_size(int sample_count) {
  for (int quad_count = UNREAL_MAX_QUADS; quad_count >= UNREAL_MIN_QUADS; quad_count /= 2)
    if ((sample_count - 1) % quad_count == 0 &&
        (sample_count - 1) / quad_count <= UNREAL_MAX_COMPONENTS)
      return quad_count;
  return 0;
}

/* A single file starts at the origin. Tiles are centred on it, with one spare sample because
 * their positions are rounded. */
static int
find_godot_region_size(int tile_count, int tile_size) {
  int max_offset = tile_count == 1 ? tile_size : (tile_count + 1) / 2 * tile_size + 1;
  int region_size = GODOT_MIN_REGION_SIZE;
  while (region_size * GODOT_REGIONS_FROM_ORIGIN < max_offset)
    region_size *= 2;
  return region_size;
}

static bool
is_valid_tile_size(MhEngine engine, int tile_count, int tile_size) {
  if (engine == MH_ENGINE_UNITY)
    return tile_size >= UNITY_MIN_TILE_SIZE && tile_size <= UNITY_MAX_TILE_SIZE &&
           ((tile_size - 1) & (tile_size - 2)) == 0;
  if (engine == MH_ENGINE_GODOT)
    return tile_size % find_godot_region_size(tile_count, tile_size) == 0;
  if (engine == MH_ENGINE_NONE)
    return true;
  if (tile_count > 1)
    return find_unreal_section_size(tile_count * tile_size) != 0;
  for (size_t i = 0; i < G_N_ELEMENTS(UNREAL_SIZES); i++)
    if (tile_size == UNREAL_SIZES[i])
      return true;
  return false;
}

/* Returns the valid tile size whose total is nearest to `resolution`, the larger on a tie; or 0. */
static int
choose_tile_size(MhEngine engine, int tile_count, int resolution) {
  int best_size = 0;
  int best_distance = G_MAXINT;
  for (int tile_size = 2, sample_count;
       (sample_count = count_samples(engine, tile_count, tile_size)) <= MH_MAX_EXPORT_RESOLUTION;
       tile_size++)
    if (sample_count >= MH_MIN_RESOLUTION && abs(sample_count - resolution) <= best_distance &&
        is_valid_tile_size(engine, tile_count, tile_size)) {
      best_size = tile_size;
      best_distance = abs(sample_count - resolution);
    }
  return best_size;
}

/* Along an axis of `sample_count`. Unreal needs whole sections on the shorter axis too. */
static int
count_tiles_along(const MhTileLayout *layout, int sample_count, int resolution) {
  int quad_count = layout->engine == MH_ENGINE_UNREAL ? find_unreal_section_size(resolution) : 1;
  int tile_count = 1;
  while (count_samples(layout->engine, tile_count, layout->tile_size) < sample_count ||
         (count_samples(layout->engine, tile_count, layout->tile_size) - 1) % quad_count != 0)
    tile_count++;
  return tile_count;
}

bool
mh_tile_layout_compute(MhExportJob *job, MhTileLayout *layout, GError **error) {
  MhExportOptions *options = job->options;
  const MhTerrainSpec *spec = job->project->spec;
  MhEngine engine = options->engine;
  int tile_count = options->tile_count;
  int tile_size = choose_tile_size(engine, tile_count, mh_export_job_get_resolution(job));
  if (tile_size == 0) {
    mh_set_usage_error(
        error, _("this engine accepts no resolution with --tiles %d; use fewer tiles"), tile_count);
    return false;
  }
  /* Only an engine's own limit is an error, since more tiles avoid it. */
  bool is_engine_maximum =
      (engine == MH_ENGINE_UNITY && tile_size == UNITY_MAX_TILE_SIZE) ||
      (engine == MH_ENGINE_UNREAL && tile_size == UNREAL_SIZES[G_N_ELEMENTS(UNREAL_SIZES) - 1]);
  if (is_engine_maximum && (options->resolution - 1.0) / tile_count + 1 > 1.5 * tile_size) {
    mh_set_usage_error(
        error, _("this engine accepts a resolution of at most %d, so --size %d needs --tiles %ld"),
        tile_size, options->resolution, lround((options->resolution - 1.0) / (tile_size - 1)));
    return false;
  }
  options->resolution = count_samples(engine, tile_count, tile_size);
  *layout = (MhTileLayout){
      .geometry = mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, options->resolution),
      .tile_size = tile_size,
      .stride = get_stride(engine, tile_size),
      .is_tiled = tile_count > 1,
      .engine = engine};
  layout->tile_column_count =
      count_tiles_along(layout, layout->geometry.column_count, options->resolution);
  layout->tile_row_count =
      count_tiles_along(layout, layout->geometry.row_count, options->resolution);
  return true;
}

int
mh_tile_layout_count_tiles(const MhTileLayout *layout) {
  return layout->tile_column_count * layout->tile_row_count;
}

int
mh_tile_layout_get_unreal_section_size(const MhTileLayout *layout) {
  return find_unreal_section_size(MAX(layout->tile_column_count, layout->tile_row_count) *
                                  layout->tile_size);
}

int
mh_tile_layout_get_godot_region_size(const MhTileLayout *layout) {
  return find_godot_region_size(MAX(layout->tile_column_count, layout->tile_row_count),
                                layout->tile_size);
}

/* A tile's size along an axis on which the map has `remaining_count` samples from its origin. */
static int
get_padded_size(const MhTileLayout *layout, int remaining_count) {
  int sample_count = MIN(remaining_count, layout->tile_size);
  if (layout->engine != MH_ENGINE_GODOT)
    return layout->engine == MH_ENGINE_NONE ? sample_count : layout->tile_size;
  int region_size = mh_tile_layout_get_godot_region_size(layout);
  return (sample_count + region_size - 1) / region_size * region_size;
}

MhGridWindow
mh_tile_layout_get_window(const MhTileLayout *layout, int tile) {
  int column = tile % layout->tile_column_count * layout->stride;
  int row = tile / layout->tile_column_count * layout->stride;
  return (MhGridWindow){column, row,
                        column + get_padded_size(layout, layout->geometry.column_count - column),
                        row + get_padded_size(layout, layout->geometry.row_count - row)};
}

MhGridGeometry
mh_tile_layout_get_geometry(const MhTileLayout *layout, int tile) {
  return mh_grid_geometry_crop(&layout->geometry, mh_tile_layout_get_window(layout, tile));
}

double
mh_tile_layout_get_tile_fraction(const MhTileLayout *layout) {
  MhGridGeometry tile = mh_tile_layout_get_geometry(layout, 0);
  return (double)mh_grid_geometry_count_samples(&tile) /
         (double)mh_grid_geometry_count_samples(&layout->geometry);
}

char *
mh_tile_layout_build_path(const MhTileLayout *layout, const char *path, int tile) {
  int tile_x = tile % layout->tile_column_count;
  int tile_y = tile / layout->tile_column_count;
  if (!layout->is_tiled)
    return g_strdup(path);
  if (layout->engine != MH_ENGINE_UNITY)
    return mh_export_build_tile_path(path, tile_x, tile_y, 1);
  /* Unity's batch import sorts the names as text, and lays each column out toward the north. */
  return mh_export_build_tile_path(path, tile_x, layout->tile_row_count - 1 - tile_y,
                                   MAX(layout->tile_column_count, layout->tile_row_count) > 10 ? 2
                                                                                               : 1);
}
