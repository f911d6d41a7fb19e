#include "raster/grid.h"

#include "base/parallel.h"

#include <malloc.h>
#include <stdckdint.h>
#include <string.h>
#include <sys/mman.h>

constexpr size_t CACHE_LINE_BYTES = 64;
constexpr size_t HUGE_PAGE_BYTES = 2 << 20;

/* Copying fewer samples is faster than waking another thread. */
constexpr int COPY_CHUNK_SAMPLES = HUGE_PAGE_BYTES / sizeof(float);

MhGridGeometry
mh_grid_geometry_from_extent(double extent_x, double extent_y, int resolution) {
  double cell_size = MAX(extent_x, extent_y) / (resolution - 1);
  return (MhGridGeometry){.column_count = MAX((int)lround(extent_x / cell_size), 1) + 1,
                          .row_count = MAX((int)lround(extent_y / cell_size), 1) + 1,
                          .cell_size = cell_size};
}

bool
mh_grid_geometry_equal(const MhGridGeometry *a, const MhGridGeometry *b) {
  return a->column_count == b->column_count && a->row_count == b->row_count &&
         a->cell_size == b->cell_size && a->origin_x == b->origin_x && a->origin_y == b->origin_y;
}

static int
clamp_index(double index, int max_index) {
  return (int)CLAMP(index, 0, max_index);
}

MhGridWindow
mh_grid_geometry_get_window(const MhGridGeometry *geometry, double min_x, double min_y,
                            double max_x, double max_y) {
  return (MhGridWindow){
      .column = clamp_index(ceil((min_x - geometry->origin_x) / geometry->cell_size),
                            geometry->column_count),
      .row = clamp_index(ceil((min_y - geometry->origin_y) / geometry->cell_size),
                         geometry->row_count),
      .end_column = clamp_index(floor((max_x - geometry->origin_x) / geometry->cell_size) + 1,
                                geometry->column_count),
      .end_row = clamp_index(floor((max_y - geometry->origin_y) / geometry->cell_size) + 1,
                             geometry->row_count),
  };
}

MhGridWindow
mh_grid_geometry_get_overlap(const MhGridGeometry *geometry, const MhGridGeometry *other,
                             double margin) {
  return mh_grid_geometry_get_window(
      geometry, other->origin_x - margin, other->origin_y - margin,
      other->origin_x + mh_grid_geometry_get_extent_x(other) + margin,
      other->origin_y + mh_grid_geometry_get_extent_y(other) + margin);
}

MhGridGeometry
mh_grid_geometry_crop(const MhGridGeometry *geometry, MhGridWindow window) {
  return (MhGridGeometry){
      .column_count = window.end_column - window.column,
      .row_count = window.end_row - window.row,
      .cell_size = geometry->cell_size,
      .origin_x = geometry->origin_x + window.column * geometry->cell_size,
      .origin_y = geometry->origin_y + window.row * geometry->cell_size,
  };
}

MhSpan
mh_spans_dilate_row(const MhSpan *spans, const MhGridGeometry *geometry, int row, int radius) {
  if (!spans)
    return (MhSpan){0, geometry->column_count};
  MhSpan merged = {};
  for (int neighbour_row = MAX(row - radius, 0);
       neighbour_row <= MIN(row + radius, geometry->row_count - 1); neighbour_row++)
    merged = mh_span_union(merged, spans[neighbour_row]);
  return merged.first < merged.end ? (MhSpan){MAX(merged.first - radius, 0),
                                              MIN(merged.end + radius, geometry->column_count)}
                                   : merged;
}

int
mh_grid_geometry_find_nearest_index(const MhGridGeometry *geometry, float x, float y) {
  return clamp_index(round((y - geometry->origin_y) / geometry->cell_size),
                     geometry->row_count - 1) *
             geometry->column_count +
         clamp_index(round((x - geometry->origin_x) / geometry->cell_size),
                     geometry->column_count - 1);
}

void
mh_grid_configure_allocator(void) {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

void *
mh_allocate_samples(size_t count) {
  size_t byte_count = 0;
  if (ckd_add(&byte_count, count, MH_GRID_PADDING_SAMPLES) ||
      ckd_mul(&byte_count, byte_count, sizeof(float)))
    g_error("the size of %zu samples overflows size_t", count);
  size_t alignment = byte_count >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : CACHE_LINE_BYTES;
  size_t block_count = byte_count / alignment + 1;
  void *samples = g_aligned_alloc(block_count, alignment, alignment);
  /* Faulting in new memory in small pages takes longer than generating a fractal in it. */
  if (alignment == HUGE_PAGE_BYTES)
    (void)madvise(samples, block_count * alignment, MADV_HUGEPAGE);
  return samples;
}

MhGrid *
mh_grid_new(MhGridGeometry geometry) {
  MhGrid *grid = g_atomic_rc_box_new(MhGrid);
  *grid = (MhGrid){geometry, mh_allocate_samples(mh_grid_geometry_count_samples(&geometry))};
  return grid;
}

typedef struct {
  float *samples;
  float value;
} FillTaskData;

static void
fill_samples(int first, int end, void *user_data) {
  const FillTaskData task = *(const FillTaskData *)user_data;
  for (int i = first; i < end; i++)
    task.samples[i] = task.value;
}

MhGrid *
mh_grid_new_filled(MhGridGeometry geometry, float value) {
  MhGrid *grid = mh_grid_new(geometry);
  mh_parallel_for((int)mh_grid_geometry_count_samples(&geometry), COPY_CHUNK_SAMPLES, fill_samples,
                  &(FillTaskData){grid->samples, value});
  return grid;
}

typedef struct {
  const MhGrid *source;
  MhGrid *target;
  MhGridWindow window;
} CropTaskData;

static void
crop_rows(int first, int end, void *user_data) {
  const CropTaskData *task = user_data;
  const MhGridGeometry *source_geometry = &task->source->geometry;
  int copied_count =
      MIN(task->window.end_column, source_geometry->column_count) - task->window.column;
  for (int row = first; row < end; row++) {
    float *output = mh_grid_get_row(task->target, row);
    memcpy(
        output,
        mh_grid_get_row(task->source, MIN(task->window.row + row, source_geometry->row_count - 1)) +
            task->window.column,
        (size_t)copied_count * sizeof(float));
    for (int i = copied_count; i < task->target->geometry.column_count; i++)
      output[i] = output[copied_count - 1];
  }
}

MhGrid *
mh_grid_crop(const MhGrid *grid, MhGridWindow window) {
  CropTaskData task = {grid, mh_grid_new(mh_grid_geometry_crop(&grid->geometry, window)), window};
  mh_parallel_for(task.target->geometry.row_count,
                  COPY_CHUNK_SAMPLES / MAX(task.target->geometry.column_count, 1) + 1, crop_rows,
                  &task);
  return task.target;
}

MhGrid *
mh_grid_copy(const MhGrid *grid) {
  return mh_grid_crop(grid, mh_grid_geometry_get_full_window(&grid->geometry));
}

void
mh_grid_paste(MhGrid *grid, const MhGrid *source, MhGridWindow window) {
  int offset_x =
      (int)lround((source->geometry.origin_x - grid->geometry.origin_x) / grid->geometry.cell_size);
  int offset_y =
      (int)lround((source->geometry.origin_y - grid->geometry.origin_y) / grid->geometry.cell_size);
  for (int row = window.row; row < window.end_row; row++)
    memcpy(mh_grid_get_row(grid, row) + window.column,
           mh_grid_get_row(source, row - offset_y) + (window.column - offset_x),
           (size_t)(window.end_column - window.column) * sizeof(float));
}

MhGrid *
mh_grid_ref(const MhGrid *grid) {
  return g_atomic_rc_box_acquire((MhGrid *)grid);
}

static void
clear_grid(gpointer grid) {
  g_aligned_free(((MhGrid *)grid)->samples);
}

void
mh_grid_unref(MhGrid *grid) {
  g_atomic_rc_box_release_full(grid, clear_grid);
}

MH_VECTORISED static MhRange
compute_range(const float *samples, size_t count) {
  float min_value = INFINITY;
  float max_value = -INFINITY;
#pragma omp simd reduction(min : min_value) reduction(max : max_value)
  for (size_t i = 0; i < count; i++) {
    min_value = mh_min(samples[i], min_value);
    max_value = mh_max(samples[i], max_value);
  }
  return (MhRange){min_value, max_value};
}

MhRange
mh_grid_compute_range(const MhGrid *grid) {
  return compute_range(grid->samples, mh_grid_geometry_count_samples(&grid->geometry));
}

/* Interpolates the few source rows horizontally first, so that the vertical pass needs no gather.
 */
MH_VECTORISED static void
upsample_tile(const MhGrid *grid, float column, float row, float step, int tile_size,
              float *restrict output) {
  constexpr int MAX_TILE_SIZE = 64;
  float lines[2][MAX_TILE_SIZE] = {};
  int cached_row = -2; /* The source row in lines[0]. */
  for (int j = 0; j < tile_size; j++, output += tile_size) {
    MhBilinearWeights row_weights =
        mh_compute_bilinear_weights(&grid->geometry, 0, row + (float)j * step);
    int north_row = row_weights.index / row_weights.stride;
    if (north_row == cached_row + 1)
      memcpy(lines[0], lines[1], sizeof lines[0]);
    for (int line = north_row == cached_row ? 2 : north_row == cached_row + 1; line < 2; line++) {
      const float *source = mh_grid_get_row(grid, north_row + line);
      const MhGridGeometry geometry = grid->geometry;
#pragma omp simd
      for (int i = 0; i < tile_size; i++) {
        MhBilinearWeights weights =
            mh_compute_bilinear_weights(&geometry, column + (float)i * step, 0);
        lines[line][i] =
            mh_lerp(source[weights.index], source[weights.index + 1], weights.fraction_x);
      }
    }
    cached_row = north_row;
#pragma omp simd
    for (int i = 0; i < tile_size; i++)
      output[i] = mh_lerp(lines[0][i], lines[1][i], row_weights.fraction_y);
  }
}

void
mh_grid_upsample_tile(const MhGrid *grid, float column, float row, float step, int tile_size,
                      float *output) {
  upsample_tile(grid, column, row, step, tile_size, output);
}
