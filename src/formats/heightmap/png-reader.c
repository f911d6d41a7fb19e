#include "formats/heightmap/png-reader.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/memory-check.h"

#include <png.h>
#include <string.h>

/* Enough for a window that is read in several parts from west to east. */
constexpr size_t MIN_CACHED_ROW_COUNT = 512;

typedef struct {
  MhRasterSource raster;
  GBytes *contents;
  size_t offset; /* Of the next byte for libpng. */
  png_structp png;
  png_infop info;
  char error_message[128];

  int bit_depth, colour_type, channel_count, pass_count;
  float palette[PNG_MAX_PALETTE_LENGTH]; /* 0xRRGGBB, or NaN where transparent. */
  bool has_colour_key;
  int colour_key[3];

  /* A ring buffer of the rows before `next_row`. */
  guint8 *cache;
  size_t row_bytes;
  int cached_row_count, next_row;
} PngReader;

bool
mh_is_png(GBytes *contents) {
  constexpr size_t SIGNATURE_LENGTH = 8;
  const png_byte *signature = g_bytes_get_region(contents, 1, 0, SIGNATURE_LENGTH);
  return signature && png_sig_cmp(signature, 0, SIGNATURE_LENGTH) == 0;
}

static void
read_bytes_cb(png_structp png, png_bytep buffer, size_t length) {
  PngReader *self = png_get_io_ptr(png);
  const void *bytes = g_bytes_get_region(self->contents, 1, self->offset, length);
  if (!bytes)
    png_error(png, "unexpected end of file");
  memcpy(buffer, bytes, length);
  self->offset += length;
}

static void
error_cb(png_structp png, png_const_charp message) {
  PngReader *self = png_get_error_ptr(png);
  g_strlcpy(self->error_message, message, sizeof self->error_message);
  png_longjmp(png, 1);
}

static void
warning_cb(png_structp, png_const_charp) {
}

/* The decoder cannot continue after an error, so the next read starts a new one. */
static bool
report_corruption(PngReader *self, GError **error) {
  mh_set_failure(error, "%s (%s)", _("the file is damaged or truncated"), self->error_message);
  png_destroy_read_struct(&self->png, &self->info, nullptr);
  return false;
}

static bool
restart_decoder(PngReader *self, GError **error) {
  png_destroy_read_struct(&self->png, &self->info, nullptr);
  self->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, self, error_cb, warning_cb);
  self->info = png_create_info_struct(self->png);
  self->offset = 0;
  self->next_row = 0;
  if (setjmp(png_jmpbuf(self->png)))
    return report_corruption(self, error);
  png_set_read_fn(self->png, self, read_bytes_cb);
  png_read_info(self->png, self->info);
  self->bit_depth = png_get_bit_depth(self->png, self->info);
  png_set_packing(self->png);
  self->pass_count = png_set_interlace_handling(self->png);
  png_read_update_info(self->png, self->info);
  return true;
}

static guint8 *
get_cached_row(const PngReader *self, int row) {
  return self->cache + (size_t)(row % self->cached_row_count) * self->row_bytes;
}

static bool
decode_until(PngReader *self, int end_row, GError **error) {
  if (setjmp(png_jmpbuf(self->png)))
    return report_corruption(self, error);
  for (int pass = 0; pass < self->pass_count; pass++)
    for (int row = self->next_row; row < end_row; row++)
      png_read_row(self->png, get_cached_row(self, row), nullptr);
  self->next_row = end_row;
  return true;
}

static bool
cache_row(PngReader *self, int row, GError **error) {
  if ((!self->png || row < self->next_row - self->cached_row_count) &&
      !restart_decoder(self, error))
    return false;
  return row < self->next_row ||
         decode_until(self, self->pass_count > 1 ? self->raster.row_count : row + 1, error);
}

MH_INLINE int
get_channel(const PngReader *self, const guint8 *row, int column, int channel) {
  size_t index = (size_t)column * (size_t)self->channel_count + (size_t)channel;
  return self->bit_depth == 16 ? row[2 * index] << 8 | row[2 * index + 1] : row[index];
}

MH_INLINE float
get_value(const PngReader *self, const guint8 *row, int column) {
  int first = get_channel(self, row, column, 0);
  if (self->colour_type == PNG_COLOR_TYPE_PALETTE)
    return self->palette[first];
  bool is_rgb = self->channel_count >= 3;
  int channels[] = {first, is_rgb ? get_channel(self, row, column, 1) : first,
                    is_rgb ? get_channel(self, row, column, 2) : first};
  if (self->colour_type & PNG_COLOR_MASK_ALPHA
          ? get_channel(self, row, column, self->channel_count - 1) == 0
          : self->has_colour_key && memcmp(channels, self->colour_key, sizeof channels) == 0)
    return NAN;
  return (float)(self->raster.value_kind == MH_VALUES_COLOURS
                     ? channels[0] << 16 | channels[1] << 8 | channels[2]
                     : channels[self->raster.band_index]);
}

static bool
read_window(MhRasterSource *raster, MhGridWindow window, int stride, float *values,
            GError **error) {
  PngReader *self = (PngReader *)raster;
  for (int row = window.row; row < window.end_row; row += stride) {
    if (!cache_row(self, row, error))
      return false;
    const guint8 *bytes = get_cached_row(self, row);
    for (int column = window.column; column < window.end_column; column += stride)
      *values++ = get_value(self, bytes, column);
  }
  return true;
}

static void
clear_reader(MhRasterSource *raster) {
  PngReader *self = (PngReader *)raster;
  png_destroy_read_struct(&self->png, &self->info, nullptr);
  g_bytes_unref(self->contents);
  g_free(self->cache);
}

static void
read_palette_and_key(PngReader *self) {
  png_bytep alphas = nullptr;
  int alpha_count = 0;
  png_color_16p key = nullptr;
  self->has_colour_key = png_get_tRNS(self->png, self->info, &alphas, &alpha_count, &key) && key;
  for (int i = 0; self->has_colour_key && i < 3; i++)
    self->colour_key[i] =
        self->channel_count < 3 ? key->gray : (const int[]){key->red, key->green, key->blue}[i];
  png_colorp colours = nullptr;
  int colour_count = 0;
  png_get_PLTE(self->png, self->info, &colours, &colour_count);
  for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++)
    self->palette[i] =
        i >= colour_count || (alphas && i < alpha_count && alphas[i] == 0)
            ? NAN
            : (float)(colours[i].red << 16 | colours[i].green << 8 | colours[i].blue);
}

MhRasterSource *
mh_decode_png(GBytes *contents, const MhReadOptions *options, GError **error) {
  PngReader *self = mh_raster_source_new(sizeof *self, 0, 0);
  g_autoptr(MhRasterSource) raster = &self->raster;
  raster->read = read_window;
  raster->clear = clear_reader;
  self->contents = g_bytes_ref(contents);
  if (!restart_decoder(self, error))
    return nullptr;
  raster->column_count = (int)png_get_image_width(self->png, self->info);
  raster->row_count = (int)png_get_image_height(self->png, self->info);
  self->colour_type = png_get_color_type(self->png, self->info);
  self->channel_count = png_get_channels(self->png, self->info);
  self->row_bytes = png_get_rowbytes(self->png, self->info);
  read_palette_and_key(self);

  bool is_colour = self->colour_type & PNG_COLOR_MASK_COLOR;
  raster->value_kind = is_colour && self->bit_depth <= 8 ? MH_VALUES_COLOURS : MH_VALUES_NORMALISED;
  raster->max_value =
      raster->value_kind == MH_VALUES_COLOURS ? G_MAXUINT8 : exp2(self->bit_depth) - 1;
  raster->has_rgb_bands = is_colour && self->bit_depth == 16;
  raster->band_count = raster->has_rgb_bands ? 3 : 1;

  /* Interlaced rows are complete only after the last pass. */
  size_t cached_row_count = (size_t)raster->row_count;
  if (self->pass_count == 1)
    cached_row_count =
        MIN(MAX(options->cache_bytes / self->row_bytes, MIN_CACHED_ROW_COUNT), cached_row_count);
  self->cached_row_count = (int)cached_row_count;
  if (!mh_raster_check_size(raster->column_count, raster->row_count, MH_MAX_SAMPLE_COUNT, error) ||
      !mh_memory_check_available((double)cached_row_count * (double)self->row_bytes, error))
    return nullptr;
  self->cache = g_malloc0_n(cached_row_count, self->row_bytes);
  return g_steal_pointer(&raster);
}
