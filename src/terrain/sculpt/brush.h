/* The sculpt brushes and their parameters. */
#pragma once

#include "raster/grid.h"
#include "terrain/model/spec.h"

typedef enum {
  MH_BRUSH_RAISE,
  MH_BRUSH_LOWER,
  MH_BRUSH_SMOOTH,
  MH_BRUSH_FLATTEN,
  MH_BRUSH_ROUGHEN,
  MH_BRUSH_TERRACE,
  MH_BRUSH_ERODE,
  MH_BRUSH_RAMP,  /* From the first stroke sample to the last. */
  MH_BRUSH_STAMP, /* At the first stroke sample, rotated toward the last. */
  MH_BRUSH_ERASE,
} MhBrushKind;

constexpr int MH_BRUSH_KIND_COUNT = MH_BRUSH_ERASE + 1;

typedef struct {
  MhBrushKind kind;
  bool is_inverted;
  float radius;            /* In m. */
  float strength, falloff; /* In [0, 1]. */
  /* In m: the height to flatten to, the step of a terrace, or the height of a stamp. NaN derives it
   * from the terrain or from `radius`. */
  float height;
  const MhGrid *stamp; /* Values in [0, 1]. */
} MhSculptBrush;

/* Returns `brush->height`, or its automatic value where the terrain has `terrain_height` in m. */
float mh_sculpt_brush_resolve_height(const MhSculptBrush *brush, const MhTerrainSpec *spec,
                                     float terrain_height);

/* Returns the height in m of a hill that suits the radius of `brush` and the relief of `spec`. */
float mh_sculpt_brush_get_height_scale(const MhSculptBrush *brush, const MhTerrainSpec *spec);

/* Replaces an inverted brush by the kind that has the opposite effect, if there is one. */
MhSculptBrush mh_sculpt_brush_resolve_inversion(MhSculptBrush brush);

/* Whether coverage accumulates without limit, instead of converging to 1. */
MH_INLINE bool
mh_sculpt_brush_is_additive(const MhSculptBrush *brush) {
  return brush->kind == MH_BRUSH_RAISE || brush->kind == MH_BRUSH_LOWER ||
         brush->kind == MH_BRUSH_ROUGHEN;
}

/* Whether coverage depends only on the first and last stroke samples, instead of on dabs. */
MH_INLINE bool
mh_sculpt_brush_is_anchored(const MhSculptBrush *brush) {
  return brush->kind == MH_BRUSH_RAMP || brush->kind == MH_BRUSH_STAMP;
}
