/* Joins matched patches in the gradient domain (Pérez et al. 2003), which leaves no seams. */
#pragma once

#include "terrain/exemplar/matching.h"

/* In cells: how far beyond a window the result is read from the patches. */
constexpr int MH_BLEND_HALO_CELLS = 20;

typedef struct {
  const MhMatchField *field;  /* Matched on the previous level. */
  const MhGrid *coefficients; /* Of the exemplar's layer for this level. */
  float height_factor;        /* From heights in the exemplar to heights on the map. */
  /* The weight of the previous level. Wavelengths over about 6 / sqrt(screening) cells are kept. */
  float screening;
  /* In m. The floor of a valley that is deeper than this is not raised, so that it still drains. */
  float min_valley_depth;
} MhBlendParams;

/* Returns the patches that contribute to `window` of a level, without its halo. */
MhGridWindow mh_get_blended_patches(MhGridWindow window);

/* Returns the height changes that give `upsampled`, a window of the interpolated previous level,
 * the slopes of the patches. They are valid from MH_BLEND_HALO_CELLS inside its edge. */
MhGrid *mh_blend_patches(const MhGrid *upsampled, const MhBlendParams *params);

/* Limits `changes` so that valley floors neither rise nor sink. */
void mh_preserve_valley_floors(const MhGrid *upsampled, float min_valley_depth, MhGrid *changes);
