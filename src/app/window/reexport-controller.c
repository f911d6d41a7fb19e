#include "app/window/reexport-controller.h"

#include "app/common/alerts.h"
#include "app/common/widget-utils.h"
#include "base/file.h"
#include "base/i18n.h"
#include "export/rebuild.h"

struct MhReexportController {
  GtkWindow *parent;
  MhDocument *document;
  MhTaskTracker *task_tracker;
  AdwToastOverlay *toast_overlay;
  bool are_exports_trusted; /* The user created the saved exports, or has confirmed them. */
};

typedef struct {
  MhTask task;
  MhReexportController *controller;
  MhProject *project;
  MhRebuildConflicts conflicts;
} RebuildTask;

static void
document_reset_cb(MhReexportController *self) {
  self->are_exports_trusted = mh_document_get_export_requests(self->document) == nullptr;
}

MhReexportController *
mh_reexport_controller_new(GtkWindow *parent, MhDocument *document, MhTaskTracker *task_tracker,
                           AdwToastOverlay *toast_overlay) {
  MhReexportController *self = g_new(MhReexportController, 1);
  *self = (MhReexportController){.parent = parent,
                                 .document = document,
                                 .task_tracker = task_tracker,
                                 .toast_overlay = toast_overlay};
  g_signal_connect_swapped(document, "reset", G_CALLBACK(document_reset_cb), self);
  return self;
}

void
mh_reexport_controller_free(MhReexportController *self) {
  g_signal_handlers_disconnect_by_data(self->document, self);
  g_free(self);
}

static void
clear_rebuild_task(MhTask *task) {
  RebuildTask *rebuild = (RebuildTask *)task;
  mh_project_free(rebuild->project);
  mh_rebuild_conflicts_clear(&rebuild->conflicts);
}

static void
start_rebuild_task(MhReexportController *self, MhTask task, const char *progress_label) {
  task.clear = clear_rebuild_task;
  RebuildTask rebuild = {.task = task,
                         .controller = self,
                         .project = mh_document_dup_project_with_path(self->document)};
  mh_task_tracker_start_task(self->task_tracker, &rebuild.task, sizeof rebuild, progress_label);
}

static void
write_exports(MhTask *task) {
  (void)mh_rebuild_run(((RebuildTask *)task)->project, nullptr, task->progress, &task->error);
}

static void
finish_exports(MhTask *task, gpointer) {
  const RebuildTask *rebuild = (const RebuildTask *)task;
  if (!task->error) {
    guint count = rebuild->project->export_requests->len;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Wrote %u export again", "Wrote %u exports again", count),
        count);
    mh_toast_overlay_show_text(rebuild->controller->toast_overlay, text);
  }
  mh_task_tracker_end_task(rebuild->controller->task_tracker, task, _("Could Not Export"));
}

static void
start_exports(MhReexportController *self) {
  self->are_exports_trusted = true;
  start_rebuild_task(self, (MhTask){.run = write_exports, .finish = finish_exports},
                     _("Exporting"));
}

static void
conflicts_confirmed_cb(const char *, gpointer controller) {
  start_exports(controller);
}

/* Presents one alert for all conflicts. Returns false if there is none. */
static bool
present_conflict_alert(MhReexportController *self, const MhRebuildConflicts *conflicts) {
  g_autofree char *foreign_name =
      conflicts->foreign_project_path ? mh_path_dup_stem(conflicts->foreign_project_path) : nullptr;
  g_autofree char *foreign_text =
      foreign_name
          ? g_strdup_printf(_("The project “%s” has exported to the same files."), foreign_name)
          : nullptr;
  const struct {
    const GPtrArray *paths;
    const char *heading, *text;
  } kinds[] = {
      {conflicts->foreign_paths, _("Replace Another Project's Exports?"), foreign_text},
      {conflicts->conflict_paths, _("Replace Files?"),
       _("A file may be an input of a project, or was written by another program.")},
      {self->are_exports_trusted ? nullptr : conflicts->outside_paths,
       _("Write Outside the Project's Folder?"), _("Some files are outside the project's folder.")},
  };
  const char *heading = nullptr;
  g_autoptr(GString) body = g_string_new(nullptr);
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  g_autoptr(GHashTable) listed_paths = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    if (!kinds[i].paths || kinds[i].paths->len == 0)
      continue;
    g_string_append_printf(body, "%s%s", heading ? " " : "", kinds[i].text);
    heading = heading ? heading : kinds[i].heading;
    for (guint j = 0; j < kinds[i].paths->len; j++)
      if (g_hash_table_add(listed_paths, kinds[i].paths->pdata[j]))
        g_ptr_array_add(paths, kinds[i].paths->pdata[j]);
  }
  if (!heading)
    return false;
  mh_alert_present(self->parent, &(MhAlert){.heading = heading,
                                            .body = body->str,
                                            .responses = {mh_alert_get_replace_response()},
                                            .paths = paths,
                                            .response_func = conflicts_confirmed_cb,
                                            .user_data = self});
  return true;
}

static void
find_conflicts(MhTask *task) {
  RebuildTask *rebuild = (RebuildTask *)task;
  (void)mh_rebuild_find_conflicts(rebuild->project, &rebuild->conflicts, &task->error);
}

static void
finish_conflict_check(MhTask *task, gpointer) {
  const RebuildTask *rebuild = (const RebuildTask *)task;
  MhReexportController *self = rebuild->controller;
  /* A continuation means that the window is waiting to close, or to open another project. */
  if (!task->error && !mh_task_tracker_has_continuation(self->task_tracker) &&
      !present_conflict_alert(self, &rebuild->conflicts))
    start_exports(self);
  mh_task_tracker_end_task(self->task_tracker, task, _("Could Not Export"));
}

void
mh_reexport_controller_run_exports(MhReexportController *self) {
  start_rebuild_task(self, (MhTask){.run = find_conflicts, .finish = finish_conflict_check},
                     nullptr);
}
