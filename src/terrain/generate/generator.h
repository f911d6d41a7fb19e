/* Generates terrain from a spec, level by level from coarse to fine. */
#pragma once

#include "base/progress.h"
#include "terrain/generate/level-cache.h"
#include "terrain/model/terrain.h"

/* Every field may be nullptr. */
typedef struct {
  GCancellable *cancellable;
  MhLevelCache *level_cache;
  /* Called in the generating thread with each level from MH_BASE_LEVEL on, except the last. */
  void (*preview_func)(MhTerrain *preview, void *user_data);
  void *user_data;
  const MhTerrain *previous_terrain; /* Previews keep its detail where no mark has changed. */
  MhProgress *progress; /* Receives the completed fraction. Only `cancellable` cancels. */
} MhGenerateOptions;

/* The highest resolution of `previous_terrain` at which previews keep up with a brush. */
constexpr int MH_MAX_PREVIEW_RESOLUTION = 1025;

/* Generates terrain at the resolution of `spec`. `options` may be nullptr. Returns nullptr if
 * cancelled, but never before the first preview. */
MhTerrain *mh_terrain_generate(const MhTerrainSpec *spec, const MhGenerateOptions *options);

/* Continues `terrain` to `resolution` samples along its longer side. Returns nullptr if `progress`,
 * which may be nullptr, is cancelled. */
MhTerrain *mh_terrain_generate_at_resolution(const MhTerrain *terrain, int resolution,
                                             MhProgress *progress);

/* Returns the geometry of the last level that `spec` generates, and stores that level in `level`.
 */
MhGridGeometry mh_get_final_level_geometry(const MhTerrainSpec *spec, int *level);
