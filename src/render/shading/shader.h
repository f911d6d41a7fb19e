/* Converts surface samples to pixels. The same shaders serve every camera. */
#pragma once

#include "render/scene/surface-samples.h"

/* Writes `samples->count` pixels. */
typedef void (*MhShadeFunc)(const MhShadingContext *context, const MhSurfaceSamples *samples,
                            uint32_t *pixels);

/* Shades in the scene's style, with contours and walls. */
void mh_shade_lit(const MhShadingContext *context, const MhSurfaceSamples *samples,
                  uint32_t *pixels);

/* As mh_shade_lit(), then composites the scene's reference image over the result. */
void mh_shade_with_reference_image(const MhShadingContext *context, const MhSurfaceSamples *samples,
                                   uint32_t *pixels);

/* As mh_shade_lit() without lighting, for textures that another program lights. */
void mh_shade_unlit(const MhShadingContext *context, const MhSurfaceSamples *samples,
                    uint32_t *pixels);

/* Returns the unlit colour of flat, treeless terrain at `height` m. `water_level` is in m, or
 * -MH_UNBOUNDED without water. */
uint32_t mh_compute_flat_colour(const MhScene *scene, float height, float water_level);
