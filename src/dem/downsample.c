#include "dem/downsample.h"

#include "base/parallel.h"
#include "dem/repair/outliers.h"

#include <string.h>

/* The side, in samples, of a square with the area of one chunk. */
constexpr int CHUNK_SIZE = 1024;

/* The origin of `chunk` is its first column and row in the raster. */
typedef void (*ChunkFunc)(MhGrid *chunk, void *data);

/* A file of strips is read in whole rows, and a tiled one in squares. A chunk holds whole boxes. */
static bool
foreach_chunk(MhRasterSource *raster, const MhDownsample *downsample, ChunkFunc func, void *data,
              MhProgress *progress, GError **error) {
  MhGridWindow full_window = downsample->window;
  int stride = downsample->stride;
  int width = full_window.end_column - full_window.column;
  int height = full_window.end_row - full_window.row;
  int column_count = raster->is_tiled ? MIN(CHUNK_SIZE * stride, width) : width;
  double max_row_count = (double)CHUNK_SIZE * CHUNK_SIZE * stride * stride / column_count;
  int row_count = (int)MIN(max_row_count, MAX(height / 16, CHUNK_SIZE));
  column_count = mh_count_strided_samples(0, column_count, downsample->box_column_count) *
                 downsample->box_column_count;
  row_count = mh_count_strided_samples(0, MAX(row_count, 1), downsample->box_row_count) *
              downsample->box_row_count;
  g_autoptr(MhGrid) chunk =
      mh_grid_new((MhGridGeometry){column_count / stride, row_count / stride});

  for (int top = full_window.row; top < full_window.end_row; top += row_count)
    for (int left = full_window.column; left < full_window.end_column; left += column_count) {
      MhGridWindow window = {left, top, MIN(left + column_count, full_window.end_column),
                             MIN(top + row_count, full_window.end_row)};
      chunk->geometry = (MhGridGeometry){mh_count_strided_samples(left, window.end_column, stride),
                                         mh_count_strided_samples(top, window.end_row, stride),
                                         stride, left, top};
      double completed_fraction =
          (top - full_window.row +
           (double)(left - full_window.column) / width * (window.end_row - top)) /
          height;
      if (!mh_progress_report(progress, completed_fraction, error) ||
          !raster->read(raster, window, stride, chunk->samples, error))
        return false;
      func(chunk, data);
    }
  return true;
}

typedef struct {
  const MhDownsample *downsample;
  const MhGrid *chunk;
} AverageTaskData;

MH_VECTORISED static void
average_rows(int first, int end, void *data) {
  const MhDownsample *downsample = ((const AverageTaskData *)data)->downsample;
  const MhGrid *chunk = ((const AverageTaskData *)data)->chunk;
  int column_count = chunk->geometry.column_count;
  int box_width = downsample->box_column_count / downsample->stride;
  int box_height = downsample->box_row_count / downsample->stride;
  int left =
      ((int)chunk->geometry.origin_x - downsample->window.column) / downsample->box_column_count;
  int top = ((int)chunk->geometry.origin_y - downsample->window.row) / downsample->box_row_count;
  g_autofree float *sums = g_new(float, 2 * (size_t)column_count);
  float *counts = sums + column_count;

  for (int row = first; row < end; row++) {
    int height = MIN(box_height, chunk->geometry.row_count - row * box_height);
    memset(sums, 0, 2 * (size_t)column_count * sizeof *sums);
    for (int line = 0; line < height; line++) {
      const float *values = mh_grid_get_row(chunk, row * box_height + line);
#pragma omp simd
      for (int i = 0; i < column_count; i++) {
        sums[i] += isnan(values[i]) ? 0 : values[i];
        counts[i] += isnan(values[i]) ? 0.0F : 1.0F;
      }
    }
    for (int start = 0, column = left; start < column_count; start += box_width, column++) {
      int width = MIN(box_width, column_count - start);
      float sum = 0;
      float count = 0;
      for (int i = start; i < start + width; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `start` is never negative. */
        sum += sums[i];
        count += counts[i];
      }
      float void_fraction = 1 - count / (float)(width * height);
      mh_grid_get_row(downsample->heights, top + row)[column] =
          void_fraction <= 0.5F ? sum / count : NAN;
      if (downsample->void_fractions)
        mh_grid_get_row(downsample->void_fractions, top + row)[column] = void_fraction;
    }
  }
}

static void
average_chunk(MhGrid *chunk, void *data) {
  MhDownsample *downsample = data;
  if (downsample->outlier_cell_size > 0)
    downsample->outlier_count +=
        mh_outliers_repair(chunk, downsample->outlier_cell_size * downsample->stride);
  int box_height = downsample->box_row_count / downsample->stride;
  mh_parallel_for_rows(mh_count_strided_samples(0, chunk->geometry.row_count, box_height),
                       chunk->geometry.column_count * box_height, average_rows,
                       &(AverageTaskData){downsample, chunk});
}

bool
mh_downsample_read(MhRasterSource *raster, MhDownsample *downsample, bool needs_void_fractions,
                   MhProgress *progress, GError **error) {
  MhGridWindow window = downsample->window;
  MhGridGeometry geometry = {
      mh_count_strided_samples(window.column, window.end_column, downsample->box_column_count),
      mh_count_strided_samples(window.row, window.end_row, downsample->box_row_count),
      .cell_size = 1};
  downsample->heights = mh_grid_new(geometry);
  downsample->void_fractions = needs_void_fractions ? mh_grid_new(geometry) : nullptr;
  if (!foreach_chunk(raster, downsample, average_chunk, downsample, progress, error))
    return false;
  if (downsample->void_fractions && mh_grid_compute_range(downsample->void_fractions).max == 0)
    g_clear_pointer(&downsample->void_fractions, mh_grid_unref);
  return true;
}

void
mh_downsample_clear(MhDownsample *downsample) {
  g_clear_pointer(&downsample->heights, mh_grid_unref);
  g_clear_pointer(&downsample->void_fractions, mh_grid_unref);
}

typedef struct {
  MhRange range;
  double sum, count;
} Accumulator;

MH_VECTORISED static void
accumulate_chunk(MhGrid *chunk, void *data) {
  Accumulator *accumulator = data;
  MhRange range = mh_grid_compute_range(chunk);
  const float *values = chunk->samples;
  size_t length = mh_grid_geometry_count_samples(&chunk->geometry);
  double sum = 0;
  double count = 0;
#pragma omp simd reduction(+ : sum, count)
  for (size_t i = 0; i < length; i++) {
    sum += isnan(values[i]) ? 0.0 : values[i];
    count += isnan(values[i]) ? 0.0 : 1.0;
  }
  *accumulator = (Accumulator){mh_range_union(accumulator->range, range), accumulator->sum + sum,
                               accumulator->count + count};
}

bool
mh_raster_compute_statistics(MhRasterSource *raster, MhStatistics *statistics, MhProgress *progress,
                             GError **error) {
  Accumulator accumulator = {{INFINITY, -INFINITY}};
  if (!foreach_chunk(raster,
                     &(MhDownsample){{0, 0, raster->column_count, raster->row_count}, 1, 1, 1},
                     accumulate_chunk, &accumulator, progress, error))
    return false;
  *statistics = (MhStatistics){
      accumulator.range.min, accumulator.range.max, accumulator.sum / accumulator.count,
      1 - accumulator.count / ((double)raster->column_count * raster->row_count)};
  return true;
}
