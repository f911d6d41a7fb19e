/* Imports a region of a DEM into a document, as terrain or as an exemplar, through the DEM import
 * dialog. */
#pragma once

#include "app/tools/tool-manager.h"
#include "app/window/task-tracker.h"
#include "editor/dem-preview.h"

typedef struct MhDemController MhDemController;

/* Borrows its arguments. Adds the actions choose-exemplar, sample-exemplar and remove-exemplar to
 * `parent`; their parameter is "map" or "region". */
MhDemController *mh_dem_controller_new(GtkWindow *parent, MhDocument *document,
                                       MhTaskTracker *task_tracker, MhToolManager *tool_manager);
void mh_dem_controller_free(MhDemController *self);

/* Presents the dialog, whose result replaces the project. Takes over the members of `overview`. */
void mh_dem_controller_import_as_new_map(MhDemController *self, MhDemPreview *overview);

/* Reopens the source files of the document's base DEM, asking for any that are not found, and
 * presents the dialog. Its result is an edit that keeps the marks and the sculpt layer. */
void mh_dem_controller_change_region(MhDemController *self);
