/* Decodes images in any format that gdk-pixbuf reads. */
#pragma once

#include "raster/image.h"

/* In pixels per side, as docs/projects.md states. */
constexpr int MH_MAX_INPUT_IMAGE_SIZE = 16384;

/* Applies the EXIF orientation, and downscales to at most `max_size` pixels per side. */
[[nodiscard]] MhImage *mh_decode_image(GBytes *contents, int max_size, GError **error);

typedef struct {
  int width, height;
} MhImageSize;

/* Likewise. `size` receives the size after orientation and before downscaling. */
[[nodiscard]] MhImage *mh_decode_image_with_size(GBytes *contents, int max_size, MhImageSize *size,
                                                 GError **error);
