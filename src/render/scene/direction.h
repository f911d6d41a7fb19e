/* Vectors in the map's coordinate system. */
#pragma once

#include "base/math-utils.h"

/* Has unit length unless stated otherwise. */
typedef struct {
  float east, south, up;
} MhDirection;

/* `azimuth` is clockwise from north and `elevation` above the horizon, both in degrees. */
MH_INLINE MhDirection
mh_direction_from_angles(double azimuth, double elevation) {
  double horizontal = cos(elevation * G_PI / 180);
  return (MhDirection){(float)(horizontal * sin(azimuth * G_PI / 180)),
                       (float)(-horizontal * cos(azimuth * G_PI / 180)),
                       (float)sin(elevation * G_PI / 180)};
}

MH_INLINE float
mh_direction_dot(MhDirection a, MhDirection b) {
  return a.east * b.east + a.south * b.south + a.up * b.up;
}
