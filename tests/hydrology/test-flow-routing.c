#include "hydrology/flow-accumulation.h"
#include "support/support.h"

/* Several bands, of which the last has one row. */
constexpr int COLUMN_COUNT = 1100;
constexpr int ROW_COUNT = 3 * 64 + 1;
constexpr int CELL_COUNT = COLUMN_COUNT * ROW_COUNT;

static int callback_count;

static void
count_lowered_cell(int, void *) {
  callback_count++;
}

/* A wall two cells inside the boundary. */
static float
get_wall_height(int index, void *) {
  int row = index / COLUMN_COUNT;
  int column = index % COLUMN_COUNT;
  callback_count++;
  return MIN(MIN(row, ROW_COUNT - 1 - row), MIN(column, COLUMN_COUNT - 1 - column)) == 2
             ? 900
             : -MH_UNBOUNDED;
}

static MhGrid *
create_noise_grid(guint32 seed, float amplitude) {
  g_autoptr(GRand) rng = g_rand_new_with_seed(seed);
  MhGrid *grid = mh_grid_new(
      (MhGridGeometry){.column_count = COLUMN_COUNT, .row_count = ROW_COUNT, .cell_size = 1});
  for (int i = 0; i < CELL_COUNT; i++)
    grid->samples[i] = 500 + amplitude * (float)g_rand_double(rng);
  return grid;
}

static MhFlowGraph *
route_and_accumulate(MhGrid *grid, MhMinHeightFunc min_height_func) {
  MhFlowGraph *graph = mh_flow_graph_new(COLUMN_COUNT, ROW_COUNT);
  callback_count = 0;
  mh_flow_graph_route_flow(graph, grid->samples,
                           &(MhRoutingOptions){.direction_jitter = 0.3F,
                                               .has_open_boundary = true,
                                               .cell_lowered_func = count_lowered_cell,
                                               .min_height_func = min_height_func});
  mh_flow_graph_accumulate_flow(graph);
  return graph;
}

static void
test_drainage_area_is_conserved(void) {
  static const float amplitudes[] = {0, 1e-4F, 0.01F, 100};
  for (guint32 seed = 0; seed < G_N_ELEMENTS(amplitudes); seed++) {
    g_autoptr(MhGrid) grid = create_noise_grid(seed, amplitudes[seed]);
    g_autoptr(MhFlowGraph) graph = route_and_accumulate(grid, nullptr);
    g_autofree int *upstream_areas = g_new0(int, CELL_COUNT);
    int outlet_area = 0;
    for (int n = 0; n < CELL_COUNT; n++) {
      int index = graph->topological_order[n];
      int receiver = mh_flow_graph_get_receiver(graph, index);
      g_assert_cmpfloat(graph->drainage_areas[index], ==, upstream_areas[index] + 1);
      g_assert_cmpfloat(grid->samples[receiver], <=, grid->samples[index]);
      g_assert_true(receiver != index || index < COLUMN_COUNT ||
                    index >= COLUMN_COUNT * (ROW_COUNT - 1) || (index + 1) % COLUMN_COUNT < 2);
      *(receiver == index ? &outlet_area : &upstream_areas[receiver]) += upstream_areas[index] + 1;
    }
    g_assert_cmpint(outlet_area, ==, CELL_COUNT);
  }
}

/* As after the Flatten brush: constant except for the least significant bits. */
static void
test_near_flat_is_breached_once(void) {
  g_autoptr(MhGrid) grid = create_noise_grid(1, 1e-4F);
  mh_flow_graph_free(route_and_accumulate(grid, nullptr));
  g_assert_cmpint(callback_count, <, CELL_COUNT);
}

static void
test_enclosed_flat_is_searched_once(void) {
  g_autoptr(MhGrid) grid = create_noise_grid(1, 0);
  for (int i = 0; i < CELL_COUNT; i++)
    grid->samples[i] = mh_max(grid->samples[i], get_wall_height(i, nullptr));
  g_autoptr(MhFlowGraph) graph = route_and_accumulate(grid, get_wall_height);
  g_assert_cmpint(callback_count / CELL_COUNT, <, 4);
  g_assert_cmpint(graph->flow_directions[ROW_COUNT / 2 * COLUMN_COUNT + COLUMN_COUNT / 2], ==,
                  MH_FLOW_NONE);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/flow-routing/drainage-area-is-conserved", test_drainage_area_is_conserved);
  g_test_add_func("/flow-routing/near-flat-is-breached-once", test_near_flat_is_breached_once);
  g_test_add_func("/flow-routing/enclosed-flat-is-searched-once",
                  test_enclosed_flat_is_searched_once);
  return test_run_all();
}
