/* A list of the built-in and saved presets, with buttons to save and delete one.
 *
 * Signal: "chosen", with the const MhRegionParameters * of the preset that the user picked. */
#pragma once

#include "terrain/model/region-parameters.h"

#include <adwaita.h>

#define MH_TYPE_PRESET_ROW (mh_preset_row_get_type())
G_DECLARE_FINAL_TYPE(MhPresetRow, mh_preset_row, MH, PRESET_ROW, AdwComboRow)

/* The item of a region that sets no terrain. It is chosen as MH_PRESET_CUSTOM without settings. */
constexpr int MH_PRESET_SAME_AS_MAP = -1;

/* Only a row `is_for_region` has MH_PRESET_SAME_AS_MAP. */
MhPresetRow *mh_preset_row_new(bool is_for_region);

/* Selects the saved preset that equals `values`, a result of mh_preset_values_from_spec(), or else
 * `built_in_preset`. The save button stores `values`. */
void mh_preset_row_set_values(MhPresetRow *self, const MhRegionParameters *values,
                              int built_in_preset);
