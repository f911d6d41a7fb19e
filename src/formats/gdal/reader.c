#include "formats/gdal/reader.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "formats/gdal/bmp.h"
#include "formats/gdal/hdf5-guard.h"
#include "formats/gdal/metadata.h"
#include "formats/gdal/orientation.h"
#include "formats/gdal/sandbox.h"
#include "formats/gdal/variables.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <string.h>

typedef struct {
  MhRasterSource raster;
  GDALDatasetH dataset;
  MhGdalScope *scope;
  char *memory_path; /* Of `contents` in GDAL's memory file system, or nullptr. */
  GBytes *contents;
  bool has_bmp_alpha;
  MhOrientation orientation;
  guint band_assumption_index, band_assumption_count; /* The assumptions on the current band. */
} Reader;

/* These claim any file that has a .hdr beside it, so they are tried last. */
static const char *const HEADER_DRIVERS[] = {"ENVI", "EHdr", nullptr};

/* None of these is a network client. A driver that is absent from the build is never asked. */
static const char *const DRIVERS[] = {
    "GTiff",       "PNG",     "JPEG",     "WEBP",     "BMP",  "PNM",     "TGA",     "GIF",
    "JP2OpenJPEG", "GPKG",    "HFA",      "AIG",      "DTED", "SDTS",    "USGSDEM", "JDEM",
    "netCDF",      "BT",      "Terragen", "Leveller", "HF2",  "SAGA",    "GSAG",    "GSBG",
    "GS7BG",       "RRASTER", "RST",      "ERS",      "ZMap", "NWT_GRD", "SIGDEM",  "ISIS2",
    "ISIS3",       "PDS",     "PDS4",     "VICAR",    "BAG",  nullptr};

void
mh_gdal_set_failure(GError **error, const char *summary) {
  /* The message starts with a path, which the caller adds in a better form. */
  const char *band = strstr(CPLGetLastErrorMsg(), ", band ");
  g_autofree char *detail =
      g_strdelimit(g_utf8_make_valid(band ? band + 2 : CPLGetLastErrorMsg(), -1), "\r\n", ' ');
  mh_set_failure(error, *detail ? "%s (%s)" : "%s%s", summary, g_strstrip(detail));
}

/* The others are removed, because GDAL opens overviews and masks with any driver that it has. */
void
mh_gdal_register_drivers(void) {
  GDALAllRegister();
  for (int i = GDALGetDriverCount() - 1; i >= 0; i--) {
    GDALDriverH driver = GDALGetDriver(i);
    const char *name = GDALGetDriverShortName(driver);
    if (!g_strv_contains(DRIVERS, name) && !g_strv_contains(HEADER_DRIVERS, name)) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }
}

static bool
matches_pattern(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static GDALDatasetH
open_dataset(const char *name) {
  CPLErrorReset();
  /* Otherwise SQLite needs to create files beside a GeoPackage. */
  const char *const options[] = {"@IMMUTABLE=YES", nullptr};
  /* The netCDF driver would claim a BAG, whose heights are positive up in any vertical CRS. */
  GDALDatasetH dataset = GDALOpenEx(name, GDAL_OF_RASTER, (const char *[]){"BAG", nullptr},
                                    (const char *[]){"REPORT_VERTCRS=NO", nullptr}, nullptr);
  if (!dataset && CPLGetLastErrorType() < CE_Failure)
    dataset = GDALOpenEx(name, GDAL_OF_RASTER, DRIVERS, options, nullptr);
  if (dataset || CPLGetLastErrorType() >= CE_Failure ||
      matches_pattern("\\.(asc|csv|xyz|txt|tsv)$", name))
    return dataset;
  return GDALOpenEx(name, GDAL_OF_RASTER, HEADER_DRIVERS, nullptr, nullptr);
}

/* A data set's files share the stem of its name, except in a coverage or an SDTS transfer. */
static MhGdalScope *
create_scope(const char *path) {
  constexpr int SDTS_PREFIX_LENGTH = 4;
  g_autofree char *directory = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *stem = mh_path_replace_extension(name, "");
  bool is_sdts = mh_path_has_extension(name, ".ddf") && strlen(stem) > SDTS_PREFIX_LENGTH;
  if (is_sdts)
    stem[SDTS_PREFIX_LENGTH] = '\0';
  GString *pattern = g_string_new("^");
  for (const char *c = stem; *c; c++)
    g_string_append_printf(pattern, "\\x%02x", (guchar)*c);
  g_autofree char *file_name_pattern =
      g_string_free(g_string_append(pattern, is_sdts ? ".*\\.ddf$" : "(\\.|$)"), false);
  return mh_gdal_scope_new(directory,
                           mh_path_has_extension(name, ".adf") ? "\\.adf$" : file_name_pattern);
}

static bool
starts_with(GBytes *contents, const char *signature) {
  const void *start = g_bytes_get_region(contents, 1, 0, strlen(signature));
  return start && memcmp(start, signature, strlen(signature)) == 0;
}

static char *
dup_gdal_path(Reader *self, const char *path) {
  /* From a file, libnetcdf reads zeros past the end. From memory it reports the damage. */
  if (starts_with(self->contents, "CDF")) {
    self->memory_path = g_strdup_printf("/vsimem/%p.nc", (void *)self);
    VSIFCloseL(VSIFileFromMemBuffer(self->memory_path,
                                    (GByte *)g_bytes_get_data(self->contents, nullptr),
                                    g_bytes_get_size(self->contents), false));
    return g_strdup(self->memory_path);
  }
  /* Only a plain absolute path is safe from GDAL's prefixes. */
  g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
  return g_strconcat(g_str_has_prefix(absolute, "/vsi") ? "/." : "", absolute, nullptr);
}

/* Has GDAL read the file with LF for CR LF, and without the blanks before it if `trims_blanks`. */
static void
normalise_line_ends(Reader *self, const char *path, bool trims_blanks) {
  size_t size = 0;
  const char *text = g_bytes_get_data(self->contents, &size);
  GString *normalised = g_string_sized_new(size);
  for (size_t i = 0; i < size; i++) {
    while (trims_blanks && text[i] == '\n' && normalised->len > 0 &&
           normalised->str[normalised->len - 1] == ' ')
      g_string_truncate(normalised, normalised->len - 1);
    if (text[i] != '\r')
      g_string_append_c(normalised, text[i]);
  }
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(normalised);
  mh_gdal_scope_replace_file(self->scope, path, bytes);
}

static bool
read_band(GDALRasterBandH band, MhGridWindow window, int stride, float *values) {
  int column_count = mh_count_strided_samples(window.column, window.end_column, stride);
  int row_count = mh_count_strided_samples(window.row, window.end_row, stride);
  int width = window.end_column - window.column;
  if (stride == 1 || GDALGetOverviewCount(band) > 0)
    return GDALRasterIO(band, GF_Read, window.column, window.row, width,
                        window.end_row - window.row, values, column_count, row_count, GDT_Float32,
                        0, 0) == CE_None;

  /* Faster than having GDAL downsample it a sample at a time. */
  g_autofree float *line = g_new0(float, width);
  for (int row = window.row; row < window.end_row; row += stride) {
    if (GDALRasterIO(band, GF_Read, window.column, row, width, 1, line, width, 1, GDT_Float32, 0,
                     0) != CE_None)
      return false;
    for (int column = 0; column < width; column += stride)
      *values++ = line[column];
  }
  return true;
}

static void
look_up_palette(GDALColorTableH palette, float *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const GDALColorEntry *entry = GDALGetColorEntry(palette, (int)values[i]);
    values[i] = entry && entry->c4 ? (float)(entry->c1 << 16 | entry->c2 << 8 | entry->c3) : NAN;
  }
}

/* The alpha band or the mask of the whole data set, in which 0 is NoData; or nullptr. */
static GDALRasterBandH
find_mask_band(GDALDatasetH dataset) {
  GDALRasterBandH first = GDALGetRasterBand(dataset, 1);
  GDALRasterBandH last = GDALGetRasterBand(dataset, GDALGetRasterCount(dataset));
  if (last != first && GDALGetRasterColorInterpretation(last) == GCI_AlphaBand)
    return last;
  return GDALGetMaskFlags(first) & GMF_PER_DATASET ? GDALGetMaskBand(first) : nullptr;
}

/* Packs green and blue into the bytes below red in `values`, and applies the mask. */
static bool
read_other_bands(const Reader *self, MhGridWindow window, int stride, float *values) {
  size_t count = (size_t)mh_count_strided_samples(window.column, window.end_column, stride) *
                 (size_t)mh_count_strided_samples(window.row, window.end_row, stride);
  bool is_colour = self->raster.value_kind == MH_VALUES_COLOURS;
  bool is_rgb = is_colour && GDALGetRasterCount(self->dataset) >= 3;
  if (is_colour && !is_rgb)
    look_up_palette(GDALGetRasterColorTable(GDALGetRasterBand(self->dataset, 1)), values, count);
  GDALRasterBandH mask = find_mask_band(self->dataset);
  g_autofree float *other = is_rgb || mask ? g_new0(float, count) : nullptr;
  for (int band = 2; is_rgb && band <= 3; band++) {
    if (!read_band(GDALGetRasterBand(self->dataset, band), window, stride, other))
      return false;
    for (size_t i = 0; i < count; i++)
      values[i] = 256 * values[i] + other[i];
  }
  if (self->has_bmp_alpha)
    mh_bmp_apply_alpha(self->contents, window, stride, values);
  if (mask && !read_band(mask, window, stride, other))
    return false;
  for (size_t i = 0; mask && i < count; i++)
    values[i] = other[i] > 0 ? values[i] : NAN;
  return true;
}

static bool
read_window(MhRasterSource *raster, MhGridWindow window, int stride, float *values,
            GError **error) {
  const Reader *self = (const Reader *)raster;
  CPLErrorReset();
  if (read_band(GDALGetRasterBand(self->dataset, raster->band_index + 1), window, stride, values) &&
      read_other_bands(self, window, stride, values))
    return true;
  mh_gdal_set_failure(error, _("the file is damaged or truncated"));
  return false;
}

/* Mirrors a range of `count` strided samples on an axis of `size` samples. */
static void
mirror_range(int *first, int *end, int count, int stride, int size) {
  *end = size - *first;
  *first = *end - 1 - (count - 1) * stride;
}

static bool
read_oriented_window(MhRasterSource *raster, MhGridWindow window, int stride, float *values,
                     GError **error) {
  const Reader *self = (const Reader *)raster;
  MhOrientation orientation = self->orientation;
  if (orientation.is_transposed)
    window = (MhGridWindow){window.row, window.column, window.end_row, window.end_column};
  int column_count = mh_count_strided_samples(window.column, window.end_column, stride);
  int row_count = mh_count_strided_samples(window.row, window.end_row, stride);
  if (orientation.reverses_columns)
    mirror_range(&window.column, &window.end_column, column_count, stride,
                 GDALGetRasterXSize(self->dataset));
  if (orientation.reverses_rows)
    mirror_range(&window.row, &window.end_row, row_count, stride,
                 GDALGetRasterYSize(self->dataset));
  g_autofree float *stored = g_new0(float, (size_t)column_count *(size_t)row_count);
  if (!read_window(raster, window, stride, stored, error))
    return false;
  for (ptrdiff_t row = 0; row < row_count; row++)
    for (ptrdiff_t column = 0; column < column_count; column++)
      values[orientation.is_transposed ? column * row_count + row : row * column_count + column] =
          stored[(orientation.reverses_rows ? row_count - 1 - row : row) * column_count +
                 (orientation.reverses_columns ? column_count - 1 - column : column)];
  return true;
}

static void
apply_orientation(Reader *self) {
  self->orientation = mh_gdal_read_orientation(self->dataset, self->contents);
  if (self->orientation.is_transposed) {
    self->raster.column_count = GDALGetRasterYSize(self->dataset);
    self->raster.row_count = GDALGetRasterXSize(self->dataset);
  }
  if (self->orientation.is_transposed || self->orientation.reverses_columns ||
      self->orientation.reverses_rows)
    self->raster.read = read_oriented_window;
}

static void
read_band_metadata(MhRasterSource *raster) {
  Reader *self = (Reader *)raster;
  g_ptr_array_remove_range(raster->assumptions, self->band_assumption_index,
                           self->band_assumption_count);
  self->band_assumption_index = raster->assumptions->len;
  mh_gdal_read_band_metadata(self->dataset, raster);
  self->band_assumption_count = raster->assumptions->len - self->band_assumption_index;
}

static void
clear_reader(MhRasterSource *raster) {
  Reader *self = (Reader *)raster;
  g_clear_pointer(&self->dataset, GDALClose);
  if (self->memory_path)
    VSIUnlink(self->memory_path);
  g_free(self->memory_path);
  mh_gdal_scope_free(self->scope);
  g_bytes_unref(self->contents);
}

/* GDAL takes a short ENVI file for a sparse one, and reads zeros past its end. */
static bool
is_truncated_envi(const Reader *self) {
  if (!mh_gdal_has_driver(self->dataset, "ENVI"))
    return false;
  const char *offset = GDALGetMetadataItem(self->dataset, "header_offset", "ENVI");
  double sample_bytes =
      GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(self->dataset, 1)));
  return (offset ? g_ascii_strtod(offset, nullptr) : 0) + sample_bytes * self->raster.column_count *
                                                              self->raster.row_count *
                                                              GDALGetRasterCount(self->dataset) >
         (double)g_bytes_get_size(self->contents);
}

MhRasterSource *
mh_gdal_open(const char *path, GBytes *contents, const MhReadOptions *options, GError **error) {
  if (mh_hdf5_has_external_references(path)) {
    mh_set_failure(
        error,
        _("the file takes its data from other files, which Molehill does not follow; convert it with “gdal_translate IN OUT.tif”"));
    return nullptr;
  }
  Reader *self = mh_raster_source_new(sizeof *self, 0, 0);
  g_autoptr(MhRasterSource) raster = &self->raster;
  raster->read = read_window;
  raster->clear = clear_reader;
  raster->read_band_metadata = read_band_metadata;
  self->scope = create_scope(path);
  self->contents = mh_bmp_convert_header(contents, &self->has_bmp_alpha);
  if (self->contents)
    mh_gdal_scope_replace_file(self->scope, path, self->contents);
  else
    self->contents = g_bytes_ref(contents);

  g_autofree char *name = dup_gdal_path(self, path);
  /* GDAL refuses the header of an R raster whose lines end in blanks, as R wrote them. */
  if (starts_with(contents, "[general]"))
    normalise_line_ends(self, path, true);
  self->dataset = open_dataset(name);
  /* GDAL miscounts the records of a USGS DEM whose lines end in CR LF. */
  if (self->dataset && mh_gdal_has_driver(self->dataset, "USGSDEM") &&
      memchr(g_bytes_get_data(contents, nullptr), '\r', g_bytes_get_size(contents))) {
    GDALClose(self->dataset);
    normalise_line_ends(self, path, false);
    self->dataset = open_dataset(name);
  }
  if (self->dataset && GDALGetRasterCount(self->dataset) == 0)
    self->dataset = mh_gdal_select_subdataset(self->dataset, options->band, raster);
  if (self->dataset && mh_gdal_has_driver(self->dataset, "netCDF"))
    self->dataset = mh_gdal_orient_netcdf(self->dataset, name, raster);
  if (!self->dataset) {
    if (CPLGetLastErrorType() >= CE_Failure && mh_gdal_was_last_open_denied())
      mh_set_failure(
          error,
          _("the file takes its data from other files, which Molehill does not follow; convert it with “gdal_translate IN OUT.tif”"));
    else if (CPLGetLastErrorType() >= CE_Failure)
      mh_gdal_set_failure(error, _("the file is damaged or truncated"));
    return nullptr;
  }
  if (GDALGetRasterCount(self->dataset) < 1) {
    mh_set_failure(error, _("the file has no band %d"), MAX(options->band, 1));
    return nullptr;
  }
  raster->column_count = GDALGetRasterXSize(self->dataset);
  raster->row_count = GDALGetRasterYSize(self->dataset);
  if (is_truncated_envi(self)) {
    mh_set_failure(error, _("the file is damaged or truncated"));
    return nullptr;
  }
  read_band_metadata(raster);
  mh_gdal_read_metadata(self->dataset, contents, raster);
  if (!raster->is_georeferenced && GDALGetGCPCount(self->dataset) > 0) {
    mh_set_failure(
        error,
        _("the file's ground control points do not define a regular grid; convert it with “gdalwarp IN OUT.tif”"));
    return nullptr;
  }
  /* A geotransform refers to the stored rows and columns. */
  if (!raster->is_georeferenced)
    apply_orientation(self);
  return g_steal_pointer(&raster);
}
