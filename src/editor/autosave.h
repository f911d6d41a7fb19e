/* Writes a document's unsaved changes in the background, for restoring after a crash. An autosave
 * is stale if the process that wrote it has exited.
 *
 * Signal: "failed" (the error message), once for each series of consecutive failures. */
#pragma once

#include "editor/document.h"

#define MH_TYPE_AUTOSAVE (mh_autosave_get_type())
G_DECLARE_FINAL_TYPE(MhAutosave, mh_autosave, MH, AUTOSAVE, GObject)

/* Milliseconds from a change to the start of the write, in the editor. */
constexpr guint MH_AUTOSAVE_DELAY_MS = 3000;

MhAutosave *mh_autosave_new(MhDocument *document, guint delay_ms);

/* Returns the stale autosaves. Each stays locked until the caller releases it. */
GPtrArray *mh_autosave_claim_stale(void);

/* For a stale autosave: the path of its file. */
const char *mh_autosave_get_path(MhAutosave *self);

/* For a stale autosave: the path of the original project, its name if it had no path, or nullptr.
 */
const char *mh_autosave_get_origin(MhAutosave *self);

/* For a stale autosave: the stamp of the original project when it was last read or saved. */
MhFileStamp mh_autosave_get_origin_stamp(MhAutosave *self);

/* Takes over the files of `stale`, and deletes any that `self` had. */
void mh_autosave_adopt_stale(MhAutosave *self, MhAutosave *stale);

/* Deletes the files and stops writing. Releasing `self` without this call leaves them for a later
 * start. */
void mh_autosave_discard(MhAutosave *self);

/* Writes any change synchronously, for an unexpected exit. */
void mh_autosave_flush(MhAutosave *self);
