/* The side panels, the status bar, and the map size and water mask dialogs. */
#include "app/views/map-decorations.h"
#include "app/widgets/settings-form.h"
#include "gui/window-driver.h"

static void
test_density_slider_sets_the_forest_amount(void) {
  MhWindow *window = gui_open_json("{'size': 65}");
  gui_send_shortcuts("w");
  gtk_range_set_value(gui_find_widget(window, GTK_TYPE_SCALE, "Density"), 0.25);
  GUI_DRAW_STROKE(gui_get_top_view(window), 9000, 9000);
  g_assert_cmpfloat(gui_get_mark(window, 0)->amount, ==, 0.25);
  gui_close_window(window);
}

static void
test_status_bar_and_legend_follow_the_terrain(void) {
  MhWindow *window = gui_open_json("{'size': 129, 'relief': 2300}");
  const MhScene *scene = mh_document_get_scene(mh_window_get_document(window));
  g_assert_cmpfloat(scene->colour_ramp_range.max, >, scene->height_range.max);
  g_assert_cmpfloat(mh_decorations_get_legend_range(scene).max, ==,
                    mh_grid_compute_range(scene->surface.heights).max);
  static const struct {
    const char *key, *height, *expected;
  } CASES[] = {{"f", "4321", "Height 4321 m"}, {"4", "1234", "Height 1234 m"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    gui_send_shortcuts(CASES[i].key);
    gui_type_number(window, "Radius", "3000");
    gui_type_number(window, "Height", CASES[i].height);
    GUI_DRAW_STROKE(gui_get_top_view(window), 15000, 15000);
    assert_contains(gui_get_label_text(window, "position_label"), CASES[i].expected);
  }
  gui_send_shortcuts("ctrl+z");
  gui_wait_until_idle(window);
  assert_contains(gui_get_label_text(window, "position_label"), CASES[0].expected);
  gui_close_window(window);
}

static void
test_fill_without_an_outline_has_no_effect(void) {
  MhWindow *window =
      gui_open_json("{'extent': [1008, 1008], 'size': 129, 'marks': ["
                    "{'kind': 'plateau', 'points': [[150, 750]], 'radius': 80, 'height': 35},"
                    "{'kind': 'lake', 'points': [[504, 600]], 'radius': 70, 'height': 15}]}");
  gui_send_shortcuts("b");
  GUI_DRAW_STROKE(gui_get_top_view(window), 500, 200);
  g_assert_cmpuint(gui_get_spec(window)->marks->len, ==, 2);
  gui_find_widget(window, GTK_TYPE_LABEL, "Paint an outline first, and click inside it");
  gui_close_window(window);
}

static void
set_resolution(MhWindow *window, int resolution) {
  g_autofree char *text = g_strdup_printf("%d", resolution);
  gui_send_shortcuts("ctrl+i");
  GtkWindow *dialog = gui_focus_window("Map Size");
  gui_type_number(dialog, "Resolution", text);
  gui_click_button(dialog, "Apply");
  gui_set_focus(window);
  TEST_WAIT_UNTIL(gui_get_spec(window)->resolution == resolution);
  gui_wait_until_idle(window);
}

static void
test_stroke_at_lower_resolution_preserves_sculpt_layer(void) {
  MhWindow *window = gui_open_json("{'size': 513}");
  gui_send_shortcuts("5");
  GUI_DRAW_STROKE(gui_get_top_view(window), 5000, 5000, 12000, 6000);
  g_autoptr(MhGrid) before = mh_grid_copy(gui_get_surface(window)->heights);
  set_resolution(window, 65);
  gui_send_shortcuts("1");
  GUI_DRAW_STROKE(gui_get_top_view(window), 24000, 24000);
  set_resolution(window, 513);
  g_autoptr(MhGrid) after = mh_grid_copy(gui_get_surface(window)->heights);
  MhGridWindow north = mh_grid_geometry_get_window(&before->geometry, 0, 0, 30000, 15000);
  g_autoptr(MhGrid) expected = mh_grid_crop(before, north);
  g_autoptr(MhGrid) actual = mh_grid_crop(after, north);
  assert_grids_equal(actual, expected);
  g_assert_cmpfloat(mh_grid_sample_at_world(after, 24000, 24000), >,
                    mh_grid_sample_at_world(before, 24000, 24000) + 1);
  gui_close_window(window);
}

static GtkWidget *
find_preview(GtkWindow *dialog) {
  return gui_find_widget(dialog, GTK_TYPE_DRAWING_AREA, "Click, or use the arrow keys and Space");
}

static void
accept_water_mask(MhWindow *window, GtkWindow *dialog) {
  gui_click_button(dialog, "Use");
  gui_set_focus(window);
}

static bool
is_land_at(MhWindow *window, double x, double y) {
  return gui_sample_height(window, x, y) > 0;
}

static void
load_water_mask(const char *name) {
  gui_send_shortcuts("ctrl+m");
  gui_submit_file_chooser("Load Water Mask", name);
}

static void
test_outline_mask_prompts_for_sea_points(void) {
  test_check_command(
      "pgmmake 1 100 100 | pnmmargin -black 1 | pnmmargin -white 49 | pnmtopng > outline.png");
  MhWindow *window = gui_open_json("{'size': 129}");
  load_water_mask("outline.png");
  GtkWindow *dialog = gui_focus_window("Choose the Sea");
  g_assert_false(gtk_widget_is_sensitive(gui_find_widget(dialog, GTK_TYPE_BUTTON, "Use")));
  g_assert_null(gui_get_spec(window)->mask);
  gui_click_widget(find_preview(dialog), 0.5, 0.5);
  gui_click_button(dialog, "Remove Last Point");
  gui_click_widget(find_preview(dialog), 0.1, 0.1);
  accept_water_mask(window, dialog);
  g_assert_true(is_land_at(window, 15000, 15000));
  g_assert_false(is_land_at(window, 3000, 27000));
  gui_close_window(window);
}

static void
test_guessed_mask_is_reported_and_can_be_corrected(void) {
  test_check_command(
      "ppmmake rgb:22/b1/4c 100 100 | pnmmargin -color rgb:00/a2/e8 50 | pnmtopng > colour.png");
  MhWindow *window = gui_open_json("{'size': 129}");
  load_water_mask("colour.png");
  g_assert_true(is_land_at(window, 15000, 15000));
  gui_find_widget(window, GTK_TYPE_LABEL, "Blue was taken as sea, which leaves 25% land");
  gui_click_button(window, "Choose the Sea");
  GtkWindow *dialog = gui_focus_window("Choose the Sea");
  gtk_widget_grab_focus(find_preview(dialog));
  gui_send_shortcuts("Left space");
  accept_water_mask(window, dialog);
  g_assert_false(is_land_at(window, 15000, 15000));
  g_assert_true(is_land_at(window, 3000, 27000));
  gui_close_window(window);
}

static void
store_value(const MhSetting *, double value, void *data) {
  *(double *)data = value;
}

static void
test_automatic_value_without_a_number_is_blank(void) {
  static const MhSetting SETTINGS[] = {{.name = "line",
                                        .type = MH_SETTING_REAL,
                                        .label = "Line",
                                        .help = "Help",
                                        .min = -900,
                                        .max = 900,
                                        .null_keyword = "auto"},
                                       {}};
  double value = NAN;
  GtkWidget *group = adw_preferences_group_new();
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "title", "Form", "child", group, nullptr);
  MhSettingsForm *form = mh_settings_form_new(SETTINGS, store_value, &value);
  mh_settings_form_add_all_rows(form, ADW_PREFERENCES_GROUP(group));
  mh_settings_form_set_values(form, &value, &value);
  gtk_window_present(window);
  gui_focus_window("Form");
  GtkEditable *entry = GTK_EDITABLE(gui_find_widget(window, GTK_TYPE_SPIN_BUTTON, "Line"));
  gui_type_number(window, "Line", "");
  g_assert_cmpstr(gtk_editable_get_text(entry), ==, "");
  g_assert_true(isnan(value));
  gui_type_number(window, "Line", "0");
  g_assert_cmpfloat(value, ==, 0);
  g_assert_cmpstr(gtk_editable_get_text(entry), ==, "0");
  mh_settings_form_free(form);
  gtk_window_destroy(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/panels/density-slider-sets-the-forest-amount",
                  test_density_slider_sets_the_forest_amount);
  g_test_add_func("/panels/status-bar-and-legend-follow-the-terrain",
                  test_status_bar_and_legend_follow_the_terrain);
  g_test_add_func("/panels/fill-without-an-outline-has-no-effect",
                  test_fill_without_an_outline_has_no_effect);
  g_test_add_func("/panels/stroke-at-lower-resolution-preserves-sculpt-layer",
                  test_stroke_at_lower_resolution_preserves_sculpt_layer);
  g_test_add_func("/panels/outline-mask-prompts-for-sea-points",
                  test_outline_mask_prompts_for_sea_points);
  g_test_add_func("/panels/guessed-mask-is-reported-and-can-be-corrected",
                  test_guessed_mask_is_reported_and_can_be_corrected);
  g_test_add_func("/panels/automatic-value-without-a-number-is-blank",
                  test_automatic_value_without_a_number_is_blank);
  return test_run_all();
}
