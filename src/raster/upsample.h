/* Exact doubling of a grid's resolution. */
#pragma once

#include "raster/grid.h"

/* Returns 2n - 1 samples for n along each axis, with Catmull-Rom interpolation between them. */
MhGrid *mh_grid_upsample_2x(const MhGrid *grid);

/* The same with linear interpolation, which does not overshoot. */
MhGrid *mh_grid_upsample_2x_linear(const MhGrid *grid);
