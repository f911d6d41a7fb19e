/* Loose cover: the same functions give the layers and the natural style. */
#pragma once

#include "terrain/layers/layer.h"

/* The thickness of rockfall debris, in m. */
MhGrid *mh_compute_talus_layer(MhLayerCache *cache);

/* The depth of lasting snow in m; 0 under water. */
MhGrid *mh_compute_snow_depth_layer(MhLayerCache *cache);
