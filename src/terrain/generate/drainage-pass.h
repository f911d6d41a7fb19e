/* Depression breaching and the drainage stages of a level. The map and its regions share one flow
 * graph, so rivers cross their borders. */
#pragma once

#include "terrain/context/build-context.h"
#include "terrain/water/depression-breaching.h"

/* Whether the map or a region generates valleys and has drainage stages at `level`. */
bool mh_has_drainage_pass(const MhBuildContext *context, int level);

/* Breaches `heights` where the map or a region generates valleys. Returns nullptr if none does. */
MhDrainageNetwork *mh_breach_level(const MhBuildContext *context, MhGrid *heights);

/* Accumulates the flow of `network`, and runs the drainage stages of `level` on `heights`. The
 * result is incomplete outside `window`, or if `context` is cancelled. */
void mh_run_drainage_stages(const MhBuildContext *context, MhDrainageNetwork *network,
                            MhGrid *heights, int level, MhGridWindow window);
