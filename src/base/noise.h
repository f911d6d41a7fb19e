/* Noise as a hash of seed and position, so that no result depends on the order of evaluation. */
#pragma once

#include "base/math-utils.h"

#include <stdint.h>

MH_INLINE uint32_t
mh_hash_position(uint32_t seed, int x, int y) {
  uint32_t bits = (seed + (uint32_t)x * 0x9E3779B1U) ^ ((uint32_t)y * 0x85EBCA77U);
  bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
  bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
  return bits ^ (bits >> 16);
}

/* Uniform in [-1, 1]. */
MH_INLINE float
mh_sample_white_noise(uint32_t seed, int x, int y) {
  return (float)(int32_t)mh_hash_position(seed, x, y) * 0x1p-31F;
}

/* The dot product of (dx, dy) and the random 16-bit gradient at lattice point (x, y). */
MH_INLINE float
mh_dot_lattice_gradient(uint32_t seed, int x, int y, float dx, float dy) {
  int32_t bits = (int32_t)mh_hash_position(seed, x, y);
  return (float)(bits >> 16) * dx + (float)((bits & 0xFFFF) - 0x8000) * dy;
}

/* Gradient noise with a lattice spacing of 1, mostly in [-1, 1]. */
MH_INLINE float
mh_sample_perlin_noise(uint32_t seed, float x, float y) {
  /* Rotated and translated, so that the zeros at lattice points do not align with the grid. */
  float u = 0.8F * x + 0.6F * y + 0.37F;
  float v = 0.8F * y - 0.6F * x + 0.71F;
  int i = mh_floor_to_int(u);
  int j = mh_floor_to_int(v);
  float du = u - (float)i;
  float dv = v - (float)j;
  float weight_u = du * du * (3 - 2 * du);
  float row0 = mh_lerp(mh_dot_lattice_gradient(seed, i, j, du, dv),
                       mh_dot_lattice_gradient(seed, i + 1, j, du - 1, dv), weight_u);
  float row1 = mh_lerp(mh_dot_lattice_gradient(seed, i, j + 1, du, dv - 1),
                       mh_dot_lattice_gradient(seed, i + 1, j + 1, du - 1, dv - 1), weight_u);
  return mh_lerp(row0, row1, dv * dv * (3 - 2 * dv)) * 0x1p-14F;
}

/* Three octaves of mh_sample_perlin_noise(), mostly in [-1, 1]. */
MH_INLINE float
mh_sample_fractal_noise(uint32_t seed, float x, float y) {
  return 0.85F * mh_sample_perlin_noise(seed, x, y) +
         0.45F * mh_sample_perlin_noise(seed + 1, 2.1F * y, 2.1F * x) +
         0.24F * mh_sample_perlin_noise(seed + 2, 4.3F * x, -4.3F * y);
}

/* Noise of one variable in [-1, 1]. It changes from one random value to the next over `width`, from
 * 0 to 1, of each unit interval. */
MH_INLINE float
mh_sample_step_noise(uint32_t seed, float position, float width) {
  int index = mh_floor_to_int(position);
  return mh_lerp(mh_sample_white_noise(seed, index, 0), mh_sample_white_noise(seed, index + 1, 0),
                 mh_smoothstep(0, width, position - (float)index));
}
