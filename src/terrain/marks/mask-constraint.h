/* Constrains the heights to the coast of the water mask. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns the distance in m from the coast, positive on land and in the mask's holes. The spec
 * must have a mask. */
MhGrid *mh_compute_shore_distances(const MhBuildContext *context,
                                   const MhGridGeometry *grid_geometry);

/* These two do nothing without a mask, and keep the sea and land of later marks. The first slopes
 * the terrain towards the coast; the second only moves samples to the correct side of sea level. */
void mh_apply_mask_shape(const MhBuildContext *context, MhGrid *heights, int level);
void mh_apply_mask_constraint(const MhBuildContext *context, MhGrid *heights);
