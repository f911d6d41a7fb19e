/* The interface of a generator stage. terrain/generate/stage-table.c lists the stages. */
#pragma once

#include "hydrology/flow-routing.h"
#include "terrain/context/build-context.h"

/* The finest level at which flow is routed over the whole map for a stage. */
constexpr int MH_LAST_DRAINAGE_LEVEL = 10;

typedef struct {
  const MhBuildContext *context;
  int level;
  MhGrid *heights; /* The stage modifies these in place. */

  /* Set only in the drainage pass. */
  const MhFlowGraph *flow_graph; /* With drainage areas, as before the first stage of the pass. */
  const MhGrid *lake_levels;     /* nullptr if there are no lakes. */
} MhStageInput;

typedef void (*MhStageFunc)(const MhStageInput *input);
