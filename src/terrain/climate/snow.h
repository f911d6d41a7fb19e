/* The snow that lasts through summer. */
#pragma once

#include "terrain/climate/climate-field.h"

/* In m; approached in the deepest drifts. */
constexpr float MH_MAX_SNOW_DEPTH = 10;

/* Returns the depth in m at each sample of `heights`, or nullptr if there is certainly no snow. */
MhGrid *mh_compute_snow_depths(const MhClimateField *field, const MhGrid *heights);
