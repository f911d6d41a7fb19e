/* The scale of a DEM, from what the user gave, a sidecar, and guesses, in that order. */
#pragma once

#include "dem/state.h"

/* The first georeferences the tiles, and the second needs the mosaic. */
[[nodiscard]] bool mh_dem_resolve_extent(MhDem *dem, GError **error);
[[nodiscard]] bool mh_dem_resolve_heights(MhDem *dem, MhProgress *progress, GError **error);

/* Whether values that were taken for metres, and span `range`, cannot be. */
bool mh_dem_exceeds_height_limits(const MhDem *dem, MhRange range);
