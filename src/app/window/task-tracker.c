#include "app/window/task-tracker.h"

#include "app/common/alerts.h"

struct MhTaskTracker {
  GtkWindow *parent;
  MhProgressRow *progress_row;
  MhTaskTrackerFunc count_changed_func;
  int task_count;
  MhTaskTrackerFunc continuation; /* May be nullptr. */
  gpointer continuation_data;
};

MhTaskTracker *
mh_task_tracker_new(GtkWindow *parent, MhProgressRow *progress_row,
                    MhTaskTrackerFunc count_changed_func) {
  MhTaskTracker *self = g_new(MhTaskTracker, 1);
  *self = (MhTaskTracker){
      .parent = parent, .progress_row = progress_row, .count_changed_func = count_changed_func};
  return self;
}

void
mh_task_tracker_free(MhTaskTracker *self) {
  g_free(self);
}

void
mh_task_tracker_start_task(MhTaskTracker *self, const MhTask *task, size_t size,
                           const char *progress_label) {
  self->task_count++;
  self->count_changed_func(self->parent);
  g_autoptr(MhProgress) progress = mh_task_start(self->parent, task, size);
  if (progress_label)
    mh_progress_row_track_progress(self->progress_row, progress_label, g_steal_pointer(&progress));
}

void
mh_task_tracker_end_task(MhTaskTracker *self, const MhTask *task, const char *error_heading) {
  MhTaskTrackerFunc continuation = self->continuation;
  self->continuation = nullptr;
  self->task_count--;
  mh_progress_row_untrack_progress(self->progress_row, task->progress);
  self->count_changed_func(self->parent);
  if (task->error && !mh_task_is_cancelled(task))
    mh_alert_show_error(self->parent, error_heading, task->error);
  else if (continuation)
    continuation(self->continuation_data);
}

bool
mh_task_tracker_cancel_task(MhTaskTracker *self) {
  return mh_progress_row_cancel_task(self->progress_row);
}

int
mh_task_tracker_get_task_count(const MhTaskTracker *self) {
  return self->task_count;
}

void
mh_task_tracker_set_continuation(MhTaskTracker *self, MhTaskTrackerFunc func, gpointer user_data) {
  self->continuation = func;
  self->continuation_data = user_data;
}

bool
mh_task_tracker_has_continuation(const MhTaskTracker *self) {
  return self->continuation != nullptr;
}
