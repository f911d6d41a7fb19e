#include "terrain/marks/bounds-tile.h"

#include "base/noise.h"

#include <string.h>

static MhAreaBounds
compute_area_bounds(const MhBuildContext *context, const MhFeature *feature, double cell_size) {
  const MhBoundsOutline *outline = &feature->mark_class->bounds_outline;
  g_assert(outline->outer_radius > 0);
  float shoreline_noise = (float)context->spec->shoreline_noise;
  return (MhAreaBounds){
      .height = feature->height,
      .inner_radius = mh_lerp(0.97F, MH_INNER_RADIUS, shoreline_noise),
      .outer_radius = mh_lerp(1.03F, outline->outer_radius, shoreline_noise),
      .edge_noise_amplitude = shoreline_noise * outline->edge_noise_amplitude,
      .falloff_height = mh_min(0.5F * feature->radius, 2 * context->height_scale),
      .soft_clamp_depth = mh_min(0.1F * (float)cell_size, 0.01F * context->height_scale),
  };
}

/* `scale` is in m, and `amplitude` in radii. */
MH_VECTORISED static void
generate_edge_noise(MhBoundsTile *tile, uint32_t seed, float scale, float amplitude) {
  float step = 1.5F * (float)tile->grid_geometry->cell_size / scale;
  float origin_x = 1.5F * mh_grid_geometry_get_x(tile->grid_geometry, tile->column) / scale;
  float origin_y = 1.5F * mh_grid_geometry_get_y(tile->grid_geometry, tile->row) / scale;
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    int row = i / MH_MARK_TILE_SIZE;
    float x = origin_x + (float)(i % MH_MARK_TILE_SIZE) * step;
    float y = origin_y + (float)row * step;
    float noise = 0.45F + 0.75F * mh_sample_perlin_noise(seed, x, y) +
                  0.36F * mh_sample_perlin_noise(seed, 3.7F * y, 3.7F * x) +
                  0.14F * mh_sample_perlin_noise(seed, 11 * x, -11 * y);
    tile->edge_noise[i] = amplitude * mh_clamp(noise, 0, 1);
  }
}

/* Whether the edge noise can affect any sample of `tile`. */
static bool
intersects_edge(MhBoundsTile *tile, MhAreaBounds bounds) {
  MhRange distances = mh_grid_compute_range(
      &(MhGrid){.geometry = {.column_count = MH_MARK_TILE_SIZE, .row_count = MH_MARK_TILE_SIZE},
                .samples = tile->distances});
  float falloff_end = bounds.inner_radius + bounds.edge_noise_amplitude + MH_BOUND_FALLOFF_WIDTH;
  return distances.max > bounds.inner_radius &&
         distances.min < mh_max(bounds.outer_radius, falloff_end);
}

MH_VECTORISED static void
relax_dry_min_heights(MhBoundsTile *tile, MhAreaBounds bounds, float min_height) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    float inside = bounds.outer_radius - tile->distances[i] - tile->edge_noise[i];
    tile->dry_min_heights[i] =
        mh_min(tile->dry_min_heights[i], min_height - mh_get_bound_falloff(bounds, inside));
  }
}

MhAreaBounds
mh_bounds_tile_begin_area(MhBoundsTile *tile, const MhBuildContext *context,
                          const MhFeature *feature) {
  MhAreaBounds bounds = compute_area_bounds(context, feature, tile->grid_geometry->cell_size);
  if (intersects_edge(tile, bounds))
    generate_edge_noise(tile, mh_build_context_get_seed(context, MH_NOISE_EDGE, 0),
                        feature->radius * feature->mark_class->bounds_outline.edge_noise_scale,
                        bounds.edge_noise_amplitude);
  else
    memset(tile->edge_noise, 0, sizeof tile->edge_noise);
  float dry_min_height = context->base_level + MH_WATER_LEVEL_EPSILON;
  if (mh_mark_class_has_upper_bound(feature->mark_class) && feature->height <= dry_min_height)
    relax_dry_min_heights(tile, bounds, dry_min_height);
  return bounds;
}

MH_VECTORISED void
mh_bounds_tile_set_limits(MhBoundsTile *tile, float max_distance, float min_height,
                          float max_height) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    tile->min_heights[i] = tile->distances[i] < max_distance ? min_height : tile->min_heights[i];
    tile->max_heights[i] = tile->distances[i] < max_distance ? max_height : tile->max_heights[i];
  }
}

/* The height without the bounds of earlier marks, faded out over `override_range`. */
MH_INLINE float
get_released_height(const MhBoundsTile *tile, int index, MhRange override_range) {
  return mh_lerp(tile->heights[index], tile->input_heights[index],
                 mh_linearstep(override_range.max, override_range.min, tile->distances[index]));
}

MH_VECTORISED void
mh_bounds_tile_undo_lowering(MhBoundsTile *tile, MhRange override_range) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++)
    tile->heights[i] = mh_max(tile->heights[i], get_released_height(tile, i, override_range));
}

void
mh_bounds_tile_release_bounds(MhBoundsTile *tile, MhRange override_range) {
  mh_bounds_tile_undo_lowering(tile, override_range);
  mh_bounds_tile_set_limits(tile, override_range.max, -MH_UNBOUNDED, MH_UNBOUNDED);
}

MH_VECTORISED void
mh_bounds_tile_submerge_area(MhBoundsTile *tile, MhAreaBounds bounds) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    float max_height =
        bounds.height - MH_WATER_LEVEL_EPSILON + mh_bounds_tile_get_falloff(tile, bounds, i);
    float height =
        mh_min(tile->heights[i], get_released_height(tile, i, MH_DEFAULT_OVERRIDE_RANGE));
    tile->heights[i] = mh_soft_clamp_max(height, max_height, bounds.soft_clamp_depth);
  }
  mh_bounds_tile_set_limits(tile, bounds.inner_radius, -MH_UNBOUNDED,
                            bounds.height - MH_WATER_LEVEL_EPSILON);
}

float
mh_feature_get_max_height(const MhBuildContext *context, const MhFeature *feature, float distance) {
  if (!mh_mark_class_has_upper_bound(feature->mark_class))
    return MH_UNBOUNDED;
  MhAreaBounds bounds = compute_area_bounds(context, feature, 0);
  return bounds.height +
         mh_get_bound_falloff(bounds, distance - bounds.edge_noise_amplitude - bounds.inner_radius);
}
