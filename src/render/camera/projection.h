/* Parallel or perspective projection from map coordinates to pixels. */
#pragma once

#include "render/scene/direction.h"

typedef struct {
  int width, height;        /* Image size in pixels. */
  float x, y, z;            /* Eye position in m; any reference point in a parallel projection. */
  float centre_x, centre_y; /* Pixel coordinates of the optical axis. */
  MhDirection right, up, forward; /* Camera basis in vertically exaggerated space. */
  float exaggeration;
  float scale; /* Pixels per m; in perspective, at a depth of 1 m. */
  bool has_perspective;
} MhProjection;

typedef struct {
  float x, y;  /* In pixels. */
  float depth; /* In m. */
  float scale; /* Pixels per m at `depth`. */
} MhProjectedPoint;

/* Angles are in degrees. A positive `pitch` looks down. */
MH_INLINE void
mh_projection_set_orientation(MhProjection *projection, double azimuth, double pitch) {
  projection->right = mh_direction_from_angles(azimuth + 90, 0);
  projection->up = mh_direction_from_angles(azimuth, 90 - pitch);
  projection->forward = mh_direction_from_angles(azimuth, -pitch);
}

MH_INLINE MhProjectedPoint
mh_project_point(const MhProjection *projection, float x, float y, float z) {
  MhDirection offset = {x - projection->x, y - projection->y,
                        (z - projection->z) * projection->exaggeration};
  float depth = mh_direction_dot(offset, projection->forward);
  float scale =
      projection->has_perspective ? projection->scale / mh_max(depth, 1e-3F) : projection->scale;
  return (MhProjectedPoint){
      projection->centre_x + scale * mh_direction_dot(offset, projection->right),
      projection->centre_y - scale * mh_direction_dot(offset, projection->up), depth, scale};
}

/* Returns the perspective ray through a pixel centre, scaled to a depth of 1. */
MH_INLINE MhDirection
mh_projection_get_ray(const MhProjection *projection, int column, int row) {
  float right = ((float)column + 0.5F - projection->centre_x) / projection->scale;
  float up = (projection->centre_y - (float)row - 0.5F) / projection->scale;
  return (MhDirection){
      projection->forward.east + right * projection->right.east + up * projection->up.east,
      projection->forward.south + right * projection->right.south + up * projection->up.south,
      projection->forward.up + up * projection->up.up};
}
