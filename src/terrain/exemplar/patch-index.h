/* Approximate nearest neighbours among patch descriptors: a k-d tree, searched best bin first
 * (Beis and Lowe 1997). */
#pragma once

#include "terrain/exemplar/patch.h"

typedef struct {
  MhDescriptor descriptor;
  MhPose pose;
} MhIndexedPatch;

typedef struct MhPatchIndex MhPatchIndex;

/* Copies `patches`. Requires `patch_count` >= 1. */
MhPatchIndex *mh_patch_index_new(const MhIndexedPatch *patches, int patch_count);
void mh_patch_index_free(MhPatchIndex *index);

constexpr int MH_NEAREST_PATCH_COUNT = 2;

/* Sets `poses` to those of the patches nearest to `descriptor`, nearest first. */
void mh_patch_index_find_nearest(const MhPatchIndex *index, const MhDescriptor *descriptor,
                                 MhPose poses[static MH_NEAREST_PATCH_COUNT]);
