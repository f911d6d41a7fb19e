/* Progress and cancellation of a long job. */
#pragma once

#include <gio/gio.h>

/* Reference-counted, and safe to share between threads. */
typedef struct MhProgress MhProgress;

MhProgress *mh_progress_new(void);
MhProgress *mh_progress_ref(MhProgress *progress);
void mh_progress_unref(MhProgress *progress);

/* These two are for the job, and accept nullptr. `fraction` runs from 0 to 1 in each stage. Returns
 * false, with G_IO_ERROR_CANCELLED, once the job is cancelled. */
[[nodiscard]] bool mh_progress_report(MhProgress *progress, double fraction, GError **error);
GCancellable *mh_progress_get_cancellable(const MhProgress *progress);

double mh_progress_get_fraction(const MhProgress *progress);
void mh_progress_cancel(MhProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhProgress, mh_progress_unref)
