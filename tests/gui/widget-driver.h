/* Drives the GTK widgets of this process with real X input. Every function that sends input
 * returns once GTK has handled it, and every lookup waits for its widget. */
#pragma once

#include "gui/x-display.h"
#include "support/support.h"

#include <adwaita.h>

/* Call once, after GTK has been initialised. */
void gui_configure_toolkit(void);

/* Runs the main loop until the input sent so far has been handled and the layout is current. */
void gui_process_events(void);

/* Runs the main loop for `seconds`. Only for a duration that is itself under test, and for
 * benchmarks. */
void gui_run_main_loop(double seconds);

/* The last mapped window whose title ends with `title`, or nullptr. */
GtkWindow *gui_lookup_window(const char *title);

/* Waits for that window and gives it the keyboard focus. */
GtkWindow *gui_focus_window(const char *title);
void gui_set_focus(gpointer window);

/* Closes the focused dialog with Escape. */
void gui_dismiss_dialog(const char *title);

/* `root` and its mapped descendants, breadth first. */
GPtrArray *gui_list_widgets(gpointer root);

/* The mapped widget of `type` that is, contains or shares a list row with a widget whose label or
 * tooltip is `text`. The first returns nullptr if there is none; the second waits. */
gpointer gui_lookup_widget(gpointer root, GType type, const char *text);
gpointer gui_find_widget(gpointer root, GType type, const char *text);

/* The first descendant, mapped or not, with this id in its .ui file, or of this type. */
gpointer gui_get_widget_by_id(gpointer root, const char *id);
gpointer gui_get_widget_by_type(gpointer root, GType type);

const char *gui_get_label_text(gpointer root, const char *id);

/* Waits until the text of a mapped label matches the regular expression. */
void gui_wait_for_text(gpointer root, const char *pattern);

/* The screen position of (x, y) in the coordinates of `widget`, and the widget's screen area. */
XPosition gui_get_screen_position(gpointer widget, double x, double y);
XArea gui_get_screen_area(gpointer widget);
MhImage *gui_capture_widget(gpointer widget);

/* See x_send_shortcuts(). */
void gui_send_shortcuts(const char *shortcuts);
void gui_type_text(const char *text);

/* These scroll `widget` into view. The fractions are of its width and height. */
void gui_move_to_widget(gpointer widget, double x_fraction, double y_fraction);
void gui_click_widget(gpointer widget, double x_fraction, double y_fraction);
void gui_double_click_widget(gpointer widget);

/* These find a control as gui_find_widget() does. */
void gui_click_button(gpointer root, const char *label);
void gui_type_number(gpointer root, const char *label, const char *text);
void gui_select_choice(gpointer root, const char *label, const char *choice);

/* Enters `name`, relative to the working directory, in the file chooser with this title, and waits
 * for it to close. */
void gui_submit_file_chooser(const char *title, const char *name);
