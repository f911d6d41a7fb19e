#include "dem/georeference.h"

#include <string.h>

constexpr double EARTH_RADIUS = 6375000; /* In m, to within 1%. */

MhGeoreference *
mh_georeference_new(const char *crs, const double transform[6]) {
  MhGeoreference *georeference = g_new0(MhGeoreference, 1);
  georeference->gdal = mh_gdal_get_codec(nullptr);
  georeference->crs_transform = georeference->gdal->crs_transform_new(crs, &georeference->crs);
  memcpy(georeference->geotransform, transform, sizeof georeference->geotransform);
  mh_geotransform_invert(transform, georeference->inverse);
  return georeference;
}

void
mh_georeference_free(MhGeoreference *georeference) {
  georeference->gdal->crs_transform_free(georeference->crs_transform);
  g_free(georeference);
}

bool
mh_georeference_is_on_earth(const MhGeoreference *georeference) {
  return fabs(georeference->crs.semi_major_axis / EARTH_RADIUS - 1) < 0.01;
}

bool
mh_georeference_convert_to_degrees(const MhGeoreference *georeference, double *x, double *y) {
  mh_geotransform_apply(georeference->geotransform, x, y);
  if (!georeference->gdal->transform_point(georeference->crs_transform, true, x, y))
    return false;
  *x = remainder(*x, 360);
  *y = CLAMP(*y, -90, 90);
  return true;
}

bool
mh_georeference_convert_from_degrees(const MhGeoreference *georeference, double *x, double *y) {
  /* A file's longitudes may run past 180. A degree is allowed west of its edge. */
  if (georeference->crs.is_geographic)
    *x -= 360 * floor((*x - georeference->geotransform[0] + 1) / 360);
  if (!georeference->gdal->transform_point(georeference->crs_transform, false, x, y))
    return false;
  mh_geotransform_apply(georeference->inverse, x, y);
  return true;
}

/* Geocentric coordinates in m, which are continuous at the poles and the antimeridian. */
static bool
convert_to_geocentric(const MhGeoreference *georeference, double x, double y, double point[3]) {
  if (!mh_georeference_convert_to_degrees(georeference, &x, &y))
    return false;
  double longitude = x * G_PI / 180;
  double latitude = y * G_PI / 180;
  double axis_ratio_squared =
      pow(georeference->crs.semi_minor_axis / georeference->crs.semi_major_axis, 2);
  double prime_vertical_radius = georeference->crs.semi_major_axis /
                                 sqrt(1 - (1 - axis_ratio_squared) * pow(sin(latitude), 2));
  point[0] = prime_vertical_radius * cos(latitude) * cos(longitude);
  point[1] = prime_vertical_radius * cos(latitude) * sin(longitude);
  point[2] = prime_vertical_radius * axis_ratio_squared * sin(latitude);
  return true;
}

static double
measure_line(const MhGeoreference *georeference, double x, double y, double delta_x,
             double delta_y) {
  constexpr int CHORD_COUNT = 64;
  const double *t = georeference->geotransform;
  double length = 0;
  double previous_point[3] = {};
  for (int i = 0; i <= CHORD_COUNT; i++) {
    double point[3];
    if (!convert_to_geocentric(georeference, x + delta_x * i / CHORD_COUNT,
                               y + delta_y * i / CHORD_COUNT, point))
      return georeference->crs.linear_unit *
             hypot(delta_x * t[1] + delta_y * t[2], delta_x * t[4] + delta_y * t[5]);
    if (i > 0)
      length += hypot(hypot(point[0] - previous_point[0], point[1] - previous_point[1]),
                      point[2] - previous_point[2]);
    memcpy(previous_point, point, sizeof point);
  }
  return length;
}

void
mh_georeference_measure_extent(const MhGeoreference *georeference, MhPixelRect rect,
                               double *extent_x, double *extent_y) {
  *extent_x = measure_line(georeference, rect.column, rect.row + rect.height / 2, rect.width, 0);
  *extent_y = measure_line(georeference, rect.column + rect.width / 2, rect.row, 0, rect.height);
}
