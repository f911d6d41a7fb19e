/* The perspective camera, which ray-casts the height field. */
#pragma once

#include "render/camera/max-mipmap.h"
#include "render/camera/projection.h"
#include "render/scene/hit-buffer.h"
#include "settings/viewpoint.h"

/* Returns `viewpoint` with each NaN replaced by its automatic value, and with the camera raised
 * above the surface. */
MhViewpoint mh_viewpoint_resolve(const MhViewpoint *viewpoint, const MhScene *scene);

MhProjection mh_compute_perspective_projection(const MhScene *scene, const MhViewpoint *viewpoint,
                                               int width, int height);

/* Writes the hits of `window` in row-major order. */
void mh_perspective_cast_rays(const MhScene *scene, const MhMaxMipmap *max_mipmap,
                              const MhProjection *projection, MhGridWindow window,
                              const MhHitBuffer *hits);
