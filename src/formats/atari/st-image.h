/* Atari ST low-resolution image files. */
#pragma once

#include "raster/image.h"
#include "settings/atari-settings.h"

constexpr int MH_ST_WIDTH = 320;
constexpr int MH_ST_HEIGHT = 200;

/* Interval between the steps of a colour cycle, in units of 1/60 s. */
constexpr int MH_ST_CYCLE_DELAY = 12;

/* `image` holds palette indices. The palette entries in `cycle`, which may be empty, rotate upward.
 */
GBytes *mh_encode_degas(const MhImage *image, const uint16_t palette[MH_ATARI_PALETTE_SIZE],
                        MhSpan cycle);
GBytes *mh_encode_neochrome(const MhImage *image, const uint16_t palette[MH_ATARI_PALETTE_SIZE],
                            MhSpan cycle);

/* Fails if the file would be larger than an uncompressed one. */
[[nodiscard]] GBytes *mh_encode_degas_packed(const MhImage *image,
                                             const uint16_t palette[MH_ATARI_PALETTE_SIZE],
                                             MhSpan cycle, GError **error);

/* 16 big-endian words, as the XBIOS call Setpalette() takes them. */
GBytes *mh_encode_st_palette(const uint16_t palette[MH_ATARI_PALETTE_SIZE]);
