/* Square tiles of samples, of which the sculpt layer consists. */
#pragma once

#include "base/math-utils.h"

constexpr int MH_SCULPT_TILE_SIZE = 64; /* Samples per side. */
constexpr int MH_SCULPT_TILE_AREA = MH_SCULPT_TILE_SIZE * MH_SCULPT_TILE_SIZE;

/* Read in place of an unallocated tile. It has no reference count. */
extern const float mh_zero_sculpt_tile[MH_SCULPT_TILE_AREA];

/* Reference-counted. The samples are uninitialised. */
float *mh_sculpt_tile_new(void);
const float *mh_sculpt_tile_ref(const float *samples);
void mh_sculpt_tile_unref(const float *samples);

/* Allocates and prefaults about `tile_count` free tiles on a background thread. */
void mh_sculpt_tile_reserve(int tile_count);

/* Returns the number of tiles that cover `sample_count` samples along one axis. */
MH_INLINE int
mh_count_sculpt_tiles(int sample_count) {
  return (sample_count + MH_SCULPT_TILE_SIZE - 1) / MH_SCULPT_TILE_SIZE;
}
