/* The channels of streams that are narrower than a cell. */
#pragma once

#include "terrain/stages/stage.h"

/* Stage: cuts a notch along every stream, which deepens downstream. Unlike the erosion of a tile,
 * it follows whole catchments, so the channels connect. */
void mh_carve_gullies(const MhStageInput *input);
