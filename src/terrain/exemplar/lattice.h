/* Windows in the coordinates of a level, whose sample (0, 0) is at the map's north-west corner.
 * They do not depend on which part of the level a grid holds. */
#pragma once

#include "raster/grid.h"

MH_INLINE MhGridWindow
mh_lattice_get_window(const MhGridGeometry *geometry) {
  int column = (int)lround(geometry->origin_x / geometry->cell_size);
  int row = (int)lround(geometry->origin_y / geometry->cell_size);
  return (MhGridWindow){column, row, column + geometry->column_count, row + geometry->row_count};
}

MH_INLINE MhGridGeometry
mh_lattice_get_geometry(MhGridWindow window, double cell_size) {
  return (MhGridGeometry){window.end_column - window.column, window.end_row - window.row, cell_size,
                          window.column * cell_size, window.row * cell_size};
}

MH_INLINE MhGridWindow
mh_lattice_grow_window(MhGridWindow window, int margin) {
  return (MhGridWindow){window.column - margin, window.row - margin, window.end_column + margin,
                        window.end_row + margin};
}

/* Returns the least window that encloses `window` on a lattice 2^`shift` times coarser. */
MH_INLINE MhGridWindow
mh_lattice_coarsen_window(MhGridWindow window, int shift) {
  return (MhGridWindow){window.column >> shift, window.row >> shift,
                        1 - ((1 - window.end_column) >> shift),
                        1 - ((1 - window.end_row) >> shift)};
}

/* Returns the same area on a lattice 2^`shift` times finer. */
MH_INLINE MhGridWindow
mh_lattice_refine_window(MhGridWindow window, int shift) {
  int factor = 1 << shift;
  return (MhGridWindow){window.column * factor, window.row * factor,
                        (window.end_column - 1) * factor + 1, (window.end_row - 1) * factor + 1};
}

/* Returns `window` of the plane that `grid` and its mirror images tile. */
MhGrid *mh_lattice_extract_window(const MhGrid *grid, MhGridWindow window);

/* Returns `window` of the next finer lattice, interpolated from that plane. */
MhGrid *mh_lattice_upsample_window(const MhGrid *grid, MhGridWindow window);
