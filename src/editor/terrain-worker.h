/* Generates terrain on a worker thread, and delivers each level to the main loop as a scene. */
#pragma once

#include "project/edit-state.h"
#include "render/scene/sculpt-scene.h"

typedef struct MhTerrainWorker MhTerrainWorker;

typedef struct {
  MhSculptScene *sculpt_scene;
  GArray *conflicts;    /* Of MhConflict. */
  GError *memory_error; /* Set if insufficient memory reduced the resolution; else nullptr. */
} MhTerrainResult;

void mh_terrain_result_clear(MhTerrainResult *result);

/* Takes ownership of the members of `result`. */
typedef void (*MhTerrainResultFunc)(MhTerrainResult result, void *user_data);

MhTerrainWorker *mh_terrain_worker_new(MhTerrainResultFunc result_func, void *user_data);

/* Cancels all requests. `result_func` is not called afterwards. */
void mh_terrain_worker_free(MhTerrainWorker *worker);

/* Supersedes any earlier request. If `terrain` is not nullptr, only its scene is built. */
void mh_terrain_worker_request_terrain(MhTerrainWorker *worker, const MhTerrainSpec *spec,
                                       const MhTerrain *terrain, const MhEditState *edit_state);

bool mh_terrain_worker_is_busy(const MhTerrainWorker *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhTerrainWorker, mh_terrain_worker_free)
