#include "render/shading/materials.h"

#include "base/noise.h"
#include "raster/pixel.h"

static constexpr uint32_t DETAIL_SEED = 0x6A17;
static constexpr int DETAIL_OCTAVE_COUNT = 4;

/* Cycles of the first octave along the map's longer side. */
static constexpr float DETAIL_BASE_FREQUENCY = 330;

MH_VECTORISED static void
compute_weights(const MhShadingContext *context, const MhSurfaceSamples *restrict samples,
                MhMaterialWeights *restrict weights) {
  const MhScene *scene = context->scene;
  float ramp_span = mh_scene_get_ramp_span(scene);
  float inverse_beach_height = 1 / mh_min(0.008F * ramp_span, 5);
  /* Compensates for the lower slopes of coarser levels, which would expose less rock. */
  float slope_scale =
      (1 + 0.07F * (float)(context->level - scene->levels)) / scene->cliff_slope_factor;
  const MhHitBuffer hits = samples->hits;
  int count = samples->count;
  for (int i = 0; i < count; i++)
    weights->detail_noise[i] = 0;
  /* Each octave fades out before it aliases. The noise coordinates are skewed by height to avoid
   * vertical streaks on cliffs. */
  float frequency = DETAIL_BASE_FREQUENCY / mh_scene_get_max_extent(scene);
  float height_skew = 0.7F * scene->slope_gain;
  int octave_count = context->is_draft ? 1 : DETAIL_OCTAVE_COUNT;
  for (int octave = 0; octave < octave_count && context->pixel_size * frequency < 0.7F; octave++) {
    float amplitude =
        (0.6F - 0.07F * (float)octave) * mh_linearstep(0.7F, 0.3F, context->pixel_size * frequency);
#pragma omp simd
    for (int i = 0; i < count; i++)
      weights->detail_noise[i] +=
          amplitude *
          mh_sample_perlin_noise(DETAIL_SEED,
                                 (hits.x[i] + height_skew * samples->bed_height[i]) * frequency,
                                 (hits.y[i] - height_skew * samples->bed_height[i]) * frequency);
    frequency *= 2.9F;
  }

#pragma omp simd
  for (int i = 0; i < count; i++) {
    float detail_noise = weights->detail_noise[i];
    float slope = mh_hypot(samples->slope_x[i], samples->slope_y[i]) * slope_scale;
    float shore_height = (samples->bed_height[i] - samples->water_level[i]) * inverse_beach_height;
    float rock = mh_smoothstep(
        0.9F, 1.12F, slope * samples->rockiness[i] * MH_MAX_ROCKINESS + 0.24F * detail_noise);
    float dunes =
        mh_unpack_channel(samples->palette[MH_COLOUR_SAND][i], MH_SHIFT_DUNES) * (1.0F / 255);
    float sand = mh_max(mh_smoothstep(1, 0.5F, shore_height + 0.3F * detail_noise + slope),
                        mh_smoothstep(0.25F, 0.75F,
                                      dunes + 0.3F * samples->cover_noise[i] - 0.15F -
                                          3 * mh_max(slope - 0.62F, 0)));
    float snow_depth =
        mh_unpack_channel(samples->ground[i], MH_SHIFT_SNOW) * (MH_FULL_SNOW_DEPTH / 255);
    float snow = mh_smoothstep(0.15F, 0.75F, snow_depth * (1 + 0.7F * detail_noise));
    float forest = mh_smoothstep(0.1F, 0.9F, samples->forest[i] * (1 + 0.5F * detail_noise)) *
                   (1 - sand) * (1 - samples->water_coverage[i]) * (1 - samples->river_coverage[i]);
    weights->forest[i] = forest;
    weights->scree[i] =
        mh_smoothstep(0.25F, 0.75F, samples->scree[i] * (1 + 0.5F * detail_noise)) * (1 - forest);
    weights->rock[i] = rock * (1 - forest);
    weights->sand[i] = sand;
    weights->snow[i] = snow * (1 - 0.75F * forest);
  }
}

void
mh_compute_material_weights(const MhShadingContext *context, const MhSurfaceSamples *samples,
                            MhMaterialWeights *weights) {
  compute_weights(context, samples, weights);
}
