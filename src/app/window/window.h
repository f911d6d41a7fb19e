/* The editor's main window. It owns a document and its controllers, and connects them to the views
 * and the actions. */
#pragma once

#include "app/tools/tool-manager.h"

#include <adwaita.h>

#define MH_TYPE_WINDOW (mh_window_get_type())
G_DECLARE_FINAL_TYPE(MhWindow, mh_window, MH, WINDOW, AdwApplicationWindow)

/* Starts with a default terrain, and then opens `paths` unless that is nullptr. */
MhWindow *mh_window_new(GtkApplication *application, const char *const *paths);

MhDocument *mh_window_get_document(MhWindow *self);
MhToolManager *mh_window_get_tool_manager(MhWindow *self);

/* Whether a file is being read or written. */
bool mh_window_has_running_tasks(MhWindow *self);

/* Opens projects and DEM files, without confirming unsaved changes. */
void mh_window_open_paths(MhWindow *self, const char *const *paths);

void mh_window_load_water_mask(MhWindow *self, const char *path);

/* Asks whether to restore the autosaves of exited processes, if there are any. */
void mh_window_offer_autosave_restore(MhWindow *self);

/* Writes the autosave synchronously. */
void mh_window_flush_autosave(MhWindow *self);
