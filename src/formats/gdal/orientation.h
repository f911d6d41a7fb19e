/* The Orientation tag of TIFF and Exif, which GDAL does not apply. */
#pragma once

#include "raster/grid.h"

#include <gdal.h>

/* The stored columns and rows are reversed first, and then transposed. */
typedef struct {
  bool reverses_columns, reverses_rows, is_transposed;
} MhOrientation;

MhOrientation mh_gdal_read_orientation(GDALDatasetH dataset, GBytes *contents);
