/* Polylines on the map. */
#pragma once

#include "raster/grid.h"

typedef struct {
  float x, y; /* In m. */
} MhPoint;

typedef struct {
  GArray *points; /* MhPoint. A ring ends with its first point. */
  float value;    /* A contour's height or a river's width, in m. */
} MhPolyline;

/* Returns an empty array of MhPolyline that owns their points. */
GArray *mh_polyline_array_new(void);

/* Simplifies `points` to within `tolerance` m and appends them as a polyline, unless the result
 * degenerates to a point. */
void mh_polyline_array_add_simplified(GArray *polylines, const MhPoint *points, int point_count,
                                      float value, float tolerance);
