#include "gui/widget-driver.h"

#include <gdk/x11/gdkx.h>

static void
set_double_click_time(int milliseconds) {
  g_object_set(gtk_settings_get_default(), "gtk-double-click-time", milliseconds, nullptr);
}

void
gui_configure_toolkit(void) {
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", false, "gtk-cursor-blink",
               false, nullptr);
  /* Otherwise the CPU load would determine whether two clicks are a double click. */
  set_double_click_time(0);
}

static gint64
get_frame_counter(GtkWidget *window) {
  return gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(window));
}

/* Requests another frame from each window that has not reached its target frame counter. */
static bool
have_reached_frames(const GPtrArray *windows, const gint64 *target_counters) {
  bool have_reached = true;
  for (guint i = 0; i < windows->len; i++) {
    GtkWidget *window = windows->pdata[i];
    if (gtk_widget_get_mapped(window) && get_frame_counter(window) < target_counters[i]) {
      gdk_frame_clock_request_phase(gtk_widget_get_frame_clock(window),
                                    GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
      have_reached = false;
    }
  }
  return have_reached;
}

void
gui_process_events(void) {
  /* GDK suspends event delivery during a frame, so the first frame may predate the input. */
  constexpr int FRAME_COUNT = 2;
  gdk_display_sync(gdk_display_get_default());
  GListModel *toplevels = gtk_window_get_toplevels();
  guint window_count = g_list_model_get_n_items(toplevels);
  g_autoptr(GPtrArray) windows = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree gint64 *target_counters = g_new(gint64, window_count);
  for (guint i = 0; i < window_count; i++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(toplevels, i);
    if (gtk_widget_get_mapped(window)) {
      target_counters[windows->len] = get_frame_counter(window) + FRAME_COUNT;
      g_ptr_array_add(windows, g_steal_pointer(&window));
    }
  }
  TEST_WAIT_UNTIL(have_reached_frames(windows, target_counters));
}

void
gui_run_main_loop(double seconds) {
  gui_process_events();
  gint64 end_time = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
  TEST_WAIT_UNTIL(g_get_monotonic_time() >= end_time);
}

GtkWindow *
gui_lookup_window(const char *title) {
  GListModel *toplevels = gtk_window_get_toplevels();
  for (guint i = g_list_model_get_n_items(toplevels); i-- > 0;) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(toplevels, i);
    if (gtk_widget_get_mapped(GTK_WIDGET(window)) && gtk_window_get_title(window) &&
        g_str_has_suffix(gtk_window_get_title(window), title))
      return window;
  }
  return nullptr;
}

static XWindowId
get_window_id(gpointer native) {
  return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

void
gui_set_focus(gpointer window) {
  TEST_WAIT_UNTIL(x_focus_window(get_window_id(window)) && gtk_window_is_active(window));
  gui_process_events();
}

GtkWindow *
gui_focus_window(const char *title) {
  TEST_WAIT_UNTIL_DESCRIBED(gui_lookup_window(title), title);
  GtkWindow *window = gui_lookup_window(title);
  gui_set_focus(window);
  return window;
}

void
gui_dismiss_dialog(const char *title) {
  gui_focus_window(title);
  gui_send_shortcuts("Escape");
  TEST_WAIT_UNTIL(!gui_lookup_window(title));
}

static GPtrArray *
list_widgets(gpointer root, bool includes_unmapped) {
  GPtrArray *widgets = g_ptr_array_new();
  g_ptr_array_add(widgets, root);
  for (guint i = 0; i < widgets->len; i++)
    for (GtkWidget *child = gtk_widget_get_first_child(widgets->pdata[i]); child;
         child = gtk_widget_get_next_sibling(child))
      if (includes_unmapped || gtk_widget_get_mapped(child))
        g_ptr_array_add(widgets, child);
  return widgets;
}

GPtrArray *
gui_list_widgets(gpointer root) {
  return list_widgets(root, false);
}

static GtkWidget *
lookup_by_type(gpointer root, GType type, bool includes_unmapped) {
  g_autoptr(GPtrArray) widgets = list_widgets(root, includes_unmapped);
  for (guint i = 0; i < widgets->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE(widgets->pdata[i], type))
      return widgets->pdata[i];
  return nullptr;
}

static bool
has_text(GtkWidget *widget, const char *text) {
  return g_strcmp0(gtk_widget_get_tooltip_text(widget), text) == 0 ||
         (GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text));
}

gpointer
gui_lookup_widget(gpointer root, GType type, const char *text) {
  g_autoptr(GPtrArray) widgets = gui_list_widgets(root);
  for (guint i = 0; i < widgets->len; i++) {
    if (!has_text(widgets->pdata[i], text))
      continue;
    GtkWidget *match = gtk_widget_get_ancestor(widgets->pdata[i], type);
    GtkWidget *row = gtk_widget_get_ancestor(widgets->pdata[i], GTK_TYPE_LIST_BOX_ROW);
    if (!match && row)
      match = lookup_by_type(row, type, false);
    if (match)
      return match;
  }
  return nullptr;
}

gpointer
gui_find_widget(gpointer root, GType type, const char *text) {
  g_autofree char *description = g_strdup_printf("a %s labelled “%s”", g_type_name(type), text);
  TEST_WAIT_UNTIL_DESCRIBED(gui_lookup_widget(root, type, text), description);
  return gui_lookup_widget(root, type, text);
}

gpointer
gui_get_widget_by_id(gpointer root, const char *id) {
  g_autoptr(GPtrArray) widgets = list_widgets(root, true);
  for (guint i = 0; i < widgets->len; i++)
    if (g_strcmp0(gtk_buildable_get_buildable_id(widgets->pdata[i]), id) == 0)
      return widgets->pdata[i];
  g_error("%s has no descendant with id “%s”", G_OBJECT_TYPE_NAME(root), id);
}

gpointer
gui_get_widget_by_type(gpointer root, GType type) {
  GtkWidget *widget = lookup_by_type(root, type, true);
  if (!widget)
    g_error("%s has no descendant of type %s", G_OBJECT_TYPE_NAME(root), g_type_name(type));
  return widget;
}

const char *
gui_get_label_text(gpointer root, const char *id) {
  return gtk_label_get_text(gui_get_widget_by_id(root, id));
}

static bool
has_matching_label(gpointer root, const char *pattern) {
  g_autoptr(GPtrArray) widgets = gui_list_widgets(root);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL(widgets->pdata[i]) &&
        g_regex_match_simple(pattern, gtk_label_get_text(widgets->pdata[i]), 0, 0))
      return true;
  return false;
}

void
gui_wait_for_text(gpointer root, const char *pattern) {
  TEST_WAIT_UNTIL_DESCRIBED(has_matching_label(root, pattern), pattern);
}

XPosition
gui_get_screen_position(gpointer widget, double x, double y) {
  GtkNative *native = gtk_widget_get_native(widget);
  XArea surface_area = x_get_window_area(get_window_id(native));
  double offset_x = 0;
  double offset_y = 0;
  gtk_native_get_surface_transform(native, &offset_x, &offset_y);
  gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y);
  return (XPosition){surface_area.x + (int)lrint(x + offset_x),
                     surface_area.y + (int)lrint(y + offset_y)};
}

XArea
gui_get_screen_area(gpointer widget) {
  XPosition origin = gui_get_screen_position(widget, 0, 0);
  return (XArea){origin.x, origin.y, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
}

MhImage *
gui_capture_widget(gpointer widget) {
  gdk_display_sync(gdk_display_get_default());
  return x_capture_area(gui_get_screen_area(widget));
}

void
gui_send_shortcuts(const char *shortcuts) {
  x_send_shortcuts(shortcuts);
  gui_process_events();
}

void
gui_type_text(const char *text) {
  x_type_text(text);
  gui_process_events();
}

static void
scroll_into_view(GtkWidget *widget) {
  GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;
  if (!viewport ||
      !gtk_widget_compute_bounds(widget, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), &bounds))
    return;
  /* The bounds exclude the margin of the viewport's child. */
  constexpr double MARGIN = 32;
  gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)),
                            bounds.origin.y, bounds.origin.y + bounds.size.height + MARGIN);
}

static XPosition
get_fractional_position(GtkWidget *widget, double x_fraction, double y_fraction) {
  return gui_get_screen_position(widget, x_fraction * gtk_widget_get_width(widget),
                                 y_fraction * gtk_widget_get_height(widget));
}

/* Returns false if a layout moved the widget from under the pointer. */
static bool
try_move_to_widget(GtkWidget *widget, double x_fraction, double y_fraction) {
  scroll_into_view(widget);
  XPosition before = get_fractional_position(widget, x_fraction, y_fraction);
  x_move_pointer(before);
  gui_process_events();
  XPosition after = get_fractional_position(widget, x_fraction, y_fraction);
  return before.x == after.x && before.y == after.y && gtk_widget_get_width(widget) > 0;
}

void
gui_move_to_widget(gpointer widget, double x_fraction, double y_fraction) {
  TEST_WAIT_UNTIL(try_move_to_widget(widget, x_fraction, y_fraction));
}

void
gui_click_widget(gpointer widget, double x_fraction, double y_fraction) {
  TEST_WAIT_UNTIL(gtk_widget_is_sensitive(widget));
  gui_move_to_widget(widget, x_fraction, y_fraction);
  x_click_button(X_BUTTON_LEFT);
  gui_process_events();
}

void
gui_double_click_widget(gpointer widget) {
  constexpr int DOUBLE_CLICK_MILLISECONDS = 60'000;
  gui_move_to_widget(widget, 0.5, 0.5);
  set_double_click_time(DOUBLE_CLICK_MILLISECONDS);
  x_click_button(X_BUTTON_LEFT);
  x_click_button(X_BUTTON_LEFT);
  gui_process_events();
  set_double_click_time(0);
}

void
gui_click_button(gpointer root, const char *label) {
  gui_click_widget(gui_find_widget(root, GTK_TYPE_BUTTON, label), 0.5, 0.5);
}

void
gui_type_number(gpointer root, const char *label, const char *text) {
  GtkEditable *entry =
      gtk_editable_get_delegate(gui_find_widget(root, GTK_TYPE_SPIN_BUTTON, label));
  gui_click_widget(entry, 0.5, 0.5);
  x_send_shortcuts("ctrl+a");
  x_type_text(text);
  gui_send_shortcuts("Tab");
}

void
gui_select_choice(gpointer root, const char *label, const char *choice) {
  AdwComboRow *row = gui_find_widget(root, ADW_TYPE_COMBO_ROW, label);
  GtkStringList *choices = GTK_STRING_LIST(adw_combo_row_get_model(row));
  guint index = 0;
  for (const char *candidate;
       g_strcmp0(candidate = gtk_string_list_get_string(choices, index), choice) != 0; index++)
    if (!candidate)
      g_error("“%s” has no choice “%s”", label, choice);
  adw_combo_row_set_selected(row, index);
  gui_process_events();
}

/* The chooser loads its directory asynchronously, and until then may reset the entry or ignore the
 * response, so both are repeated. */
static bool
try_submit_file_chooser(GtkWindow *chooser, const char *path) {
  GtkWidget *entry = gtk_window_get_focus(chooser);
  if (!GTK_IS_TEXT(entry))
    x_send_shortcuts("ctrl+l");
  else if (!g_str_equal(gtk_editable_get_text(GTK_EDITABLE(entry)), path))
    gtk_editable_set_text(GTK_EDITABLE(entry), path);
  else
    gtk_dialog_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
  gui_process_events();
  return !gtk_widget_get_mapped(GTK_WIDGET(chooser));
}

void
gui_submit_file_chooser(const char *title, const char *name) {
  g_autoptr(GtkWindow) chooser = g_object_ref(gui_focus_window(title));
  g_autofree char *path = g_canonicalize_filename(name, nullptr);
  TEST_WAIT_UNTIL(!gtk_widget_get_mapped(GTK_WIDGET(chooser)) ||
                  try_submit_file_chooser(chooser, path));
}
