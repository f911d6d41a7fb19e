/* The channels of a flow graph, as smooth curves. */
#pragma once

#include "terrain/stages/stage.h"

typedef struct {
  float x, y, height; /* In m. */
  float area;         /* Drainage area in m². */
} MhChannelNode;

/* Returns an array of arrays of MhChannelNode, in flow order, for the channels that drain at least
 * `min_area` m². A tributary ends on the channel that it joins, and precedes it. The graph's
 * drainage areas and the heights are those of `input`. */
GPtrArray *mh_trace_channel_paths(const MhStageInput *input, float min_area, int smoothing_passes);

/* Averages each interior node of `path` with its neighbours. */
void mh_smooth_channel_path(GArray *path, int pass_count);

MH_INLINE MhChannelNode
mh_channel_node_lerp(MhChannelNode a, MhChannelNode b, float t) {
  return (MhChannelNode){mh_lerp(a.x, b.x, t), mh_lerp(a.y, b.y, t), mh_lerp(a.height, b.height, t),
                         mh_lerp(a.area, b.area, t)};
}

/* Returns the index of the donor of `index` that has the largest drainage area, or -1. */
int mh_find_main_donor(const MhFlowGraph *graph, int index);
