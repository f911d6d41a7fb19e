#pragma once

#include "terrain/context/build-context.h"

/* Runs MhMarkClass.apply_bounds for the features with first_level <= level, tile by tile, and
 * applies context->clamp_to_base_level. */
void mh_apply_height_bounds(const MhBuildContext *context, MhGrid *heights, int level);
