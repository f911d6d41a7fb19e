/* Atari ST and STE palette colours, and the fixed palette of Creation!. */
#pragma once

#include "settings/atari-settings.h"

#include <stdint.h>

/* Indices into mh_creation_palette. The height bands follow from the lowest to the highest. */
enum {
  MH_CREATION_BACKGROUND,
  MH_CREATION_FRONT_WALL,
  MH_CREATION_SIDE_WALL,
  MH_CREATION_WATER,
  MH_CREATION_FIRST_BAND,
};

static constexpr int MH_CREATION_BAND_COUNT = MH_ATARI_PALETTE_SIZE - MH_CREATION_FIRST_BAND;

/* ST colours. */
extern const uint16_t mh_creation_palette[MH_ATARI_PALETTE_SIZE];

/* Converts a 0xRGB palette colour to an opaque pixel. The ST has 3 bits per channel; the STE stores
 * a fourth, least significant bit in the top bit of each digit. */
uint32_t mh_atari_colour_to_pixel(unsigned colour, bool is_ste);

/* Rounds each channel of `pixel` to the nearest level of the ST or STE. */
uint16_t mh_pixel_to_atari_colour(uint32_t pixel, bool is_ste);
