/* Regions of a DEM: from ground distances, from geographic bounds, and from an earlier import. */
#pragma once

#include "dem/metadata.h"
#include "terrain/model/spec.h"

/* The ground distances across a region, in m. */
void mh_dem_measure_region(const MhDem *dem, MhDemRegion region, double *extent_x,
                           double *extent_y);

/* Converts the extent of `region` from ground distance. Fails if it lies outside the data. */
[[nodiscard]] bool mh_dem_resolve_region(const MhDem *dem, MhDemRegion *region, GError **error);
[[nodiscard]] bool mh_dem_convert_bounds_to_region(const MhDem *dem, MhGeoBounds bounds,
                                                   MhDemRegion *region, GError **error);

/* These return false if the CRS has no ellipsoid. */
bool mh_dem_convert_to_degrees(const MhDem *dem, double x, double y, double *longitude,
                               double *latitude);
bool mh_dem_convert_region_to_bounds(const MhDem *dem, MhDemRegion region, MhGeoBounds *bounds);

/* The region of this DEM that the map of `spec` covers. Returns false if they do not overlap. */
bool mh_dem_find_map_region(const MhDem *dem, const MhTerrainSpec *spec, MhDemRegion *region);
