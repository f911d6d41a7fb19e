#include "app/window/dem-controller.h"

#include "app/common/file-dialogs.h"
#include "app/dialogs/dem-import-dialog.h"
#include "app/window/map-transform-task.h"
#include "app/window/recent-files.h"
#include "base/data-path.h"
#include "base/i18n.h"
#include "project/input-files.h"

struct MhDemController {
  GtkWindow *parent;
  MhDocument *document;
  MhTaskTracker *task_tracker;
  MhToolManager *tool_manager;
  GStrv source_paths;   /* Of the last import; may be nullptr. */
  MhDemUse chooser_use; /* Of the files that the file chooser is asking for. */
};

typedef struct {
  MhTask task;
  MhDemController *controller;
  GStrv paths;
  MhDemScale scale;
  MhDemUse use;
  MhDemPreview overview;
} ReopenTask;

static void
record_source_paths(MhDemController *self, const MhTerrainSpec *spec, const MhDem *dem) {
  mh_input_files_record_base_dem(spec->base_dem, mh_dem_get_metadata(dem)->paths);
  g_strfreev(self->source_paths);
  self->source_paths = g_strdupv((GStrv)mh_dem_get_metadata(dem)->paths);
  for (char **path = self->source_paths; *path; path++)
    mh_recent_files_add(*path);
}

static void
new_map_imported_cb(MhDemController *self, const MhTerrainSpec *spec, const MhDem *dem) {
  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  mh_document_reset(self->document, project, mh_dem_get_metadata(dem)->paths[0]);
  record_source_paths(self, spec, dem);
}

static void
region_imported_cb(MhDemController *self, const MhTerrainSpec *spec, const MhDem *dem) {
  mh_map_transform_task_start(
      self->task_tracker, self->tool_manager, _("Choose Region"), spec,
      mh_dem_find_map_transform(dem, mh_document_get_spec(self->document), spec));
  record_source_paths(self, spec, dem);
}

/* `exemplar` may be nullptr. */
static void
set_exemplar(MhDemController *self, const MhExemplar *exemplar, MhDemUse use) {
  const char *undo_label = exemplar ? _("Choose Exemplar") : _("Remove Exemplar");
  mh_tool_manager_finish_drag(self->tool_manager);
  if (use == MH_DEM_USE_REGION_EXEMPLAR) {
    if (!mh_tool_manager_get_edited_region(self->tool_manager))
      mh_tool_manager_activate_tool(self->tool_manager, "region");
    mh_tool_manager_set_region_exemplar(self->tool_manager, undo_label, exemplar);
    return;
  }
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_document_get_spec(self->document));
  mh_terrain_spec_set_exemplar(spec, exemplar);
  /* On a DEM, detail is what an exemplar supplies. */
  spec->add_detail |= exemplar && spec->base_dem;
  mh_document_commit_edit(self->document, undo_label, spec, nullptr, false);
}

static void
connect_dialog_signal(MhDemController *self, MhDemImportDialog *dialog, const char *signal_name,
                      GCallback callback) {
  /* A running import can outlive the parent window, which owns `self`. */
  GClosure *closure = g_cclosure_new_swap(callback, self, nullptr);
  g_object_watch_closure(G_OBJECT(self->parent), closure);
  g_signal_connect_closure(dialog, signal_name, closure, false);
}

/* Without `previous_spec`, terrain from the dialog replaces the project. */
static void
present_dialog(MhDemController *self, MhDemPreview *overview, const MhTerrainSpec *previous_spec,
               MhDemUse use) {
  MhDemImportDialog *dialog = mh_dem_import_dialog_new(self->parent, overview, previous_spec, use);
  connect_dialog_signal(self, dialog, "imported",
                        previous_spec ? G_CALLBACK(region_imported_cb)
                                      : G_CALLBACK(new_map_imported_cb));
  connect_dialog_signal(self, dialog, "exemplar-imported", G_CALLBACK(set_exemplar));
  gtk_window_present(GTK_WINDOW(dialog));
}

void
mh_dem_controller_import_as_new_map(MhDemController *self, MhDemPreview *overview) {
  present_dialog(self, overview, nullptr, MH_DEM_USE_TERRAIN);
}

static void
read_overview(MhTask *task) {
  ReopenTask *reopen = (ReopenTask *)task;
  (void)mh_dem_preview_open_files(&reopen->overview, (const char *const *)reopen->paths,
                                  &reopen->scale, task->progress, &task->error);
}

static void
finish_reopen(MhTask *task, gpointer) {
  ReopenTask *reopen = (ReopenTask *)task;
  MhDemController *self = reopen->controller;
  if (!task->error)
    present_dialog(self, &reopen->overview,
                   reopen->use == MH_DEM_USE_TERRAIN ? mh_document_get_spec(self->document)
                                                     : nullptr,
                   reopen->use);
  mh_task_tracker_end_task(self->task_tracker, task, _("Could Not Open"));
}

static void
clear_reopen_task(MhTask *task) {
  ReopenTask *reopen = (ReopenTask *)task;
  g_strfreev(reopen->paths);
  mh_dem_preview_clear(&reopen->overview);
}

static void
start_reopen(MhDemController *self, const char *const *paths, MhDemUse use) {
  const MhBaseDem *base_dem = mh_document_get_spec(self->document)->base_dem;
  g_autofree char *name = g_filename_display_basename(paths[0]);
  bool is_same_dem = base_dem && g_strv_contains((const char *const *)base_dem->source_names, name);
  ReopenTask reopen = {
      .task = {.run = read_overview, .finish = finish_reopen, .clear = clear_reopen_task},
      .controller = self,
      .use = use,
      .paths = g_strdupv((GStrv)paths),
      .scale = is_same_dem ? base_dem->scale : mh_dem_scale_get_default(),
  };
  mh_task_tracker_start_task(self->task_tracker, &reopen.task, sizeof reopen, _("Reading"));
}

static void
files_chosen_cb(const char *const *paths, gpointer controller) {
  start_reopen(controller, paths, ((MhDemController *)controller)->chooser_use);
}

static void
choose_files(MhDemController *self, const char *title, MhDemUse use) {
  self->chooser_use = use;
  mh_choose_files_to_open(self->parent, title, MH_FILE_FILTER_DEMS, files_chosen_cb, self);
}

/* Returns the first existing file of `paths`, which may be nullptr, whose basename is `name`. */
static char *
find_path_by_name(GStrv paths, const char *name) {
  for (char **path = paths; path && *path; path++) {
    g_autofree char *basename = g_filename_display_basename(*path);
    if (g_str_equal(basename, name) && g_file_test(*path, G_FILE_TEST_EXISTS))
      return g_strdup(*path);
  }
  return nullptr;
}

/* For privacy, a project stores the names of its sources without their directories. */
static char *
find_source_path(const MhDemController *self, const char *name) {
  const char *project_path = mh_document_get_path(self->document);
  g_autofree char *directory = project_path ? g_path_get_dirname(project_path) : nullptr;
  g_autofree char *sibling_path = directory ? g_build_filename(directory, name, nullptr) : nullptr;
  g_auto(GStrv) recent_paths = mh_recent_files_dup_paths();
  GStrv candidates[] = {self->source_paths, (char *[]){sibling_path, nullptr}, recent_paths};
  char *path = nullptr;
  for (size_t i = 0; !path && i < G_N_ELEMENTS(candidates); i++)
    path = find_path_by_name(candidates[i], name);
  return path;
}

void
mh_dem_controller_change_region(MhDemController *self) {
  const MhBaseDem *base_dem = mh_document_get_spec(self->document)->base_dem;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(0, g_free, true);
  for (char **name = base_dem->source_names; *name; name++) {
    char *path = find_source_path(self, *name);
    if (!path) {
      g_autofree char *title = g_strdup_printf(_("Find “%s”"), *name);
      choose_files(self, title, MH_DEM_USE_TERRAIN);
      return;
    }
    g_ptr_array_add(paths, path);
  }
  start_reopen(self, (const char *const *)paths->pdata, MH_DEM_USE_TERRAIN);
}

static MhDemUse
get_exemplar_use(GVariant *target) {
  return g_str_equal(g_variant_get_string(target, nullptr), "region") ? MH_DEM_USE_REGION_EXEMPLAR
                                                                      : MH_DEM_USE_MAP_EXEMPLAR;
}

static void
choose_exemplar_cb(GSimpleAction *, GVariant *target, gpointer controller) {
  choose_files(controller, _("Open an Exemplar"), get_exemplar_use(target));
}

static void
sample_exemplar_cb(GSimpleAction *, GVariant *target, gpointer controller) {
  g_autofree char *path = mh_dup_data_path("molehill/samples/jacksboro.tif");
  start_reopen(controller, (const char *[]){path, nullptr}, get_exemplar_use(target));
}

static void
remove_exemplar_cb(GSimpleAction *, GVariant *target, gpointer controller) {
  set_exemplar(controller, nullptr, get_exemplar_use(target));
}

MhDemController *
mh_dem_controller_new(GtkWindow *parent, MhDocument *document, MhTaskTracker *task_tracker,
                      MhToolManager *tool_manager) {
  static const GActionEntry ENTRIES[] = {
      {"choose-exemplar", choose_exemplar_cb, "s"},
      {"sample-exemplar", sample_exemplar_cb, "s"},
      {"remove-exemplar", remove_exemplar_cb, "s"},
  };
  MhDemController *self = g_new(MhDemController, 1);
  *self = (MhDemController){.parent = parent,
                            .document = document,
                            .task_tracker = task_tracker,
                            .tool_manager = tool_manager};
  g_action_map_add_action_entries(G_ACTION_MAP(parent), ENTRIES, G_N_ELEMENTS(ENTRIES), self);
  return self;
}

void
mh_dem_controller_free(MhDemController *self) {
  g_strfreev(self->source_paths);
  g_free(self);
}
