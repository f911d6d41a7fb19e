/* The lake mark: a basin that holds water at a given height. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns the last lake within `max_distance` radii of (x, y), or nullptr. If there is one and
 * `distance` is not nullptr, sets it to the distance in radii. */
const MhFeature *mh_find_lake(const MhBuildContext *context, float x, float y, float max_distance,
                              float *distance);

/* Returns the water level in m at the samples in and adjacent to a lake, and -MH_UNBOUNDED
 * elsewhere; or nullptr if no lake has first_level <= level. */
MhGrid *mh_lakes_compute_levels(const MhBuildContext *context, const MhGrid *heights, int level);
