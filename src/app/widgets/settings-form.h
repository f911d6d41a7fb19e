/* Preference rows generated from a table of settings. */
#pragma once

#include "base/setting.h"

#include <adwaita.h>

typedef struct MhSettingsForm MhSettingsForm;

/* Called when the user changes a row, never by mh_settings_form_set_values(). */
typedef void (*MhSettingChangedFunc)(const MhSetting *setting, double value, void *data);

MhSettingsForm *mh_settings_form_new(const MhSetting *table, MhSettingChangedFunc changed_func,
                                     void *data);
void mh_settings_form_free(MhSettingsForm *form);

/* Sorts rows in table order instead of insertion order. */
void mh_settings_form_enable_table_order(MhSettingsForm *form);

/* Adds a row for each of `names`, which ends with nullptr. */
void mh_settings_form_add_rows(MhSettingsForm *form, AdwPreferencesGroup *group,
                               const char *const *names);

/* Adds a row for each setting whose MhSetting.group is among `setting_groups`. */
void mh_settings_form_add_groups(MhSettingsForm *form, AdwPreferencesGroup *group,
                                 uint64_t setting_groups);

/* `setting` is a row of the form's table. */
void mh_settings_form_add_nested_row(MhSettingsForm *form, AdwExpanderRow *expander,
                                     const MhSetting *setting);

void mh_settings_form_add_all_rows(MhSettingsForm *form, AdwPreferencesGroup *group);

/* `resolved` holds the numbers to display for null values; NaN leaves the field blank. */
void mh_settings_form_set_values(MhSettingsForm *form, const void *values, const void *resolved);

/* Shows the rows that are relevant for `values` and not in `hidden_groups`, and hides the others.
 * A null `values` hides every row. */
void mh_settings_form_update_visibility(MhSettingsForm *form, const void *values,
                                        uint64_t hidden_groups);

void mh_settings_form_set_row_visible(MhSettingsForm *form, const char *name, bool is_visible);

/* Like mh_settings_form_set_row_visible(), but creates the row when it first becomes visible. */
void mh_settings_form_ensure_row(MhSettingsForm *form, AdwPreferencesGroup *group, const char *name,
                                 bool is_visible);

/* Returns whether the change being reported continues the previous one, as in a slider drag. */
bool mh_settings_form_is_continuing_edit(const MhSettingsForm *form);
