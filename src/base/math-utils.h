/* Scalar functions that inline into vectorised loops. */
#pragma once

#include <glib.h>
#include <math.h>

/* Compiles a static function for AVX-512, AVX2 and the baseline, and selects one at run time.
 * ThreadSanitizer cannot start a program that has such clones, and clang only lints and fuzzes. */
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define MH_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define MH_VECTORISED
#endif

#define MH_INLINE static inline __attribute__((always_inline, unused))

/* Exceeds every height and distance in m, but unlike INFINITY is safe to add and subtract. */
constexpr float MH_UNBOUNDED = 1e9F;

/* The sea level of a surface or a file without a sea. */
constexpr float MH_NO_SEA_LEVEL = -MH_UNBOUNDED;

/* Unlike fminf() and fmaxf(), mh_min() and mh_max() vectorise. */
MH_INLINE float
mh_min(float a, float b) {
  return a < b ? a : b;
}

MH_INLINE float
mh_max(float a, float b) {
  return a > b ? a : b;
}

MH_INLINE float
mh_clamp(float value, float min, float max) {
  return mh_min(mh_max(value, min), max);
}

MH_INLINE float
mh_lerp(float a, float b, float t) {
  return a + (b - a) * t;
}

MH_INLINE float
mh_square(float value) {
  return value * value;
}

/* Unlike hypotf(), this vectorises, and does not guard against overflow. */
MH_INLINE float
mh_hypot(float x, float y) {
  return sqrtf(x * x + y * y);
}

/* Maps `edge0` to 0 and `edge1` to 1, and clamps to [0, 1]. `edge1` may be less than `edge0`. */
MH_INLINE float
mh_linearstep(float edge0, float edge1, float value) {
  return mh_clamp((value - edge0) / (edge1 - edge0), 0, 1);
}

/* mh_linearstep() with cubic Hermite easing. */
MH_INLINE float
mh_smoothstep(float edge0, float edge1, float value) {
  float t = mh_linearstep(edge0, edge1, value);
  return t * t * (3 - 2 * t);
}

/* Approximates a small positive `value`, and tends to `limit` as `value` increases. */
MH_INLINE float
mh_soft_limit(float value, float limit) {
  return value * limit / (value + limit);
}

/* mh_max() with a smooth transition where `a` and `b` differ by less than about `width`. */
MH_INLINE float
mh_smooth_max(float a, float b, float width) {
  return (a + b + mh_hypot(a - b, width)) / 2;
}

/* A comparison function for qsort(). */
static inline __attribute__((unused)) int
mh_compare_floats(const void *a, const void *b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

MH_INLINE int
mh_floor_to_int(float value) {
  int truncated = (int)value;
  return truncated - (value < (float)truncated);
}

/* Returns the smallest number of the form 1, 2 or 5 times a power of ten that is >= `value`. */
MH_INLINE double
mh_round_up_to_1_2_5(double value) {
  double unit = pow(10, floor(log10(value)));
  return unit * (value <= unit ? 1 : value <= 2 * unit ? 2 : value <= 5 * unit ? 5 : 10);
}

/* Rounds a positive `value` to `digit_count` significant decimal digits. */
MH_INLINE double
mh_round_to_digits(double value, int digit_count) {
  double unit = pow(10, floor(log10(value)) + 1 - digit_count);
  return unit < 1 ? round(value / unit) / round(1 / unit) : round(value / unit) * unit;
}

/* The precision of default values that users see. */
MH_INLINE double
mh_round_to_2_digits(double value) {
  return mh_round_to_digits(value, 2);
}

/* Returns `fallback` if `value` is NaN. */
MH_INLINE double
mh_value_or(double value, double fallback) {
  return isnan(value) ? fallback : value;
}

/* Evaluates the spline through four equally spaced values at `t`, which is 0 at `b` and 1 at `c`.
 */
MH_INLINE float
mh_interpolate_catmull_rom(float a, float b, float c, float d, float t) {
  return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}
