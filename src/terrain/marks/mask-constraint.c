#include "terrain/marks/mask-constraint.h"

#include "base/parallel.h"

/* Slopes away from the coast, in m/m at a relief_ratio of 1. */
constexpr float MAX_LAND_SLOPE = 0.8F;
constexpr float MIN_LAND_SLOPE = 0.004F;
constexpr float MIN_SEABED_SLOPE = 0.04F;

typedef struct {
  MhShoreSampler sampler;
  MhGrid *distances;
  float hole_radius; /* In m. */
} DistanceTaskData;

MH_VECTORISED static void
sample_distance_rows(int first_row, int end_row, void *user_data) {
  const DistanceTaskData *task = user_data;
  const MhShoreSampler sampler = task->sampler;
  const MhGrid distances = *task->distances;
  float origin_x = (float)distances.geometry.origin_x;
  float cell_size = (float)distances.geometry.cell_size;
  for (int row = first_row; row < end_row; row++) {
    float *restrict output = mh_grid_get_row(&distances, row);
    float y = mh_grid_geometry_get_y(&distances.geometry, row);
#pragma omp simd
    for (int i = 0; i < distances.geometry.column_count; i++)
      output[i] = mh_shore_sampler_get_distance(&sampler, origin_x + (float)i * cell_size, y);
  }
}

static void
subtract_hole(const MhCellSample *cell, void *user_data) {
  const DistanceTaskData *task = user_data;
  float *distance = &task->distances->samples[cell->index];
  *distance = mh_max(*distance, task->hole_radius * (1 - cell->normalised_distance));
}

MhGrid *
mh_compute_shore_distances(const MhBuildContext *context, const MhGridGeometry *grid_geometry) {
  const MhTerrainSpec *spec = context->spec;
  DistanceTaskData task = {
      .sampler = mh_water_mask_get_sampler(spec->mask, spec->extent_x, spec->extent_y),
      .distances = mh_grid_new(*grid_geometry)};
  mh_parallel_for_rows(grid_geometry->row_count, grid_geometry->column_count, sample_distance_rows,
                       &task);
  for (guint i = 0; i < spec->mask->holes->len; i++) {
    g_autoptr(MhMarkGeometry) hole = mh_mark_geometry_new(spec->mask->holes->pdata[i], 0);
    task.hole_radius = hole->bounds.max_radius;
    mh_mark_geometry_foreach_cell(hole, grid_geometry, 3, subtract_hole, &task);
  }
  return task.distances;
}

typedef struct {
  const MhBuildContext *context;
  const MhGrid *input;
  MhGrid *output; /* Initially the shore distances. */
  bool applies_slopes;
  MhMaskOverride override; /* Of the current feature. */
} MaskTaskData;

MH_VECTORISED static void
constrain_rows(int first_row, int end_row, void *user_data) {
  const MaskTaskData *task = user_data;
  const MhBuildContext *context = task->context;
  float slope_scale = task->applies_slopes ? context->relief_ratio : 0;
  float max_slope =
      task->applies_slopes ? MAX_LAND_SLOPE * sqrtf(context->relief_ratio) : MH_UNBOUNDED;
  float base_level = context->base_level;
  float height_scale = context->height_scale;
  const float *input = mh_grid_get_row(task->input, first_row);
  float *restrict output = mh_grid_get_row(task->output, first_row);
  int count = (end_row - first_row) * task->output->geometry.column_count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float distance = fabsf(output[i]);
    float height = input[i] - base_level;
    float min_land = MH_WATER_LEVEL_EPSILON / 4 +
                     mh_soft_limit(MIN_LAND_SLOPE * slope_scale * distance, 0.02F * height_scale);
    float max_seabed =
        -MH_WATER_LEVEL_EPSILON / 4 -
        mh_soft_limit(MIN_SEABED_SLOPE * slope_scale * distance, 0.15F * height_scale);
    /* Slightly reflected, where a hard clamp would leave a flat. */
    float land_height = mh_clamp(height, min_land + mh_soft_limit(mh_max(-height, 0), min_land),
                                 min_land + max_slope * distance);
    float constrained = output[i] > 0 ? land_height : mh_min(height, max_seabed);
    output[i] = constrained == height ? input[i] : base_level + constrained;
  }
}

static void
restore_input_height(const MhCellSample *cell, void *user_data) {
  const MaskTaskData *task = user_data;
  const MhMaskOverride *override = &task->override;
  float input = task->input->samples[cell->index];
  float *height = &task->output->samples[cell->index];
  if (input < *height ? override->allows_lower : override->allows_higher)
    *height =
        mh_lerp(*height, input,
                mh_smoothstep(override->range.max, override->range.min, cell->normalised_distance));
}

static void
apply_mask(const MhBuildContext *context, MhGrid *heights, int level, bool applies_slopes) {
  if (!context->spec->mask)
    return;
  const MhGridGeometry *grid_geometry = &heights->geometry;
  g_autoptr(MhGrid) output = mh_compute_shore_distances(context, grid_geometry);
  MaskTaskData task = {
      .context = context, .input = heights, .output = output, .applies_slopes = applies_slopes};
  mh_parallel_for_rows(grid_geometry->row_count, grid_geometry->column_count, constrain_rows,
                       &task);
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (feature->first_level > level || feature->mark->is_under_mask ||
        !feature->mark_class->get_mask_override)
      continue;
    task.override = feature->mark_class->get_mask_override(context, feature);
    if (task.override.allows_lower || task.override.allows_higher)
      mh_mark_geometry_foreach_cell(feature->geometry, grid_geometry, task.override.range.max,
                                    restore_input_height, &task);
  }
  mh_grid_paste(heights, output, mh_grid_geometry_get_full_window(grid_geometry));
}

void
mh_apply_mask_shape(const MhBuildContext *context, MhGrid *heights, int level) {
  apply_mask(context, heights, level, true);
}

void
mh_apply_mask_constraint(const MhBuildContext *context, MhGrid *heights) {
  apply_mask(context, heights, MH_ALL_LEVELS, false);
}
