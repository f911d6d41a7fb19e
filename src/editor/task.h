/* The editor's one worker mechanism: a function runs on a GTask thread, and its result is handled
 * in the main loop. */
#pragma once

#include "base/progress.h"

/* The first member of a struct that holds the inputs and outputs of a task. */
typedef struct MhTask MhTask;
struct MhTask {
  /* Called on a worker thread. */
  void (*run)(MhTask *task);
  /* Called in the main loop, also after cancellation; may be nullptr. `error` is
   * G_IO_ERROR_CANCELLED if the task was cancelled at any time before this call. */
  void (*finish)(MhTask *task, gpointer owner);
  /* Frees the members of the enclosing struct, in the main loop after `finish`. */
  void (*clear)(MhTask *task);
  MhProgress *progress; /* Set by mh_task_start(). */
  GError *error;
  bool is_interactive; /* If false, the worker thread lowers its scheduling priority. */
};

/* Starts a copy of the `size` bytes at `task`. Holds a reference to the GObject `owner`, which may
 * be nullptr, until the task has finished. Returns a new reference to the task's progress. */
[[nodiscard]] MhProgress *mh_task_start(gpointer owner, const MhTask *task, size_t size);

typedef void (*MhTaskResultFunc)(MhTask *task, gpointer result);

/* From `run`: passes an intermediate `result` to `func` in the main loop, also after cancellation.
 * Results arrive in order, before `finish` and ahead of redraws. */
void mh_task_post_result(MhTask *task, MhTaskResultFunc func, gpointer result);

/* For g_clear_pointer(): cancels the task of `progress` and releases the reference. */
void mh_task_cancel_and_unref(MhProgress *progress);

/* For `finish`. */
bool mh_task_is_cancelled(const MhTask *task);
