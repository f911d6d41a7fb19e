/* Drainage areas of a flow graph. */
#pragma once

#include "base/parallel.h"
#include "hydrology/flow-routing.h"

/* Computes `topological_order` and `drainage_areas` from `flow_directions`. */
void mh_flow_graph_accumulate_flow(MhFlowGraph *graph);

/* Calls `func` for parts of `topological_order`, some of them concurrently. If it visits its part
 * backwards, each cell follows its receiver. */
void mh_flow_graph_traverse_upstream(const MhFlowGraph *graph, MhChunkFunc func, void *user_data);

/* The reverse: if `func` visits its part forwards, each cell precedes its receiver, which `func`
 * may then modify. */
void mh_flow_graph_traverse_downstream(const MhFlowGraph *graph, MhChunkFunc func, void *user_data);
