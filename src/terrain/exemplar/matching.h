/* Finds, for each patch of a level, the part of the exemplar that resembles it most. */
#pragma once

#include "terrain/exemplar/pyramid.h"

/* Patch (i, j) is centred at 2^MH_PATCH_STRIDE_SHIFT * (i, j) + MH_PATCH_OFFSET, in cells. */
constexpr int MH_PATCH_STRIDE_SHIFT = 2;
constexpr int MH_PATCH_STRIDE = 1 << MH_PATCH_STRIDE_SHIFT;
constexpr float MH_PATCH_OFFSET = 0.5F;

typedef struct {
  MhPose pose;     /* On the exemplar's layer. */
  float log_ratio; /* Of the patch's amplitude on the map to that in the exemplar. */
  float cost;
} MhMatch;

typedef struct {
  MhGridWindow patches;
  MhMatch matches[]; /* Row-major. */
} MhMatchField;

typedef struct {
  const MhExemplarPyramid *pyramid;
  int layer_index;           /* Of the layer with the cell size of the heights; at least 1. */
  float base_height, relief; /* Of the map, in m. */
  MhAxis crest_normal;       /* On the map; used if the exemplar is oriented. */
} MhMatchParams;

/* Matches `patches` of `heights`, a whole level. Each match depends only on the heights within a
 * bounded distance, and not on `patches`. Free the result with g_free(). */
MhMatchField *mh_match_patches(const MhGrid *heights, MhGridWindow patches,
                               const MhMatchParams *params);

/* Returns nullptr if patch (i, j) is not in `field`. */
MH_INLINE const MhMatch *
mh_match_field_lookup(const MhMatchField *field, int i, int j) {
  MhGridWindow patches = field->patches;
  if (i < patches.column || j < patches.row || i >= patches.end_column || j >= patches.end_row)
    return nullptr;
  return &field->matches[(j - patches.row) * (patches.end_column - patches.column) + i -
                         patches.column];
}
