/* Temperature and humidity from latitude, wind and relief. */
#pragma once

#include "raster/grid.h"
#include "terrain/model/climate.h"

#include <stdint.h>

constexpr float MH_METRES_PER_DEGREE = 111200;

/* Temperatures are means of the warmest month, in °C, which is what limits trees and snow. */
constexpr float MH_TREE_LINE_TEMPERATURE = 10;
constexpr float MH_SNOW_LINE_TEMPERATURE = 5.5F;
constexpr float MH_LAPSE_RATE = 0.005F; /* In K/m. */

/* At sea level. `latitude` is in degrees. */
MH_INLINE float
mh_get_zonal_temperature(float latitude) {
  return 28.5F - 0.0045F * latitude * latitude;
}

MH_INLINE float
mh_get_middle_latitude(const MhClimateParams *params) {
  return (float)(params->latitude_north + params->latitude_south) / 2;
}

/* Humidity is rain over potential evaporation: under 0.25 in a desert, and over 0.65 in a forest.
 * Returns its value `cooling` K colder than at sea level, where less evaporates. */
MH_INLINE float
mh_adjust_humidity(float humidity, float cooling) {
  return humidity * (1 + 0.05F * cooling);
}

/* Writes the values at sea level to two grids with the geometry of `altitudes`, which is in m above
 * sea level. `params` is resolved. */
void mh_compute_zonal_climate(const MhGrid *altitudes, const MhClimateParams *params, uint32_t seed,
                              MhGrid *temperatures, MhGrid *humidities);
