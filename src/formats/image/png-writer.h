/* PNG encoding. `progress` may be nullptr. */
#pragma once

#include "base/progress.h"
#include "raster/image.h"

/* 16-bit greyscale, with `range` mapped to [0, 65535]. */
[[nodiscard]] GBytes *mh_encode_png_heights(const MhGrid *heights, MhRange range,
                                            MhProgress *progress, GError **error);

/* 8 bits per channel. */
[[nodiscard]] GBytes *mh_encode_png_image(const MhImage *image, MhPixelFormat format,
                                          MhProgress *progress, GError **error);
