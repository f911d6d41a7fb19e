/* Which band or channel of a raster holds the heights. */
#pragma once

#include "formats/source/raster-source.h"

/* Sets the raster's `band_index` from the 1-based `band`, or finds it if that is 0. */
[[nodiscard]] bool mh_raster_select_band(MhRasterSource *raster, int band, GError **error);
