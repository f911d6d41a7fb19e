#include "app/dialogs/dem-assumptions.h"

#include "base/i18n.h"
#include "dem/report.h"

void
mh_dem_scale_form_update(MhSettingsForm *form, AdwPreferencesGroup *group,
                         const MhDemPreview *overview, const MhDemScale *scale) {
  const MhDemMetadata *metadata = mh_dem_get_metadata(overview->dem);
  MhMissingMetadata missing = metadata->missing;
  const struct {
    const char *name;
    bool is_visible;
  } rows[] = {
      {"encoding", missing.encoding},
      {"unit", missing.unit},
      {"columns", missing.options.column_count},
      {"sample_type", missing.options.sample_type},
      {"band", missing.options.band},
      {"axis_order", missing.options.axis_order},
      {"decimal_mark", missing.options.decimal_mark || metadata->user_scale.decimal_mark},
      {"width", missing.extent},
      {"depth", missing.extent},
      {"low", missing.heights},
      {"high", missing.heights},
      {"nodata", metadata->has_guessed_nodata || !isnan(metadata->user_scale.nodata)},
      {"keep_outliers", overview->changes.outlier_count > 0 || metadata->user_scale.keep_outliers}};
  bool has_rows = false;
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    mh_settings_form_ensure_row(form, group, rows[i].name, rows[i].is_visible);
    has_rows |= rows[i].is_visible;
  }
  gtk_widget_set_visible(GTK_WIDGET(group), has_rows);
  adw_preferences_group_set_description(
      group, missing.extent || missing.heights
                 ? _("The file does not state its scale, so these values are estimates.")
             : missing.unit && metadata->is_in_feet
                 ? _("The file's horizontal unit is the foot. Are its heights in feet too?")
                 : nullptr);
  MhDemScale displayed_scale = *scale;
  /* An ambiguous encoding stays on Automatic, so that selecting the guess is also a change. */
  displayed_scale.encoding =
      metadata->ambiguity ? displayed_scale.encoding : metadata->scale.encoding;
  mh_settings_form_set_values(form, &displayed_scale, &metadata->scale);
}

/* Appends `message` on a new line, with an initial capital and a full stop. */
static void
append_sentence(GString *text, const char *message) {
  g_string_append_unichar(g_string_append(text, text->len ? "\n" : ""),
                          g_unichar_totitle(g_utf8_get_char(message)));
  g_string_append_printf(text, "%s.", g_utf8_next_char(message));
}

bool
mh_label_show_dem_report(GtkLabel *label, const MhDem *dem, const MhDemChanges *changes,
                         bool is_default_region) {
  g_autoptr(GString) text = g_string_new(nullptr);
  g_auto(GStrv) report = mh_dem_format_report(dem, changes, is_default_region, false);
  for (char **message = report; *message; message++)
    append_sentence(text, *message);
  gtk_label_set_text(label, text->str);
  return text->len > 0;
}

void
mh_label_show_dem_ambiguity(GtkLabel *label, const MhDem *dem) {
  const char *ambiguity = mh_dem_get_metadata(dem)->ambiguity;
  if (ambiguity) {
    g_autoptr(GString) text = g_string_new(nullptr);
    append_sentence(text, ambiguity);
    g_string_append_printf(text, " %s",
                           _("Is the preview right? If not, choose below how to read the file."));
    gtk_label_set_text(label, text->str);
  }
  gtk_widget_set_visible(GTK_WIDGET(label), ambiguity != nullptr);
}
