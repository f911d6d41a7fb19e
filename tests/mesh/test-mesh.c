#include "base/noise.h"
#include "mesh/roam.h"
#include "mesh/tin.h"
#include "render/camera/projection.h"
#include "support/support.h"

/* Asserts that every edge is used once in each direction, except `boundary_count` that are used in
 * only one. */
static void
assert_edges_paired(const int *indices, int face_count, int boundary_count) {
  g_autoptr(GHashTable) unpaired_edges = g_hash_table_new(nullptr, nullptr);
  for (size_t i = 0; i < 3 * (size_t)face_count; i++) {
    gsize from = (gsize)indices[i] + 1;
    gsize to = (gsize)indices[i / 3 * 3 + (i + 1) % 3] + 1;
    if (!g_hash_table_remove(unpaired_edges, GSIZE_TO_POINTER(to << 32 | from)))
      g_assert_true(g_hash_table_add(unpaired_edges, GSIZE_TO_POINTER(from << 32 | to)));
  }
  g_assert_cmpuint(g_hash_table_size(unpaired_edges), ==, (guint)boundary_count);
}

/* Returns the height of the triangles at each sample of `geometry`, or NaN where there is none. */
static MhGrid *
rasterise_triangles(const MhVertex *vertices, const int *indices, int face_count,
                    MhGridGeometry geometry) {
  MhGrid *grid = mh_grid_new_filled(geometry, NAN);
  for (size_t i = 0; i < (size_t)face_count; i++) {
    MhVertex a = vertices[indices[3 * i]];
    MhVertex b = vertices[indices[3 * i + 1]];
    MhVertex c = vertices[indices[3 * i + 2]];
    double area = ((double)b.x - a.x) * (c.y - a.y) - ((double)b.y - a.y) * (c.x - a.x);
    MhGridWindow box = mh_grid_geometry_get_window(
        &geometry, mh_min(mh_min(a.x, b.x), c.x), mh_min(mh_min(a.y, b.y), c.y),
        mh_max(mh_max(a.x, b.x), c.x), mh_max(mh_max(a.y, b.y), c.y));
    for (int row = box.row; row < box.end_row; row++)
      for (int column = box.column; column < box.end_column; column++) {
        double x = mh_grid_geometry_get_x(&geometry, column) - a.x;
        double y = mh_grid_geometry_get_y(&geometry, row) - a.y;
        double weight_b = (x * (c.y - a.y) - y * (c.x - a.x)) / area;
        double weight_c = (y * (b.x - a.x) - x * (b.y - a.y)) / area;
        if (fmin(fmin(weight_b, weight_c), 1 - weight_b - weight_c) > -1e-9)
          mh_grid_get_row(grid, row)[column] =
              (float)(a.z + weight_b * (b.z - a.z) + weight_c * (c.z - a.z));
      }
  }
  return grid;
}

static int *
copy_face_indices(const MhMesh *mesh) {
  int *indices = g_new(int, 3 * (size_t)mesh->face_count);
  for (size_t i = 0; i < (size_t)mesh->face_count; i++)
    memcpy(indices + 3 * i, mesh->faces[i].indices, sizeof mesh->faces[i].indices);
  return indices;
}

/* Noise, steps and flats of any size, which have many ties and collinear points. */
static void
test_tin_on_degenerate_grids(void) {
  for (guint32 seed = 0; seed < (g_test_thorough() ? 5000 : 200); seed++) {
    g_autoptr(GRand) generator = g_rand_new_with_seed(seed);
    MhGridGeometry geometry = {g_rand_int_range(generator, 2, 70),
                               g_rand_int_range(generator, 2, 70), 2};
    g_autoptr(MhGrid) heights = mh_grid_new(geometry);
    for (int i = 0; i < geometry.column_count * geometry.row_count; i++) {
      int row = i / geometry.column_count;
      float noise = 40 * mh_sample_fractal_noise(seed, (float)(i % geometry.column_count) / 17,
                                                 (float)row / 17);
      heights->samples[i] = seed % 4 == 0   ? noise
                            : seed % 4 == 1 ? 10 * floorf(noise / 10)
                            : seed % 4 == 2 ? 4000 + 9 * mh_sample_white_noise(seed, i, 0)
                                            : 7;
    }
    double max_error = seed % 3 ? g_rand_double_range(generator, 0.1, 12) : 0;
    float reported_error = 0;
    g_autoptr(MhMesh) mesh = mh_mesh_new_tin(heights, (MhTinLimits){max_error, G_MAXINT},
                                             &reported_error, nullptr, nullptr);
    MhGridGeometry centred = {geometry.column_count, geometry.row_count, 2,
                              1 - geometry.column_count, 1 - geometry.row_count};
    g_autofree int *indices = copy_face_indices(mesh);
    g_autoptr(MhGrid) rasterised =
        rasterise_triangles(mesh->vertices, indices, mesh->face_count, centred);
    for (int i = 0; i < geometry.column_count * geometry.row_count; i++)
      g_assert_cmpfloat(
          fabsf(mh_grid_get_row(rasterised,
                                geometry.row_count - 1 -
                                    i / geometry.column_count)[i % geometry.column_count] -
                heights->samples[i]),
          <=, fmax(max_error, 0.005));
    if (seed % 4 == 3)
      g_assert_cmpint(mesh->face_count, ==, 2);
    mh_mesh_add_base(mesh, -100);
    g_autofree int *solid_indices = copy_face_indices(mesh);
    assert_edges_paired(solid_indices, mesh->face_count, 0);
    g_assert_cmpint(mesh->vertex_count - mesh->face_count / 2, ==, 2);
  }
}

constexpr int CELL_COUNT = 128;
constexpr int EXTENT = 8192; /* In m. */

static MhProjection
create_orbit_projection(int step) {
  MhDirection direction = mh_direction_from_angles(1.1 * step, 0);
  float radius = 3500 + 3000 * cosf((float)step / 40);
  MhProjection projection = {.width = 800,
                             .height = 600,
                             .x = EXTENT / 2.0F - radius * direction.east,
                             .y = EXTENT / 2.0F - radius * direction.south,
                             .z = 1500,
                             .centre_x = 400,
                             .centre_y = 300,
                             .exaggeration = 1,
                             .scale = 700,
                             .has_perspective = true};
  mh_projection_set_orientation(&projection, 1.1 * step + 30 * sin(step / 15.0), 20);
  return projection;
}

static const MhRoamMesh *
update_roam(MhRoam *roam, const MhProjection *projection, float tolerance, int max_triangles,
            float seconds) {
  MhLodView view = {
      .eye = {projection->x, projection->y, projection->z},
      .forward = {projection->forward.east, projection->forward.south, projection->forward.up},
      .focal_length = projection->scale,
      .half_diagonal = 500,
      .error_tolerance = tolerance,
      .max_triangles = max_triangles,
  };
  return mh_roam_update(roam, &view, seconds);
}

/* Returns the maximum distance in pixels between two surfaces, over the visible samples. */
static float
measure_screen_error(const MhGrid *a, const MhGrid *b, const MhProjection *projection) {
  float max_distance = 0;
  for (int i = 0; i < (CELL_COUNT + 1) * (CELL_COUNT + 1); i++) {
    float x = mh_grid_geometry_get_x(&a->geometry, i % (CELL_COUNT + 1));
    float y = mh_grid_geometry_get_y(&a->geometry, i / (CELL_COUNT + 1));
    MhProjectedPoint first = mh_project_point(projection, x, y, a->samples[i]);
    MhProjectedPoint second = mh_project_point(projection, x, y, b->samples[i]);
    g_assert_false(isnan(a->samples[i] + b->samples[i]));
    if (first.depth > 0 && fabsf(first.x - 400) < 400 && fabsf(first.y - 300) < 300)
      max_distance = mh_max(max_distance, mh_hypot(first.x - second.x, first.y - second.y));
  }
  return max_distance;
}

static MhGrid *
validate_and_rasterise(const MhRoamMesh *mesh, int max_triangles, MhGridGeometry geometry) {
  int boundary_count = 0;
  for (int i = 0; i < mesh->vertex_count; i++)
    boundary_count +=
        fmodf(mesh->vertices[i].x, EXTENT) == 0 || fmodf(mesh->vertices[i].y, EXTENT) == 0;
  g_assert_cmpint(mesh->triangle_count, <=, max_triangles);
  assert_edges_paired((const int *)mesh->indices, mesh->triangle_count, boundary_count);
  return rasterise_triangles(mesh->vertices, (const int *)mesh->indices, mesh->triangle_count,
                             geometry);
}

static void
assert_orbit_within_limits(float tolerance, int max_triangles) {
  g_autoptr(MhTerrain) terrain =
      test_generate_terrain("{'extent': [8192, 8192], 'size': 129, 'relief': 600}");
  const MhGrid *heights = terrain->surface.heights;
  g_autoptr(MhRoam) roam = mh_roam_new(mh_roam_errors_new(heights, CELL_COUNT, 1));
  for (int step = 0; step < 240; step++) {
    MhProjection projection = create_orbit_projection(step);
    /* If no time elapses, the splits and merges of the last update must be invisible. */
    g_autoptr(MhGrid) advanced =
        validate_and_rasterise(update_roam(roam, &projection, tolerance, max_triangles, 1.0F / 60),
                               max_triangles, heights->geometry);
    g_autoptr(MhGrid) unadvanced =
        validate_and_rasterise(update_roam(roam, &projection, tolerance, max_triangles, 0),
                               max_triangles, heights->geometry);
    g_assert_cmpfloat(measure_screen_error(advanced, unadvanced, &projection), <, 1);
    if (step % 40 != 39)
      continue;
    const MhRoamMesh *mesh = nullptr;
    for (int n = 0; !mesh || !mesh->has_converged; n++) {
      g_assert_cmpint(n, <, 600);
      mesh = update_roam(roam, &projection, tolerance, max_triangles, 1.0F / 60);
    }
    g_autoptr(MhGrid) converged = validate_and_rasterise(mesh, max_triangles, heights->geometry);
    g_assert_cmpfloat(measure_screen_error(heights, converged, &projection), <=, mesh->max_error);
    if (mesh->max_error > tolerance)
      g_assert_cmpint(mesh->triangle_count, >, max_triangles * 9L / 10);
    else
      g_assert_cmpint(mesh->triangle_count, <, 2L * CELL_COUNT * CELL_COUNT * 3 / 4);
    g_assert_true(max_triangles < 2 * CELL_COUNT * CELL_COUNT || mesh->max_error == tolerance);
  }
}

static void
test_roam_meets_error_tolerance(void) {
  assert_orbit_within_limits(12, 100000);
}

static void
test_roam_meets_triangle_limit(void) {
  assert_orbit_within_limits(0.5F, 3000);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/mesh/tin-on-degenerate-grids", test_tin_on_degenerate_grids);
  g_test_add_func("/mesh/roam-meets-error-tolerance", test_roam_meets_error_tolerance);
  g_test_add_func("/mesh/roam-meets-triangle-limit", test_roam_meets_triangle_limit);
  return test_run_all();
}
