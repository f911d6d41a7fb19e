/* The isometric camera: ray-casts the map box in parallel projection. */
#pragma once

#include "render/camera/projection.h"
#include "render/scene/surface-samples.h"
#include "settings/viewpoint.h"

typedef struct {
  int width, height;      /* Image size in pixels. */
  float right_x, right_y; /* The image's x axis as a unit vector on the map. */
  float exaggeration;
  float base_height; /* Height of the bottom of the walls in m. */
  float scale;       /* Pixels per m. */
  float x, y;        /* Pixel coordinates of the map's centre at height 0. */
} MhIsoCamera;

/* Returns a camera that shows the whole box. `has_fixed_scale` adds a margin for any rotation and
 * for higher terrain, so that the scale stays constant. */
MhIsoCamera mh_iso_camera_fit_scene(const MhScene *scene, const MhViewpoint *viewpoint, int width,
                                    int height, bool has_fixed_scale);

/* Scales the image by `factor` about pixel (x, y). */
void mh_iso_camera_zoom(MhIsoCamera *camera, float factor, float x, float y);

/* Converts `point`, in m, to pixel coordinates. */
void mh_iso_camera_project_point(const MhScene *scene, const MhIsoCamera *camera,
                                 const float point[3], float *x, float *y);

/* Intersects the ray of pixel (x, y) with the unbounded horizontal plane at `height` m. */
MhHit mh_iso_camera_unproject_pixel(const MhScene *scene, const MhIsoCamera *camera, float x,
                                    float y, float height);

/* Returns the first hit of the ray of pixel (x, y). */
MhHit mh_iso_camera_pick_pixel(const MhScene *scene, const MhIsoCamera *camera, int x, int y);

MhProjection mh_iso_camera_get_projection(const MhIsoCamera *camera, const MhScene *scene);

/* Writes the hits of `window` in row-major order. `window` must span the image's full height. */
void mh_iso_cast_rays(const MhShadingContext *context, const MhIsoCamera *camera,
                      MhGridWindow window, const MhHitBuffer *hits);
