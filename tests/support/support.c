#include "support/support.h"

#include "base/atomic-writer.h"
#include "base/file.h"
#include "terrain/generate/generator.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>

static char *temporary_directory;

#define DECLARE_FORMATTED(text, format)                                                            \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  g_autofree char *(text) = g_strdup_vprintf(format, arguments);                                   \
  va_end(arguments)

void
test_init(int *argc, char ***argv) {
  g_test_init(argc, argv, nullptr);
  g_setenv("LC_ALL", "C.UTF-8", true);
  (void)setlocale(LC_ALL, "");
  g_autofree char *path = g_strconcat(PROGRAM_DIR ":", g_getenv("PATH"), nullptr);
  g_setenv("PATH", path, true);
  temporary_directory = g_dir_make_tmp("molehill-test-XXXXXX", nullptr);
  g_assert_cmpint(g_chdir(temporary_directory), ==, 0);
  g_autofree char *state_directory = g_build_filename(temporary_directory, ".state", nullptr);
  g_setenv("XDG_STATE_HOME", state_directory, true);
  g_autofree char *config_directory = g_build_filename(temporary_directory, ".config", nullptr);
  g_setenv("XDG_CONFIG_HOME", config_directory, true);
}

int
test_run_all(void) {
  int status = g_test_run();
  test_check_command("rm -r '%s'", temporary_directory);
  return status;
}

char *
test_find_shared_file(const char *relative_path) {
  g_autofree char *path = g_build_filename(SOURCE_DIR, "..", "shared", relative_path, nullptr);
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&path);
  g_test_skip_printf("../shared/%s does not exist", relative_path);
  return nullptr;
}

GBytes *
test_format_json(const char *format, ...) {
  DECLARE_FORMATTED(text, format);
  return g_bytes_new(g_strdelimit(text, "'", '"'), strlen(text));
}

MhTerrainSpec *
test_parse_spec(const char *format, ...) {
  DECLARE_FORMATTED(text, format);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GBytes) json = test_format_json("%s", text);
  g_autoptr(MhProject) project = mh_project_parse(json, temporary_directory, &error);
  g_assert_no_error(error);
  return mh_terrain_spec_ref(project->spec);
}

MhTerrain *
test_generate_terrain(const char *format, ...) {
  DECLARE_FORMATTED(text, format);
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("%s", text);
  return mh_terrain_generate(spec, nullptr);
}

MhProject *
test_load_project(const char *path) {
  g_autoptr(GError) error = nullptr;
  MhProject *project = mh_project_load(path, &error);
  g_assert_no_error(error);
  return project;
}

void
test_write_file(const char *path, const char *text) {
  g_autoptr(GBytes) contents = test_format_json("%s", text);
  g_assert_true(mh_file_write(path, contents, nullptr));
}

GBytes *
test_read_file(const char *path) {
  g_autoptr(GError) error = nullptr;
  GBytes *contents = mh_file_read(path, &error);
  g_assert_no_error(error);
  return contents;
}

bool
test_file_exists(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool
test_are_files_equal(const char *path_a, const char *path_b) {
  g_autoptr(GBytes) contents_a = test_read_file(path_a);
  g_autoptr(GBytes) contents_b = test_read_file(path_b);
  return g_bytes_equal(contents_a, contents_b);
}

static int
compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *
find_files(const char *directory, const char *pattern) {
  g_autoptr(GDir) entries = g_dir_open(directory, 0, nullptr);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; entries && (name = g_dir_read_name(entries));)
    if (g_pattern_match_simple(pattern, name))
      g_ptr_array_add(names, g_strdup(name));
  return names;
}

guint
test_count_files(const char *directory, const char *pattern) {
  g_autoptr(GPtrArray) names = find_files(directory, pattern);
  return names->len;
}

char *
test_list_files(const char *directory, const char *pattern) {
  g_autoptr(GPtrArray) names = find_files(directory, pattern);
  g_ptr_array_sort(names, compare_names);
  g_ptr_array_add(names, nullptr);
  return g_strjoinv(" ", (GStrv)names->pdata);
}

static void
terminate_with_parent(gpointer) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

GSubprocess *
test_spawn_process(GSubprocessFlags flags, const char *const *arguments) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
  g_subprocess_launcher_set_child_setup(launcher, terminate_with_parent, nullptr, nullptr);
  GSubprocess *process = g_subprocess_launcher_spawnv(launcher, arguments, &error);
  g_assert_no_error(error);
  return process;
}

static void
set_flag(gpointer flag) {
  *(bool *)flag = true;
}

/* The interval grows with the elapsed time, so that an expensive condition does not compete with
 * the work that it waits for. */
void
test_run_poll_interval(gint64 start_time, const char *location, const char *description) {
  constexpr int TIMEOUT_SECONDS = 120;
  constexpr int MIN_INTERVAL_MILLISECONDS = 2;
  constexpr int MAX_INTERVAL_MILLISECONDS = 100;
  int elapsed_milliseconds = (int)((g_get_monotonic_time() - start_time) / 1000);
  if (elapsed_milliseconds > 1000 * TIMEOUT_SECONDS)
    g_error("%s: timed out after %d s waiting for %s", location, TIMEOUT_SECONDS, description);
  bool has_elapsed = false;
  g_timeout_add_once(
      (guint)CLAMP(elapsed_milliseconds / 8, MIN_INTERVAL_MILLISECONDS, MAX_INTERVAL_MILLISECONDS),
      set_flag, &has_elapsed);
  while (!has_elapsed)
    g_main_context_iteration(nullptr, true);
}

TestCommandResult
test_run_command(const char *format, ...) {
  DECLARE_FORMATTED(command, format);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GSubprocess) shell =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error,
                       "sh", "-c", command, nullptr);
  g_autoptr(GBytes) stderr_bytes = nullptr;
  TestCommandResult result = {0};
  g_subprocess_communicate(shell, nullptr, nullptr, &result.stdout_bytes, &stderr_bytes, &error);
  g_assert_no_error(error);
  result.exit_status = g_subprocess_get_exit_status(shell);
  result.stderr_text =
      g_strndup(g_bytes_get_data(stderr_bytes, nullptr), g_bytes_get_size(stderr_bytes));
  return result;
}

void
test_command_result_clear(TestCommandResult *result) {
  g_clear_pointer(&result->stdout_bytes, g_bytes_unref);
  g_clear_pointer(&result->stderr_text, g_free);
}

char *
test_capture_output(const char *format, ...) {
  DECLARE_FORMATTED(command, format);
  g_auto(TestCommandResult) result = test_run_command("%s", command);
  char *output = g_strndup(g_bytes_get_data(result.stdout_bytes, nullptr),
                           g_bytes_get_size(result.stdout_bytes));
  if (result.exit_status != 0)
    g_error("%s: exit status %d: %s%s", command, result.exit_status, output ? output : "",
            result.stderr_text ? result.stderr_text : "");
  return output;
}

MhGrid *
test_read_raster(const char *path) {
  g_autofree char *dimensions = test_capture_output(
      "gdal_translate -q -b 1 -ot Float32 -of ENVI '%s' read.raw && sed -n 's/^\\(samples\\|lines\\) *= //p' read.hdr",
      path);
  char *end = nullptr;
  int column_count = (int)g_ascii_strtoll(dimensions, &end, 10);
  MhGrid *grid = mh_grid_new(
      (MhGridGeometry){column_count, (int)g_ascii_strtoll(end, nullptr, 10), .cell_size = 1});
  g_autoptr(GBytes) samples = test_read_file("read.raw");
  g_assert_cmpuint(g_bytes_get_size(samples), ==,
                   mh_grid_geometry_count_samples(&grid->geometry) * sizeof(float));
  memcpy(grid->samples, g_bytes_get_data(samples, nullptr), g_bytes_get_size(samples));
  return grid;
}

void
test_write_ascii_grid(const char *path, MhGridGeometry geometry,
                      float (*get_height)(int column, int row)) {
  g_autoptr(GString) text = g_string_new(nullptr);
  g_string_printf(
      text, "ncols %d\nnrows %d\nxllcorner %f\nyllcorner %f\ncellsize %.12f\nNODATA_value -9999\n",
      geometry.column_count, geometry.row_count, geometry.origin_x,
      geometry.origin_y - geometry.row_count * geometry.cell_size, geometry.cell_size);
  for (int row = 0; row < geometry.row_count; row++)
    for (int column = 0; column < geometry.column_count; column++)
      g_string_append_printf(text, "%.3f%c",
                             isnan(get_height(column, row)) ? -9999 : get_height(column, row),
                             column == geometry.column_count - 1 ? '\n' : ' ');
  test_write_file(path, text->str);
}

MhSurface
test_create_surface(MhGridGeometry geometry, float (*get_height)(float x, float y)) {
  MhGrid *heights = mh_grid_new(geometry);
  for (int row = 0; row < geometry.row_count; row++)
    for (int column = 0; column < geometry.column_count; column++)
      mh_grid_get_row(heights, row)[column] = get_height(mh_grid_geometry_get_x(&geometry, column),
                                                         mh_grid_geometry_get_y(&geometry, row));
  return (MhSurface){.heights = heights, .sea_level = MH_NO_SEA_LEVEL};
}

double
test_compute_rms_difference(const MhGrid *a, const MhGrid *b) {
  int step = (int)lround(a->geometry.cell_size / b->geometry.cell_size);
  double sum = 0;
  for (int row = 0; row < a->geometry.row_count; row++)
    for (int column = 0; column < a->geometry.column_count; column++)
      sum += mh_square(mh_grid_get_row(a, row)[column] -
                       mh_grid_sample_at_cell(b, (float)(step * column), (float)(step * row)));
  return sqrt(sum / (double)mh_grid_geometry_count_samples(&a->geometry));
}

void
assert_grids_equal(const MhGrid *a, const MhGrid *b) {
  g_assert_cmpint(a->geometry.column_count, ==, b->geometry.column_count);
  g_assert_cmpint(a->geometry.row_count, ==, b->geometry.row_count);
  g_assert_cmpmem(a->samples, mh_grid_geometry_count_samples(&a->geometry) * sizeof(float),
                  b->samples, mh_grid_geometry_count_samples(&b->geometry) * sizeof(float));
}

void
assert_contains(const char *text, const char *substring) {
  if (!strstr(text, substring))
    g_error("“%s” does not contain “%s”", text, substring);
}
