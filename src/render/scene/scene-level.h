/* One level of a scene's resolution pyramid. */
#pragma once

#include "raster/grid.h"

#include <stdint.h>

typedef struct {
  MhGrid *heights;
  MhGrid *lake_levels, *river_coverage; /* As in MhSurface; either may be nullptr. */
  /* Packed slopes, not floats; see mh_scene_level_get_slopes(). nullptr in a scene without a
   * pyramid (MH_SHADOW_RESOLUTION_MAP). */
  MhGrid *slopes;
} MhSceneLevel;

/* Returns a level with half the resolution of `level` and no slopes. */
MhSceneLevel mh_scene_level_downsample(const MhSceneLevel *level);
void mh_scene_level_clear(MhSceneLevel *level);

/* Recomputes the slopes that depend on the heights in `dirty_spans`, which has one span per row or
 * is nullptr for the whole level. */
void mh_scene_level_update_slopes(const MhSceneLevel *level, float slope_gain,
                                  const MhSpan *dirty_spans);

/* Writes the central differences of `span` in `row`, multiplied by `slope_gain`, from `slopes[0]`
 * on. */
void mh_compute_packed_slopes(const MhGrid *heights, float slope_gain, int row, MhSpan span,
                              int32_t *slopes);

/* A packed slope holds the x and y gradients, multiplied by the scene's slope_gain, as two signed
 * 16-bit multiples of this many m/m. */
static constexpr float MH_SLOPE_UNIT = 1.0F / 2048;

MH_INLINE float
mh_unpack_slope_x(int32_t slope) {
  return (float)(slope >> 16) * MH_SLOPE_UNIT;
}

MH_INLINE float
mh_unpack_slope_y(int32_t slope) {
  return mh_unpack_slope_x((int32_t)((uint32_t)slope << 16));
}

MH_INLINE int32_t *
mh_scene_level_get_slopes(const MhSceneLevel *level) {
  return (int32_t *)level->slopes->samples;
}
