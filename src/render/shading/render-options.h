/* Quality and cancellation options of one render. */
#pragma once

#include "base/progress.h"
#include "render/shading/shader.h"

typedef struct {
  MhShadeFunc shade_func;
  bool supersample;     /* Cast four rays per pixel. */
  bool has_trees;       /* Draw individual trees if the style has them and they are visible. */
  bool has_atmosphere;  /* Draw sky and fog; only in perspective. */
  bool is_preemptible;  /* Stop when a writer waits for the scene's lock. */
  MhProgress *progress; /* May be nullptr. */
  bool is_draft;        /* Omit fine detail, for use during interaction. */
} MhRenderOptions;

#define MH_BASIC_RENDER_OPTIONS(func) (&(const MhRenderOptions){.shade_func = (func)})
#define MH_FINAL_RENDER_OPTIONS                                                                    \
  (&(const MhRenderOptions){                                                                       \
      .shade_func = mh_shade_lit, .supersample = true, .has_trees = true, .has_atmosphere = true})

MH_INLINE bool
mh_render_should_stop(const MhRenderOptions *options, const MhScene *scene) {
  return (options->is_preemptible && g_atomic_int_get(&scene->has_waiting_writer)) ||
         g_cancellable_is_cancelled(mh_progress_get_cancellable(options->progress));
}
