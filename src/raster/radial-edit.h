/* Small, smooth corrections to a grid within a disc. */
#pragma once

#include "raster/disc.h"

/* Adds `amplitude` at the centre of `disc`, falling to 0 at its radius. */
void mh_grid_add_radial_bump(MhGrid *grid, MhDisc disc, float amplitude);

/* Warps `grid` locally so that the sample at `source_index` moves to `target_index`. */
void mh_grid_warp_radial(MhGrid *grid, int source_index, int target_index);

/* Returns the index of the sample in `disc` that maximises `sign` * value, or of the sample nearest
 * to its centre if `disc` contains none. */
int mh_grid_find_extremum(const MhGrid *grid, MhDisc disc, float sign);
