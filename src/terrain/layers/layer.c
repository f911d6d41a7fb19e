#include "terrain/layers/layer.h"

#include "terrain/water/depression-breaching.h"

struct MhLayerCache {
  const MhTerrain *terrain;
  GHashTable *grids;       /* const MhLayer * to MhGrid * */
  MhBuildContext *context; /* or nullptr */
  MhFlowGraph *flow_graph; /* or nullptr */
  MhClimateParams climate_params;
  MhClimateField *climate; /* or nullptr */
};

MhLayerCache *
mh_layer_cache_new(const MhTerrain *terrain, MhClimateParams climate) {
  MhLayerCache *cache = g_new0(MhLayerCache, 1);
  cache->terrain = terrain;
  cache->climate_params = climate;
  cache->grids = g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)mh_grid_unref);
  return cache;
}

void
mh_layer_cache_free(MhLayerCache *cache) {
  g_hash_table_unref(cache->grids);
  g_clear_pointer(&cache->flow_graph, mh_flow_graph_free);
  g_clear_pointer(&cache->context, mh_build_context_free);
  g_clear_pointer(&cache->climate, mh_climate_field_free);
  g_free(cache);
}

const MhGrid *
mh_layer_cache_get_grid(MhLayerCache *cache, const MhLayer *layer) {
  MhGrid *grid = g_hash_table_lookup(cache->grids, layer);
  if (!grid) {
    grid = layer->compute(cache);
    g_hash_table_insert(cache->grids, (gpointer)layer, grid);
  }
  return grid;
}

const MhTerrain *
mh_layer_cache_get_terrain(const MhLayerCache *cache) {
  return cache->terrain;
}

const MhBuildContext *
mh_layer_cache_get_context(MhLayerCache *cache) {
  if (!cache->context)
    cache->context = mh_build_context_new(cache->terrain->spec);
  return cache->context;
}

const MhClimateField *
mh_layer_cache_get_climate(MhLayerCache *cache) {
  if (!cache->climate) {
    const MhTerrainSpec *spec = cache->terrain->spec;
    const MhSurface *surface = &cache->terrain->surface;
    MhClimateSite site = mh_create_climate_site(
        spec, surface, mh_grid_compute_range(surface->heights), mh_get_scene_relief(spec));
    cache->climate = mh_climate_field_new(&site, surface->heights, cache->climate_params);
  }
  return cache->climate;
}

const MhFlowGraph *
mh_layer_cache_get_flow_graph(MhLayerCache *cache) {
  if (!cache->flow_graph) {
    /* Breaching lowers heights, so it runs on a copy. */
    const MhSurface *surface = &cache->terrain->surface;
    g_autoptr(MhGrid) heights = mh_grid_copy(surface->heights);
    cache->flow_graph =
        mh_breach_depressions(mh_layer_cache_get_context(cache), heights, surface->lake_levels);
  }
  return cache->flow_graph;
}

static gboolean
is_not_pending(gpointer layer, gpointer, gpointer pending_layers) {
  return !g_ptr_array_find(pending_layers, layer, nullptr);
}

void
mh_layer_cache_evict_unused(MhLayerCache *cache, GPtrArray *pending_layers) {
  g_hash_table_foreach_remove(cache->grids, is_not_pending, pending_layers);
  for (guint i = 0; i < pending_layers->len; i++)
    if (((const MhLayer *)pending_layers->pdata[i])->uses_flow_graph)
      return;
  g_clear_pointer(&cache->flow_graph, mh_flow_graph_free);
}
