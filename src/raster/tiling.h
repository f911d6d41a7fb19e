/* Division of a grid into tiles of nearly equal size. */
#pragma once

#include "raster/grid.h"

typedef struct {
  int column_count, row_count; /* Of the whole grid. */
  int tile_columns, tile_rows;
} MhTiling;

MH_INLINE MhTiling
mh_tiling_from_geometry(const MhGridGeometry *geometry, int max_columns, int max_rows) {
  return (MhTiling){
      .column_count = geometry->column_count,
      .row_count = geometry->row_count,
      .tile_columns = (geometry->column_count + max_columns - 1) / max_columns,
      .tile_rows = (geometry->row_count + max_rows - 1) / max_rows,
  };
}

MH_INLINE int
mh_tiling_count_tiles(const MhTiling *tiling) {
  return tiling->tile_columns * tiling->tile_rows;
}

/* Returns the samples of a tile and `halo` more on each side, clipped to the grid. */
MH_INLINE MhGridWindow
mh_tiling_get_window(const MhTiling *tiling, int tile_index, int halo) {
  int tile_x = tile_index % tiling->tile_columns;
  int tile_y = tile_index / tiling->tile_columns;
  return (MhGridWindow){
      .column = MAX(tiling->column_count * tile_x / tiling->tile_columns - halo, 0),
      .row = MAX(tiling->row_count * tile_y / tiling->tile_rows - halo, 0),
      .end_column = MIN(tiling->column_count * (tile_x + 1) / tiling->tile_columns + halo,
                        tiling->column_count),
      .end_row =
          MIN(tiling->row_count * (tile_y + 1) / tiling->tile_rows + halo, tiling->row_count),
  };
}
