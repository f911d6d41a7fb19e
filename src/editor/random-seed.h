#pragma once

#include <glib.h>

/* Returns a random seed other than `excluded_seed`, of at most 5 digits so that it is easy to
 * type again. */
static inline gint64
mh_generate_random_seed(gint64 excluded_seed) {
  constexpr int SEED_COUNT = 100000;
  return (ABS(excluded_seed) + g_random_int_range(1, SEED_COUNT)) % SEED_COUNT;
}
