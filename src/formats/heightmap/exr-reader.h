/* OpenEXR heightmaps: scan lines or tiles, with any pixel type, decoded a chunk at a time. */
#pragma once

#include "formats/source/raster-source.h"

bool mh_is_exr(GBytes *contents);

/* The bands are the channels of the first part. */
[[nodiscard]] MhRasterSource *mh_decode_exr(GBytes *contents, GError **error);
