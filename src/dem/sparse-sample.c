#include "dem/sparse-sample.h"

constexpr int BLOCKS_PER_SIDE = 4;
constexpr int BLOCK_SIZE = 48;

/* A raster of up to this many samples is read whole. */
constexpr double MAX_WHOLE_SAMPLE_COUNT = 1100 * 1100;

MhGrid *
mh_raster_read_sparse_sample(MhRasterSource *raster, GError **error) {
  bool is_whole = (double)raster->column_count * raster->row_count <= MAX_WHOLE_SAMPLE_COUNT;
  int block_count = is_whole ? 1 : BLOCKS_PER_SIDE * BLOCKS_PER_SIDE;
  int column_count = is_whole ? raster->column_count : MIN(BLOCK_SIZE, raster->column_count);
  int row_count = is_whole ? raster->row_count : MIN(BLOCK_SIZE, raster->row_count);
  g_autoptr(MhGrid) blocks =
      mh_grid_new((MhGridGeometry){column_count, row_count * block_count, .cell_size = 1});
  for (int i = 0; i < block_count; i++) {
    int left =
        (raster->column_count - column_count) * (i % BLOCKS_PER_SIDE) / (BLOCKS_PER_SIDE - 1);
    int top = (raster->row_count - row_count) * (i / BLOCKS_PER_SIDE) / (BLOCKS_PER_SIDE - 1);
    if (!raster->read(raster, (MhGridWindow){left, top, left + column_count, top + row_count}, 1,
                      mh_grid_get_row(blocks, i * row_count), error))
      return nullptr;
  }
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&blocks->geometry); i++)
    if (blocks->samples[i] == (float)raster->nodata)
      blocks->samples[i] = NAN;
  return g_steal_pointer(&blocks);
}
