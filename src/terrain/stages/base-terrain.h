/* The terrain before any mark is applied. */
#pragma once

#include "terrain/stages/stage.h"

/* Returns smooth unitless noise, mostly in [-1, 1], with the geometry of MH_FIRST_LEVEL. */
MhGrid *mh_generate_perlin_base_noise(const MhBuildContext *context);

/* Stage: converts unitless noise to the heights of the spec's base shape. */
void mh_apply_base_shape(const MhStageInput *input);
