/* Navigation of the perspective camera. Every returned viewpoint is above the surface. */
#pragma once

#include "render/camera/perspective.h"

/* Returns the distance in m along the view axis to the surface, limited to about the distance of
 * the map's centre. */
double mh_compute_focus_distance(const MhViewpoint *viewpoint, const MhScene *scene);

/* Rotates about the point `distance` m ahead, or in place if it is 0. Angles are in degrees. */
MhViewpoint mh_orbit_viewpoint(const MhViewpoint *viewpoint, const MhScene *scene, double distance,
                               double azimuth_delta, double pitch_delta);

/* In m. `up` is vertical, `forward` along the view axis, and `level_forward` along its horizontal
 * projection. */
typedef struct {
  double right, up, forward, level_forward;
} MhCameraMove;

MhViewpoint mh_move_viewpoint(const MhViewpoint *viewpoint, const MhScene *scene,
                              MhCameraMove move);
