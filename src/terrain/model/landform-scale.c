#include "terrain/model/landform-scale.h"

/* An automatic scale compresses landforms on maps narrower than this many main valleys. */
constexpr double MIN_VALLEY_COUNT = 4;

/* A map narrower than one valley shows a tributary, whose spacing is this fraction of the map. */
constexpr double MAX_SPACING_FRACTION = 0.6;

/* Relief over valley spacing at a steepness of 1. The Pyrenees reach about 0.28. */
constexpr double MAX_RELIEF_RATIO = 0.364;

static double
get_max_extent(const MhTerrainSpec *spec) {
  return MAX(spec->extent_x, spec->extent_y);
}

double
mh_terrain_spec_get_landform_scale(const MhTerrainSpec *spec) {
  double valley_count = get_max_extent(spec) / spec->valley_spacing;
  return mh_value_or(spec->landform_scale, pow(MIN(valley_count / MIN_VALLEY_COUNT, 1), 0.85));
}

double
mh_terrain_spec_get_valley_spacing(const MhTerrainSpec *spec) {
  return MIN(spec->valley_spacing * mh_terrain_spec_get_landform_scale(spec),
             MAX_SPACING_FRACTION * get_max_extent(spec));
}

double
mh_terrain_spec_get_landform_relief(const MhTerrainSpec *spec) {
  double spacing = mh_terrain_spec_get_valley_spacing(spec);
  double natural_spacing = spec->valley_spacing * mh_terrain_spec_get_landform_scale(spec);
  /* Tributaries are steeper than main valleys, and a large map includes higher ranges. */
  double factor = pow(natural_spacing / spacing, 0.15) *
                  CLAMP(pow(get_max_extent(spec) / (5 * spacing), 0.25), 1, 1.67);
  return mh_round_to_2_digits(MAX_RELIEF_RATIO * pow(spec->steepness, 1.5) * spacing * factor +
                              1e-3);
}
