#include "terrain/exemplar/blending.h"

#include "terrain/exemplar/lattice.h"

#include <string.h>

/* In cells of the finer level. A patch has weight within RADIUS of its centre. */
constexpr int STRIDE = 2 * MH_PATCH_STRIDE;
constexpr int RADIUS = 7;
constexpr int FOOTPRINT_SIZE = 2 * RADIUS + 2;
constexpr int FOOTPRINT_AREA = FOOTPRINT_SIZE * FOOTPRINT_SIZE;

/* How much faster than its own sides a valley's sides may rise. */
constexpr float VALLEY_SHARPENING = 1.5F;

constexpr int PHASE_COUNT = 512;

/* Limits the amplification of noise in a flat patch. */
constexpr float MAX_GAIN = 2.5F;

constexpr float OVER_RELAXATION = 1.6F;

typedef float Float4 __attribute__((vector_size(4 * sizeof(float))));

/* Weighted sums of the differences to the east and south neighbours. */
typedef struct {
  MhGrid *differences_x, *differences_y, *weights;
} Accumulator;

MhGridWindow
mh_get_blended_patches(MhGridWindow window) {
  return mh_lattice_coarsen_window(mh_lattice_grow_window(window, 1), MH_PATCH_STRIDE_SHIFT + 1);
}

typedef struct {
  Float4 spline_weights[PHASE_COUNT]; /* Of a cubic B-spline, by the fraction of a cell. */
  float weights[FOOTPRINT_AREA];      /* Of the differences at each sample of a footprint. */
  MhSpan spans[FOOTPRINT_SIZE];       /* The samples that those differences need. */
} Tables;

static void *
create_tables(void *) {
  static Tables tables;
  for (int phase = 0; phase < PHASE_COUNT; phase++) {
    float t = ((float)phase + 0.5F) / PHASE_COUNT;
    tables.spline_weights[phase] =
        ((((Float4){-1, 3, -3, 1} * t + (Float4){3, -6, 3, 0}) * t + (Float4){-3, 0, 3, 0}) * t +
         (Float4){1, 4, 1, 0}) /
        6;
  }
  for (int row = 0; row < FOOTPRINT_SIZE - 1; row++)
    for (int i = 0; i < FOOTPRINT_SIZE - 1; i++) {
      float distance = mh_hypot((float)(i - RADIUS) + 0.25F, (float)(row - RADIUS) + 0.25F);
      if (distance >= RADIUS)
        continue;
      tables.weights[row * FOOTPRINT_SIZE + i] = mh_square(1 - mh_square(distance / RADIUS));
      tables.spans[row] = mh_span_union(tables.spans[row], (MhSpan){i, i + 2});
      tables.spans[row + 1] = mh_span_union(tables.spans[row + 1], (MhSpan){i, i + 1});
    }
  return &tables;
}

MH_INLINE Float4
load_float4(const float *values) {
  Float4 result;
  memcpy(&result, values, sizeof result);
  return result;
}

MH_VECTORISED static void
sample_footprint(const Tables *tables, const MhGrid *coefficients, MhPose pose,
                 float *restrict heights) {
  ptrdiff_t stride = coefficients->geometry.column_count;
  float max_x = (float)stride - 2.01F;
  float max_y = (float)coefficients->geometry.row_count - 2.01F;
  const float *samples = coefficients->samples;
  for (int row = 0; row < FOOTPRINT_SIZE; row++) {
    MhPose start = mh_pose_translate(pose, -RADIUS, (float)(row - RADIUS));
    int indices[FOOTPRINT_SIZE];
    int phases_x[FOOTPRINT_SIZE];
    int phases_y[FOOTPRINT_SIZE];
#pragma omp simd
    for (int i = 0; i < FOOTPRINT_SIZE; i++) {
      int x = (int)(PHASE_COUNT * mh_clamp(start.x + pose.axis.x * (float)i, 1, max_x));
      int y = (int)(PHASE_COUNT * mh_clamp(start.y + pose.axis.y * (float)i, 1, max_y));
      indices[i] = (y / PHASE_COUNT - 1) * (int)stride + x / PHASE_COUNT - 1;
      phases_x[i] = x % PHASE_COUNT;
      phases_y[i] = y % PHASE_COUNT;
    }
    for (int i = tables->spans[row].first; i < tables->spans[row].end; i++) {
      const float *taps = samples + indices[i];
      const float *weights = (const float *)&tables->spline_weights[phases_y[i]];
      Float4 sums = tables->spline_weights[phases_x[i]] *
                    ((weights[0] * load_float4(taps) + weights[1] * load_float4(taps + stride)) +
                     (weights[2] * load_float4(taps + 2 * stride) +
                      weights[3] * load_float4(taps + 3 * stride)));
      sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1);
      heights[row * FOOTPRINT_SIZE + i] = sums[0] + sums[1];
    }
  }
}

/* Small differences of amplitude are ignored, so that slopes tend to those of the exemplar.
 * Large ones come from marks, which must be followed. */
static float
compute_gain(float log_ratio) {
  return mh_min(expf(log_ratio - mh_clamp(log_ratio, -0.2F, 0.45F)), MAX_GAIN);
}

/* (column, row) is the position of the footprint's first sample in the accumulator. */
MH_VECTORISED static void
accumulate_footprint(const Accumulator *accumulator, const float *heights, const float *weights,
                     float gain, float confidence, int column, int row) {
  for (int j = 0; j < FOOTPRINT_SIZE - 1; j++) {
    float *restrict sums_x = mh_grid_get_row(accumulator->differences_x, row + j) + column;
    float *restrict sums_y = mh_grid_get_row(accumulator->differences_y, row + j) + column;
    float *restrict weight_sums = mh_grid_get_row(accumulator->weights, row + j) + column;
#pragma omp simd
    for (int i = 0; i < FOOTPRINT_SIZE; i++) {
      int index = j * FOOTPRINT_SIZE + i;
      float weight = confidence * weights[index];
      sums_x[i] += weight * gain * (heights[index + 1] - heights[index]);
      sums_y[i] += weight * gain * (heights[index + FOOTPRINT_SIZE] - heights[index]);
      weight_sums[i] += weight;
    }
  }
}

static void
accumulate_patches(const Accumulator *accumulator, MhGridWindow patches,
                   const MhBlendParams *params) {
  static GOnce once = G_ONCE_INIT;
  const Tables *tables = g_once(&once, create_tables, nullptr);
  MhGridWindow window = mh_lattice_get_window(&accumulator->weights->geometry);
  float heights[FOOTPRINT_AREA] = {};
  for (int j = patches.row; j < patches.end_row; j++)
    for (int i = patches.column; i < patches.end_column; i++) {
      const MhMatch *match = mh_match_field_lookup(params->field, i, j);
      if (!match)
        continue;
      MhPose pose = match->pose;
      pose.x *= 2;
      pose.y *= 2;
      sample_footprint(tables, params->coefficients, pose, heights);
      float gain = params->height_factor * compute_gain(match->log_ratio);
      accumulate_footprint(accumulator, heights, tables->weights, gain, 1 / (match->cost + 0.02F),
                           STRIDE * i + 1 - RADIUS - window.column,
                           STRIDE * j + 1 - RADIUS - window.row);
    }
}

/* Returns the negative divergence of the blended gradient less that of `upsampled`. */
MH_VECTORISED static MhGrid *
compute_sources(const Accumulator *accumulator, const MhGrid *upsampled) {
  MhGridWindow window = mh_lattice_get_window(&upsampled->geometry);
  MhGridWindow outer = mh_lattice_get_window(&accumulator->weights->geometry);
  MhGrid *sources = mh_grid_new_filled(upsampled->geometry, 0);
  int column_count = upsampled->geometry.column_count;
  int stride = accumulator->weights->geometry.column_count;
  for (int row = 0; row < upsampled->geometry.row_count - 1; row++) {
    int offset = (row + window.row - outer.row) * stride + window.column - outer.column;
    float *restrict residuals_x = accumulator->differences_x->samples + offset;
    float *restrict residuals_y = accumulator->differences_y->samples + offset;
    const float *weights = accumulator->weights->samples + offset;
    const float *heights = mh_grid_get_row(upsampled, row);
    float *restrict output = mh_grid_get_row(sources, row);
#pragma omp simd
    for (int i = 0; i < column_count - 1; i++) {
      float inverse_weight = 1 / mh_max(weights[i], 1e-9F);
      residuals_x[i] =
          inverse_weight * (residuals_x[i] - weights[i] * (heights[i + 1] - heights[i]));
      residuals_y[i] =
          inverse_weight * (residuals_y[i] - weights[i] * (heights[i + column_count] - heights[i]));
    }
#pragma omp simd
    for (int i = 1; i < column_count - 1; i++)
      output[i] = residuals_x[i - 1] - residuals_x[i] + residuals_y[i - stride] - residuals_y[i];
  }
  return sources;
}

/* Returns how far each sample may rise: nearly 0 on the axis of a deep valley, and more with the
 * square of the distance from it. The axis comes from the Hessian, so it does not follow the grid.
 */
MH_VECTORISED static MhGrid *
compute_max_changes(const MhGrid *upsampled, float min_valley_depth) {
  MhGrid *max_changes = mh_grid_new_filled(upsampled->geometry, 0);
  int stride = upsampled->geometry.column_count;
  for (int row = 1; row < upsampled->geometry.row_count - 1; row++) {
    const float *z = mh_grid_get_row(upsampled, row);
    float *restrict output = mh_grid_get_row(max_changes, row);
#pragma omp simd
    for (int i = 1; i < stride - 1; i++) {
      float dx = (z[i + 1] - z[i - 1]) / 2;
      float dy = (z[i + stride] - z[i - stride]) / 2;
      float dxx = z[i + 1] - z[i] + (z[i - 1] - z[i]);
      float dyy = z[i + stride] - z[i] + (z[i - stride] - z[i]);
      float dxy =
          (z[i + stride + 1] - z[i + stride - 1] - (z[i - stride + 1] - z[i - stride - 1])) / 4;
      float eigenvalue_gap = mh_hypot(dxx - dyy, 2 * dxy) + 1e-12F;
      float curvature = mh_max((dxx + dyy + eigenvalue_gap) / 2, 1e-12F);
      float squared_cross_slope =
          (dx * dx + dy * dy +
           ((dxx - dyy) * (dx * dx - dy * dy) + 4 * dxy * dx * dy) / eigenvalue_gap) /
          2;
      output[i] =
          (VALLEY_SHARPENING * squared_cross_slope + mh_square(min_valley_depth)) / curvature;
    }
  }
  return max_changes;
}

/* Half a sweep of red-black over-relaxation: updates the samples whose column + row + `parity` is
 * even, from `margin` inside the edge. */
MH_VECTORISED static void
relax_samples(const MhGrid *input, const MhGrid *sources, const MhGrid *max_changes,
              float screening, int parity, int margin, MhGrid *output) {
  int column_count = input->geometry.column_count;
  float inverse_diagonal = 1 / (4 + screening);
  for (int row = margin; row < input->geometry.row_count - margin; row++) {
    const float *values = mh_grid_get_row(input, row);
    const float *source = mh_grid_get_row(sources, row);
    const float *limits = mh_grid_get_row(max_changes, row);
    float *restrict results = mh_grid_get_row(output, row);
#pragma omp simd
    for (int i = margin; i < column_count - margin; i++) {
      float sum = values[i - 1] + values[i + 1] + values[i - column_count] +
                  values[i + column_count] + source[i];
      results[i] = mh_min(limits[i], mh_lerp(values[i], inverse_diagonal * sum,
                                             (i + row + parity) & 1 ? 0 : OVER_RELAXATION));
    }
  }
}

MhGrid *
mh_blend_patches(const MhGrid *upsampled, const MhBlendParams *params) {
  MhGridWindow window = mh_lattice_get_window(&upsampled->geometry);
  MhGridWindow patches = mh_get_blended_patches(window);
  MhGridGeometry geometry = mh_lattice_get_geometry(
      mh_lattice_grow_window(mh_lattice_refine_window(patches, MH_PATCH_STRIDE_SHIFT + 1),
                             RADIUS + 2),
      upsampled->geometry.cell_size);
  g_autoptr(MhGrid) differences_x = mh_grid_new_filled(geometry, 0);
  g_autoptr(MhGrid) differences_y = mh_grid_new_filled(geometry, 0);
  g_autoptr(MhGrid) weights = mh_grid_new_filled(geometry, 0);
  const Accumulator accumulator = {differences_x, differences_y, weights};
  accumulate_patches(&accumulator, patches, params);
  g_autoptr(MhGrid) sources = compute_sources(&accumulator, upsampled);
  g_autoptr(MhGrid) max_changes = compute_max_changes(upsampled, params->min_valley_depth);

  /* A fixed number of sweeps bounds the halo. Each one invalidates another ring of samples. */
  MhGrid *changes = mh_grid_new_filled(upsampled->geometry, 0);
  g_autoptr(MhGrid) scratch = mh_grid_new_filled(upsampled->geometry, 0);
  for (int margin = 1; margin < MH_BLEND_HALO_CELLS; margin += 2) {
    int parity = window.column + window.row;
    relax_samples(changes, sources, max_changes, params->screening, parity, margin, scratch);
    relax_samples(scratch, sources, max_changes, params->screening, parity + 1, margin + 1,
                  changes);
  }
  return changes;
}

void
mh_preserve_valley_floors(const MhGrid *upsampled, float min_valley_depth, MhGrid *changes) {
  g_autoptr(MhGrid) limits = compute_max_changes(upsampled, min_valley_depth);
  size_t count = mh_grid_count_samples(changes);
  for (size_t i = 0; i < count; i++)
    changes->samples[i] = mh_clamp(changes->samples[i], -limits->samples[i], limits->samples[i]);
}
