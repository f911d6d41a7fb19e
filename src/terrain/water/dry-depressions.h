/* Land in a base DEM that is dry below sea level, such as a polder or the Jordan valley. */
#pragma once

#include "terrain/context/build-context.h"
#include "terrain/model/surface.h"

/* Sets the lake level of such land to MH_DRY_LAND_LEVEL, unless the sea level is above 0 or a sea
 * mark lies in the depression. */
void mh_mask_dry_depressions(const MhBuildContext *context, MhSurface *surface);
