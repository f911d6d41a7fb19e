/* The natural style: lit materials and water. */
#pragma once

#include "render/scene/surface-samples.h"

/* Shades the surface only, without contours or walls. */
void mh_shade_natural(const MhShadingContext *context, const MhSurfaceSamples *samples, bool is_lit,
                      uint32_t *pixels);
