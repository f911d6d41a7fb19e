#include "formats/heightmap/exr-reader.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/memory-check.h"

#include <openexr.h>
#include <string.h>

typedef struct {
  MhRasterSource raster;
  GBytes *contents;
  exr_context_t file;
  exr_attr_box2i_t data_window;
  int chunk_width, chunk_height; /* Samples. */
  int *band_channels;            /* The file's channel index for each band. */
  float *planes;                 /* One decoded chunk, a channel after another. */
} ExrReader;

bool
mh_is_exr(GBytes *contents) {
  const void *magic = g_bytes_get_region(contents, 1, 0, 4);
  return magic && memcmp(magic, "v/1\1", 4) == 0;
}

static int64_t
read_bytes_cb(exr_const_context_t, void *contents, void *buffer, uint64_t size, uint64_t offset,
              exr_stream_error_func_ptr_t) {
  gsize length = 0;
  const char *data = g_bytes_get_data(contents, &length);
  offset = MIN(offset, length);
  size = MIN(size, length - offset);
  memcpy(buffer, data + offset, size);
  return (int64_t)size;
}

static int64_t
get_size_cb(exr_const_context_t, void *contents) {
  return (int64_t)g_bytes_get_size(contents);
}

static void
ignore_error_cb(exr_const_context_t, int, const char *) {
}

static bool
check_result(exr_result_t result, GError **error) {
  if (result != EXR_ERR_SUCCESS)
    mh_set_failure(error, "%s (%s)", _("the file is damaged or truncated"),
                   exr_get_default_error_message(result));
  return result == EXR_ERR_SUCCESS;
}

static float *
get_plane(const ExrReader *self, int channel) {
  return self->planes + (size_t)channel * (size_t)self->chunk_width * (size_t)self->chunk_height;
}

/* Every channel is decoded, since the library's optimised routines cannot skip one. */
static exr_result_t
decode_chunk(const ExrReader *self, int chunk_x, int chunk_y) {
  exr_chunk_info_t chunk;
  exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
  exr_result_t result =
      self->raster.is_tiled
          ? exr_read_tile_chunk_info(self->file, 0, chunk_x, chunk_y, 0, 0, &chunk)
          : exr_read_scanline_chunk_info(
                self->file, 0, self->data_window.min.y + chunk_y * self->chunk_height, &chunk);
  if (result == EXR_ERR_SUCCESS)
    result = exr_decoding_initialize(self->file, 0, &chunk, &decoder);
  if (result != EXR_ERR_SUCCESS)
    return result;
  for (int i = 0; i < decoder.channel_count; i++) {
    exr_coding_channel_info_t *channel = &decoder.channels[i];
    channel->decode_to_ptr = (uint8_t *)get_plane(self, i);
    channel->user_data_type = EXR_PIXEL_FLOAT;
    channel->user_bytes_per_element = sizeof(float);
    channel->user_pixel_stride = sizeof(float);
    channel->user_line_stride = self->chunk_width * (int)sizeof(float);
  }
  result = exr_decoding_choose_default_routines(self->file, 0, &decoder);
  if (result == EXR_ERR_SUCCESS)
    result = exr_decoding_run(self->file, 0, &decoder);
  exr_decoding_destroy(self->file, &decoder);
  return result;
}

static bool
read_window(MhRasterSource *raster, MhGridWindow window, int stride, float *values,
            GError **error) {
  const ExrReader *self = (const ExrReader *)raster;
  const float *plane = get_plane(self, self->band_channels[raster->band_index]);
  MhGridGeometry geometry = {
      .column_count = mh_count_strided_samples(window.column, window.end_column, stride),
      .row_count = mh_count_strided_samples(window.row, window.end_row, stride)};
  const MhGrid output = {geometry, values};
  /* Each iteration copies the output samples from (left, top) on that lie in one chunk. */
  for (int top = 0, bottom = 0; top < geometry.row_count; top = bottom) {
    int chunk_y = (window.row + top * stride) / self->chunk_height;
    int first_row = chunk_y * self->chunk_height;
    bottom = MIN(mh_count_strided_samples(window.row, first_row + self->chunk_height, stride),
                 geometry.row_count);
    for (int left = 0, right = 0; left < geometry.column_count; left = right) {
      int chunk_x = (window.column + left * stride) / self->chunk_width;
      int first_column = chunk_x * self->chunk_width;
      right = MIN(mh_count_strided_samples(window.column, first_column + self->chunk_width, stride),
                  geometry.column_count);
      if (!check_result(decode_chunk(self, chunk_x, chunk_y), error))
        return false;
      for (int row = top; row < bottom; row++) {
        const float *line =
            plane + (size_t)(window.row + row * stride - first_row) * (size_t)self->chunk_width;
        for (int column = left; column < right; column++)
          mh_grid_get_row(&output, row)[column] =
              line[window.column + column * stride - first_column];
      }
    }
  }
  return true;
}

static void
clear_reader(MhRasterSource *raster) {
  ExrReader *self = (ExrReader *)raster;
  exr_finish(&self->file);
  g_bytes_unref(self->contents);
  g_free(self->band_channels);
  g_free(self->planes);
}

static bool
matches_channel(const exr_attr_chlist_entry_t *channel, const char *name_pattern) {
  g_autofree char *pattern = g_strdup_printf("(^|\\.)(%s)$", name_pattern);
  return g_regex_match_simple(pattern, channel->name.str, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The file sorts channels by name. Bands start with red, green and blue, as in other formats, and
 * leave out subsampled chroma. */
static void
list_bands(ExrReader *self, const exr_attr_chlist_t *channels) {
  static const char *const ORDER[] = {"r|red", "g|green", "b|blue", ".*"};
  MhRasterSource *raster = &self->raster;
  g_autofree bool *is_listed = g_new0(bool, channels->num_channels);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  self->band_channels = g_new(int, channels->num_channels);
  raster->band_count = 0;
  for (int rank = 0; rank < (int)G_N_ELEMENTS(ORDER); rank++) {
    raster->has_rgb_bands = rank == 3 && raster->band_count == 3;
    for (int i = 0; i < channels->num_channels; i++) {
      const exr_attr_chlist_entry_t *channel = &channels->entries[i];
      if (is_listed[i] || channel->x_sampling != 1 || channel->y_sampling != 1 ||
          !matches_channel(channel, ORDER[rank]))
        continue;
      is_listed[i] = true;
      self->band_channels[raster->band_count++] = i;
      g_strv_builder_add(names, channel->name.str);
    }
  }
  raster->band_names = g_strv_builder_end(names);
}

static bool
read_layout(ExrReader *self, GError **error) {
  exr_storage_t storage = EXR_STORAGE_SCANLINE;
  exr_compression_t compression = EXR_COMPRESSION_NONE;
  exr_attr_box2i_t *box = &self->data_window;
  exr_get_storage(self->file, 0, &storage);
  exr_get_compression(self->file, 0, &compression);
  if (!check_result(exr_get_data_window(self->file, 0, box), error))
    return false;
  if (storage > EXR_STORAGE_TILED) {
    mh_set_failure(error,
                   _("this is a deep EXR; flatten it with “oiiotool IN.exr --flatten -o OUT.exr”"));
    return false;
  }
  /* OpenEXRCore 3.1 lacks DWA, and decodes B44 to wrong values. */
  if (compression >= EXR_COMPRESSION_B44) {
    mh_set_failure(
        error,
        _("this EXR has B44 or DWA compression; convert it with “exrmaketiled -z zip IN.exr OUT.exr”"));
    return false;
  }
  double column_count = (double)box->max.x - box->min.x + 1;
  double row_count = (double)box->max.y - box->min.y + 1;
  if (!mh_raster_check_size(column_count, row_count, MH_MAX_SAMPLE_COUNT, error))
    return false;
  self->raster.column_count = self->chunk_width = (int)column_count;
  self->raster.row_count = (int)row_count;
  self->raster.is_tiled = storage == EXR_STORAGE_TILED;
  return check_result(
      self->raster.is_tiled
          ? exr_get_tile_sizes(self->file, 0, 0, 0, &self->chunk_width, &self->chunk_height)
          : exr_get_scanlines_per_chunk(self->file, 0, &self->chunk_height),
      error);
}

MhRasterSource *
mh_decode_exr(GBytes *contents, GError **error) {
  ExrReader *self = mh_raster_source_new(sizeof *self, 0, 0);
  g_autoptr(MhRasterSource) raster = &self->raster;
  raster->read = read_window;
  raster->clear = clear_reader;
  self->contents = g_bytes_ref(contents);
  exr_context_initializer_t stream = EXR_DEFAULT_CONTEXT_INITIALIZER;
  stream.user_data = contents;
  stream.read_fn = read_bytes_cb;
  stream.size_fn = get_size_cb;
  stream.error_handler_fn = ignore_error_cb;
  const exr_attr_chlist_t *channels = nullptr;
  if (!check_result(exr_start_read(&self->file, "heights", &stream), error) ||
      !read_layout(self, error) || !check_result(exr_get_channels(self->file, 0, &channels), error))
    return nullptr;
  list_bands(self, channels);
  double value_count = (double)channels->num_channels * self->chunk_width * self->chunk_height;
  if (!check_result(raster->band_count > 0 && value_count > 0 ? EXR_ERR_SUCCESS
                                                              : EXR_ERR_FILE_BAD_HEADER,
                    error) ||
      !mh_memory_check_available(value_count * sizeof(float), error))
    return nullptr;
  self->planes = g_new0(float, (size_t)value_count);
  return g_steal_pointer(&raster);
}
