#include "raster/noise-field.h"

#include "base/noise.h"
#include "raster/upsample.h"

/* Factors from one octave to the next. */
constexpr float LACUNARITY = 2.13F;
constexpr float PERSISTENCE = 0.52F;

/* Noise with this many cells in a wavelength is interpolated from a coarser grid, which is faster.
 */
constexpr float MIN_INTERPOLATED_CELLS = 8;
constexpr int MAX_DOUBLING_COUNT = 2;

MH_VECTORISED static void
add_octave(MhGrid *grid, MhNoiseField field, float amplitude) {
  const MhGridGeometry *geometry = &grid->geometry;
  double frequency = geometry->cell_size / field.wavelength;
  double along_frequency = frequency / mh_max(field.elongation, 1);
  float across_x = (float)(cosf(field.azimuth) * frequency);
  float across_y = (float)(sinf(field.azimuth) * frequency);
  float along_x = (float)(sinf(field.azimuth) * along_frequency);
  float along_y = (float)(-cosf(field.azimuth) * along_frequency);
  int origin_column = mh_grid_geometry_get_origin_column(geometry);
  int origin_row = mh_grid_geometry_get_origin_row(geometry);
  int column_count = geometry->column_count;
  for (int row = 0; row < geometry->row_count; row++) {
    float *restrict samples = mh_grid_get_row(grid, row);
    float y = (float)(origin_row + row);
#pragma omp simd
    for (int i = 0; i < column_count; i++) {
      float x = (float)(origin_column + i);
      samples[i] += amplitude * mh_sample_perlin_noise(field.seed, x * across_x + y * across_y,
                                                       x * along_x + y * along_y);
    }
  }
}

static MhGrid *
rasterise_octaves(MhNoiseField field, const MhGridGeometry *geometry) {
  MhGrid *grid = mh_grid_new_filled(*geometry, 0);
  float amplitude = field.octave_count > 1 ? 0.85F : 1;
  /* Octaves that the grid cannot resolve would only alias. */
  for (int i = 0; i < MAX(field.octave_count, 1) && field.wavelength > geometry->cell_size; i++) {
    add_octave(grid, field, amplitude);
    field.seed++;
    field.wavelength /= LACUNARITY;
    field.elongation = sqrtf(field.elongation);
    amplitude *= PERSISTENCE;
  }
  return grid;
}

MhGrid *
mh_noise_field_rasterise(MhNoiseField field, const MhGridGeometry *geometry) {
  double min_wavelength = field.wavelength * pow(LACUNARITY, -MAX(field.octave_count - 1, 0));
  int doubling_count =
      MIN((int)floor(log2(min_wavelength / (MIN_INTERPOLATED_CELLS * geometry->cell_size))) + 1,
          MAX_DOUBLING_COUNT);
  if (doubling_count <= 0)
    return rasterise_octaves(field, geometry);
  /* The coarse grid is aligned with the map, and its margin covers the interpolation kernel. */
  int factor = 1 << doubling_count;
  double cell_size = factor * geometry->cell_size;
  MhGridGeometry coarse = {
      .column_count = geometry->column_count / factor + 8,
      .row_count = geometry->row_count / factor + 8,
      .cell_size = cell_size,
      .origin_x = (floor(round(geometry->origin_x / geometry->cell_size) / factor) - 2) * cell_size,
      .origin_y =
          (floor(round(geometry->origin_y / geometry->cell_size) / factor) - 2) * cell_size};
  g_autoptr(MhGrid) grid = rasterise_octaves(field, &coarse);
  for (int i = 0; i < doubling_count; i++) {
    g_autoptr(MhGrid) input = grid;
    grid = mh_grid_upsample_2x(input);
  }
  int column = (int)(lround(geometry->origin_x / geometry->cell_size) -
                     lround(coarse.origin_x / geometry->cell_size));
  int row = (int)(lround(geometry->origin_y / geometry->cell_size) -
                  lround(coarse.origin_y / geometry->cell_size));
  MhGrid *cropped = mh_grid_crop(grid, (MhGridWindow){column, row, column + geometry->column_count,
                                                      row + geometry->row_count});
  cropped->geometry = *geometry;
  return cropped;
}
