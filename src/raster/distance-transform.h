/* The chamfer distance transform. */
#pragma once

#include "raster/grid.h"

/* Replaces each sample by the minimum, over all samples, of that sample's value plus its distance
 * in cells. A grid of 0 and MH_UNBOUNDED becomes the distance to the nearest 0, overestimated by up
 * to 8.3%. The first and last columns take no diagonal steps, so their limit is the Manhattan
 * distance. */
void mh_grid_apply_distance_transform(MhGrid *distances);
