/* Replaces a window's project with a file, an imported DEM or a stale autosave. If the document is
 * edited while the file loads, the file opens in a new window, so that no edit is lost. */
#pragma once

#include "app/window/dem-controller.h"
#include "editor/autosave.h"

typedef struct MhOpenController MhOpenController;

/* The controller borrows each member. */
typedef struct {
  GtkWindow *parent;
  MhDocument *document;
  MhTaskTracker *task_tracker;
  MhAutosave *autosave;
  MhDemController *dem_controller;
  /* Presents a new window in the application of `parent`, and returns its controller. */
  MhOpenController *(*create_window)(GtkWindow *parent);
} MhOpenControllerParams;

MhOpenController *mh_open_controller_new(const MhOpenControllerParams *params);
void mh_open_controller_free(MhOpenController *self);

/* Opens each project in its own window, and all DEM files together in one. The caller must have
 * confirmed any unsaved changes. */
void mh_open_controller_open_paths(MhOpenController *self, const char *const *paths);

/* Asks whether to restore the stale autosaves, if there are any. */
void mh_open_controller_offer_autosave_restore(MhOpenController *self);
