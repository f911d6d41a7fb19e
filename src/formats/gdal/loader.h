/* Everything that needs GDAL. It takes 50 ms to load, so it is a module loaded at first use. */
#pragma once

#include "formats/source/raster-source.h"

/* Converts between a CRS and geographic coordinates on its own ellipsoid. Thread-safe. */
typedef struct MhCrsTransform MhCrsTransform;

typedef struct {
  double semi_major_axis, semi_minor_axis; /* In m; 0 if the CRS has no ellipsoid. */
  double linear_unit;                      /* metres, of a CRS that is not in degrees */
  double height_unit;                      /* metres, or NaN if it names none */
  double to_east_north[6]; /* A geotransform that reverses or swaps westings and southings. */
  bool is_geographic;
  bool has_depth_axis; /* Its vertical axis points down. */
} MhCrsInfo;

typedef struct {
  const MhGrid *heights;
  double geotransform[6]; /* from the corner of the first sample to `crs` */
  const char *crs;        /* may be nullptr */
  double sea_level;       /* MH_NO_SEA_LEVEL for none */
} MhGeoTiff;

typedef struct {
  /* Returns nullptr without an error if no listed driver recognises the file. */
  MhRasterSource *(*open)(const char *path, GBytes *contents, const MhReadOptions *options,
                          GError **error);
  GBytes *(*encode_geotiff)(const MhGeoTiff *tiff, GError **error);

  /* WKT from the text of a .prj file, or nullptr. Its Zunits line, if any, sets `height_unit`. */
  char *(*parse_prj)(const char *text, double *height_unit);
  bool (*is_same_crs)(const char *a, const char *b);
  /* An invalid CRS is treated as a local one in metres. */
  MhCrsTransform *(*crs_transform_new)(const char *crs, MhCrsInfo *info);
  void (*crs_transform_free)(MhCrsTransform *transform);
  /* Degrees are longitude, then latitude. */
  bool (*transform_point)(MhCrsTransform *transform, bool to_degrees, double *x, double *y);
} MhGdalCodec;

[[nodiscard]] const MhGdalCodec *mh_gdal_get_codec(GError **error);

/* The module's one entry point. */
const MhGdalCodec *mh_gdal_module_start(void);
