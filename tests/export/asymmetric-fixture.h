/* Helpers of the export tests, and a terrain that reveals any reflection or rotation: a letter F on
 * a plane whose four corners differ in height. */
#pragma once

#include "formats/container/json.h"
#include "support/support.h"

/* In m. */
constexpr int FIXTURE_EXTENT_X = 8000;
constexpr int FIXTURE_EXTENT_Y = 6000;
constexpr int FIXTURE_MAX_HEIGHT = 1000;

/* Writes f.molehill, which is that terrain in 161 × 121 samples, and coast.molehill, which has sea
 * along the west, a lake, and a summit of 1000 m in the north-east. */
void fixture_write_projects(void);

/* Checks the heights at nine points of a grid that starts at the terrain's north-west corner. A
 * sample's height is `offset` + `scale` × its value. */
void fixture_assert_landmarks(const MhGrid *grid, double cell_size, double offset, double scale,
                              double tolerance);

/* The height in m at `x` m east and `y` m south. */
float fixture_get_height(float x, float y);

/* Reads little-endian uint16 or float32 samples, and checks the file's size. */
MhGrid *test_read_raw_grid(const char *path, int column_count, int row_count, bool is_float);

JsonObject *test_read_json(const char *path);

/* `index` selects an element of an array member, or is -1 for a scalar. */
double test_get_json_number(JsonObject *object, const char *name, int index);

/* Parses the number that follows the first match of a regular expression. */
double test_parse_number_after(const char *text, const char *pattern);

/* Runs molehill-cli, and checks its exit status and part of its error message. */
void assert_cli_fails(const char *arguments, int exit_status, const char *message);

#define assert_file_size(path, expected_size)                                                      \
  G_STMT_START {                                                                                   \
    g_autoptr(GBytes) file_contents = test_read_file(path);                                        \
    g_assert_cmpuint(g_bytes_get_size(file_contents), ==, expected_size);                          \
  }                                                                                                \
  G_STMT_END

/* test_check_command() in another working directory. Both arguments are string literals. */
#define test_check_command_in(directory, command) test_check_command("cd " directory " && " command)
