/* What GDAL reports about a data set, and what it leaves out or gets wrong. */
#pragma once

#include "formats/source/raster-source.h"

#include <gdal.h>

/* The metadata item in which Molehill's GeoTIFFs state their sea level, or "none". */
#define MH_SEA_LEVEL_ITEM "MOLEHILL_SEA_LEVEL"

/* Reads the value kind and georeference. Call mh_gdal_read_band_metadata() first. */
void mh_gdal_read_metadata(GDALDatasetH dataset, GBytes *contents, MhRasterSource *raster);
void mh_gdal_read_band_metadata(GDALDatasetH dataset, MhRasterSource *raster);
bool mh_gdal_has_driver(GDALDatasetH dataset, const char *name);
