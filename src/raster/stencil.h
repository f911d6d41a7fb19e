/* Central differences on a grid, one-sided at its edges. */
#pragma once

#include "raster/grid.h"

/* A row and its two neighbours. At the edge of the grid, the missing neighbour is the row itself.
 */
typedef struct {
  const float *north, *centre, *south;
  int last_column;
  float span_y; /* Cells from `north` to `south`: 1 or 2. */
} MhRowStencil;

/* The gradient is (dx / span_x, dy / span_y) per cell. Callers scale it to their own unit. */
typedef struct {
  float dx, dy;         /* East minus west, and south minus north. */
  float span_x, span_y; /* In cells: 1 or 2. */
} MhDifferences;

MH_INLINE MhRowStencil
mh_grid_get_row_stencil(const MhGrid *grid, int row) {
  int north_row = MAX(row - 1, 0);
  int south_row = MIN(row + 1, grid->geometry.row_count - 1);
  return (MhRowStencil){
      .north = mh_grid_get_row(grid, north_row),
      .centre = mh_grid_get_row(grid, row),
      .south = mh_grid_get_row(grid, south_row),
      .last_column = grid->geometry.column_count - 1,
      .span_y = (float)(south_row - north_row),
  };
}

/* Requires 0 < `column` < `last_column`. Does not clamp, so a loop over columns vectorises. */
MH_INLINE MhDifferences
mh_row_stencil_get_interior_differences(MhRowStencil stencil, int column) {
  return (MhDifferences){.dx = stencil.centre[column + 1] - stencil.centre[column - 1],
                         .dy = stencil.south[column] - stencil.north[column],
                         .span_x = 2,
                         .span_y = stencil.span_y};
}

MH_INLINE MhDifferences
mh_row_stencil_get_differences(MhRowStencil stencil, int column) {
  int west = MAX(column - 1, 0);
  int east = MIN(column + 1, stencil.last_column);
  return (MhDifferences){.dx = stencil.centre[east] - stencil.centre[west],
                         .dy = stencil.south[column] - stencil.north[column],
                         .span_x = (float)(east - west),
                         .span_y = stencil.span_y};
}
