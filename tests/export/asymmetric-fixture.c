#include "export/asymmetric-fixture.h"

#include <string.h>

float
fixture_get_height(float x, float y) {
  bool is_stem = x >= 2000 && x <= 2800 && y >= 1000 && y <= 5000;
  bool is_arm =
      x >= 2000 && ((x <= 6000 && y >= 1000 && y <= 1800) || (x <= 4600 && y >= 2600 && y <= 3400));
  return is_stem || is_arm ? FIXTURE_MAX_HEIGHT : 100 + x / 80 + y / 30;
}

static float
get_sample_height(int column, int row) {
  return fixture_get_height(50 * (float)column, 50 * (float)row);
}

void
fixture_write_projects(void) {
  test_write_ascii_grid("f.asc",
                        mh_grid_geometry_from_extent(FIXTURE_EXTENT_X, FIXTURE_EXTENT_Y, 161),
                        get_sample_height);
  test_write_file("coast.json",
                  "{'extent': [8000, 6000], 'size': 161, 'marks': ["
                  "{'kind': 'sea', 'points': [[0, 0], [0, 6000]], 'radius': 1200},"
                  "{'kind': 'lake', 'points': [[5000, 4600]], 'radius': 450, 'height': 120},"
                  "{'kind': 'peak', 'points': [[6000, 1500]], 'radius': 1200, 'height': 1000}]}");
  test_check_command("molehill-cli import f.asc f.molehill --size 161 --add-detail false");
  test_check_command("molehill-cli new coast.molehill --from coast.json");
}

void
fixture_assert_landmarks(const MhGrid *grid, double cell_size, double offset, double scale,
                         double tolerance) {
  static const float LANDMARKS[][2] = {{0, 0},       {8000, 0},    {0, 6000},
                                       {8000, 6000}, {5500, 1400}, {4000, 3000},
                                       {2400, 4600}, {5500, 3000}, {5500, 4600}};
  for (size_t i = 0; i < G_N_ELEMENTS(LANDMARKS); i++) {
    float value = mh_grid_sample_at_cell(grid, (float)(LANDMARKS[i][0] / cell_size),
                                         (float)(LANDMARKS[i][1] / cell_size));
    g_assert_cmpfloat_with_epsilon(offset + scale * value,
                                   fixture_get_height(LANDMARKS[i][0], LANDMARKS[i][1]), tolerance);
  }
}

JsonObject *
test_read_json(const char *path) {
  g_autoptr(GBytes) text = test_read_file(path);
  return mh_json_parse(text, nullptr);
}

double
test_get_json_number(JsonObject *object, const char *name, int index) {
  return index < 0 ? json_object_get_double_member(object, name)
                   : json_array_get_double_element(json_object_get_array_member(object, name),
                                                   (guint)index);
}

double
test_parse_number_after(const char *text, const char *pattern) {
  g_auto(GStrv) parts = g_regex_split_simple(pattern, text, 0, 0);
  if (g_strv_length(parts) < 2)
    g_error("“%s” is not in:\n%s", pattern, text);
  return g_ascii_strtod(parts[1], nullptr);
}

void
assert_cli_fails(const char *arguments, int exit_status, const char *message) {
  g_auto(TestCommandResult) result = test_run_command("molehill-cli %s", arguments);
  g_assert_cmpint(result.exit_status, ==, exit_status);
  assert_contains(result.stderr_text, message);
}

MhGrid *
test_read_raw_grid(const char *path, int column_count, int row_count, bool is_float) {
  size_t sample_count = (size_t)column_count * (size_t)row_count;
  g_autoptr(GBytes) contents = test_read_file(path);
  g_assert_cmpuint(g_bytes_get_size(contents), ==, sample_count * (is_float ? 4 : 2));
  const void *data = g_bytes_get_data(contents, nullptr);
  MhGrid *grid = mh_grid_new(
      (MhGridGeometry){.column_count = column_count, .row_count = row_count, .cell_size = 1});
  for (size_t i = 0; i < sample_count; i++)
    if (is_float)
      memcpy(&grid->samples[i], &(guint32){GUINT32_FROM_LE(((const guint32 *)data)[i])},
             sizeof(float));
    else
      grid->samples[i] = GUINT16_FROM_LE(((const guint16 *)data)[i]);
  return grid;
}
