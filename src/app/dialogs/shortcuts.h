/* Keyboard shortcuts. One table serves the application, its windows and the shortcuts window. */
#pragma once

#include <gtk/gtk.h>

/* Shortcuts with Ctrl are application accelerators. The others belong to a window, so that a
 * focused text field receives the key first. */
void mh_shortcuts_add_to_application(GtkApplication *application);
void mh_shortcuts_add_to_window(GtkWindow *window);

void mh_shortcuts_show_window(GtkWindow *parent);
