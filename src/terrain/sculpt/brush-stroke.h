/* One stroke of a sculpt brush.
 *
 * Pointer motion produces dabs, which accumulate into a coverage. The result depends only on the
 * initial layer and on that coverage, and so not on how often the stroke is flushed. */
#pragma once

#include "terrain/sculpt/brush.h"
#include "terrain/sculpt/composite.h"

typedef struct {
  double x, y;     /* In m. */
  double pressure; /* In [0, 1]; scales the strength. */
  double time;     /* In s. */
} MhStrokeSample;

typedef struct MhBrushStroke MhBrushStroke;

/* `base` holds the terrain of `spec`, with its blur. `layer` may be nullptr. */
MhBrushStroke *mh_brush_stroke_new(const MhTerrainSpec *spec, const MhSculptBase *base,
                                   const MhSculptLayer *layer, MhSculptBrush brush,
                                   MhStrokeSample first_sample);
void mh_brush_stroke_free(MhBrushStroke *stroke);

/* A stationary pointer also produces dabs, as `sample.time` advances. */
void mh_brush_stroke_add_sample(MhBrushStroke *stroke, MhStrokeSample sample);

/* Processes about `max_tiles` tiles, and returns the layer of the last completed pass. The stroke
 * owns it until the next call. */
const MhSculptLayer *mh_brush_stroke_flush(MhBrushStroke *stroke, int max_tiles);

/* Whether mh_brush_stroke_flush() has tiles to process. */
bool mh_brush_stroke_has_pending_work(const MhBrushStroke *stroke);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhBrushStroke, mh_brush_stroke_free)
