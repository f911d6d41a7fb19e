/* Cone and tower karst. */
#pragma once

#include "terrain/landforms/landform-params.h"

/* Returns the cover of limestone: 0 or less on other rock, and 1 where cones touch each other. */
MhGrid *mh_compute_limestone_cover(const MhLandformParams *params, const MhGridGeometry *geometry);

/* Adds to `thicknesses`, in m, the cones that its cells can resolve. */
void mh_add_karst_cones(const MhLandformParams *params, MhGrid *thicknesses);
