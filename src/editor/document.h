/* The project that a window edits, with its undo history. Each edit regenerates the terrain.
 *
 * Signals:
 *   "changed"             The spec, edit state, history, name, viewpoint or saved exports changed.
 *   "reset"               Another project was loaded; follows "changed".
 *   "scene-replaced"      The terrain worker delivered a new scene.
 *   "scene-updated"       The scene was modified in place.
 *   "generator-upgraded"  An edit replaces terrain from an older generator version.
 *   "out-of-memory"       The terrain is shown at a reduced resolution; has the error message. */
#pragma once

#include "editor/terrain-worker.h"
#include "project/history.h"

/* Sculpt tiles that are edited or redrawn in one main loop iteration: a few milliseconds. */
constexpr int MH_MAX_TILES_PER_ITERATION = 1000;

#define MH_TYPE_DOCUMENT (mh_document_get_type())
G_DECLARE_FINAL_TYPE(MhDocument, mh_document, MH, DOCUMENT, GObject)

/* Call mh_document_reset() before any other function. */
MhDocument *mh_document_new(void);

/* Replaces the project and clears the history. `path` is the source file, or nullptr. */
void mh_document_reset(MhDocument *self, const MhProject *project, const char *path);

/* Returns the committed state. Its terrain is nullptr until generation has finished. */
MhProject *mh_document_dup_project(MhDocument *self);

/* The same with the document's path set, which exports need to resolve relative paths. */
MhProject *mh_document_dup_project_with_path(MhDocument *self);

/* Returns the state including any pending edit, or nullptr if nothing is unsaved. */
MhProject *mh_document_dup_unsaved_project(MhDocument *self);

bool mh_document_is_modified(MhDocument *self);
void mh_document_mark_unsaved(MhDocument *self);

/* Records that `project`, from mh_document_dup_project(), has been written to `path`. */
void mh_document_mark_saved(MhDocument *self, const MhProject *project, const char *path);

/* Returns nullptr unless the source is a .molehill file, which Save may overwrite. */
const char *mh_document_get_path(MhDocument *self);
const char *mh_document_get_name(MhDocument *self);
const MhHistory *mh_document_get_history(MhDocument *self);
const MhTerrainSpec *mh_document_get_spec(MhDocument *self);
const MhEditState *mh_document_get_edit_state(MhDocument *self);

/* Increases with every reset, edit, undo and redo. */
guint mh_document_get_revision(MhDocument *self);

/* The displayed terrain, which may be a preview. Both return nullptr before the first result. */
const MhScene *mh_document_get_scene(MhDocument *self);
const MhTerrainResult *mh_document_get_terrain_result(MhDocument *self);

/* Whether the worker is running or a scene update is scheduled. */
bool mh_document_is_generating(MhDocument *self);

/* Returns nullptr unless the displayed terrain is that of the committed spec, at full resolution.
 */
const MhSculptScene *mh_document_get_final_sculpt_scene(MhDocument *self);

const MhViewpoint *mh_document_get_viewpoint(MhDocument *self);
void mh_document_set_viewpoint(MhDocument *self, const MhViewpoint *viewpoint);

/* The project's saved exports; may be nullptr. They are not part of the undo history. See
 * mh_export_requests_replace() for `path` and `request`. */
const GPtrArray *mh_document_get_export_requests(MhDocument *self);
void mh_document_set_export_request(MhDocument *self, const char *path,
                                    const MhExportRequest *request);

/* A pending edit, such as an unfinished stroke, is displayed without an undo entry until it is
 * discarded or an edit is committed. */
void mh_document_set_pending_spec(MhDocument *self, const MhTerrainSpec *spec);
void mh_document_set_pending_sculpt(MhDocument *self, const MhSculptLayer *sculpt_layer);
void mh_document_discard_pending_edit(MhDocument *self);

/* Adds an undo entry. A `spec` or `edit_state` of nullptr is unchanged. See mh_history_push(). */
void mh_document_commit_edit(MhDocument *self, const char *undo_label, const MhTerrainSpec *spec,
                             const MhEditState *edit_state, bool merge);

/* Each adds an undo entry that sets one input, or removes it for nullptr. A mask from a new image
 * gives the map that image's aspect ratio, unless the map has a base DEM. */
void mh_document_commit_water_mask(MhDocument *self, const char *undo_label,
                                   const MhWaterMask *mask);
void mh_document_commit_reference_image(MhDocument *self, const char *undo_label,
                                        const MhReferenceImage *reference_image);

void mh_document_undo(MhDocument *self);
void mh_document_redo(MhDocument *self);
