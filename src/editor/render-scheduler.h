/* Keeps the image of a view current. It runs one render at a time on a worker thread: a draft after
 * each invalidation, and then, if no other invalidation follows, a final render.
 * All of its functions are for the main thread. */
#pragma once

#include "base/progress.h"
#include "render/scene/scene.h"

/* The first member of a view's own request struct, which holds one render's inputs and results. */
typedef struct {
  MhScene *scene;       /* Borrowed by the callbacks; the scheduler holds a reference. */
  bool is_final;        /* false for a draft. */
  MhProgress *progress; /* Set before render(). Cancelled when a final render becomes obsolete. */
} MhRenderRequest;

typedef struct {
  size_t request_size; /* Of the view's request struct, which starts zeroed. */
  int final_delay_ms;  /* From the end of a draft to the final render; 0 disables final renders. */
  bool is_interactive; /* See MhTask. */

  /* Fills in the inputs and returns the scene to render. Returning nullptr postpones the render
   * until the next invalidation, and must leave nothing in `request` to free. */
  const MhScene *(*prepare)(MhRenderRequest *request, void *user_data);
  /* On the worker, with the scene's reader lock held. */
  void (*render)(MhRenderRequest *request);
  /* Optional. On the worker, after the lock is released, so that it does not delay edits. */
  void (*post_process)(MhRenderRequest *request);
  /* Called even for an obsolete request, so that a view updates during continuous edits. */
  void (*present)(MhRenderRequest *request, void *user_data);
  /* Frees the results that present() did not take. */
  void (*clear)(MhRenderRequest *request);
  /* Optional. Returns whether a final render is due after the draft that was just presented. */
  bool (*needs_final)(void *user_data);
} MhRenderCallbacks;

typedef struct MhRenderScheduler MhRenderScheduler;

/* Borrows `callbacks`, which must outlive any running render, and `user_data`. */
MhRenderScheduler *mh_render_scheduler_new(const MhRenderCallbacks *callbacks, void *user_data);

/* Does not wait for a running render. No callback receives `user_data` afterwards. */
void mh_render_scheduler_free(MhRenderScheduler *scheduler);

/* Requests a draft and cancels any final render. Invalidations during a render are coalesced. */
void mh_render_scheduler_invalidate(MhRenderScheduler *scheduler);

/* Returns whether prepare() declined the last draft. */
bool mh_render_scheduler_is_postponed(const MhRenderScheduler *scheduler);

/* Returns whether a render is running or a final render is scheduled. */
bool mh_render_scheduler_is_busy(const MhRenderScheduler *scheduler);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhRenderScheduler, mh_render_scheduler_free)
