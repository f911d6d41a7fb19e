/* The first level, which decides where an exemplar's uplands and lowlands go. */
#pragma once

#include "terrain/context/build-context.h"

/* Gives the land in `heights` the distribution of heights and the roughness of `layer`, which is
 * the exemplar at the same cell size, times `height_factor`. The sea does not change. */
void mh_fit_guide_to_exemplar(const MhBuildContext *context, const MhGrid *layer,
                              float height_factor, MhGrid *heights);
