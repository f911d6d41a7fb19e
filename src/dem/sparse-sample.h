/* All of a small raster, or a few evenly spaced blocks of a large one, for detecting what its
 * values mean. */
#pragma once

#include "formats/source/raster-source.h"

/* The blocks are stacked vertically. Values are as stored, with declared NoData as NaN. */
[[nodiscard]] MhGrid *mh_raster_read_sparse_sample(MhRasterSource *raster, GError **error);
