/* A surface prepared for rendering at any scale: a resolution pyramid, a light map and land cover.
 */
#pragma once

#include "raster/mipmap.h"
#include "render/scene/direction.h"
#include "render/scene/land-cover.h"
#include "render/scene/palette.h"
#include "settings/appearance.h"
#include "terrain/model/terrain.h"
#include "terrain/water/river-network.h"

static constexpr int MH_MAX_SCENE_LEVELS = 12;

/* Bit offsets of the light map's channels. Bytes 0 and 2 interpolate together, at half the
 * cost of all four. Those of the land cover are in land-cover.h. */
static constexpr int MH_SHIFT_SUN_VISIBILITY = 0;
static constexpr int MH_SHIFT_SKY_VIEW = 16;

/* Maximum resolution of the light map, in samples along the longer side. */
typedef enum : int {
  MH_SHADOW_RESOLUTION_PREVIEW = 513,
  MH_SHADOW_RESOLUTION_EDITOR = 1025,
  MH_SHADOW_RESOLUTION_STILL = 4097,
  /* Like MH_SHADOW_RESOLUTION_STILL, but only valid for mh_render_map(): the pyramid is omitted if
   * the appearance needs neither shadows nor land cover. */
  MH_SHADOW_RESOLUTION_MAP,
} MhShadowResolution;

typedef struct {
  const MhAppearance *appearance; /* nullptr for mh_appearance_get_minimal(). */
  double exaggeration;            /* NaN for automatic. */
  MhShadowResolution shadow_resolution;
} MhSceneOptions;

/* Reference-counted. Only the owning thread may modify a scene, through the functions below. Other
 * threads hold `lock` for reading while they render. */
typedef struct {
  GRWLock lock;
  int has_waiting_writer; /* Atomic; true while the owner waits for `lock`. */
  MhSurface surface;
  MhTerrainSpec *spec; /* May be nullptr. */
  MhClimateSite site;
  float extent_x, extent_y;  /* In m. */
  MhRange height_range;      /* Contains every height, in m. */
  MhRange colour_ramp_range; /* Heights in m at the two ends of the colour ramp. */
  float slope_gain;          /* Multiplier that makes gentle slopes visible on large maps. */
  float cliff_slope_factor;  /* Multiplier of MH_TRAIT_CLIFF_SLOPE. */
  float exaggeration;        /* Vertical exaggeration used for lighting. */
  int dem_resolution;        /* Samples along the longer side of the base DEM, or 0. */
  MhShadowResolution shadow_resolution;
  MhAppearance appearance;
  MhMipmap *reference_image; /* Scaled to fit inside the map; may be nullptr. */
  MhPackedChannels light_map, land_cover, ground_map;
  MhClimateField *climate;       /* nullptr if the style does not show it. */
  MhPalette palette;             /* Only in the natural style. */
  MhRiverNetwork *river_network; /* nullptr until a climate needs it. */
  int level_count;
  MhSceneLevel levels[MH_MAX_SCENE_LEVELS]; /* Each has half the resolution of the previous one. */
} MhScene;

/* Creates a scene with the minimal appearance. `relief` is the typical hill height in m. Colours
 * and shading derive from it, so they stay constant while the terrain is edited. */
MhScene *mh_scene_new(const MhSurface *surface, double relief);

/* `surface` is that of `terrain`, with or without sculpting. */
MhScene *mh_scene_new_for_terrain(const MhTerrain *terrain, const MhSurface *surface,
                                  MhSceneOptions options);
MhScene *mh_scene_ref(const MhScene *scene);
void mh_scene_unref(MhScene *scene);

/* Takes the lock and recomputes what the change invalidates. `exaggeration` may be NaN for
 * automatic, and `reference_image` nullptr. */
void mh_scene_set_appearance(MhScene *scene, const MhAppearance *appearance, double exaggeration,
                             const MhMipmap *reference_image);

/* Takes `lock` for writing. Preemptible renders stop early to release it. */
void mh_scene_lock_for_writing(MhScene *scene);

/* Propagates a change of the surface's heights through the pyramid. `dirty_spans` has one span per
 * row, and the caller holds `lock` for writing. The light map and land cover are not updated. */
void mh_scene_update_levels(MhScene *scene, const MhSpan *dirty_spans);

/* Returns the level to sample for pixels of `pixel_size` m. */
const MhSceneLevel *mh_scene_select_level(const MhScene *scene, double pixel_size);

/* Returns the index of the finest level with at most about `max_resolution` samples along its
 * longer side. */
int mh_scene_find_level(const MhScene *scene, int max_resolution);

/* Returns `exaggeration`, or the automatic value if it is NaN. */
float mh_scene_resolve_exaggeration(const MhScene *scene, double exaggeration);

/* Returns `appearance` with each NaN replaced by its automatic value. */
MhAppearance mh_scene_resolve_appearance(const MhScene *scene, const MhAppearance *appearance);

/* Returns the sky-view factor of each sample of the level with index `level`. */
MhGrid *mh_scene_compute_sky_view(const MhScene *scene, int level);

MH_INLINE MhSurface
mh_scene_get_level_surface(const MhScene *scene, const MhSceneLevel *level) {
  return (MhSurface){.heights = level->heights,
                     .lake_levels = level->lake_levels,
                     .river_coverage = level->river_coverage,
                     .sea_level = scene->surface.sea_level};
}

/* The map's longer side in m. */
MH_INLINE float
mh_scene_get_max_extent(const MhScene *scene) {
  return mh_max(scene->extent_x, scene->extent_y);
}

/* The length of colour_ramp_range in m. */
MH_INLINE float
mh_scene_get_ramp_span(const MhScene *scene) {
  return scene->colour_ramp_range.max - scene->colour_ramp_range.min;
}

/* The heights above sea level, at least 1 m apart. Ramps with few colours use this range so that
 * every colour appears. */
MH_INLINE MhRange
mh_scene_get_land_range(const MhScene *scene) {
  float min_height = mh_max(scene->height_range.min, scene->surface.sea_level);
  return (MhRange){min_height, mh_max(scene->height_range.max, min_height + 1)};
}

/* The depth in m of the darkest water colour. It is reduced for a sea without bathymetry, which
 * would otherwise appear shallow. */
MH_INLINE float
mh_scene_get_water_ramp_depth(const MhScene *scene) {
  float default_depth = 0.16F * mh_scene_get_ramp_span(scene);
  float max_sea_depth = scene->surface.sea_level - scene->height_range.min;
  return max_sea_depth > 0 ? mh_min(default_depth, 2 * max_sea_depth) : default_depth;
}

/* Whether the perspective view extends the sea beyond the map. */
MH_INLINE bool
mh_scene_has_ocean(const MhScene *scene) {
  return scene->surface.sea_level > scene->height_range.min;
}

/* The height in m of the sea bed far outside the map. */
MH_INLINE float
mh_scene_get_ocean_bed_height(const MhScene *scene) {
  return mh_max(scene->height_range.min,
                scene->surface.sea_level - 0.2F * mh_scene_get_ramp_span(scene));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhScene, mh_scene_unref)
