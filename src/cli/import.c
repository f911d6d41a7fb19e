#include "base/error.h"
#include "base/i18n.h"
#include "cli/commands.h"
#include "cli/project-options.h"
#include "cli/scale-options.h"
#include "dem/report.h"
#include "project/input-files.h"

/* Each is NaN unless it was given. */
typedef struct {
  double region[4], bounds[4];
} RequestedRegion;

static bool
parse_region(const MhArguments *arguments, RequestedRegion *requested, GError **error) {
  *requested = (RequestedRegion){{NAN, NAN, NAN, NAN}, {NAN, NAN, NAN, NAN}};
  const double *region = requested->region;
  const double *bounds = requested->bounds;
  if (!mh_arguments_get_numbers(arguments, "region", 4, requested->region, error) ||
      !mh_arguments_get_numbers(arguments, "bounds", 4, requested->bounds, error))
    return false;
  const char *message = nullptr;
  if (!isnan(region[0] + bounds[0]))
    message = _("give --region or --bounds, not both");
  else if (region[2] <= 0 || region[3] <= 0)
    message = _("--region must be X,Y,W,H in metres with W and H above 0");
  else if (bounds[1] >= bounds[3] || bounds[0] == bounds[2] ||
           fmax(fabs(bounds[1]), fabs(bounds[3])) > 90 ||
           fmax(fabs(bounds[0]), fabs(bounds[2])) > 360)
    message = _("--bounds must be west, south, east and north, in that order, in degrees");
  if (message)
    g_set_error_literal(error, MH_ERROR, MH_ERROR_USAGE, message);
  return !message;
}

static MhTerrainSpec *
import_region(MhDem *dem, const RequestedRegion *requested, const MhTerrainSpec *previous_spec,
              MhDemChanges *changes, GError **error) {
  const double *r = requested->region;
  const double *b = requested->bounds;
  MhDemRegion region = {r[0], r[1], r[2], r[3]};
  if ((!isnan(r[0]) && !mh_dem_resolve_region(dem, &region, error)) ||
      (!isnan(b[0]) && !mh_dem_convert_bounds_to_region(dem, (MhGeoBounds){b[0], b[1], b[2], b[3]},
                                                        &region, error)) ||
      !mh_dem_analyse(dem, isnan(region.x) ? nullptr : &region, mh_terminal_get_progress(), error))
    return nullptr;
  return mh_dem_import_region(dem,
                              isnan(region.x) ? mh_dem_get_metadata(dem)->default_region : region,
                              previous_spec, changes, mh_terminal_get_progress(), error);
}

static void
print_warning(const char *path, char *text) {
  g_autofree char *warning = g_strdup_printf(_("%s: warning: %s"), path, text);
  mh_cli_print_error(warning);
  g_free(text);
}

static void
warn_of_guesses(const MhDemMetadata *metadata, const MhDemScale *user_scale) {
  const MhDemScale *resolved_scale = &metadata->scale;
  if (metadata->missing.extent && isnan(user_scale->extent_x))
    print_warning(metadata->paths[0],
                  g_strdup_printf(_("the file states no size; taking --extent %.0f,%.0f"),
                                  resolved_scale->extent_x, resolved_scale->extent_y));
  if (metadata->missing.heights && isnan(user_scale->max_height))
    print_warning(metadata->paths[0],
                  g_strdup_printf(_("the file states no heights; taking --height-range %.0f,%.0f"),
                                  resolved_scale->min_height, resolved_scale->max_height));
  if (metadata->missing.unit && metadata->is_in_feet && user_scale->unit == MH_UNIT_AUTO)
    print_warning(
        metadata->paths[0],
        g_strdup(_(
            "the file's distances are in feet, and it names no unit for its heights; give --unit feet if they are too")));
}

static MhArguments *
create_arguments(void) {
  MhArguments *arguments =
      mh_arguments_new("import", "ELEVATION... OUT.molehill",
                       _("Make a project from a DEM. Several tiles are joined."));
  mh_arguments_add_option(arguments, "region", "X,Y,W,H",
                          _("The region to import, in metres from the file's north-west corner"));
  mh_arguments_add_option(arguments, "bounds", "W,S,E,N", _("The region to import, in degrees"));
  mh_arguments_add_option(arguments, "from", _("PROJECT"),
                          _("Start from the settings and marks of this project"));
  mh_cli_add_scale_options(arguments);
  mh_arguments_add_setting(arguments, mh_dem_scale_settings, "keep_outliers");
  mh_cli_add_spec_options(arguments);
  return arguments;
}

bool
mh_cli_run_import(char **argv, GError **error) {
  g_autoptr(MhArguments) arguments = create_arguments();
  const char *const *operands = mh_arguments_parse(arguments, argv, error);
  if (!operands)
    return false;
  g_auto(GStrv) sources = g_strdupv((GStrv)operands);
  g_autofree char *output_path = g_steal_pointer(&sources[g_strv_length(sources) - 1]);
  MhDemScale scale = mh_dem_scale_get_default();
  RequestedRegion requested;
  if (!mh_cli_check_project_name(output_path, error) ||
      !parse_region(arguments, &requested, error) ||
      !mh_cli_apply_scale_options(arguments, &scale, error))
    return false;

  const char *template_path = mh_arguments_get_text(arguments, "from");
  g_autoptr(MhTerrainSpec) default_spec = mh_terrain_spec_new();
  g_autoptr(MhProject) project =
      template_path ? mh_project_load(template_path, error) : mh_project_new(default_spec, nullptr);
  g_autoptr(MhDem) dem =
      project ? mh_dem_open((const char *const *)sources, &scale, mh_terminal_get_progress(), error)
              : nullptr;
  if (!dem)
    return false;
  /* Applied before the import, because the resolution decides how much data is kept, and after it,
   * to override its defaults. */
  if (!mh_cli_apply_spec_options(arguments, project, error))
    return false;
  MhDemChanges changes = {};
  g_autoptr(MhTerrainSpec) spec = import_region(dem, &requested, project->spec, &changes, error);
  if (!spec)
    return false;
  mh_project_set_transformed_spec(project, spec,
                                  mh_dem_find_map_transform(dem, project->spec, spec));
  if (!mh_cli_apply_spec_settings(arguments, project, error))
    return false;
  (void)mh_project_ensure_terrain(project, mh_terminal_get_progress(), nullptr);
  if (!mh_project_save(project, output_path, error))
    return false;
  mh_input_files_record_base_dem(spec->base_dem, (const char *const *)sources);
  g_auto(GStrv) report = mh_dem_format_report(
      dem, &changes, isnan(requested.region[0]) && isnan(requested.bounds[0]), true);
  for (char **message = report; *message; message++)
    print_warning(sources[0], g_strdup(*message));
  warn_of_guesses(mh_dem_get_metadata(dem), &scale);
  return mh_cli_warn_of_conflicts(project, output_path);
}
