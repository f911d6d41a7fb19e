/* The settings of a region mark, and the spec that they give part of a map. */
#pragma once

#include "terrain/model/climate.h"
#include "terrain/model/spec.h"

/* Upper limit of the row count of mh_terrain_spec_settings. */
constexpr int MH_MAX_SPEC_SETTING_COUNT = 64;

/* MhMark.parameters of a region. Its exemplar is MhMark.exemplar. */
typedef struct {
  double feather;         /* Width of the transition in m, or NaN to derive it from the outline. */
  int preset;             /* MH_PRESET_CUSTOM keeps the settings of the map. */
  int climate;            /* 1 + MhClimateKind, or 0 for that of the preset. */
  uint64_t override_bits; /* One bit for each row of mh_terrain_spec_settings that is set. */
  double override_values[MH_MAX_SPEC_SETTING_COUNT];
} MhRegionParameters;

/* The row "feather". */
extern const MhSetting mh_region_settings[];

/* Whether a region may set `setting`, a row of mh_terrain_spec_settings. */
bool mh_spec_setting_is_regional(const MhSetting *setting);

/* `setting` is a row of mh_terrain_spec_settings. */
bool mh_region_parameters_has_override(const MhRegionParameters *parameters,
                                       const MhSetting *setting);
double mh_region_parameters_get_override(const MhRegionParameters *parameters,
                                         const MhSetting *setting);
void mh_region_parameters_set_override(MhRegionParameters *parameters, const MhSetting *setting,
                                       double value);

/* Assigns the settings that are set to `spec`. */
void mh_region_parameters_apply_overrides(const MhRegionParameters *parameters,
                                          MhTerrainSpec *spec);

/* Returns false if the region sets no climate, either explicitly or through its preset. */
bool mh_region_parameters_get_climate(const MhRegionParameters *parameters, MhClimateKind *climate);

/* Returns false for MH_PRESET_CUSTOM, which has no climate. */
bool mh_preset_get_climate(int preset, MhClimateKind *climate);

/* Whether `preset` is a volcano. A region with it gets a cone, and keeps the map's base shape. */
bool mh_preset_has_cone(int preset);

/* The remaining functions take a mark whose class has `is_region`. */

/* False if it sets at most a climate. */
bool mh_region_mark_sets_terrain(const MhMark *mark);

/* Returns the radius in m of a disc with the area of its outline, or 0 if it is not closed. */
double mh_region_mark_get_outline_radius(const MhMark *mark);

/* Returns the feather in m, resolved if it is automatic. */
double mh_region_mark_get_feather(const MhMark *mark);

/* Whether (x, y), in m, is within the stroke or the inner half of its feather. */
bool mh_region_mark_contains_point(const MhMark *mark, double x, double y);

/* Returns `map_spec` with the region's preset, exemplar and settings. The result borrows its
 * pointers from the arguments, and is not reference-counted. */
MhTerrainSpec mh_region_mark_resolve_spec(const MhMark *mark, const MhTerrainSpec *map_spec);
