#include "editor/unit-format.h"

#include "base/i18n.h"

#include <glib/gstdio.h>

/* Returns the decimal places that show `metres` in km with at least 3 significant digits. */
static int
get_km_decimal_count(double metres) {
  return CLAMP(5 - (int)floor(log10(fmax(metres, 1))), 0, 3);
}

char *
mh_format_extent(double extent_x, double extent_y) {
  int decimal_count = get_km_decimal_count(fmax(extent_x, extent_y));
  return g_strdup_printf(_("%.*f × %.*f km"), decimal_count, extent_x / 1000, decimal_count,
                         extent_y / 1000);
}

/* Adding 0 turns -0 into 0, so that no "-0 m" is printed. */
static double
round_height(double height) {
  return nearbyint(height) + 0.0;
}

static char *
format_height(const MhScene *scene, double x, double y) {
  double bed_height = mh_grid_sample_at_world(scene->surface.heights, (float)x, (float)y);
  double water_level = mh_surface_sample_water_at_world(&scene->surface, (float)x, (float)y);
  return bed_height < water_level
             ? g_strdup_printf(_("Water at %.0f m, %.0f m deep"), round_height(water_level),
                               water_level - bed_height)
             : g_strdup_printf(_("Height %.0f m"), round_height(bed_height));
}

char *
mh_format_position(const MhScene *scene, double x, double y) {
  if (!scene || isnan(x))
    return g_strdup("");
  int decimal_count = get_km_decimal_count(fmaxf(scene->extent_x, scene->extent_y) / 10);
  g_autofree char *height = format_height(scene, x, y);
  return g_strdup_printf(_("%.*f km east, %.*f km south  ·  %s"), decimal_count, x / 1000,
                         decimal_count, y / 1000, height);
}

char *
mh_format_geographic_position(const MhScene *scene, double x, double y, double longitude,
                              double latitude) {
  g_autofree char *height = format_height(scene, x, y);
  return g_strdup_printf("%.4f° %s, %.4f° %s  ·  %s", fabs(latitude),
                         latitude < 0 ? C_("compass", "S") : C_("compass", "N"), fabs(longitude),
                         longitude < 0 ? C_("compass", "W") : C_("compass", "E"), height);
}

char *
mh_format_distance(double metres) {
  if (metres < 1000)
    return g_strdup_printf(_("%.3g m"), fmin(metres, 999));
  return g_strdup_printf(metres < 1e6 ? _("%.4g km") : _("%.0f km"), metres / 1000);
}

char *
mh_format_modification_time(const char *path) {
  GStatBuf status;
  g_autoptr(GDateTime) time =
      g_stat(path, &status) == 0 ? g_date_time_new_from_unix_local(status.st_mtime) : nullptr;
  return time ? g_date_time_format(time, "%F %R") : nullptr;
}
