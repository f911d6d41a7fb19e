/* Contour extraction by marching squares. */
#pragma once

#include "raster/polyline.h"

/* Appends the boundaries of the samples above `level` to `polylines`. With `close_at_edge`, a
 * contour follows the edge of the grid to form a ring; otherwise it ends there. */
void mh_extract_contours(GArray *polylines, const MhGrid *grid, float level, bool close_at_edge);
