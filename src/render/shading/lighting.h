/* Sun and sky light of the natural style. */
#pragma once

#include "render/scene/direction.h"

/* The colours are RGB multipliers in linear space, approximated by squared channels. They sum to
 * about 1 on flat terrain. */
typedef struct {
  MhDirection sun_direction;
  float sun_colour[3], sky_colour[3];
  float occlusion_weight; /* Weight of the sky-view factor, in [0, 1]. */
} MhLighting;

MhLighting mh_compute_lighting(MhDirection sun);
