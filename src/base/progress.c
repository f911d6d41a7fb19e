#include "base/progress.h"

constexpr int STEP_COUNT = 1000;

struct MhProgress {
  GCancellable *cancellable;
  int completed_step_count;
};

MhProgress *
mh_progress_new(void) {
  MhProgress *progress = g_atomic_rc_box_new0(MhProgress);
  progress->cancellable = g_cancellable_new();
  return progress;
}

MhProgress *
mh_progress_ref(MhProgress *progress) {
  return g_atomic_rc_box_acquire(progress);
}

static void
progress_clear(gpointer progress) {
  g_object_unref(((MhProgress *)progress)->cancellable);
}

void
mh_progress_unref(MhProgress *progress) {
  g_atomic_rc_box_release_full(progress, progress_clear);
}

bool
mh_progress_report(MhProgress *progress, double fraction, GError **error) {
  if (!progress)
    return true;
  g_atomic_int_set(&progress->completed_step_count, (int)(CLAMP(fraction, 0, 1) * STEP_COUNT));
  return !g_cancellable_set_error_if_cancelled(progress->cancellable, error);
}

GCancellable *
mh_progress_get_cancellable(const MhProgress *progress) {
  return progress ? progress->cancellable : nullptr;
}

double
mh_progress_get_fraction(const MhProgress *progress) {
  return (double)g_atomic_int_get(&progress->completed_step_count) / STEP_COUNT;
}

void
mh_progress_cancel(MhProgress *progress) {
  g_cancellable_cancel(progress->cancellable);
}
