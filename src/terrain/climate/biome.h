/* The vegetation zones that a climate field gives at each position. */
#pragma once

#include "terrain/climate/climate-field.h"

/* Each uniform climate is one biome, with the value of its MhClimateKind. These follow, and make
 * up the zonal climate. */
typedef enum {
  MH_BIOME_TEMPERATE_FOREST = MH_CLIMATE_ZONAL,
  MH_BIOME_TUNDRA,
  MH_BIOME_TAIGA,
  MH_BIOME_STEPPE,
  MH_BIOME_DESERT,
  MH_BIOME_SAVANNA,
  MH_BIOME_JUNGLE,
  MH_BIOME_COUNT,
} MhBiome;

/* The weights at each position sum to 1. */
typedef struct {
  int position_count;
  int biome_count; /* Of those with a weight above 0 at any position. */
  MhBiome biomes[MH_BIOME_COUNT];
  float weights[MH_BIOME_COUNT][MH_MAX_BATCH_SIZE]; /* In the order of `biomes`. */
} MhBiomeWeights;

/* `heights` are in m. `wetness`, in [-1, 1], is the local departure from the climate, as in a
 * valley or on a sunny ridge. It moves borders, so that they follow the terrain. */
void mh_compute_biome_weights(const MhClimateField *field, MhPositionBatch batch,
                              const float *heights, const float *wetness, MhBiomeWeights *result);
