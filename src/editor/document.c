#include "editor/document.h"

#include "base/file.h"
#include "base/i18n.h"

/* The limits that docs/editor.md states. */
constexpr MhHistoryLimits HISTORY_LIMITS = {.max_entry_bytes = (size_t)1 << 30,
                                            .max_terrain_bytes = (size_t)512 << 20};

/* Delay from a sculpt stroke to the update of the rivers, which would slow a subsequent stroke. */
constexpr guint WATER_UPDATE_DELAY_MS = 300;

struct _MhDocument {
  GObject parent_instance;
  MhHistory *history;
  guint revision;
  MhViewpoint viewpoint;
  GPtrArray *export_requests; /* May be nullptr. */
  char *path, *name;
  MhFileStamp stamp; /* Of the file at `path`, when this document last read or wrote it. */
  MhTerrainWorker *worker;
  MhTerrainSpec *requested_spec;   /* The last request to `worker`. */
  MhSculptLayer *requested_sculpt; /* The sculpt layer of that request; may be nullptr. */
  MhTerrainResult result;          /* The last result of `worker`. */
  MhSculptLayer *pending_sculpt;   /* May be nullptr. */
  guint water_update_source, scene_update_source;
};

enum {
  SIGNAL_CHANGED,
  SIGNAL_RESET,
  SIGNAL_SCENE_REPLACED,
  SIGNAL_SCENE_UPDATED,
  SIGNAL_GENERATOR_UPGRADED,
  SIGNAL_COUNT,
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(MhDocument, mh_document, G_TYPE_OBJECT)

static void
request_terrain(MhDocument *self, const MhTerrainSpec *spec, const MhTerrain *terrain) {
  const MhEditState *edit_state = mh_history_get_edit_state(self->history);
  g_clear_handle_id(&self->water_update_source, g_source_remove);
  g_autoptr(MhTerrainSpec) old_spec = self->requested_spec;
  self->requested_spec = mh_terrain_spec_ref(spec);
  g_clear_pointer(&old_spec, mh_terrain_spec_unref);
  g_clear_pointer(&self->requested_sculpt, mh_sculpt_layer_unref);
  self->requested_sculpt =
      edit_state->sculpt_layer ? mh_sculpt_layer_ref(edit_state->sculpt_layer) : nullptr;
  mh_terrain_worker_request_terrain(self->worker, spec, terrain, edit_state);
}

static void
water_update_timeout_cb(gpointer document) {
  MhDocument *self = document;
  self->water_update_source = 0;
  request_terrain(self, mh_history_get_spec(self->history), mh_history_get_terrain(self->history));
}

static void update_scene(MhDocument *self);

static void
update_scene_and_emit(MhDocument *self) {
  update_scene(self);
  g_signal_emit(self, signals[SIGNAL_SCENE_UPDATED], 0);
}

static void
scene_update_idle_cb(gpointer document) {
  MH_DOCUMENT(document)->scene_update_source = 0;
  update_scene_and_emit(document);
}

/* Updates the scene in place, and schedules a worker request for the water, which the in-place
 * update omits. */
static void
update_scene(MhDocument *self) {
  const MhEditState *edit_state = mh_history_get_edit_state(self->history);
  MhSculptScene *sculpt_scene = self->result.sculpt_scene;
  g_clear_handle_id(&self->water_update_source, g_source_remove);
  g_clear_handle_id(&self->scene_update_source, g_source_remove);
  if (!sculpt_scene)
    return;
  mh_scene_set_appearance(
      sculpt_scene->scene, &edit_state->appearance, self->viewpoint.exaggeration,
      edit_state->reference_image ? edit_state->reference_image->mipmap : nullptr);
  if (!mh_document_get_final_sculpt_scene(self))
    return;
  MhUpdateResult update_result = mh_sculpt_scene_update(
      sculpt_scene, self->pending_sculpt ? self->pending_sculpt : edit_state->sculpt_layer,
      MH_MAX_TILES_PER_ITERATION);
  if (update_result == MH_UPDATE_PARTIAL)
    self->scene_update_source = g_idle_add_once(scene_update_idle_cb, self);
  else if (!self->pending_sculpt && edit_state->sculpt_layer != self->requested_sculpt)
    self->water_update_source =
        g_timeout_add_once(update_result == MH_UPDATE_COMPLETE ? WATER_UPDATE_DELAY_MS : 0,
                           water_update_timeout_cb, self);
}

static void
terrain_result_cb(MhTerrainResult result, void *user_data) {
  MhDocument *self = user_data;
  mh_terrain_result_clear(&self->result);
  self->result = result;
  if (result.sculpt_scene->is_final)
    mh_history_cache_terrain(self->history, result.sculpt_scene->terrain);
  update_scene(self);
  g_signal_emit(self, signals[SIGNAL_SCENE_REPLACED], 0);
  if (result.memory_error)
    g_signal_emit_by_name(self, "out-of-memory", result.memory_error->message);
}

static void
show_committed_state(MhDocument *self) {
  self->revision++;
  g_clear_pointer(&self->pending_sculpt, mh_sculpt_layer_unref);
  if (self->requested_spec != mh_history_get_spec(self->history))
    request_terrain(self, mh_history_get_spec(self->history),
                    mh_history_get_terrain(self->history));
  update_scene_and_emit(self);
  g_signal_emit(self, signals[SIGNAL_CHANGED], 0);
}

static void
finalize(GObject *object) {
  MhDocument *self = MH_DOCUMENT(object);
  g_clear_handle_id(&self->water_update_source, g_source_remove);
  g_clear_handle_id(&self->scene_update_source, g_source_remove);
  mh_terrain_worker_free(self->worker);
  g_clear_pointer(&self->history, mh_history_free);
  g_clear_pointer(&self->requested_spec, mh_terrain_spec_unref);
  g_clear_pointer(&self->requested_sculpt, mh_sculpt_layer_unref);
  g_clear_pointer(&self->pending_sculpt, mh_sculpt_layer_unref);
  g_clear_pointer(&self->export_requests, g_ptr_array_unref);
  mh_terrain_result_clear(&self->result);
  g_free(self->path);
  g_free(self->name);
  G_OBJECT_CLASS(mh_document_parent_class)->finalize(object);
}

static void
mh_document_class_init(MhDocumentClass *klass) {
  static const char *const names[] = {[SIGNAL_CHANGED] = "changed",
                                      [SIGNAL_RESET] = "reset",
                                      [SIGNAL_SCENE_REPLACED] = "scene-replaced",
                                      [SIGNAL_SCENE_UPDATED] = "scene-updated",
                                      [SIGNAL_GENERATOR_UPGRADED] = "generator-upgraded"};
  G_OBJECT_CLASS(klass)->finalize = finalize;
  for (int i = 0; i < SIGNAL_COUNT; i++)
    signals[i] = g_signal_new(names[i], MH_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
                              nullptr, G_TYPE_NONE, 0);
  g_signal_new("out-of-memory", MH_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mh_document_init(MhDocument *self) {
  self->worker = mh_terrain_worker_new(terrain_result_cb, self);
}

MhDocument *
mh_document_new(void) {
  return g_object_new(MH_TYPE_DOCUMENT, nullptr);
}

static void
set_path(MhDocument *self, const char *path) {
  g_free(self->name);
  self->name = path ? mh_path_dup_stem(path) : g_strdup(_("Untitled"));
  g_free(self->path);
  self->path = path && mh_path_has_extension(path, MH_PROJECT_EXTENSION) ? g_strdup(path) : nullptr;
}

void
mh_document_reset(MhDocument *self, const MhProject *project, const char *path) {
  g_clear_pointer(&self->history, mh_history_free);
  self->history = mh_history_new(project, HISTORY_LIMITS);
  /* An imported DEM region is unsaved even before the first edit. */
  if (path && !mh_path_is_project(path))
    mh_history_mark_saved(self->history, nullptr);
  self->viewpoint = project->viewpoint;
  g_clear_pointer(&self->export_requests, g_ptr_array_unref);
  self->export_requests =
      project->export_requests ? g_ptr_array_ref(project->export_requests) : nullptr;
  set_path(self, path);
  self->stamp = project->stamp;
  show_committed_state(self);
  g_signal_emit(self, signals[SIGNAL_RESET], 0);
}

MhProject *
mh_document_dup_project(MhDocument *self) {
  MhProject *project =
      mh_project_new(mh_history_get_spec(self->history), mh_history_get_terrain(self->history));
  project->viewpoint = self->viewpoint;
  project->stamp = self->stamp;
  project->export_requests =
      self->export_requests ? g_ptr_array_ref(self->export_requests) : nullptr;
  project->edit_state = mh_edit_state_copy_refs(mh_history_get_edit_state(self->history));
  return project;
}

MhProject *
mh_document_dup_project_with_path(MhDocument *self) {
  MhProject *project = mh_document_dup_project(self);
  mh_project_set_path(project, self->path);
  return project;
}

MhProject *
mh_document_dup_unsaved_project(MhDocument *self) {
  if (!self->pending_sculpt && self->requested_spec == mh_history_get_spec(self->history) &&
      !mh_history_is_modified(self->history))
    return nullptr;
  MhProject *project = mh_document_dup_project(self);
  mh_project_set_spec(project, self->requested_spec);
  if (self->pending_sculpt) {
    g_clear_pointer(&project->edit_state.sculpt_layer, mh_sculpt_layer_unref);
    project->edit_state.sculpt_layer = mh_sculpt_layer_ref(self->pending_sculpt);
  }
  return project;
}

bool
mh_document_is_modified(MhDocument *self) {
  return mh_history_is_modified(self->history);
}

void
mh_document_mark_unsaved(MhDocument *self) {
  mh_history_mark_saved(self->history, nullptr);
  g_signal_emit(self, signals[SIGNAL_CHANGED], 0);
}

void
mh_document_mark_saved(MhDocument *self, const MhProject *project, const char *path) {
  mh_history_mark_saved(self->history,
                        project->export_requests == self->export_requests ? project : nullptr);
  set_path(self, path);
  self->stamp = project->stamp;
  g_signal_emit(self, signals[SIGNAL_CHANGED], 0);
}

const char *
mh_document_get_path(MhDocument *self) {
  return self->path;
}

const char *
mh_document_get_name(MhDocument *self) {
  return self->name;
}

const MhHistory *
mh_document_get_history(MhDocument *self) {
  return self->history;
}

const MhTerrainSpec *
mh_document_get_spec(MhDocument *self) {
  return mh_history_get_spec(self->history);
}

const MhEditState *
mh_document_get_edit_state(MhDocument *self) {
  return mh_history_get_edit_state(self->history);
}

guint
mh_document_get_revision(MhDocument *self) {
  return self->revision;
}

const MhScene *
mh_document_get_scene(MhDocument *self) {
  return self->result.sculpt_scene ? self->result.sculpt_scene->scene : nullptr;
}

const MhTerrainResult *
mh_document_get_terrain_result(MhDocument *self) {
  return self->result.sculpt_scene ? &self->result : nullptr;
}

bool
mh_document_is_generating(MhDocument *self) {
  return mh_terrain_worker_is_busy(self->worker) || self->water_update_source ||
         self->scene_update_source;
}

const MhSculptScene *
mh_document_get_final_sculpt_scene(MhDocument *self) {
  const MhSculptScene *sculpt_scene = self->result.sculpt_scene;
  const MhTerrainSpec *spec = mh_history_get_spec(self->history);
  return sculpt_scene && sculpt_scene->is_final && sculpt_scene->terrain->spec == spec &&
                 self->requested_spec == spec
             ? sculpt_scene
             : nullptr;
}

const MhViewpoint *
mh_document_get_viewpoint(MhDocument *self) {
  return &self->viewpoint;
}

void
mh_document_set_viewpoint(MhDocument *self, const MhViewpoint *viewpoint) {
  if (mh_settings_equal(mh_viewpoint_settings, viewpoint, &self->viewpoint))
    return;
  bool is_rescaled = !mh_values_equal(viewpoint->exaggeration, self->viewpoint.exaggeration);
  self->viewpoint = *viewpoint;
  if (is_rescaled)
    update_scene_and_emit(self);
  g_signal_emit(self, signals[SIGNAL_CHANGED], 0);
}

const GPtrArray *
mh_document_get_export_requests(MhDocument *self) {
  return self->export_requests;
}

void
mh_document_set_export_request(MhDocument *self, const char *path, const MhExportRequest *request) {
  g_autoptr(GPtrArray) requests = mh_export_requests_replace(self->export_requests, path, request);
  if (mh_export_requests_equal(requests, self->export_requests))
    return;
  g_clear_pointer(&self->export_requests, g_ptr_array_unref);
  self->export_requests = g_steal_pointer(&requests);
  mh_document_mark_unsaved(self);
}

void
mh_document_set_pending_spec(MhDocument *self, const MhTerrainSpec *spec) {
  request_terrain(self, spec, nullptr);
}

void
mh_document_set_pending_sculpt(MhDocument *self, const MhSculptLayer *sculpt_layer) {
  if (sculpt_layer == self->pending_sculpt)
    return;
  g_clear_pointer(&self->pending_sculpt, mh_sculpt_layer_unref);
  self->pending_sculpt = mh_sculpt_layer_ref(sculpt_layer);
  update_scene_and_emit(self);
}

void
mh_document_discard_pending_edit(MhDocument *self) {
  show_committed_state(self);
}

void
mh_document_commit_edit(MhDocument *self, const char *undo_label, const MhTerrainSpec *spec,
                        const MhEditState *edit_state, bool merge) {
  const MhTerrain *old_terrain = mh_history_get_terrain(self->history);
  if (spec && old_terrain && old_terrain->generator_version != MH_GENERATOR_VERSION)
    g_signal_emit(self, signals[SIGNAL_GENERATOR_UPGRADED], 0);
  mh_history_push(self->history, undo_label, spec ? spec : mh_history_get_spec(self->history),
                  edit_state ? edit_state : mh_history_get_edit_state(self->history), merge);
  /* The terrain of a pending spec may have been delivered before the commit. */
  if (self->result.sculpt_scene && self->result.sculpt_scene->is_final)
    mh_history_cache_terrain(self->history, self->result.sculpt_scene->terrain);
  show_committed_state(self);
}

void
mh_document_commit_water_mask(MhDocument *self, const char *undo_label, const MhWaterMask *mask) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_document_get_spec(self));
  if (mask && !spec->base_dem && (!spec->mask || spec->mask->png != mask->png))
    mh_terrain_spec_set_extent(spec, spec->extent_x,
                               mh_water_mask_compute_extent_y(mask, spec->extent_x), true);
  mh_terrain_spec_set_mask(spec, mask);
  mh_document_commit_edit(self, undo_label, spec, nullptr, false);
}

void
mh_document_commit_reference_image(MhDocument *self, const char *undo_label,
                                   const MhReferenceImage *reference_image) {
  MhEditState edit_state = *mh_document_get_edit_state(self);
  edit_state.reference_image = (MhReferenceImage *)reference_image;
  mh_document_commit_edit(self, undo_label, nullptr, &edit_state, false);
}

void
mh_document_undo(MhDocument *self) {
  mh_history_undo(self->history);
  show_committed_state(self);
}

void
mh_document_redo(MhDocument *self) {
  mh_history_redo(self->history);
  show_committed_state(self);
}
