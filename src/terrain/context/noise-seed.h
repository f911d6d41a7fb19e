/* The seeds that follow from the seed of a spec. */
#pragma once

#include "terrain/model/spec-settings.h"

#include <stdint.h>

/* Each use of noise has its own seed. The values are hashed, so they must not change. */
typedef enum {
  MH_NOISE_DISPLACE = 0,
  MH_NOISE_BASE_TERRAIN = 1,
  MH_NOISE_OUTLINE = 2,
  MH_NOISE_EDGE = 3,
  MH_NOISE_CREST = 4,
  MH_NOISE_BEND = 5,
  MH_NOISE_ROUTING = 6,
  MH_NOISE_WARP = 7,
  MH_NOISE_HARDNESS = 8,
  MH_NOISE_STRATA = 9,
  MH_NOISE_SCULPT = 10,
} MhNoiseUse;

uint32_t mh_terrain_spec_get_noise_seed(const MhTerrainSpec *spec, MhNoiseUse use, int variant);
