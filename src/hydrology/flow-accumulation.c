/* Sums drainage areas by Kahn's algorithm: a cell is ready when all its donors are complete. Bands
 * of rows run first, in parallel, with their first and last rows deferred to a serial pass. */
#include "hydrology/flow-accumulation.h"

#include "base/parallel.h"

#include <string.h>

typedef struct {
  const MhFlowGraph *graph;
  int *ordered_counts; /* For each band, the length of its part of the order, which starts at its
                          first cell's index. */
} AccumulationTaskData;

/* Adds to `scratch` the number of neighbours that drain to each cell in [first, end). */
MH_VECTORISED static void
count_donors(const MhFlowGraph *graph, int first, int end) {
  int count = graph->column_count * graph->row_count;
  uint8_t *restrict pending_counts = graph->scratch;
  const uint8_t *directions = graph->flow_directions;
  for (int direction = 0; direction < MH_FLOW_DIRECTION_COUNT; direction++) {
    int offset = graph->direction_offsets[direction];
    int last = MIN(end, count + offset);
#pragma omp simd
    for (int i = MAX(first, offset); i < last; i++)
      pending_counts[i] += directions[i - offset] == direction;
  }
}

/* Enqueues the cells in [first, end) that have no pending donor. Returns the new queue length. */
static int
enqueue_ready_cells(const MhFlowGraph *graph, int first, int end, int *queue, int length) {
  const uint8_t *pending_counts = graph->scratch;
  for (int i = first; i < end; i++) {
    queue[length] = i;
    length += pending_counts[i] == 0;
  }
  return length;
}

/* Branchless, because the branches would be unpredictable. Returns the final queue length. */
static int
propagate_areas(const MhFlowGraph *graph, int *restrict queue, int length) {
  const MhFlowGraph local_graph = *graph;
  uint8_t *restrict pending_counts = local_graph.scratch;
  for (int head = 0; head < length; head++) {
    int index = queue[head];
    int receiver = mh_flow_graph_get_receiver(&local_graph, index);
    int has_receiver = receiver != index;
    local_graph.drainage_areas[receiver] += (float)has_receiver * local_graph.drainage_areas[index];
    pending_counts[receiver] = (uint8_t)(pending_counts[receiver] - has_receiver);
    queue[length] = receiver;
    length += has_receiver & (pending_counts[receiver] == 0);
  }
  return length;
}

static void
add_pending_count(const MhFlowGraph *graph, int row, int delta) {
  uint8_t *pending_counts = graph->scratch + (size_t)row * (size_t)graph->column_count;
  for (int i = 0, column_count = graph->column_count; i < column_count; i++)
    pending_counts[i] = (uint8_t)(pending_counts[i] + delta);
}

static void
accumulate_band(int first_row, int end_row, void *user_data) {
  const AccumulationTaskData *task = user_data;
  const MhFlowGraph *graph = task->graph;
  int first = first_row * graph->column_count;
  int end = end_row * graph->column_count;
  count_donors(graph, first, end);
  add_pending_count(graph, first_row, 1);
  add_pending_count(graph, end_row - 1, 1);
  for (int i = first; i < end; i++)
    graph->drainage_areas[i] = 1;
  int *queue = graph->topological_order + first;
  task->ordered_counts[first_row / graph->rows_per_band] =
      propagate_areas(graph, queue, enqueue_ready_cells(graph, first, end, queue, 0));
}

static int
count_bands(const MhFlowGraph *graph) {
  return (graph->row_count + graph->rows_per_band - 1) / graph->rows_per_band;
}

void
mh_flow_graph_accumulate_flow(MhFlowGraph *graph) {
  int column_count = graph->column_count;
  int rows_per_band = graph->rows_per_band;
  if (!graph->topological_order) {
    graph->topological_order = mh_allocate_samples((size_t)column_count * (size_t)graph->row_count);
    graph->drainage_areas = mh_allocate_samples((size_t)column_count * (size_t)graph->row_count);
  }
  int band_count = count_bands(graph);
  g_autofree int *ordered_counts = g_new(int, band_count);
  mh_parallel_for(graph->row_count, rows_per_band, accumulate_band,
                  &(AccumulationTaskData){graph, ordered_counts});

  int *queue = graph->topological_order + ordered_counts[0];
  for (int band = 1; band < band_count; queue += ordered_counts[band++])
    memmove(queue, graph->topological_order + (size_t)band * (size_t)(rows_per_band * column_count),
            (size_t)ordered_counts[band] * sizeof(int));
  graph->band_ends = g_renew(int, graph->band_ends, band_count);
  for (int band = 0; band < band_count; band++)
    graph->band_ends[band] = (band > 0 ? graph->band_ends[band - 1] : 0) + ordered_counts[band];
  int length = 0;
  for (int seam = 0; seam < 2 * band_count; seam++) {
    int row = MIN((seam + 1) / 2 * rows_per_band, graph->row_count) - seam % 2;
    add_pending_count(graph, row, -1);
    length =
        enqueue_ready_cells(graph, row * column_count, (row + 1) * column_count, queue, length);
  }
  propagate_areas(graph, queue, length);
}

typedef struct {
  const MhFlowGraph *graph;
  MhChunkFunc func;
  void *user_data;
} TraversalTaskData;

static void
traverse_band(int band, int, void *user_data) {
  const TraversalTaskData *task = user_data;
  const int *ends = task->graph->band_ends;
  task->func(band > 0 ? ends[band - 1] : 0, ends[band], task->user_data);
}

void
mh_flow_graph_traverse_upstream(const MhFlowGraph *graph, MhChunkFunc func, void *user_data) {
  int band_count = count_bands(graph);
  func(graph->band_ends[band_count - 1], graph->column_count * graph->row_count, user_data);
  mh_parallel_for(band_count, 1, traverse_band, &(TraversalTaskData){graph, func, user_data});
}

void
mh_flow_graph_traverse_downstream(const MhFlowGraph *graph, MhChunkFunc func, void *user_data) {
  int band_count = count_bands(graph);
  mh_parallel_for(band_count, 1, traverse_band, &(TraversalTaskData){graph, func, user_data});
  func(graph->band_ends[band_count - 1], graph->column_count * graph->row_count, user_data);
}
