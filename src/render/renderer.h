/* Renders a scene to an image on the CPU. */
#pragma once

#include "render/camera/camera.h"
#include "render/shading/render-options.h"

/* Background pixels are 0. Returns nullptr if the render was preempted or cancelled. */
MhImage *mh_render_scene(const MhScene *scene, const MhCamera *camera,
                         const MhRenderOptions *options);

/* Renders the top view with one pixel per sample. */
MhImage *mh_render_map(const MhScene *scene, const MhRenderOptions *options);

/* Shades `hits`, which the caller has computed for each pixel of `image`. */
void mh_shade_hits(const MhShadingContext *context, MhShadeFunc shade_func, MhHitBuffer hits,
                   MhImage *image);
