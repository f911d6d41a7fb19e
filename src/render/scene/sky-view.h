/* The sky-view factor of Zakšek et al. (2011), in time linear in the sample count. */
#pragma once

#include "raster/grid.h"

/* Returns the fraction of the sky that is visible from each sample of `pyramid[0]`. Each further
 * level has half the resolution of the previous one. Heights are multiplied by `exaggeration`. */
MhGrid *mh_compute_sky_view(const MhGrid *const *pyramid, int level_count, float exaggeration);
