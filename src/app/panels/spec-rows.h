#pragma once

#include "app/widgets/settings-form.h"
#include "terrain/model/spec.h"

/* Shows the relevant rows of `form`, whose table is mh_terrain_spec_settings, with the values of
 * `spec` and the numbers that its automatic settings resolve to. */
void mh_settings_form_show_spec(MhSettingsForm *form, const MhTerrainSpec *spec);
