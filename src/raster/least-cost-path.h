/* Best-first search that always expands the cheapest sample reached so far, as rising water does.
 * It minimises the highest cost on the path, not the sum of the costs. */
#pragma once

#include "raster/grid.h"

constexpr float MH_PATH_COST_IMPASSABLE = INFINITY;
constexpr float MH_PATH_COST_GOAL = -INFINITY;

/* Returns the cost of the sample at `index`, or one of the two values above. */
typedef float (*MhPathCostFunc)(int index, void *user_data);

/* Returns the sample indices (int) of an 8-connected path within `window` from `start_index` to the
 * first goal reached. The array is empty if there is no such path. */
GArray *mh_find_least_cost_path(const MhGridGeometry *geometry, MhGridWindow window,
                                int start_index, MhPathCostFunc cost_func, void *user_data);
