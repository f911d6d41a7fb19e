/* The vertical error between a grid and a triangle through three of its samples. */
#pragma once

#include "raster/grid.h"

#include <stdint.h>

typedef struct {
  int16_t column, row;
} MhSampleCoord;

typedef struct {
  float max_error;        /* In m. */
  MhSampleCoord position; /* Of the maximum; never a vertex, unless `max_error` is 0. */
} MhTriangleError;

/* Returns twice the signed area: positive if counter-clockwise on the map, and 0 if collinear. */
MH_INLINE int
mh_triangle_get_orientation(MhSampleCoord a, MhSampleCoord b, MhSampleCoord c) {
  return (b.row - a.row) * (c.column - a.column) - (b.column - a.column) * (c.row - a.row);
}

/* Covers every sample inside the triangle or on its edges. `vertices` are counter-clockwise. */
MhTriangleError mh_triangle_compute_error(const MhGrid *heights, const MhSampleCoord vertices[3]);
