/* Palette optimisation and dithering for Atari colours, in the Oklab space (Ottosson 2020). */
#pragma once

#include "raster/image.h"
#include "settings/atari-palette.h"

typedef struct {
  int count;
  uint16_t colours[MH_ATARI_PALETTE_SIZE];
  bool is_locked[MH_ATARI_PALETTE_SIZE];
  bool is_ste;
} MhAtariPalette;

/* Chooses the unlocked colours that minimise the error for `image`, ignoring pixels that are 0.
 * They are sorted with blues first, each group from dark to light. */
void mh_atari_palette_optimise(MhAtariPalette *palette, const MhImage *image);

/* Returns an image of palette indices. Pixels that are 0 get index 0. */
MhImage *mh_atari_palette_dither_image(const MhAtariPalette *palette, const MhImage *image,
                                       MhDither dither);

/* Returns the threshold in (0, 1) of a 4 × 4 Bayer matrix. */
float mh_get_bayer_threshold(int x, int y);
