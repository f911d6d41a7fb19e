#include "raster/mipmap.h"

/* A level with no more pixels than this along its shorter side is the last. */
constexpr int MIN_LEVEL_SIZE = 64;

MhMipmap *
mh_mipmap_new(MhImage *image) {
  MhMipmap *mipmap = g_atomic_rc_box_new0(MhMipmap);
  mipmap->levels[mipmap->level_count++] = image;
  while (mipmap->level_count < MH_MAX_MIPMAP_LEVELS &&
         MIN(image->width, image->height) > MIN_LEVEL_SIZE)
    image = mipmap->levels[mipmap->level_count++] = mh_image_downsample_2x(image);
  return mipmap;
}

MhMipmap *
mh_mipmap_ref(const MhMipmap *mipmap) {
  return g_atomic_rc_box_acquire((MhMipmap *)mipmap);
}

static void
clear_mipmap(gpointer data) {
  MhMipmap *mipmap = data;
  for (int i = 0; i < mipmap->level_count; i++)
    mh_image_free(mipmap->levels[i]);
}

void
mh_mipmap_unref(MhMipmap *mipmap) {
  g_atomic_rc_box_release_full(mipmap, clear_mipmap);
}

const MhImage *
mh_mipmap_select_level(const MhMipmap *mipmap, float width_pixels) {
  int level = 0;
  while (level + 1 < mipmap->level_count &&
         (float)mipmap->levels[level]->width > 1.5F * width_pixels)
    level++;
  return mipmap->levels[level];
}
