#include "terrain/sculpt/brush.h"

float
mh_sculpt_brush_get_height_scale(const MhSculptBrush *brush, const MhTerrainSpec *spec) {
  double relief = fmax(mh_terrain_spec_get_relief(spec), mh_terrain_spec_get_default_relief(spec));
  float relief_factor =
      (float)fmin(relief / (MH_DEFAULT_RELIEF_RATIO * mh_terrain_spec_get_max_extent(spec)), 1);
  return mh_soft_limit(0.6F * brush->radius * sqrtf(relief_factor), 3 * (float)relief);
}

float
mh_sculpt_brush_resolve_height(const MhSculptBrush *brush, const MhTerrainSpec *spec,
                               float terrain_height) {
  if (!isnan(brush->height))
    return brush->height;
  if (brush->kind == MH_BRUSH_FLATTEN)
    return terrain_height;
  bool is_terrace = brush->kind == MH_BRUSH_TERRACE;
  float height = mh_sculpt_brush_get_height_scale(brush, spec) * (is_terrace ? 0.22F : 1);
  /* Rounds to one significant digit for a terrace, and otherwise to two. */
  float unit = powf(10, floorf(log10f(height)) - (is_terrace ? 0.0F : 1.0F));
  return roundf(height / unit) * unit;
}

MhSculptBrush
mh_sculpt_brush_resolve_inversion(MhSculptBrush brush) {
  static const struct {
    MhBrushKind kind, inverse;
  } inversions[] = {
      {MH_BRUSH_RAISE, MH_BRUSH_LOWER},    {MH_BRUSH_LOWER, MH_BRUSH_RAISE},
      {MH_BRUSH_SMOOTH, MH_BRUSH_ROUGHEN}, {MH_BRUSH_ROUGHEN, MH_BRUSH_SMOOTH},
      {MH_BRUSH_TERRACE, MH_BRUSH_SMOOTH},
  };
  for (size_t i = 0; brush.is_inverted && i < G_N_ELEMENTS(inversions); i++)
    if (brush.kind == inversions[i].kind) {
      brush.kind = inversions[i].inverse;
      brush.is_inverted = false;
    }
  return brush;
}
