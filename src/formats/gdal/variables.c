#include "formats/gdal/variables.h"

#include "formats/source/field-names.h"
#include "formats/source/length-unit.h"

#include <cpl_conv.h>
#include <ogr_srs_api.h>
#include <string.h>

GDALDatasetH
mh_gdal_select_subdataset(GDALDatasetH dataset, int band, MhRasterSource *raster) {
  g_autoptr(GPtrArray) connections = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, nullptr, true);
  for (char **item = GDALGetMetadata(dataset, "SUBDATASETS"); item && *item; item++) {
    if (!g_regex_match_simple("^SUBDATASET_\\d+_NAME=.*:", *item, G_REGEX_RAW, 0))
      continue;
    char *connection = g_strdup(strchr(*item, '=') + 1);
    g_ptr_array_add(connections, connection);
    g_ptr_array_add(names, strrchr(connection, ':') + 1);
  }
  if (names->len == 0 || band > (int)names->len)
    return dataset;
  int index = mh_select_height_field((const char *const *)names->pdata, band, raster);
  const char *drivers[] = {GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), nullptr};
  GDALClose(dataset);
  return GDALOpenEx(connections->pdata[index], GDAL_OF_RASTER, drivers,
                    (const char *[]){"@IMMUTABLE=YES", nullptr}, nullptr);
}

static bool
is_axis(GDALDimensionH dimension, const char *type, MhFieldRole role) {
  return g_str_equal(GDALDimensionGetType(dimension), type) ||
         mh_get_field_role(GDALDimensionGetName(dimension)) == role;
}

/* `crs`, which may be nullptr, for coordinates in the unit of the axes; nullptr if unknown. */
static char *
dup_axis_crs(OGRSpatialReferenceH crs, const char *unit_name) {
  double unit = mh_parse_length_unit(unit_name);
  if (!crs)
    return g_str_has_prefix(unit_name, "degree") ? g_strdup("EPSG:4326") : mh_dup_local_crs(unit);
  OGRSpatialReferenceH converted = OSRClone(crs);
  /* The tolerance keeps a CRS in US survey feet whose axes are in "ft". */
  if (OSRIsProjected(crs) && fabs(OSRGetLinearUnits(crs, nullptr) / unit - 1) > 0.001)
    OSRSetLinearUnitsAndUpdateParameters(converted, "unit", unit);
  char *wkt = nullptr;
  OSRExportToWkt(converted, &wkt);
  OSRDestroySpatialReference(converted);
  char *copy = wkt && *wkt ? g_strdup(wkt) : nullptr;
  CPLFree(wkt);
  return copy;
}

/* A view of `array` with x along its rows, if it is stored with y along them; else nullptr. */
static GDALDatasetH
open_transposed(GDALMDArrayH array, OGRSpatialReferenceH crs, MhRasterSource *raster) {
  size_t count = 0;
  GDALDimensionH *dimensions = GDALMDArrayGetDimensions(array, &count);
  GDALDatasetH view = count >= 2 && is_axis(dimensions[count - 2], "HORIZONTAL_X", MH_FIELD_X) &&
                              is_axis(dimensions[count - 1], "HORIZONTAL_Y", MH_FIELD_Y)
                          ? GDALMDArrayAsClassicDataset(array, count - 2, count - 1)
                          : nullptr;
  GDALMDArrayH x_values = view ? GDALDimensionGetIndexingVariable(dimensions[count - 2]) : nullptr;
  if (x_values)
    raster->crs = dup_axis_crs(crs, GDALMDArrayGetUnit(x_values));
  g_clear_pointer(&x_values, GDALMDArrayRelease);
  GDALReleaseDimensions(dimensions, count);
  return view;
}

GDALDatasetH
mh_gdal_orient_netcdf(GDALDatasetH dataset, const char *path, MhRasterSource *raster) {
  const char *name =
      GDALGetRasterCount(dataset) > 0
          ? GDALGetMetadataItem(GDALGetRasterBand(dataset, 1), "NETCDF_VARNAME", nullptr)
          : nullptr;
  GDALDatasetH container = name ? GDALOpenEx(path, GDAL_OF_MULTIDIM_RASTER,
                                             (const char *[]){"netCDF", nullptr}, nullptr, nullptr)
                                : nullptr;
  GDALGroupH root = container ? GDALDatasetGetRootGroup(container) : nullptr;
  GDALMDArrayH array = root ? GDALGroupResolveMDArray(root, name, "/", nullptr) : nullptr;
  GDALDatasetH view = array ? open_transposed(array, GDALGetSpatialRef(dataset), raster) : nullptr;
  g_clear_pointer(&array, GDALMDArrayRelease);
  g_clear_pointer(&root, GDALGroupRelease);
  g_clear_pointer(&container, GDALClose);
  if (view)
    GDALClose(dataset);
  return view ? view : dataset;
}
