#include "dem/report.h"

#include "base/i18n.h"

/* Takes ownership of `message`. `option` may be nullptr. */
static void
add_message(GStrvBuilder *report, char *message, const char *option) {
  g_autofree char *text = message;
  g_autofree char *with_option = option ? g_strdup_printf(_("%s; see %s"), text, option) : nullptr;
  g_strv_builder_add(report, with_option ? with_option : text);
}

GStrv
mh_dem_format_report(const MhDem *dem, const MhDemChanges *changes, bool is_default_region,
                     bool names_options) {
  const MhDemMetadata *metadata = mh_dem_get_metadata(dem);
  g_autoptr(GStrvBuilder) report = g_strv_builder_new();
  g_strv_builder_addv(report, (const char **)mh_dem_get_assumptions(dem));
  if (is_default_region &&
      metadata->default_region.extent_x * metadata->default_region.extent_y <
          (1 - 1e-9) * metadata->full_region.extent_x * metadata->full_region.extent_y)
    add_message(
        report,
        g_strdup_printf(_("cropping a border of NoData leaves %.0f × %.0f m of %.0f × %.0f m"),
                        metadata->default_region.extent_x, metadata->default_region.extent_y,
                        metadata->full_region.extent_x, metadata->full_region.extent_y),
        names_options ? "--region" : nullptr);
  if (changes->outlier_count > 0)
    add_message(
        report,
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "repairing %zu isolated outlier",
                                    "repairing %zu isolated outliers", changes->outlier_count),
                        changes->outlier_count),
        names_options ? "--keep-outliers" : nullptr);
  if (changes->filled_fraction > 0)
    add_message(report,
                g_strdup_printf(_("filling NoData, %.3g%% of the area, with synthetic terrain"),
                                100 * changes->filled_fraction),
                nullptr);
  if (changes->sea_floor_fraction > 0)
    add_message(
        report,
        g_strdup_printf(_("taking %.3g%% of the area as sea, and giving it a synthetic sea floor"),
                        100 * changes->sea_floor_fraction),
        nullptr);
  if (changes->is_dequantised)
    g_strv_builder_add(report, _("smoothing the steps of 8-bit heights"));
  if (changes->imported_resolution < changes->source_resolution)
    add_message(report,
                g_strdup_printf(_("downsampling from %d to %d samples along the longer side"),
                                changes->source_resolution, changes->imported_resolution),
                names_options ? "--size" : nullptr);
  return g_strv_builder_end(report);
}
