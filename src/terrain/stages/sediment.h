/* Fluvial deposition: plains, valley floors and alluvial fans. */
#pragma once

#include "terrain/stages/stage.h"

/* Stage: deposits thick sediment along the largest rivers. */
void mh_deposit_plains(const MhStageInput *input);

/* Stage: deposits thinner sediment along all rivers nearly equally, so that diverting one of them
 * changes little downstream. */
void mh_deposit_valley_floors(const MhStageInput *input);

/* Returns the relative thickness, in [0, 1], of one more deposit on finished terrain.
 * `lake_levels` may be nullptr. */
MhGrid *mh_estimate_sediment(const MhBuildContext *context, const MhGrid *heights,
                             const MhGrid *lake_levels, const MhFlowGraph *graph);
