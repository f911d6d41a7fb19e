#include "formats/gdal/metadata.h"

#include "base/i18n.h"
#include "formats/source/field-names.h"
#include "formats/source/length-unit.h"

#include <string.h>

bool
mh_gdal_has_driver(GDALDatasetH dataset, const char *name) {
  GDALDriverH driver = GDALGetDatasetDriver(dataset);
  return driver && g_str_equal(GDALGetDriverShortName(driver), name);
}

/* GDAL neither applies nor reports this field of a BT header. */
static double
read_bt_scale(GBytes *contents) {
  constexpr int OFFSET = 62;
  float scale = 0;
  const void *field = g_bytes_get_region(contents, sizeof scale, OFFSET, 1);
  if (field)
    memcpy(&scale, field, sizeof scale);
  return scale > 0 ? scale : 1;
}

static bool
has_item(GDALMajorObjectH object, const char *name, const char *prefix) {
  const char *value = GDALGetMetadataItem(object, name, nullptr);
  return value && g_ascii_strncasecmp(value, prefix, strlen(prefix)) == 0;
}

/* The units attribute of the netCDF variable that is named like an x axis, or nullptr. */
static const char *
find_x_axis_unit(GDALDatasetH dataset) {
  for (char **item = GDALGetMetadata(dataset, nullptr); item && *item; item++) {
    const char *attribute = strstr(*item, "#units=");
    g_autofree char *name = attribute ? g_strndup(*item, (size_t)(attribute - *item)) : nullptr;
    if (name && mh_get_field_role(name) == MH_FIELD_X)
      return attribute + strlen("#units=");
  }
  return nullptr;
}

/* A netCDF file seldom has a CRS, but names the unit of its axes. */
static void
read_netcdf_axes(GDALDatasetH dataset, MhRasterSource *raster) {
  if (has_item(dataset, "lon#units", "degree") || has_item(dataset, "longitude#units", "degree") ||
      has_item(dataset, "x#units", "degree")) {
    raster->crs = g_strdup("EPSG:4326");
    return;
  }
  double unit = mh_parse_length_unit(find_x_axis_unit(dataset));
  if (!isnan(unit))
    raster->crs = g_strdup(MH_LOCAL_CRS);
  for (int i = 0; !isnan(unit) && i < 6; i++)
    raster->geotransform[i] *= unit;
}

static void
read_georeference(GDALDatasetH dataset, MhRasterSource *raster) {
  double *t = raster->geotransform;
  /* These two have their north row first, but GDAL reports a northward step. */
  bool has_reversed_step =
      mh_gdal_has_driver(dataset, "Terragen") || mh_gdal_has_driver(dataset, "Leveller");
  raster->is_georeferenced =
      GDALGetGeoTransform(dataset, t) == CE_None &&
      (mh_gdal_has_driver(dataset, "Terragen") || t[0] != 0 || t[1] != 1 || t[3] != 0 || t[5] != 1);
  if (raster->is_georeferenced && has_reversed_step && t[5] > 0)
    mh_raster_set_geotransform(raster, t[0], t[3] + raster->row_count * t[5], t[1], t[5]);
  if (!raster->is_georeferenced && GDALGetGCPCount(dataset) > 0 &&
      GDALGCPsToGeoTransform(GDALGetGCPCount(dataset), GDALGetGCPs(dataset), t, false)) {
    raster->is_georeferenced = true;
    if (GDALGetGCPSpatialRef(dataset))
      raster->crs = g_strdup(GDALGetGCPProjection(dataset));
  }
  if (!raster->is_georeferenced || raster->crs)
    return;
  if (GDALGetSpatialRef(dataset))
    raster->crs = g_strdup(GDALGetProjectionRef(dataset));
  else if (mh_gdal_has_driver(dataset, "netCDF"))
    read_netcdf_axes(dataset, raster);
}

/* The third number of a PGM or PPM header, which GDAL does not report. */
static double
read_pnm_maxval(GBytes *contents) {
  size_t size = 0;
  const char *header = g_bytes_get_data(contents, &size);
  g_autoptr(GRegex) pattern =
      g_regex_new("^P\\d(?:(?:\\s|#.*)+(\\d+)){3}", G_REGEX_RAW, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  g_autofree char *maxval =
      g_regex_match_full(pattern, header, (gssize)MIN(size, 4096), 0, 0, &match, nullptr)
          ? g_match_info_fetch(match, 1)
          : nullptr;
  return maxval ? fmax(g_ascii_strtod(maxval, nullptr), 1) : NAN;
}

/* Whether its integers are normalised grey levels, rather than heights. */
static bool
is_image(GDALDatasetH dataset, const MhRasterSource *raster) {
  if (!isnan(raster->metres_per_unit) || raster->scale != 1 || raster->offset != 0)
    return false;
  for (const char *const *name =
           (const char *[]){"PNG", "JPEG", "WEBP", "BMP", "PNM", "TGA", "GIF", nullptr};
       *name; name++)
    if (mh_gdal_has_driver(dataset, *name))
      return true;
  return !raster->is_georeferenced &&
         (mh_gdal_has_driver(dataset, "GTiff") || mh_gdal_has_driver(dataset, "JP2OpenJPEG"));
}

static void
read_value_kind(GDALDatasetH dataset, GBytes *contents, MhRasterSource *raster) {
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  GDALDataType type = GDALGetRasterDataType(band);
  const char *bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
  double max_value = exp2(bits ? g_ascii_strtod(bits, nullptr) : GDALGetDataTypeSizeBits(type)) - 1;
  if (mh_gdal_has_driver(dataset, "PNM"))
    max_value = mh_value_or(read_pnm_maxval(contents), max_value);
  bool has_palette = GDALGetRasterColorTable(band) && is_image(dataset, raster);
  if (type == GDT_Byte && (GDALGetRasterCount(dataset) >= 3 || has_palette)) {
    raster->value_kind = MH_VALUES_COLOURS;
    raster->max_value = has_palette ? G_MAXUINT8 : max_value;
    raster->nodata = NAN;
  } else if (is_image(dataset, raster) && (type == GDT_Byte || type == GDT_UInt16)) {
    raster->value_kind = MH_VALUES_NORMALISED;
    raster->max_value = max_value;
    if (GDALGetMetadataItem(dataset, "MINISWHITE", "IMAGE_STRUCTURE")) {
      raster->scale = -1;
      raster->offset = max_value;
    }
  }
}

static void
list_bands(GDALDatasetH dataset, MhRasterSource *raster) {
  int count = GDALGetRasterCount(dataset);
  count -= count > 1 &&
           GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, count)) == GCI_AlphaBand;
  raster->band_count = count;
  raster->has_rgb_bands =
      count >= 3 &&
      (GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, 1)) == GCI_RedBand ||
       raster->value_kind == MH_VALUES_NORMALISED);
  if (!*GDALGetDescription(GDALGetRasterBand(dataset, 1)) ||
      g_str_has_prefix(GDALGetDescription(GDALGetRasterBand(dataset, 1)), "Band"))
    return;
  raster->band_names = g_new0(char *, count + 1);
  for (int i = 0; i < count; i++)
    raster->band_names[i] = g_strdup(GDALGetDescription(GDALGetRasterBand(dataset, i + 1)));
}

/* Metres per unit, or NaN if the band names no known unit. */
static double
read_height_unit(GDALRasterBandH band, MhRasterSource *raster) {
  constexpr double STANDARD_GRAVITY = 9.80665;
  const char *name = GDALGetRasterUnitType(band);
  for (const char *const *key = (const char *[]){"units", "unit", nullptr}; *key; key++)
    name = name && *name ? name : GDALGetMetadataItem(band, *key, nullptr);
  if (!name || g_regex_match_simple("^(1|none|unknown|unspecified|)$", name,
                                    G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return NAN;
  if (g_regex_match_simple("^m\\W*2\\W*s\\W*2$", name, G_REGEX_RAW, 0)) {
    mh_raster_add_assumption(raster,
                             _("taking the values as geopotential, and dividing them by %g m/s²"),
                             STANDARD_GRAVITY);
    return 1 / STANDARD_GRAVITY;
  }
  double unit = mh_parse_length_unit(name);
  if (isnan(unit))
    mh_raster_add_assumption(raster, _("ignoring the unknown height unit “%.40s”; see --unit"),
                             name);
  return unit;
}

/* Some files have the CF standard name of a depth, but hold negative heights. */
static bool
has_positive_depths(GDALRasterBandH band) {
  if (!has_item(band, "standard_name", "sea_floor_depth") || has_item(band, "positive", "up"))
    return false;
  double range[2] = {};
  GDALComputeRasterMinMax(band, true, range);
  return (range[0] + range[1]) / 2 * GDALGetRasterScale(band, nullptr) +
             GDALGetRasterOffset(band, nullptr) >
         0;
}

void
mh_gdal_read_band_metadata(GDALDatasetH dataset, MhRasterSource *raster) {
  GDALRasterBandH band = GDALGetRasterBand(dataset, raster->band_index + 1);
  raster->metres_per_unit = read_height_unit(band, raster);
  double sign = has_item(band, "positive", "down") ? -1 : 1;
  if (sign > 0 && has_positive_depths(band)) {
    sign = -1;
    mh_raster_add_assumption(
        raster, _("taking the values as depths below sea level, as their standard_name states"));
  }
  raster->scale = sign * GDALGetRasterScale(band, nullptr);
  raster->offset = sign * GDALGetRasterOffset(band, nullptr);
  int is_declared = false;
  double nodata = GDALGetRasterNoDataValue(band, &is_declared);
  /* A colour key of several bands comes through the mask band. */
  raster->nodata =
      is_declared && !(GDALGetMaskFlags(band) == (GMF_PER_DATASET | GMF_NODATA)) ? nodata : NAN;
}

void
mh_gdal_read_metadata(GDALDatasetH dataset, GBytes *contents, MhRasterSource *raster) {
  if (mh_gdal_has_driver(dataset, "BT"))
    raster->metres_per_unit = read_bt_scale(contents);
  const char *sea_level = GDALGetMetadataItem(dataset, MH_SEA_LEVEL_ITEM, nullptr);
  if (sea_level)
    raster->sea_level =
        g_str_equal(sea_level, "none") ? MH_NO_SEA_LEVEL : g_ascii_strtod(sea_level, nullptr);
  int block_column_count = 0;
  int block_row_count = 0;
  GDALGetBlockSize(GDALGetRasterBand(dataset, 1), &block_column_count, &block_row_count);
  raster->is_tiled = block_column_count < raster->column_count && block_row_count > 1;
  read_georeference(dataset, raster);
  read_value_kind(dataset, contents, raster);
  if (raster->value_kind != MH_VALUES_COLOURS)
    list_bands(dataset, raster);
}
