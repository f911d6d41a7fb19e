/* The heights that the method of one spec gives a level, before a base DEM or marks are applied. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns the heights of MH_FIRST_LEVEL. */
MhGrid *mh_synthesise_first_level(const MhBuildContext *context);

/* Returns `window` of `level`, given `coarse`, the whole previous level; nullptr if cancelled. */
MhGrid *mh_synthesise_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                            MhGridWindow window);
