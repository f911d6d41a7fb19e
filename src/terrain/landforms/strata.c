#include "terrain/landforms/strata.h"

#include "base/noise.h"

/* A table spans this many reliefs above the base level; heights beyond it are only offset. */
constexpr float TABLE_SPAN = 5;
constexpr int TABLE_SIZE = 4096;

/* In reliefs: the height of the undulation of the beds. */
constexpr float UNDULATION = 0.06F;

struct MhHeightMapping {
  MhNoiseField undulation;
  float base_level, relief;
  float offsets[TABLE_SIZE]; /* Output minus input, in table steps. */
};

/* Each bed has a concave talus slope, a cliff and a bench. `slopes` is output per input height. */
static void
compute_bed_slopes(const MhLandformParams *params, float *slopes) {
  uint32_t seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_STRATA, 0);
  float steps_per_relief = TABLE_SIZE / TABLE_SPAN;
  float plateau_height = mh_lerp(1.2F, 0.58F, params->mesas);
  int plateau_start = (int)(plateau_height * steps_per_relief);
  int plateau_end = (int)(2 * steps_per_relief);
  int start = (int)(1.3F * UNDULATION * steps_per_relief);
  for (int i = 0; i < TABLE_SIZE; i++)
    slopes[i] = 1;
  for (int bed = 0; start < TABLE_SIZE; bed++) {
    int end = start + (int)(steps_per_relief * plateau_height *
                            (0.3F + 0.18F * mh_sample_white_noise(seed, bed, 0)));
    /* A cliff is the rim of the plateau. */
    bool is_rim = start < plateau_start && end > plateau_start - (end - start) / 3;
    end = is_rim ? plateau_start : end;
    float cliff_end = is_rim ? 1 : 0.68F + 0.22F * mh_sample_white_noise(seed, bed, 1);
    float cliff_width = 0.12F;
    float cliff_share = 0.42F + 0.3F * mh_sample_white_noise(seed, bed, 2);
    for (int i = start; i < MIN(end, TABLE_SIZE); i++) {
      float fraction = (float)(i - start) / (float)(end - start);
      float talus_end = cliff_end - cliff_width;
      float slope = fraction < talus_end
                        ? (0.95F - cliff_share) / talus_end * (0.35F + 1.3F * fraction / talus_end)
                    : fraction < cliff_end ? cliff_share / cliff_width
                                           : 0.17F;
      slopes[i] = mh_lerp(1, slope, params->strata);
    }
    start = end;
  }
  for (int i = (int)(1.3F * UNDULATION * steps_per_relief); i < plateau_end; i++)
    slopes[i] = i < plateau_start
                    ? slopes[i] / mh_min(plateau_height, 1)
                    : mh_lerp(slopes[i], 0.22F, mh_linearstep(0, 0.7F, params->mesas));
}

/* A box filter that preserves linear sections, and the value at index 0. */
static void
blur_table(float *table, int radius) {
  g_autofree double *sums = g_new(double, TABLE_SIZE + 1);
  sums[0] = 0;
  for (int i = 0; i < TABLE_SIZE; i++)
    sums[i + 1] = sums[i] + table[i];
  for (int i = 0; i < TABLE_SIZE; i++) {
    int reach = MIN(radius, MIN(i, TABLE_SIZE - 1 - i));
    table[i] = (float)((sums[i + reach + 1] - sums[i - reach]) / (2 * reach + 1));
  }
}

MhHeightMapping *
mh_strata_create_mapping(const MhLandformParams *params, float cell_size, bool is_inverse) {
  const MhBuildContext *context = params->context;
  if ((params->strata == 0 && params->mesas == 0) || context->relief == 0)
    return nullptr;
  g_autofree float *outputs = g_new(float, TABLE_SIZE);
  compute_bed_slopes(params, outputs);
  float sum = 0;
  for (int i = 0; i < TABLE_SIZE; i++) {
    float slope = outputs[i];
    outputs[i] = sum;
    sum += slope;
  }
  /* A cliff narrower than a cell would alias. */
  int radius =
      (int)mh_min(0.9F * cell_size / params->valley_spacing * TABLE_SIZE / TABLE_SPAN, 100);
  blur_table(outputs, radius);
  blur_table(outputs, radius);

  MhHeightMapping *mapping = g_new(MhHeightMapping, 1);
  mapping->undulation =
      (MhNoiseField){.seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_STRATA, 1),
                     .wavelength = 2 * params->valley_spacing};
  mapping->base_level = context->base_level;
  mapping->relief = context->relief;
  for (int i = 0, j = 0; i < TABLE_SIZE; i++) {
    while (j < TABLE_SIZE - 2 && outputs[j + 1] < (float)i)
      j++;
    float input = (float)j + ((float)i - outputs[j]) / (outputs[j + 1] - outputs[j]);
    mapping->offsets[i] = (is_inverse ? input : outputs[i]) - (float)i;
  }
  return mapping;
}

MH_VECTORISED static void
map_heights(const MhHeightMapping *mapping, const float *undulation, float *restrict heights,
            size_t count) {
  float step = mapping->relief * TABLE_SPAN / TABLE_SIZE;
  float base_level = mapping->base_level;
  float amplitude = UNDULATION * mapping->relief;
  const float *offsets = mapping->offsets;
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float position =
        mh_clamp((heights[i] - base_level + amplitude * undulation[i]) / step, 0, TABLE_SIZE - 2);
    int index = (int)position;
    heights[i] += step * mh_lerp(offsets[index], offsets[index + 1], position - (float)index);
  }
}

void
mh_height_mapping_apply(const MhHeightMapping *mapping, MhGrid *heights) {
  if (!mapping)
    return;
  g_autoptr(MhGrid) undulation = mh_noise_field_rasterise(mapping->undulation, &heights->geometry);
  map_heights(mapping, undulation->samples, heights->samples, mh_grid_count_samples(heights));
}
