/* The water mask, and erasing, filling and reshaping marks. */
#include "support/mark-constraints.h"
#include "support/support.h"
#include "terrain/edit/mark-fill.h"
#include "terrain/edit/mark-handles.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/registry.h"

constexpr int COLUMN_COUNT = 301;
constexpr int ROW_COUNT = 201;

/* An irregular island with a lagoon and an islet. */
static bool
is_land_pixel(int column, int row) {
  double x = column - 150;
  double y = row - 100;
  double distance =
      hypot(x / 120, y / 75) + 0.08 * sin(7 * atan2(y, x)) + 0.03 * sin(0.9 * column + row);
  return (distance < 1 && hypot(x - 60, y) > 6) || (abs(column - 12) < 2 && abs(row - 15) < 2);
}

static void
write_mask_images(void) {
  g_autoptr(GString) text = g_string_new("P1 301 201\n");
  for (int i = 0; i < COLUMN_COUNT * ROW_COUNT; i++)
    g_string_append(text, is_land_pixel(i % COLUMN_COUNT, i / COLUMN_COUNT) ? "0\n" : "1\n");
  test_write_file("coast.pbm", text->str);
  test_check_command("pnmtopng coast.pbm > coast.png");
  test_check_command("pnmtojpeg coast.pbm > coast.jpg");
}

static int
count_mismatches(const MhGrid *heights, bool is_inverted) {
  int step = (heights->geometry.column_count - 1) / (COLUMN_COUNT - 1);
  int mismatch_count = 0;
  for (int row = 0; row < ROW_COUNT; row++)
    for (int column = 0; column < COLUMN_COUNT; column++)
      mismatch_count += (mh_grid_get_row(heights, step * row)[(ptrdiff_t)step * column] > 0) !=
                        (is_land_pixel(column, row) != is_inverted);
  return mismatch_count;
}

static const char CONTINENT_JSON[] =
    "{'extent': [900000, 600000], 'size': 601, 'method': '%s', 'seed': %d, 'marks': ["
    "{'kind': 'mask', 'image': 'coast.png'},"
    "{'kind': 'peak', 'points': [[200000, 240000], [260000, 380000]], 'radius': 60000, 'height': 4000},"
    "{'kind': 'lake', 'points': [[420000, 260000]], 'radius': 18000, 'height': 400},"
    "{'kind': 'valley', 'points': [[500000, 300000], [520000, 560000]], 'radius': 16000}]}";

static void
test_coast_matches_mask_at_every_sample(void) {
  static const char *const methods[] = {"eroded", "eroded", "midpoint", "diamond-square"};
  write_mask_images();
  for (int seed = 0; seed < 4; seed++) {
    g_autoptr(MhTerrain) terrain = test_generate_terrain(CONTINENT_JSON, methods[seed], seed);
    g_assert_cmpint(count_mismatches(terrain->surface.heights, false), ==, 0);
    g_autofree char *violation = find_violated_constraint(terrain->spec, terrain->surface.heights);
    g_assert_cmpstr(violation, ==, nullptr);
    for (int resolution = COLUMN_COUNT; resolution < 1600; resolution += 4 * (COLUMN_COUNT - 1)) {
      g_autoptr(MhTerrain) resized =
          mh_terrain_generate_at_resolution(terrain, resolution, nullptr);
      g_assert_cmpint(count_mismatches(resized->surface.heights, false), ==, 0);
    }
  }
}

static void
test_mask_on_the_command_line(void) {
  write_mask_images();
  test_check_command("cp coast.jpg deleted.jpg");
  test_check_command("molehill-cli new a.molehill --mask deleted.jpg --size 301");
  test_check_command("rm deleted.jpg");
  test_check_command("molehill-cli new b.molehill --from a.molehill --seed 5");
  test_check_command(
      "molehill-cli new c.molehill --mask coast.png --invert-mask --size 301 --extent 9000,6000");
  g_autoptr(MhProject) reseeded = test_load_project("b.molehill");
  g_autoptr(MhProject) inverted = test_load_project("c.molehill");
  g_assert_cmpfloat(reseeded->spec->extent_y, ==, 20000);
  g_assert_cmpint(count_mismatches(reseeded->terrain->surface.heights, false), ==, 0);
  g_assert_cmpint(count_mismatches(inverted->terrain->surface.heights, true), ==, 0);

  static const char *const invalid_images[][2] = {
      {"pgmmake 1 9 9 | pnmtopng", "no contrast"},
      {"head -c 20 coast.png", "not an image"},
      {"pbmmake -gray 20000 4 | pnmtopng", "from 2 to 16384"}};
  for (size_t i = 0; i < G_N_ELEMENTS(invalid_images); i++) {
    g_auto(TestCommandResult) result = test_run_command(
        "%s > bad.png; molehill-cli new a.molehill --mask bad.png", invalid_images[i][0]);
    g_assert_cmpint(result.exit_status, ==, 1);
    assert_contains(result.stderr_text, "bad.png: ");
    assert_contains(result.stderr_text, invalid_images[i][1]);
  }
}

static void
test_later_marks_override_mask(void) {
  write_mask_images();
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'extent': [30000, 20000], 'size': 601, 'marks': ["
      "{'kind': 'peak', 'points': [[1500, 18000]], 'radius': 900, 'height': 300},"
      "{'kind': 'mask', 'image': 'coast.png'},"
      "{'kind': 'peak', 'points': [[28500, 18000]], 'radius': 900, 'height': 300},"
      "{'kind': 'sea', 'points': [[12000, 10000]], 'radius': 900},"
      "{'kind': 'erase', 'points': [[28000, 1500]], 'radius': 800}]}");
  const MhGrid *heights = terrain->surface.heights;
  g_assert_cmpfloat(mh_grid_sample_at_world(heights, 1500, 18000), <, 0);
  g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(heights, 28500, 18000), 300, 0.5);
  g_assert_cmpfloat(mh_grid_sample_at_world(heights, 12000, 10000), <, 0);
  g_assert_cmpfloat(mh_grid_sample_at_world(heights, 28700, 1500), >, 0);
  g_assert_cmpfloat(mh_grid_sample_at_world(heights, 28900, 1500), <, 0);
  g_autoptr(GArray) conflicts = mh_terrain_spec_find_conflicts(terrain->spec);
  g_autofree char *conflict =
      mh_conflict_describe(terrain->spec, g_array_index(conflicts, MhConflict, 0));
  g_assert_cmpstr(conflict, ==, "Peak (mark 1) is overridden by the water mask");
}

static void
test_erasing(void) {
  test_write_file(
      "e.json",
      "{'size': 513, 'marks': ["
      "{'kind': 'peak', 'points': [[3000, 6000], [27000, 6000]], 'radius': 2000, 'height': 2500},"
      "{'kind': 'peak', 'points': [[15000, 12000]], 'radius': 2000, 'height': 2500},"
      "{'kind': 'sea', 'points': [[4000, 19000], [26000, 19000], [26000, 27000], [4000, 27000]], 'radius': 1500, 'closed': true},"
      "{'kind': 'lake', 'points': [[15000, 15000]], 'radius': 500, 'height': 300},"
      "{'kind': 'erase', 'points': [[15000, 0], [15000, 23000]], 'radius': 3000}]}");
  test_check_command("molehill-cli new e.molehill --from e.json");
  test_check_command("molehill-cli new again.molehill --from e.molehill --seed 2");
  g_autoptr(MhProject) project = test_load_project("again.molehill");
  GPtrArray *marks = project->spec->marks;
  g_assert_cmpuint(marks->len, ==, 3);
  g_assert_cmpfloat_with_epsilon(((MhMark *)marks->pdata[0])->points[1].x, 12000, 310);
  g_assert_cmpfloat_with_epsilon(((MhMark *)marks->pdata[1])->points[0].x, 18000, 310);
  const MhGrid *heights = project->terrain->surface.heights;
  g_assert_cmpfloat(mh_grid_sample_at_world(heights, 15000, 12000), <, 1500);
  g_assert_cmpfloat(mh_grid_sample_at_world(heights, 15000, 22000), >, 0);
  g_assert_cmpfloat(mh_grid_sample_at_world(heights, 10500, 22000), <, 0);
}

static void
test_filling(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'size': 513, 'marks': ["
      "{'kind': 'sea', 'points': [[9000, 9000], [21000, 9000], [21000, 21000]], 'radius': 900},"
      "{'kind': 'sea', 'points': [[21000, 21000], [9000, 21000], [9000, 9500]], 'radius': 900}]}");
  g_assert_null(mh_terrain_spec_create_fill_mark(spec, 15000, 9000));
  g_assert_null(mh_terrain_spec_create_fill_mark(spec, 2000, 15000));
  g_ptr_array_add(spec->marks, mh_terrain_spec_create_fill_mark(spec, 15000, 15000));
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
  for (int x = 0; x <= 30000; x += 100) {
    int inland_distance = 6000 - abs(x - 15000);
    if (inland_distance > 0)
      g_assert_cmpfloat(mh_grid_sample_at_world(terrain->surface.heights, (float)x, 15000), <, 0);
    else if (inland_distance < -1700)
      g_assert_cmpfloat(mh_grid_sample_at_world(terrain->surface.heights, (float)x, 15000), >, 0);
  }
  g_autoptr(MhTerrainSpec) empty_spec = test_parse_spec("{}");
  g_assert_null(mh_terrain_spec_create_fill_mark(empty_spec, 15000, 15000));
}

static void
test_fill_needs_an_enclosing_outline(void) {
  static const struct {
    const char *points;
    int radius;
    bool is_filled; /* by a click at (5000, 5000) */
  } cases[] = {
      {"[20000, 20000]", 2000, false},
      {"[30000, 15000]", 4000, false},
      {"[30000, 0], [30000, 30000]", 25000, false},
      {"[24000, 30000], [30000, 24000]", 500, false},
      {"[9000, 2000], [2000, 2000], [2000, 9000], [9000, 9000]", 500, false},
      {"[15000, 0], [0, 15000]", 500, true},
      {"[16000, 0], [16000, 30000]", 500, true},
      {"[0, 0], [30000, 0], [30000, 30000], [0, 30000], [0, 0]", 500, true},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MhTerrainSpec) spec =
        test_parse_spec("{'marks': [{'kind': 'sea', 'points': [%s], 'radius': %d}]}",
                        cases[i].points, cases[i].radius);
    g_autoptr(MhMark) fill = mh_terrain_spec_create_fill_mark(spec, 5000, 5000);
    if ((fill != nullptr) != cases[i].is_filled)
      test_report_failure("outline %s: expected is_filled = %d", cases[i].points,
                          cases[i].is_filled);
  }
}

static void
test_fill_inherits_the_kind_of_the_outline(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'marks': [{'kind': 'sea', 'points': [[15000, 0], [0, 15000]], 'radius': 300},"
      "{'kind': 'plateau', 'height': 9, 'radius': 300, 'points':"
      "[[1000, 11000], [1000, 1000], [11000, 1000], [2500, 2500], [2500, 9000]]}]}");
  g_autoptr(MhMark) fill = mh_terrain_spec_create_fill_mark(spec, 6000, 6000);
  g_assert_cmpint(fill->mark_class->kind, ==, MH_MARK_SEA);
  g_assert_cmpuint(fill->holes->len, ==, 1);
}

static void
test_move_handle(void) {
  g_autoptr(MhMark) line = mh_mark_new_for_class(mh_get_mark_class(MH_MARK_VALLEY),
                                                 (MhMarkPoint[]){{0, 0, 1}, {8000, 0, 1}}, 2);
  line->radius = 500;
  g_autoptr(GArray) handles = mh_mark_dup_handles(line);
  g_assert_cmpuint(handles->len, ==, 9);
  g_assert_cmpfloat(g_array_index(handles, MhMarkPoint, 3).x, ==, 3000);
  g_autoptr(MhMark) reshaped = mh_mark_move_handle(line, 3, 0, 700);
  double max_y = 0;
  for (const MhMarkPoint *point = reshaped->points;
       point < reshaped->points + reshaped->point_count; point++) {
    max_y = fmax(max_y, point->y);
    g_assert_true(point->y == 0 || fabs(point->x - 3000) < 1300);
  }
  g_assert_cmpfloat_with_epsilon(max_y, 700, 1);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/mark-editing/coast-matches-mask-at-every-sample",
                  test_coast_matches_mask_at_every_sample);
  g_test_add_func("/mark-editing/mask-on-the-command-line", test_mask_on_the_command_line);
  g_test_add_func("/mark-editing/later-marks-override-mask", test_later_marks_override_mask);
  g_test_add_func("/mark-editing/erasing", test_erasing);
  g_test_add_func("/mark-editing/filling", test_filling);
  g_test_add_func("/mark-editing/fill-needs-an-enclosing-outline",
                  test_fill_needs_an_enclosing_outline);
  g_test_add_func("/mark-editing/fill-inherits-the-kind-of-the-outline",
                  test_fill_inherits_the_kind_of_the_outline);
  g_test_add_func("/mark-editing/move-handle", test_move_handle);
  return test_run_all();
}
