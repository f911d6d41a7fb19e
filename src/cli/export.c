#include "cli/commands.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "cli/project-options.h"
#include "export/plan.h"
#include "export/rebuild.h"
#include "terrain/model/preset.h"

static void
print_report_entries(const MhExportReport *report, const char *indentation) {
  for (guint i = 0; i < report->entries->len; i++) {
    const MhReportEntry *entry = &g_array_index(report->entries, MhReportEntry, i);
    g_autofree char *label = g_strconcat(indentation, entry->label, nullptr);
    mh_cli_print_line(label, entry->value);
  }
}

static MhProject *
load_project(const char *path, GError **error) {
  MhProject *project = mh_project_load(path, error);
  if (project || mh_path_is_project(path) || !g_file_test(path, G_FILE_TEST_EXISTS))
    return project;
  g_clear_error(error);
  mh_set_failure(
      error,
      _("this is not a project; make one from elevation data with: molehill-cli import FILE OUT.molehill"));
  mh_error_prefix_path(error, path);
  return nullptr;
}

static void
set_conflict_error(MhExportConflict conflict, const char *path, GError **error) {
  if (conflict == MH_EXPORT_CONFLICT_RECORDED_INPUT)
    mh_set_failure(error,
                   _("this file is an input of another project; add --replace to overwrite it"));
  else if (conflict == MH_EXPORT_CONFLICT_FOREIGN_FILE)
    mh_set_failure(
        error,
        _("the export includes a file of this name, and Molehill did not write the existing one; add --replace to overwrite it"));
  else
    mh_set_failure(
        error,
        _("this file has the name of the project's source DEM or its sidecar; add --replace if it is neither"));
  mh_error_prefix_path(error, path);
}

[[nodiscard]] static bool
check_export(const MhProject *project, const MhExportRequest *request, GError **error) {
  g_autoptr(MhExportPlan) plan = mh_export_plan_new(project, request, error);
  if (plan && plan->conflict_paths->len > 0)
    set_conflict_error(plan->first_conflict, plan->conflict_paths->pdata[0], error);
  return plan && plan->conflict_paths->len == 0;
}

static bool
check_can_save(const MhArguments *arguments, const char *path, GError **error) {
  for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
    if ((mh_arguments_get_text(arguments, setting->name) && !g_str_equal(setting->name, "size")) ||
        mh_arguments_get_text(arguments, "exemplar") ||
        mh_arguments_get_text(arguments, mh_preset_settings->name)) {
      mh_set_usage_error(error,
                         _("--remember keeps the options of the format, but no terrain setting"));
      return false;
    }
  return mh_cli_check_project_name(path, error);
}

/* --latitude sets two options at once. */
[[nodiscard]] static bool
apply_latitudes(const MhArguments *arguments, MhExportRequest *request, GError **error) {
  double latitudes[] = {NAN, NAN};
  if (!mh_arguments_get_numbers(arguments, "latitude", 2, latitudes, error))
    return false;
  if (fmax(fabs(latitudes[0]), fabs(latitudes[1])) > 90) {
    mh_set_usage_error(error, _("--latitude must be NORTH,SOUTH, each from -90 to 90"));
    return false;
  }
  if (!isnan(latitudes[0])) {
    mh_export_request_set_option(request, "latitude_north", latitudes[0]);
    mh_export_request_set_option(request, "latitude_south", latitudes[1]);
  }
  return true;
}

bool
mh_cli_run_export(char **argv, GError **error) {
  g_autoptr(MhArguments) arguments = mh_arguments_new(
      "export", "PROJECT OUT",
      _("Write a project's terrain in the format that OUT's extension names.\nOnly --remember changes the project."));
  mh_arguments_add_option(arguments, "remember", nullptr,
                          _("Save this export in the project, for molehill-cli rebuild"));
  mh_arguments_add_option(arguments, "replace", nullptr,
                          _("Replace a file that may be an input, or that another program wrote"));
  mh_arguments_add_settings(arguments, mh_export_get_settings());
  mh_arguments_add_option(arguments, "latitude", "N,S",
                          _("The latitudes of the north and south edges, in degrees"));
  mh_cli_add_spec_options(arguments);
  const char *const *operands = mh_arguments_parse(arguments, argv, error);
  if (!operands)
    return false;
  g_autoptr(MhExportRequest) request = mh_export_request_new(operands[1]);
  MhExportOptions options = {};
  mh_arguments_apply_settings(arguments, mh_export_get_settings(), &options);
  for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++)
    if (mh_arguments_get_text(arguments, setting->name))
      mh_export_request_set_option(request, setting->name, mh_setting_get_value(setting, &options));
  bool is_saved = mh_arguments_get_text(arguments, "remember") != nullptr;
  if (!apply_latitudes(arguments, request, error) || !mh_export_request_validate(request, error) ||
      (is_saved && !check_can_save(arguments, operands[0], error)))
    return false;

  g_autoptr(MhProject) project = load_project(operands[0], error);
  if (!project || !mh_cli_apply_spec_options(arguments, project, error))
    return false;
  if (is_saved) { /* so that the files are recorded as this project's */
    g_autoptr(GPtrArray) old_requests = project->export_requests;
    project->export_requests = mh_export_requests_replace(old_requests, request->path, request);
  }
  g_auto(MhExportReport) report = {};
  if ((!mh_arguments_get_text(arguments, "replace") && !check_export(project, request, error)) ||
      !mh_export_run(project, request, &report, mh_terminal_get_progress(), error) ||
      (is_saved && !mh_project_update_export_request(operands[0], request->path, request, error)))
    return false;
  print_report_entries(&report, "");
  return mh_cli_warn_of_conflicts(project, operands[0]);
}

static bool
remove_saved_export(const MhProject *project, const char *export_path, const char *path,
                    GError **error) {
  if (mh_export_requests_find(project->export_requests, export_path))
    return mh_cli_check_project_name(path, error) &&
           mh_project_update_export_request(path, export_path, nullptr, error);
  mh_set_failure(error, _("the project has no such saved export"));
  mh_error_prefix_path(error, export_path);
  return false;
}

/* Runs before any file is written. */
[[nodiscard]] static bool
check_rebuild(const MhProject *project, const MhArguments *arguments, GError **error) {
  g_auto(MhRebuildConflicts) conflicts = {};
  if (!mh_rebuild_find_conflicts(project, &conflicts, error))
    return false;
  bool replaces = mh_arguments_get_text(arguments, "replace") != nullptr;
  if (conflicts.outside_paths->len > 0 && !mh_arguments_get_text(arguments, "anywhere")) {
    mh_set_failure(error, _("this is outside the project's directory; add --anywhere to write it"));
    mh_error_prefix_path(error, conflicts.outside_paths->pdata[0]);
  } else if (conflicts.conflict_paths->len > 0 && !replaces) {
    set_conflict_error(conflicts.first_conflict, conflicts.conflict_paths->pdata[0], error);
  } else if (conflicts.foreign_project_path && !replaces) {
    g_autofree char *name = g_filename_display_name(conflicts.foreign_project_path);
    mh_set_failure(error, _("this is an export of %s; add --replace to take it over"), name);
    mh_error_prefix_path(error, conflicts.foreign_paths->pdata[0]);
  } else {
    return true;
  }
  return false;
}

static void
print_export(const MhExportRequest *request, const MhExportReport *report) {
  mh_cli_print_line(request->path, nullptr);
  print_report_entries(report, "  ");
}

bool
mh_cli_run_rebuild(char **argv, GError **error) {
  g_autoptr(MhArguments) arguments =
      mh_arguments_new("rebuild", "PROJECT", _("Re-export every saved export of a project."));
  mh_arguments_add_option(arguments, "anywhere", nullptr,
                          _("Write those outside the project's directory too"));
  mh_arguments_add_option(arguments, "replace", nullptr,
                          _("Replace the outputs of another project, such as a copy's original"));
  mh_arguments_add_option(arguments, "list", nullptr, _("Only list them, with their options"));
  mh_arguments_add_option(arguments, "forget", _("FILE"), _("Only remove one from the project"));
  const char *const *operands = mh_arguments_parse(arguments, argv, error);
  g_autoptr(MhProject) project = operands ? load_project(operands[0], error) : nullptr;
  if (!project)
    return false;
  if (!project->export_requests || project->export_requests->len == 0) {
    mh_set_failure(error, _("the project has no saved export; add one with export --remember"));
    mh_error_prefix_path(error, operands[0]);
    return false;
  }
  if (mh_arguments_get_text(arguments, "forget"))
    return remove_saved_export(project, mh_arguments_get_text(arguments, "forget"), operands[0],
                               error);
  if (!mh_arguments_get_text(arguments, "list"))
    return check_rebuild(project, arguments, error) &&
           mh_rebuild_run(project, print_export, mh_terminal_get_progress(), error) &&
           mh_cli_warn_of_conflicts(project, operands[0]);
  for (guint i = 0; i < project->export_requests->len; i++) {
    const MhExportRequest *request = project->export_requests->pdata[i];
    g_autofree char *options = mh_export_request_format_arguments(request);
    mh_cli_print_line(request->path, *options ? options : nullptr);
  }
  return true;
}
