/* The V4 and V5 headers and the alpha channel of a BMP file, which GDAL does not read. */
#pragma once

#include "raster/grid.h"

/* Returns the same image with a BITMAPINFOHEADER, or nullptr if `contents` has no later header.
 * Sets `has_alpha` if the fourth byte of each pixel of the result is its alpha value. */
GBytes *mh_bmp_convert_header(GBytes *contents, bool *has_alpha);

/* Sets the transparent pixels among `values`, which are every `stride`th of `window`, to NaN.
 * `contents` is a result of mh_bmp_convert_header() that has alpha. */
void mh_bmp_apply_alpha(GBytes *contents, MhGridWindow window, int stride, float *values);
