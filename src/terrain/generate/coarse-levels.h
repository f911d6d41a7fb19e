/* The levels up to MH_BASE_LEVEL.
 *
 * Erosion is chaotic: at a coarse level, the smallest change propagates for kilometres. So the
 * terrain is first generated without marks. Then each mark in turn is generated through the same
 * levels within its own window, and the heights outside that window do not change. */
#pragma once

#include "terrain/context/build-context.h"
#include "terrain/generate/level-cache.h"

/* Returns the heights of MH_BASE_LEVEL, with mark constraints applied. `cache` may be nullptr. */
MhGrid *mh_generate_coarse_levels(const MhBuildContext *context, MhLevelCache *cache);
