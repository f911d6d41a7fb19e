#include "app/panels/region-options.h"

#include "app/panels/spec-rows.h"
#include "app/widgets/exemplar-row.h"
#include "app/widgets/preset-row.h"
#include "base/i18n.h"
#include "project/user-presets.h"
#include "terrain/model/preset.h"

struct MhRegionOptions {
  MhToolManager *tool_manager;
  MhPresetRow *preset_row;
  MhExemplarRow *exemplar_row;
  AdwExpanderRow *settings_row;
  MhSettingsForm *climate_form, *feather_form, *spec_form;
  /* The table of `climate_form`, for MhRegionParameters. */
  MhSetting climate_settings[2];
  MhEnumValue climate_values[MH_CLIMATE_COUNT + 2];
};

static MhMark *
copy_region(const MhRegionOptions *self) {
  return mh_mark_copy(mh_tool_manager_get_edited_region(self->tool_manager));
}

static void
commit_setting(const MhRegionOptions *self, const MhSettingsForm *form, const MhSetting *setting,
               const MhMark *region) {
  g_autofree char *undo_label = g_strdup_printf(_("Change %s"), _(setting->label));
  mh_tool_manager_replace_edited_region(self->tool_manager, undo_label, region,
                                        mh_settings_form_is_continuing_edit(form));
}

static void
preset_chosen_cb(const MhRegionOptions *self, const MhRegionParameters *values) {
  g_autoptr(MhMark) region = copy_region(self);
  MhRegionParameters *parameters = region->parameters;
  MhRegionParameters old_parameters = *parameters;
  *parameters = *values;
  parameters->feather = old_parameters.feather;
  if (values->preset == MH_PRESET_CUSTOM)
    parameters->climate = old_parameters.climate;
  g_clear_pointer(&region->exemplar, mh_exemplar_unref);
  mh_tool_manager_replace_edited_region(self->tool_manager, _("Choose Preset"), region, false);
}

static void
parameter_changed_cb(const MhSetting *setting, double value, void *data) {
  const MhRegionOptions *self = data;
  /* A number field commits its text when it is hidden. */
  if (!mh_tool_manager_get_edited_region(self->tool_manager))
    return;
  g_autoptr(MhMark) region = copy_region(self);
  mh_setting_set_value(setting, region->parameters, value);
  commit_setting(self, setting == self->climate_settings ? self->climate_form : self->feather_form,
                 setting, region);
}

static void
spec_changed_cb(const MhSetting *setting, double value, void *data) {
  const MhRegionOptions *self = data;
  if (!mh_tool_manager_get_edited_region(self->tool_manager))
    return;
  g_autoptr(MhMark) region = copy_region(self);
  mh_region_parameters_set_override(region->parameters, setting, value);
  commit_setting(self, self->spec_form, setting, region);
}

static void
update_preset_row(const MhRegionOptions *self, const MhMark *region, const MhTerrainSpec *spec) {
  const MhRegionParameters *parameters = region->parameters;
  MhDocument *document = mh_tool_manager_get_document(self->tool_manager);
  MhClimateKind climate = mh_document_get_edit_state(document)->appearance.climate;
  (void)mh_region_parameters_get_climate(parameters, &climate);
  MhRegionParameters values =
      mh_preset_values_from_spec(spec, climate, mh_preset_has_cone(parameters->preset));
  int preset =
      parameters->override_bits || region->exemplar ? MH_PRESET_CUSTOM : parameters->preset;
  mh_preset_row_set_values(self->preset_row, &values,
                           mh_region_mark_sets_terrain(region) ? preset : MH_PRESET_SAME_AS_MAP);
}

void
mh_region_options_update_rows(MhRegionOptions *self, const MhMark *region) {
  const MhRegionParameters *parameters = region ? region->parameters : nullptr;
  gtk_widget_set_visible(GTK_WIDGET(self->preset_row), region != nullptr);
  gtk_widget_set_visible(GTK_WIDGET(self->exemplar_row), region != nullptr);
  gtk_widget_set_visible(GTK_WIDGET(self->settings_row), region != nullptr);
  mh_settings_form_update_visibility(self->climate_form, parameters, 0);
  mh_settings_form_update_visibility(self->feather_form, parameters, 0);
  if (!region)
    return;
  MhTerrainSpec spec = mh_region_mark_resolve_spec(
      region, mh_document_get_spec(mh_tool_manager_get_document(self->tool_manager)));
  update_preset_row(self, region, &spec);
  mh_exemplar_row_set_exemplar(self->exemplar_row, region->exemplar);
  mh_settings_form_set_values(self->climate_form, parameters, parameters);
  mh_settings_form_set_values(self->feather_form, parameters,
                              &(MhRegionParameters){.feather = mh_region_mark_get_feather(region)});
  mh_settings_form_show_spec(self->spec_form, &spec);
}

static void
init_climate_settings(MhRegionOptions *self) {
  self->climate_values[0] = (MhEnumValue){"auto", N_("Auto")};
  memcpy(self->climate_values + 1, mh_climate_names, sizeof mh_climate_names);
  self->climate_settings[0] =
      (MhSetting){MH_SETTING(MhRegionParameters, "climate", climate, ENUM), .label = N_("Climate"),
                  .help = N_("On Auto, the climate of the preset, or else that of the map"),
                  .enum_values = self->climate_values};
}

MhRegionOptions *
mh_region_options_new(AdwPreferencesGroup *group, MhToolManager *tool_manager) {
  MhRegionOptions *self = g_new(MhRegionOptions, 1);
  *self = (MhRegionOptions){
      .tool_manager = tool_manager,
      .preset_row = mh_preset_row_new(true),
      .exemplar_row = mh_exemplar_row_new("region"),
      .settings_row = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("Region settings"), nullptr),
      .climate_form = mh_settings_form_new(self->climate_settings, parameter_changed_cb, self),
      .feather_form = mh_settings_form_new(mh_region_settings, parameter_changed_cb, self),
      .spec_form = mh_settings_form_new(mh_terrain_spec_settings, spec_changed_cb, self),
  };
  init_climate_settings(self);
  g_signal_connect_swapped(self->preset_row, "chosen", G_CALLBACK(preset_chosen_cb), self);
  mh_settings_form_add_all_rows(self->feather_form, group);
  adw_preferences_group_add(group, GTK_WIDGET(self->preset_row));
  adw_preferences_group_add(group, GTK_WIDGET(self->exemplar_row));
  mh_settings_form_add_all_rows(self->climate_form, group);
  adw_preferences_group_add(group, GTK_WIDGET(self->settings_row));
  /* The first pass puts the relief and the scale before the many landform settings. */
  for (int is_base = 1; is_base >= 0; is_base--)
    for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
      if (mh_spec_setting_is_regional(setting) && (setting->group == MH_SPEC_GROUP_BASE) == is_base)
        mh_settings_form_add_nested_row(self->spec_form, self->settings_row, setting);
  return self;
}

void
mh_region_options_free(MhRegionOptions *self) {
  mh_settings_form_free(self->climate_form);
  mh_settings_form_free(self->feather_form);
  mh_settings_form_free(self->spec_form);
  g_free(self);
}
