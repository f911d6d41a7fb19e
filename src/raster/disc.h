/* Circular regions of the map. */
#pragma once

#include "raster/grid.h"

typedef struct {
  float x, y, radius; /* In m. */
} MhDisc;

/* Returns the disc of `radius` m that is centred on the sample at `index`. */
MH_INLINE MhDisc
mh_disc_from_index(const MhGridGeometry *geometry, int index, float radius) {
  return (MhDisc){mh_grid_geometry_get_x(geometry, index % geometry->column_count),
                  mh_grid_geometry_get_y(geometry, index / geometry->column_count), radius};
}

/* Returns the samples in the bounding square of `disc`. */
MH_INLINE MhGridWindow
mh_disc_get_window(const MhGridGeometry *geometry, MhDisc disc) {
  return mh_grid_geometry_get_window(geometry, disc.x - disc.radius, disc.y - disc.radius,
                                     disc.x + disc.radius, disc.y + disc.radius);
}
