/* Glacial erosion. */
#pragma once

#include "terrain/stages/stage.h"

/* Stage: widens valleys to troughs that begin in cirques, and end in fjords near a coast. It acts
 * at the first level that resolves them. */
void mh_erode_glacial_troughs(const MhStageInput *input);
