/* In equilibrium with uplift, the stream-power law gives a channel the slope S = k A^-1/2, where A
 * is its drainage area (Flint 1974). So instead of stepping through time, each sweep routes the
 * flow and then reconstructs the heights upstream from the outlets at that slope. */
#include "hydrology/stream-power.h"

#include "hydrology/flow-accumulation.h"
#include "raster/filter.h"

/* Drainage area in cells above which a cell may rise less than a ridge. */
constexpr float HEADWATER_AREA = 8;

/* The fraction of the mean-height correction that large channels are spared. Lowering them with
 * their surroundings would leave closed basins along them. */
constexpr float TRUNK_RETENTION = 0.6F;

typedef struct {
  const MhStreamPowerParams *params;
  MhFlowGraph *graph;
  MhGrid *grid;
  float *input_heights;
  int cell_count;
  /* height = min(receiver_weight * receiver height + offset, max_height) */
  float *receiver_weights, *offsets, *max_heights;
} Solver;

MH_INLINE float
get_step_length(int direction) {
  return direction % 2 ? (float)G_SQRT2 : 1;
}

MH_VECTORISED static void
compute_coefficients(const Solver *solver) {
  MhStreamPowerParams params = *solver->params;
  const float *areas = solver->graph->drainage_areas;
  const uint8_t *directions = solver->graph->flow_directions;
  const float *slopes = params.target_slopes->samples;
  const float *incision_depths = params.incision_depths ? params.incision_depths->samples : slopes;
  const float *input_heights = solver->input_heights;
  float *offsets = solver->offsets;
  float *receiver_weights = solver->receiver_weights;
  float *max_heights = solver->max_heights;
  float incision_weight = params.incision_depths ? 1 : 0;
  float half_incision_area = mh_max(params.half_incision_area, 1);
  float cell_size = (float)solver->grid->geometry.cell_size;
  int cell_count = solver->cell_count;
#pragma omp simd
  for (int i = 0; i < cell_count; i++) {
    float channel_weight = mh_get_channel_weight(areas[i], params.channel_threshold_area);
    float retention =
        directions[i] == MH_FLOW_NONE
            ? 1
            : mh_lerp(params.hillslope_retention, params.channel_retention, channel_weight);
    float slope =
        slopes[i] * sqrtf((1 + params.hillslope_area) / (areas[i] + params.hillslope_area));
    slope /= sqrtf(1 + mh_square(slope / params.talus_slope));
    float incised_height = input_heights[i] - incision_weight * incision_depths[i] *
                                                  (areas[i] - 1) /
                                                  (areas[i] - 1 + half_incision_area);
    /* The limit is lower in channels, or terrain that reaches it would have no valleys. */
    max_heights[i] =
        incised_height + params.max_ridge_uplift * slopes[i] * cell_size *
                             (0.06F + sqrtf(HEADWATER_AREA / (areas[i] + HEADWATER_AREA)));
    receiver_weights[i] = 1 - retention;
    offsets[i] =
        mh_lerp(slope * cell_size * get_step_length(directions[i]), incised_height, retention);
  }
}

static void
reconstruct_heights(const Solver *solver) {
  const MhFlowGraph graph = *solver->graph;
  float *restrict heights = solver->grid->samples;
  for (int n = solver->cell_count - 1; n >= 0; n--) {
    int index = graph.topological_order[n];
    int receiver = mh_flow_graph_get_receiver(&graph, index);
    float receiver_height = heights[receiver];
    float min_height =
        receiver == index ? -MH_UNBOUNDED : receiver_height + mh_get_min_descent(receiver_height);
    heights[index] =
        mh_max(mh_min(solver->receiver_weights[index] * receiver_height + solver->offsets[index],
                      solver->max_heights[index]),
               min_height);
  }
}

/* Diffuses hillslopes toward the mean of their neighbours, and leaves channels open. */
MH_VECTORISED static void
apply_soil_creep(const Solver *solver) {
  int column_count = solver->grid->geometry.column_count;
  int end = solver->cell_count - column_count - 1;
  float *heights = solver->grid->samples;
  float *deltas = solver->offsets;
  const float *areas = solver->graph->drainage_areas;
  const uint8_t *directions = solver->graph->flow_directions;
  float creep_weight = solver->params->creep_weight;
  float threshold_area = 0.5F * solver->params->channel_threshold_area;
#pragma omp simd
  for (int i = column_count + 1; i < end; i++) {
    float mean = (2 * (heights[i - 1] + heights[i + 1] + heights[i - column_count] +
                       heights[i + column_count]) +
                  heights[i - column_count - 1] + heights[i - column_count + 1] +
                  heights[i + column_count - 1] + heights[i + column_count + 1]) /
                 12;
    deltas[i] = directions[i] == MH_FLOW_NONE
                    ? 0
                    : creep_weight * (1 - mh_get_channel_weight(areas[i], threshold_area)) *
                          (mean - heights[i]);
  }
#pragma omp simd
  for (int i = column_count + 1; i < end; i++)
    heights[i] += deltas[i];
}

/* Steeper hillslopes would raise the terrain and change its input shape, so this subtracts the
 * low-frequency part of the change. In effect, channels deepen as much as ridges rise. */
MH_VECTORISED static void
restore_mean_height(const Solver *solver) {
  MhGrid uplift = {solver->grid->geometry, solver->offsets};
  const float *heights = solver->grid->samples;
  float *input_heights = solver->input_heights;
  const float *areas = solver->graph->drainage_areas;
  float trunk_area = solver->params->channel_threshold_area;
  float min_mean_height = solver->params->min_mean_height;
  int cell_count = solver->cell_count;
#pragma omp simd
  for (int i = 0; i < cell_count; i++)
    uplift.samples[i] = heights[i] - input_heights[i];
  mh_grid_blur(&uplift, solver->params->mean_blur_passes);
#pragma omp simd
  for (int i = 0; i < cell_count; i++) {
    float max_lowering =
        0.7F * mh_max(mh_min(input_heights[i], heights[i]) - min_mean_height, 1e-3F);
    float lowering =
        mh_min(uplift.samples[i], 0) + mh_soft_limit(mh_max(uplift.samples[i], 0), max_lowering);
    /* Near water the channels are lowered too, which makes the drowned valleys of a coast. */
    float retention =
        TRUNK_RETENTION * mh_get_channel_weight(areas[i], trunk_area) *
        mh_linearstep(0, 2 * mh_max(uplift.samples[i], 1e-6F), max_lowering - uplift.samples[i]);
    input_heights[i] -= lowering * (1 - retention);
  }
}

void
mh_apply_stream_power(MhGrid *heights, const MhStreamPowerParams *params) {
  size_t cell_count = mh_grid_count_samples(heights);
  g_autoptr(MhFlowGraph) graph =
      mh_flow_graph_new(heights->geometry.column_count, heights->geometry.row_count);
  g_autofree float *input_heights = g_memdup2(heights->samples, cell_count * sizeof(float));
  g_autofree float *scratch = g_new(float, 3 * cell_count);
  Solver solver = {
      .params = params,
      .graph = graph,
      .grid = heights,
      .input_heights = input_heights,
      .cell_count = (int)cell_count,
      .receiver_weights = scratch,
      .offsets = scratch + cell_count,
      .max_heights = scratch + 2 * cell_count,
  };
  for (int i = 0; i < params->sweep_count; i++) {
    mh_flow_graph_route_flow(graph, heights->samples, &params->routing);
    mh_flow_graph_accumulate_flow(graph);
    if (params->mean_blur_passes > 0 && i == params->sweep_count - 1)
      restore_mean_height(&solver);
    compute_coefficients(&solver);
    reconstruct_heights(&solver);
  }
  apply_soil_creep(&solver);
}
