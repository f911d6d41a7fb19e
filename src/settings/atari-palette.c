#include "settings/atari-palette.h"

#include "raster/pixel.h"

const uint16_t mh_creation_palette[MH_ATARI_PALETTE_SIZE] = {
    0x000, 0x444, 0x222, 0x007, 0x040, 0x340, 0x450, 0x560,
    0x770, 0x760, 0x741, 0x622, 0x633, 0x644, 0x655, 0x777};

uint32_t
mh_atari_colour_to_pixel(unsigned colour, bool is_ste) {
  uint32_t pixel = 0xFF;
  for (int shift = 8; shift >= 0; shift -= 4) {
    unsigned digit = colour >> shift & 0xF;
    pixel =
        pixel << 8 | (is_ste ? (2 * (digit & 7) + (digit >> 3)) * 17 : ((digit & 7) * 255 + 3) / 7);
  }
  return pixel;
}

uint16_t
mh_pixel_to_atari_colour(uint32_t pixel, bool is_ste) {
  unsigned colour = 0;
  for (int shift = 16; shift >= 0; shift -= 8) {
    unsigned level =
        (unsigned)lroundf(mh_unpack_channel(pixel, shift) / 255 * (is_ste ? 15.0F : 7));
    colour = colour << 4 | (is_ste ? level >> 1 | (level & 1) << 3 : level);
  }
  return (uint16_t)colour;
}
