/* Peerless map data, as in Creation!'s BIGBASIN.DAT. docs/elevation.md says what is assumed. */
#pragma once

#include "formats/source/raster-source.h"

[[nodiscard]] MhRasterSource *mh_decode_peerless(GBytes *contents, GError **error);
