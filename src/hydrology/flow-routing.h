/* D8 flow routing with depression breaching. Cells on the boundary of the grid, and cells at or
 * below their base level, are outlets. */
#pragma once

#include "base/min-heap.h"
#include "raster/grid.h"

#include <stdint.h>

/* Flow directions 0 to 7 run clockwise from east, so the odd ones are diagonal. */
constexpr int MH_FLOW_DIRECTION_COUNT = 8;

/* The flow direction of an outlet, or of a pit that could not be breached. */
constexpr int MH_FLOW_NONE = MH_FLOW_DIRECTION_COUNT;

/* Called for each cell that breaching lowers. */
typedef void (*MhCellLoweredFunc)(int index, void *user_data);

/* Returns the height in m below which breaching must not lower a cell. */
typedef float (*MhMinHeightFunc)(int index, void *user_data);

typedef struct {
  int column_count, row_count;
  int rows_per_band;                       /* The chunk size of parallel loops. */
  int direction_offsets[MH_FLOW_NONE + 1]; /* The change of index in each flow direction. */
  uint8_t *flow_directions;
  uint8_t *scratch; /* One byte for each cell, all 0 between calls. */

  /* Set by mh_flow_graph_accumulate_flow(). */
  int *topological_order; /* Every cell precedes its receiver. */
  /* The order starts with one part for each band of rows, whose cells receive flow from no other
   * part. This has the end of each, and the remaining cells follow the last. */
  int *band_ends;
  float *drainage_areas; /* In cells, including the cell itself. */

  /* State of the search for one pit's spill cell. */
  MhMinHeap frontier;
  int *visited;
  int visited_count, visited_capacity;
} MhFlowGraph;

typedef struct {
  float base_level;              /* In m. */
  const float *base_levels;      /* One for each cell, in place of `base_level`; or nullptr. */
  uint32_t seed;                 /* Of the direction jitter. */
  int origin_column, origin_row; /* Of the first cell, so that overlapping tiles jitter alike. */
  float direction_jitter;        /* In [0, 1]; 0 always selects the steepest descent. */
  bool has_open_boundary;        /* Whether a pit may be breached to the boundary of the grid. */
  MhCellLoweredFunc cell_lowered_func; /* May be nullptr. */
  MhMinHeightFunc min_height_func;     /* May be nullptr. */
  void *user_data;
} MhRoutingOptions;

MhFlowGraph *mh_flow_graph_new(int column_count, int row_count);
void mh_flow_graph_free(MhFlowGraph *graph);

/* Sets `flow_directions`, and breaches each pit by lowering `heights`. */
void mh_flow_graph_route_flow(MhFlowGraph *graph, float *heights, const MhRoutingOptions *options);

/* Returns `index` itself for a cell with MH_FLOW_NONE. */
MH_INLINE int
mh_flow_graph_get_receiver(const MhFlowGraph *graph, int index) {
  return index + graph->direction_offsets[graph->flow_directions[index]];
}

/* Near 0 on a ridge, 0.5 at `threshold_area`, and tending to 1 in a large channel. */
MH_INLINE float
mh_get_channel_weight(float drainage_area, float threshold_area) {
  return drainage_area * drainage_area /
         (drainage_area * drainage_area + threshold_area * threshold_area);
}

/* Returns a descent in m that is large enough not to be lost to rounding at `height`. */
MH_INLINE float
mh_get_min_descent(float height) {
  return 1e-4F + 2e-7F * fabsf(height);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhFlowGraph, mh_flow_graph_free)
