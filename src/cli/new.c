#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "cli/commands.h"
#include "cli/project-options.h"
#include "cli/scale-options.h"
#include "project/mask-import.h"

static MhArguments *
create_arguments(void) {
  MhArguments *arguments =
      mh_arguments_new("new", "OUT.molehill", _("Generate terrain and save it as a project."));
  mh_arguments_add_option(arguments, "from", _("PROJECT"),
                          _("Start from the settings and marks of this project"));
  mh_arguments_add_option(arguments, "extent", "X,Y",
                          _("The extent of the map in x and y, in metres"));
  mh_arguments_add_option(arguments, "mask", _("IMAGE"),
                          _("A drawing of the coast, in which blue or black is sea"));
  mh_arguments_add_option(arguments, "sea_point", "X,Y",
                          _("A pixel of the mask that is sea, from its top left; may be repeated"));
  mh_arguments_add_option(arguments, "invert_mask", nullptr,
                          _("Swap the land and the sea of the mask"));
  mh_cli_add_spec_options(arguments);
  return arguments;
}

static bool
apply_mask(const MhArguments *arguments, const GArray *sea_points, MhTerrainSpec *spec,
           GError **error) {
  const char *path = mh_arguments_get_text(arguments, "mask");
  if (!path)
    return true;
  g_autoptr(GBytes) contents = mh_file_read(path, error);
  g_autoptr(MhWaterMask) mask =
      contents ? mh_water_mask_import(contents, path, sea_points, error) : nullptr;
  if (!mask) {
    mh_water_mask_error_add_hint(error, _("give a pixel of the sea with --sea-point X,Y"));
    mh_error_prefix_path(error, path);
    return false;
  }
  mask->is_inverted = mh_arguments_get_text(arguments, "invert_mask") != nullptr;
  mh_terrain_spec_set_mask(spec, mask);
  /* With no extent given, the map takes the mask's aspect ratio. */
  if (!mh_arguments_get_text(arguments, "from"))
    spec->extent_y = mh_water_mask_compute_extent_y(mask, spec->extent_x);
  return true;
}

bool
mh_cli_run_new(char **argv, GError **error) {
  g_autoptr(MhArguments) arguments = create_arguments();
  const char *const *operands = mh_arguments_parse(arguments, argv, error);
  double extent[] = {NAN, NAN};
  if (!operands || !mh_cli_check_project_name(operands[0], error) ||
      !mh_cli_get_extent(arguments, extent, error))
    return false;
  if (mh_arguments_get_text(arguments, "invert_mask") &&
      !mh_arguments_get_text(arguments, "mask")) {
    mh_set_usage_error(error, _("--invert-mask needs --mask"));
    return false;
  }
  g_autoptr(GArray) sea_points = mh_arguments_parse_number_list(arguments, "sea_point", 2, error);
  if (!sea_points)
    return false;
  if (sea_points->len > 0 && !mh_arguments_get_text(arguments, "mask")) {
    mh_set_usage_error(error, _("--sea-point needs --mask"));
    return false;
  }

  const char *template_path = mh_arguments_get_text(arguments, "from");
  g_autoptr(MhTerrainSpec) default_spec = mh_terrain_spec_new();
  g_autoptr(MhProject) project =
      template_path ? mh_project_load(template_path, error) : mh_project_new(default_spec, nullptr);
  g_autoptr(MhTerrainSpec) spec = project ? mh_terrain_spec_copy(project->spec) : nullptr;
  if (!spec || !apply_mask(arguments, sea_points, spec, error))
    return false;
  if (!isnan(extent[0]))
    mh_terrain_spec_set_extent(spec, extent[0], extent[1], true);
  mh_project_set_spec(project, spec);
  if (!mh_cli_apply_spec_options(arguments, project, error))
    return false;
  /* A project is worth saving even without the memory to generate its terrain. */
  (void)mh_project_ensure_terrain(project, mh_terminal_get_progress(), nullptr);
  return mh_project_save(project, operands[0], error) &&
         mh_cli_warn_of_conflicts(project, operands[0]);
}
