/* Compositing of the sculpt layer over generated terrain. layer.h gives the formula. */
#pragma once

#include "terrain/model/terrain.h"
#include "terrain/sculpt/layer.h"

/* The terrain under the sculpt layer. */
typedef struct {
  MhGrid *heights;
  MhGrid *blurred; /* Has its own resolution. May be nullptr if every smooth weight is 0. */
} MhSculptBase;

MhSculptBase mh_sculpt_base_create(const MhGrid *heights, bool with_blur);
MhSculptBase mh_sculpt_base_copy_refs(const MhSculptBase *base);
void mh_sculpt_base_clear(MhSculptBase *base);

/* Upsamples `base->blurred` for one tile. */
void mh_sculpt_base_load_blurred_tile(const MhSculptBase *base, int tile_x, int tile_y,
                                      float out[MH_SCULPT_TILE_AREA]);

/* Writes the sculpted heights of one tile into rows that are `stride` floats apart. Samples outside
 * the grid are not written. */
void mh_sculpt_composite_tile(const MhSculptBase *base, MhChannelTiles tiles, int tile_x,
                              int tile_y, float *out, size_t stride);

/* Returns the sculpted height at a sample, which is clamped to the grid. With `force_smooth`, the
 * smooth weight is taken as 1. */
float mh_sculpt_composite_sample(const MhSculptBase *base, const MhSculptLayer *layer, int column,
                                 int row, bool force_smooth);

/* Returns all sculpted heights. `layer` has the resolution of `base`, or is nullptr. */
MhGrid *mh_sculpt_composite_grid(const MhSculptBase *base, const MhSculptLayer *layer);

/* Returns the terrain as it is displayed and exported. Its `level_heights` are unsculpted. */
MhTerrain *mh_terrain_apply_sculpt_layer(const MhTerrain *terrain, const MhSculptLayer *layer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhSculptBase, mh_sculpt_base_clear)
