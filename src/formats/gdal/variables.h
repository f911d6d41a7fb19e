/* Containers of named variables or tables: netCDF and GeoPackage. */
#pragma once

#include "formats/source/raster-source.h"

#include <gdal.h>

/* These take ownership of `dataset` and return the one to read, which may be nullptr. The first
 * picks among the variables or tables of a container. The second puts longitude along the rows of a
 * netCDF variable that has its dimensions in the other order. */
GDALDatasetH mh_gdal_select_subdataset(GDALDatasetH dataset, int band, MhRasterSource *raster);
GDALDatasetH mh_gdal_orient_netcdf(GDALDatasetH dataset, const char *path, MhRasterSource *raster);
