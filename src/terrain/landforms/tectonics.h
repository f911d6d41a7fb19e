/* Uplift at scales above the valley spacing: mountain belts, fault blocks and folds. */
#pragma once

#include "terrain/landforms/landform-params.h"

/* Adds to `heights`, a window of `level`, the structures that this level is the first to resolve.
 * Later levels erode them. */
void mh_apply_tectonics(const MhLandformParams *params, MhGrid *heights, int level);

/* Returns the height in m of a folded bed relative to its mean. */
MhGrid *mh_compute_fold_surface(const MhLandformParams *params, const MhGridGeometry *geometry);
