/* Whole-map flow routing that breaches depressions and lake rims, but never lowers the terrain
 * below a height that a mark guarantees. */
#pragma once

#include "hydrology/flow-routing.h"
#include "terrain/context/build-context.h"

/* Breaches `heights` with narrow channels, except where dunes or karst keep their depressions, and
 * fills depressions that marks prevent from being breached. `lake_levels` is from
 * mh_lakes_compute_levels(), and may be nullptr. Returns the flow graph, with drainage areas. */
MhFlowGraph *mh_breach_depressions(const MhBuildContext *context, MhGrid *heights,
                                   const MhGrid *lake_levels);

typedef struct {
  MhFlowGraph *flow_graph; /* Without drainage areas. */
  MhGrid *lake_levels;     /* nullptr if there are no lakes. */
} MhDrainageNetwork;

/* Breaches a coarse level, with channels wide enough for later levels to erode them into valleys.
 */
MhDrainageNetwork *mh_breach_depressions_wide(const MhBuildContext *context, MhGrid *heights);
void mh_drainage_network_free(MhDrainageNetwork *network);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhDrainageNetwork, mh_drainage_network_free)
