/* Choosing, showing and removing the exemplar of the map and of a region. */
#include "app/dialogs/dem-import-dialog.h"
#include "gui/window-driver.h"

static const char SAMPLE_PATH[] = SOURCE_DIR "/data/samples/jacksboro.tif";

static GtkWindow *
focus_dialog(const char *title) {
  GtkWindow *dialog = gui_focus_window(title);
  TEST_WAIT_UNTIL(mh_map_view_has_frame(gui_get_top_view(dialog)));
  return dialog;
}

static void
accept_dialog(MhWindow *window, const char *title, const char *button_label) {
  GtkWindow *dialog = gui_lookup_window(title);
  TEST_WAIT_UNTIL(!mh_dem_import_dialog_is_busy(MH_DEM_IMPORT_DIALOG(dialog)));
  gui_click_button(dialog, button_label);
  TEST_WAIT_UNTIL(!gui_lookup_window(title));
  gui_set_focus(window);
  gui_wait_until_idle(window);
}

static void
test_sample_selection_is_used_and_removed(void) {
  MhWindow *window = gui_open_json("{'size': 65, 'relief': 100}");
  g_autoptr(MhGrid) heights = mh_grid_ref(gui_get_surface(window)->heights);
  gui_activate_action(window, "sample-exemplar::map");
  GUI_DRAW_STROKE(gui_get_top_view(focus_dialog("Choose Exemplar")), 2000, 3000, 14000, 15000);
  accept_dialog(window, "Choose Exemplar", "Use as Exemplar");
  const MhTerrainSpec *spec = gui_get_spec(window);
  g_assert_null(spec->base_dem);
  g_assert_true(isnan(spec->relief));
  g_assert_cmpfloat_with_epsilon(mh_exemplar_get_max_extent(spec->exemplar), 12000, 300);
  gui_assert_undo_and_redo(window, heights);

  gui_wait_for_text(window, "^jacksboro.tif, ");
  gui_click_button(window, "Remove Exemplar");
  g_assert_null(gui_get_spec(window)->exemplar);
  g_assert_cmpstr(gui_get_undo_name(window), ==, "Remove Exemplar");
  gui_close_window(window);
}

static void
test_opened_dem_is_used_for_the_next_region(void) {
  MhWindow *window = gui_open_json("{'size': 65}");
  mh_window_open_paths(window, (const char *[]){SAMPLE_PATH, nullptr});
  focus_dialog("Import DEM");
  accept_dialog(window, "Import DEM", "For a Region");
  g_assert_cmpstr(gui_get_active_tool(window)->name, ==, "region");
  GUI_DRAW_STROKE(gui_get_top_view(window), 8000, 15000, 20000, 15000);
  g_assert_null(gui_get_spec(window)->exemplar);
  g_assert_cmpstr(gui_get_mark(window, 0)->exemplar->source_name, ==, "jacksboro.tif");
  gui_close_window(window);
}

static void
test_small_selection_is_refused(void) {
  MhWindow *window = gui_open_json("{'size': 65}");
  gui_activate_action(window, "choose-exemplar::map");
  gui_submit_file_chooser("Open an Exemplar", SAMPLE_PATH);
  GtkWindow *dialog = focus_dialog("Choose Exemplar");
  GUI_DRAW_STROKE(gui_get_top_view(dialog), 5000, 5000, 7000, 7000);
  gui_wait_for_text(dialog, "^the exemplar is too small");
  GtkWidget *accept_button = gui_find_widget(dialog, GTK_TYPE_BUTTON, "Use as Exemplar");
  g_assert_false(gtk_widget_get_sensitive(accept_button));
  g_assert_null(gui_get_spec(window)->exemplar);

  GUI_DRAW_STROKE(gui_get_top_view(dialog), 12000, 12000, 24000, 24000);
  accept_dialog(window, "Choose Exemplar", "Use as Exemplar");
  g_assert_nonnull(gui_get_spec(window)->exemplar);
  gui_close_window(window);
}

static void
test_small_selection_of_opened_dem_is_refused(void) {
  MhWindow *window = gui_open_json("{'size': 65}");
  mh_window_open_paths(window, (const char *[]){SAMPLE_PATH, nullptr});
  GtkWindow *dialog = focus_dialog("Import DEM");
  GUI_DRAW_STROKE(gui_get_top_view(dialog), 5000, 5000, 7000, 7000);
  gui_click_button(dialog, "For the Map");
  gui_wait_for_text(gui_focus_window("Could Not Use the Region"), "too small");
  gui_dismiss_dialog("Could Not Use the Region");
  gtk_window_close(dialog);
  g_assert_null(gui_get_spec(window)->exemplar);
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/exemplars/sample-selection-is-used-and-removed",
                  test_sample_selection_is_used_and_removed);
  g_test_add_func("/exemplars/opened-dem-is-used-for-the-next-region",
                  test_opened_dem_is_used_for_the_next_region);
  g_test_add_func("/exemplars/small-selection-is-refused", test_small_selection_is_refused);
  g_test_add_func("/exemplars/small-selection-of-opened-dem-is-refused",
                  test_small_selection_of_opened_dem_is_refused);
  return test_run_all();
}
