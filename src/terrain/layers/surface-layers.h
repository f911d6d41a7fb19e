/* Layers that depend only on a sample and its neighbours. */
#pragma once

#include "terrain/layers/layer.h"

/* The angle to the horizontal, in radians. */
MhGrid *mh_compute_slope_layer(MhLayerCache *cache);

/* 1 in seas and lakes, and the river coverage in [0, 1] elsewhere. */
MhGrid *mh_compute_water_layer(MhLayerCache *cache);
