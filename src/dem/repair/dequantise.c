/* At the boundary between two quantisation steps the true height is their mean. The flat areas
 * between these contours are interpolated like voids. */
#include "dem/repair/dequantise.h"

#include "dem/repair/void-fill.h"
#include "raster/filter.h"

constexpr int PASS_COUNT = 16;

/* The height of the adjacent contour, or NaN if all four neighbours are equal. */
static float
find_contour_height(const MhGrid *grid, int column, int row) {
  const MhGridGeometry *geometry = &grid->geometry;
  const float *samples = mh_grid_get_row(grid, row);
  float neighbours[] = {samples[MAX(column - 1, 0)],
                        samples[MIN(column + 1, geometry->column_count - 1)],
                        mh_grid_get_row(grid, MAX(row - 1, 0))[column],
                        mh_grid_get_row(grid, MIN(row + 1, geometry->row_count - 1))[column]};
  MhRange range = {samples[column], samples[column]};
  for (size_t i = 0; i < G_N_ELEMENTS(neighbours); i++)
    range = (MhRange){mh_min(range.min, neighbours[i]), mh_max(range.max, neighbours[i])};
  return range.min < range.max ? (range.min + range.max) / 2 : NAN;
}

static void
clamp_to_step(MhGrid *smoothed, const MhGrid *data, float step) {
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&data->geometry); i++)
    smoothed->samples[i] =
        mh_clamp(smoothed->samples[i], data->samples[i] - step / 2, data->samples[i] + step / 2);
}

void
mh_dequantise_heights(MhGrid *grid, float step) {
  g_autoptr(MhGrid) data = mh_grid_copy(grid);
  if (!mh_voids_interpolate(data))
    return;
  g_autoptr(MhGrid) smoothed = mh_grid_new(grid->geometry);
  for (int row = 0; row < grid->geometry.row_count; row++)
    for (int column = 0; column < grid->geometry.column_count; column++)
      mh_grid_get_row(smoothed, row)[column] = find_contour_height(data, column, row);
  if (!mh_voids_interpolate(smoothed))
    return;
  for (int pass = 0; pass < PASS_COUNT; pass++) {
    mh_grid_blur(smoothed, 1);
    clamp_to_step(smoothed, data, step);
  }
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&grid->geometry); i++)
    if (!isnan(grid->samples[i]) && grid->samples[i] != 0)
      grid->samples[i] = smoothed->samples[i];
}
