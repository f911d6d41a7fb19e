/* The windows fit a screen of 1024 × 768 pixels. */
#include "base/i18n.h"
#include "gui/window-driver.h"

static void
assert_fits_small_screen(GtkWindow *window) {
  GtkRequisition minimum_size;
  gtk_widget_get_preferred_size(GTK_WIDGET(window), &minimum_size, nullptr);
  g_assert_cmpint(minimum_size.width, <=, 1024);
  g_assert_cmpint(minimum_size.height, <=, 700);
}

static void
set_language(const char *language) {
  g_setenv("LANGUAGE", language, true);
  mh_i18n_init(); /* invalidates gettext's cache */
}

/* GLib decides once, at the first message, whether to translate at all. */
static void
enable_translation(void) {
  set_language("de");
  g_assert_cmpstr(g_dgettext(nullptr, "Peak"), ==, "Gipfel");
  set_language("en");
}

static void
test_minimum_size_in_each_language(void) {
  static const char *const LANGUAGES[][4] = {{"de", "Gipfel", "Neue Karte", "Exportieren"},
                                             {"fr", "Sommet", "Nouvelle carte", "Exporter"},
                                             {"en", "Peak", "New Map", "Export"}};
  for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++) {
    set_language(LANGUAGES[i][0]);
    MhWindow *window = gui_open_json("{'size': 33}");
    gui_find_widget(window, GTK_TYPE_TOGGLE_BUTTON, LANGUAGES[i][1]);
    assert_fits_small_screen(GTK_WINDOW(window));
    gui_send_shortcuts("ctrl+5");
    assert_fits_small_screen(GTK_WINDOW(window));
    gui_send_shortcuts("ctrl+2 ctrl+e");
    assert_fits_small_screen(gui_focus_window(LANGUAGES[i][3]));
    gui_dismiss_dialog(LANGUAGES[i][3]);
    gui_set_focus(window);
    gui_send_shortcuts("ctrl+n");
    assert_fits_small_screen(gui_focus_window(LANGUAGES[i][2]));
    gui_dismiss_dialog(LANGUAGES[i][2]);
    gui_close_window(window);
  }
}

static void
test_export_dialog_opens_within_the_screen(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  gui_send_shortcuts("ctrl+e");
  gui_focus_window("Export");
  g_assert_cmpint(x_get_window_area(x_find_window("Export")).width, <=, 1024);
  gui_dismiss_dialog("Export");
  gui_close_window(window);
}

static void
test_scrollbar_does_not_cover_export_options(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  gui_send_shortcuts("ctrl+e");
  GtkWindow *dialog = gui_focus_window("Export");
  gui_click_button(dialog, "Water");
  GtkScrolledWindow *pane = gui_get_widget_by_id(dialog, "options_pane");
  GtkWidget *scrollbar = gtk_scrolled_window_get_vscrollbar(pane);
  TEST_WAIT_UNTIL(gtk_widget_get_width(scrollbar) > 0);
  XArea options_area = gui_get_screen_area(gui_get_widget_by_id(dialog, "options_group"));
  g_assert_cmpint(options_area.x + options_area.width, <=, gui_get_screen_area(scrollbar).x);
  gui_dismiss_dialog("Export");
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  enable_translation();
  gui_start_application((GuiOptions){.has_small_screen = true});
  g_test_add_func("/small-screen/minimum-size-in-each-language",
                  test_minimum_size_in_each_language);
  g_test_add_func("/small-screen/export-dialog-opens-within-the-screen",
                  test_export_dialog_opens_within_the_screen);
  g_test_add_func("/small-screen/scrollbar-does-not-cover-export-options",
                  test_scrollbar_does_not_cover_export_options);
  return test_run_all();
}
