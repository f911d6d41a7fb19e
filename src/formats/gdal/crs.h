/* Coordinate reference systems. MhGdalCodec describes these functions. */
#pragma once

#include "formats/gdal/loader.h"

#include <ogr_srs_api.h>

/* nullptr if the text is no CRS. */
OGRSpatialReferenceH mh_gdal_parse_horizontal_crs(const char *crs);
char *mh_gdal_parse_prj(const char *text, double *height_unit);
bool mh_gdal_is_same_crs(const char *a, const char *b);
MhCrsTransform *mh_gdal_crs_transform_new(const char *crs, MhCrsInfo *info);
void mh_gdal_crs_transform_free(MhCrsTransform *transform);
bool mh_gdal_transform_point(MhCrsTransform *transform, bool to_degrees, double *x, double *y);
