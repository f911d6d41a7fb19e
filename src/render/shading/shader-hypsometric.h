/* The styles whose colour depends only on height and water depth. */
#pragma once

#include "render/scene/surface-samples.h"

/* Shades the surface only, without contours or walls. */
void mh_shade_hypsometric(const MhShadingContext *context, const MhSurfaceSamples *samples,
                          bool is_lit, uint32_t *pixels);
