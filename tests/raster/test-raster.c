#include "raster/boundary.h"
#include "raster/connected-components.h"
#include "raster/contour.h"
#include "raster/distance-transform.h"
#include "raster/least-cost-path.h"
#include "raster/segment.h"
#include "raster/stencil.h"
#include "support/support.h"

#include <string.h>

/* Each space-separated word is a row, and each character a sample: a digit, '#' for an impassable
 * cost, 'G' for the goal, or '?' for NaN. The cell size is 10 m. */
static MhGrid *
parse_grid(const char *text) {
  g_auto(GStrv) rows = g_strsplit(text, " ", -1);
  MhGrid *grid = mh_grid_new((MhGridGeometry){.column_count = (int)strlen(rows[0]),
                                              .row_count = (int)g_strv_length(rows),
                                              .cell_size = 10});
  float *sample = grid->samples;
  for (const char *symbol = text; *symbol; symbol++)
    if (*symbol != ' ')
      *sample++ = *symbol == '#'   ? MH_PATH_COST_IMPASSABLE
                  : *symbol == 'G' ? MH_PATH_COST_GOAL
                  : *symbol == '?' ? NAN
                                   : (float)(*symbol - '0');
  return grid;
}

static GArray *
extract_contours(const MhGrid *grid, float level, bool close_at_edge) {
  GArray *polylines = mh_polyline_array_new();
  mh_extract_contours(polylines, grid, level, close_at_edge);
  return polylines;
}

static GArray *
get_only_points(const GArray *polylines) {
  g_assert_cmpuint(polylines->len, ==, 1);
  return g_array_index(polylines, MhPolyline, 0).points;
}

/* In square metres; positive for a clockwise ring, as y increases south. */
static double
compute_ring_area(const GArray *ring) {
  const MhPoint *points = (const MhPoint *)ring->data;
  g_assert_cmpmem(points, sizeof *points, points + ring->len - 1, sizeof *points);
  double area = 0;
  for (guint i = 1; i < ring->len; i++)
    area += (points[i - 1].x * points[i].y - points[i].x * points[i - 1].y) / 2;
  return area;
}

static void
test_contour_of_cone_is_circle(void) {
  g_autoptr(MhGrid) cone = mh_grid_new(mh_grid_geometry_from_extent(64, 64, 65));
  for (int row = 0; row < 65; row++)
    for (int column = 0; column < 65; column++)
      mh_grid_get_row(cone, row)[column] = 100 - mh_hypot((float)column - 30, (float)row - 34);
  g_autoptr(GArray) polylines = extract_contours(cone, 80, false);
  const GArray *ring = get_only_points(polylines);
  g_assert_cmpfloat(g_array_index(polylines, MhPolyline, 0).value, ==, 80);
  for (guint i = 0; i < ring->len; i++) {
    MhPoint point = g_array_index(ring, MhPoint, i);
    g_assert_cmpfloat_with_epsilon(mh_hypot(point.x - 30, point.y - 34), 20, 0.02);
  }
  g_assert_cmpfloat_with_epsilon(compute_ring_area(ring) / (G_PI * 20 * 20), 1, 0.02);
}

static void
test_contour_at_grid_edge(void) {
  g_autoptr(MhGrid) ramp = parse_grid("0246 0246 0246");
  g_autoptr(GArray) open = extract_contours(ramp, 3, false);
  const GArray *points = get_only_points(open);
  static const MhPoint expected[] = {{15, 20}, {15, 0}};
  g_assert_cmpmem(points->data, points->len * sizeof(MhPoint), expected, sizeof expected);

  g_autoptr(GArray) closed = extract_contours(ramp, 3, true);
  g_assert_cmpfloat(compute_ring_area(get_only_points(closed)), ==, 15 * 20);
  g_autoptr(GArray) at_maximum = extract_contours(ramp, 6, true);
  g_assert_cmpuint(at_maximum->len, ==, 0);
}

static void
test_boundary_visits_each_corner(void) {
  g_autoptr(MhGrid) grid = parse_grid("110 100 010");
  g_autoptr(GString) corners = g_string_new("");
  MhBoundaryEdge start = mh_boundary_edge_from_west_side(0, 0);
  MhBoundaryEdge edge = start;
  do {
    MhSamplePosition corner = mh_boundary_edge_get_end_corner(edge);
    g_string_append_printf(corners, "%d,%d ", corner.column, corner.row);
    edge = mh_boundary_edge_get_next(edge, grid, (MhRange){1, 1});
  } while (!mh_boundary_edge_equal(edge, start));
  g_assert_cmpstr(corners->str, ==, "0,0 1,0 2,0 2,1 1,1 1,2 0,2 0,1 ");
}

static void
test_components_are_4_connected(void) {
  /* The arms of the U join only in its last row. The 2 in the corner touches it diagonally. */
  g_autoptr(MhGrid) grid = parse_grid("1020? 1?203 12200 00020");
  g_autoptr(MhComponents) components = mh_grid_find_components(grid, (MhRange){1, 2});
  g_assert_cmpint(components->count, ==, 2);
  const MhComponent *u_shape = &components->items[0];
  g_assert_cmpuint(u_shape->sample_count, ==, 7);
  g_assert_cmpuint(components->items[1].sample_count, ==, 1);
  MhGridWindow expected_bounds = {.end_column = 3, .end_row = 3};
  g_assert_cmpmem(&u_shape->bounds, sizeof u_shape->bounds, &expected_bounds,
                  sizeof expected_bounds);
  g_assert_true(mh_component_contains_sample(u_shape, 2, 0));
  g_assert_false(mh_component_contains_sample(u_shape, 1, 1));
  g_assert_cmpint(mh_component_count_boundary_samples(u_shape, &grid->geometry), ==, 4);

  g_autoptr(MhComponents) nodata = mh_grid_find_components(grid, MH_NODATA_RANGE);
  g_assert_cmpint(nodata->count, ==, 2);
  for (int i = 0; i < nodata->count; i++)
    mh_component_fill_samples(&nodata->items[i], grid, 9);
  g_autoptr(MhGrid) expected = parse_grid("10209 19203 12200 00020");
  assert_grids_equal(grid, expected);
}

static void
test_distance_transform_error_is_bounded(void) {
  g_autoptr(MhGrid) distances =
      mh_grid_new_filled(mh_grid_geometry_from_extent(60, 40, 61), MH_UNBOUNDED);
  mh_grid_get_row(distances, 10)[15] = 0;
  mh_grid_get_row(distances, 30)[50] = 3;
  mh_grid_apply_distance_transform(distances);
  for (int row = 0; row < distances->geometry.row_count; row++)
    for (int column = 0; column < distances->geometry.column_count; column++) {
      double exact = fmin(hypot(column - 15, row - 10), 3 + hypot(column - 50, row - 30));
      g_assert_cmpfloat(mh_grid_get_row(distances, row)[column], >=, exact - 1e-4);
      bool is_edge_column = column == 0 || column == distances->geometry.column_count - 1;
      g_assert_cmpfloat(mh_grid_get_row(distances, row)[column], <=,
                        (is_edge_column ? G_SQRT2 : 1.083) * exact + 1e-4);
    }
}

static float
get_sample_cost(int index, void *grid) {
  return ((const MhGrid *)grid)->samples[index];
}

/* Searches from index 0 within the first `row_count` rows. */
static void
assert_path(const char *costs, int row_count, const char *expected_indices) {
  g_autoptr(MhGrid) grid = parse_grid(costs);
  MhGridWindow window = {.end_column = grid->geometry.column_count, .end_row = row_count};
  g_autoptr(GArray) path =
      mh_find_least_cost_path(&grid->geometry, window, 0, get_sample_cost, grid);
  g_autoptr(GString) indices = g_string_new("");
  for (guint i = 0; i < path->len; i++)
    g_string_append_printf(indices, i ? " %d" : "%d", g_array_index(path, int, i));
  g_assert_cmpstr(indices->str, ==, expected_indices);
}

static void
test_path_minimises_highest_cost(void) {
  assert_path("05G 4#4 #4#", 3, "0 3 7 5 2");
  assert_path("03G 4#4 #4#", 3, "0 1 2");
}

static void
test_path_stays_in_window(void) {
  assert_path("05G 4#4 #4#", 2, "0 1 2");
  assert_path("0#G 4#4 #4#", 2, "");
}

static void
test_segment_projection(void) {
  MhSegment segment = mh_segment_from_vector(1, 1, 4, 0, 1e-6F);
  g_assert_cmpfloat(mh_segment_project_point(segment, 2, 7), ==, 0.25);
  g_assert_cmpfloat(mh_segment_project_point(segment, -3, 0), ==, 0);
  g_assert_cmpfloat(mh_segment_project_point(segment, 9, 0), ==, 1);
  g_assert_cmpfloat(mh_segment_project_point(mh_segment_from_vector(1, 1, 0, 0, 1e-6F), 2, 7), ==,
                    0);
  g_assert_cmpfloat(mh_compute_segment_distance(2, 3, 4, 0, 1e-20F), ==, 3);
  g_assert_cmpfloat(mh_compute_segment_distance(3, 4, 0, 0, 1e-20F), ==, 5);
}

static void
test_differences_of_plane_are_exact(void) {
  g_autoptr(MhGrid) plane = parse_grid("012 345 678");
  for (int index = 0; index < 9; index++) {
    MhDifferences differences =
        mh_row_stencil_get_differences(mh_grid_get_row_stencil(plane, index / 3), index % 3);
    g_assert_cmpfloat(differences.dx / differences.span_x, ==, 1);
    g_assert_cmpfloat(differences.dy / differences.span_y, ==, 3);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/contour/cone-gives-circle", test_contour_of_cone_is_circle);
  g_test_add_func("/contour/grid-edge", test_contour_at_grid_edge);
  g_test_add_func("/boundary/visits-each-corner", test_boundary_visits_each_corner);
  g_test_add_func("/components/4-connected", test_components_are_4_connected);
  g_test_add_func("/distance-transform/error-is-bounded", test_distance_transform_error_is_bounded);
  g_test_add_func("/least-cost-path/minimises-highest-cost", test_path_minimises_highest_cost);
  g_test_add_func("/least-cost-path/stays-in-window", test_path_stays_in_window);
  g_test_add_func("/segment/projection", test_segment_projection);
  g_test_add_func("/stencil/plane-is-exact", test_differences_of_plane_are_exact);
  return test_run_all();
}
