#include "export/rebuild.h"

#include "base/error.h"
#include "base/i18n.h"

#include <glib/gstdio.h>
#include <string.h>

/* Another project in the same directory. */
typedef struct {
  char *path;
  GPtrArray *requests; /* or nullptr */
} SiblingProject;

static void
clear_sibling(gpointer data) {
  SiblingProject *sibling = data;
  g_free(sibling->path);
  g_clear_pointer(&sibling->requests, g_ptr_array_unref);
}

/* Loads only projects with the same extension: a .molehill made from a .json is not a copy. */
static GArray *
load_siblings(const char *project_path) {
  GArray *siblings = g_array_new(false, false, sizeof(SiblingProject));
  g_array_set_clear_func(siblings, clear_sibling);
  const char *extension =
      mh_path_has_extension(project_path, ".json") ? ".json" : MH_PROJECT_EXTENSION;
  g_autofree char *directory = g_path_get_dirname(project_path);
  g_autoptr(GDir) listing = g_dir_open(directory, 0, nullptr);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(directory, name, nullptr);
    if (mh_path_has_extension(name, extension) && !mh_path_is_same_file(path, project_path))
      g_array_append_val(siblings,
                         ((SiblingProject){g_strdup(path), mh_project_load_export_requests(path)}));
  }
  return siblings;
}

/* In nanoseconds. */
static gint64
get_modification_time(const char *path) {
  GStatBuf status = {};
  (void)g_stat(path, &status);
  return status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec;
}

/* The other project that `existing_file` may belong to, or nullptr. Loads `siblings` on demand. */
static const char *
find_other_owner(const MhProject *project, const MhExportRequest *request,
                 const MhExportManifest *manifest, const char *existing_file, GArray **siblings) {
  const char *owner = manifest->owner;
  if (owner && g_file_test(owner, G_FILE_TEST_EXISTS))
    return project->path && mh_path_is_same_file(owner, project->path) ? nullptr : owner;
  if (!project->path)
    return nullptr;
  if (!*siblings)
    *siblings = load_siblings(project->path);
  /* With no recorded owner, any project that has this saved export may have written the file,
   * except one modified after both this project and the file. */
  gint64 latest_time =
      MAX(get_modification_time(project->path), get_modification_time(existing_file));
  for (guint i = 0; i < (*siblings)->len; i++) {
    const SiblingProject *sibling = &g_array_index(*siblings, SiblingProject, i);
    if (mh_export_requests_find(sibling->requests, request->path) &&
        get_modification_time(sibling->path) <= latest_time)
      return sibling->path;
  }
  return nullptr;
}

static void
add_conflicts(const MhProject *project, const MhExportRequest *request, const MhExportPlan *plan,
              GArray **siblings, MhRebuildConflicts *conflicts) {
  g_autofree char *directory = project->path ? g_path_get_dirname(project->path) : nullptr;
  guint written_count = plan->output_paths->len;
  for (guint i = 0; i < written_count + plan->stale_paths->len; i++) {
    const char *path = i < written_count ? plan->output_paths->pdata[i]
                                         : plan->stale_paths->pdata[i - written_count];
    /* A symbolic link outside that points back in would itself be read, or removed as stale. */
    g_autofree char *parent = g_path_get_dirname(path);
    if (!directory || !mh_path_is_within(path, directory) || !mh_path_is_within(parent, directory))
      g_ptr_array_add(conflicts->outside_paths, g_strdup(path));
    const char *owner = g_file_test(path, G_FILE_TEST_EXISTS)
                            ? find_other_owner(project, request, plan->manifest, path, siblings)
                            : nullptr;
    if (owner)
      g_ptr_array_add(conflicts->foreign_paths, g_strdup(path));
    if (owner && !conflicts->foreign_project_path)
      conflicts->foreign_project_path = g_strdup(owner);
  }
  if (conflicts->conflict_paths->len == 0)
    conflicts->first_conflict = plan->first_conflict;
  for (guint i = 0; i < plan->conflict_paths->len; i++)
    g_ptr_array_add(conflicts->conflict_paths, g_strdup(plan->conflict_paths->pdata[i]));
}

bool
mh_rebuild_find_conflicts(const MhProject *project, MhRebuildConflicts *conflicts, GError **error) {
  *conflicts = (MhRebuildConflicts){
      .outside_paths = g_ptr_array_new_with_free_func(g_free),
      .foreign_paths = g_ptr_array_new_with_free_func(g_free),
      .conflict_paths = g_ptr_array_new_with_free_func(g_free),
  };
  g_autoptr(GArray) siblings = nullptr;
  for (guint i = 0; i < project->export_requests->len; i++) {
    const MhExportRequest *request = project->export_requests->pdata[i];
    if (!mh_export_request_is_resolved(request))
      continue;
    g_autoptr(MhExportPlan) plan = mh_export_plan_new(project, request, error);
    if (!plan)
      return false;
    add_conflicts(project, request, plan, &siblings, conflicts);
  }
  return true;
}

void
mh_rebuild_conflicts_clear(MhRebuildConflicts *conflicts) {
  g_clear_pointer(&conflicts->outside_paths, g_ptr_array_unref);
  g_clear_pointer(&conflicts->foreign_paths, g_ptr_array_unref);
  g_clear_pointer(&conflicts->foreign_project_path, g_free);
  g_clear_pointer(&conflicts->conflict_paths, g_ptr_array_unref);
}

bool
mh_rebuild_run(MhProject *project, MhExportedFunc exported_func, MhProgress *progress,
               GError **error) {
  const MhExportRequest *unresolved = nullptr;
  for (guint i = 0; i < project->export_requests->len; i++) {
    const MhExportRequest *request = project->export_requests->pdata[i];
    if (!mh_export_request_is_resolved(request)) {
      unresolved = request;
      continue;
    }
    g_auto(MhExportReport) report = {};
    if (!mh_export_run(project, request, &report, progress, error))
      return false;
    if (exported_func)
      exported_func(request, &report);
  }
  if (unresolved) {
    mh_set_failure(
        error,
        _("its directory is outside the project's and unknown to this user; export to that name again with --remember, or drop it with --forget"));
    mh_error_prefix_path(error, unresolved->path);
  }
  return !unresolved;
}
