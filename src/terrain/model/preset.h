/* Landscape presets: named sets of values for a terrain spec's settings. */
#pragma once

#include "terrain/model/spec.h"

/* A table of one enum setting, "preset", whose struct is a single int. */
extern const MhSetting mh_preset_settings[];

/* The preset that changes nothing, and represents settings that match no other. */
constexpr int MH_PRESET_CUSTOM = 0;

/* Assigns the method, base shape, relief and the settings of the landform and geology groups. */
void mh_preset_apply(int preset, MhTerrainSpec *spec);

/* Returns the preset that would leave `spec` unchanged, or MH_PRESET_CUSTOM. */
int mh_preset_find_matching(const MhTerrainSpec *spec);

/* Returns the value of "climate" that fits `preset`, or nullptr for MH_PRESET_CUSTOM. */
const char *mh_preset_get_climate_name(int preset);

/* False if a DEM determines the landforms. */
bool mh_preset_is_applicable(const MhTerrainSpec *spec);
