#include "terrain/context/region-blend.h"

#include "terrain/context/region.h"

MH_VECTORISED static void
blend_row(float *restrict output, const float *target, const float *weights, int count) {
  /* Unlike mh_lerp(), this is exact at a weight of 1. */
#pragma omp simd
  for (int i = 0; i < count; i++)
    output[i] = weights[i] == 1 ? target[i] : mh_lerp(output[i], target[i], weights[i]);
}

void
mh_grid_blend_window(MhGrid *grid, const MhGrid *target, const MhGrid *weights) {
  MhGridWindow window = mh_grid_geometry_get_overlap(&grid->geometry, &target->geometry,
                                                     grid->geometry.cell_size / 2);
  if (!weights)
    mh_grid_paste(grid, target, window);
  for (int row = 0; weights && row < target->geometry.row_count; row++)
    blend_row(mh_grid_get_row(grid, window.row + row) + window.column, mh_grid_get_row(target, row),
              mh_grid_get_row(weights, row), target->geometry.column_count);
}

void
mh_region_blend_value(const MhRegion *region, float value, MhGrid *grid) {
  MhGridWindow window =
      mh_grid_geometry_get_overlap(&grid->geometry, &mh_region_get_weights(region)->geometry, 0);
  if (!mh_grid_window_has_min_size(window, 1))
    return;
  MhGridGeometry geometry = mh_grid_geometry_crop(&grid->geometry, window);
  g_autoptr(MhGrid) weights = mh_region_rasterise_weight(region, &geometry);
  g_autoptr(MhGrid) target = weights ? mh_grid_new_filled(geometry, value) : nullptr;
  if (weights)
    mh_grid_blend_window(grid, target, weights);
}

MhGrid *
mh_rasterise_spec_value(const MhBuildContext *context, const MhGridGeometry *geometry,
                        MhSpecValueFunc func) {
  float map_value = func(context->map_spec);
  MhGrid *values = nullptr;
  for (int i = 0; i < context->region_count; i++) {
    const MhRegion *region = context->regions[i];
    float value = func(&region->spec);
    if (!values && value != map_value && mh_region_get_weight_range(region, geometry).max > 0)
      values = mh_grid_new_filled(*geometry, map_value);
    if (values)
      mh_region_blend_value(region, value, values);
  }
  return values;
}

float
mh_sample_spec_value(const MhBuildContext *context, float x, float y, MhSpecValueFunc func) {
  float value = func(context->map_spec);
  for (int i = 0; i < context->region_count; i++) {
    float weight = mh_region_sample_weight(context->regions[i], x, y);
    if (weight > 0)
      value = mh_lerp(value, func(&context->regions[i]->spec), weight);
  }
  return value;
}

const MhRegion *
mh_find_dominant_region(const MhBuildContext *context, float x, float y) {
  const MhRegion *dominant = nullptr;
  float max_weight = 0;
  float uncovered_weight = 1;
  for (int i = context->region_count - 1; i >= 0; i--) {
    float weight = uncovered_weight * mh_region_sample_weight(context->regions[i], x, y);
    uncovered_weight -= weight;
    if (weight > max_weight) {
      max_weight = weight;
      dominant = context->regions[i];
    }
  }
  return max_weight > uncovered_weight ? dominant : nullptr;
}
