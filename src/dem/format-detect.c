#include "dem/format-detect.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "dem/unsupported.h"
#include "formats/gdal/loader.h"
#include "formats/heightmap/exr-reader.h"
#include "formats/heightmap/peerless.h"
#include "formats/heightmap/png-reader.h"
#include "formats/heightmap/radiance.h"
#include "formats/heightmap/raw-reader.h"
#include "formats/text/ascii-grid.h"
#include "formats/text/xyz.h"

#include <string.h>

/* The file of the same name with `extension` in place of its own, in either letter case, or
 * appended to it; or nullptr. */
static GBytes *
read_sibling(const char *path, const char *extension) {
  g_autofree char *upper_extension = g_ascii_strup(extension, -1);
  g_autofree char *lower = mh_path_replace_extension(path, extension);
  g_autofree char *upper = mh_path_replace_extension(path, upper_extension);
  g_autofree char *appended = g_strconcat(path, extension, nullptr);
  for (char *const *sibling = (char *[]){lower, upper, appended, nullptr}; *sibling; sibling++)
    if (g_file_test(*sibling, G_FILE_TEST_EXISTS))
      return mh_file_read(*sibling, nullptr);
  return nullptr;
}

static bool
lacks_header(const char *path) {
  g_autoptr(GBytes) header = read_sibling(path, ".hdr");
  return !header;
}

/* Returns the CRS in a .prj or .hdr file, or nullptr. Its Zunits line gives the height unit unless
 * `raster` has one. `contents` may be nullptr. */
static char *
parse_esri_metadata(const MhGdalCodec *gdal, GBytes *contents, MhRasterSource *raster) {
  constexpr int MAX_BYTES = 1 << 16;
  if (!contents || g_bytes_get_size(contents) >= MAX_BYTES || !raster->is_georeferenced)
    return nullptr;
  g_autoptr(GBytes) text = mh_text_convert_to_utf8(contents);
  g_autofree char *string = g_strndup(g_bytes_get_data(text, nullptr), g_bytes_get_size(text));
  double unit = NAN;
  char *crs = string ? gdal->parse_prj(string, &unit) : nullptr;
  raster->metres_per_unit = mh_value_or(raster->metres_per_unit, unit);
  return crs;
}

/* The .prj file gives the CRS unless the raster has one of its own. It or the .hdr file may name
 * the height unit. */
static void
apply_prj(const MhGdalCodec *gdal, const char *path, bool overrides_crs, MhRasterSource *raster) {
  g_autofree char *directory = g_path_get_dirname(path);
  g_autofree char *coverage_path = g_build_filename(directory, "prj.adf", nullptr);
  g_autoptr(GBytes) prj = mh_path_has_extension(path, ".adf") ? mh_file_read(coverage_path, nullptr)
                                                              : read_sibling(path, ".prj");
  g_autofree char *crs = parse_esri_metadata(gdal, prj, raster);
  if (g_regex_match_simple("\\.(flt|bil|bip|bsq|dem)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
    g_autoptr(GBytes) header = read_sibling(path, ".hdr");
    g_free(parse_esri_metadata(gdal, header, raster));
  }
  if (crs && (overrides_crs || !raster->crs)) {
    g_free(raster->crs);
    raster->crs = g_steal_pointer(&crs);
  }
}

/* libpng gives the pixels, and GDAL what a world file or an .aux.xml file adds. */
static MhRasterSource *
decode_png(const MhGdalCodec *gdal, const char *path, GBytes *contents,
           const MhReadOptions *options, GError **error) {
  MhRasterSource *raster = mh_decode_png(contents, options, error);
  g_autoptr(MhRasterSource) metadata =
      raster ? gdal->open(path, contents, options, nullptr) : nullptr;
  if (!metadata)
    return raster;
  raster->is_georeferenced = metadata->is_georeferenced;
  memcpy(raster->geotransform, metadata->geotransform, sizeof raster->geotransform);
  raster->crs = g_steal_pointer(&metadata->crs);
  raster->nodata = metadata->nodata;
  if (metadata->value_kind == MH_VALUES_HEIGHTS && raster->value_kind == MH_VALUES_NORMALISED) {
    raster->value_kind = MH_VALUES_HEIGHTS;
    raster->scale = metadata->scale;
    raster->offset = metadata->offset;
    raster->metres_per_unit = metadata->metres_per_unit;
  }
  return raster;
}

/* The formats that only an extension identifies. Returns nullptr without an error for others. */
static MhRasterSource *
decode_headerless(const char *path, GBytes *contents, const MhReadOptions *options,
                  GError **error) {
  static const struct {
    const char *extension;
    int sample_bytes;
  } RAW_FORMATS[] = {{".r8", 1}, {".r16", 2}, {".r32", 4}, {".f32", 4}, {".raw", 0}};
  g_autofree char *name = g_path_get_basename(path);
  /* A browser may have put "(1)" before the extension or after it. */
  if (g_regex_match_simple("\\.hgt( ?\\(\\d+\\))?$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return mh_decode_hgt(contents, name, error);
  for (size_t i = 0; i < G_N_ELEMENTS(RAW_FORMATS); i++)
    if (mh_path_has_extension(path, RAW_FORMATS[i].extension) &&
        (RAW_FORMATS[i].sample_bytes || lacks_header(path)))
      return mh_decode_raw(contents, RAW_FORMATS[i].sample_bytes, options, error);
  if ((mh_path_has_extension(path, ".bil") || mh_path_has_extension(path, ".flt")) &&
      lacks_header(path))
    mh_set_failure(error, _("the .hdr file that belongs beside it is missing"));
  return nullptr;
}

/* Returns nullptr without an error if no reader recognises the file. */
static MhRasterSource *
decode_binary(const MhGdalCodec *gdal, const char *path, GBytes *contents,
              const MhReadOptions *options, GError **error) {
  if (mh_is_png(contents))
    return decode_png(gdal, path, contents, options, error);
  if (mh_is_exr(contents) || mh_path_has_extension(path, ".exr"))
    return mh_decode_exr(contents, error);
  if (mh_is_radiance(contents))
    return mh_decode_radiance(contents, error);
  MhRasterSource *raster = decode_headerless(path, contents, options, error);
  const char *message = raster || *error ? nullptr : mh_describe_unsupported_format(contents);
  if (message)
    mh_set_failure(error, "%s", message);
  return raster || *error ? raster : gdal->open(path, contents, options, error);
}

MhRasterSource *
mh_open_raster_file(const char *path, const MhReadOptions *options, MhProgress *progress,
                    GError **error) {
  g_autoptr(GBytes) contents = mh_file_read(path, error);
  const MhGdalCodec *gdal = contents ? mh_gdal_get_codec(error) : nullptr;
  if (!gdal)
    return nullptr;
  g_autoptr(GError) cause = nullptr;
  MhRasterSource *raster = decode_binary(gdal, path, contents, options, &cause);
  g_autoptr(GBytes) text = raster || cause ? nullptr : mh_text_convert_to_utf8(contents);
  if (cause)
    g_propagate_error(error, g_steal_pointer(&cause));
  else if (text && mh_is_ascii_grid(text))
    raster = mh_decode_ascii_grid(text, options, progress, error);
  else if (text && (mh_path_has_extension(path, ".xyz") || mh_path_has_extension(path, ".csv") ||
                    mh_is_xyz(text)))
    raster = mh_decode_xyz(text, options, progress, error);
  else if (text && mh_path_has_extension(path, ".dat"))
    raster = mh_decode_peerless(contents, error);
  else if (text)
    mh_set_failure(
        error,
        _("this is not an elevation file in a format that Molehill reads; “gdal_translate IN OUT.tif” converts many others"));
  if (raster)
    apply_prj(gdal, path, text != nullptr, raster);
  return raster;
}
