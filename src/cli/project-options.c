#include "cli/project-options.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "cli/terminal.h"
#include "project/exemplar-import.h"
#include "project/user-presets.h"
#include "terrain/marks/conflict.h"
#include "terrain/model/preset.h"

bool
mh_cli_check_project_name(const char *path, GError **error) {
  if (mh_path_has_extension(path, MH_PROJECT_EXTENSION))
    return true;
  mh_set_usage_error(error, _("the name of a project must end in %s"), MH_PROJECT_EXTENSION);
  mh_error_prefix_path(error, path);
  return false;
}

void
mh_cli_add_spec_options(MhArguments *arguments) {
  g_autofree char *preset_names = mh_setting_describe_range(mh_preset_settings);
  g_autofree char *preset_help = g_strdup_printf(
      _("A kind of landscape, which other settings then refine: a saved preset, or %s"),
      preset_names);
  mh_arguments_add_option(arguments, "preset", _("WORD"), preset_help);
  mh_arguments_add_option(arguments, "exemplar", _("FILE"),
                          _("A DEM whose character the terrain takes, or none"));
  mh_arguments_add_option(
      arguments, "exemplar_region", "X,Y,W,H",
      _("The part of the exemplar to use, in metres from its north-west corner"));
  mh_arguments_add_settings(arguments, mh_terrain_spec_settings);
}

bool
mh_cli_warn_of_conflicts(const MhProject *project, const char *path) {
  const MhWaterMask *mask = project->spec->mask;
  if (mask && mask->method != MH_MASK_BY_LIGHTNESS) {
    g_autofree char *description = mh_water_mask_describe(mask);
    g_autofree char *note = g_strdup_printf("%s: %s", path, description);
    mh_cli_print_error(note);
  }
  g_autoptr(GArray) conflicts = mh_terrain_spec_find_conflicts(project->spec);
  for (guint i = 0; i < conflicts->len; i++) {
    g_autofree char *conflict =
        mh_conflict_describe(project->spec, g_array_index(conflicts, MhConflict, i));
    g_autofree char *warning = g_strdup_printf(_("%s: warning: %s"), path, conflict);
    mh_cli_print_error(warning);
  }
  return true;
}

bool
mh_cli_apply_spec_settings(const MhArguments *arguments, MhProject *project, GError **error) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(project->spec);
  const char *preset = mh_arguments_get_text(arguments, "preset");
  if (preset && !mh_preset_apply_by_name(preset, spec, &project->edit_state.appearance, error))
    return false;
  /* An exemplar would hide the preset. */
  if (preset && !mh_arguments_get_text(arguments, "exemplar"))
    mh_terrain_spec_set_exemplar(spec, nullptr);
  mh_arguments_apply_settings(arguments, mh_terrain_spec_settings, spec);
  mh_project_set_spec(project, spec);
  return true;
}

[[nodiscard]] static bool
apply_exemplar(const MhArguments *arguments, MhProject *project, GError **error) {
  const char *path = mh_arguments_get_text(arguments, "exemplar");
  bool has_file = path && !g_str_equal(path, "none");
  double region[] = {NAN, NAN, NAN, NAN};
  if (!mh_arguments_get_numbers(arguments, "exemplar_region", 4, region, error))
    return false;
  bool has_region = !isnan(region[0]);
  if (has_region && (!has_file || MIN(region[2], region[3]) <= 0)) {
    mh_set_usage_error(error, _("--exemplar-region needs --exemplar, and W and H above 0"));
    return false;
  }
  if (!path)
    return true;
  MhDemRegion dem_region = {region[0], region[1], region[2], region[3]};
  g_autoptr(MhExemplar) exemplar =
      has_file ? mh_exemplar_import_file(path, has_region ? &dem_region : nullptr, nullptr,
                                         mh_terminal_get_progress(), error)
               : nullptr;
  if (has_file && !exemplar)
    return false;
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(project->spec);
  mh_terrain_spec_set_exemplar(spec, exemplar);
  mh_project_set_spec(project, spec);
  return true;
}

bool
mh_cli_apply_spec_options(const MhArguments *arguments, MhProject *project, GError **error) {
  return apply_exemplar(arguments, project, error) &&
         mh_cli_apply_spec_settings(arguments, project, error);
}
