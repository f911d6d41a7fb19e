#include "export/runner.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/plan.h"

/* The caller sets the job's progress, writer and report, and this sets its other members. */
[[nodiscard]] static bool
run_job(MhExportJob *job, MhProject *project, const MhExportRequest *request,
        const MhExportFormat *format, GError **error) {
  mh_export_report_init(job->report);
  job->report->resolved_options = mh_export_resolve_options(project, format, request);
  job->project = project;
  job->path = request->path;
  job->extension = format->extension;
  job->options = &job->report->resolved_options;
  return mh_project_ensure_terrain(project, job->progress, error) &&
         format->exporter->write(job, error) && mh_progress_report(job->progress, 1, error);
}

static void
report_paths(MhExportReport *report, const char *label, const GPtrArray *paths) {
  constexpr guint MAX_NAMES = 4;
  g_autoptr(GString) names = g_string_new(nullptr);
  for (guint i = 0; i < MIN(paths->len, MAX_NAMES); i++) {
    g_autofree char *name = g_filename_display_basename(paths->pdata[i]);
    g_string_append_printf(names, "%s%s", i ? ", " : "", name);
  }
  if (paths->len > 0)
    mh_export_report_add_entry(report, label, paths->len > MAX_NAMES ? "%s, … (%u)" : "%s",
                               names->str, paths->len);
}

bool
mh_export_run(MhProject *project, const MhExportRequest *request, MhExportReport *report,
              MhProgress *progress, GError **error) {
  g_autoptr(MhExportPlan) plan = mh_export_plan_new(project, request, error);
  if (!plan)
    return false;
  g_autoptr(MhAtomicWriter) writer = mh_atomic_writer_new();
  MhExportJob job = {.progress = progress, .writer = writer, .report = report};
  if (!run_job(&job, project, request, plan->format, error) ||
      !mh_atomic_writer_commit(writer, error)) {
    mh_error_prefix_path(error, request->path);
    return false;
  }
  if (!mh_export_plan_finish(plan, project, request, error))
    return false;
  report_paths(report, _("Modified or unrecorded files replaced"), plan->replaced_paths);
  report_paths(report, _("Stale files removed"), plan->stale_paths);
  report_paths(report, _("Other files of this name, kept"), plan->kept_paths);
  return true;
}

bool
mh_export_run_preview(MhProject *project, const MhExportRequest *request, MhExportReport *report,
                      MhProgress *progress, GError **error) {
  MhExportJob job = {.progress = progress, .report = report};
  const MhExportFormat *format = mh_export_request_validate(request, error);
  if (!format || !run_job(&job, project, request, format, error))
    return false;
  /* A layer or a texture creates its own scene, which leaves the snow and tree lines unresolved. */
  const MhAppearance *appearance = &job.options->appearance;
  if (isnan(appearance->snow_line + appearance->tree_line) &&
      mh_export_format_uses_option(format, job.options, "snow_line")) {
    g_autoptr(MhTerrain) terrain =
        mh_export_job_generate_terrain_at(&job, project->spec->resolution, error);
    if (!terrain)
      return false;
    mh_scene_unref(mh_export_job_create_scene(&job, terrain, MH_SHADOW_RESOLUTION_PREVIEW));
  }
  return true;
}
