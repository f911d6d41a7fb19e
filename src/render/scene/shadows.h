/* Soft cast shadows on a height field, in time linear in the sample count. */
#pragma once

#include "raster/grid.h"
#include "render/scene/direction.h"

/* Returns the fraction of the sun's disc that is visible from each sample. Heights are multiplied
 * by `exaggeration`. Samples below `sea_level` receive the shadow on the water surface. */
MhGrid *mh_compute_sun_visibility(const MhGrid *heights, float sea_level, float exaggeration,
                                  MhDirection sun);
