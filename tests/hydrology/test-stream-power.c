#include "hydrology/flow-accumulation.h"
#include "hydrology/stream-power.h"
#include "support/support.h"

constexpr MhGridGeometry GEOMETRY = {.column_count = 48, .row_count = 48, .cell_size = 10};
constexpr float TARGET_SLOPE = 0.5F;

/* A dome with noise, so that the flow converges into channels. */
static MhGrid *
create_dome(void) {
  g_autoptr(GRand) rng = g_rand_new_with_seed(1);
  MhGrid *heights = mh_grid_new(GEOMETRY);
  for (int row = 0; row < GEOMETRY.row_count; row++)
    for (int column = 0; column < GEOMETRY.column_count; column++) {
      int boundary_distance = MIN(MIN(row, GEOMETRY.row_count - 1 - row),
                                  MIN(column, GEOMETRY.column_count - 1 - column));
      mh_grid_get_row(heights, row)[column] =
          boundary_distance ? (float)(boundary_distance + 4 * g_rand_double(rng)) : 0;
    }
  return heights;
}

/* No limit and no retention applies, which leaves the pure stream-power law. */
static MhStreamPowerParams
get_unlimited_params(const MhGrid *target_slopes) {
  return (MhStreamPowerParams){
      .target_slopes = target_slopes,
      .sweep_count = 1,
      .talus_slope = MH_UNBOUNDED,
      .channel_threshold_area = 20,
      .max_ridge_uplift = MH_UNBOUNDED,
      .routing = {.base_level = -MH_UNBOUNDED, .has_open_boundary = true},
  };
}

/* Returns the flow graph that the first sweep uses. */
static MhFlowGraph *
create_flow_graph(const MhGrid *heights, const MhRoutingOptions *options) {
  g_autoptr(MhGrid) breached = mh_grid_copy(heights);
  MhFlowGraph *graph = mh_flow_graph_new(GEOMETRY.column_count, GEOMETRY.row_count);
  mh_flow_graph_route_flow(graph, breached->samples, options);
  mh_flow_graph_accumulate_flow(graph);
  return graph;
}

static double
compute_downstream_slope(const MhGrid *heights, const MhFlowGraph *graph, int index) {
  double distance = GEOMETRY.cell_size * (graph->flow_directions[index] % 2 ? G_SQRT2 : 1);
  return (heights->samples[index] - heights->samples[mh_flow_graph_get_receiver(graph, index)]) /
         distance;
}

static void
test_slope_area_law(void) {
  g_autoptr(MhGrid) heights = create_dome();
  g_autoptr(MhGrid) target_slopes = mh_grid_new_filled(GEOMETRY, TARGET_SLOPE);
  MhStreamPowerParams params = get_unlimited_params(target_slopes);
  g_autoptr(MhFlowGraph) graph = create_flow_graph(heights, &params.routing);
  mh_apply_stream_power(heights, &params);

  float max_area = 0;
  for (int index = 0; index < (int)mh_grid_count_samples(heights); index++) {
    if (graph->flow_directions[index] == MH_FLOW_NONE)
      continue;
    float area = graph->drainage_areas[index];
    g_assert_cmpfloat_with_epsilon(compute_downstream_slope(heights, graph, index),
                                   TARGET_SLOPE / sqrtf(area), 1e-4);
    max_area = mh_max(max_area, area);
  }
  g_assert_cmpfloat(max_area, >, 50);
}

static void
test_talus_slope_is_upper_limit(void) {
  g_autoptr(MhGrid) heights = create_dome();
  g_autoptr(MhGrid) target_slopes = mh_grid_new_filled(GEOMETRY, TARGET_SLOPE);
  MhStreamPowerParams params = get_unlimited_params(target_slopes);
  params.talus_slope = 0.2F;
  g_autoptr(MhFlowGraph) graph = create_flow_graph(heights, &params.routing);
  mh_apply_stream_power(heights, &params);

  double max_slope = 0;
  for (int index = 0; index < (int)mh_grid_count_samples(heights); index++)
    max_slope = fmax(max_slope, compute_downstream_slope(heights, graph, index));
  g_assert_cmpfloat(max_slope, <, params.talus_slope);
  g_assert_cmpfloat(max_slope, >, 0.9 * params.talus_slope);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/stream-power/slope-area-law", test_slope_area_law);
  g_test_add_func("/stream-power/talus-slope-is-upper-limit", test_talus_slope_is_upper_limit);
  return test_run_all();
}
