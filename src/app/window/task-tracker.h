/* Counts the file tasks of one window, and shows their progress and their errors. */
#pragma once

#include "app/widgets/progress-row.h"
#include "editor/task.h"

typedef struct MhTaskTracker MhTaskTracker;

typedef void (*MhTaskTrackerFunc)(gpointer user_data);

/* Borrows both widgets. `count_changed_func` is called with `parent` when a task starts or ends. */
MhTaskTracker *mh_task_tracker_new(GtkWindow *parent, MhProgressRow *progress_row,
                                   MhTaskTrackerFunc count_changed_func);
void mh_task_tracker_free(MhTaskTracker *self);

/* Like mh_task_start(), with the parent window as the owner, which keeps its controllers alive.
 * A task with a `progress_label` shows its progress and can be cancelled. The task's `finish` must
 * call mh_task_tracker_end_task(). */
void mh_task_tracker_start_task(MhTaskTracker *self, const MhTask *task, size_t size,
                                const char *progress_label);

/* Removes the continuation. If `task` failed, shows its error under `error_heading`; otherwise
 * calls the continuation. Cancellation is not a failure. */
void mh_task_tracker_end_task(MhTaskTracker *self, const MhTask *task, const char *error_heading);

/* Cancels the task whose progress is shown. Returns false if there is none. */
bool mh_task_tracker_cancel_task(MhTaskTracker *self);

int mh_task_tracker_get_task_count(const MhTaskTracker *self);

/* Sets the function to call when the next task ends, or removes it for nullptr. */
void mh_task_tracker_set_continuation(MhTaskTracker *self, MhTaskTrackerFunc func,
                                      gpointer user_data);
bool mh_task_tracker_has_continuation(const MhTaskTracker *self);
