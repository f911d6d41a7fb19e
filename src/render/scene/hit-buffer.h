/* Ray hits: the output of the cameras and the input of shading. */
#pragma once

#include "base/math-utils.h"

#include <stdint.h>

/* Maximum number of consecutive pixels that are sampled and shaded in one batch. */
static constexpr int MH_MAX_SPAN_LENGTH = 256;

/* The walls are last, so that `kind >= MH_HIT_LIT_WALL` tests for either. */
typedef enum : uint8_t {
  MH_HIT_NONE,
  MH_HIT_SURFACE,
  MH_HIT_OCEAN, /* The sea outside the map. */
  MH_HIT_LIT_WALL,
  MH_HIT_SHADED_WALL,
} MhHitKind;

typedef struct {
  MhHitKind kind;
  float x, y, z; /* Map coordinates in m. */
} MhHit;

/* One hit per pixel, as a structure of arrays. */
typedef struct {
  MhHitKind *kinds;
  float *x, *y, *z;   /* Undefined where the kind is MH_HIT_NONE. */
  float *tree_shadow; /* Fraction of sunlight that trees block; may be nullptr. */
} MhHitBuffer;

/* Allocates `count` hits of kind MH_HIT_NONE. */
MH_INLINE MhHitBuffer
mh_hit_buffer_create(size_t count, bool has_tree_shadow) {
  float *values = g_new(float, (has_tree_shadow ? 4 : 3) * count);
  return (MhHitBuffer){.kinds = g_new0(MhHitKind, count),
                       .x = values,
                       .y = values + count,
                       .z = values + 2 * count,
                       .tree_shadow = has_tree_shadow ? values + 3 * count : nullptr};
}

/* Only for a result of mh_hit_buffer_create(). */
MH_INLINE void
mh_hit_buffer_clear(MhHitBuffer *hits) {
  g_free(hits->kinds);
  g_free(hits->x);
  *hits = (MhHitBuffer){};
}

/* Returns a view of `hits` that starts at index `first`. */
MH_INLINE MhHitBuffer
mh_hit_buffer_get_slice(const MhHitBuffer *hits, size_t first) {
  return (MhHitBuffer){.kinds = hits->kinds + first,
                       .x = hits->x + first,
                       .y = hits->y + first,
                       .z = hits->z + first,
                       .tree_shadow = hits->tree_shadow ? hits->tree_shadow + first : nullptr};
}

MH_INLINE void
mh_hit_buffer_set_hit(const MhHitBuffer *hits, size_t index, MhHit hit) {
  hits->kinds[index] = hit.kind;
  hits->x[index] = hit.x;
  hits->y[index] = hit.y;
  hits->z[index] = hit.z;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhHitBuffer, mh_hit_buffer_clear)
