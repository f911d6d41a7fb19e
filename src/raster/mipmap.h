/* An image that covers the whole map, with its downsampled levels. */
#pragma once

#include "raster/image.h"

constexpr int MH_MAX_MIPMAP_LEVELS = 10;

/* Reference-counted and immutable. */
typedef struct {
  int level_count;
  MhImage *levels[MH_MAX_MIPMAP_LEVELS]; /* Each has half the resolution of the previous one. */
} MhMipmap;

/* Takes ownership of `image`. */
MhMipmap *mh_mipmap_new(MhImage *image);
MhMipmap *mh_mipmap_ref(const MhMipmap *mipmap);
void mh_mipmap_unref(MhMipmap *mipmap);

/* Returns the level to sample when the map is drawn `width_pixels` wide. */
const MhImage *mh_mipmap_select_level(const MhMipmap *mipmap, float width_pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhMipmap, mh_mipmap_unref)
