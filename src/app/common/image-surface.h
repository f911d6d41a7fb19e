#pragma once

#include "raster/image.h"

#include <cairo.h>

/* Takes ownership of `image`, which has `scale_factor` pixels per widget pixel. */
cairo_surface_t *mh_cairo_surface_new_for_image(MhImage *image, int scale_factor);
