#include "raster/resample.h"

#include "base/parallel.h"

/* For each output sample along one axis: the first of `tap_count` input samples, and their weights.
 */
typedef struct {
  int tap_count;
  int *first_taps;
  float *weights;
} AxisFilter;

typedef struct {
  const MhGrid *source;
  MhGrid *target;
  AxisFilter filter_x, filter_y;
  bool is_bounded;
} ResampleTaskData;

constexpr double COINCIDENCE_TOLERANCE = 1e-6; /* In cells. */

/* The Catmull-Rom kernel. */
static float
evaluate_kernel(double offset) {
  float distance = (float)fabs(offset);
  if (distance < 1)
    return mh_interpolate_catmull_rom(0, 1, 0, 0, distance);
  return distance < 2 ? mh_interpolate_catmull_rom(1, 0, 0, 0, distance - 1) : 0;
}

static AxisFilter
create_filter(MhResampleAxis axis, int count, int source_count) {
  /* When downsampling, the kernel is scaled by the step, so that all input samples have equal
   * weight. */
  double kernel_scale = MAX(axis.step, 1);
  int kernel_taps = (int)ceil(4 * kernel_scale);
  AxisFilter filter = {.tap_count = MIN(kernel_taps, source_count),
                       .first_taps = g_new(int, count)};
  filter.weights = g_new0(float, (size_t)count *(size_t)filter.tap_count);

  for (int i = 0; i < count; i++) {
    double centre = axis.first + i * axis.step;
    int first = (int)floor(centre - 2 * kernel_scale) + 1;
    int start = filter.first_taps[i] = CLAMP(first, 0, source_count - filter.tap_count);
    float *weights = filter.weights + (size_t)i * (size_t)filter.tap_count;
    float weight_sum = 0;
    for (int source_index = first; source_index < first + kernel_taps; source_index++) {
      float weight = evaluate_kernel((source_index - centre) / kernel_scale);
      /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the tap is clamped to the filter. */
      weights[CLAMP(source_index, 0, source_count - 1) - start] += weight;
      weight_sum += weight;
    }
    for (int tap = 0; tap < filter.tap_count; tap++)
      weights[tap] /= weight_sum;
  }
  return filter;
}

static void
clear_filter(AxisFilter *filter) {
  g_free(filter->first_taps);
  g_free(filter->weights);
}

/* The vertical pass of one output row, with the range of each column's taps. Both passes sum
 * differences from the first tap, so that a constant input gives an exactly constant output. */
MH_INLINE void
filter_columns(const ResampleTaskData *task, int row, int first_column, int end_column, float *line,
               float *minima, float *maxima) {
  /* The 4 taps of an upsampling filter then take one iteration. */
  constexpr int GROUP_SIZE = 3;
  int tap_count = task->filter_y.tap_count;
  int first_row = task->filter_y.first_taps[row];
  const float *base = mh_grid_get_row(task->source, first_row);
  for (int tap = 1; tap < MAX(tap_count, 2); tap += GROUP_SIZE) {
    const float *inputs[GROUP_SIZE];
    float weights[GROUP_SIZE];
    for (int j = 0; j < GROUP_SIZE; j++) {
      bool is_tap = tap + j < tap_count;
      inputs[j] = is_tap ? mh_grid_get_row(task->source, first_row + tap + j) : base;
      weights[j] =
          is_tap ? task->filter_y.weights[(size_t)row * (size_t)tap_count + (size_t)(tap + j)] : 0;
    }
    const float *previous_sums = tap > 1 ? line : base;
    const float *previous_minima = tap > 1 ? minima : base;
    const float *previous_maxima = tap > 1 ? maxima : base;
#pragma omp simd
    for (int i = first_column; i < end_column; i++) {
      float sum = previous_sums[i];
      float min = previous_minima[i];
      float max = previous_maxima[i];
#pragma GCC unroll 3
      for (int j = 0; j < GROUP_SIZE; j++) {
        sum += weights[j] * (inputs[j][i] - base[i]);
        min = mh_min(min, inputs[j][i]);
        max = mh_max(max, inputs[j][i]);
      }
      line[i] = sum;
      minima[i] = min;
      maxima[i] = max;
    }
  }
}

/* Limits one output row to the range of the input samples under each sample's filter. `minima` and
 * `maxima` hold the range of each column, and are overwritten. */
MH_INLINE void
clamp_row_to_support(const ResampleTaskData *task, float *output, float *minima, float *maxima,
                     int first_column, int end_column) {
  /* Each pass doubles the span that an entry covers. An entry is read before it is written, which
   * vector lanes preserve. */
  int span = 1;
  for (; 2 * span < task->filter_x.tap_count; span *= 2)
#pragma omp simd
    for (int i = first_column; i < end_column - span; i++) {
      minima[i] = mh_min(minima[i], minima[i + span]);
      maxima[i] = mh_max(maxima[i], maxima[i + span]);
    }
  int offset = task->filter_x.tap_count - span;
#pragma omp simd
  for (int i = first_column; i < end_column - offset; i++) {
    minima[i] = mh_min(minima[i], minima[i + offset]);
    maxima[i] = mh_max(maxima[i], maxima[i + offset]);
  }
  const int *first_taps = task->filter_x.first_taps;
  int column_count = task->target->geometry.column_count;
#pragma omp simd
  for (int i = 0; i < column_count; i++)
    output[i] = mh_clamp(output[i], minima[first_taps[i]], maxima[first_taps[i]]);
}

MH_VECTORISED static void
resample_rows(int first, int end, void *user_data) {
  const ResampleTaskData *task = user_data;
  int first_column = task->filter_x.first_taps[0];
  int end_column =
      task->filter_x.first_taps[task->target->geometry.column_count - 1] + task->filter_x.tap_count;
  g_autofree float *line = g_new0(float, 3 * (size_t)end_column);
  float *minima = line + end_column;
  float *maxima = minima + end_column;

  for (int row = first; row < end; row++) {
    filter_columns(task, row, first_column, end_column, line, minima, maxima);
    float *output = mh_grid_get_row(task->target, row);
    const float *weights = task->filter_x.weights;
    for (int i = 0; i < task->target->geometry.column_count;
         i++, weights += task->filter_x.tap_count) {
      const float *input = line + task->filter_x.first_taps[i];
      float sum = 0;
      for (int tap = 1; tap < task->filter_x.tap_count; tap++)
        sum += weights[tap] * (input[tap] - input[0]);
      output[i] = input[0] + sum;
    }
    if (task->is_bounded)
      clamp_row_to_support(task, output, minima, maxima, first_column, end_column);
  }
}

static bool
do_samples_coincide(MhResampleAxis axis, int count, int source_count) {
  double first = round(axis.first);
  return fabs(axis.step - 1) * count < COINCIDENCE_TOLERANCE &&
         fabs(axis.first - first) < COINCIDENCE_TOLERANCE && first >= 0 &&
         first + count <= source_count;
}

static MhGrid *
resample_axes(const MhGrid *grid, MhGridGeometry geometry, MhResampleAxis axis_x,
              MhResampleAxis axis_y, bool is_bounded) {
  if (do_samples_coincide(axis_x, geometry.column_count, grid->geometry.column_count) &&
      do_samples_coincide(axis_y, geometry.row_count, grid->geometry.row_count)) {
    int column = (int)lround(axis_x.first);
    int row = (int)lround(axis_y.first);
    MhGrid *crop = mh_grid_crop(grid, (MhGridWindow){column, row, column + geometry.column_count,
                                                     row + geometry.row_count});
    crop->geometry = geometry;
    return crop;
  }

  ResampleTaskData task = {
      .source = grid,
      .target = mh_grid_new(geometry),
      .filter_x = create_filter(axis_x, geometry.column_count, grid->geometry.column_count),
      .filter_y = create_filter(axis_y, geometry.row_count, grid->geometry.row_count),
      .is_bounded = is_bounded,
  };
  mh_parallel_for_rows(geometry.row_count, MAX(geometry.column_count, grid->geometry.column_count),
                       resample_rows, &task);
  clear_filter(&task.filter_x);
  clear_filter(&task.filter_y);
  return task.target;
}

static MhGrid *
resample_to_geometry(const MhGrid *grid, MhGridGeometry geometry, bool is_bounded) {
  const MhGridGeometry *source = &grid->geometry;
  double step = geometry.cell_size / source->cell_size;
  return resample_axes(
      grid, geometry,
      (MhResampleAxis){(geometry.origin_x - source->origin_x) / source->cell_size, step},
      (MhResampleAxis){(geometry.origin_y - source->origin_y) / source->cell_size, step},
      is_bounded);
}

MhGrid *
mh_grid_resample(const MhGrid *grid, MhGridGeometry geometry) {
  return resample_to_geometry(grid, geometry, false);
}

MhGrid *
mh_grid_resample_bounded(const MhGrid *grid, MhGridGeometry geometry) {
  return resample_to_geometry(grid, geometry, true);
}

MhGrid *
mh_grid_resample_axes(const MhGrid *grid, MhGridGeometry geometry, MhResampleAxis axis_x,
                      MhResampleAxis axis_y) {
  return resample_axes(grid, geometry, axis_x, axis_y, false);
}

MhGrid *
mh_grid_resample_axes_bounded(const MhGrid *grid, MhGridGeometry geometry, MhResampleAxis axis_x,
                              MhResampleAxis axis_y) {
  return resample_axes(grid, geometry, axis_x, axis_y, true);
}

typedef struct {
  const MhGrid *grid;
  MhGrid *half;
  const MhSpan *spans; /* The spans of `half` to compute. */
} DownsampleTaskData;

/* The Catmull-Rom kernel scaled by 2. Its taps at offsets -2 and 2 are 0. */
MH_INLINE float
apply_half_band_filter(float far_before, float before, float centre, float after, float far_after) {
  return centre + 9 / 32.0F * (before - centre + (after - centre)) -
         1 / 32.0F * (far_before - centre + (far_after - centre));
}

MH_VECTORISED static void
downsample_rows(int first, int end, void *user_data) {
  constexpr int PADDING = 4;
  const DownsampleTaskData *task = user_data;
  const MhGridGeometry *geometry = &task->grid->geometry;
  g_autofree float *padded = g_new(float, geometry->column_count + 2 * PADDING);
  float *restrict line = padded + PADDING;
  for (int row = first; row < end; row++) {
    MhSpan span = task->spans[row];
    if (span.first >= span.end)
      continue;
    const float *rows[5];
    for (int i = 0; i < 5; i++)
      rows[i] = mh_grid_get_row(task->grid, CLAMP(2 * row + ((const int[]){-3, -1, 0, 1, 3})[i], 0,
                                                  geometry->row_count - 1));
    int first_column = MAX(2 * span.first - 3, 0);
    int end_column = MIN(2 * span.end + 2, geometry->column_count);
#pragma omp simd
    for (int i = first_column; i < end_column; i++)
      line[i] = apply_half_band_filter(rows[0][i], rows[1][i], rows[2][i], rows[3][i], rows[4][i]);
    for (int i = 1; i <= PADDING; i++) {
      line[first_column - i] = line[first_column];
      line[end_column - 1 + i] = line[end_column - 1];
    }
    float *restrict output = mh_grid_get_row(task->half, row);
#pragma omp simd
    for (ptrdiff_t i = span.first; i < span.end; i++)
      output[i] = apply_half_band_filter(line[2 * i - 3], line[2 * i - 1], line[2 * i],
                                         line[2 * i + 1], line[2 * i + 3]);
  }
}

MhSpan *
mh_grid_downsample_2x_update(const MhGrid *grid, const MhSpan *changed_spans, MhGrid *half) {
  MhSpan *spans = g_new(MhSpan, half->geometry.row_count);
  for (int row = 0; row < half->geometry.row_count; row++) {
    MhSpan span = mh_spans_dilate_row(changed_spans, &grid->geometry, 2 * row, 3);
    spans[row] = span.first < span.end ? (MhSpan){span.first / 2, span.end / 2 + 1} : span;
  }
  mh_parallel_for_rows(half->geometry.row_count, grid->geometry.column_count, downsample_rows,
                       &(DownsampleTaskData){grid, half, spans});
  return spans;
}

static MhGrid *
create_half_grid(const MhGrid *grid) {
  MhGridGeometry geometry = grid->geometry;
  geometry.column_count = geometry.column_count / 2 + 1;
  geometry.row_count = geometry.row_count / 2 + 1;
  geometry.cell_size *= 2;
  return mh_grid_new(geometry);
}

MhGrid *
mh_grid_downsample_2x(const MhGrid *grid) {
  MhGrid *half = create_half_grid(grid);
  g_free(mh_grid_downsample_2x_update(grid, nullptr, half));
  return half;
}

MH_VECTORISED static void
downsample_rows_max(int first, int end, void *user_data) {
  const DownsampleTaskData *task = user_data;
  int column_count = task->grid->geometry.column_count;
  int last_row = task->grid->geometry.row_count - 1;
  g_autofree float *padded = g_new0(float, column_count + 3);
  float *restrict line = padded + 1;
  for (int row = first; row < end; row++) {
    const float *above = mh_grid_get_row(task->grid, MAX(2 * row - 1, 0));
    const float *centre = mh_grid_get_row(task->grid, MIN(2 * row, last_row));
    const float *below = mh_grid_get_row(task->grid, MIN(2 * row + 1, last_row));
#pragma omp simd
    for (int i = 0; i < column_count; i++)
      line[i] = mh_max(mh_max(above[i], below[i]), centre[i]);
    line[-1] = line[0];
    line[column_count] = line[column_count + 1] = line[column_count - 1];
    float *restrict output = mh_grid_get_row(task->half, row);
#pragma omp simd
    for (ptrdiff_t i = 0; i <= column_count / 2; i++)
      output[i] = mh_max(mh_max(line[2 * i - 1], line[2 * i + 1]), line[2 * i]);
  }
}

MhGrid *
mh_grid_downsample_2x_max(const MhGrid *grid) {
  MhGrid *half = create_half_grid(grid);
  mh_parallel_for_rows(half->geometry.row_count, grid->geometry.column_count, downsample_rows_max,
                       &(DownsampleTaskData){grid, half});
  return half;
}
