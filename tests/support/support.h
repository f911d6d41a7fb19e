/* Fixtures, subprocesses, waits and assertions shared by the test programs. */
#pragma once

#include "project/project.h"

/* Initialises GLib's test framework, changes to a new temporary directory, and puts the built
 * programs on PATH. */
void test_init(int *argc, char ***argv);

/* Runs the tests and removes the temporary directory. */
int test_run_all(void);

/* A path under ../shared, beside the source tree. If it does not exist, marks the test as skipped
 * and returns nullptr. */
char *test_find_shared_file(const char *relative_path);

/* These replace ' with ", which keeps JSON readable in C. */
GBytes *test_format_json(const char *format, ...) G_GNUC_PRINTF(1, 2);
MhTerrainSpec *test_parse_spec(const char *format, ...) G_GNUC_PRINTF(1, 2);
MhTerrain *test_generate_terrain(const char *format, ...) G_GNUC_PRINTF(1, 2);
void test_write_file(const char *path, const char *text);

MhProject *test_load_project(const char *path);
GBytes *test_read_file(const char *path);
bool test_file_exists(const char *path);

/* The sorted, space-separated names in `directory` that match a glob pattern, hidden ones included.
 * A missing directory is empty. */
char *test_list_files(const char *directory, const char *pattern);
guint test_count_files(const char *directory, const char *pattern);

typedef struct {
  int exit_status;
  GBytes *stdout_bytes;
  char *stderr_text;
} TestCommandResult;

/* Runs a shell command. */
TestCommandResult test_run_command(const char *format, ...) G_GNUC_PRINTF(1, 2);
void test_command_result_clear(TestCommandResult *result);

/* Runs a shell command that must succeed, and returns its standard output. */
char *test_capture_output(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define test_check_command(...) g_free(test_capture_output(__VA_ARGS__))

/* Starts a process that receives SIGTERM when this one exits. */
GSubprocess *test_spawn_process(GSubprocessFlags flags, const char *const *arguments);

/* Runs the default main context until `condition` holds, and aborts after a timeout. */
#define TEST_WAIT_UNTIL(condition) TEST_WAIT_UNTIL_DESCRIBED(condition, #condition)
#define TEST_WAIT_UNTIL_DESCRIBED(condition, description)                                          \
  for (gint64 start_time_ = g_get_monotonic_time(); !(condition);)                                 \
  test_run_poll_interval(start_time_, G_STRLOC, description)
void test_run_poll_interval(gint64 start_time, const char *location, const char *description);

/* Reads band 1 of any raster with gdal_translate. The result has a cell size of 1. */
MhGrid *test_read_raster(const char *path);

/* Writes an ESRI ASCII grid. A NaN height becomes NoData. */
void test_write_ascii_grid(const char *path, MhGridGeometry geometry,
                           float (*get_height)(int column, int row));

/* A surface without a sea. `x` and `y` are metres east and south. */
MhSurface test_create_surface(MhGridGeometry geometry, float (*get_height)(float x, float y));

/* Over the samples of `a`, whose cell size must be an integer multiple of that of `b`. */
double test_compute_rms_difference(const MhGrid *a, const MhGrid *b);

/* Fails the test without aborting it, so that one run reports every failing seed. */
#define test_report_failure(...) (g_test_message(__VA_ARGS__), g_test_fail())

void assert_grids_equal(const MhGrid *a, const MhGrid *b);
void assert_contains(const char *text, const char *substring);

bool test_are_files_equal(const char *path_a, const char *path_b);

/* `expected_names` is in the form that test_list_files() returns. */
#define assert_file_list(directory, pattern, expected_names)                                       \
  G_STMT_START {                                                                                   \
    g_autofree char *actual_names = test_list_files(directory, pattern);                           \
    g_assert_cmpstr(actual_names, ==, expected_names);                                             \
  }                                                                                                \
  G_STMT_END

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestCommandResult, test_command_result_clear)
