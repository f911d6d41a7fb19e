#include "terrain/landforms/surface-fields.h"

#include "base/noise.h"
#include "raster/filter.h"
#include "terrain/landforms/tectonics.h"
#include "terrain/marks/roughness.h"

/* A crest takes the slope of its flanks, so that it is dissected too. A valley's sides do not
 * steepen its flat floor. */
MH_VECTORISED static MhGrid *
compute_smoothed_slopes(const MhGrid *heights) {
  g_autoptr(MhGrid) raw_slopes = mh_grid_compute_slope(heights);
  g_autoptr(MhGrid) mean_heights = mh_grid_copy(heights);
  MhGrid *slopes = mh_grid_copy(raw_slopes);
  mh_grid_blur(slopes, 8);
  mh_grid_blur(mean_heights, 2);
  float *restrict output = slopes->samples;
  const float *raw = raw_slopes->samples;
  const float *height = heights->samples;
  const float *mean = mean_heights->samples;
  float convexity_gain = 8 / (float)heights->geometry.cell_size;
  size_t count = mh_grid_count_samples(raw_slopes);
#pragma omp simd
  for (size_t i = 0; i < count; i++)
    output[i] = mh_min(mh_max(output[i], raw[i]),
                       1.8F * raw[i] + convexity_gain * mh_max(height[i] - mean[i], 0));
  return slopes;
}

/* Each rock unit lies between two folded surfaces, so its contacts are sharp and follow the
 * terrain. */
MH_VECTORISED static MhGrid *
compute_hardness(const MhLandformParams *params, const MhGrid *heights,
                 const MhGrid *fold_surface) {
  float thickness = 0.2F * params->valley_spacing;
  MhGrid *hardness = mh_landform_params_rasterise_noise(
      params, MH_LANDFORM_NOISE_HARDNESS, 0, &heights->geometry,
      (MhNoiseField){.wavelength = 4 * thickness, .octave_count = 2});
  uint32_t seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_HARDNESS, 1);
  float contact_width = mh_clamp((float)heights->geometry.cell_size / thickness, 0.01F, 1);
  float *restrict output = hardness->samples;
  const float *height = heights->samples;
  const float *fold = fold_surface->samples;
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++)
    output[i] = mh_sample_step_noise(seed, (height[i] + fold[i]) / thickness + 0.6F * output[i],
                                     contact_width);
  return hardness;
}

MhSurfaceFields
mh_compute_surface_fields(const MhLandformParams *params, const MhGrid *heights) {
  const MhGridGeometry *geometry = &heights->geometry;
  MhGrid *roughness = mh_rasterise_roughness(params->context, geometry);
  MhGrid *fold_surface = mh_compute_fold_surface(params, geometry);
  return (MhSurfaceFields){
      .slopes = compute_smoothed_slopes(heights),
      .roughness = roughness
                       ? roughness
                       : mh_grid_new_filled(*geometry, (float)params->context->spec->roughness),
      .fold_surface = fold_surface,
      .hardness = compute_hardness(params, heights, fold_surface),
  };
}

void
mh_surface_fields_clear(MhSurfaceFields *fields) {
  mh_grid_unref(fields->slopes);
  mh_grid_unref(fields->roughness);
  mh_grid_unref(fields->fold_surface);
  mh_grid_unref(fields->hardness);
}
