/* Projection of a point onto a line segment. */
#pragma once

#include "base/math-utils.h"

typedef struct {
  float x, y;   /* Start point. */
  float dx, dy; /* End point minus start point. */
  float inverse_length_squared;
} MhSegment;

/* `min_length_squared` must be positive. It prevents a division by 0 if `dx` and `dy` are 0. */
MH_INLINE MhSegment
mh_segment_from_vector(float x, float y, float dx, float dy, float min_length_squared) {
  return (MhSegment){.x = x,
                     .y = y,
                     .dx = dx,
                     .dy = dy,
                     .inverse_length_squared = 1 / mh_max(dx * dx + dy * dy, min_length_squared)};
}

/* Returns the parameter of the point on `segment` nearest to (x, y): 0 at its start, 1 at its end.
 */
MH_INLINE float
mh_segment_project_point(MhSegment segment, float x, float y) {
  return mh_clamp(((x - segment.x) * segment.dx + (y - segment.y) * segment.dy) *
                      segment.inverse_length_squared,
                  0, 1);
}

/* Returns the distance from (x, y) to the segment from the origin to (dx, dy). `epsilon` is added
 * to the squared length. This divides where mh_segment_project_point() multiplies by a reciprocal;
 * the two round differently, and exported files depend on each. */
MH_INLINE float
mh_compute_segment_distance(float x, float y, float dx, float dy, float epsilon) {
  float t = mh_clamp((x * dx + y * dy) / (dx * dx + dy * dy + epsilon), 0, 1);
  return mh_hypot(x - t * dx, y - t * dy);
}
