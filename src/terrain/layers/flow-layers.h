/* Data derived by routing flow over a finished terrain, whether generated, imported or sculpted. */
#pragma once

#include "terrain/layers/layer.h"

/* Flow accumulation: the drainage area of each sample, in m². */
MhGrid *mh_compute_flow_layer(MhLayerCache *cache);

/* The relative thickness of river deposits, in [0, 1]. */
MhGrid *mh_compute_sediment_layer(MhLayerCache *cache);

/* Returns one MhPolyline for each river reach, directed downstream, with its width. */
GArray *mh_terrain_extract_rivers(const MhTerrain *terrain, const MhScalarField *runoff);
