/* The georeference of a raster, and ground distances on it. Positions are in columns and rows from
 * its outer corner. Thread-safe. */
#pragma once

#include "formats/gdal/loader.h"

typedef struct {
  const MhGdalCodec *gdal;
  MhCrsTransform *crs_transform;
  MhCrsInfo crs;
  double geotransform[6], inverse[6];
} MhGeoreference;

/* A rectangle of positions. */
typedef struct {
  double column, row, width, height;
} MhPixelRect;

/* GDAL must have loaded. `crs` may be nullptr. */
MhGeoreference *mh_georeference_new(const char *crs, const double transform[6]);
void mh_georeference_free(MhGeoreference *georeference);

bool mh_georeference_is_on_earth(const MhGeoreference *georeference);

/* Convert in place between a position and longitude and latitude. False if the CRS has no
 * ellipsoid. */
bool mh_georeference_convert_to_degrees(const MhGeoreference *georeference, double *x, double *y);
bool mh_georeference_convert_from_degrees(const MhGeoreference *georeference, double *x, double *y);

/* Ground distances in m along the middle row and the middle column of `rect`. */
void mh_georeference_measure_extent(const MhGeoreference *georeference, MhPixelRect rect,
                                    double *extent_x, double *extent_y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhGeoreference, mh_georeference_free)
