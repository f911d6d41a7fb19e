#include "terrain/marks/lake.h"

#include "base/i18n.h"
#include "terrain/marks/bounds-tile.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/shape.h"

#include <string.h>

const MhFeature *
mh_find_lake(const MhBuildContext *context, float x, float y, float max_distance, float *distance) {
  MhFeatureList nearby = mh_find_nearby_features(context, x, y);
  for (int i = nearby.count - 1; i >= 0; i--) {
    const MhFeature *lake = nearby.features[i];
    if (!lake->mark_class->is_lake)
      continue;
    float lake_distance = mh_mark_geometry_get_distance(lake->geometry, x, y, max_distance);
    if (lake_distance > max_distance)
      continue;
    if (distance)
      *distance = lake_distance;
    return lake;
  }
  return nullptr;
}

/* Shape. */

static float
get_shape_height(const MhShape *shape, const MhShapeSample *sample) {
  const MhBuildContext *context = shape->context;
  const MhFeature *lake = shape->feature;
  float depth = mh_min(0.15F * context->height_scale, 0.1F * lake->radius);
  if (lake->height > context->base_level)
    depth = mh_min(depth, 0.9F * (lake->height - context->base_level));
  float height = mh_shape_shift_surroundings(shape, sample, lake->height + 0.3F * depth);
  return mh_apply_shore_profile(height, lake->height, depth,
                                mh_shape_get_shore_distance(shape, sample, 0.98F));
}

static void
apply_shape(const MhBuildContext *context, const MhFeature *lake, const MhGrid *heights,
            MhGrid *output) {
  MhShape shape = {.context = context,
                   .feature = lake,
                   .get_height = get_shape_height,
                   .outline_frequency = 1.05F,
                   .detail_frequency = 0.6F,
                   .rim_height = mh_feature_measure_rim_height(context, lake, heights)};
  mh_shape_apply_to_grid(&shape, output);
}

/* Streams erode to slightly below the water level. */
static void
apply_base_level(const MhBuildContext *context, const MhFeature *lake, float submergence_depth,
                 MhGrid *base_levels) {
  float depth = mh_min(0.5F * submergence_depth, 0.02F * lake->radius * context->relief_ratio);
  mh_mark_geometry_fill_grid(lake->geometry, base_levels, 1.4F, lake->height - depth);
}

/* Constraint: most of the surrounding terrain is above the water. */

typedef struct {
  const MhBuildContext *context;
  float *heights;
  float water_level;
  int sample_count, low_count;
} Surroundings;

static void
count_low_sample(const MhCellSample *cell, void *user_data) {
  Surroundings *surroundings = user_data;
  /* The padding narrows with each level, so counting it would make the fraction drift. */
  if (cell->normalised_distance > 1.75F &&
      mh_build_context_contains_point(surroundings->context, cell->x, cell->y)) {
    surroundings->sample_count++;
    surroundings->low_count += surroundings->heights[cell->index] < surroundings->water_level;
  }
}

/* Reflects the height about the water level, so that the raised terrain is not flat. */
static void
raise_low_sample(const MhCellSample *cell, void *user_data) {
  const Surroundings *surroundings = user_data;
  float *height = &surroundings->heights[cell->index];
  *height += 1.15F * mh_max(surroundings->water_level - *height, 0) *
             mh_smoothstep(2.7F, 2, cell->normalised_distance) *
             mh_smoothstep(1.1F, 1.6F, cell->normalised_distance);
}

static void
raise_surroundings(const MhBuildContext *context, const MhFeature *lake, MhGrid *heights,
                   int level) {
  if (lake->overridden_by)
    return;
  Surroundings surroundings = {
      .context = context, .heights = heights->samples, .water_level = lake->height};
  mh_mark_geometry_foreach_cell(lake->geometry, &heights->geometry, 2, count_low_sample,
                                &surroundings);
  if ((float)surroundings.low_count >
      mh_get_level_tolerance(level) * (float)surroundings.sample_count)
    mh_mark_geometry_foreach_cell(lake->geometry, &heights->geometry, 2.7F, raise_low_sample,
                                  &surroundings);
}

/* Bounds. */

/* Lakes at the same height are one body of water with one shore. Sets `distances` to the distance
 * in radii from the nearest of them. */
static void
measure_basin_distances(const MhBuildContext *context, const MhFeature *lake,
                        const MhBoundsTile *tile, float *distances) {
  float other_distances[MH_MARK_TILE_SAMPLE_COUNT];
  memcpy(distances, tile->distances, sizeof tile->distances);
  for (const MhFeature *other = context->features;
       other < context->features + context->feature_count; other++)
    if (other != lake && other->mark_class->is_lake && other->height == lake->height &&
        mh_mark_geometry_measure_tile(other->geometry, tile->grid_geometry, tile->column, tile->row,
                                      MH_LAKE_SHORE_BAND_START, other_distances))
      for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++)
        distances[i] = mh_min(distances[i], other_distances[i]);
}

MH_VECTORISED static void
raise_shore(MhBoundsTile *tile, MhAreaBounds bounds, const float *basin_distances) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    float inside = bounds.outer_radius - basin_distances[i] - tile->edge_noise[i];
    float outside = tile->distances[i] - MH_LAKE_SHORE_BAND_END;
    float min_height = basin_distances[i] < bounds.inner_radius
                           ? -MH_UNBOUNDED
                           : bounds.height - mh_get_bound_falloff(bounds, mh_max(inside, outside));
    tile->heights[i] = mh_soft_clamp_min(tile->heights[i], min_height, bounds.soft_clamp_depth);
  }
}

MH_VECTORISED static void
set_shore_limits(MhBoundsTile *tile, float water_level, const float *basin_distances) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    int is_inside = tile->distances[i] < MH_LAKE_SHORE_BAND_END; /* A bool would not vectorise. */
    tile->min_heights[i] = is_inside && basin_distances[i] > MH_LAKE_SHORE_BAND_START
                               ? water_level
                               : tile->min_heights[i];
    tile->max_heights[i] =
        is_inside && tile->max_heights[i] < water_level - 2 * MH_WATER_LEVEL_EPSILON
            ? MH_UNBOUNDED
            : tile->max_heights[i];
  }
}

static void
apply_bounds(const MhBuildContext *context, const MhFeature *lake, MhBoundsTile *tile) {
  MhAreaBounds bounds = mh_bounds_tile_begin_area(tile, context, lake);
  float basin_distances[MH_MARK_TILE_SAMPLE_COUNT];
  measure_basin_distances(context, lake, tile, basin_distances);
  set_shore_limits(tile, bounds.height, basin_distances);
  mh_bounds_tile_submerge_area(tile, bounds);
  raise_shore(tile, bounds, basin_distances);
}

static MhMaskOverride
get_mask_override(const MhBuildContext *context, const MhFeature *lake) {
  return (MhMaskOverride){.range = {MH_LAKE_SHORE_BAND_END, 1.7F},
                          .allows_lower = lake->height <= context->base_level,
                          .allows_higher = true};
}

/* Water levels. */

typedef struct {
  const MhGrid *heights;
  MhGrid *water_levels;
  float water_level;
  bool *is_fillable; /* For each sample: below the water level, and not yet queued. */
  GArray *queue;     /* Indices of submerged samples. */
} FloodFill;

static void
initialise_sample(const MhCellSample *cell, void *user_data) {
  FloodFill *fill = user_data;
  bool is_submerged = fill->heights->samples[cell->index] < fill->water_level;
  bool is_seed = cell->normalised_distance <= MH_GUARANTEE_RADIUS;
  fill->is_fillable[cell->index] = is_submerged && !is_seed;
  if (is_submerged && is_seed)
    g_array_append_val(fill->queue, cell->index);
}

static void
reset_sample(const MhCellSample *cell, void *user_data) {
  ((FloodFill *)user_data)->is_fillable[cell->index] = false;
}

static void
fill_sample(FloodFill *fill, int index) {
  const MhGridGeometry *grid_geometry = &fill->heights->geometry;
  int column = index % grid_geometry->column_count;
  int row = index / grid_geometry->column_count;
  fill->water_levels->samples[index] = fill->water_level;
  for (int y = MAX(row - 1, 0); y <= MIN(row + 1, grid_geometry->row_count - 1); y++)
    for (int x = MAX(column - 1, 0); x <= MIN(column + 1, grid_geometry->column_count - 1); x++) {
      int neighbour = y * grid_geometry->column_count + x;
      if (fill->is_fillable[neighbour])
        g_array_append_val(fill->queue, neighbour);
      else if (fill->heights->samples[neighbour] >= fill->water_level)
        fill->water_levels->samples[neighbour] = fill->water_level;
      fill->is_fillable[neighbour] = false;
    }
}

MhGrid *
mh_lakes_compute_levels(const MhBuildContext *context, const MhGrid *heights, int level) {
  g_autofree bool *is_fillable = nullptr;
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
  MhGrid *water_levels = nullptr;
  for (const MhFeature *lake = context->features; lake < context->features + context->feature_count;
       lake++) {
    if (!lake->mark_class->is_lake || lake->first_level > level)
      continue;
    if (!water_levels) {
      water_levels = mh_grid_new_filled(heights->geometry, -MH_UNBOUNDED);
      is_fillable = g_new0(bool, mh_grid_geometry_count_samples(&heights->geometry));
    }
    FloodFill fill = {.heights = heights,
                      .water_levels = water_levels,
                      .water_level = lake->height,
                      .is_fillable = is_fillable,
                      .queue = queue};
    mh_mark_geometry_foreach_cell(lake->geometry, &heights->geometry, MH_LAKE_SHORE_BAND_END,
                                  initialise_sample, &fill);
    for (guint i = 0; i < queue->len; i++)
      fill_sample(&fill, g_array_index(queue, int, i));
    g_array_set_size(queue, 0);
    mh_mark_geometry_foreach_cell(lake->geometry, &heights->geometry, MH_LAKE_SHORE_BAND_END,
                                  reset_sample, &fill);
  }
  return water_levels;
}

static const MhMarkToolInfo tools[] = {
    {.name = "lake",
     .key = "l",
     .label = N_("Lake"),
     .undo_label = N_("Paint Lake"),
     .hint = N_("Paint a lake. On Auto, its level is the height at which the stroke starts."),
     .radius_fraction = 0.03,
     .amount = 1},
    {},
};

const MhMarkClass mh_lake_class = {
    .kind = MH_MARK_LAKE,
    .name = "lake",
    .label = N_("Lake"),
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .has_height = true,
    .is_closable = true,
    .tools = tools,
    .colour = {0.7F, 0.9F, 1},
    .is_lake = true,
    .influence_radius = MH_MAX_INFLUENCE_RADIUS,
    .breach_limit_radius = MH_LAKE_SHORE_BAND_END,
    .apply_shape = apply_shape,
    .apply_base_level = apply_base_level,
    .apply_constraint = raise_surroundings,
    .apply_bounds = apply_bounds,
    .bounds_outline = {.outer_radius = MH_LAKE_SHORE_BAND_START,
                       .edge_noise_amplitude = 0.28F,
                       .edge_noise_scale = 1},
    .is_overridden_by = mh_area_is_overridden_by,
    .mask_side = MH_MASK_SIDE_LAND,
    .get_mask_override = get_mask_override,
};
