/* Bilinear sampling for a batch of positions. Fetching texel pairs in a separate loop needs half
 * the loads of a vector gather, and lets the cache misses overlap. */
#pragma once

#include "raster/grid.h"
#include "render/scene/hit-buffer.h"

#include <string.h>

/* The MhBilinearWeights of each position, as a structure of arrays. */
typedef struct {
  int count, stride;
  int index[MH_MAX_SPAN_LENGTH];
  float fraction_x[MH_MAX_SPAN_LENGTH], fraction_y[MH_MAX_SPAN_LENGTH];
} MhBilinearBatch;

/* Elements 2 i and 2 i + 1 are the west and east texels of position i. */
typedef struct {
  union {
    float floats[2 * MH_MAX_SPAN_LENGTH];
    int32_t slopes[2 * MH_MAX_SPAN_LENGTH];
    uint32_t pixels[2 * MH_MAX_SPAN_LENGTH];
  } north, south;
} MhTexelQuads;

MH_INLINE void
mh_bilinear_batch_init(MhBilinearBatch *restrict batch, const MhGridGeometry geometry,
                       const float *x, const float *y, int count) {
  float inverse_cell_size = (float)(1 / geometry.cell_size);
  batch->count = count;
  batch->stride = geometry.column_count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    MhBilinearWeights weights =
        mh_compute_bilinear_weights(&geometry, x[i] * inverse_cell_size, y[i] * inverse_cell_size);
    batch->index[i] = weights.index;
    batch->fraction_x[i] = weights.fraction_x;
    batch->fraction_y[i] = weights.fraction_y;
  }
}

/* Each element of `samples` has 4 bytes. */
MH_INLINE void
mh_texel_quads_fetch(MhTexelQuads *restrict quads, const MhBilinearBatch *batch,
                     const void *samples) {
  const uint32_t *north = samples;
  const uint32_t *south = north + batch->stride;
  for (ptrdiff_t i = 0; i < batch->count; i++) {
    memcpy(&quads->north.pixels[2 * i], north + batch->index[i], 2 * sizeof *north);
    memcpy(&quads->south.pixels[2 * i], south + batch->index[i], 2 * sizeof *south);
  }
}

/* Interpolates position `i`. `unpack` converts an element of the array `member` to float. */
#define MH_INTERPOLATE_TEXEL_QUAD(quads, member, unpack, batch, i)                                 \
  mh_lerp(mh_lerp(unpack((quads).north.member[2 * (i)]),                                           \
                  unpack((quads).north.member[2 * (i) + 1]), (batch).fraction_x[i]),               \
          mh_lerp(unpack((quads).south.member[2 * (i)]),                                           \
                  unpack((quads).south.member[2 * (i) + 1]), (batch).fraction_x[i]),               \
          (batch).fraction_y[i])

MH_INLINE void
mh_bilinear_batch_sample_grid(const MhBilinearBatch *batch, const MhGrid *grid,
                              float *restrict values) {
  MhTexelQuads quads;
  mh_texel_quads_fetch(&quads, batch, grid->samples);
  ptrdiff_t count = batch->count;
#pragma omp simd
  for (ptrdiff_t i = 0; i < count; i++)
    values[i] = MH_INTERPOLATE_TEXEL_QUAD(quads, floats, , *batch, i);
}
