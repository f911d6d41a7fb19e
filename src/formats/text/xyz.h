/* Lines of x, y and height that lie on a grid, in any order. Missing points are voids. A table
 * that is a matrix of heights goes to mh_decode_matrix(). */
#pragma once

#include "base/progress.h"
#include "formats/source/raster-source.h"

bool mh_is_xyz(GBytes *text);
[[nodiscard]] MhRasterSource *mh_decode_xyz(GBytes *text, const MhReadOptions *options,
                                            MhProgress *progress, GError **error);
