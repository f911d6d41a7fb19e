/* Named float rasters derived from a finished terrain. layer-registry.h lists them. */
#pragma once

#include "hydrology/flow-routing.h"
#include "terrain/climate/climate-field.h"
#include "terrain/context/build-context.h"
#include "terrain/model/terrain.h"

/* The layers of one terrain, and the intermediate results that they share. Each is computed on
 * first use. Not thread-safe. */
typedef struct MhLayerCache MhLayerCache;

/* How a layer's range maps to grey levels. */
typedef enum {
  MH_LAYER_SCALE_LINEAR,
  MH_LAYER_SCALE_LOG_AREA, /* logarithmic, with the range in fractions of the map's area */
} MhLayerScale;

typedef struct {
  const char *name;  /* in project files, file names and options */
  const char *label; /* untranslated */
  const char *unit;  /* SI symbol, or nullptr for a weight in [0, 1] */
  MhRange range;     /* the values of black and white in an image */
  MhLayerScale scale;
  bool uses_flow_graph; /* whether `compute` reads the flow graph */
  bool uses_climate;    /* whether the result depends on the MhClimateParams */
  /* Returns a grid with the terrain's geometry. It may read other layers from `cache`. */
  MhGrid *(*compute)(MhLayerCache *cache);
  double peak_bytes_per_sample; /* resident memory while it is computed, with its intermediates */
} MhLayer;

/* Resident memory of a cached flow graph. */
constexpr double MH_FLOW_GRAPH_BYTES_PER_SAMPLE = 10;

/* `terrain` must outlive the cache. */
MhLayerCache *mh_layer_cache_new(const MhTerrain *terrain, MhClimateParams climate);
void mh_layer_cache_free(MhLayerCache *cache);

/* The cache owns what these return. */
const MhGrid *mh_layer_cache_get_grid(MhLayerCache *cache, const MhLayer *layer);
const MhTerrain *mh_layer_cache_get_terrain(const MhLayerCache *cache);
const MhBuildContext *mh_layer_cache_get_context(MhLayerCache *cache);
const MhClimateField *mh_layer_cache_get_climate(MhLayerCache *cache);
const MhFlowGraph *mh_layer_cache_get_flow_graph(MhLayerCache *cache);

/* To limit peak memory, frees what none of `pending_layers` (const MhLayer *) needs. */
void mh_layer_cache_evict_unused(MhLayerCache *cache, GPtrArray *pending_layers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhLayerCache, mh_layer_cache_free)
