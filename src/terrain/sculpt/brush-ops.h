/* The operation that each brush applies to the channels, weighted by its coverage. */
#pragma once

#include "terrain/sculpt/brush-target.h"

/* Sets one tile position of `result` from `context->initial_layer` and the total `coverage`. */
void mh_brush_apply_coverage(const MhBrushContext *context, const MhBrushTarget *target,
                             const float *coverage, int tile_x, int tile_y, MhSculptLayer *result);
