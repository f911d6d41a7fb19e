#include "app/window/open-controller.h"

#include "app/common/alerts.h"
#include "app/window/recent-files.h"
#include "base/file.h"
#include "base/i18n.h"
#include "editor/unit-format.h"

struct MhOpenController {
  MhOpenControllerParams params;
};

typedef struct {
  MhTask task;
  MhOpenController *controller;
  guint revision;             /* Of the document that the user agreed to replace. */
  GStrv paths;                /* One project, or the files of one DEM. */
  MhAutosave *stale_autosave; /* Set if the project is that of an autosave. */
  MhProject *project;         /* The result for a project. */
  MhDemPreview dem_overview;  /* The result for a DEM. */
} OpenTask;

typedef struct {
  MhOpenController *controller;
  GPtrArray *stale_autosaves;
} RestorePrompt;

MhOpenController *
mh_open_controller_new(const MhOpenControllerParams *params) {
  MhOpenController *self = g_new(MhOpenController, 1);
  self->params = *params;
  return self;
}

void
mh_open_controller_free(MhOpenController *self) {
  g_free(self);
}

/* Returns the controller of this window if `can_replace_document`, and else that of a new one. */
static MhOpenController *
select_target(MhOpenController *self, bool can_replace_document) {
  return can_replace_document ? self : self->params.create_window(self->params.parent);
}

static MhOpenController *
select_task_target(const OpenTask *open_task) {
  MhOpenController *self = open_task->controller;
  return select_target(self,
                       open_task->revision == mh_document_get_revision(self->params.document));
}

static void
clear_open_task(MhTask *task) {
  OpenTask *open_task = (OpenTask *)task;
  g_strfreev(open_task->paths);
  g_clear_object(&open_task->stale_autosave);
  g_clear_pointer(&open_task->project, mh_project_free);
  mh_dem_preview_clear(&open_task->dem_overview);
}

static void
start_open_task(MhOpenController *self, OpenTask open_task, const char *const *paths,
                const char *progress_label) {
  open_task.task.clear = clear_open_task;
  open_task.controller = self;
  open_task.revision = mh_document_get_revision(self->params.document);
  open_task.paths = g_strdupv((GStrv)paths);
  mh_task_tracker_start_task(self->params.task_tracker, &open_task.task, sizeof open_task,
                             progress_label);
}

static void
end_open_task(const OpenTask *open_task) {
  mh_task_tracker_end_task(open_task->controller->params.task_tracker, &open_task->task,
                           _("Could Not Open"));
}

static void
read_project(MhTask *task) {
  OpenTask *open_task = (OpenTask *)task;
  open_task->project = mh_project_load(open_task->paths[0], &task->error);
}

static void
finish_project(MhTask *task, gpointer) {
  const OpenTask *open_task = (const OpenTask *)task;
  if (!task->error) {
    mh_document_reset(select_task_target(open_task)->params.document, open_task->project,
                      open_task->paths[0]);
    mh_recent_files_add(open_task->paths[0]);
  }
  end_open_task(open_task);
}

static void
read_dem(MhTask *task) {
  OpenTask *open_task = (OpenTask *)task;
  MhDemScale scale = mh_dem_scale_get_default();
  (void)mh_dem_preview_open_files(&open_task->dem_overview, (const char *const *)open_task->paths,
                                  &scale, task->progress, &task->error);
}

static void
finish_dem(MhTask *task, gpointer) {
  OpenTask *open_task = (OpenTask *)task;
  if (!task->error)
    mh_dem_controller_import_as_new_map(select_task_target(open_task)->params.dem_controller,
                                        &open_task->dem_overview);
  end_open_task(open_task);
}

void
mh_open_controller_open_paths(MhOpenController *self, const char *const *paths) {
  g_autoptr(GPtrArray) dem_paths = g_ptr_array_new_null_terminated(0, nullptr, true);
  for (const char *const *path = paths; *path; path++)
    if (!mh_path_is_project(*path))
      g_ptr_array_add(dem_paths, (gpointer)*path);
  if (dem_paths->len > 0)
    start_open_task(self, (OpenTask){.task = {.run = read_dem, .finish = finish_dem}},
                    (const char *const *)dem_paths->pdata, _("Reading"));
  bool is_window_free = dem_paths->len == 0;
  for (const char *const *path = paths; *path; path++)
    if (mh_path_is_project(*path)) {
      start_open_task(select_target(self, is_window_free),
                      (OpenTask){.task = {.run = read_project, .finish = finish_project}},
                      (const char *[]){*path, nullptr}, nullptr);
      is_window_free = false;
    }
}

static void
finish_restore(MhTask *task, gpointer) {
  const OpenTask *open_task = (const OpenTask *)task;
  if (!task->error) {
    const MhOpenControllerParams *params = &open_task->controller->params;
    bool is_window_unused = !mh_document_get_path(params->document) &&
                            !mh_document_is_modified(params->document) &&
                            mh_task_tracker_get_task_count(params->task_tracker) == 1;
    const MhOpenControllerParams *target =
        &select_target(open_task->controller, is_window_unused)->params;
    open_task->project->stamp = mh_autosave_get_origin_stamp(open_task->stale_autosave);
    mh_document_reset(target->document, open_task->project,
                      mh_autosave_get_origin(open_task->stale_autosave));
    mh_document_mark_unsaved(target->document);
    mh_autosave_adopt_stale(target->autosave, open_task->stale_autosave);
  }
  end_open_task(open_task);
}

static void
restore_response_cb(const char *response_id, gpointer user_data) {
  const RestorePrompt *prompt = user_data;
  for (guint i = 0; i < prompt->stale_autosaves->len; i++) {
    MhAutosave *stale = prompt->stale_autosaves->pdata[i];
    if (g_str_equal(response_id, "restore"))
      start_open_task(prompt->controller,
                      (OpenTask){.task = {.run = read_project, .finish = finish_restore},
                                 .stale_autosave = g_object_ref(stale)},
                      (const char *[]){mh_autosave_get_path(stale), nullptr}, nullptr);
    else
      mh_autosave_discard(stale);
  }
}

static void
free_restore_prompt(gpointer data) {
  g_ptr_array_unref(((RestorePrompt *)data)->stale_autosaves);
  g_free(data);
}

/* Appends the name of an autosave, its date and that of its project file, on a line each. */
static void
append_autosave_description(GString *text, MhAutosave *stale) {
  const char *origin = mh_autosave_get_origin(stale);
  g_autofree char *name = origin ? mh_path_dup_stem(origin) : g_strdup(_("Untitled"));
  g_autofree char *autosave_date = mh_format_modification_time(mh_autosave_get_path(stale));
  g_autofree char *file_date =
      origin && g_path_is_absolute(origin) ? mh_format_modification_time(origin) : nullptr;
  g_string_append_printf(text, "\n\n%s\n", name);
  g_string_append_printf(text, _("Autosave: %s"), autosave_date ? autosave_date : "?");
  if (!file_date)
    return;
  MhFileStamp stamp = mh_autosave_get_origin_stamp(stale);
  g_string_append_c(text, '\n');
  g_string_append_printf(text,
                         *stamp.checksum && mh_file_has_changed(origin, &stamp)
                             ? _("File: %s, with other changes")
                             : _("File: %s"),
                         file_date);
}

void
mh_open_controller_offer_autosave_restore(MhOpenController *self) {
  g_autoptr(GPtrArray) stale_autosaves = mh_autosave_claim_stale();
  if (stale_autosaves->len == 0)
    return;
  g_autoptr(GString) body = g_string_new(_("Molehill exited before these projects were saved:"));
  for (guint i = 0; i < stale_autosaves->len; i++)
    append_autosave_description(body, stale_autosaves->pdata[i]);
  RestorePrompt *prompt = g_new(RestorePrompt, 1);
  *prompt = (RestorePrompt){self, g_steal_pointer(&stale_autosaves)};
  mh_alert_present(self->params.parent,
                   &(MhAlert){.heading = _("Restore Autosave?"),
                              .body = body->str,
                              .cancel_label = _("_Later"),
                              .responses = {{"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                            {"restore", _("_Restore"), ADW_RESPONSE_SUGGESTED}},
                              .response_func = restore_response_cb,
                              .user_data = prompt,
                              .destroy_user_data = free_restore_prompt});
}
