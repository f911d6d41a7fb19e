/* Restores the constraints of the marks on the heights of a level. */
#pragma once

#include "terrain/context/build-context.h"

/* Applies the water mask, and every constraint pass of the features with first_level <= level. */
void mh_apply_mark_constraints(const MhBuildContext *context, MhGrid *heights, int level);

/* The last of those passes alone. */
void mh_carve_mark_channels(const MhBuildContext *context, MhGrid *heights, int level);
