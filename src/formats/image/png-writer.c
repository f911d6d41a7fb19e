#include "formats/image/png-writer.h"

#include "base/error.h"
#include "raster/quantise.h"

#include <png.h>
#include <zlib.h>

typedef struct RowSource RowSource;
struct RowSource {
  int width, height, bit_depth, colour_type, zlib_strategy;
  void (*fill_row)(const RowSource *source, int row, guint8 *out);
  MhProgress *progress;
  const MhGrid *heights;
  MhRange range;
  const MhImage *image;
  MhPixelFormat format;
};

static void
append_output(png_structp png, png_bytep data, size_t length) {
  g_byte_array_append(png_get_io_ptr(png), data, (guint)length);
}

static void
flush_output(png_structp) {
}

static void
handle_error(png_structp png, png_const_charp message) {
  mh_set_failure(png_get_error_ptr(png), "%s", message);
  png_longjmp(png, 1);
}

static bool
write_rows(png_structp png, png_infop info, const RowSource *source, guint8 *row_buffer) {
  if (setjmp(png_jmpbuf(png)))
    return false;
  png_set_IHDR(png, info, (png_uint_32)source->width, (png_uint_32)source->height,
               source->bit_depth, source->colour_type, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
  png_set_compression_strategy(png, source->zlib_strategy);
  png_write_info(png, info);
  for (int row = 0; row < source->height; row++) {
    if (!mh_progress_report(source->progress, (double)row / source->height, png_get_error_ptr(png)))
      return false;
    source->fill_row(source, row, row_buffer);
    png_write_row(png, row_buffer);
  }
  png_write_end(png, nullptr);
  return true;
}

static GBytes *
encode_rows(const RowSource *source, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  g_autofree guint8 *row_buffer = g_malloc_n((size_t)source->width, 4);
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, handle_error, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, bytes, append_output, flush_output);
  bool is_written = write_rows(png, info, source, row_buffer);
  png_destroy_write_struct(&png, &info);
  return is_written ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : nullptr;
}

MH_VECTORISED static void
fill_height_row(const RowSource *source, int row, guint8 *out) {
  const float *heights = mh_grid_get_row(source->heights, row);
  double min_height = source->range.min;
  double steps_per_metre = G_MAXUINT16 / (source->range.max - min_height);
  int width = source->width;
#pragma omp simd
  for (int i = 0; i < width; i++) {
    int value = mh_quantise_height(heights[i], min_height, steps_per_metre);
    ((guint16 *)out)[i] = (guint16)(value >> 8 | value << 8);
  }
}

GBytes *
mh_encode_png_heights(const MhGrid *heights, MhRange range, MhProgress *progress, GError **error) {
  /* Heights seldom repeat, so LZ77 matching would take most of the time and save nothing. */
  return encode_rows(&(RowSource){.width = heights->geometry.column_count,
                                  .height = heights->geometry.row_count,
                                  .bit_depth = 16,
                                  .colour_type = PNG_COLOR_TYPE_GRAY,
                                  .zlib_strategy = Z_HUFFMAN_ONLY,
                                  .fill_row = fill_height_row,
                                  .progress = progress,
                                  .heights = heights,
                                  .range = range},
                     error);
}

static void
fill_image_row(const RowSource *source, int row, guint8 *out) {
  const uint32_t *pixels = source->image->pixels + (size_t)row * (size_t)source->width;
  MhPixelFormat format = source->format;
  for (int i = 0; i < source->width; i++) {
    uint32_t alpha = pixels[i] >> 24;
    bool is_premultiplied =
        format == MH_PIXEL_FORMAT_RGBA_PREMULTIPLIED && alpha != 0 && alpha != 0xFF;
    for (int shift = format == MH_PIXEL_FORMAT_GREY ? 0 : 16; shift >= 0; shift -= 8) {
      uint32_t channel = pixels[i] >> shift & 0xFF;
      *out++ = (guint8)(is_premultiplied ? MIN(channel * 0xFF / alpha, 0xFF) : channel);
    }
    if (format == MH_PIXEL_FORMAT_RGBA_PREMULTIPLIED || format == MH_PIXEL_FORMAT_RGBA_STRAIGHT)
      *out++ = (guint8)alpha;
  }
}

GBytes *
mh_encode_png_image(const MhImage *image, MhPixelFormat format, MhProgress *progress,
                    GError **error) {
  int colour_type = format == MH_PIXEL_FORMAT_GREY  ? PNG_COLOR_TYPE_GRAY
                    : format == MH_PIXEL_FORMAT_RGB ? PNG_COLOR_TYPE_RGB
                                                    : PNG_COLOR_TYPE_RGB_ALPHA;
  return encode_rows(&(RowSource){.width = image->width,
                                  .height = image->height,
                                  .bit_depth = 8,
                                  .colour_type = colour_type,
                                  .zlib_strategy = Z_RLE,
                                  .fill_row = fill_image_row,
                                  .progress = progress,
                                  .image = image,
                                  .format = format},
                     error);
}
