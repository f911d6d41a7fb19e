/* A progress bar with a Cancel button. It appears after a delay, so fast tasks never show it. */
#pragma once

#include "base/progress.h"

#include <gtk/gtk.h>

#define MH_TYPE_PROGRESS_ROW (mh_progress_row_get_type())
G_DECLARE_FINAL_TYPE(MhProgressRow, mh_progress_row, MH, PROGRESS_ROW, GtkBox)

/* Takes ownership of `progress`, and cancels the previously tracked task. */
void mh_progress_row_track_progress(MhProgressRow *self, const char *label, MhProgress *progress);

/* Does nothing unless `progress` is being tracked. */
void mh_progress_row_untrack_progress(MhProgressRow *self, const MhProgress *progress);

/* Returns whether there was a task to cancel. */
gboolean mh_progress_row_cancel_task(MhProgressRow *self);
