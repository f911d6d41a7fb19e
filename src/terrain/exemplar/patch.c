#include "terrain/exemplar/patch.h"

#include "raster/filter.h"

#include <string.h>

/* The fraction of the blurred heights that a shape omits. More gives sharper ridges, and
 * valleys that do not drain. */
constexpr float EMPHASIS = 0.6F;

/* The weights of differences in log amplitude and in elevation, relative to those in shape. */
constexpr float AMPLITUDE_WEIGHT = 0.55F;
constexpr float ELEVATION_WEIGHT = 0.7F;

/* Higher ground counts as equal, or every summit would be a copy of the exemplar's highest. */
constexpr float MAX_ELEVATION = 0.72F;

/* Quantisation steps for each unit, and the log amplitude that is the middle step. */
constexpr float DESCRIPTOR_SCALE = 100;
constexpr float TYPICAL_LOG_AMPLITUDE = 2.2F;

constexpr int MAX_DESCRIPTOR_FREQUENCY = 6;

/* Limits of one alignment step, in cells and radians. */
constexpr float MAX_SHIFT = 1;
constexpr float MAX_ANGLE = 0.25F;

typedef struct {
  alignas(32) float offsets_x[MH_PATCH_AREA], offsets_y[MH_PATCH_AREA]; /* From the centre. */
  float window[MH_PATCH_AREA];                                          /* Its norm is 1. */
  float is_interior[MH_PATCH_AREA]; /* 1 if its four neighbours are in the window, or else 0. */
  float cosines[MH_PATCH_SIZE][MH_PATCH_SIZE]; /* Orthonormal, by position and frequency. */
} Tables;

static Tables tables;

static void
init_tables(void) {
  float norm = 0;
  for (int i = 0; i < MH_PATCH_AREA; i++) {
    int column = i % MH_PATCH_SIZE;
    int row = i / MH_PATCH_SIZE;
    float x = tables.offsets_x[i] = (float)column - (MH_PATCH_SIZE - 1) / 2.0F;
    float y = tables.offsets_y[i] = (float)row - (MH_PATCH_SIZE - 1) / 2.0F;
    tables.window[i] = sqrtf(mh_max(1 - (x * x + y * y) / mh_square(0.56F * MH_PATCH_SIZE), 0));
    tables.is_interior[i] = mh_max(fabsf(x), fabsf(y)) < MH_PATCH_SIZE / 2.0F - 1 ? 1 : 0;
    norm = mh_hypot(norm, tables.window[i]);
    tables.cosines[row][column] = (float)(sqrt((column ? 2.0 : 1.0) / MH_PATCH_SIZE) *
                                          cos(G_PI * (row + 0.5) * column / MH_PATCH_SIZE));
  }
  for (int i = 0; i < MH_PATCH_AREA; i++)
    tables.window[i] /= norm;
}

MhPatchFeatures
mh_compute_patch_features(const MhGrid *heights, float base_height, float relief) {
  static gsize is_initialised;
  if (g_once_init_enter(&is_initialised)) {
    init_tables();
    g_once_init_leave(&is_initialised, 1);
  }
  MhPatchFeatures features = {mh_grid_new(heights->geometry), mh_grid_copy(heights)};
  mh_grid_blur(features.elevations, MH_FEATURE_BLUR_PASSES);
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float height = (heights->samples[i] - base_height) / relief;
    float blurred = (features.elevations->samples[i] - base_height) / relief;
    features.shapes->samples[i] = height - EMPHASIS * blurred;
    /* The root separates sea, plains and hills more than it does hills and summits. */
    features.elevations->samples[i] =
        mh_clamp(blurred / sqrtf(fabsf(blurred) + 0.03F), -0.3F, MAX_ELEVATION);
  }
  return features;
}

void
mh_patch_features_clear(MhPatchFeatures *features) {
  g_clear_pointer(&features->shapes, mh_grid_unref);
  g_clear_pointer(&features->elevations, mh_grid_unref);
}

/* Sums in a fixed order, so that every instruction set gives the same result. */
MH_INLINE float
compute_dot_product(const float *a, const float *b) {
  float sums[MH_PATCH_SIZE] = {};
  for (int i = 0; i < MH_PATCH_AREA; i += MH_PATCH_SIZE)
#pragma omp simd
    for (int j = 0; j < MH_PATCH_SIZE; j++)
      sums[j] += a[i + j] * b[i + j];
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/* Applies the window to `values`, and removes their mean. */
MH_INLINE void
centre_values(float *values) {
  for (int i = 0; i < MH_PATCH_AREA; i++)
    values[i] *= tables.window[i];
  float mean = compute_dot_product(values, tables.window);
  for (int i = 0; i < MH_PATCH_AREA; i++)
    values[i] -= mean * tables.window[i];
}

MH_INLINE void
interpolate_shape(float *restrict shape, const MhGrid *shapes, MhPose pose) {
  /* Relative to a nearby sample, so that rounding does not depend on the grid's origin. */
  int column = (int)pose.x - MH_PATCH_SIZE;
  int row = (int)pose.y - MH_PATCH_SIZE;
  int stride = shapes->geometry.column_count;
  MhRange range_x = {(float)-column, (float)(stride - 1 - column) - 0.01F};
  MhRange range_y = {(float)-row, (float)(shapes->geometry.row_count - 1 - row) - 0.01F};
  float centre_x = pose.x - (float)column;
  float centre_y = pose.y - (float)row;
  int indices[MH_PATCH_AREA];
  float fractions_x[MH_PATCH_AREA];
  float fractions_y[MH_PATCH_AREA];
#pragma omp simd
  for (int i = 0; i < MH_PATCH_AREA; i++) {
    float dx = tables.offsets_x[i];
    float dy = tables.offsets_y[i] * pose.handedness;
    float x = mh_clamp(centre_x + pose.axis.x * dx - pose.axis.y * dy, range_x.min, range_x.max);
    float y = mh_clamp(centre_y + pose.axis.y * dx + pose.axis.x * dy, range_y.min, range_y.max);
    indices[i] = (row + (int)y) * stride + column + (int)x;
    fractions_x[i] = x - (float)(int)x;
    fractions_y[i] = y - (float)(int)y;
  }
  /* Copying pairs is twice as fast as gathering the four corners. */
  float north[MH_PATCH_AREA][2];
  float south[MH_PATCH_AREA][2];
  const float *samples = shapes->samples;
  for (int i = 0; i < MH_PATCH_AREA; i++) {
    memcpy(north[i], samples + indices[i], sizeof north[i]);
    memcpy(south[i], samples + indices[i] + stride, sizeof south[i]);
  }
#pragma omp simd
  for (int i = 0; i < MH_PATCH_AREA; i++)
    shape[i] = mh_lerp(mh_lerp(north[i][0], north[i][1], fractions_x[i]),
                       mh_lerp(south[i][0], south[i][1], fractions_x[i]), fractions_y[i]);
}

MH_VECTORISED static void
sample_patch(MhPatch *restrict patch, const MhPatchFeatures *features, MhPose pose, bool is_aligned,
             float min_amplitude) {
  if (is_aligned)
    for (ptrdiff_t row = 0; row < MH_PATCH_SIZE; row++)
      memcpy(patch->shape + row * MH_PATCH_SIZE,
             mh_grid_get_row(features->shapes, (int)(pose.y + tables.offsets_y[0]) + (int)row) +
                 (int)(pose.x + tables.offsets_x[0]),
             MH_PATCH_SIZE * sizeof(float));
  else
    interpolate_shape(patch->shape, features->shapes, pose);
  centre_values(patch->shape);
  float amplitude =
      sqrtf(compute_dot_product(patch->shape, patch->shape) + mh_square(min_amplitude));
  for (int i = 0; i < MH_PATCH_AREA; i++)
    patch->shape[i] *= 1 / amplitude;
  patch->log_amplitude = logf(amplitude / min_amplitude);
  patch->elevation = mh_grid_sample_at_cell(features->elevations, pose.x, pose.y);
}

void
mh_patch_sample(MhPatch *patch, const MhPatchFeatures *features, MhPose pose, float min_amplitude) {
  sample_patch(patch, features, pose, false, min_amplitude);
}

void
mh_patch_copy(MhPatch *patch, const MhPatchFeatures *features, MhPose pose, float min_amplitude) {
  sample_patch(patch, features, pose, true, min_amplitude);
}

float
mh_patch_compare(const MhPatch *a, const MhPatch *b) {
  float differences[MH_PATCH_AREA];
  for (int i = 0; i < MH_PATCH_AREA; i++)
    differences[i] = a->shape[i] - b->shape[i];
  return compute_dot_product(differences, differences) +
         mh_square(AMPLITUDE_WEIGHT * (a->log_amplitude - b->log_amplitude)) +
         mh_square(ELEVATION_WEIGHT * (a->elevation - b->elevation));
}

MhAxis
mh_patch_compute_axis(const MhPatch *patch) {
  float weighted[MH_PATCH_AREA];
  for (int i = 0; i < MH_PATCH_AREA; i++)
    weighted[i] = patch->shape[i] * tables.window[i];
  return mh_axis_from_vector(compute_dot_product(weighted, tables.offsets_x),
                             compute_dot_product(weighted, tables.offsets_y));
}

static uint8_t
quantise_value(float value) {
  return (uint8_t)mh_clamp(128.5F + DESCRIPTOR_SCALE * value, 0, 255);
}

void
mh_patch_describe(const MhPatch *patch, MhDescriptor *descriptor, MhDescriptor *mirrored) {
  float row_spectra[MH_PATCH_SIZE][MH_PATCH_SIZE] = {};
  float spectrum[MH_PATCH_SIZE][MH_PATCH_SIZE] = {};
  for (int row = 0; row < MH_PATCH_SIZE; row++)
    for (int column = 0; column < MH_PATCH_SIZE; column++)
#pragma omp simd
      for (int u = 0; u < MH_PATCH_SIZE; u++)
        row_spectra[row][u] +=
            patch->shape[row * MH_PATCH_SIZE + column] * tables.cosines[column][u];
  for (int v = 0; v <= MAX_DESCRIPTOR_FREQUENCY; v++)
    for (int row = 0; row < MH_PATCH_SIZE; row++)
#pragma omp simd
      for (int u = 0; u < MH_PATCH_SIZE; u++)
        spectrum[v][u] += row_spectra[row][u] * tables.cosines[row][v];

  *mirrored = *descriptor = (MhDescriptor){
      {quantise_value(AMPLITUDE_WEIGHT * (patch->log_amplitude - TYPICAL_LOG_AMPLITUDE)),
       quantise_value(ELEVATION_WEIGHT * patch->elevation)}};
  int index = 2;
  for (int v = 0; v <= MAX_DESCRIPTOR_FREQUENCY; v++)
    for (int u = 0; u + v <= MAX_DESCRIPTOR_FREQUENCY; u++, index++) {
      descriptor->values[index] = quantise_value(spectrum[v][u]);
      mirrored->values[index] = quantise_value(v % 2 ? -spectrum[v][u] : spectrum[v][u]);
    }
}

MH_VECTORISED static void
init_aligner(MhPatchAligner *restrict aligner, const MhPatch *target) {
  float padded[MH_PATCH_AREA + 2 * MH_PATCH_SIZE] = {};
  float *values = padded + MH_PATCH_SIZE;
  for (int i = 0; i < MH_PATCH_AREA; i++)
    values[i] = target->shape[i] / mh_max(tables.window[i], 1e-9F);
#pragma omp simd
  for (int i = 0; i < MH_PATCH_AREA; i++) {
    float slope_x = tables.is_interior[i] * (values[i + 1] - values[i - 1]) / 2;
    float slope_y =
        tables.is_interior[i] * (values[i + MH_PATCH_SIZE] - values[i - MH_PATCH_SIZE]) / 2;
    aligner->weights[0][i] = slope_x;
    aligner->weights[1][i] = slope_y;
    aligner->weights[2][i] = slope_y * tables.offsets_x[i] - slope_x * tables.offsets_y[i];
  }
  /* The diagonal of the normal equations suffices, because a step that fails is discarded. */
  for (int k = 0; k < 3; k++) {
    float *weights = aligner->weights[k];
    /* A constant slope shifts only the mean, which the comparison ignores. */
    float mean = compute_dot_product(weights, tables.is_interior) /
                 compute_dot_product(tables.is_interior, tables.is_interior);
    for (int i = 0; i < MH_PATCH_AREA; i++)
      weights[i] = (weights[i] - mean) * tables.is_interior[i] * tables.window[i];
    float factor = 1 / (1.2F * compute_dot_product(weights, weights) + 0.02F);
    for (int i = 0; i < MH_PATCH_AREA; i++)
      weights[i] *= factor;
  }
}

void
mh_patch_aligner_init(MhPatchAligner *aligner, const MhPatch *target) {
  init_aligner(aligner, target);
}

MhPose
mh_patch_aligner_step(const MhPatchAligner *aligner, const MhPatch *target, const MhPatch *patch,
                      MhPose pose, bool may_rotate) {
  float differences[MH_PATCH_AREA];
  for (int i = 0; i < MH_PATCH_AREA; i++)
    differences[i] = target->shape[i] - patch->shape[i];
  pose = mh_pose_translate(
      pose, mh_clamp(compute_dot_product(differences, aligner->weights[0]), -MAX_SHIFT, MAX_SHIFT),
      mh_clamp(compute_dot_product(differences, aligner->weights[1]), -MAX_SHIFT, MAX_SHIFT));
  float angle =
      mh_clamp(compute_dot_product(differences, aligner->weights[2]), -MAX_ANGLE, MAX_ANGLE);
  return may_rotate ? mh_pose_rotate(pose, mh_axis_from_vector(1, angle)) : pose;
}
