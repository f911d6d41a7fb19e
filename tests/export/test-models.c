/* Models, read back by assimp, and prints, read back by admesh. */
#include "export/asymmetric-fixture.h"

#include <string.h>

/* Returns the triangles that assimp reads from a file, as nine floats each. */
static GArray *
read_triangles(const char *path) {
  test_check_command("assimp export '%s' read.stl -fstlb", path);
  g_autoptr(GBytes) bytes = test_read_file("read.stl");
  const guint8 *file = g_bytes_get_data(bytes, nullptr);
  GArray *floats = g_array_new(false, false, sizeof(float));
  for (size_t offset = 84; offset < g_bytes_get_size(bytes); offset += 50)
    g_array_append_vals(floats, file + offset + 12, 9);
  return floats;
}

/* The largest vertical error over all samples, for a mesh with Y up and north toward -Z. It is
 * infinite if the mesh does not cover a sample. */
static double
measure_error(const GArray *triangles, const MhGrid *heights) {
  const MhGridGeometry *geometry = &heights->geometry;
  g_autoptr(MhGrid) errors = mh_grid_new_filled(*geometry, INFINITY);
  for (const float *p = (const float *)triangles->data;
       p < (const float *)triangles->data + triangles->len; p += 9) {
    double area = ((double)p[5] - p[2]) * (p[6] - p[0]) - ((double)p[3] - p[0]) * (p[8] - p[2]);
    g_assert_cmpfloat(area, >, 0);
    MhGridWindow window = mh_grid_geometry_get_window(
        geometry, mh_min(mh_min(p[0], p[3]), p[6]) + 3999, mh_min(mh_min(p[2], p[5]), p[8]) + 2999,
        mh_max(mh_max(p[0], p[3]), p[6]) + 4001, mh_max(mh_max(p[2], p[5]), p[8]) + 3001);
    for (int row = window.row; row < window.end_row; row++)
      for (int column = window.column; column < window.end_column; column++) {
        double x = mh_grid_geometry_get_x(geometry, column) - 4000 - p[0];
        double z = mh_grid_geometry_get_y(geometry, row) - 3000 - p[2];
        double weight_1 = (z * (p[6] - p[0]) - x * (p[8] - p[2])) / area;
        double weight_2 = (x * (p[5] - p[2]) - z * (p[3] - p[0])) / area;
        if (fmin(fmin(weight_1, weight_2), 1 - weight_1 - weight_2) > -1e-6)
          mh_grid_get_row(errors, row)[column] =
              (float)fabs(p[1] + weight_1 * (p[4] - p[1]) + weight_2 * (p[7] - p[1]) -
                          mh_grid_get_row(heights, row)[column]);
      }
  }
  return mh_grid_compute_range(errors).max;
}

static void
test_models_respect_max_error(void) {
  static const double MAX_ERRORS[] = {40, 5, 0.5};
  for (size_t i = 0; i < 4 * G_N_ELEMENTS(MAX_ERRORS); i++) {
    const char *name = i % 2 ? "f.molehill" : "coast.molehill";
    const char *path = i / 2 % 2 ? "m.obj" : "m.glb";
    g_autofree char *output = test_capture_output("molehill-cli export %s %s --max-error %g", name,
                                                  path, MAX_ERRORS[i / 4]);
    g_autoptr(MhProject) project = test_load_project(name);
    g_autoptr(GArray) triangles = read_triangles(path);
    double error = measure_error(triangles, project->terrain->surface.heights);
    g_assert_cmpfloat(error, <=, MAX_ERRORS[i / 4]);
    g_assert_cmpfloat_with_epsilon(test_parse_number_after(output, "Maximum error:"), error, 0.02);
    g_assert_cmpfloat(test_parse_number_after(output, "Triangles:") * 9, ==, triangles->len);
  }
}

static void
test_triangle_budget_is_used(void) {
  test_check_command("molehill-cli export coast.molehill b.glb --triangles 1001");
  g_autoptr(GArray) triangles = read_triangles("b.glb");
  g_assert_cmpuint(triangles->len / 9, <=, 1001);
  g_assert_cmpuint(triangles->len / 9, >=, 1000);
  test_check_command("molehill-cli export coast.molehill b.stl --triangles 1000");
  g_autofree char *solid = test_capture_output("admesh b.stl");
  g_assert_cmpfloat_with_epsilon(test_parse_number_after(solid, "Number of facets *:"), 998, 2.5);
  assert_cli_fails("export coast.molehill b.stl --triangles 10", 2, "at least 14");
}

/* The south-west corner is sea, at the bottom left of the texture. */
static void
test_texture_orientation(void) {
  test_check_command("mkdir 'my maps'");
  test_check_command("molehill-cli export coast.molehill 'my maps/a #1.obj'");
  test_check_command("molehill-cli export coast.molehill t.glb");
  test_check_command("assimp extract t.glb t.png");
  g_assert_true(test_are_files_equal("t_img0.png", "my maps/a__1_obj_colour.png"));
  g_autofree char *info = test_capture_output("assimp info 'my maps/a #1.obj'");
  assert_contains(info, "a__1_obj_colour.png");
  for (int i = 0; i < 2; i++) {
    g_autofree char *corner = test_capture_output(
        "assimp export '%s' plain.ply >/dev/null && awk '$1 == -4000 && $3 == 3000 { print \"normal\", $5, \"u\", $7, \"v\", $8; exit }' plain.ply",
        i ? "t.glb" : "my maps/a #1.obj");
    g_assert_cmpfloat(test_parse_number_after(corner, "normal"), >, 0.8);
    g_assert_cmpfloat_with_epsilon(test_parse_number_after(corner, "u"), 0.5 / 161, 1e-5);
    g_assert_cmpfloat_with_epsilon(test_parse_number_after(corner, "v"), 0.5 / 121, 1e-5);
  }
}

static char *
validate_solid(const char *path) {
  char *report = test_capture_output("admesh %s", path);
  static const char *const DEFECT_PATTERNS[] = {"Total disconnected facets *:",
                                                "Degenerate facets *:",
                                                "Edges fixed *:",
                                                "Facets removed *:",
                                                "Facets added *:",
                                                "Facets reversed *:",
                                                "Backwards edges *:",
                                                "Normals fixed *:"};
  for (size_t i = 0; i < G_N_ELEMENTS(DEFECT_PATTERNS); i++)
    g_assert_cmpfloat(test_parse_number_after(report, DEFECT_PATTERNS[i]), ==, 0);
  g_assert_cmpfloat(test_parse_number_after(report, "Number of parts *:"), ==, 1);
  g_assert_cmpfloat(test_parse_number_after(report, "Min Z ="), ==, 0);
  return report;
}

/* The largest Z of the vertices at (x, y). */
static float
get_top_height(const GArray *triangles, float x, float y) {
  float top_height = 0;
  for (const float *p = (const float *)triangles->data;
       p < (const float *)triangles->data + triangles->len; p += 3)
    top_height = mh_hypot(p[0] - x, p[1] - y) < 0.01F ? mh_max(top_height, p[2]) : top_height;
  return top_height;
}

static void
test_print(void) {
  g_autofree char *output = test_capture_output(
      "molehill-cli export f.molehill p.stl --width-mm 160 --exaggeration 1.5 --base-mm 2");
  g_autofree char *report = validate_solid("p.stl");
  g_autoptr(GArray) triangles = read_triangles("p.stl");
  g_assert_cmpfloat_with_epsilon(test_parse_number_after(report, "Max X ="), 160, 1e-3);
  g_assert_cmpfloat_with_epsilon(test_parse_number_after(report, "Max Y ="), 120, 1e-3);
  g_assert_cmpfloat_with_epsilon(test_parse_number_after(report, "Max Z ="), 2 + 900 * 0.03, 1e-3);
  g_assert_cmpfloat(test_parse_number_after(output, "Height:"), ==, 29);
  for (int corner = 0; corner < 4; corner++) {
    float east = corner % 2 ? 1 : 0;
    float north = corner < 2 ? 1 : 0;
    g_assert_cmpfloat_with_epsilon(
        get_top_height(triangles, 160 * east, 120 * north),
        2 + 0.03 * (fixture_get_height(8000 * east, 6000 * (1 - north)) - 100), 1e-3);
  }
}

static void
test_water_step_and_tiles(void) {
  test_write_file(
      "tall.json",
      "{'extent': [8000, 6000], 'size': 161, 'view': {'exaggeration': 9}, 'marks': [{'kind': 'sea', 'points': [[0, 0], [0, 6000]], 'radius': 1200},"
      "{'kind': 'peak', 'points': [[6000, 1500]], 'radius': 1200, 'height': 1000}]}");
  test_check_command("molehill-cli export tall.json w.stl --width-mm 80 --water-step-mm 0.6");
  test_check_command(
      "molehill-cli export tall.json w.stl --width-mm 80 --water-step-mm 0.6 --tiles 2");
  g_autofree char *whole = validate_solid("w.stl");
  g_assert_cmpfloat_with_epsilon(test_parse_number_after(whole, "Max Z ="), 3 + 0.6 + 10, 0.04);
  double volume = 0;
  float centre_height = 0;
  for (int tile = 0; tile < 4; tile++) {
    g_autofree char *name = g_strdup_printf("w_x%d_y%d.stl", tile % 2, tile / 2);
    g_autofree char *report = validate_solid(name);
    g_autoptr(GArray) triangles = read_triangles(name);
    volume += test_parse_number_after(report, "Volume *:");
    centre_height = tile == 0 ? get_top_height(triangles, 40, 30) : centre_height;
    g_assert_cmpfloat(get_top_height(triangles, 40, 30), ==, centre_height);
    if (tile % 2 == 0)
      g_assert_cmpfloat_with_epsilon(get_top_height(triangles, 0, 30), 3, 1e-4);
  }
  g_assert_cmpfloat(centre_height, >, 3.6);
  g_assert_cmpfloat_with_epsilon(volume / test_parse_number_after(whole, "Volume *:"), 1, 0.002);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  fixture_write_projects();
  g_test_add_func("/models/respect-max-error", test_models_respect_max_error);
  g_test_add_func("/models/triangle-budget-is-used", test_triangle_budget_is_used);
  g_test_add_func("/models/texture-orientation", test_texture_orientation);
  g_test_add_func("/print/scale-and-orientation", test_print);
  g_test_add_func("/print/water-step-and-tiles", test_water_step_and_tiles);
  return test_run_all();
}
