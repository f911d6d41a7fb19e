/* Float rasters with a position on the map. */
#pragma once

#include "base/math-utils.h"

/* The size and position of a grid. x increases east and y south from the map's north-west corner.
 */
typedef struct {
  int column_count, row_count;
  double cell_size;          /* In m. */
  double origin_x, origin_y; /* Of the first sample, in m; negative if the grid is padded. */
} MhGridGeometry;

/* The samples in columns [column, end_column) and rows [row, end_row). */
typedef struct {
  int column, row, end_column, end_row;
} MhGridWindow;

typedef struct {
  float min, max;
} MhRange;

/* The columns [first, end) of one row. */
typedef struct {
  int first, end;
} MhSpan;

MH_INLINE MhRange
mh_range_union(MhRange a, MhRange b) {
  return (MhRange){mh_min(a.min, b.min), mh_max(a.max, b.max)};
}

/* Either span may be empty. */
MH_INLINE MhSpan
mh_span_union(MhSpan a, MhSpan b) {
  if (a.first >= a.end || b.first >= b.end)
    return a.first < a.end ? a : b;
  return (MhSpan){MIN(a.first, b.first), MAX(a.end, b.end)};
}

/* Reference-counted. A grid is immutable once it has been shared. */
typedef struct {
  MhGridGeometry geometry;
  float *samples; /* Row-major, north row first. */
} MhGrid;

/* Covers an extent in m with `resolution` samples along its longer side, and samples on every edge.
 */
MhGridGeometry mh_grid_geometry_from_extent(double extent_x, double extent_y, int resolution);
bool mh_grid_geometry_equal(const MhGridGeometry *a, const MhGridGeometry *b);

/* Returns the samples within a rectangle given in m. The window may be empty. */
MhGridWindow mh_grid_geometry_get_window(const MhGridGeometry *geometry, double min_x, double min_y,
                                         double max_x, double max_y);
/* Returns the samples of `geometry` that lie within `margin` m of the extent of `other`. */
MhGridWindow mh_grid_geometry_get_overlap(const MhGridGeometry *geometry,
                                          const MhGridGeometry *other, double margin);

MhGridGeometry mh_grid_geometry_crop(const MhGridGeometry *geometry, MhGridWindow window);

MH_INLINE MhGridWindow
mh_grid_geometry_get_full_window(const MhGridGeometry *geometry) {
  return (MhGridWindow){.end_column = geometry->column_count, .end_row = geometry->row_count};
}

/* The result may be empty. */
MH_INLINE MhGridWindow
mh_grid_window_intersect(MhGridWindow a, MhGridWindow b) {
  return (MhGridWindow){
      .column = MAX(a.column, b.column),
      .row = MAX(a.row, b.row),
      .end_column = MIN(a.end_column, b.end_column),
      .end_row = MIN(a.end_row, b.end_row),
  };
}

/* Returns whether `window` has at least `min_size` columns and rows. */
MH_INLINE bool
mh_grid_window_has_min_size(MhGridWindow window, int min_size) {
  return MIN(window.end_column - window.column, window.end_row - window.row) >= min_size;
}

/* Returns the columns of `row` within `radius` samples of any of `spans`. `spans` has one element
 * for each row, or is nullptr for the whole grid. */
MhSpan mh_spans_dilate_row(const MhSpan *spans, const MhGridGeometry *geometry, int row,
                           int radius);

/* (x, y) is in m, and may lie outside the grid. */
int mh_grid_geometry_find_nearest_index(const MhGridGeometry *geometry, float x, float y);

MH_INLINE bool
mh_grid_geometry_contains_sample(const MhGridGeometry *geometry, int column, int row) {
  return column >= 0 && row >= 0 && column < geometry->column_count && row < geometry->row_count;
}

MH_INLINE size_t
mh_grid_geometry_count_samples(const MhGridGeometry *geometry) {
  return (size_t)geometry->column_count * (size_t)geometry->row_count;
}

MH_INLINE float
mh_grid_geometry_get_x(const MhGridGeometry *geometry, int column) {
  return (float)(geometry->origin_x + column * geometry->cell_size);
}

MH_INLINE float
mh_grid_geometry_get_y(const MhGridGeometry *geometry, int row) {
  return (float)(geometry->origin_y + row * geometry->cell_size);
}

/* The position of the first sample, in cells from the map's north-west corner. Noise that is a
 * function of these has identical values in overlapping grids. */
MH_INLINE int
mh_grid_geometry_get_origin_column(const MhGridGeometry *geometry) {
  return (int)lround(geometry->origin_x / geometry->cell_size);
}

MH_INLINE int
mh_grid_geometry_get_origin_row(const MhGridGeometry *geometry) {
  return (int)lround(geometry->origin_y / geometry->cell_size);
}

/* Returns the distance from the first column to the last, in m. */
MH_INLINE double
mh_grid_geometry_get_extent_x(const MhGridGeometry *geometry) {
  return (geometry->column_count - 1) * geometry->cell_size;
}

MH_INLINE double
mh_grid_geometry_get_extent_y(const MhGridGeometry *geometry) {
  return (geometry->row_count - 1) * geometry->cell_size;
}

/* Makes malloc() retain the memory of freed grids, because page faults can double the time of a
 * small job. It affects the whole process, so call it from main(). */
void mh_grid_configure_allocator(void);

/* Number of floats after the last sample that a vector load may read. */
constexpr int MH_GRID_PADDING_SAMPLES = 8;

/* Allocates `count` aligned 4-byte values. Free them with g_aligned_free(). */
void *mh_allocate_samples(size_t count);

/* The samples are not initialised. */
MhGrid *mh_grid_new(MhGridGeometry geometry);
MhGrid *mh_grid_new_filled(MhGridGeometry geometry, float value);
MhGrid *mh_grid_copy(const MhGrid *grid);

/* Where `window` extends past the east or south edge, the edge samples are repeated. */
MhGrid *mh_grid_crop(const MhGrid *grid, MhGridWindow window);
MhGrid *mh_grid_ref(const MhGrid *grid);
void mh_grid_unref(MhGrid *grid);

/* Copies `window` of `grid` from `source`, whose samples must align with those of `grid`. */
void mh_grid_paste(MhGrid *grid, const MhGrid *source, MhGridWindow window);

/* Ignores NaN. */
MhRange mh_grid_compute_range(const MhGrid *grid);

MH_INLINE size_t
mh_grid_count_samples(const MhGrid *grid) {
  return mh_grid_geometry_count_samples(&grid->geometry);
}

MH_INLINE float *
mh_grid_get_row(const MhGrid *grid, int row) {
  return grid->samples + (size_t)row * (size_t)grid->geometry.column_count;
}

/* Valid for every grid with the same geometry. */
typedef struct {
  int index, stride;            /* Index of the north-west sample, and samples per row. */
  float fraction_x, fraction_y; /* In [0, 1]. */
} MhBilinearWeights;

/* `column` and `row` are in cells, and are clamped to the grid. */
MH_INLINE MhBilinearWeights
mh_compute_bilinear_weights(const MhGridGeometry *geometry, float column, float row) {
  float x = mh_clamp(column, 0, (float)(geometry->column_count - 1));
  float y = mh_clamp(row, 0, (float)(geometry->row_count - 1));
  int i = MIN((int)x, geometry->column_count - 2);
  int j = MIN((int)y, geometry->row_count - 2);
  return (MhBilinearWeights){
      .index = j * geometry->column_count + i,
      .stride = geometry->column_count,
      .fraction_x = x - (float)i,
      .fraction_y = y - (float)j,
  };
}

MH_INLINE float
mh_interpolate_bilinear(const float *samples, MhBilinearWeights weights) {
  return mh_lerp(mh_lerp(samples[weights.index], samples[weights.index + 1], weights.fraction_x),
                 mh_lerp(samples[weights.index + weights.stride],
                         samples[weights.index + weights.stride + 1], weights.fraction_x),
                 weights.fraction_y);
}

/* Bilinear interpolation at a position in cells. */
MH_INLINE float
mh_grid_sample_at_cell(const MhGrid *grid, float column, float row) {
  return mh_interpolate_bilinear(grid->samples,
                                 mh_compute_bilinear_weights(&grid->geometry, column, row));
}

/* Bilinear interpolation at a position in m. */
MH_INLINE float
mh_grid_sample_at_world(const MhGrid *grid, float x, float y) {
  float inverse_cell_size = (float)(1 / grid->geometry.cell_size);
  return mh_grid_sample_at_cell(grid, (x - (float)grid->geometry.origin_x) * inverse_cell_size,
                                (y - (float)grid->geometry.origin_y) * inverse_cell_size);
}

/* Writes `tile_size` by `tile_size` bilinear samples, `step` cells apart from (column, row) on, to
 * `output`. Requires `step` <= 1 and `tile_size` <= 64. */
void mh_grid_upsample_tile(const MhGrid *grid, float column, float row, float step, int tile_size,
                           float *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhGrid, mh_grid_unref)
