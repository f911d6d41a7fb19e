/* ESRI and GRASS ASCII grids. GDAL reads a damaged one as zeros, and GRASS's voids too. */
#pragma once

#include "base/progress.h"
#include "formats/source/raster-source.h"

bool mh_is_ascii_grid(GBytes *text);
[[nodiscard]] MhRasterSource *mh_decode_ascii_grid(GBytes *text, const MhReadOptions *options,
                                                   MhProgress *progress, GError **error);
