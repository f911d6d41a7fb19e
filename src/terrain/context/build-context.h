/* The values that one build derives from a terrain spec. */
#pragma once

#include "terrain/context/feature-index.h"
#include "terrain/context/noise-seed.h"
#include "terrain/model/spec.h"

#include <gio/gio.h>
#include <stdint.h>

/* Level n has 2^n cells along the map's longer side. Generation starts at MH_FIRST_LEVEL, and
 * never ends before MH_BASE_LEVEL. */
constexpr int MH_FIRST_LEVEL = 5;
constexpr int MH_BASE_LEVEL = 8;

/* Above the first_level of every feature. */
constexpr int MH_ALL_LEVELS = 99;

/* Minimum distance in m between a water level and terrain that must be above or below it. */
constexpr float MH_WATER_LEVEL_EPSILON = 0.01F;

struct MhBuildContext {
  /* Of the map, or of the region that is being generated. The values below follow from it. */
  const MhTerrainSpec *spec;
  const MhTerrainSpec *map_spec;
  float max_extent;         /* The longer side, in m. */
  float base_level;         /* In m: the sea level, or without a sea the DEM's minimum or 0. */
  float relief;             /* In m. */
  float height_scale;       /* The relief in m, with a lower limit so that marks stay visible. */
  float relief_ratio;       /* Relief / max_extent, in units of MH_DEFAULT_RELIEF_RATIO; <= 1. */
  float continent_weight;   /* 0 up to a max_extent of 50 km, and 1 from 800 km. */
  bool clamp_to_base_level; /* Only a mark may lower the terrain below base_level. */
  float floor_shift;   /* Of the main valleys by the drainage stages, in m; set only for marks. */
  MhFeature *features; /* Of the marks that affect heights, in their order. */
  int feature_count;
  const MhRegion **regions; /* Of `features`, in their order. */
  int region_count;
  GPtrArray *mark_geometries, *owned_regions; /* Own what `features` point to. */
  MhFeatureIndex *feature_index;
  GCancellable *cancellable; /* May be nullptr. After cancellation, grids may be incomplete. */
};

/* Borrows `spec`, and resolves the conflicts between its marks. */
MhBuildContext *mh_build_context_new(const MhTerrainSpec *spec);

/* Returns a copy of `context` that has only `features`, with their conflicts resolved again. */
MhBuildContext *mh_build_context_new_subset(const MhBuildContext *context,
                                            const MhFeature *features, int feature_count);
void mh_build_context_free(MhBuildContext *context);

/* Returns `context` with the spec of `region`, or of the map if that is nullptr. The result borrows
 * its pointers from `context`. */
MhBuildContext mh_build_context_derive_for_region(const MhBuildContext *context,
                                                  const MhRegion *region);

MH_INLINE bool
mh_build_context_is_cancelled(const MhBuildContext *context) {
  return g_cancellable_is_cancelled(context->cancellable);
}

MH_INLINE bool
mh_build_context_is_eroded(const MhBuildContext *context) {
  return context->spec->method == MH_METHOD_ERODED;
}

/* Whether depressions may be breached. A DEM keeps its own while erosion is 0. */
MH_INLINE bool
mh_build_context_is_drained(const MhBuildContext *context) {
  return mh_terrain_spec_has_erosion(context->spec);
}

/* Whether the main valleys come from erosion rather than from a DEM. */
MH_INLINE bool
mh_build_context_generates_valleys(const MhBuildContext *context) {
  return mh_build_context_is_drained(context) && !context->spec->base_dem;
}

/* Whether (x, y), in m, is on the map. */
MH_INLINE bool
mh_build_context_contains_point(const MhBuildContext *context, float x, float y) {
  return x >= 0 && y >= 0 && x <= (float)context->spec->extent_x &&
         y <= (float)context->spec->extent_y;
}

/* Returns a superset of the features within MH_FEATURE_INDEX_RADIUS of (x, y), in m. */
MH_INLINE MhFeatureList
mh_find_nearby_features(const MhBuildContext *context, float x, float y) {
  return mh_feature_index_query_point(context->feature_index, x, y);
}

uint32_t mh_build_context_get_seed(const MhBuildContext *context, MhNoiseUse use, int variant);

/* The grid of a level, including its padding outside the map. */
MhGridGeometry mh_terrain_spec_get_level_geometry(const MhTerrainSpec *spec, int level);
MhGridGeometry mh_build_context_get_level_geometry(const MhBuildContext *context, int level);

/* The fraction of samples that may be too low where a mark guarantees that half are not. It rises
 * with `level`; otherwise a borderline fraction would cause a large correction in a larger export.
 */
MH_INLINE float
mh_get_level_tolerance(int level) {
  return mh_lerp(0.42F, 0.485F, mh_linearstep(MH_BASE_LEVEL, 14, (float)level));
}

/* The first level from MH_BASE_LEVEL with at least `resolution` samples along the longer side. */
int mh_get_level_for_resolution(int resolution);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhBuildContext, mh_build_context_free)
