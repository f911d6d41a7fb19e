/* One level of the eroded method: upsample, erode and weather. */
#pragma once

#include "raster/tiling.h"
#include "terrain/context/build-context.h"

/* Returns the heights in `geometry`, a window of `level`, given `coarse`, those of the previous
 * level. The result is incomplete if `context` is cancelled. */
MhGrid *mh_refine_eroded_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                               MhGridGeometry geometry);

/* The fixed tiles of a level above MH_BASE_LEVEL. Each depends only on a halo of the level below,
 * and is computed whole even if a window needs only part of it. */
MhTiling mh_get_level_tiling(const MhBuildContext *context, int level);
