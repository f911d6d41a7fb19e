#include "formats/gdal/bmp.h"

#include <string.h>

/* Byte offsets of the header's fields. */
enum {
  PIXEL_OFFSET_FIELD = 10,
  HEADER_SIZE_FIELD = 14,
  WIDTH_FIELD = 18,
  HEIGHT_FIELD = 22,
  BIT_COUNT_FIELD = 28,
  COMPRESSION_FIELD = 30,
  MASKS_FIELD = 54, /* Red, green, blue and alpha. A BITMAPINFOHEADER ends here. */
};

enum { INFO_HEADER_SIZE = 40, V4_HEADER_SIZE = 108, V5_HEADER_SIZE = 124 };
enum { COMPRESSION_NONE = 0, COMPRESSION_BIT_FIELDS = 3 };

static guint32
read_uint32(const guint8 *bytes) {
  guint32 value;
  memcpy(&value, bytes, sizeof value);
  return GUINT32_FROM_LE(value);
}

/* The bits of `pixel` that `mask` selects, scaled to [0, 255]. */
static guint8
extract_channel(guint32 pixel, guint32 mask) {
  return (guint8)(mask ? ((guint64)(pixel & mask) * G_MAXUINT8 + mask / 2) / mask : 0);
}

/* GDAL takes 32-bit pixels as blue, green, red and a spare byte, whatever the masks are. */
static void
unpack_bit_fields(const guint8 *masks, guint8 *pixels, size_t byte_count) {
  static const size_t MASK_OFFSETS[] = {8, 4, 0, 12};
  for (size_t i = 0; i + 4 <= byte_count; i += 4) {
    guint32 pixel = read_uint32(pixels + i);
    for (size_t j = 0; j < G_N_ELEMENTS(MASK_OFFSETS); j++)
      pixels[i + j] = extract_channel(pixel, read_uint32(masks + MASK_OFFSETS[j]));
  }
}

GBytes *
mh_bmp_convert_header(GBytes *contents, bool *has_alpha) {
  size_t size = 0;
  const guint8 *original = g_bytes_get_data(contents, &size);
  if (size < HEADER_SIZE_FIELD + V4_HEADER_SIZE || memcmp(original, "BM", 2) != 0)
    return nullptr;
  size_t header_size = read_uint32(original + HEADER_SIZE_FIELD);
  size_t palette_offset = HEADER_SIZE_FIELD + header_size;
  size_t pixel_offset = read_uint32(original + PIXEL_OFFSET_FIELD);
  if ((header_size != V4_HEADER_SIZE && header_size != V5_HEADER_SIZE) ||
      pixel_offset < palette_offset || pixel_offset > size)
    return nullptr;
  guint8 *bytes = g_memdup2(original, size);
  bytes[HEADER_SIZE_FIELD] = INFO_HEADER_SIZE;
  if (bytes[BIT_COUNT_FIELD] <= 8) {
    memcpy(bytes + MASKS_FIELD, original + palette_offset, pixel_offset - palette_offset);
  } else if (bytes[BIT_COUNT_FIELD] == 32 && bytes[COMPRESSION_FIELD] == COMPRESSION_BIT_FIELDS) {
    unpack_bit_fields(original + MASKS_FIELD, bytes + pixel_offset, size - pixel_offset);
    bytes[COMPRESSION_FIELD] = COMPRESSION_NONE;
    *has_alpha = read_uint32(original + MASKS_FIELD + 12) != 0;
  }
  return g_bytes_new_take(bytes, size);
}

void
mh_bmp_apply_alpha(GBytes *contents, MhGridWindow window, int stride, float *values) {
  const guint8 *header = g_bytes_get_data(contents, nullptr);
  size_t pixel_offset = read_uint32(header + PIXEL_OFFSET_FIELD);
  size_t width = read_uint32(header + WIDTH_FIELD);
  /* Negative if the top row is stored first. */
  gint32 height = (gint32)read_uint32(header + HEIGHT_FIELD);
  for (int row = window.row; row < window.end_row; row += stride)
    for (int column = window.column; column < window.end_column; column += stride, values++) {
      size_t index = (size_t)(height < 0 ? row : height - 1 - row) * width + (size_t)column;
      const guint8 *alpha = g_bytes_get_region(contents, 1, pixel_offset + 4 * index + 3, 1);
      *values = alpha && *alpha ? *values : NAN;
    }
}
