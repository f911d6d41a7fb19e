/* Alluvial fans and talus cones. */
#pragma once

#include "terrain/stages/stage.h"

/* Stage: builds a cone wherever a channel leaves a steep catchment for gentle terrain. */
void mh_deposit_fans(const MhStageInput *input);
