/* Seeded random input that is sent without waiting, so that much of it arrives during generation or
 * an export. Any GTK warning or sanitizer report fails the test. */
#include "app/dialogs/export-dialog.h"
#include "app/tools/tool-table.h"
#include "gui/window-driver.h"
#include "terrain/sculpt/composite.h"

constexpr int ACTION_COUNT = 2000;

/* Upper limit for integer settings, so that no resolution makes the test slow. */
constexpr int MAX_INTEGER_VALUE = 300;

static GRand *generator;
static MhWindow *window;
static XArea pointer_area;
static int count_while_generating, count_while_exporting;

#define PICK_RANDOM(array) ((array)[g_rand_int_range(generator, 0, G_N_ELEMENTS(array))])

/* The most recently created dialog, or nullptr. */
static GtkWindow *
find_dialog(void) {
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
    g_autoptr(GtkWindow) other = g_list_model_get_item(windows, i);
    if (other != GTK_WINDOW(window) && gtk_widget_get_visible(GTK_WIDGET(other)))
      return other;
  }
  return nullptr;
}

static void
drag_pointer(XButton button, int dx, int dy) {
  x_press_button(button);
  x_move_pointer_by(dx, dy);
  x_release_button(button);
}

static void
send_pointer_input(void) {
  x_move_pointer((XPosition){pointer_area.x + g_rand_int_range(generator, 0, pointer_area.width),
                             pointer_area.y + g_rand_int_range(generator, 0, pointer_area.height)});
  switch (g_rand_int_range(generator, 0, 13)) {
  case 0:
  case 1:
    x_press_button(X_BUTTON_LEFT);
    break;
  case 2:
  case 3:
    x_release_button(X_BUTTON_LEFT);
    break;
  case 4:
    x_click_button(X_BUTTON_LEFT);
    break;
  case 5:
    x_click_button(X_WHEEL_UP);
    break;
  case 6:
    x_click_button(X_WHEEL_DOWN);
    break;
  case 7:
    drag_pointer(X_BUTTON_RIGHT, 40, 9);
    break;
  case 8:
    drag_pointer(X_BUTTON_MIDDLE, 9, 30);
    break;
  case 9:
    x_press_key("shift");
    drag_pointer(X_BUTTON_LEFT, 30, 30);
    x_release_key("shift");
    break;
  case 10:
    x_press_key("ctrl");
    x_click_button(X_BUTTON_LEFT);
    x_release_key("ctrl");
    break;
  default:
    break;
  }
}

static void
send_key_input(void) {
  static const char *const SHORTCUTS[] = {
      "ctrl+z", "ctrl+z", "ctrl+shift+z", "Escape",     "bracketleft", "bracketright",
      "n",      "comma",  "period",       "shift+Left", "Delete",      "k",
      "c",      "Up",     "Right",        "ctrl+1",     "ctrl+2",      "ctrl+2",
      "ctrl+3", "ctrl+4", "ctrl+5",       "ctrl+plus",  "ctrl+0",      "ctrl+s"};
  const char *tool_key =
      mh_tool_table_get_tool(g_rand_int_range(generator, 0, mh_tool_table_get_count()))->key;
  x_send_shortcuts(g_rand_boolean(generator) && tool_key ? tool_key : PICK_RANDOM(SHORTCUTS));
}

static void
activate_random_action(void) {
  static const char *const ACTION_NAMES[] = {"export",          "export-again", "export-again",
                                             "export-again",    "choose-seed",  "map-size",
                                             "clear-sculpting", "save",         "invert-mask"};
  gui_activate_action(window, PICK_RANDOM(ACTION_NAMES));
}

/* The candidates include both limits of the range. */
static void
randomise_adjustment(GtkAdjustment *adjustment, bool is_integer) {
  double min_value = gtk_adjustment_get_lower(adjustment);
  double max_value = is_integer ? fmin(gtk_adjustment_get_upper(adjustment), MAX_INTEGER_VALUE)
                                : gtk_adjustment_get_upper(adjustment);
  double values[] = {min_value, max_value, g_rand_double_range(generator, min_value, max_value),
                     gtk_adjustment_get_value(adjustment) * g_rand_double_range(generator, 0.3, 2)};
  gtk_adjustment_set_value(adjustment, fmin(PICK_RANDOM(values), max_value));
}

/* Returns false for other widgets. Push buttons are excluded, since they open file choosers. */
static bool
randomise_control(GtkWidget *control) {
  if (!gtk_widget_is_sensitive(control))
    return false;
  if (GTK_IS_SPIN_BUTTON(control))
    randomise_adjustment(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(control)),
                         gtk_spin_button_get_digits(GTK_SPIN_BUTTON(control)) == 0);
  else if (GTK_IS_SCALE(control))
    randomise_adjustment(gtk_range_get_adjustment(GTK_RANGE(control)), false);
  else if (GTK_IS_SWITCH(control))
    gtk_switch_set_active(GTK_SWITCH(control), g_rand_boolean(generator));
  else if (ADW_IS_COMBO_ROW(control))
    adw_combo_row_set_selected(
        ADW_COMBO_ROW(control),
        (guint)g_rand_int_range(
            generator, 0,
            (int)g_list_model_get_n_items(adw_combo_row_get_model(ADW_COMBO_ROW(control)))));
  else if (GTK_IS_TOGGLE_BUTTON(control) && !GTK_IS_MENU_BUTTON(gtk_widget_get_parent(control)))
    g_signal_emit_by_name(control, "clicked");
  else
    return false;
  return true;
}

static void
randomise_any_control(gpointer root) {
  g_autoptr(GPtrArray) widgets = gui_list_widgets(root);
  for (int attempt = 0;
       attempt < 200 &&
       !randomise_control(widgets->pdata[g_rand_int_range(generator, 0, (int)widgets->len)]);
       attempt++)
    continue;
}

static void
send_dialog_input(GtkWindow *dialog) {
  int choice = g_rand_int_range(generator, 0, MH_IS_EXPORT_DIALOG(dialog) ? 20 : 4);
  GtkWidget *default_button = gtk_window_get_default_widget(dialog);
  if (choice > 1)
    randomise_any_control(dialog);
  else if (choice == 1 && default_button && !ADW_IS_MESSAGE_DIALOG(dialog))
    g_signal_emit_by_name(default_button, "clicked");
  else
    gtk_window_close(dialog);
  if (!find_dialog())
    gui_set_focus(window);
}

static void
send_random_input(void) {
  int choice = g_rand_int_range(generator, 0, 100);
  count_while_generating += mh_document_is_generating(mh_window_get_document(window));
  count_while_exporting += mh_window_has_running_tasks(window);
  if (find_dialog())
    send_dialog_input(find_dialog());
  else if (choice < 50)
    send_pointer_input();
  else if (choice < 75)
    send_key_input();
  else if (choice < 95)
    randomise_any_control(
        gui_get_widget_by_id(window, choice < 92 ? "inspector" : "secondary_view_box"));
  else
    activate_random_action();
  /* Bounded, since a held brush or an animation always has pending events. */
  gdk_display_sync(gdk_display_get_default());
  for (int i = 0; i < 20 && g_main_context_iteration(nullptr, false); i++)
    continue;
}

static void
test_random_actions(void) {
  generator = g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : 1);
  test_check_command(
      "molehill-cli new m.molehill --from '%s/data/samples/continent.json' --extent 30000,20000 --size 257",
      SOURCE_DIR);
  test_check_command("molehill-cli export m.molehill a.stl --remember");
  test_check_command("molehill-cli export m.molehill a.pi1 --remember");
  test_check_command(
      "molehill-cli export m.molehill a.raw --for unity --with splat,flow --remember");
  window = gui_open_window("m.molehill");
  /* The upper part of the views, below their overlaid buttons and above the Atari controls. */
  pointer_area = gui_get_screen_area(gtk_widget_get_parent(GTK_WIDGET(gui_get_top_view(window))));
  pointer_area.y += pointer_area.height / 10;
  pointer_area.height = pointer_area.height * 2 / 5;
  for (int i = 0; i < ACTION_COUNT; i++)
    send_random_input();
  g_test_message("%d actions arrived during generation, and %d during a save or an export",
                 count_while_generating, count_while_exporting);
  g_assert_cmpint(count_while_generating, >, 0);
  g_assert_cmpint(count_while_exporting, >, 0);

  /* The saved project reproduces the terrain on the screen. */
  x_release_button(X_BUTTON_LEFT);
  gui_process_events();
  gui_wait_until_idle(window);
  while (find_dialog())
    gtk_window_close(find_dialog());
  gui_activate_action(window, "save");
  gui_wait_until_idle(window);
  g_autoptr(MhProject) saved = test_load_project("m.molehill");
  g_autoptr(MhTerrain) terrain =
      mh_terrain_apply_sculpt_layer(saved->terrain, saved->edit_state.sculpt_layer);
  assert_grids_equal(terrain->surface.heights,
                     mh_document_get_scene(mh_window_get_document(window))->surface.heights);
  gui_close_window(window);
  g_rand_free(generator);
}

/* Ignores the warning that GTK gives when a window opens while a button is held. */
static GLogWriterOutput
write_log(GLogLevelFlags level, const GLogField *fields, gsize field_count, gpointer) {
  for (gsize i = 0; i < field_count; i++)
    if (g_str_equal(fields[i].key, "MESSAGE") &&
        g_str_has_prefix(fields[i].value, "Broken accounting of active state"))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default(level, fields, field_count, nullptr);
}

int
main(int argc, char **argv) {
  g_log_set_writer_func(write_log, nullptr, nullptr);
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/random-input/2000-actions", test_random_actions);
  return test_run_all();
}
