/* River channels that migrate across their valley floors. */
#pragma once

#include "terrain/stages/stage.h"

/* Stage: cuts the channel of each river that is a cell wide or more. Where its valley is gentle, it
 * also leaves bends, cut banks, terraces, scroll bars and abandoned loops. */
void mh_carve_meanders(const MhStageInput *input);

/* Stage: the last few migrations of mh_carve_meanders(), for a finer level. */
void mh_carve_river_beds(const MhStageInput *input);
