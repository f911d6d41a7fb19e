#include "app/window/window-state.h"

#include "app/common/preferences.h"

static const char *const ACTION_KEYS[] = {"layout", "show-marks", "show-guides", "show-inspector",
                                          "style"};

void
mh_window_state_restore_geometry(GtkWindow *window) {
  GSettings *preferences = mh_get_preferences();
  int width = 0;
  int height = 0;
  g_settings_get(preferences, "window-size", "(ii)", &width, &height);
  g_autoptr(GdkMonitor) monitor = g_list_model_get_item(
      gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(window))), 0);
  GdkRectangle screen = {.width = width, .height = height};
  if (monitor)
    gdk_monitor_get_geometry(monitor, &screen);
  gtk_window_set_default_size(window, CLAMP(width, 1, screen.width),
                              CLAMP(height, 1, screen.height));
  g_object_set(window, "maximized", g_settings_get_boolean(preferences, "window-maximized"),
               nullptr);
}

void
mh_window_state_save_geometry(GtkWindow *window) {
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(window, &width, &height);
  g_settings_set(mh_get_preferences(), "window-size", "(ii)", width, height);
  g_settings_set_boolean(mh_get_preferences(), "window-maximized", gtk_window_is_maximized(window));
}

void
mh_window_state_add_actions(GActionMap *action_map) {
  for (size_t i = 0; i < G_N_ELEMENTS(ACTION_KEYS); i++) {
    g_autoptr(GAction) action = g_settings_create_action(mh_get_preferences(), ACTION_KEYS[i]);
    g_action_map_add_action(action_map, action);
  }
}

void
mh_window_state_remove_actions(GActionMap *action_map) {
  for (size_t i = 0; i < G_N_ELEMENTS(ACTION_KEYS); i++)
    g_action_map_remove_action(action_map, ACTION_KEYS[i]);
}
