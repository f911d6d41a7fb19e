#include "terrain/marks/shape.h"

#include "base/noise.h"

float
mh_shape_get_shore_distance(const MhShape *shape, const MhShapeSample *sample, float shore_radius) {
  float distance = mh_shape_get_noisy_distance(shape, sample) - shore_radius;
  /* With little shoreline noise the shore is steep, so that hills cannot displace it far. */
  float slope_gain = mh_lerp(4, 1, (float)shape->context->spec->shoreline_noise);
  distance = mh_max(distance, mh_min(slope_gain * distance, 0.3F));
  return mh_max(distance, 4 * (sample->distance - MH_MAX_INFLUENCE_RADIUS) + 1);
}

typedef struct {
  const float *heights;
  float base_level;
  GArray *rim_heights;
} RimSearch;

static void
collect_rim_height(const MhCellSample *cell, void *user_data) {
  const RimSearch *search = user_data;
  if (cell->normalised_distance > 1.3F && search->heights[cell->index] >= search->base_level)
    g_array_append_vals(search->rim_heights, &search->heights[cell->index], 1);
}

static int
compare_heights(const void *a, const void *b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float
mh_feature_measure_rim_height(const MhBuildContext *context, const MhFeature *feature,
                              const MhGrid *heights) {
  g_autoptr(GArray) rim_heights = g_array_new(false, false, sizeof(float));
  mh_mark_geometry_foreach_cell(feature->geometry, &heights->geometry, 2, collect_rim_height,
                                &(RimSearch){heights->samples, context->base_level, rim_heights});
  g_array_sort(rim_heights, compare_heights);
  return rim_heights->len > 0 ? g_array_index(rim_heights, float, rim_heights->len / 8)
                              : context->base_level;
}

float
mh_shape_shift_surroundings(const MhShape *shape, const MhShapeSample *sample,
                            float target_height) {
  float height = sample->height;
  if (target_height > shape->rim_height) {
    /* Without the noise, the raised terrain would be a circular terrace. */
    float edge = MH_MAX_INFLUENCE_RADIUS - 0.7F * mh_linearstep(0.4F, -0.4F, sample->detail_noise);
    float shore_weight = mh_smoothstep(edge - 0.2F, 1.95F, sample->distance);
    height += (target_height - shape->rim_height) * mh_smoothstep(edge, 1.7F, sample->distance) *
              mh_max(mh_get_uplift_weight(shape->context, height), shore_weight);
    return mh_lerp(height, mh_max(height, target_height), shore_weight);
  }
  float above_rim =
      mh_smooth_max(height - shape->rim_height, 0, 0.2F * (shape->rim_height - target_height));
  return mh_lerp(height, mh_min(height, target_height + above_rim),
                 mh_smoothstep(MH_MAX_INFLUENCE_RADIUS, 1, sample->distance));
}

typedef struct {
  const MhShape *shape;
  MhGrid *heights;
} ShapeTaskData;

MH_VECTORISED static void
generate_span_noise(const ShapeTaskData *task, const MhCellSpan *span, float frequency,
                    float *restrict noise) {
  const MhGridGeometry grid_geometry = task->heights->geometry;
  const MhFeature *feature = task->shape->feature;
  uint32_t seed =
      mh_build_context_get_seed(task->shape->context, MH_NOISE_OUTLINE, feature->mark_class->kind);
  float scale = frequency / feature->radius;
  float y = mh_grid_geometry_get_y(&grid_geometry, span->row) * scale;
  int column = span->column;
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SIZE; i++) {
    float x = mh_grid_geometry_get_x(&grid_geometry, column + i) * scale;
    noise[i] = mh_clamp(mh_sample_fractal_noise(seed, x, y), -1, 1);
  }
}

static void
shape_span(const MhCellSpan *span, void *user_data) {
  const ShapeTaskData *task = user_data;
  const MhShape *shape = task->shape;
  const MhGridGeometry *grid_geometry = &task->heights->geometry;
  float outline_noise[MH_MARK_TILE_SIZE];
  float detail_noise[MH_MARK_TILE_SIZE] = {};
  generate_span_noise(task, span, shape->outline_frequency, outline_noise);
  if (shape->detail_frequency > 0)
    generate_span_noise(task, span, shape->detail_frequency, detail_noise);
  float *heights = mh_grid_get_row(task->heights, span->row) + span->column;
  float max_distance = mh_feature_get_influence_radius(shape->feature);
  for (int i = 0; i < span->count; i++) {
    if (span->normalised_distances[i] > max_distance)
      continue;
    MhShapeSample sample = {.x = mh_grid_geometry_get_x(grid_geometry, span->column + i),
                            .y = mh_grid_geometry_get_y(grid_geometry, span->row),
                            .height = heights[i],
                            .distance = span->normalised_distances[i],
                            .outline_noise = outline_noise[i],
                            .detail_noise = detail_noise[i]};
    heights[i] = shape->get_height(shape, &sample);
  }
}

void
mh_shape_apply_to_grid(const MhShape *shape, MhGrid *heights) {
  mh_mark_geometry_foreach_span(shape->feature->geometry, &heights->geometry,
                                mh_feature_get_influence_radius(shape->feature), shape_span,
                                &(ShapeTaskData){shape, heights});
}

void
mh_feature_apply_shape(const MhBuildContext *context, const MhFeature *feature,
                       const MhGrid *heights, MhGrid *output) {
  if (feature->mark_class->apply_shape)
    feature->mark_class->apply_shape(context, feature, heights, output);
}
