#include "terrain/stages/dissection.h"

#include "base/noise.h"
#include "raster/upsample.h"
#include "terrain/stages/tile-erosion.h"

/* Computes the slope at which each sample would be a divide, and the weight of the erosion. */
MH_VECTORISED static void
compute_targets(const MhDissection *task, const MhGrid *coarse, const MhSurfaceFields *fields,
                MhGrid **target_slopes, MhGrid **weights) {
  const MhGridGeometry *geometry = &fields->slopes->geometry;
  const MhLevelParams params = *task->params;
  g_autoptr(MhGrid) targets = mh_grid_new(*geometry);
  g_autoptr(MhGrid) patches = mh_landform_params_rasterise_noise(
      task->landforms, MH_LANDFORM_NOISE_DISSECTION, task->level, geometry,
      (MhNoiseField){.wavelength = 22 * (float)geometry->cell_size, .octave_count = 2});
  float *restrict target = targets->samples;
  float *restrict patch = patches->samples;
  const float *slopes = fields->slopes->samples;
  const float *roughness = fields->roughness->samples;
  const float *hardness = fields->hardness->samples;
  const float *heights = coarse->samples;
  float base_level = task->landforms->context->base_level;
  float depth_factor = 0.6F / (float)geometry->cell_size;
  g_autoptr(MhGrid) strengths = mh_landform_params_rasterise_noise(
      task->landforms, MH_LANDFORM_NOISE_HARDNESS, task->level, geometry,
      (MhNoiseField){.wavelength = 2.7F * (float)geometry->cell_size});
  const float *strength = strengths->samples;
  size_t count = mh_grid_count_samples(targets);
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float roughness_factor = mh_max(1 + params.roughness_weight * (2 * roughness[i] - 1), 0);
    /* Valleys cannot be deeper than the terrain is high. */
    float max_slope =
        mh_min(params.max_slope, mh_max(heights[i] - base_level, 1e-3F) * depth_factor) *
        (0.55F + 0.9F * roughness[i]) * (1 + 0.3F * hardness[i]);
    float dissection = mh_smoothstep(0, params.full_gain_slope, slopes[i]);
    float gain = params.slope_gain * roughness_factor *
                 mh_max(1 + 0.4F * hardness[i] + 0.25F * patch[i], 0) *
                 mh_lerp(0.2F, 1, dissection);
    float headroom = mh_max(max_slope - slopes[i], 1e-6F);
    float increase = slopes[i] * gain;
    target[i] = (slopes[i] + increase * headroom / mh_hypot(increase, headroom)) *
                    (1 + params.strength_variation * strength[i]) +
                params.min_slope * roughness_factor;
    patch[i] =
        mh_clamp(params.erosion_weight * roughness_factor *
                     (1 + 0.3F * patch[i] - 0.15F * hardness[i]) * mh_lerp(0.15F, 1, dissection) *
                     mh_get_channel_density(params.channel_octave + 0.3F * patch[i], hardness[i]),
                 0, 1);
  }
  *target_slopes = mh_grid_upsample_2x_linear(targets);
  *weights = mh_grid_upsample_2x_linear(patches);
}

/* The noise decides where channels start. */
MH_VECTORISED static void
add_seed_noise(const MhDissection *task, const MhGrid *slopes, MhGrid *heights) {
  const MhGridGeometry *geometry = &heights->geometry;
  int origin_column = mh_grid_geometry_get_origin_column(geometry);
  int origin_row = mh_grid_geometry_get_origin_row(geometry);
  uint32_t seed = mh_build_context_get_seed(task->landforms->context, MH_NOISE_WARP, task->level);
  float amplitude = task->params->noise_amplitude * (float)geometry->cell_size;
  int column_count = geometry->column_count;
  for (int row = 0; row < geometry->row_count; row++) {
    float *restrict output = mh_grid_get_row(heights, row);
    const float *slope = mh_grid_get_row(slopes, row);
#pragma omp simd
    for (int i = 0; i < column_count; i++)
      output[i] +=
          amplitude * slope[i] * mh_sample_white_noise(seed, origin_column + i, origin_row + row);
  }
}

MH_VECTORISED static void
erode_heights(const MhDissection *task, const MhGrid *coarse, const MhSurfaceFields *fields,
              MhGrid *heights) {
  g_autoptr(MhGrid) target_slopes = nullptr;
  g_autoptr(MhGrid) weights = nullptr;
  compute_targets(task, coarse, fields, &target_slopes, &weights);
  g_autoptr(MhGrid) eroded = mh_grid_copy(heights);
  add_seed_noise(task, target_slopes, eroded);
  MhStreamPowerParams erosion = task->params->erosion;
  erosion.target_slopes = target_slopes;
  if (erosion.sweep_count > 0)
    mh_erode_tile(task->landforms->context, eroded, task->level, erosion);
  float *restrict output = heights->samples;
  const float *input = eroded->samples;
  const float *weight = weights->samples;
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++)
    output[i] = mh_lerp(output[i], input[i], weight[i]);
}

void
mh_dissect_tile(const MhDissection *dissection, const MhGrid *coarse, const MhSurfaceFields *fields,
                MhGrid *heights) {
  float min_hardness = mh_grid_compute_range(fields->hardness).min;
  if (mh_get_channel_density(dissection->params->channel_octave, min_hardness) > 0)
    erode_heights(dissection, coarse, fields, heights);
}
