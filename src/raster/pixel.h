/* Colours as packed 0xAARRGGBB pixels and as float vectors. */
#pragma once

#include "raster/image.h"

/* Red, green, blue and alpha, each in [0, 255]. */
typedef float MhColour __attribute__((vector_size(16)));

MH_INLINE MhColour
mh_colour_lerp(MhColour a, MhColour b, float t) {
  return a + (b - a) * t;
}

/* Returns the channel of `pixel` at bit offset `shift`. */
MH_INLINE float
mh_unpack_channel(uint32_t pixel, int shift) {
  return (float)(int)(pixel >> shift & 0xFF);
}

/* The inverse of mh_unpack_channel(). `value` must not be negative. */
MH_INLINE uint32_t
mh_pack_channel(float value, int shift) {
  return (uint32_t)(int)mh_min(value + 0.5F, 255) << shift;
}

MH_INLINE MhColour
mh_colour_unpack(uint32_t pixel) {
  return (MhColour){mh_unpack_channel(pixel, 16), mh_unpack_channel(pixel, 8),
                    mh_unpack_channel(pixel, 0), mh_unpack_channel(pixel, 24)};
}

MH_INLINE uint32_t
mh_colour_pack(MhColour colour) {
  return mh_pack_channel(colour[0], 16) | mh_pack_channel(colour[1], 8) |
         mh_pack_channel(colour[2], 0) | mh_pack_channel(colour[3], 24);
}

constexpr uint32_t MH_OPAQUE_ALPHA = 0xFF000000U;

/* Samples a ramp of evenly spaced 0xRRGGBB `stops` at `t` in [0, 1]. */
MH_INLINE MhColour
mh_sample_colour_ramp(const uint32_t *stops, int stop_count, float t) {
  float position = mh_clamp(t, 0, 0.9999F) * (float)(stop_count - 1);
  int stop = (int)position;
  return mh_colour_lerp(mh_colour_unpack(MH_OPAQUE_ALPHA | stops[stop]),
                        mh_colour_unpack(MH_OPAQUE_ALPHA | stops[stop + 1]),
                        position - (float)stop);
}

#define MH_SAMPLE_COLOUR_RAMP(ramp, t) mh_sample_colour_ramp(ramp, G_N_ELEMENTS(ramp), t)

/* Interpolates all four channels, two per multiplication. `t` is in [0, 256]. */
MH_INLINE uint32_t
mh_pixel_lerp(uint32_t a, uint32_t b, uint32_t t) {
  constexpr uint32_t MASK = 0x00FF00FF;
  uint32_t even = ((a & MASK) << 8) + ((b & MASK) - (a & MASK)) * t + 0x00800080;
  uint32_t odd = (a & ~MASK) + ((b >> 8 & MASK) - (a >> 8 & MASK)) * t + 0x00800080;
  return (even >> 8 & MASK) | (odd & ~MASK);
}

/* `fraction_x` and `fraction_y` are in [0, 1]. */
MH_INLINE uint32_t
mh_pixel_bilerp(uint32_t north_west, uint32_t north_east, uint32_t south_west, uint32_t south_east,
                float fraction_x, float fraction_y) {
  constexpr uint32_t MASK = 0x00FF00FF;
  uint32_t t_x = (uint32_t)(int)(256 * fraction_x);
  uint32_t t_y = (uint32_t)(int)(256 * fraction_y);
  uint32_t t_xy = (t_x * t_y + 128) >> 8;
  /* The four weights sum to exactly 256. Each product holds two channels. */
  uint32_t sums[2];
#pragma GCC unroll 2
  for (int i = 0; i < 2; i++)
    sums[i] = (north_west >> 8 * i & MASK) * (256 - t_x - t_y + t_xy) +
              (north_east >> 8 * i & MASK) * (t_x - t_xy) +
              (south_west >> 8 * i & MASK) * (t_y - t_xy) + (south_east >> 8 * i & MASK) * t_xy +
              0x00800080;
  return (sums[0] >> 8 & MASK) | (sums[1] & ~MASK);
}

MH_INLINE uint32_t
mh_interpolate_pixels(const uint32_t *pixels, MhBilinearWeights weights) {
  return mh_pixel_bilerp(
      pixels[weights.index], pixels[weights.index + 1], pixels[weights.index + weights.stride],
      pixels[weights.index + weights.stride + 1], weights.fraction_x, weights.fraction_y);
}
