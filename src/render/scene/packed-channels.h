/* Four 8-bit channels for each sample of a grid. */
#pragma once

#include "raster/image.h"

typedef struct {
  MhGridGeometry geometry;
  MhImage *image; /* nullptr if the appearance does not use it. */
} MhPackedChannels;
