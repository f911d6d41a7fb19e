#include "terrain/layers/flow-layers.h"

#include "raster/polyline.h"
#include "terrain/stages/sediment.h"
#include "terrain/water/river-network.h"

MhGrid *
mh_compute_flow_layer(MhLayerCache *cache) {
  const MhFlowGraph *graph = mh_layer_cache_get_flow_graph(cache);
  MhGrid *flow = mh_grid_new(mh_layer_cache_get_terrain(cache)->surface.heights->geometry);
  float cell_area = mh_square((float)flow->geometry.cell_size);
  for (size_t i = 0; i < mh_grid_count_samples(flow); i++)
    flow->samples[i] = graph->drainage_areas[i] * cell_area;
  return flow;
}

MhGrid *
mh_compute_sediment_layer(MhLayerCache *cache) {
  const MhSurface *surface = &mh_layer_cache_get_terrain(cache)->surface;
  return mh_estimate_sediment(mh_layer_cache_get_context(cache), surface->heights,
                              surface->lake_levels, mh_layer_cache_get_flow_graph(cache));
}

GArray *
mh_terrain_extract_rivers(const MhTerrain *terrain, const MhScalarField *runoff) {
  if (!terrain->surface.river_coverage)
    return mh_polyline_array_new();
  g_autoptr(MhRiverNetwork) network = mh_river_network_new(terrain->spec, &terrain->surface);
  return mh_river_network_vectorise(network, runoff, &terrain->surface);
}
