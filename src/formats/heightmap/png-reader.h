/* PNG heightmaps through libpng. GDAL 3.6 swaps the bytes of an interlaced 16-bit file. */
#pragma once

#include "formats/source/raster-source.h"

bool mh_is_png(GBytes *contents);

/* Transparent pixels are NaN. A file that is not interlaced is decoded as it is read. */
[[nodiscard]] MhRasterSource *mh_decode_png(GBytes *contents, const MhReadOptions *options,
                                            GError **error);
