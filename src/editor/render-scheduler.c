#include "editor/render-scheduler.h"

#include "editor/task.h"

/* A GRcBox: a running task holds a reference, so that its owner can free it at any time. */
struct MhRenderScheduler {
  const MhRenderCallbacks *callbacks;
  void *user_data;
  bool is_detached; /* mh_render_scheduler_free() has been called. */
  bool is_rendering;
  bool needs_draft;
  guint final_source_id;
  MhProgress *final_progress; /* Of the running final render, or nullptr. */
};

typedef struct {
  MhTask task;
  MhRenderScheduler *scheduler;
  MhRenderRequest *request;
} RenderTask;

static void start_render(MhRenderScheduler *self, bool is_final);

static void
run_task(MhTask *task) {
  const MhRenderCallbacks *callbacks = ((RenderTask *)task)->scheduler->callbacks;
  MhRenderRequest *request = ((RenderTask *)task)->request;
  request->progress = task->progress;
  g_rw_lock_reader_lock(&request->scene->lock);
  callbacks->render(request);
  g_rw_lock_reader_unlock(&request->scene->lock);
  if (callbacks->post_process)
    callbacks->post_process(request);
}

static void
final_timeout_cb(gpointer data) {
  MhRenderScheduler *self = data;
  self->final_source_id = 0;
  start_render(self, true);
}

static void
finish_task(MhTask *task, gpointer) {
  MhRenderScheduler *self = ((RenderTask *)task)->scheduler;
  MhRenderRequest *request = ((RenderTask *)task)->request;
  const MhRenderCallbacks *callbacks = self->callbacks;
  g_clear_pointer(&self->final_progress, mh_progress_unref);
  if (!self->is_detached)
    callbacks->present(request, self->user_data);
  self->is_rendering = false;
  if (self->is_detached)
    return;
  if (self->needs_draft)
    start_render(self, false);
  else if (!request->is_final && callbacks->final_delay_ms > 0 &&
           (!callbacks->needs_final || callbacks->needs_final(self->user_data)))
    self->final_source_id =
        g_timeout_add_once((guint)callbacks->final_delay_ms, final_timeout_cb, self);
}

static void
clear_task(MhTask *task) {
  RenderTask *render_task = (RenderTask *)task;
  render_task->scheduler->callbacks->clear(render_task->request);
  mh_scene_unref(render_task->request->scene);
  g_free(render_task->request);
  g_rc_box_release(render_task->scheduler);
}

static void
start_render(MhRenderScheduler *self, bool is_final) {
  g_autofree MhRenderRequest *request = g_malloc0(self->callbacks->request_size);
  request->is_final = is_final;
  const MhScene *scene = self->callbacks->prepare(request, self->user_data);
  if (!scene)
    return;
  request->scene = mh_scene_ref(scene);
  self->is_rendering = true;
  self->needs_draft = false;
  RenderTask task = {
      .task = {.run = run_task,
               .finish = finish_task,
               .clear = clear_task,
               .is_interactive = self->callbacks->is_interactive},
      .scheduler = g_rc_box_acquire(self),
      .request = g_steal_pointer(&request),
  };
  g_autoptr(MhProgress) progress = mh_task_start(nullptr, &task.task, sizeof task);
  if (is_final)
    self->final_progress = g_steal_pointer(&progress);
}

static void
cancel_final_render(MhRenderScheduler *self) {
  g_clear_handle_id(&self->final_source_id, g_source_remove);
  g_clear_pointer(&self->final_progress, mh_task_cancel_and_unref);
}

MhRenderScheduler *
mh_render_scheduler_new(const MhRenderCallbacks *callbacks, void *user_data) {
  MhRenderScheduler *self = g_rc_box_new(MhRenderScheduler);
  *self = (MhRenderScheduler){.callbacks = callbacks, .user_data = user_data};
  return self;
}

void
mh_render_scheduler_free(MhRenderScheduler *scheduler) {
  cancel_final_render(scheduler);
  scheduler->is_detached = true;
  g_rc_box_release(scheduler);
}

void
mh_render_scheduler_invalidate(MhRenderScheduler *scheduler) {
  cancel_final_render(scheduler);
  scheduler->needs_draft = true;
  if (!scheduler->is_rendering)
    start_render(scheduler, false);
}

bool
mh_render_scheduler_is_postponed(const MhRenderScheduler *scheduler) {
  return scheduler->needs_draft && !scheduler->is_rendering;
}

bool
mh_render_scheduler_is_busy(const MhRenderScheduler *scheduler) {
  return scheduler->is_rendering || scheduler->final_source_id != 0;
}
