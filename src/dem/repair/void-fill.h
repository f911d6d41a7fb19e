/* Voids are NaN. */
#pragma once

#include "raster/grid.h"

/* Fills voids by harmonic interpolation. Returns false if every sample is a void. */
bool mh_voids_interpolate(MhGrid *grid);

/* The same, with the texture of nearby terrain, so that the fill is not visible. */
bool mh_voids_fill(MhGrid *grid);

/* The part of a grid inside its irregular NoData border, or all of it if that would discard much
 * data. */
MhGridWindow mh_voids_trim_border(const MhGrid *grid);

/* The samples in `window` that are not NaN. */
double mh_count_valid_samples(const MhGrid *grid, MhGridWindow window);
