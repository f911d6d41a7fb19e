/* The field toward which the smooth, erode and roughen brushes blend. It depends on neighbouring
 * samples, and is computed in patches as the stroke reaches them. A large brush uses a coarser
 * grid, so that the cost of a patch does not depend on the radius. */
#pragma once

#include "terrain/sculpt/brush-context.h"

/* Limit on the depth of erosion, as a fraction of the height above the base level. */
constexpr float MH_MAX_BRUSH_INCISION = 0.8F;

/* Computes the patch whose first target cell is (left, top). */
typedef MhGrid *(*MhTargetPatchFunc)(const MhBrushContext *context, int sample_step, int left,
                                     int top);

typedef struct {
  MhTargetPatchFunc compute_patch; /* nullptr for a brush without a target. */
  int sample_step; /* Terrain cells per target cell, and tiles per patch; a power of two. */
  int patch_columns, patch_rows;
  bool has_overlap; /* Whether neighbouring patches are cross-faded. */
  MhGrid **patches; /* Each is MH_SCULPT_TILE_SIZE target cells wide, and may have a halo. */
} MhBrushTarget;

MhBrushTarget mh_brush_target_create(const MhBrushContext *context);
void mh_brush_target_clear(MhBrushTarget *target);

/* Computes the missing patches that a rectangle of sculpt tiles needs. */
void mh_brush_target_prepare_tiles(MhBrushTarget *target, const MhBrushContext *context,
                                   MhGridWindow tiles);

/* Upsamples the target for a prepared tile. Writes nothing for a brush without a target. */
void mh_brush_target_load_tile(const MhBrushTarget *target, int tile_x, int tile_y,
                               float out[MH_SCULPT_TILE_AREA]);
