#include "gui/window-driver.h"

#include "app/application.h"

static AdwApplication *application;

void
gui_start_application(GuiOptions options) {
  if (options.has_small_screen)
    x_start_server(1024, 768);
  else
    x_start_server(1400, 900);
  if (options.has_opengl)
    g_unsetenv("GDK_DEBUG");
  g_setenv("GSK_RENDERER", "cairo", true);
  application = mh_application_new();
  g_application_set_flags(G_APPLICATION(application), G_APPLICATION_NON_UNIQUE);
  g_assert_true(g_application_register(G_APPLICATION(application), nullptr, nullptr));
  gui_configure_toolkit();
}

GtkApplication *
gui_get_application(void) {
  return GTK_APPLICATION(application);
}

static bool
is_busy(MhWindow *window) {
  return mh_window_has_running_tasks(window) ||
         mh_document_is_generating(mh_window_get_document(window)) ||
         g_main_context_pending(nullptr);
}

void
gui_wait_until_idle(MhWindow *window) {
  TEST_WAIT_UNTIL(!is_busy(window));
}

MhWindow *
gui_open_window(const char *path) {
  MhWindow *window =
      mh_window_new(gui_get_application(), path ? (const char *[]){path, nullptr} : nullptr);
  gtk_window_present(GTK_WINDOW(window));
  gui_set_focus(window);
  gui_wait_until_idle(window);
  return window;
}

MhWindow *
gui_open_json(const char *json) {
  test_write_file("map.json", json);
  return gui_open_window("map.json");
}

void
gui_close_window(MhWindow *window) {
  gui_wait_until_idle(window);
  gtk_window_destroy(GTK_WINDOW(window));
  gui_process_events();
}

void
gui_wait_for_title(MhWindow *window, const char *name) {
  g_autofree char *title = g_strconcat(name, " – Molehill", nullptr);
  TEST_WAIT_UNTIL_DESCRIBED(g_strcmp0(gtk_window_get_title(GTK_WINDOW(window)), title) == 0, title);
  gui_set_focus(window);
  gui_wait_until_idle(window);
}

void
gui_activate_action(MhWindow *window, const char *detailed_name) {
  g_autofree char *name = nullptr;
  g_autoptr(GVariant) parameter = nullptr;
  g_assert_true(g_action_parse_detailed_name(detailed_name, &name, &parameter, nullptr));
  if (!g_action_group_has_action(G_ACTION_GROUP(window), name))
    g_error("the window has no action “%s”", name);
  g_action_group_activate_action(G_ACTION_GROUP(window), name, parameter);
}

void
gui_choose_file(MhWindow *window, const char *title, const char *name) {
  gui_submit_file_chooser(title, name);
  gui_set_focus(window);
  gui_wait_until_idle(window);
}

const MhTerrainSpec *
gui_get_spec(MhWindow *window) {
  return mh_document_get_spec(mh_window_get_document(window));
}

const MhMark *
gui_get_mark(MhWindow *window, guint index) {
  g_assert_cmpuint(index, <, gui_get_spec(window)->marks->len);
  return gui_get_spec(window)->marks->pdata[index];
}

const char *
gui_get_undo_name(MhWindow *window) {
  return mh_history_get_undo_name(mh_document_get_history(mh_window_get_document(window)));
}

const MhToolInfo *
gui_get_active_tool(MhWindow *window) {
  return mh_tool_manager_get_active_tool(mh_window_get_tool_manager(window));
}

void
gui_select_tool(MhWindow *window, const MhToolInfo *tool) {
  if (tool->key)
    gui_send_shortcuts(tool->key);
  else
    gui_click_button(window, tool->label);
  g_assert_cmpstr(gui_get_active_tool(window)->name, ==, tool->name);
}

void
gui_assert_undo_and_redo(MhWindow *window, const MhGrid *previous_heights) {
  g_autoptr(MhGrid) heights = mh_grid_copy(gui_get_surface(window)->heights);
  g_assert_cmpfloat(test_compute_rms_difference(previous_heights, heights), >, 0.001);
  gui_send_shortcuts("ctrl+z");
  assert_grids_equal(gui_get_surface(window)->heights, previous_heights);
  gui_send_shortcuts("ctrl+shift+z");
  assert_grids_equal(gui_get_surface(window)->heights, heights);
}

const MhSurface *
gui_get_surface(MhWindow *window) {
  gui_wait_until_idle(window);
  return &mh_document_get_scene(mh_window_get_document(window))->surface;
}

float
gui_sample_height(MhWindow *window, double x, double y) {
  return mh_grid_sample_at_world(gui_get_surface(window)->heights, (float)x, (float)y);
}

MhMapView *
gui_get_top_view(gpointer root) {
  return gui_get_widget_by_id(root, "top_view");
}

MhMapView *
gui_get_isometric_view(gpointer root) {
  return gui_get_widget_by_id(root, "iso_view");
}

XPosition
gui_project_to_screen(MhMapView *view, double x, double y) {
  mh_map_view_project_point(view, &x, &y);
  return gui_get_screen_position(view, x, y);
}

void
gui_move_to_map_point(MhMapView *view, double x, double y) {
  x_move_pointer(gui_project_to_screen(view, x, y));
  gui_process_events();
}

void
gui_draw_stroke(MhMapView *view, const double *coordinates, int point_count) {
  for (int i = 0; i < point_count; i++, coordinates += 2) {
    x_move_pointer(gui_project_to_screen(view, coordinates[0], coordinates[1]));
    if (i == 0)
      x_press_button(X_BUTTON_LEFT);
    gui_process_events();
  }
  x_release_button(X_BUTTON_LEFT);
  gui_process_events();
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(view));
  if (MH_IS_WINDOW(root))
    gui_wait_until_idle(MH_WINDOW(root));
}

XArea
gui_get_probe_area(MhMapView *view, double x, double y) {
  constexpr int SIZE = 40;
  XPosition centre = gui_project_to_screen(view, x, y);
  return (XArea){centre.x - SIZE / 2, centre.y - SIZE / 2, SIZE, SIZE};
}

enum { BLUE_SHIFT = 0, GREEN_SHIFT = 8, RED_SHIFT = 16 };

static int
count_pixels_with_dominant_channel(XArea area, int high_shift, int low_shift) {
  constexpr uint32_t MIN_DIFFERENCE = 50;
  g_autoptr(MhImage) image = x_capture_area(area);
  int count = 0;
  for (int i = 0; i < area.width * area.height; i++)
    count += (image->pixels[i] >> high_shift & 0xFF) >
             (image->pixels[i] >> low_shift & 0xFF) + MIN_DIFFERENCE;
  return count;
}

int
gui_count_blue_pixels(XArea area) {
  return count_pixels_with_dominant_channel(area, BLUE_SHIFT, RED_SHIFT);
}

int
gui_count_green_pixels(XArea area) {
  return count_pixels_with_dominant_channel(area, GREEN_SHIFT, BLUE_SHIFT);
}
