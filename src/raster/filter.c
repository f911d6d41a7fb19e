#include "raster/filter.h"

#include "raster/stencil.h"

MH_VECTORISED static void
blur_horizontally(const float *input, int column_count, float *restrict output) {
  int last_column = column_count - 1;
#pragma omp simd
  for (int i = 1; i < last_column; i++)
    output[i] = (input[i - 1] + input[i + 1]) / 4 + input[i] / 2;
  output[0] = input[0];
  output[last_column] = input[last_column];
}

MH_VECTORISED static void
blur_vertically(const float *north, const float *centre, const float *south, int column_count,
                float *restrict output) {
#pragma omp simd
  for (int i = 0; i < column_count; i++)
    output[i] = (north[i] + south[i]) / 4 + centre[i] / 2;
}

void
mh_grid_blur(MhGrid *grid, int pass_count) {
  int column_count = grid->geometry.column_count;
  int row_count = grid->geometry.row_count;
  g_autofree float *buffer = g_new(float, 3 * (size_t)column_count);
  float *ring[] = {buffer, buffer + column_count, buffer + 2 * (size_t)column_count};
  for (int pass = 0; pass < pass_count; pass++) {
    blur_horizontally(mh_grid_get_row(grid, 0), column_count, ring[0]);
    for (int row = 0; row < row_count; row++) {
      int north_row = MAX(row - 1, 0);
      int south_row = MIN(row + 1, row_count - 1);
      if (south_row > row)
        blur_horizontally(mh_grid_get_row(grid, south_row), column_count, ring[south_row % 3]);
      blur_vertically(ring[north_row % 3], ring[row % 3], ring[south_row % 3], column_count,
                      mh_grid_get_row(grid, row));
    }
  }
}

MH_VECTORISED static void
compute_row_slopes(const MhGrid *grid, int row, float *restrict slopes) {
  const MhRowStencil stencil = mh_grid_get_row_stencil(grid, row);
  const float *centre = stencil.centre;
  int last_column = stencil.last_column;
  float inverse_span = (float)(0.5 / grid->geometry.cell_size);
  slopes[0] = slopes[1] = 0;
#pragma omp simd
  for (int i = 1; i < last_column; i++)
    slopes[i] = inverse_span *
                mh_hypot(fabsf(centre[i - 1] - centre[i]) + fabsf(centre[i + 1] - centre[i]),
                         fabsf(stencil.north[i] - centre[i]) + fabsf(stencil.south[i] - centre[i]));
  slopes[0] = slopes[1];
  slopes[last_column] = slopes[last_column - 1];
}

MhGrid *
mh_grid_compute_slope(const MhGrid *grid) {
  MhGrid *slopes = mh_grid_new(grid->geometry);
  for (int row = 0; row < grid->geometry.row_count; row++)
    compute_row_slopes(grid, row, mh_grid_get_row(slopes, row));
  return slopes;
}
