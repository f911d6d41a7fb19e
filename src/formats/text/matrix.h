/* A table of heights with one row of the grid on each line, north first. */
#pragma once

#include "base/progress.h"
#include "formats/text/text-table.h"

/* A first row and column that hold indices are left out. If they hold coordinates, they
 * georeference the raster. Empty cells are NaN. */
[[nodiscard]] MhRasterSource *mh_decode_matrix(const MhTextTable *table, MhProgress *progress,
                                               GError **error);
