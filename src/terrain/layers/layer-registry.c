#include "terrain/layers/layer-registry.h"

#include "base/i18n.h"
#include "terrain/climate/snow.h"
#include "terrain/climate/talus.h"
#include "terrain/layers/climate-layers.h"
#include "terrain/layers/flow-layers.h"
#include "terrain/layers/surface-layers.h"

const MhLayer mh_layers[] = {
    {.name = "slope",
     .label = N_("Slope"),
     .unit = "rad",
     .range = {0, (float)G_PI / 2},
     .compute = mh_compute_slope_layer,
     .peak_bytes_per_sample = 4},
    {.name = "flow",
     .label = N_("Flow accumulation"),
     .unit = "m²",
     .range = {1e-5F, 0.1F},
     .scale = MH_LAYER_SCALE_LOG_AREA,
     .compute = mh_compute_flow_layer,
     .uses_flow_graph = true,
     .peak_bytes_per_sample = 17},
    {.name = "water",
     .label = N_("Water"),
     .range = {0, 1},
     .compute = mh_compute_water_layer,
     .uses_climate = true,
     .peak_bytes_per_sample = 17},
    {.name = "sediment",
     .label = N_("Sediment"),
     .range = {0, 1},
     .compute = mh_compute_sediment_layer,
     .uses_flow_graph = true,
     .peak_bytes_per_sample = 20},
    {.name = "talus",
     .label = N_("Talus"),
     .unit = "m",
     .range = {0, MH_MAX_TALUS_THICKNESS},
     .compute = mh_compute_talus_layer,
     .peak_bytes_per_sample = 16},
    {.name = "snow-depth",
     .label = N_("Snow depth"),
     .unit = "m",
     .range = {0, MH_MAX_SNOW_DEPTH},
     .compute = mh_compute_snow_depth_layer,
     .uses_climate = true,
     .peak_bytes_per_sample = 8},
    {},
};

static_assert(G_N_ELEMENTS(mh_layers) - 1 <= MH_MAX_LAYER_COUNT);
