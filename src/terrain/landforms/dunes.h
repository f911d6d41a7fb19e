/* Transverse dunes, in three generations that ride on each other. */
#pragma once

#include "terrain/landforms/landform-params.h"

/* Adds to `thicknesses`, in m, the dunes that its cells can resolve. */
void mh_add_dunes(const MhLandformParams *params, MhGrid *thicknesses);
