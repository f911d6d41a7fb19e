#include "formats/heightmap/raw-writer.h"

#include "raster/quantise.h"

GBytes *
mh_encode_r32(const MhGrid *grid) {
  return g_bytes_new_with_free_func(grid->samples,
                                    mh_grid_geometry_count_samples(&grid->geometry) * sizeof(float),
                                    (GDestroyNotify)mh_grid_unref, mh_grid_ref(grid));
}

MH_VECTORISED static GBytes *
encode_quantised(const MhGrid *grid, MhRange range, size_t bytes) {
  size_t count = mh_grid_geometry_count_samples(&grid->geometry);
  double steps = ((1 << 8 * bytes) - 1) / ((double)range.max - range.min);
  const float *samples = grid->samples;
  void *restrict values = g_malloc_n(count, bytes);
  for (size_t i = 0; i < count; i++) {
    int value = mh_quantise_height(samples[i], range.min, steps);
    if (bytes == 1)
      ((guint8 *)values)[i] = (guint8)value;
    else
      ((guint16 *)values)[i] = (guint16)value;
  }
  return g_bytes_new_take(values, count * bytes);
}

GBytes *
mh_encode_r16(const MhGrid *grid, MhRange range) {
  return encode_quantised(grid, range, 2);
}

GBytes *
mh_encode_r8(const MhGrid *grid, MhRange range) {
  return encode_quantised(grid, range, 1);
}

GBytes *
mh_encode_indices(const MhImage *image) {
  size_t count = (size_t)image->width * (size_t)image->height;
  guint8 *values = g_malloc(count);
  for (size_t i = 0; i < count; i++)
    values[i] = (guint8)image->pixels[i];
  return g_bytes_new_take(values, count);
}
