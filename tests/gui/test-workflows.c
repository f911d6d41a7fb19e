/* End-to-end editing sessions, from an empty map to saved and exported files. */
#include "gui/export-driver.h"
#include "support/mark-constraints.h"

static void
assert_constraints_hold(MhWindow *window) {
  const MhGrid *heights = gui_get_surface(window)->heights;
  g_autofree char *violation = find_violated_constraint(gui_get_spec(window), heights);
  g_assert_cmpstr(violation, ==, nullptr);
}

/* Saves and closes `window`, and asserts that a new window shows the same surface. */
static MhWindow *
save_and_reopen(MhWindow *window, const char *name) {
  g_auto(MhSurface) expected = {};
  mh_surface_init_shared(&expected, gui_get_surface(window));
  gui_send_shortcuts("ctrl+s");
  gui_choose_file(window, "Save As", name);
  gui_send_shortcuts("ctrl+w");
  TEST_WAIT_UNTIL(!gui_lookup_window("Molehill"));
  window = gui_open_window(name);
  assert_grids_equal(gui_get_surface(window)->heights, expected.heights);
  assert_grids_equal(gui_get_surface(window)->river_coverage, expected.river_coverage);
  return window;
}

static void
paint_island(MhWindow *window) {
  MhMapView *top_view = gui_get_top_view(window);
  gui_click_button(window, "Sea");
  GUI_DRAW_STROKE(top_view, 0, 0, 4032, 0, 4032, 4032, 0, 4032, 0, 0);
  GUI_DRAW_STROKE(top_view, 3900, 3900, 3200, 3200);
  gui_click_button(window, "Peak");
  GUI_DRAW_STROKE(top_view, 1100, 2400, 1300, 2800, 1700, 3000);
  gui_type_number(window, "Radius", "700");
  gui_type_number(window, "Height", "520");
  GUI_DRAW_STROKE(top_view, 1600, 1400);
  gui_send_shortcuts("v");
  GUI_DRAW_STROKE(top_view, 2200, 2200, 2600, 2500, 3150, 3150);
  gui_send_shortcuts("f");
  gui_type_number(window, "Height", "12");
  GUI_DRAW_STROKE(top_view, 3200, 2200);
}

static void
test_island_from_marks(void) {
  MhWindow *window = gui_open_window(nullptr);
  gui_send_shortcuts("ctrl+n");
  GtkWindow *dialog = gui_focus_window("New Map");
  gui_type_number(dialog, "Extent X", "4032");
  gui_click_button(dialog, "Create");
  gui_set_focus(window);
  g_assert_cmpfloat(gui_get_spec(window)->extent_y, ==, 4032);
  gui_type_number(window, "Seed", "3");
  gui_wait_until_idle(window);
  paint_island(window);
  g_assert_cmpuint(gui_get_spec(window)->marks->len, ==, 6);

  for (int seed = 11; seed <= 15; seed++) {
    g_autofree char *seed_text = g_strdup_printf("%d", seed);
    gui_type_number(window, "Seed", seed_text);
    g_assert_cmpint(gui_get_spec(window)->seed, ==, seed);
    g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(gui_get_surface(window)->heights).max, 520,
                                   0.5);
    assert_constraints_hold(window);
  }

  g_autoptr(MhGrid) before = mh_grid_copy(gui_get_surface(window)->heights);
  gui_click_button(window, "Smooth");
  GUI_DRAW_STROKE(gui_get_top_view(window), 3000, 2000, 2600, 1700, 2200, 1600);
  g_assert_cmpstr(gui_get_undo_name(window), ==, "Smooth Terrain");
  gui_assert_undo_and_redo(window, before);

  window = save_and_reopen(window, "island.molehill");
  gui_click_button(window, "Select");
  GUI_DRAW_STROKE(gui_get_top_view(window), 3200, 2200, 3000, 1500, 3100, 1000);
  g_assert_cmpstr(gui_get_undo_name(window), ==, "Move Mark");
  g_assert_cmpfloat_with_epsilon(gui_sample_height(window, 3100, 1000), 12, 0.5);
  g_assert_cmpfloat(fabsf(gui_sample_height(window, 3200, 2200) - 12), >, 0.5);
  gui_close_window(window);
}

static int
count_land_sea_changes(const MhGrid *a, const MhGrid *b) {
  int count = 0;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&a->geometry); i++)
    count += (a->samples[i] > 0) != (b->samples[i] > 0);
  return count;
}

static void
load_continent_mask(MhWindow *window) {
  test_check_command("cp '%s/data/samples/continent-coast.png' coast.png", SOURCE_DIR);
  gui_click_button(window, "Map");
  gui_click_button(window, "Load Water Mask");
  gui_choose_file(window, "Load Water Mask", "coast.png");
  gui_click_button(window, "Map Size");
  GtkWindow *dialog = gui_focus_window("Map Size");
  gui_type_number(dialog, "Extent X", "900000");
  gui_click_button(dialog, "Apply");
  gui_set_focus(window);
  gui_wait_until_idle(window);
  g_assert_cmpfloat(gui_get_spec(window)->extent_y, ==, 600000);
}

static void
test_continent_from_water_mask(void) {
  MhWindow *window = gui_open_window(nullptr);
  MhMapView *top_view = gui_get_top_view(window);
  load_continent_mask(window);
  g_autoptr(MhGrid) initial = mh_grid_copy(gui_get_surface(window)->heights);
  gui_type_number(window, "Radius", "45000");
  GUI_DRAW_STROKE(top_view, 250000, 220000, 290000, 380000);
  GUI_DRAW_STROKE(top_view, 560000, 230000, 660000, 260000);
  gui_send_shortcuts("l");
  gui_type_number(window, "Radius", "15000");
  gui_type_number(window, "Height", "400");
  GUI_DRAW_STROKE(top_view, 420000, 280000);
  gui_send_shortcuts("v");
  gui_type_number(window, "Radius", "14000");
  GUI_DRAW_STROKE(top_view, 500000, 340000, 520000, 420000, 520000, 540000);
  assert_constraints_hold(window);
  g_assert_cmpint(count_land_sea_changes(initial, gui_get_surface(window)->heights), ==, 0);
  g_autoptr(MhGrid) basin =
      mh_grid_crop(gui_get_surface(window)->river_coverage,
                   mh_grid_geometry_get_window(&initial->geometry, 400000, 330000, 490000, 480000));
  g_assert_cmpfloat(mh_grid_compute_range(basin).max, >, 0.1);

  gui_send_shortcuts("a");
  GUI_DRAW_STROKE(top_view, 510000, 380000, 400000, 330000, 270000, 300000);
  g_assert_cmpstr(gui_get_label_text(window, "conflict_label"), ==,
                  "Peak (mark 1) is overridden by Valley (mark 4)");
  gui_send_shortcuts("ctrl+z");

  MhGridWindow south = mh_grid_geometry_get_window(&initial->geometry, 0, 330000, 900000, 600000);
  g_autoptr(MhGrid) before = mh_grid_crop(gui_get_surface(window)->heights, south);
  gui_send_shortcuts("l");
  gui_type_number(window, "Radius", "8000");
  gui_click_button(window, "Auto");
  GUI_DRAW_STROKE(top_view, 400000, 140000);
  g_autoptr(MhGrid) after = mh_grid_crop(gui_get_surface(window)->heights, south);
  g_assert_cmpfloat(gui_sample_height(window, 400000, 140000), <, gui_get_mark(window, 4)->height);
  g_assert_cmpfloat(test_compute_rms_difference(before, after), <, 0.01);

  gui_send_shortcuts("c");
  gui_close_window(save_and_reopen(window, "continent.molehill"));
  test_check_command("molehill-cli export continent.molehill contours.png --view top --size 512");
  test_check_command(
      "molehill-cli export continent.molehill plain.png --view top --size 512 --contours false");
  g_assert_false(test_are_files_equal("contours.png", "plain.png"));
}

static void
paint_peak_and_sea(MhWindow *window) {
  MhMapView *top_view = gui_get_top_view(window);
  XArea centre = gui_get_probe_area(top_view, 14300, 15300);
  XArea isometric_view = gui_get_screen_area(gui_get_isometric_view(window));
  TEST_WAIT_UNTIL(gui_count_green_pixels(isometric_view) > 0);
  TEST_WAIT_UNTIL(gui_count_blue_pixels(centre) <= 200);
  GUI_DRAW_STROKE(top_view, 22500, 5700);
  gui_wait_for_title(window, "• map");
  TEST_WAIT_UNTIL(gui_count_blue_pixels(isometric_view) <= 1000); /* only rivers */

  /* Both views update while the button is still down. */
  gui_send_shortcuts("s");
  gui_move_to_map_point(top_view, 1600, 15300);
  x_press_button(X_BUTTON_LEFT);
  gui_move_to_map_point(top_view, 5100, 15300);
  gui_move_to_map_point(top_view, 15700, 15300);
  TEST_WAIT_UNTIL(gui_count_blue_pixels(centre) >= 1300);
  TEST_WAIT_UNTIL(gui_count_blue_pixels(isometric_view) >= 3000);
  x_release_button(X_BUTTON_LEFT);

  gui_send_shortcuts("ctrl+z");
  TEST_WAIT_UNTIL(gui_count_blue_pixels(centre) <= 200);
  gui_send_shortcuts("ctrl+z");
  gui_wait_for_title(window, "map");
  gui_send_shortcuts("ctrl+shift+z ctrl+shift+z");
  TEST_WAIT_UNTIL(gui_count_blue_pixels(centre) >= 1300);
}

/* The suffix of `name` selects the format. */
static void
export_with_keyboard(MhWindow *window, const char *name) {
  GtkWindow *dialog = gui_open_export_dialog(nullptr);
  gui_send_shortcuts("Return");
  gui_submit_file_chooser("Export As", name);
  gui_wait_for_export_dialog(dialog);
  g_assert_true(test_file_exists(name));
  gui_dismiss_dialog("Export");
  gui_set_focus(window);
}

static void
test_paint_save_reopen_export(void) {
  MhWindow *window = gui_open_json("{'size': 513}");
  paint_peak_and_sea(window);
  gui_send_shortcuts("n ctrl+s");
  gui_choose_file(window, "Save As", "painted");
  gui_wait_for_title(window, "painted");

  g_autoptr(MhProject) saved = test_load_project("painted.molehill");
  g_assert_cmpuint(saved->spec->marks->len, ==, 2);
  g_assert_cmpint(saved->spec->seed, !=, 1);
  const MhMark *peak = saved->spec->marks->pdata[0];
  const MhMark *sea = saved->spec->marks->pdata[1];
  g_assert_cmpint(peak->mark_class->kind, ==, MH_MARK_PEAK);
  g_assert_cmpint(peak->point_count, ==, 1);
  g_assert_cmpint(sea->mark_class->kind, ==, MH_MARK_SEA);
  g_assert_cmpfloat_with_epsilon(peak->points[0].x, 22500, 150);
  g_assert_cmpfloat_with_epsilon(peak->points[0].y, 5700, 150);
  g_assert_null(find_violated_constraint(saved->spec, saved->terrain->surface.heights));

  gui_send_shortcuts("ctrl+n");
  gui_focus_window("New Map");
  gui_send_shortcuts("Return");
  gui_wait_for_title(window, "Untitled");
  gui_send_shortcuts("ctrl+o");
  gui_choose_file(window, "Open", "painted.molehill");
  gui_wait_for_title(window, "painted");
  export_with_keyboard(window, "painted.tif");
  export_with_keyboard(window, "painted.pi1");
  export_with_keyboard(window, "painted.3d");
  gui_wait_for_title(window, "• painted");
  gui_send_shortcuts("ctrl+s");
  gui_wait_for_title(window, "painted");
  gui_close_window(window);

  g_autoptr(MhGrid) exported = test_read_raster("painted.tif");
  assert_grids_equal(exported, saved->terrain->surface.heights);
  test_check_command("molehill-cli export painted.molehill cli.pi1");
  g_assert_true(test_are_files_equal("cli.pi1", "painted.pi1"));
  test_check_command("molehill-cli export painted.molehill cli.3d");
  g_assert_true(test_are_files_equal("cli.3d", "painted.3d"));
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/workflows/island-from-marks", test_island_from_marks);
  g_test_add_func("/workflows/continent-from-water-mask", test_continent_from_water_mask);
  g_test_add_func("/workflows/paint-save-reopen-export", test_paint_save_reopen_export);
  return test_run_all();
}
