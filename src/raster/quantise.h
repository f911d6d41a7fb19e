/* Conversion of heights to unsigned integer samples. */
#pragma once

#include "base/math-utils.h"

/* Returns the nearest integer sample. `height` must be at least `min_height`; both are in m. */
MH_INLINE int
mh_quantise_height(float height, double min_height, double steps_per_metre) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
  return (int)((height - min_height) * steps_per_metre + 0.5);
}
