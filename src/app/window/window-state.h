/* The part of a window's state that is stored in the preferences. */
#pragma once

#include <gtk/gtk.h>

/* Restores the size, limited to that of the first monitor, and the maximised state. */
void mh_window_state_restore_geometry(GtkWindow *window);
void mh_window_state_save_geometry(GtkWindow *window);

/* Adds a stateful action for each view preference, named after its key. */
void mh_window_state_add_actions(GActionMap *action_map);

/* Call it in dispose: GTK can keep a window's actions after the window, and would notify the
 * freed window of their changes. */
void mh_window_state_remove_actions(GActionMap *action_map);
