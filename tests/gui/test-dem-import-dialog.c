/* The DEM import dialog: its report, its ambiguity prompts and the selection of a region. */
#include "app/dialogs/dem-import-dialog.h"
#include "dem/fixtures.h"
#include "gui/window-driver.h"

static GtkWindow *
focus_dialog(void) {
  GtkWindow *dialog = gui_focus_window("Import DEM");
  TEST_WAIT_UNTIL(mh_map_view_has_frame(gui_get_top_view(dialog)));
  return dialog;
}

static GtkWindow *
open_dialog(MhWindow *window, const char *path) {
  mh_window_open_paths(window, (const char *[]){path, nullptr});
  return focus_dialog();
}

static bool
is_label_visible(GtkWindow *dialog, const char *id) {
  return gtk_widget_get_mapped(gui_get_widget_by_id(dialog, id));
}

static bool
is_reported(GtkWindow *dialog, const char *text) {
  return is_label_visible(dialog, "report_label") &&
         strstr(gui_get_label_text(dialog, "report_label"), text);
}

static const MhBaseDem *
wait_for_import(MhWindow *window) {
  TEST_WAIT_UNTIL(!gui_lookup_window("Import DEM"));
  gui_set_focus(window);
  gui_wait_until_idle(window);
  g_assert_nonnull(gui_get_spec(window)->base_dem);
  return gui_get_spec(window)->base_dem;
}

static const MhBaseDem *
accept_dialog(MhWindow *window, GtkWindow *dialog, const char *button_label) {
  TEST_WAIT_UNTIL(!mh_dem_import_dialog_is_busy(MH_DEM_IMPORT_DIALOG(dialog)));
  gui_click_button(dialog, button_label);
  return wait_for_import(window);
}

static void
test_inferred_metadata_and_corrections_are_reported(void) {
  static const char *const CASES[][2] = {
      {INPUT_DIRECTORY "rgb-planar.raw", "129 × 129 samples of uint8"},
      {INPUT_DIRECTORY "terrarium-one-void.png", "“terrarium”"},
      {INPUT_DIRECTORY "clipped-to-outline.tif", "Filling NoData"},
      {INPUT_DIRECTORY "zero-border-undeclared.tif", "Cropping a border"},
      {"coast.tif", "synthetic sea floor"}};
  run_python("save_tiff('coast.tif', np.maximum(3 * (x - 40), 0), gdal.GDT_Int16)\n");
  MhWindow *window = gui_open_json("{'size': 33}");
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    GtkWindow *dialog = open_dialog(window, CASES[i][0]);
    g_assert_true(is_label_visible(dialog, "report_label"));
    g_assert_false(is_label_visible(dialog, "ambiguity_label"));
    assert_contains(gui_get_label_text(dialog, "report_label"), CASES[i][1]);
    if (strstr(CASES[i][0], "zero-border")) /* The report is of the cropped region. */
      TEST_WAIT_UNTIL(!is_reported(dialog, "Filling NoData"));
    gtk_window_close(dialog);
  }
  gui_close_window(window);
}

static void
test_outliers_can_be_kept(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  GtkWindow *dialog = open_dialog(window, INPUT_DIRECTORY "N42W072-spikes.hgt");
  assert_contains(gui_get_label_text(dialog, "report_label"), "Repairing 3 isolated outliers");
  gui_click_widget(gui_find_widget(dialog, GTK_TYPE_SWITCH, "Keep outliers"), 0.5, 0.5);
  TEST_WAIT_UNTIL(!is_reported(dialog, "outliers"));
  g_assert_cmpfloat(mh_grid_compute_range(accept_dialog(window, dialog, "Use All")->heights).max, >,
                    2000);
  gui_close_window(window);
}

static void
test_ambiguous_file_is_previewed(void) {
  run_python("v = z * 100; rgb = np.dstack([v >> 16, v >> 8 & 255, v & 255]).astype('u1')\n"
             "open('either.ppm', 'wb').write(b'P6 120 90 255 ' + rgb.tobytes())\n");
  MhWindow *window = gui_open_json("{'size': 33}");
  GtkWindow *dialog = open_dialog(window, "either.ppm");
  g_assert_true(is_label_visible(dialog, "ambiguity_label"));
  assert_contains(gui_get_label_text(dialog, "ambiguity_label"), "as a GSI tile");
  gui_select_choice(dialog, "Encoding", "GSI elevation tile");
  TEST_WAIT_UNTIL(!is_label_visible(dialog, "ambiguity_label"));
  g_assert_cmpfloat_with_epsilon(accept_dialog(window, dialog, "Use All")->heights->samples[0],
                                 compute_ramp_height(0, 0), 0.01);
  gui_close_window(window);
}

static void
test_typed_bounds_cross_the_prime_meridian(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  GtkWindow *dialog = open_dialog(window, INPUT_DIRECTORY "globe_from_0e.tif");
  static const char *const FIELDS[][2] = {
      {"South", "-5"}, {"North", "5"}, {"West", "-10"}, {"East", "10"}};
  for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
    gui_type_number(dialog, FIELDS[i][0], FIELDS[i][1]);
  accept_dialog(window, dialog, "Use Region");
  g_assert_cmpfloat_with_epsilon(gui_get_spec(window)->extent_x, 2226400, 5000);
  gui_close_window(window);
}

/* The ramp has 200 × 200 samples, this many metres apart. */
constexpr double CELL_SIZE = 50;

static GtkWindow *
open_ramp(MhWindow *window) {
  test_write_ascii_grid("ramp.asc",
                        (MhGridGeometry){.column_count = 200,
                                         .row_count = 200,
                                         .cell_size = CELL_SIZE,
                                         .origin_x = 1000,
                                         .origin_y = 20000},
                        compute_ramp_height);
  return open_dialog(window, "ramp.asc");
}

static void
drag_between_cells(GtkWindow *dialog, int start_column, int start_row, int end_column,
                   int end_row) {
  GUI_DRAW_STROKE(gui_get_top_view(dialog), start_column * CELL_SIZE, start_row * CELL_SIZE,
                  end_column * CELL_SIZE, end_row * CELL_SIZE);
}

static void
test_square_selection_moves_and_resizes(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  GtkWindow *dialog = open_ramp(window);
  drag_between_cells(dialog, 29, 26, 64, 44);
  drag_between_cells(dialog, 47, 44, 82, 79);
  drag_between_cells(dialog, 99, 96, 134, 106);
  gui_send_shortcuts("Return");
  wait_for_import(window);
  gui_wait_for_title(window, "• ramp");
  const MhGrid *heights = gui_get_surface(window)->heights;
  MhRange range = mh_grid_compute_range(heights);
  g_assert_cmpint(heights->geometry.column_count, ==, heights->geometry.row_count);
  g_assert_cmpfloat_with_epsilon(range.min, compute_ramp_height(64, 61), 15);
  g_assert_cmpfloat_with_epsilon(range.max, compute_ramp_height(134, 131), 15);
  g_assert_cmpfloat(heights->samples[0], ==, range.min);
  gui_close_window(window);
}

static void
test_shift_selects_any_rectangle(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  GtkWindow *dialog = open_ramp(window);
  x_press_key("shift");
  drag_between_cells(dialog, 187, 100, 7, 40);
  x_release_key("shift");
  accept_dialog(window, dialog, "Use Region");
  const MhGridGeometry *geometry = &gui_get_surface(window)->heights->geometry;
  g_assert_cmpfloat_with_epsilon(geometry->column_count, 3 * geometry->row_count, 10);
  gui_close_window(window);
}

static MhProject *
save_and_load(MhWindow *window, const char *name) {
  g_autofree char *path = g_strconcat(name, ".molehill", nullptr);
  bool has_path = test_file_exists(path);
  gui_send_shortcuts("ctrl+s");
  if (!has_path)
    gui_choose_file(window, "Save As", name);
  gui_wait_for_title(window, name);
  return test_load_project(path);
}

static void
test_marks_follow_a_new_region_of_two_tiles(void) {
  constexpr double METRES_PER_COLUMN = 77.5;
  test_write_ascii_grid("all.asc",
                        (MhGridGeometry){.column_count = 200,
                                         .row_count = 100,
                                         .cell_size = 0.001,
                                         .origin_x = 10,
                                         .origin_y = 46},
                        compute_ramp_height);
  for (int column = 0; column <= 100; column += 100)
    test_check_command(
        "gdal_translate -q -of BT -a_srs EPSG:4326 -srcwin %d 0 100 100 all.asc t%d.bt", column,
        column);
  MhWindow *window =
      mh_window_new(gui_get_application(), (const char *[]){"t0.bt", "t100.bt", nullptr});
  gtk_window_present(GTK_WINDOW(window));
  GtkWindow *dialog = focus_dialog();
  gui_type_number(dialog, "West", "10.08");
  gui_type_number(dialog, "East", "10.15");
  gui_send_shortcuts("alt+u");
  wait_for_import(window);
  GUI_DRAW_STROKE(gui_get_top_view(window), 2000, 5000);
  g_autoptr(MhProject) first = save_and_load(window, "joined");
  g_assert_cmpfloat_with_epsilon(first->spec->base_dem->heights->samples[0],
                                 compute_ramp_height(80, 0),
                                 compute_ramp_height(80, 0) - compute_ramp_height(79, 0));
  g_assert_cmpfloat_with_epsilon(first->spec->extent_x, 70 * METRES_PER_COLUMN, 20);

  gui_send_shortcuts("ctrl+r");
  dialog = focus_dialog();
  gui_click_button(dialog, "Select All");
  gui_send_shortcuts("alt+u");
  wait_for_import(window);
  g_autoptr(MhProject) second = save_and_load(window, "joined");
  const MhMark *before = first->spec->marks->pdata[0];
  const MhMark *after = second->spec->marks->pdata[0];
  g_assert_cmpfloat_with_epsilon(after->points[0].x - before->points[0].x, 79.5 * METRES_PER_COLUMN,
                                 20);
  gui_close_window(window);
}

static void
test_scale_of_a_heightmap_is_typed(void) {
  test_check_command("pgmramp -lr 100 50 > gradient.pgm");
  MhWindow *window = gui_open_json("{'size': 33}");
  GtkWindow *dialog = open_dialog(window, "gradient.pgm");
  gui_type_number(dialog, mh_settings_find(mh_dem_scale_settings, "width")->label, "1980");
  gui_type_number(dialog, mh_settings_find(mh_dem_scale_settings, "high")->label, "255");
  accept_dialog(window, dialog, "Use All");
  g_autoptr(MhProject) project = save_and_load(window, "gradient");
  g_assert_cmpfloat(project->spec->extent_x, ==, 1980);
  g_assert_cmpfloat(project->spec->extent_y, ==, 980);
  g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(project->spec->base_dem->heights).max, 255,
                                 1);
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/dem-import-dialog/inferred-metadata-and-corrections-are-reported",
                  test_inferred_metadata_and_corrections_are_reported);
  g_test_add_func("/dem-import-dialog/outliers-can-be-kept", test_outliers_can_be_kept);
  g_test_add_func("/dem-import-dialog/ambiguous-file-is-previewed",
                  test_ambiguous_file_is_previewed);
  g_test_add_func("/dem-import-dialog/typed-bounds-cross-the-prime-meridian",
                  test_typed_bounds_cross_the_prime_meridian);
  g_test_add_func("/dem-import-dialog/square-selection-moves-and-resizes",
                  test_square_selection_moves_and_resizes);
  g_test_add_func("/dem-import-dialog/shift-selects-any-rectangle",
                  test_shift_selects_any_rectangle);
  g_test_add_func("/dem-import-dialog/marks-follow-a-new-region-of-two-tiles",
                  test_marks_follow_a_new_region_of_two_tiles);
  g_test_add_func("/dem-import-dialog/scale-of-a-heightmap-is-typed",
                  test_scale_of_a_heightmap_is_typed);
  return test_run_all();
}
