#include "terrain/exemplar/lattice.h"

#include "raster/resample.h"

static int
reflect_index(int index, int count) {
  int period = 2 * (count - 1);
  int phase = ABS(index) % period;
  return MIN(phase, period - phase);
}

MhGrid *
mh_lattice_extract_window(const MhGrid *grid, MhGridWindow window) {
  const MhGridGeometry *geometry = &grid->geometry;
  MhGridWindow bounds = mh_lattice_get_window(geometry);
  MhGrid *result = mh_grid_new(mh_lattice_get_geometry(window, geometry->cell_size));
  int column_count = result->geometry.column_count;
  g_autofree int *columns = g_new(int, column_count);
  for (int i = 0; i < column_count; i++)
    columns[i] = reflect_index(window.column + i - bounds.column, geometry->column_count);
  for (int row = window.row; row < window.end_row; row++) {
    const float *input =
        mh_grid_get_row(grid, reflect_index(row - bounds.row, geometry->row_count));
    float *output = mh_grid_get_row(result, row - window.row);
    for (int i = 0; i < column_count; i++)
      output[i] = input[columns[i]];
  }
  return result;
}

MhGrid *
mh_lattice_upsample_window(const MhGrid *grid, MhGridWindow window) {
  constexpr int FILTER_RADIUS = 3;
  MhGridWindow support =
      mh_lattice_grow_window(mh_lattice_coarsen_window(window, 1), FILTER_RADIUS);
  g_autoptr(MhGrid) coarse = mh_lattice_extract_window(grid, support);
  return mh_grid_resample_axes(coarse,
                               mh_lattice_get_geometry(window, grid->geometry.cell_size / 2),
                               (MhResampleAxis){window.column / 2.0 - support.column, 0.5},
                               (MhResampleAxis){window.row / 2.0 - support.row, 0.5});
}
