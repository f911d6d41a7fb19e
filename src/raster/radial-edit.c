#include "raster/radial-edit.h"

/* The biweight kernel: 1 at the centre of `disc`, and 0 at and beyond its radius. */
static float
compute_weight(const MhGridGeometry *geometry, MhDisc disc, int column, int row) {
  float distance_squared = mh_square(mh_grid_geometry_get_x(geometry, column) - disc.x) +
                           mh_square(mh_grid_geometry_get_y(geometry, row) - disc.y);
  return mh_square(mh_max(1 - distance_squared / mh_square(disc.radius), 0));
}

void
mh_grid_add_radial_bump(MhGrid *grid, MhDisc disc, float amplitude) {
  MhGridWindow window = mh_disc_get_window(&grid->geometry, disc);
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++)
      mh_grid_get_row(grid, row)[column] +=
          amplitude * compute_weight(&grid->geometry, disc, column, row);
}

void
mh_grid_warp_radial(MhGrid *grid, int source_index, int target_index) {
  if (source_index == target_index)
    return;
  const MhGridGeometry *geometry = &grid->geometry;
  int offset_x = source_index % geometry->column_count - target_index % geometry->column_count;
  int offset_y = source_index / geometry->column_count - target_index / geometry->column_count;
  /* Large enough that the warp does not fold over. */
  float radius_cells = 2.5F * mh_hypot((float)offset_x, (float)offset_y) + 2;
  MhDisc disc =
      mh_disc_from_index(geometry, target_index, radius_cells * (float)geometry->cell_size);
  MhGridWindow window = mh_disc_get_window(geometry, disc);

  g_autoptr(MhGrid) input = mh_grid_crop(grid, window);
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++) {
      float weight = compute_weight(geometry, disc, column, row);
      if (weight > 0)
        mh_grid_get_row(grid, row)[column] = mh_grid_sample_at_cell(
            input, (float)(column - window.column) + weight * (float)offset_x,
            (float)(row - window.row) + weight * (float)offset_y);
    }
}

int
mh_grid_find_extremum(const MhGrid *grid, MhDisc disc, float sign) {
  const MhGridGeometry *geometry = &grid->geometry;
  MhGridWindow window = mh_disc_get_window(geometry, disc);
  int best_index = mh_grid_geometry_find_nearest_index(geometry, disc.x, disc.y);
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++) {
      int index = row * geometry->column_count + column;
      if (sign * grid->samples[index] > sign * grid->samples[best_index] &&
          compute_weight(geometry, disc, column, row) > 0)
        best_index = index;
    }
  return best_index;
}
