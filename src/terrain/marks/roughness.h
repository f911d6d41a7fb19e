/* The roughness mark: a local value of MhTerrainSpec.roughness. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns the roughness at each sample, or nullptr if no roughness mark affects the grid. */
MhGrid *mh_rasterise_roughness(const MhBuildContext *context, const MhGridGeometry *grid_geometry);
