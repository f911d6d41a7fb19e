#include "hydrology/flow-routing.h"

#include "base/noise.h"
#include "base/parallel.h"

#include <string.h>

/* In `flow_directions`: a pit that has not been processed yet. */
constexpr int FLOW_PIT = MH_FLOW_NONE + 1;

/* During a search, `scratch` holds these, or 1 + the direction in which a cell was reached. */
enum { UNVISITED = 0, SEARCH_ORIGIN = MH_FLOW_NONE + 1 };

/* Small enough for one core's cache, and larger than an erosion tile. */
constexpr int CELLS_PER_BAND = 1 << 16;
constexpr int MIN_ROWS_PER_BAND = 64;

MhFlowGraph *
mh_flow_graph_new(int column_count, int row_count) {
  size_t count = (size_t)column_count * (size_t)row_count;
  MhFlowGraph *graph = g_new(MhFlowGraph, 1);
  *graph = (MhFlowGraph){
      .column_count = column_count,
      .row_count = row_count,
      .rows_per_band = MAX(CELLS_PER_BAND / column_count, MIN_ROWS_PER_BAND),
      .direction_offsets = {1, column_count + 1, column_count, column_count - 1, -1,
                            -column_count - 1, -column_count, 1 - column_count, 0},
      .flow_directions = g_malloc(count),
      .scratch = g_malloc0(count),
  };
  memset(graph->flow_directions, MH_FLOW_NONE, count);
  return graph;
}

void
mh_flow_graph_free(MhFlowGraph *graph) {
  g_free(graph->flow_directions);
  g_free(graph->scratch);
  g_free(graph->band_ends);
  g_aligned_free(graph->topological_order);
  g_aligned_free(graph->drainage_areas);
  mh_min_heap_clear(&graph->frontier);
  g_free(graph->visited);
  g_free(graph);
}

typedef struct {
  const MhFlowGraph *graph;
  const float *heights;
  const MhRoutingOptions *options;
} DirectionTaskData;

/* Steepest descent with randomly weighted slopes, after Fairfield and Leymarie (1991). Without the
 * weights, valleys run straight along the eight grid directions. A single loop covers all rows,
 * because the rows of a small tile are shorter than a vector. */
MH_VECTORISED static void
compute_flow_directions(int first, int end, void *user_data) {
  const DirectionTaskData *task = user_data;
  const MhRoutingOptions options = *task->options;
  int column_count = task->graph->column_count;
  size_t start = (size_t)(first + 1) * (size_t)column_count;
  const float *centre = task->heights + start;
  const float *neighbours[] = {
      centre + 1, centre + column_count + 1, centre + column_count, centre + column_count - 1,
      centre - 1, centre - column_count - 1, centre - column_count, centre - column_count + 1};
  uint8_t *restrict directions = task->graph->flow_directions + start;
  const float *base_levels = options.base_levels ? options.base_levels + start : centre;
  float has_base_levels = options.base_levels ? 1 : 0;
  float jitter_step = options.direction_jitter / 15;
  /* Random weights favour the diagonals, whose channels are also narrower. */
  float diagonal_factor = (float)G_SQRT2 / 2 * (1 - 0.16F * options.direction_jitter);
  float inverse_column_count = 1 / (float)column_count;
  int last = (end - first) * column_count - 1;
#pragma omp simd
  for (int i = 1; i < last; i++) {
    int row = (int)(((float)i + 0.5F) * inverse_column_count);
    int column = i - row * column_count;
    uint32_t random_bits = mh_hash_position(options.seed, options.origin_column + column,
                                            options.origin_row + first + 1 + row);
    float max_slope = 0;
    int best_direction = FLOW_PIT;
#pragma GCC unroll 8
    for (int direction = 0; direction < MH_FLOW_DIRECTION_COUNT; direction++) {
      float slope = (centre[i] - neighbours[direction][i]) *
                    (1 - options.direction_jitter +
                     jitter_step * (float)(int)(random_bits >> 4 * direction & 15)) *
                    (direction % 2 ? diagonal_factor : 1);
      best_direction = slope > max_slope ? direction : best_direction;
      max_slope = mh_max(slope, max_slope);
    }
    best_direction = centre[i] > (has_base_levels > 0 ? base_levels[i] : options.base_level)
                         ? best_direction
                         : MH_FLOW_NONE;
    directions[i] = (uint8_t)((unsigned)(column - 1) < (unsigned)(column_count - 2) ? best_direction
                                                                                    : MH_FLOW_NONE);
  }
}

MH_INLINE bool
is_at_base_level(const MhRoutingOptions *options, const float *heights, int index) {
  return heights[index] <=
         (options->base_levels ? options->base_levels[index] : options->base_level);
}

static bool
is_on_boundary(const MhFlowGraph *graph, int index) {
  /* Only a cell without a receiver can be on the boundary. This avoids most of the divisions. */
  if (graph->flow_directions[index] != MH_FLOW_NONE)
    return false;
  int row = index / graph->column_count;
  int column = index % graph->column_count;
  return row == 0 || column == 0 || row == graph->row_count - 1 ||
         column == graph->column_count - 1;
}

/* Appends the unvisited neighbours of `index` to `visited`, and returns their count. */
static int
visit_neighbours(MhFlowGraph *graph, int index) {
  if (graph->visited_count + MH_FLOW_DIRECTION_COUNT > graph->visited_capacity) {
    graph->visited_capacity = MAX(2 * graph->visited_capacity, 256);
    graph->visited = g_renew(int, graph->visited, graph->visited_capacity);
  }
  int *new_indices = graph->visited + graph->visited_count;
  int count = 0;
  for (int direction = 0; direction < MH_FLOW_DIRECTION_COUNT; direction++) {
    int neighbour = new_indices[count] = index + graph->direction_offsets[direction];
    int is_new = graph->scratch[neighbour] == UNVISITED;
    graph->scratch[neighbour] |= (uint8_t)(is_new * (direction + 1));
    count += is_new;
  }
  graph->visited_count += count;
  return count;
}

/* The search avoids cells whose minimum height exceeds both the height and the minimum height of
 * the pit. */
static float
get_passable_height(const MhRoutingOptions *options, const float *heights, int pit_index) {
  return options->min_height_func
             ? mh_max(heights[pit_index], options->min_height_func(pit_index, options->user_data))
             : 0;
}

static bool
is_impassable(const MhRoutingOptions *options, int index, float passable_height) {
  return options->min_height_func &&
         options->min_height_func(index, options->user_data) > passable_height;
}

/* Priority flood from `pit_index`. Returns the first outlet or lower cell reached, or -1. */
static int
find_spill_index(MhFlowGraph *graph, const float *heights, const MhRoutingOptions *options,
                 int pit_index) {
  graph->frontier.count = 0;
  float passable_height = MH_UNBOUNDED;
  mh_min_heap_push(&graph->frontier, heights[pit_index], pit_index);
  while (graph->frontier.count > 0) {
    int index = mh_min_heap_pop(&graph->frontier).index;
    if (index != pit_index && is_impassable(options, index, passable_height))
      continue;
    /* A cell that breaching has lowered below its base level is not an outlet: it may drain to this
     * pit. */
    if (graph->flow_directions[index] >= MH_FLOW_NONE && is_at_base_level(options, heights, index))
      return index;
    if (is_on_boundary(graph, index))
      return options->has_open_boundary ? index : -1;

    int count = visit_neighbours(graph, index);
    const int *new_indices = graph->visited + graph->visited_count - count;
    int lowest_index = pit_index;
    for (int i = 0; i < count; i++)
      lowest_index =
          heights[new_indices[i]] < heights[lowest_index] ? new_indices[i] : lowest_index;
    if (lowest_index != pit_index)
      return lowest_index;
    if (index == pit_index) /* Deferred, because most pits are resolved before this. */
      passable_height = get_passable_height(options, heights, pit_index);
    for (int i = 0; i < count; i++)
      mh_min_heap_push(&graph->frontier, heights[new_indices[i]], new_indices[i]);
  }
  return -1;
}

/* Directs the flow from `pit_index` to `spill_index`, and lowers `heights` along that path so that
 * it never rises. */
static void
carve_breach_channel(MhFlowGraph *graph, float *heights, const MhRoutingOptions *options,
                     int pit_index, int spill_index) {
  for (int index = spill_index; index != pit_index;) {
    int direction = graph->scratch[index] - 1;
    index -= graph->direction_offsets[direction];
    graph->flow_directions[index] = (uint8_t)direction;
  }
  /* A spill cell below the pit limits the depth; otherwise each pit on a flat would lower the whole
   * downstream channel again. */
  float min_height =
      heights[spill_index] < heights[pit_index] ? heights[spill_index] : -MH_UNBOUNDED;
  for (int index = pit_index; index != spill_index;) {
    int receiver = mh_flow_graph_get_receiver(graph, index);
    float max_height = mh_max(heights[index] - mh_get_min_descent(heights[index]), min_height);
    if (heights[receiver] <= max_height)
      break;
    heights[receiver] = max_height;
    if (options->cell_lowered_func)
      options->cell_lowered_func(receiver, options->user_data);
    index = receiver;
  }
}

/* Every cell of a flat is a pit. If one cannot be breached, this avoids a search from each of the
 * others. */
static void
mark_flat_undrained(MhFlowGraph *graph, const float *heights, const MhRoutingOptions *options,
                    int pit_index) {
  float passable_height = get_passable_height(options, heights, pit_index);
  for (const int *cell = graph->visited; cell < graph->visited + graph->visited_count; cell++)
    if (graph->flow_directions[*cell] == FLOW_PIT && heights[*cell] == heights[pit_index] &&
        !is_impassable(options, *cell, passable_height))
      graph->flow_directions[*cell] = MH_FLOW_NONE;
}

static void
breach_pit(MhFlowGraph *graph, float *heights, const MhRoutingOptions *options, int pit_index) {
  graph->scratch[pit_index] = SEARCH_ORIGIN;
  int spill_index = find_spill_index(graph, heights, options, pit_index);
  if (spill_index >= 0)
    carve_breach_channel(graph, heights, options, pit_index, spill_index);
  else
    mark_flat_undrained(graph, heights, options, pit_index);
  graph->scratch[pit_index] = UNVISITED;
  for (int i = 0; i < graph->visited_count; i++)
    graph->scratch[graph->visited[i]] = UNVISITED;
  graph->visited_count = 0;
}

void
mh_flow_graph_route_flow(MhFlowGraph *graph, float *heights, const MhRoutingOptions *options) {
  mh_parallel_for(MAX(graph->row_count - 2, 0), graph->rows_per_band, compute_flow_directions,
                  &(DirectionTaskData){graph, heights, options});
  const uint8_t *end =
      graph->flow_directions + (size_t)graph->row_count * (size_t)graph->column_count;
  for (uint8_t *direction = graph->flow_directions;
       (direction = memchr(direction, FLOW_PIT, (size_t)(end - direction)));) {
    *direction = MH_FLOW_NONE;
    if (!is_at_base_level(options, heights, (int)(direction - graph->flow_directions)))
      breach_pit(graph, heights, options, (int)(direction - graph->flow_directions));
  }
}
