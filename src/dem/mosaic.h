/* Tiles of any orientation as one north-up raster. */
#pragma once

#include "formats/source/raster-source.h"

/* Borrows `tiles`, which are georeferenced MhRasterSource in one CRS. The mosaic has the cell size
 * of the finest. Where they overlap, later ones fill only the voids of earlier ones.
 * `to_east_north` is that of the MhCrsInfo. */
[[nodiscard]] MhRasterSource *mh_mosaic_new(const GPtrArray *tiles, const double to_east_north[6],
                                            GError **error);

/* Lets a read pass the east edge, where it continues `period` columns further west. */
void mh_mosaic_set_wrap_period(MhRasterSource *mosaic, int period);
