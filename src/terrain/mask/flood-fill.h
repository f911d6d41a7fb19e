#pragma once

#include "terrain/mask/pixels.h"

/* Returns a selection of the regions that contain `points`, bounded by lines and colour edges. */
MhGrid *mh_mask_flood_fill(const MhImage *image, const MhPixelPosition *points, int point_count);
