/* Operations for MhMarkClass.apply_bounds, which limits the heights of one tile. */
#pragma once

#include "terrain/context/build-context.h"

/* Distance in radii within which area bounds hold; slightly above MH_GUARANTEE_RADIUS. */
constexpr float MH_INNER_RADIUS = 0.73F;

/* In radii. The terrain between these two contains a lake, unless terrain further in does. */
constexpr float MH_LAKE_SHORE_BAND_START = 1.42F;
constexpr float MH_LAKE_SHORE_BAND_END = 1.63F;

/* Width in radii over which a bound falls off to infinity. */
constexpr float MH_BOUND_FALLOFF_WIDTH = 0.55F;

/* In radii. A mark releases the bounds of earlier marks fully up to `min`, and not beyond `max`. */
constexpr MhRange MH_DEFAULT_OVERRIDE_RANGE = {1.2F, 1.6F};

struct MhBoundsTile {
  const MhGridGeometry *grid_geometry;
  int column, row; /* Of the first sample. */
  float heights[MH_MARK_TILE_SAMPLE_COUNT];
  float input_heights[MH_MARK_TILE_SAMPLE_COUNT];
  float dry_min_heights[MH_MARK_TILE_SAMPLE_COUNT]; /* For clamp_to_base_level. */
  /* Hard limits, applied last, so that they hold under the slopes around later marks. */
  float min_heights[MH_MARK_TILE_SAMPLE_COUNT], max_heights[MH_MARK_TILE_SAMPLE_COUNT];
  /* These two belong to the current feature, and are in radii and not negative. */
  float distances[MH_MARK_TILE_SAMPLE_COUNT];
  float edge_noise[MH_MARK_TILE_SAMPLE_COUNT];
};

/* The bounds of one area mark. */
typedef struct {
  float height;               /* In m. */
  float inner_radius;         /* In radii. The constraint holds within it. */
  float outer_radius;         /* In radii. The shore lies within it. */
  float edge_noise_amplitude; /* In radii, by which both move towards the shore. */
  float falloff_height;       /* In m, at half of MH_BOUND_FALLOFF_WIDTH. */
  float soft_clamp_depth;     /* In m. */
} MhAreaBounds;

/* The relaxation in m of a bound, at `distance` radii outside the area in which it holds. */
MH_INLINE float
mh_get_bound_falloff(MhAreaBounds bounds, float distance) {
  float outside = mh_max(distance, 0);
  return outside < MH_BOUND_FALLOFF_WIDTH
             ? bounds.falloff_height * outside / mh_max(MH_BOUND_FALLOFF_WIDTH - outside, 1e-6F)
             : MH_UNBOUNDED;
}

/* The same at sample `index`, for a bound that holds within the inner radius. */
MH_INLINE float
mh_bounds_tile_get_falloff(const MhBoundsTile *tile, MhAreaBounds bounds, int index) {
  return mh_get_bound_falloff(bounds, tile->distances[index] - tile->edge_noise[index] -
                                          bounds.inner_radius);
}

/* These two reflect up to `depth` m at the limit, where a hard clamp would leave a flat. */
MH_INLINE float
mh_soft_clamp_max(float height, float max_height, float depth) {
  return mh_min(height, max_height) - mh_soft_limit(mh_max(height - max_height, 0), depth);
}

MH_INLINE float
mh_soft_clamp_min(float height, float min_height, float depth) {
  return -mh_soft_clamp_max(-height, -min_height, depth);
}

/* Computes tile->edge_noise, and lets a mark at or below the base level stay there. */
MhAreaBounds mh_bounds_tile_begin_area(MhBoundsTile *tile, const MhBuildContext *context,
                                       const MhFeature *feature);

/* Replaces the hard limits, in m, within `max_distance` radii. */
void mh_bounds_tile_set_limits(MhBoundsTile *tile, float max_distance, float min_height,
                               float max_height);

/* Undoes the lowering by the bounds of earlier marks within `override_range` radii. */
void mh_bounds_tile_undo_lowering(MhBoundsTile *tile, MhRange override_range);

/* Also removes their hard limits, as an island in a sea mark requires. */
void mh_bounds_tile_release_bounds(MhBoundsTile *tile, MhRange override_range);

/* Lowers the heights within the inner radius below bounds.height, with a hard limit. */
void mh_bounds_tile_submerge_area(MhBoundsTile *tile, MhAreaBounds bounds);

/* The largest height in m that the bounds of `feature` always allow at `distance` radii. */
float mh_feature_get_max_height(const MhBuildContext *context, const MhFeature *feature,
                                float distance);
