/* The sizes of landforms on a map, where the spec leaves them automatic. */
#pragma once

#include "terrain/model/spec-settings.h"

/* The size of landforms relative to nature. */
double mh_terrain_spec_get_landform_scale(const MhTerrainSpec *spec);

/* The distance in m between the main valleys on the map. */
double mh_terrain_spec_get_valley_spacing(const MhTerrainSpec *spec);

/* The relief in m that the landform settings give on the map's extent. */
double mh_terrain_spec_get_landform_relief(const MhTerrainSpec *spec);
