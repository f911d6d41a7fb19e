#include "formats/heightmap/exr-writer.h"

#include "base/error.h"

#include <openexr.h>
#include <string.h>

static int64_t
write_bytes_cb(exr_const_context_t, void *bytes, const void *data, uint64_t size, uint64_t offset,
               exr_stream_error_func_ptr_t) {
  GByteArray *array = bytes;
  g_byte_array_set_size(array, (guint)MAX(array->len, offset + size));
  memcpy(array->data + offset, data, size);
  return (int64_t)size;
}

static exr_result_t
write_header(exr_context_t file, const MhGridGeometry *geometry) {
  int part = 0;
  exr_result_t result = exr_add_part(file, nullptr, EXR_STORAGE_SCANLINE, &part);
  if (result == EXR_ERR_SUCCESS)
    result = exr_initialize_required_attr_simple(file, part, geometry->column_count,
                                                 geometry->row_count, EXR_COMPRESSION_NONE);
  for (const char *name = "B\0G\0R\0"; result == EXR_ERR_SUCCESS && *name; name += 2)
    result = exr_add_channel(file, part, name, EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LINEAR, 1, 1);
  return result == EXR_ERR_SUCCESS ? exr_write_header(file) : result;
}

/* Uncompressed, a chunk is one row of each channel in turn. */
static exr_result_t
write_rows(exr_context_t file, const MhGrid *heights) {
  size_t size = (size_t)heights->geometry.column_count * sizeof(float);
  g_autofree char *chunk = g_malloc_n(3, size);
  exr_result_t result = write_header(file, &heights->geometry);
  for (int row = 0; result == EXR_ERR_SUCCESS && row < heights->geometry.row_count; row++) {
    for (size_t channel = 0; channel < 3; channel++)
      memcpy(chunk + channel * size, mh_grid_get_row(heights, row), size);
    result = exr_write_scanline_chunk(file, 0, row, chunk, 3 * size);
  }
  return result;
}

GBytes *
mh_encode_exr(const MhGrid *heights, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  exr_context_initializer_t stream = EXR_DEFAULT_CONTEXT_INITIALIZER;
  stream.user_data = bytes;
  stream.write_fn = write_bytes_cb;
  exr_context_t file = nullptr;
  exr_result_t result = exr_start_write(&file, "heights", EXR_WRITE_FILE_DIRECTLY, &stream);
  if (result == EXR_ERR_SUCCESS)
    result = write_rows(file, heights);
  exr_result_t finish_result = exr_finish(&file);
  if (result == EXR_ERR_SUCCESS && finish_result == EXR_ERR_SUCCESS)
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
  mh_set_failure(error, "%s", exr_get_default_error_message(result ? result : finish_result));
  return nullptr;
}
