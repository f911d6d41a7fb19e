/* Sky and fog of the perspective view. */
#pragma once

#include "render/camera/projection.h"
#include "render/scene/surface-samples.h"

typedef struct {
  MhDirection sun_direction;
  uint32_t zenith_colour, horizon_colour, glow_colour; /* 0xRRGGBB. */
  float extinction;                                    /* Optical depth per m. */
  float cloud_cover, water_reflectance;                /* In [0, 1]. */
  float extent_x, extent_y;                            /* Of the map, in m. */
  float edge_fade; /* In [0, 1]; fades out the distant edges of a map without an ocean. */
} MhAtmosphere;

MhAtmosphere mh_compute_atmosphere(const MhScene *scene);

/* Writes `count` sky pixels, starting at image position (`column`, `row`). */
void mh_atmosphere_draw_sky(const MhAtmosphere *atmosphere, const MhProjection *projection,
                            int column, int row, int count, uint32_t *pixels);

/* Blends fog, and on water the sky's reflection, into the shaded `pixels`. */
void mh_atmosphere_apply_fog(const MhAtmosphere *atmosphere, const MhProjection *projection,
                             const MhSurfaceSamples *samples, uint32_t *pixels);

/* Returns the fog opacity at map position (x, y), `distance` m from the camera. */
MH_INLINE float
mh_atmosphere_compute_fog(const MhAtmosphere *atmosphere, float x, float y, float distance) {
  float optical_depth = mh_min(distance * atmosphere->extinction, 100);
  float inverse_max_extent = 1 / (mh_max(atmosphere->extent_x, atmosphere->extent_y) + 1e-6F);
  float edge_distance =
      mh_min(mh_min(x, atmosphere->extent_x - x), mh_min(y, atmosphere->extent_y - y)) *
      inverse_max_extent;
  float edge_fog = atmosphere->edge_fade * mh_smoothstep(0.14F, 0, edge_distance) *
                   mh_smoothstep(0.25F, 0.55F, distance * inverse_max_extent);
  return 1 - (1 - edge_fog) /
                 (1 + optical_depth * (0.6F + optical_depth * (0.9F + 0.3F * optical_depth)));
}

/* Returns the fog opacity for the channel at bit offset `shift`. Thin fog scatters blue most. */
MH_INLINE float
mh_compute_channel_fog(float fog, int shift) {
  return fog * (1 + (1 - fog) * (float)(8 - shift) / 32);
}
