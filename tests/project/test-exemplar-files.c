/* Exemplars in projects and on the command line. */
#include "base/noise.h"
#include "support/support.h"

#define SAMPLE_PATH SOURCE_DIR "/data/samples/jacksboro.tif"

static void
assert_command_fails(const char *arguments, int exit_status, const char *message) {
  g_auto(TestCommandResult) result = test_run_command("molehill-cli %s", arguments);
  assert_contains(result.stderr_text, message);
  g_assert_cmpint(result.exit_status, ==, exit_status);
}

static void
test_project_stores_each_exemplar_once(void) {
  test_check_command("mkdir source && cp '" SAMPLE_PATH "' source/dem.tif");
  test_write_file(
      "source/map.json",
      "{'size': 65, 'exemplar': {'file': 'dem.tif', 'region': [1000, 2000, 9000, 6000]}, 'marks': ["
      "{'kind': 'region', 'points': [[5000, 5000]], 'radius': 3000, 'exemplar': {'file': 'dem.tif'}},"
      "{'kind': 'region', 'points': [[20000, 9000]], 'radius': 3000, 'exemplar': {'file': './dem.tif'}}]}");
  test_check_command("molehill-cli new map.molehill --from source/map.json && "
                     "molehill-cli export source/map.json expected.r32 --seed 2 && rm -r source && "
                     "molehill-cli export map.molehill actual.r32 --seed 2");
  g_assert_true(test_are_files_equal("expected.r32", "actual.r32"));
  g_autofree char *count = test_capture_output("unzip -Z1 map.molehill | grep -c ^exemplar");
  g_assert_cmpstr(count, ==, "2\n");

  g_autoptr(MhProject) project = test_load_project("map.molehill");
  const MhMark *const *marks = (const MhMark *const *)project->spec->marks->pdata;
  g_assert_true(marks[0]->exemplar == marks[1]->exemplar);
  const MhGridGeometry *geometry = &project->spec->exemplar->heights->geometry;
  g_assert_cmpfloat_with_epsilon(mh_grid_geometry_get_extent_x(geometry), 9000, 100);
  g_assert_cmpfloat_with_epsilon(mh_grid_geometry_get_extent_y(geometry), 6000, 100);
}

static void
test_options_set_and_remove_the_exemplar(void) {
  test_check_command("molehill-cli new set.molehill --size 33 --exemplar '" SAMPLE_PATH
                     "' --exemplar-region 0,0,8000,8000");
  g_autofree char *info = test_capture_output("molehill-cli info set.molehill");
  assert_contains(info, "exemplar       jacksboro.tif\n");
  for (const char *const *option = (const char *[]){"--exemplar none", "--preset alpine", nullptr};
       *option; option++) {
    test_check_command("molehill-cli new removed.molehill --from set.molehill %s", *option);
    g_autoptr(MhProject) project = test_load_project("removed.molehill");
    g_assert_null(project->spec->exemplar);
  }
  assert_command_fails("new x.molehill --exemplar-region 0,0,1,1", 2, "needs --exemplar");
}

static void
test_export_does_not_replace_the_exemplar(void) {
  test_check_command("cp '" SAMPLE_PATH "' input.tif && mkdir projects && "
                     "molehill-cli new projects/a.molehill --size 33 --exemplar input.tif");
  assert_command_fails("export projects/a.molehill input.tif --replace", 1, "an exemplar");
  g_assert_true(test_are_files_equal("input.tif", SAMPLE_PATH));
}

static float
get_hill_height(int column, int row) {
  return 200 + 50 * mh_sample_fractal_noise(1, (float)column / 20, (float)row / 20);
}

static float
get_flat_height(int, int) {
  return 200;
}

/* Valid samples reach every edge, so that no border can be trimmed. */
static float
get_sparse_height(int column, int row) {
  return MIN(MIN(column, row), 99 - MAX(column, row)) < 10 ? get_hill_height(column, row) : NAN;
}

static void
test_unusable_exemplars_are_refused(void) {
  test_write_ascii_grid("small.asc", (MhGridGeometry){100, 40, 30}, get_hill_height);
  test_write_ascii_grid("flat.asc", (MhGridGeometry){100, 100, 30}, get_flat_height);
  test_write_ascii_grid("sparse.asc", (MhGridGeometry){100, 100, 30}, get_sparse_height);
  assert_command_fails("new x.molehill --exemplar small.asc", 1, "too small: it has 100 × 40");
  assert_command_fails("new x.molehill --exemplar flat.asc", 1, "flat.asc: the exemplar is flat");
  assert_command_fails("new x.molehill --exemplar sparse.asc", 1, "64% of the exemplar is NoData");
  assert_command_fails("new x.molehill --exemplar missing.asc", 1, "missing.asc");
  g_assert_false(test_file_exists("x.molehill"));
}

static void
test_invalid_values_are_refused(void) {
  static const char *const CASES[][2] = {
      {"'dem.tif'", "must be an object"},
      {"{'file': 'dem.tif', 'region': [0, 0, 0, 5]}", "region must be"},
      {"{'file': 'dem.tif', 'regoin': 1}", "regoin"},
      {"{'file': 'dem.tif'}", "does not hold this file"},
      {"{'file': 'a', 'data': 'a.r32', 'samples': [99, 1e9], 'cell_size': 1}", "damaged"},
      {"{'file': 'a', 'data': 'a.r32', 'samples': [99, 99], 'cell_size': 1}", "a.r32 is missing"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GBytes) json = test_format_json("{'exemplar': %s}", CASES[i][0]);
    g_autoptr(GError) error = nullptr;
    g_assert_null(mh_project_parse(json, nullptr, &error));
    assert_contains(error->message, CASES[i][1]);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/exemplar-files/project-stores-each-exemplar-once",
                  test_project_stores_each_exemplar_once);
  g_test_add_func("/exemplar-files/options-set-and-remove-the-exemplar",
                  test_options_set_and_remove_the_exemplar);
  g_test_add_func("/exemplar-files/export-does-not-replace-the-exemplar",
                  test_export_does_not_replace_the_exemplar);
  g_test_add_func("/exemplar-files/unusable-exemplars-are-refused",
                  test_unusable_exemplars_are_refused);
  g_test_add_func("/exemplar-files/invalid-values-are-refused", test_invalid_values_are_refused);
  return test_run_all();
}
