/* The top camera: parallel projection from above, with north up. */
#pragma once

#include "render/camera/projection.h"
#include "render/scene/surface-samples.h"

typedef struct {
  int width, height; /* Image size in pixels. */
  double x, y;       /* Map position of the image centre in m. */
  double pixel_size; /* In m. */
} MhTopCamera;

/* Returns a camera that exactly contains the map. */
MhTopCamera mh_top_camera_fit_scene(const MhScene *scene, int width, int height);

/* Whether the pixels coincide with the samples of the scene's finest level. */
bool mh_top_camera_is_aligned(const MhTopCamera *camera, const MhScene *scene);

MhProjection mh_top_camera_get_projection(const MhTopCamera *camera, const MhScene *scene);

/* Writes the hits of `window` in row-major order, without their z coordinates. */
void mh_top_cast_rays(const MhScene *scene, const MhTopCamera *camera, MhGridWindow window,
                      const MhHitBuffer *hits);
