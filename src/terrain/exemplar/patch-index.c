#include "terrain/exemplar/patch-index.h"

#include <string.h>

constexpr int MAX_LEAF_SIZE = 48;
constexpr int MAX_DEPTH = 32;

/* Leaves that one search reads. */
constexpr int MAX_LEAF_VISITS = 5;

/* Patches from which the dimension of greatest variance is estimated. */
constexpr int VARIANCE_SAMPLE_COUNT = 32;

typedef struct {
  uint8_t dimension, threshold;
} Split;

/* A complete binary tree. Node n has the children 2n and 2n + 1, and halves its patches. */
struct MhPatchIndex {
  int patch_count, leaf_count;
  Split *splits; /* From node 1 to node leaf_count - 1. */
  MhDescriptor *descriptors;
  MhPose *poses;
};

/* Returns the first patch of node `ordinal` among the `node_count` nodes at one depth. */
static int
get_first_patch(const MhPatchIndex *index, int ordinal, int node_count) {
  return (int)((gint64)index->patch_count * ordinal / node_count);
}

static int
find_widest_dimension(const MhIndexedPatch *patches, const int *order, int count) {
  int sums[MH_DESCRIPTOR_SIZE] = {};
  int squares[MH_DESCRIPTOR_SIZE] = {};
  for (int i = 0; i < VARIANCE_SAMPLE_COUNT; i++) {
    const uint8_t *values = patches[order[i * count / VARIANCE_SAMPLE_COUNT]].descriptor.values;
    for (int k = 0; k < MH_DESCRIPTOR_SIZE; k++) {
      sums[k] += values[k];
      squares[k] += values[k] * values[k];
    }
  }
  int widest = 0;
  for (int k = 0; k < MH_DESCRIPTOR_SIZE; k++) {
    squares[k] = VARIANCE_SAMPLE_COUNT * squares[k] - sums[k] * sums[k];
    widest = squares[k] > squares[widest] ? k : widest;
  }
  return widest;
}

/* A counting sort of `order` into `sorted`. */
static void
sort_by_dimension(const MhIndexedPatch *patches, const int *order, int count, int dimension,
                  int *sorted) {
  int offsets[UINT8_MAX + 2] = {};
  for (int i = 0; i < count; i++)
    offsets[patches[order[i]].descriptor.values[dimension] + 1]++;
  for (int value = 1; value <= UINT8_MAX; value++)
    offsets[value] += offsets[value - 1];
  for (int i = 0; i < count; i++)
    sorted[offsets[patches[order[i]].descriptor.values[dimension]]++] = order[i];
}

MhPatchIndex *
mh_patch_index_new(const MhIndexedPatch *patches, int patch_count) {
  int leaf_count = 1;
  while (leaf_count * MAX_LEAF_SIZE < patch_count)
    leaf_count *= 2;
  MhPatchIndex *index = g_new(MhPatchIndex, 1);
  *index = (MhPatchIndex){patch_count, leaf_count, g_new(Split, leaf_count),
                          g_new(MhDescriptor, patch_count), g_new(MhPose, patch_count)};
  g_autofree int *order = g_new0(int, patch_count);
  g_autofree int *sorted = g_new0(int, patch_count);
  for (int i = 0; i < patch_count; i++)
    order[i] = i;
  for (int node_count = 1; node_count < leaf_count; node_count *= 2) {
    for (int i = 0; i < node_count; i++) {
      int first = get_first_patch(index, i, node_count);
      int count = get_first_patch(index, i + 1, node_count) - first;
      int dimension = find_widest_dimension(patches, order + first, count);
      sort_by_dimension(patches, order + first, count, dimension, sorted + first);
      int median = sorted[get_first_patch(index, 2 * i + 1, 2 * node_count)];
      index->splits[node_count + i] =
          (Split){(uint8_t)dimension, patches[median].descriptor.values[dimension]};
    }
    memcpy(order, sorted, (size_t)patch_count * sizeof *order);
  }
  for (int i = 0; i < patch_count; i++) {
    index->descriptors[i] = patches[order[i]].descriptor;
    index->poses[i] = patches[order[i]].pose;
  }
  return index;
}

void
mh_patch_index_free(MhPatchIndex *index) {
  g_free(index->splits);
  g_free(index->descriptors);
  g_free(index->poses);
  g_free(index);
}

/* A squared distance in the upper half and an index in the lower, so that it orders by both. */
typedef uint64_t Ranked;

MH_INLINE Ranked
pack_ranked(uint32_t distance, int index) {
  return (Ranked)distance << 32 | (uint32_t)index;
}

MH_VECTORISED static void
search_leaf(const MhPatchIndex *index, int leaf, const MhDescriptor *descriptor,
            Ranked nearest[static MH_NEAREST_PATCH_COUNT]) {
  int end = get_first_patch(index, leaf + 1, index->leaf_count);
  for (int i = get_first_patch(index, leaf, index->leaf_count); i < end; i++) {
    int distance = 0;
    for (int k = 0; k < MH_DESCRIPTOR_SIZE; k++) {
      int16_t difference = (int16_t)(index->descriptors[i].values[k] - descriptor->values[k]);
      distance += difference * difference;
    }
    Ranked ranked = pack_ranked((uint32_t)distance, i);
    if (ranked < nearest[1]) {
      nearest[1] = MAX(nearest[0], ranked);
      nearest[0] = MIN(nearest[0], ranked);
    }
  }
}

void
mh_patch_index_find_nearest(const MhPatchIndex *index, const MhDescriptor *descriptor,
                            MhPose poses[static MH_NEAREST_PATCH_COUNT]) {
  static_assert(MH_NEAREST_PATCH_COUNT == 2);
  Ranked nearest[] = {pack_ranked(UINT32_MAX, 0), pack_ranked(UINT32_MAX, 0)};
  Ranked pending[MAX_LEAF_VISITS * MAX_DEPTH + 1];
  pending[0] = pack_ranked(0, 1);
  int pending_count = 1;
  for (int visit = 0; visit < MAX_LEAF_VISITS && pending_count > 0; visit++) {
    int best = 0;
    for (int i = 1; i < pending_count; i++)
      best = pending[i] < pending[best] ? i : best;
    uint32_t distance = (uint32_t)(pending[best] >> 32);
    int node = (int)(uint32_t)pending[best];
    pending[best] = pending[--pending_count];
    while (node < index->leaf_count) {
      Split split = index->splits[node];
      int offset = descriptor->values[split.dimension] - split.threshold;
      node = 2 * node + (offset >= 0);
      pending[pending_count++] = pack_ranked(distance + (uint32_t)(offset * offset), node ^ 1);
    }
    search_leaf(index, node - index->leaf_count, descriptor, nearest);
  }
  for (int i = 0; i < MH_NEAREST_PATCH_COUNT; i++)
    poses[i] = index->poses[(uint32_t)nearest[i]];
}
