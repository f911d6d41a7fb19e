/* A vector map, with units of metres and north at the top. */
#pragma once

#include "raster/polyline.h"

/* Each array holds MhPolyline. */
typedef struct {
  MhGridGeometry geometry;
  float contour_interval; /* In m. Every fifth contour is an index contour, drawn wider. */
  GArray *contours, *rivers, *coastlines;
  GArray *water_polygons; /* Closed polylines. */
} MhVectorMap;

void mh_vector_map_clear(MhVectorMap *map);

GBytes *mh_encode_svg(const MhVectorMap *map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhVectorMap, mh_vector_map_clear)
