/* Surface materials of the natural style. */
#pragma once

#include "render/scene/surface-samples.h"

/* Opacities in [0, 1], composited in this order over the ground. */
typedef struct {
  float forest[MH_MAX_SPAN_LENGTH], scree[MH_MAX_SPAN_LENGTH], rock[MH_MAX_SPAN_LENGTH],
      sand[MH_MAX_SPAN_LENGTH], snow[MH_MAX_SPAN_LENGTH];
  float detail_noise[MH_MAX_SPAN_LENGTH]; /* In [-1, 1]. */
} MhMaterialWeights;

void mh_compute_material_weights(const MhShadingContext *context, const MhSurfaceSamples *samples,
                                 MhMaterialWeights *materials);
