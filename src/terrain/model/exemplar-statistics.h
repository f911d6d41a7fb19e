/* The measurements of an exemplar that guide the levels that it cannot supply itself. */
#pragma once

#include "raster/grid.h"

/* Lengths are in m. */
typedef struct {
  float base_height; /* The sea level, or without a sea that of the lowest land. */
  float relief;      /* Of all but the highest summits, above base_height. */
  float valley_spacing, hillslope_length;
  bool is_oriented;       /* Its crests are parallel, as those of dunes are. */
  float crest_azimuth;    /* In radians clockwise from north; set if is_oriented. */
  bool has_closed_basins; /* Rivers did not shape it, so its depressions must not be breached. */
} MhExemplarStatistics;

/* Measures the land in `heights`, which must have some above `sea_level`. */
MhExemplarStatistics mh_compute_exemplar_statistics(const MhGrid *heights, float sea_level);
