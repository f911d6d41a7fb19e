/* The coarse shape of a region: the terrain of a whole map with its spec, joined to its
 * surroundings at the region's first level. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns the weight of `feature` in `geometry`, less that of later regions that coarser levels
 * have already applied; or nullptr if that is negligible. */
MhGrid *mh_region_feature_rasterise_weight(const MhBuildContext *context, const MhFeature *feature,
                                           const MhGridGeometry *geometry);

/* Blends the unmarked terrain of `feature` into `heights`, the whole of its first level. `weights`
 * has the same geometry. The coast does not move, except around a volcanic cone. */
void mh_region_feature_apply_shape(const MhBuildContext *context, const MhFeature *feature,
                                   const MhGrid *weights, MhGrid *heights);
