/* The inputs that brush-target.c and brush-ops.c read during a stroke. */
#pragma once

#include "raster/segment.h"
#include "terrain/sculpt/brush.h"
#include "terrain/sculpt/composite.h"

#include <stdint.h>

typedef struct {
  MhSculptBrush brush; /* With its inversion and height resolved. */
  MhSculptBase base;
  MhSculptLayer *initial_layer; /* Before the stroke, at the resolution of `base`. */
  float radius_cells;
  float height_scale; /* In m; see mh_sculpt_brush_get_height_scale(). */
  float base_level;   /* Sea level in m, or MH_NO_SEA_LEVEL. */
  uint32_t seed;
  /* Only for an anchored brush, and updated at the start of each pass. */
  MhSegment segment;              /* From the first stroke sample to the last, in cells. */
  float start_height, end_height; /* In m, at the ends of `segment`. */
} MhBrushContext;
