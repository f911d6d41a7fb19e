#include "editor/task.h"

#include "base/parallel.h"

typedef struct {
  MhTask *task;
  MhTaskResultFunc func;
  gpointer result;
} PostedResult;

static void
run_in_thread(GTask *g_task, gpointer, gpointer task_data, GCancellable *) {
  MhTask *task = task_data;
  if (!task->is_interactive)
    mh_parallel_lower_priority();
  task->run(task);
  g_task_return_boolean(g_task, true);
}

/* The task and its owner are released here, because the GTask may be finalised on the worker. */
static void
task_ready_cb(GObject *, GAsyncResult *result, gpointer user_data) {
  g_autoptr(GObject) owner = user_data;
  g_autofree MhTask *task = g_task_get_task_data(G_TASK(result));
  GCancellable *cancellable = mh_progress_get_cancellable(task->progress);
  if (g_cancellable_is_cancelled(cancellable)) {
    g_clear_error(&task->error);
    g_cancellable_set_error_if_cancelled(cancellable, &task->error);
  }
  if (task->finish)
    task->finish(task, owner);
  task->clear(task);
  mh_progress_unref(task->progress);
  g_clear_error(&task->error);
}

MhProgress *
mh_task_start(gpointer owner, const MhTask *task, size_t size) {
  MhTask *copy = g_memdup2(task, size);
  copy->progress = mh_progress_new();
  g_autoptr(GTask) g_task =
      g_task_new(nullptr, nullptr, task_ready_cb, owner ? g_object_ref(owner) : nullptr);
  g_task_set_task_data(g_task, copy, nullptr);
  g_task_run_in_thread(g_task, run_in_thread);
  return mh_progress_ref(copy->progress);
}

static gboolean
dispatch_result(gpointer user_data) {
  const PostedResult *posted = user_data;
  posted->func(posted->task, posted->result);
  return G_SOURCE_REMOVE;
}

void
mh_task_post_result(MhTask *task, MhTaskResultFunc func, gpointer result) {
  PostedResult *posted = g_new(PostedResult, 1);
  *posted = (PostedResult){task, func, result};
  /* GTask completes at this priority too, and sources of one priority are dispatched in order. */
  g_idle_add_full(G_PRIORITY_DEFAULT, dispatch_result, posted, g_free);
}

void
mh_task_cancel_and_unref(MhProgress *progress) {
  mh_progress_cancel(progress);
  mh_progress_unref(progress);
}

bool
mh_task_is_cancelled(const MhTask *task) {
  return g_error_matches(task->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
