#include "formats/gdal/crs.h"

#include "formats/source/length-unit.h"

#include <cpl_conv.h>
#include <string.h>

struct MhCrsTransform {
  GMutex lock;
  OGRCoordinateTransformationH to_degrees, from_degrees; /* nullptr for a geographic CRS */
  double degrees_per_unit;                               /* 0 if the CRS has no ellipsoid. */
};

/* OSRSetFromUserInput() would take the text, which comes from a file, for a path or a URL. */
static OGRSpatialReferenceH
parse_crs(const char *crs) {
  OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
  char *rest = (char *)crs;
  OSRSetAxisMappingStrategy(reference, OAMS_TRADITIONAL_GIS_ORDER);
  if ((g_str_has_prefix(crs, "EPSG:")
           ? OSRImportFromEPSG(reference, (int)g_ascii_strtoll(crs + 5, nullptr, 10))
           : OSRImportFromWkt(reference, &rest)) != OGRERR_NONE)
    g_clear_pointer(&reference, OSRDestroySpatialReference);
  return reference;
}

/* Only the horizontal part, since heights become metres whatever the source had. */
static OGRSpatialReferenceH
strip_vertical_crs(OGRSpatialReferenceH reference) {
  if (reference && OSRIsCompound(reference))
    OSRStripVertical(reference);
  return reference;
}

OGRSpatialReferenceH
mh_gdal_parse_horizontal_crs(const char *crs) {
  return strip_vertical_crs(parse_crs(crs));
}

char *
mh_gdal_parse_prj(const char *text, double *height_unit) {
  g_autoptr(GRegex) pattern = g_regex_new(
      "^Zunits[ \\t]+(\\S+)", G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
  g_auto(GStrv) parts = g_regex_split(pattern, text, 0);
  if (g_strv_length(parts) > 1) {
    /* A unit's name, or the number of units in a metre. */
    double units_per_metre = g_ascii_strtod(parts[1], nullptr);
    *height_unit = mh_value_or(
        units_per_metre > 0 ? 1 / units_per_metre : mh_parse_length_unit(parts[1]), *height_unit);
  }
  g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
  OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
  char *wkt = nullptr;
  if (OSRImportFromESRI(reference, lines) == OGRERR_NONE)
    OSRExportToWkt(reference, &wkt);
  OSRDestroySpatialReference(reference);
  char *copy = wkt && *wkt ? g_strdup(wkt) : nullptr;
  CPLFree(wkt);
  return copy;
}

bool
mh_gdal_is_same_crs(const char *a, const char *b) {
  if (!a || !b || g_str_equal(a, b))
    return g_strcmp0(a, b) == 0;
  OGRSpatialReferenceH first = mh_gdal_parse_horizontal_crs(a);
  OGRSpatialReferenceH second = mh_gdal_parse_horizontal_crs(b);
  /* Datums on one ellipsoid differ by no more than a cell or two of a DEM. */
  bool is_same =
      first && second &&
      (OSRIsGeographic(first) && OSRIsGeographic(second)
           ? fabs(OSRGetSemiMajor(first, nullptr) - OSRGetSemiMajor(second, nullptr)) < 10 &&
                 OSRGetPrimeMeridian(first, nullptr) == OSRGetPrimeMeridian(second, nullptr)
           : OSRIsSameEx(first, second,
                         (const char *[]){"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr}));
  OSRDestroySpatialReference(first);
  OSRDestroySpatialReference(second);
  return is_same;
}

static void
create_transformations(MhCrsTransform *transform, OGRSpatialReferenceH reference, MhCrsInfo *info) {
  info->is_geographic = OSRIsGeographic(reference);
  OGRSpatialReferenceH geographic_crs =
      OSRIsProjected(reference) ? OSRCloneGeogCS(reference) : nullptr;
  if (geographic_crs) {
    OSRSetAxisMappingStrategy(geographic_crs, OAMS_TRADITIONAL_GIS_ORDER);
    transform->to_degrees = OCTNewCoordinateTransformation(reference, geographic_crs);
    transform->from_degrees = OCTNewCoordinateTransformation(geographic_crs, reference);
    OSRDestroySpatialReference(geographic_crs);
  }
  if (info->is_geographic || (transform->to_degrees && transform->from_degrees)) {
    transform->degrees_per_unit = OSRGetAngularUnits(reference, nullptr) * 180 / G_PI;
    info->semi_major_axis = OSRGetSemiMajor(reference, nullptr);
    info->semi_minor_axis = OSRGetSemiMinor(reference, nullptr);
  }
}

/* Both axes of a polar CRS point north, or south, along different meridians; those are kept. */
static void
read_axis_directions(OGRSpatialReferenceH reference, MhCrsInfo *info) {
  int axis_count = 0;
  const int *axis_numbers = OSRGetDataAxisToSRSAxisMapping(reference, &axis_count);
  double t[6] = {};
  for (int i = 0; i < MIN(axis_count, 2); i++) {
    OGRAxisOrientation direction = OAO_Other;
    OSRGetAxis(reference, "PROJCS", axis_numbers[i] - 1, &direction);
    t[1 + i] = (direction == OAO_East) - (direction == OAO_West);
    t[4 + i] = (direction == OAO_North) - (direction == OAO_South);
  }
  if (t[1] * t[5] != t[2] * t[4])
    memcpy(info->to_east_north, t, sizeof t);
}

MhCrsTransform *
mh_gdal_crs_transform_new(const char *crs, MhCrsInfo *info) {
  MhCrsTransform *transform = g_new0(MhCrsTransform, 1);
  g_mutex_init(&transform->lock);
  *info = (MhCrsInfo){.linear_unit = 1, .height_unit = NAN, .to_east_north = {0, 1, 0, 0, 0, 1}};
  OGRSpatialReferenceH reference = crs ? parse_crs(crs) : nullptr;
  if (!reference)
    return transform;
  if (OSRIsCompound(reference)) {
    OGRAxisOrientation orientation = OAO_Up;
    OSRGetAxis(reference, "VERT_CS", 0, &orientation);
    info->has_depth_axis = orientation == OAO_Down;
    info->height_unit = OSRGetTargetLinearUnits(reference, "VERT_CS", nullptr);
  }
  info->linear_unit = OSRGetLinearUnits(strip_vertical_crs(reference), nullptr);
  if (OSRIsProjected(reference))
    read_axis_directions(reference, info);
  create_transformations(transform, reference, info);
  OSRDestroySpatialReference(reference);
  return transform;
}

void
mh_gdal_crs_transform_free(MhCrsTransform *transform) {
  OCTDestroyCoordinateTransformation(transform->to_degrees);
  OCTDestroyCoordinateTransformation(transform->from_degrees);
  g_mutex_clear(&transform->lock);
  g_free(transform);
}

bool
mh_gdal_transform_point(MhCrsTransform *transform, bool to_degrees, double *x, double *y) {
  if (transform->degrees_per_unit == 0)
    return false;
  OGRCoordinateTransformationH transformation =
      to_degrees ? transform->to_degrees : transform->from_degrees;
  double input_scale = to_degrees ? 1 : 1 / transform->degrees_per_unit;
  double output_scale = to_degrees ? transform->degrees_per_unit : 1;
  *x *= input_scale;
  *y *= input_scale;
  g_mutex_lock(&transform->lock);
  bool is_valid = !transformation || OCTTransform(transformation, 1, x, y, nullptr);
  g_mutex_unlock(&transform->lock);
  *x *= output_scale;
  *y *= output_scale;
  return is_valid && isfinite(*x + *y);
}
