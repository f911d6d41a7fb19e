/* The scene of a sculpted terrain, updated incrementally as the sculpt layer changes. */
#pragma once

#include "render/scene/scene.h"
#include "terrain/sculpt/composite.h"

/* May be created on any thread, but is then used by only one. */
typedef struct {
  MhTerrain *terrain;
  MhSculptBase base;
  MhScene *scene;
  MhSculptLayer *sculpt;        /* The layer in `scene`, at the terrain's resolution; or nullptr. */
  MhSculptLayer *source_sculpt; /* The layer that `sculpt` was resampled from. */
  bool is_final;
  int next_tile_y; /* Tile row at which a partial update resumes. */
} MhSculptScene;

/* Without `is_final` the scene is a preview: it is faster to create, keeps the terrain's water and
 * cannot be updated. `sculpt` may be nullptr. */
MhSculptScene *mh_sculpt_scene_new(const MhTerrain *terrain, const MhSculptLayer *sculpt,
                                   const MhAppearance *appearance, bool is_final);
void mh_sculpt_scene_free(MhSculptScene *sculpt_scene);

typedef enum { MH_UPDATE_COMPLETE, MH_UPDATE_PARTIAL, MH_UPDATE_NEEDS_REBUILD } MhUpdateResult;

/* Recomposites up to about `max_tile_count` tiles in which `target` differs from the current layer.
 * Water is not updated. */
MhUpdateResult mh_sculpt_scene_update(MhSculptScene *sculpt_scene, const MhSculptLayer *target,
                                      int max_tile_count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhSculptScene, mh_sculpt_scene_free)
