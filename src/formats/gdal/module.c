/* The entry point of the GDAL module, and its GeoTIFF writer. */
#include "formats/gdal/loader.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/gdal/crs.h"
#include "formats/gdal/metadata.h"
#include "formats/gdal/reader.h"
#include "formats/gdal/sandbox.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <gmodule.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

static void
install_sandbox(void) {
  /* GDAL never frees the file handlers that the sandbox replaces. A suppression cannot select them,
   * because their stack traces have no symbols. */
#ifdef __SANITIZE_ADDRESS__
  __lsan_disable();
  mh_gdal_install_sandbox();
  __lsan_enable();
#else
  mh_gdal_install_sandbox();
#endif
}

static void
fill_geotiff(GDALDatasetH dataset, const MhGeoTiff *tiff) {
  const MhGridGeometry *geometry = &tiff->heights->geometry;
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  GDALSetGeoTransform(dataset, (double *)tiff->geotransform);
  OGRSpatialReferenceH crs = tiff->crs ? mh_gdal_parse_horizontal_crs(tiff->crs) : nullptr;
  if (crs)
    GDALSetSpatialRef(dataset, crs);
  OSRDestroySpatialReference(crs);
  GDALSetRasterUnitType(band, "m");
  char level[G_ASCII_DTOSTR_BUF_SIZE] = "none";
  if (tiff->sea_level > MH_NO_SEA_LEVEL)
    g_ascii_dtostr(level, sizeof level, tiff->sea_level);
  GDALSetMetadataItem(dataset, MH_SEA_LEVEL_ITEM, level, nullptr);
  if (GDALRasterIO(band, GF_Write, 0, 0, geometry->column_count, geometry->row_count,
                   tiff->heights->samples, geometry->column_count, geometry->row_count, GDT_Float32,
                   0, 0) == CE_None)
    CPLErrorReset();
}

static GBytes *
encode_geotiff(const MhGeoTiff *tiff, GError **error) {
  g_autofree char *name = g_strdup_printf("/vsimem/%p.tif", (const void *)tiff);
  CPLErrorReset();
  GDALDatasetH dataset =
      GDALCreate(GDALGetDriverByName("GTiff"), name, tiff->heights->geometry.column_count,
                 tiff->heights->geometry.row_count, 1, GDT_Float32, nullptr);
  if (dataset) {
    fill_geotiff(dataset, tiff);
    GDALClose(dataset);
  }
  vsi_l_offset length = 0;
  GByte *contents = VSIGetMemFileBuffer(name, &length, true);
  g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(contents, length, VSIFree, contents);
  if (dataset && CPLGetLastErrorType() < CE_Failure)
    return g_steal_pointer(&bytes);
  mh_gdal_set_failure(error, _("the GeoTIFF could not be made"));
  return nullptr;
}

G_MODULE_EXPORT const MhGdalCodec *
mh_gdal_module_start(void) {
  static const MhGdalCodec codec = {
      mh_gdal_open,
      encode_geotiff,
      mh_gdal_parse_prj,
      mh_gdal_is_same_crs,
      mh_gdal_crs_transform_new,
      mh_gdal_crs_transform_free,
      mh_gdal_transform_point,
  };
  CPLSetErrorHandler(CPLQuietErrorHandler);
  CPLSetConfigOption("GDAL_PAM_ENABLED", "YES"); /* reads .aux.xml, whatever the environment says */
  CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"); /* such as truncation */
  CPLSetConfigOption("GDAL_NUM_THREADS", "ALL_CPUS");
  /* xarray writes coordinate variables with no axis or standard_name attribute. */
  CPLSetConfigOption("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES");
  GDALSetCacheMax(64 << 20);
  install_sandbox();
  mh_gdal_register_drivers();
  return &codec;
}
