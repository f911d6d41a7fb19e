#include "formats/heightmap/radiance.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/memory-check.h"

#include <string.h>

/* Red, green and blue mantissas, then their shared exponent. */
constexpr size_t PIXEL_BYTES = 4;

typedef struct {
  MhRasterSource raster;
  guint8 *pixels; /* Top row first. */
} RadianceReader;

typedef struct {
  const guint8 *next, *end;
} ByteStream;

bool
mh_is_radiance(GBytes *contents) {
  const char *start = g_bytes_get_region(contents, 1, 0, strlen("#?RADIANCE"));
  return start && (memcmp(start, "#?RADIANCE", 10) == 0 || memcmp(start, "#?RGBE", 6) == 0);
}

static bool
read_window(MhRasterSource *raster, MhGridWindow window, int stride, float *values, GError **) {
  constexpr int EXPONENT_BIAS = 128 + 8;
  for (int row = window.row; row < window.end_row; row += stride)
    for (int column = window.column; column < window.end_column; column += stride) {
      const guint8 *pixel =
          ((RadianceReader *)raster)->pixels +
          ((size_t)row * (size_t)raster->column_count + (size_t)column) * PIXEL_BYTES;
      *values++ = pixel[3] ? ldexpf(pixel[raster->band_index], pixel[3] - EXPONENT_BIAS) : 0;
    }
  return true;
}

static void
clear_reader(MhRasterSource *raster) {
  g_free(((RadianceReader *)raster)->pixels);
}

/* A count above 128 repeats the next byte; any other is the number of literal bytes. */
static bool
decode_component(ByteStream *stream, guint8 *output, size_t pixel_count) {
  for (size_t column = 0; column < pixel_count;) {
    size_t code = stream->next < stream->end ? *stream->next++ : 0;
    bool is_run = code > 128;
    size_t count = is_run ? code - 128 : code;
    size_t byte_count = is_run ? 1 : count;
    if (count == 0 || column + count > pixel_count ||
        byte_count > (size_t)(stream->end - stream->next))
      return false;
    for (size_t i = 0; i < count; i++)
      output[column++ * PIXEL_BYTES] = stream->next[is_run ? 0 : i];
    stream->next += byte_count;
  }
  return true;
}

static bool
decode_row(ByteStream *stream, guint8 *output, size_t pixel_count) {
  size_t remaining = (size_t)(stream->end - stream->next);
  const guint8 marker[PIXEL_BYTES] = {2, 2, (guint8)(pixel_count >> 8), (guint8)pixel_count};
  if (remaining >= sizeof marker && memcmp(stream->next, marker, sizeof marker) == 0) {
    stream->next += sizeof marker;
    for (size_t component = 0; component < PIXEL_BYTES; component++)
      if (!decode_component(stream, output + component, pixel_count))
        return false;
    return true;
  }
  if (remaining < pixel_count * PIXEL_BYTES)
    return false;
  memcpy(output, stream->next, pixel_count * PIXEL_BYTES);
  stream->next += pixel_count * PIXEL_BYTES;
  return true;
}

MhRasterSource *
mh_decode_radiance(GBytes *contents, GError **error) {
  /* Run-length coding gives no more than this many pixels for each byte. */
  constexpr double MAX_PIXELS_PER_BYTE = 16;
  size_t size = 0;
  const char *data = g_bytes_get_data(contents, &size);
  g_autoptr(GRegex) resolution_line =
      g_regex_new("\n\n([-+])Y +(\\d{1,9}) +\\+X +(\\d{1,9})\n", G_REGEX_RAW, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  int offsets[4] = {}; /* The end of the line, then the starts of its three groups. */
  if (!g_regex_match_full(resolution_line, data, (gssize)MIN(size, 65536), 0, 0, &match, nullptr)) {
    mh_set_failure(error, _("the Radiance header has no resolution line of the form “-Y N +X N”"));
    return nullptr;
  }
  g_match_info_fetch_pos(match, 0, nullptr, &offsets[0]);
  for (int group = 1; group <= 3; group++)
    g_match_info_fetch_pos(match, group, &offsets[group], nullptr);
  bool is_bottom_up = data[offsets[1]] == '+';
  double row_count = g_ascii_strtod(data + offsets[2], nullptr);
  double column_count = g_ascii_strtod(data + offsets[3], nullptr);
  bool is_complete = column_count * row_count <= MAX_PIXELS_PER_BYTE * (double)size;
  if (!mh_raster_check_size(column_count, row_count, MH_MAX_SAMPLE_COUNT, error) ||
      (is_complete && !mh_memory_check_available(column_count * row_count * PIXEL_BYTES, error)))
    return nullptr;

  RadianceReader *self = mh_raster_source_new(sizeof *self, (int)column_count, (int)row_count);
  g_autoptr(MhRasterSource) raster = &self->raster;
  raster->read = read_window;
  raster->clear = clear_reader;
  raster->band_count = 3;
  raster->has_rgb_bands = true;
  size_t row_bytes = (size_t)raster->column_count * PIXEL_BYTES;
  self->pixels = is_complete ? g_malloc_n((size_t)raster->row_count, row_bytes) : nullptr;
  ByteStream stream = {(const guint8 *)data + offsets[0], (const guint8 *)data + size};
  for (int row = 0; is_complete && row < raster->row_count; row++)
    is_complete = decode_row(
        &stream,
        self->pixels + (size_t)(is_bottom_up ? raster->row_count - 1 - row : row) * row_bytes,
        (size_t)raster->column_count);
  if (is_complete)
    return g_steal_pointer(&raster);
  mh_set_failure(error, _("the file is damaged or truncated"));
  return nullptr;
}
