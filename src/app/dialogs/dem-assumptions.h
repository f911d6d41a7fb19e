/* Shows what was guessed in reading a DEM, and the rows with which the user corrects it. */
#pragma once

#include "app/widgets/settings-form.h"
#include "editor/dem-preview.h"

/* Shows the rows of `form` for what the files of `overview` do not state. `form` has the table
 * mh_dem_scale_settings, and `scale` the values that the user has entered. */
void mh_dem_scale_form_update(MhSettingsForm *form, AdwPreferencesGroup *group,
                              const MhDemPreview *overview, const MhDemScale *scale);

/* Sets `label` to the assumptions and `changes`, and returns whether there are any. */
bool mh_label_show_dem_report(GtkLabel *label, const MhDem *dem, const MhDemChanges *changes,
                              bool is_default_region);

/* Asks the user to confirm the interpretation of `dem`, or hides `label` if it is certain. */
void mh_label_show_dem_ambiguity(GtkLabel *label, const MhDem *dem);
