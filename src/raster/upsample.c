#include "raster/upsample.h"

MH_INLINE float
interpolate_midpoint(float a, float b, float c, float d, float sharpness) {
  return (b + c) / 2 + sharpness * (b + c - (a + d));
}

MH_INLINE void
upsample_row(const float *input, int count, float sharpness, float *restrict output) {
#pragma omp simd
  for (ptrdiff_t i = 1; i < count - 2; i++) {
    output[2 * i] = input[i];
    output[2 * i + 1] =
        interpolate_midpoint(input[i - 1], input[i], input[i + 1], input[i + 2], sharpness);
  }
  ptrdiff_t last = count - 1;
  output[0] = input[0];
  output[1] = (input[0] + input[1]) / 2;
  output[2 * last - 2] = input[last - 1];
  output[2 * last - 1] = (input[last - 1] + input[last]) / 2;
  output[2 * last] = input[last];
}

MH_VECTORISED static MhGrid *
upsample_grid(const MhGrid *grid, float sharpness) {
  MhGridGeometry geometry = grid->geometry;
  geometry.column_count = 2 * geometry.column_count - 1;
  geometry.row_count = 2 * geometry.row_count - 1;
  geometry.cell_size /= 2;
  MhGrid *output = mh_grid_new(geometry);
  for (int row = 0; row < grid->geometry.row_count; row++)
    upsample_row(mh_grid_get_row(grid, row), grid->geometry.column_count, sharpness,
                 mh_grid_get_row(output, 2 * row));
  for (int row = 1; row < geometry.row_count; row += 2) {
    const float *a = mh_grid_get_row(output, MAX(row - 3, 0));
    const float *b = mh_grid_get_row(output, row - 1);
    const float *c = mh_grid_get_row(output, row + 1);
    const float *d = mh_grid_get_row(output, MIN(row + 3, geometry.row_count - 1));
    float *restrict samples = mh_grid_get_row(output, row);
#pragma omp simd
    for (int i = 0; i < geometry.column_count; i++)
      samples[i] = interpolate_midpoint(a[i], b[i], c[i], d[i], sharpness);
  }
  return output;
}

MhGrid *
mh_grid_upsample_2x(const MhGrid *grid) {
  return upsample_grid(grid, 1.0F / 16);
}

MhGrid *
mh_grid_upsample_2x_linear(const MhGrid *grid) {
  return upsample_grid(grid, 0);
}
