/* Images with 32 bits per pixel. */
#pragma once

#include "raster/grid.h"

#include <stdint.h>

/* Pixels are premultiplied 0xAARRGGBB, as in cairo, or palette indices where stated. */
typedef struct {
  int width, height;
  uint32_t *pixels; /* Top row first, without padding. */
} MhImage;

/* The interpretation of the four bytes of a pixel. */
typedef enum {
  MH_PIXEL_FORMAT_RGBA_PREMULTIPLIED,
  MH_PIXEL_FORMAT_GREY, /* Only the least significant byte is used. */
  MH_PIXEL_FORMAT_RGB,
  MH_PIXEL_FORMAT_RGBA_STRAIGHT, /* Four independent values. */
} MhPixelFormat;

/* Every pixel is 0. */
MhImage *mh_image_new(int width, int height);
MhImage *mh_image_new_uninitialised(int width, int height);
void mh_image_free(MhImage *image);

/* Sets the channel at bit offset `shift` from `grid`, which has the size of `image` and values in
 * [0, 1]. */
void mh_image_set_channel(MhImage *image, const MhGrid *grid, int shift);

/* Treats `window` as mh_grid_crop() does. */
MhImage *mh_image_crop(const MhImage *image, MhGridWindow window);

/* Applies a 2x2 box filter. */
MhImage *mh_image_downsample_2x(const MhImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhImage, mh_image_free)
