#include "terrain/model/preset.h"

#include "base/i18n.h"
#include "terrain/model/spec-settings.h"

enum {
  HIGHLANDS = MH_PRESET_CUSTOM + 1,
  ALPINE,
  HILLS,
  BADLANDS,
  VOLCANO,
  FJORDS,
  CANYONS,
  DUNES,
  KARST,
  BASIN_AND_RANGE,
  FOLDED_RIDGES,
  FLOODPLAIN,
  PRESET_COUNT
};

static const MhEnumValue PRESET_NAMES[] = {
    [MH_PRESET_CUSTOM] = {"custom", N_("Custom")},
    [HIGHLANDS] = {"highlands", N_("Highlands")},
    [ALPINE] = {"alpine", N_("Alpine")},
    [HILLS] = {"rolling-hills", N_("Rolling hills")},
    [BADLANDS] = {"badlands", N_("Badlands and mesas")},
    [VOLCANO] = {"volcanic-island", N_("Volcanic island")},
    [FJORDS] = {"fjords", N_("Fjords")},
    [CANYONS] = {"canyons", N_("Canyons")},
    [DUNES] = {"dunes", N_("Dunes")},
    [KARST] = {"karst", N_("Karst")},
    [BASIN_AND_RANGE] = {"basin-and-range", N_("Basin and range")},
    [FOLDED_RIDGES] = {"folded-ridges", N_("Folded ridges")},
    [FLOODPLAIN] = {"floodplain", N_("Floodplain")},
    [PRESET_COUNT] = {},
};

const MhSetting mh_preset_settings[] = {
    {.name = "preset",
     .label = N_("Preset"),
     .help = N_("A kind of landscape, which other settings then refine"),
     .type = MH_SETTING_ENUM,
     .enum_values = PRESET_NAMES},
    {},
};

typedef struct {
  const char *name; /* of a row of mh_terrain_spec_settings */
  double value;
} Override;

#define OVERRIDES(...)                                                                             \
  (const Override[]) {                                                                             \
    __VA_ARGS__, {                                                                                 \
    }                                                                                              \
  }

/* A setting that a preset does not override gets its default value. */
static const Override *const PRESETS[PRESET_COUNT] = {
    [HIGHLANDS] = (const Override[]){{}},
    [ALPINE] = OVERRIDES({"steepness", 0.74}, {"hillslope_length", 90}, {"roughness", 0.65},
                         {"erosion", 0.9}, {"sediment", 0.25}, {"glaciers", 0.6}),
    [HILLS] = OVERRIDES({"steepness", 0.47}, {"valley_spacing", 1300}, {"hillslope_length", 50},
                        {"roughness", 0.42}, {"erosion", 0.85}, {"sediment", 0.3}),
    [BADLANDS] = OVERRIDES({"steepness", 0.6}, {"valley_spacing", 2200}, {"hillslope_length", 26},
                           {"roughness", 0.5}, {"sediment", 0.6}, {"strata", 0.25}),
    [VOLCANO] = OVERRIDES({"ground", MH_BASE_SHAPE_VOLCANO}, {"valley_spacing", 3000},
                          {"steepness", 0.6}, {"hillslope_length", 75}, {"roughness", 0.55},
                          {"erosion", 0.3}, {"sediment", 0.3}),
    [FJORDS] = OVERRIDES({"ground", MH_BASE_SHAPE_COAST}, {"steepness", 0.55},
                         {"valley_spacing", 11000}, {"hillslope_length", 350}, {"erosion", 0.7},
                         {"sediment", 0}, {"mesas", 0.3}, {"glaciers", 1}),
    [CANYONS] = OVERRIDES({"steepness", 0.56}, {"valley_spacing", 7000}, {"sediment", 0.1},
                          {"hillslope_length", 130}, {"strata", 0.85}, {"mesas", 0.85}),
    [DUNES] = OVERRIDES({"steepness", 0.14}, {"valley_spacing", 5000}, {"hillslope_length", 1500},
                        {"roughness", 0.2}, {"erosion", 0.3}, {"dunes", 1}),
    [KARST] = OVERRIDES({"steepness", 0.58}, {"valley_spacing", 5000}, {"hillslope_length", 300},
                        {"karst", 0.8}),
    [BASIN_AND_RANGE] =
        OVERRIDES({"steepness", 0.72}, {"valley_spacing", 4000}, {"sediment", 0.8}, {"faults", 1}),
    [FOLDED_RIDGES] = OVERRIDES({"steepness", 0.48}, {"valley_spacing", 2800},
                                {"hillslope_length", 200}, {"sediment", 0.3}, {"folds", 1}),
    [FLOODPLAIN] =
        OVERRIDES({"steepness", 0.12}, {"valley_spacing", 5000}, {"hillslope_length", 22},
                  {"roughness", 0.35}, {"sediment", 1}, {"mesas", 0.5}),
};

void
mh_preset_apply(int preset, MhTerrainSpec *spec) {
  if (preset == MH_PRESET_CUSTOM)
    return;
  spec->method = MH_METHOD_ERODED;
  /* The base shape is kept, except the one that belongs to a preset. */
  if (spec->base_shape == MH_BASE_SHAPE_VOLCANO)
    spec->base_shape = MH_BASE_SHAPE_ISLAND;
  if (!spec->base_dem)
    spec->relief = NAN;
  for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
    if (setting->group & (MH_SPEC_GROUP_LANDFORM | MH_SPEC_GROUP_GEOLOGY))
      mh_setting_set_value(setting, spec, setting->default_value);
  for (const Override *override = PRESETS[preset]; override->name; override++)
    mh_setting_set_value(mh_settings_find(mh_terrain_spec_settings, override->name), spec,
                         override->value);
}

int
mh_preset_find_matching(const MhTerrainSpec *spec) {
  for (int preset = MH_PRESET_CUSTOM + 1; preset < PRESET_COUNT; preset++) {
    MhTerrainSpec applied = *spec;
    mh_preset_apply(preset, &applied);
    if (mh_settings_equal(mh_terrain_spec_settings, &applied, spec))
      return preset;
  }
  return MH_PRESET_CUSTOM;
}

const char *
mh_preset_get_climate_name(int preset) {
  static const char *const CLIMATE_NAMES[PRESET_COUNT] = {
      [BADLANDS] = "arid", [VOLCANO] = "tropical", [CANYONS] = "arid",
      [DUNES] = "arid",    [KARST] = "tropical",   [BASIN_AND_RANGE] = "arid",
  };
  if (preset == MH_PRESET_CUSTOM)
    return nullptr;
  return CLIMATE_NAMES[preset] ? CLIMATE_NAMES[preset] : "temperate";
}

bool
mh_preset_is_applicable(const MhTerrainSpec *spec) {
  return !spec->base_dem;
}
