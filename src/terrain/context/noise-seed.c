#include "terrain/context/noise-seed.h"

#include "base/noise.h"

uint32_t
mh_terrain_spec_get_noise_seed(const MhTerrainSpec *spec, MhNoiseUse use, int variant) {
  uint64_t seed = (uint64_t)spec->seed;
  return mh_hash_position(mh_hash_position(1, (int)(uint32_t)seed, (int)(uint32_t)(seed >> 32)),
                          (int)use, variant);
}
