/* Runs a document's saved exports again, after confirming any conflict with other files. */
#pragma once

#include "app/window/task-tracker.h"
#include "editor/document.h"

#include <adwaita.h>

typedef struct MhReexportController MhReexportController;

/* Borrows its arguments. Create it before the first mh_document_reset(). */
MhReexportController *mh_reexport_controller_new(GtkWindow *parent, MhDocument *document,
                                                 MhTaskTracker *task_tracker,
                                                 AdwToastOverlay *toast_overlay);
void mh_reexport_controller_free(MhReexportController *self);

void mh_reexport_controller_run_exports(MhReexportController *self);
