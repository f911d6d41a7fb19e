/* Spikes and pits: sensor errors that are too narrow and too high to be terrain. */
#pragma once

#include "raster/grid.h"

/* Replaces each with the median of its neighbours, and returns the number of samples that
 * were replaced. Heights and `cell_size` are in metres. NaN is ignored. */
size_t mh_outliers_repair(MhGrid *heights, double cell_size);
