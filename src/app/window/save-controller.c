#include "app/window/save-controller.h"

#include "app/common/alerts.h"
#include "app/common/file-dialogs.h"
#include "app/window/recent-files.h"
#include "base/file.h"
#include "base/i18n.h"
#include "editor/unit-format.h"

struct MhSaveController {
  GtkWindow *parent;
  MhDocument *document;
  MhTaskTracker *task_tracker;
  MhConfirmedFunc confirmed_func; /* Waits for the confirmation in progress; may be nullptr. */
  gpointer confirmed_data;
  char *conflict_path; /* The file that was last found changed on disk; may be nullptr. */
};

typedef struct {
  MhTask task;
  MhSaveController *controller;
  char *path;
  MhProject *project;
  bool overwrite; /* Write even if the file has changed on disk. */
} SaveTask;

static void continue_confirmation(gpointer controller);
static void conflict_response_cb(const char *response_id, gpointer controller);

MhSaveController *
mh_save_controller_new(GtkWindow *parent, MhDocument *document, MhTaskTracker *task_tracker) {
  MhSaveController *self = g_new(MhSaveController, 1);
  *self = (MhSaveController){.parent = parent, .document = document, .task_tracker = task_tracker};
  return self;
}

void
mh_save_controller_free(MhSaveController *self) {
  g_free(self->conflict_path);
  g_free(self);
}

static void
write_project(MhTask *task) {
  const SaveTask *save = (const SaveTask *)task;
  MhFileStamp expected_stamp = save->project->stamp;
  if (save->overwrite)
    (void)mh_project_save(save->project, save->path, &task->error);
  else
    (void)mh_project_save_if_unchanged(save->project, save->path, &expected_stamp, &task->error);
}

static void
present_conflict_alert(MhSaveController *self, const char *path) {
  g_free(self->conflict_path);
  self->conflict_path = g_strdup(path);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *date = mh_format_modification_time(path);
  g_autofree char *body = g_strdup_printf(
      _("Another window or program saved “%s” (%s). Replacing the file discards those changes."),
      name, date ? date : "?");
  mh_alert_present(self->parent,
                   &(MhAlert){.heading = _("File Changed on Disk"),
                              .body = body,
                              .responses = {mh_alert_get_replace_response(),
                                            {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED}},
                              .response_func = conflict_response_cb,
                              .user_data = self});
}

static void
finish_save(MhTask *task, gpointer) {
  const SaveTask *save = (const SaveTask *)task;
  MhSaveController *self = save->controller;
  if (g_error_matches(task->error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
    /* A confirmation continues only after the save that resolves the conflict. */
    mh_task_tracker_set_continuation(self->task_tracker, nullptr, nullptr);
    g_clear_error(&task->error);
    mh_task_tracker_end_task(self->task_tracker, task, nullptr);
    present_conflict_alert(self, save->path);
    return;
  }
  if (!task->error) {
    mh_document_mark_saved(self->document, save->project, save->path);
    mh_recent_files_add(save->path);
  }
  mh_task_tracker_end_task(self->task_tracker, task, _("Could Not Save"));
}

static void
clear_save_task(MhTask *task) {
  SaveTask *save = (SaveTask *)task;
  g_free(save->path);
  mh_project_free(save->project);
}

static void
start_save(MhSaveController *self, const char *path, bool overwrite) {
  SaveTask save = {.task = {.run = write_project, .finish = finish_save, .clear = clear_save_task},
                   .controller = self,
                   .path = g_strdup(path),
                   .project = mh_document_dup_project(self->document),
                   .overwrite = overwrite};
  if (self->confirmed_func)
    mh_task_tracker_set_continuation(self->task_tracker, continue_confirmation, self);
  mh_task_tracker_start_task(self->task_tracker, &save.task, sizeof save, nullptr);
}

/* The file chooser has confirmed replacing any file at `path`. */
static void
path_chosen_cb(const char *path, gpointer controller) {
  start_save(controller, path, true);
}

static bool
has_project_extension(const char *path) {
  return mh_path_has_extension(path, MH_PROJECT_EXTENSION);
}

static void
save_or_choose_path(MhSaveController *self, bool is_save_as) {
  const char *path = mh_document_get_path(self->document);
  if (path && !is_save_as) {
    start_save(self, path, false);
    return;
  }
  MhSaveRequest request = {.title = _("Save As"),
                           .name = mh_document_get_name(self->document),
                           .extension = MH_PROJECT_EXTENSION,
                           .sibling_path = path,
                           .is_complete_name = has_project_extension};
  mh_choose_file_to_save(self->parent, &request, path_chosen_cb, self);
}

static void
conflict_response_cb(const char *response_id, gpointer controller) {
  MhSaveController *self = controller;
  if (g_str_equal(response_id, "save-as"))
    save_or_choose_path(self, true);
  else
    start_save(self, self->conflict_path, true);
}

void
mh_save_controller_save_project(MhSaveController *self, bool is_save_as) {
  self->confirmed_func = nullptr; /* Left by a cancelled confirmation. */
  save_or_choose_path(self, is_save_as);
}

static void
complete_confirmation(MhSaveController *self) {
  MhConfirmedFunc confirmed_func = self->confirmed_func;
  self->confirmed_func = nullptr;
  if (confirmed_func)
    confirmed_func(self->confirmed_data);
}

static void
unsaved_response_cb(const char *response_id, gpointer controller) {
  if (g_str_equal(response_id, "save"))
    save_or_choose_path(controller, false);
  else
    complete_confirmation(controller);
}

static void
present_unsaved_alert(MhSaveController *self) {
  g_autofree char *body =
      g_strdup_printf(_("“%s” has changes that will be lost unless you save them."),
                      mh_document_get_name(self->document));
  mh_alert_present(self->parent,
                   &(MhAlert){.heading = _("Save Changes?"),
                              .body = body,
                              .responses = {{"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                            {"save", _("_Save"), ADW_RESPONSE_SUGGESTED}},
                              .response_func = unsaved_response_cb,
                              .user_data = self});
}

static void
continue_confirmation(gpointer controller) {
  MhSaveController *self = controller;
  mh_task_tracker_cancel_task(self->task_tracker);
  if (mh_task_tracker_get_task_count(self->task_tracker) > 0)
    mh_task_tracker_set_continuation(self->task_tracker, continue_confirmation, self);
  else if (mh_document_is_modified(self->document))
    present_unsaved_alert(self);
  else
    complete_confirmation(self);
}

void
mh_save_controller_confirm_unsaved_changes(MhSaveController *self, MhConfirmedFunc confirmed_func,
                                           gpointer user_data) {
  self->confirmed_func = confirmed_func;
  self->confirmed_data = user_data;
  continue_confirmation(self);
}
