/* The cliffs, benches and plateaus of level beds. They are a monotonic mapping of heights, so
 * rivers still descend. A level erodes the unmapped heights, which keeps cliffs sharp at any
 * resolution. */
#pragma once

#include "terrain/landforms/landform-params.h"

typedef struct MhHeightMapping MhHeightMapping;

/* Returns the mapping for cells of `cell_size` m, or its inverse; nullptr without strata or mesas.
 * Free it with g_free(). */
MhHeightMapping *mh_strata_create_mapping(const MhLandformParams *params, float cell_size,
                                          bool is_inverse);

/* `mapping` may be nullptr. */
void mh_height_mapping_apply(const MhHeightMapping *mapping, MhGrid *heights);
