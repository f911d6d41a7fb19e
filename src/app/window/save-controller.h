/* Saves a document in the background, and guards its unsaved changes. */
#pragma once

#include "app/window/task-tracker.h"
#include "editor/document.h"

typedef struct MhSaveController MhSaveController;

/* Borrows its arguments. */
MhSaveController *mh_save_controller_new(GtkWindow *parent, MhDocument *document,
                                         MhTaskTracker *task_tracker);
void mh_save_controller_free(MhSaveController *self);

/* Asks for a path if `is_save_as` or the document has none. */
void mh_save_controller_save_project(MhSaveController *self, bool is_save_as);

typedef void (*MhConfirmedFunc)(gpointer user_data);

/* Calls `confirmed_func` once no task is running and the user has saved or discarded any unsaved
 * changes; never if the user cancels or a task fails. Supersedes an earlier call. */
void mh_save_controller_confirm_unsaved_changes(MhSaveController *self,
                                                MhConfirmedFunc confirmed_func, gpointer user_data);
