/* Radiance RGBE images (.hdr, .pic), which several terrain tools write as float heightmaps. */
#pragma once

#include "formats/source/raster-source.h"

bool mh_is_radiance(GBytes *contents);
[[nodiscard]] MhRasterSource *mh_decode_radiance(GBytes *contents, GError **error);
