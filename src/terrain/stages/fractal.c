/* Diamond-square is from Fournier, Fussell and Carpenter, "Computer rendering of stochastic
 * models" (1982). Midpoint is the scheme of Tom Hudson's Creation! (1988). */
#include "terrain/stages/fractal.h"

#include "base/noise.h"
#include "base/parallel.h"
#include "raster/resample.h"
#include "terrain/marks/roughness.h"

/* Levels up to this one set the large-scale shape, and do not depend on roughness. */
constexpr int LAST_SHAPE_LEVEL = 4;

/* A new sample moves by up to `amplitude`, plus `amplitude_per_metre` for each m above
 * `base_level`. */
typedef struct {
  uint32_t seed;
  float amplitude, amplitude_per_metre, base_level;
} Displacement;

typedef struct {
  const MhGrid *coarse;
  MhGrid *fine;
  MhMethod method;
  Displacement displacement;
} SubdivisionTaskData;

MH_INLINE float
displace_sample(Displacement displacement, float mean, int column, int row) {
  return mean + mh_sample_white_noise(displacement.seed, column, row) *
                    (displacement.amplitude +
                     displacement.amplitude_per_metre * mh_max(mean - displacement.base_level, 0));
}

static const float *
get_coarse_row(const SubdivisionTaskData *task, int row) {
  return mh_grid_get_row(task->coarse, CLAMP(row, 0, task->coarse->geometry.row_count - 1));
}

/* Computes the first new samples, in the odd columns: for midpoint those on the coarse `row`, for
 * diamond-square the centres of the squares below it. Pads `output` by one at each end. */
MH_VECTORISED static void
run_first_pass(const SubdivisionTaskData *task, int row, float *restrict output) {
  int count = task->coarse->geometry.column_count - 1;
  bool is_diamond_square = task->method != MH_METHOD_MIDPOINT;
  const float *above = get_coarse_row(task, row);
  const float *below = get_coarse_row(task, row + is_diamond_square);
  Displacement displacement = task->displacement;
#pragma omp simd
  for (int i = 0; i < count; i++)
    output[i] =
        displace_sample(displacement, (above[i] + above[i + 1] + below[i] + below[i + 1]) / 4,
                        2 * i + 1, 2 * row + is_diamond_square);
  output[-1] = output[0];
  output[count] = output[count - 1];
}

/* Computes the columns of one `parity` in the fine `row` from the mean of four `inputs`. */
MH_VECTORISED static void
run_second_pass(const SubdivisionTaskData *task, const float *const inputs[4], int row, int parity,
                float *restrict output) {
  const float *a = inputs[0];
  const float *b = inputs[1];
  const float *c = inputs[2];
  const float *d = inputs[3];
  int count = task->coarse->geometry.column_count - parity;
  Displacement displacement = task->displacement;
#pragma omp simd
  for (int i = 0; i < count; i++)
    output[i] = displace_sample(displacement, (a[i] + b[i] + c[i] + d[i]) / 4, 2 * i + parity, row);
}

MH_VECTORISED static void
interleave_row(const SubdivisionTaskData *task, int row, const float *even, const float *odd) {
  if (row >= task->fine->geometry.row_count)
    return;
  float *restrict output = mh_grid_get_row(task->fine, row);
  size_t pair_count = (size_t)task->fine->geometry.column_count / 2;
#pragma omp simd
  for (size_t i = 0; i < pair_count; i++) {
    output[2 * i] = even[i];
    output[2 * i + 1] = odd[i];
  }
  if (task->fine->geometry.column_count % 2)
    output[2 * pair_count] = even[pair_count];
}

static void
subdivide_rows(int first, int end, void *user_data) {
  const SubdivisionTaskData *task = user_data;
  size_t length = (size_t)task->coarse->geometry.column_count + 2;
  g_autofree float *lines = g_new(float, 4 * length);
  float *upper = lines + 1;
  float *lower = upper + length;
  float *even = lower + length;
  float *odd = even + length;
  bool is_midpoint = task->method == MH_METHOD_MIDPOINT;

  run_first_pass(task, first - !is_midpoint, upper);
  for (int row = first; row < end; row++) {
    const float *above = get_coarse_row(task, row);
    const float *below = get_coarse_row(task, row + 1);
    run_first_pass(task, row + is_midpoint, lower);
    if (is_midpoint) {
      interleave_row(task, 2 * row, above, upper);
      run_second_pass(task, (const float *[]){above, below, above, below}, 2 * row + 1, 0, even);
      run_second_pass(task, (const float *[]){upper, lower, upper, lower}, 2 * row + 1, 1, odd);
      interleave_row(task, 2 * row + 1, even, odd);
    } else {
      run_second_pass(task, (const float *[]){above, above + 1, upper, lower}, 2 * row, 1, odd);
      interleave_row(task, 2 * row, above, odd);
      run_second_pass(task, (const float *[]){above, below, lower - 1, lower}, 2 * row + 1, 0,
                      even);
      interleave_row(task, 2 * row + 1, even, lower);
    }
    float *swapped = upper;
    upper = lower;
    lower = swapped;
  }
}

/* Returns the displacement amplitude at `level`, as a fraction of the relief. */
static float
compute_amplitude(const MhBuildContext *context, int level, float roughness) {
  if (level > context->spec->detail_level_count)
    return 0;
  float hurst = mh_lerp(1.55F, 0.7F, roughness);
  return 0.42F * exp2f(-hurst * (float)MAX(level - LAST_SHAPE_LEVEL, 0));
}

static MhGrid *
subdivide_grid(const MhBuildContext *context, const MhGrid *coarse, int level,
               Displacement displacement) {
  displacement.seed = mh_build_context_get_seed(context, MH_NOISE_DISPLACE, level);
  SubdivisionTaskData task = {
      .coarse = coarse,
      .fine = mh_grid_new(mh_build_context_get_level_geometry(context, level)),
      .method = context->spec->method,
      .displacement = displacement,
  };
  mh_parallel_for_rows(coarse->geometry.row_count, coarse->geometry.column_count, subdivide_rows,
                       &task);
  return task.fine;
}

MhGrid *
mh_generate_fractal_base_noise(const MhBuildContext *context) {
  MhGrid *grid = mh_grid_new_filled(mh_build_context_get_level_geometry(context, 0), 0);
  for (int level = 1; level <= MH_FIRST_LEVEL; level++) {
    g_autoptr(MhGrid) coarse = grid;
    /* The lowest frequencies are attenuated, or a single hill would fill the map. */
    float attenuation = mh_linearstep(-1, LAST_SHAPE_LEVEL - 1, (float)level);
    grid = subdivide_grid(
        context, coarse, level,
        (Displacement){.amplitude =
                           attenuation *
                           compute_amplitude(context, level, (float)context->spec->roughness)});
  }
  return grid;
}

/* Rescales the detail that this level has added to the roughness that marks specify. */
static void
apply_roughness_marks(const MhBuildContext *context, const MhGrid *coarse, MhGrid *fine, int level,
                      float default_amplitude) {
  g_autoptr(MhGrid) roughness = mh_rasterise_roughness(context, &fine->geometry);
  if (!roughness || default_amplitude == 0)
    return;
  g_autoptr(MhGrid) smooth = mh_grid_resample(coarse, fine->geometry);
  for (size_t i = 0; i < mh_grid_count_samples(fine); i++)
    if (roughness->samples[i] != (float)context->spec->roughness)
      fine->samples[i] = mh_lerp(
          smooth->samples[i], fine->samples[i],
          mh_min(compute_amplitude(context, level, roughness->samples[i]) / default_amplitude, 3));
}

MhGrid *
mh_refine_fractal_level(const MhBuildContext *context, const MhGrid *coarse, int level) {
  /* The amplitude increases with height, so that mountains are rough and lowlands smooth. */
  float relative_amplitude = compute_amplitude(context, level, (float)context->spec->roughness);
  MhGrid *fine =
      subdivide_grid(context, coarse, level,
                     (Displacement){.amplitude = 0.7F * relative_amplitude * context->relief,
                                    .amplitude_per_metre = 1.1F * relative_amplitude,
                                    .base_level = context->base_level});
  apply_roughness_marks(context, coarse, fine, level, relative_amplitude);
  return fine;
}
