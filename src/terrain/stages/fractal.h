/* The midpoint-displacement and diamond-square methods. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns unitless noise, mostly in [-1, 1], with the geometry of MH_FIRST_LEVEL. */
MhGrid *mh_generate_fractal_base_noise(const MhBuildContext *context);

/* Returns the heights of `level`, given `coarse`, those of the previous level. */
MhGrid *mh_refine_fractal_level(const MhBuildContext *context, const MhGrid *coarse, int level);
