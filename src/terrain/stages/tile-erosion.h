/* Stream-power erosion with the base levels and the seed of a build. */
#pragma once

#include "hydrology/stream-power.h"
#include "terrain/context/build-context.h"

/* Erodes `tile`, a window of `level`, toward the sea and the base levels that marks set. Of the
 * routing options in `params`, the caller sets only `has_open_boundary` and `direction_jitter`. */
void mh_erode_tile(const MhBuildContext *context, MhGrid *tile, int level,
                   MhStreamPowerParams params);
