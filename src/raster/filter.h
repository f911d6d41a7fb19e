/* Filters with a 3x3 kernel. */
#pragma once

#include "raster/grid.h"

/* Blurs in place, `pass_count` times, with the binomial kernel [1 2 1] along each axis. */
void mh_grid_blur(MhGrid *grid, int pass_count);

/* Returns the slope in m/m. It averages absolute one-sided differences, which unlike central
 * differences detect the sides of a valley one cell wide. */
MhGrid *mh_grid_compute_slope(const MhGrid *grid);
