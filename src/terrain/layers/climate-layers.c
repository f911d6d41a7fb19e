#include "terrain/layers/climate-layers.h"

#include "terrain/climate/snow.h"
#include "terrain/climate/talus.h"

MhGrid *
mh_compute_talus_layer(MhLayerCache *cache) {
  return mh_compute_talus(&mh_layer_cache_get_climate(cache)->site,
                          mh_layer_cache_get_terrain(cache)->surface.heights);
}

MhGrid *
mh_compute_snow_depth_layer(MhLayerCache *cache) {
  const MhSurface *surface = &mh_layer_cache_get_terrain(cache)->surface;
  MhGrid *depths = mh_compute_snow_depths(mh_layer_cache_get_climate(cache), surface->heights);
  if (!depths)
    return mh_grid_new_filled(surface->heights->geometry, 0);
  g_autoptr(MhGrid) water_depths = mh_surface_compute_water_depths(surface);
  for (size_t i = 0; i < mh_grid_count_samples(depths); i++)
    depths->samples[i] = water_depths->samples[i] > 0 ? 0 : depths->samples[i];
  return depths;
}
