#include "formats/gdal/orientation.h"

#include "formats/gdal/metadata.h"

/* An unsigned integer in the byte order of the TIFF file, or 0 past its end. */
static guint64
read_tiff_integer(GBytes *contents, guint64 offset, size_t byte_count) {
  const guint8 *bytes = g_bytes_get_region(contents, 1, offset, byte_count);
  bool is_big_endian = bytes && *(const char *)g_bytes_get_data(contents, nullptr) == 'M';
  guint64 value = 0;
  for (size_t i = 0; bytes && i < byte_count; i++)
    value = value << 8 | bytes[is_big_endian ? i : byte_count - 1 - i];
  return value;
}

/* The value in the first image file directory, or 0 if the tag is absent. */
static guint64
read_tiff_orientation(GBytes *contents) {
  constexpr guint64 BIGTIFF_VERSION = 43;
  constexpr guint64 ORIENTATION_TAG = 274;
  bool is_bigtiff = read_tiff_integer(contents, 2, 2) == BIGTIFF_VERSION;
  size_t offset_bytes = is_bigtiff ? 8 : 4;
  size_t count_bytes = is_bigtiff ? 8 : 2;
  guint64 directory = read_tiff_integer(contents, offset_bytes, offset_bytes);
  guint64 entry_count = read_tiff_integer(contents, directory, count_bytes);
  for (guint64 i = 0; i < MIN(entry_count, G_MAXUINT16); i++) {
    guint64 entry = directory + count_bytes + i * (4 + 2 * offset_bytes);
    if (read_tiff_integer(contents, entry, 2) == ORIENTATION_TAG)
      return read_tiff_integer(contents, entry + 4 + offset_bytes, 2);
  }
  return 0;
}

MhOrientation
mh_gdal_read_orientation(GDALDatasetH dataset, GBytes *contents) {
  guint64 value = 0;
  if (mh_gdal_has_driver(dataset, "GTiff")) {
    value = read_tiff_orientation(contents);
  } else if (mh_gdal_has_driver(dataset, "JPEG")) {
    const char *text = GDALGetMetadataItem(dataset, "EXIF_Orientation", nullptr);
    value = text ? g_ascii_strtoull(text, nullptr, 10) : 0;
  }
  return (MhOrientation){.reverses_columns = value == 2 || value == 3 || value == 7 || value == 8,
                         .reverses_rows = value == 3 || value == 4 || value == 6 || value == 7,
                         .is_transposed = value >= 5 && value <= 8};
}
