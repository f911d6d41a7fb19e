#include "cli/scale-options.h"

#include "base/error.h"
#include "base/i18n.h"
#include "terrain/model/limits.h"

void
mh_cli_add_scale_options(MhArguments *arguments) {
  mh_arguments_add_option(arguments, "extent", "X,Y",
                          _("The extent of the file in x and y, in metres"));
  mh_arguments_add_option(arguments, "height_range", "MIN,MAX",
                          _("The heights that black and white stand for, in metres"));
  for (const char *const *name =
           (const char *[]){"encoding", "unit", "columns", "sample_type", "band", "axis_order",
                            "decimal_mark", "nodata", nullptr};
       *name; name++)
    mh_arguments_add_setting(arguments, mh_dem_scale_settings, *name);
}

bool
mh_cli_get_extent(const MhArguments *arguments, double extent[2], GError **error) {
  if (!mh_arguments_get_numbers(arguments, "extent", 2, extent, error))
    return false;
  if (fmin(extent[0], extent[1]) < MH_MIN_EXTENT || fmax(extent[0], extent[1]) > MH_MAX_EXTENT) {
    mh_set_usage_error(error, _("--extent must be from %d to %d m on each side"), MH_MIN_EXTENT,
                       MH_MAX_EXTENT);
    return false;
  }
  return true;
}

bool
mh_cli_apply_scale_options(const MhArguments *arguments, MhDemScale *scale, GError **error) {
  double extent[] = {scale->extent_x, scale->extent_y};
  double range[] = {scale->min_height, scale->max_height};
  if (!mh_cli_get_extent(arguments, extent, error) ||
      !mh_arguments_get_numbers(arguments, "height_range", 2, range, error))
    return false;
  if (range[0] >= range[1] || fmax(-range[0], range[1]) > MH_MAX_HEIGHT) {
    mh_set_usage_error(error, _("--height-range must rise from MIN to MAX, within %d m of 0"),
                       MH_MAX_HEIGHT);
    return false;
  }
  mh_arguments_apply_settings(arguments, mh_dem_scale_settings, scale);
  scale->extent_x = extent[0];
  scale->extent_y = extent[1];
  scale->min_height = range[0];
  scale->max_height = range[1];
  return true;
}
