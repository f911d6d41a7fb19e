/* Desktop integration: accessibility, stored window state, dropped and recent files. */
#include "app/common/preferences.h"
#include "app/dialogs/export-dialog.h"
#include "gui/export-driver.h"

static bool
is_control(GtkWidget *widget) {
  GtkWidget *parent = gtk_widget_get_parent(widget);
  /* GTK itself labels and operates the children of these. */
  return (GTK_IS_BUTTON(widget) || GTK_IS_SPIN_BUTTON(widget) || GTK_IS_RANGE(widget) ||
          GTK_IS_SWITCH(widget) || ADW_IS_COMBO_ROW(widget) || MH_IS_MAP_VIEW(widget)) &&
         !GTK_IS_SPIN_BUTTON(parent) && !GTK_IS_SCROLLBAR(parent) &&
         !GTK_IS_WINDOW_CONTROLS(parent);
}

static bool
has_accessible_name(GtkWidget *control) {
  g_autoptr(GPtrArray) children = gui_list_widgets(control);
  for (guint i = 0; i < children->len; i++)
    if (GTK_IS_LABEL(children->pdata[i]))
      return true;
  GtkWidget *parent = gtk_widget_get_parent(control);
  return gtk_test_accessible_has_property(
      GTK_ACCESSIBLE(GTK_IS_MENU_BUTTON(parent) ? parent : control), GTK_ACCESSIBLE_PROPERTY_LABEL);
}

static bool
has_tooltip(GtkWidget *widget) {
  while (widget && !gtk_widget_get_has_tooltip(widget))
    widget = gtk_widget_get_parent(widget);
  return widget != nullptr;
}

/* The set of widgets that Tab focuses, with their ancestors. */
static GHashTable *
find_focusable_widgets(GtkWindow *window) {
  GHashTable *focusable = g_hash_table_new(nullptr, nullptr);
  for (int i = 0; i < 200; i++) {
    g_signal_emit_by_name(window, "move-focus", GTK_DIR_TAB_FORWARD);
    for (GtkWidget *focus = gtk_window_get_focus(window); focus;
         focus = gtk_widget_get_parent(focus))
      g_hash_table_add(focusable, focus);
  }
  return focusable;
}

static void
assert_controls_accessible(gpointer window) {
  /* The focus order follows the layout, which a finished preview changes. */
  if (MH_IS_EXPORT_DIALOG(window))
    gui_wait_for_export_dialog(window);
  gui_process_events();
  g_autoptr(GHashTable) focusable = find_focusable_widgets(window);
  /* Listed second, because Tab selects thumbnails, which can replace widgets in a row. */
  g_autoptr(GPtrArray) widgets = gui_list_widgets(window);
  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = widgets->pdata[i];
    if (!is_control(widget))
      continue;
    const char *icon =
        GTK_IS_BUTTON(widget) ? gtk_button_get_icon_name(GTK_BUTTON(widget)) : nullptr;
    bool is_tab = GTK_IS_STACK_SWITCHER(gtk_widget_get_parent(widget));
    if (!has_accessible_name(widget) || (icon && !has_tooltip(widget)) ||
        (gtk_widget_is_sensitive(widget) &&
         !g_hash_table_contains(focusable, is_tab ? gtk_widget_get_parent(widget) : widget)))
      test_report_failure("%s (%s) has no accessible name, has no tooltip, or cannot be focused",
                          G_OBJECT_TYPE_NAME(widget), gtk_widget_get_tooltip_text(widget));
    if (icon &&
        !gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()), icon))
      test_report_failure("the icon theme has no %s", icon);
  }
}

static void
test_controls_are_accessible(void) {
  static const char *const TOOLS_AND_TABS[][2] = {
      {"Flatten", "Terrain"}, {"Stamp", "Map"}, {"Peak", "View"}};
  static const char *const DIALOGS[][2] = {{"export", "Export"},
                                           {"new", "New Map"},
                                           {"map-size", "Map Size"},
                                           {"choose-seed", "Choose a Seed"}};
  MhWindow *window = gui_open_json("{'size': 33}");
  for (size_t i = 0; i < G_N_ELEMENTS(TOOLS_AND_TABS); i++) {
    gui_click_button(window, TOOLS_AND_TABS[i][0]);
    gui_click_button(gui_get_widget_by_id(window, "inspector"), TOOLS_AND_TABS[i][1]);
    assert_controls_accessible(window);
  }
  for (int layout = 5; layout >= 2; layout--) {
    g_autofree char *shortcut = g_strdup_printf("ctrl+%d", layout);
    gui_send_shortcuts(shortcut);
    assert_controls_accessible(window);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(DIALOGS); i++) {
    gui_activate_action(window, DIALOGS[i][0]);
    assert_controls_accessible(gui_focus_window(DIALOGS[i][1]));
    gui_dismiss_dialog(DIALOGS[i][1]);
  }
  gui_set_focus(window);
  gui_send_shortcuts("ctrl+question");
  gui_find_widget(gui_focus_window("Keyboard shortcuts"), GTK_TYPE_LABEL, "Save as");
  gui_dismiss_dialog("Keyboard shortcuts");
  gui_close_window(window);
}

static void
test_window_state_is_restored(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  gtk_window_set_default_size(GTK_WINDOW(window), 1100, 720);
  TEST_WAIT_UNTIL(gtk_widget_get_height(GTK_WIDGET(window)) <= 720);
  gui_send_shortcuts("ctrl+1 k ctrl+w");
  TEST_WAIT_UNTIL(!gui_lookup_window("Molehill"));
  window = gui_open_json("{'size': 33}");
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
  g_assert_cmpint(height, ==, 720);
  g_assert_cmpint(width, ==, 1100);
  g_assert_false(gtk_widget_get_visible(GTK_WIDGET(gui_get_isometric_view(window))));
  g_assert_false(mh_tool_manager_get_marks_visible(mh_window_get_tool_manager(window)));
  gui_activate_action(window, "style::dark");
  g_assert_true(adw_style_manager_get_dark(adw_style_manager_get_default()));
  gui_close_window(window);
  static const char *const KEYS[] = {"window-size", "layout", "show-marks", "style"};
  for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
    g_settings_reset(mh_get_preferences(), KEYS[i]);
}

/* Emits the signal with which GTK delivers a drop. */
static void
drop_file(MhWindow *window, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
  g_auto(GValue) files = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST),
                     gdk_file_list_new_from_array(&file, 1));
  gboolean is_accepted = false;
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_DROP_TARGET(controller))
      g_signal_emit_by_name(controller, "drop", &files, 0.0, 0.0, &is_accepted);
  }
  g_assert_true(is_accepted);
  gui_wait_until_idle(window);
}

static void
test_dropped_and_recent_files(void) {
  test_check_command("molehill-cli new my_hills.molehill --size 65");
  test_check_command("pgmramp -lr 60 40 | pnmtopng > ramp.png");
  MhWindow *window = gui_open_json("{'size': 33}");
  drop_file(window, "my_hills.molehill");
  g_assert_cmpstr(mh_document_get_name(mh_window_get_document(window)), ==, "my_hills");
  drop_file(window, "ramp.png");
  gui_click_button(gui_focus_window("Use Image As"), "Reference Image");
  gui_wait_until_idle(window);
  g_assert_nonnull(mh_document_get_scene(mh_window_get_document(window))->reference_image);
  gui_close_window(window);

  window = gui_open_json("{'size': 33}");
  adw_split_button_popup(gui_get_widget_by_id(window, "open_button"));
  GtkWidget *item = gui_find_widget(window, GTK_TYPE_LABEL, "my_hills.molehill");
  gtk_widget_activate(gtk_widget_get_ancestor(item, g_type_from_name("GtkModelButton")));
  gui_wait_for_title(window, "my_hills");
  gui_close_window(window);
}

static void
test_sample_opens_without_a_path(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  gui_activate_action(window, "open-sample::continent.json");
  gui_wait_until_idle(window);
  g_assert_nonnull(gui_get_spec(window)->mask);
  g_assert_null(mh_document_get_path(mh_window_get_document(window)));
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/desktop/controls-are-accessible", test_controls_are_accessible);
  g_test_add_func("/desktop/window-state-is-restored", test_window_state_is_restored);
  g_test_add_func("/desktop/dropped-and-recent-files", test_dropped_and_recent_files);
  g_test_add_func("/desktop/sample-opens-without-a-path", test_sample_opens_without_a_path);
  return test_run_all();
}
