#include "render/shading/shader-natural.h"

#include "base/noise.h"
#include "raster/pixel.h"
#include "render/shading/lighting.h"
#include "render/shading/materials.h"

static constexpr uint32_t SNOW_COLOUR = 0xF0F2F6;
static constexpr uint32_t FOAM_COLOUR = 0xE4F0F0;
static constexpr uint32_t RIVER_COLOUR = 0x5498D4;

static constexpr uint32_t BEDDING_SEED = 0xBED5;

/* The colours that bedding modifies. */
typedef struct {
  const uint32_t *ground, *scree, *rock;
} SoilColours;

/* Writes the colours of SoilColours, in that order, tinted by the bed that crops out at each hit.
 */
MH_VECTORISED static void
tint_by_bedding(const MhShadingContext *context, const MhSurfaceSamples *restrict samples,
                const MhMaterialWeights *restrict weights,
                uint32_t tinted[restrict][MH_MAX_SPAN_LENGTH]) {
  const MhScene *scene = context->scene;
  float frequency = 7 / scene->site.hill_height; /* Of formations, in cycles per m. */
  float slope_scale = 1 / scene->cliff_slope_factor;
  int count = samples->count;
  float beds[MH_MAX_SPAN_LENGTH] = {};
  for (int octave = 0; octave < (context->is_draft ? 2 : 3); octave++, frequency *= 4.3F)
#pragma omp simd
    for (int i = 0; i < count; i++) {
      float position = samples->bed_height[i] * frequency + 0.12F * samples->cover_noise[i];
      int index = mh_floor_to_int(position);
      float blur = samples->height_per_pixel[i] * frequency;
      beds[i] += (0.7F - 0.17F * (float)octave) * mh_linearstep(1.2F, 0.5F, blur) *
                 mh_lerp(mh_sample_white_noise(BEDDING_SEED, index, octave),
                         mh_sample_white_noise(BEDDING_SEED, index + 1, octave),
                         mh_smoothstep(0.4F - mh_min(blur, 0.4F), 0.6F + mh_min(blur, 0.4F),
                                       position - (float)index));
    }
#pragma omp simd
  for (int i = 0; i < count; i++) {
    uint32_t dark_bed = samples->palette[MH_COLOUR_DARK_BED][i];
    uint32_t bed = mh_pixel_lerp(
        dark_bed, samples->palette[MH_COLOUR_SAND][i],
        (uint32_t)(int)(256 * mh_clamp(0.27F + 0.55F * beds[i] + 0.04F * weights->detail_noise[i],
                                       0, 0.9F)));
    float visibility = mh_unpack_channel(dark_bed, MH_SHIFT_STRATA);
    /* Thin soil on a slope takes the colour of the rock under it. */
    float exposure = mh_linearstep(0.1F, 0.9F,
                                   mh_hypot(samples->slope_x[i], samples->slope_y[i]) *
                                       slope_scale * samples->rockiness[i] * MH_MAX_ROCKINESS);
    tinted[0][i] = mh_pixel_lerp(samples->ground[i], bed,
                                 (uint32_t)(int)(visibility * (0.1F + 0.5F * exposure)));
    tinted[1][i] = mh_pixel_lerp(samples->palette[MH_COLOUR_SCREE][i], bed,
                                 (uint32_t)(int)(0.5F * visibility));
    tinted[2][i] = mh_pixel_lerp(samples->palette[MH_COLOUR_ROCK][i], bed,
                                 (uint32_t)(int)(0.85F * visibility));
  }
}

/* The light at each hit, in a loop of its own because a longer one would spill registers. */
typedef struct {
  float direct[MH_MAX_SPAN_LENGTH], ambient[MH_MAX_SPAN_LENGTH];
} Irradiance;

/* How much of the surface is snow or sand, which are smooth and bright. */
MH_INLINE float
get_brightness(const MhMaterialWeights *weights, int i) {
  return mh_max(weights->snow[i], 0.8F * weights->sand[i]);
}

MH_INLINE void
compute_irradiance(const MhScene *scene, const MhSurfaceSamples *restrict samples,
                   const MhMaterialWeights *restrict weights, const MhLighting lighting,
                   const bool has_water, Irradiance *restrict irradiance) {
  /* The exaggerated relief of a continent is lit softly, so that its colours stay legible. */
  float contrast = 1 / sqrtf(sqrtf(scene->slope_gain));
  float slope_scale = contrast * scene->exaggeration / scene->slope_gain;
  float emphasis = 1.3F * contrast;
  MhDirection sun = lighting.sun_direction;
  float bump_scale = mh_hypot(sun.east, sun.south);
  int count = samples->count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float land_coverage = has_water ? 1 - samples->water_coverage[i] : 1;
    float squared_slope = mh_square(samples->slope_x[i]) + mh_square(samples->slope_y[i]);
    /* Emphasises gentle slopes, so that low hills and dunes show their form. */
    float scale = slope_scale * (1 + emphasis / (1 + 25 * squared_slope));
    /* The water surface is flat, but keeps a little of the bed's shading. */
    if (has_water)
      scale *= (0.06F + 0.94F * land_coverage) * (1 - 0.7F * samples->river_coverage[i]);
    irradiance->direct[i] =
        (sun.up - scale * (sun.east * samples->slope_x[i] + sun.south * samples->slope_y[i])) /
        sqrtf(1 + scale * scale * squared_slope);
  }
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float land_coverage = has_water ? 1 - samples->water_coverage[i] : 1;
    float brightness = get_brightness(weights, i) * land_coverage;
    /* Bump mapping: the detail noise tilts the surface toward or away from the sun. */
    float bump = bump_scale * weights->detail_noise[i] * (0.09F + 0.22F * weights->rock[i]) *
                 (1 - 0.85F * brightness) * land_coverage;
    float sunlight =
        mh_smooth_max(irradiance->direct[i] - bump, 0, 0.08F) *
        mh_lerp(1, samples->sun_visibility[i], contrast * (0.55F + 0.45F * land_coverage));
    float skylight = mh_lerp(1, samples->sky_view[i], contrast * land_coverage);
    /* The first factor compresses highlights, which on snow and sand would clip. */
    irradiance->direct[i] =
        (1 - 0.48F * sunlight * brightness) * sunlight * mh_lerp(1, skylight, 0.35F);
    irradiance->ambient[i] = mh_lerp(1, skylight * skylight, lighting.occlusion_weight);
  }
}

MH_INLINE void
shade_samples(const MhShadingContext *context, const MhSurfaceSamples *restrict samples,
              const MhMaterialWeights *restrict weights, const SoilColours soil,
              const MhLighting lighting, const bool has_water, uint32_t *restrict pixels) {
  uint32_t deep_water = mh_get_climate_style(context->appearance.climate)->deep_water;
  float inverse_ramp_depth = 1 / mh_scene_get_water_ramp_depth(context->scene);
  int count = samples->count;
  Irradiance irradiance;
  compute_irradiance(context->scene, samples, weights, lighting, has_water, &irradiance);
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float water_coverage = samples->water_coverage[i];
    float river_coverage = samples->river_coverage[i];
    float detail_noise = weights->detail_noise[i];
    float depth = mh_max(samples->water_level[i] - samples->bed_height[i], 0) * inverse_ramp_depth;
    float water_opacity = (depth + 0.006F) / (depth + 0.018F);
    float deep_weight = mh_min(sqrtf(depth) * 1.25F, 1);
    float foam = 0.45F * mh_linearstep(0.003F * (1 + detail_noise), 0, depth);
    float rock_brightness =
        1 - 0.25F * mh_clamp(samples->cover_noise[i] + 0.3F * detail_noise, 0, 1);
    float albedo_scale =
        1 - detail_noise * (0.04F + 0.16F * weights->forest[i]) * (1 - get_brightness(weights, i));

    uint32_t pixel = MH_OPAQUE_ALPHA;
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
      int shift = 16 - 8 * channel;
#define CHANNEL(material) mh_unpack_channel(material, shift)
#define PALETTE(role) CHANNEL(samples->palette[MH_COLOUR_##role][i])
      float albedo = mh_lerp(CHANNEL(soil.ground[i]), PALETTE(FOREST), weights->forest[i]);
      albedo = mh_lerp(albedo, CHANNEL(soil.scree[i]), weights->scree[i]);
      albedo = mh_lerp(albedo, CHANNEL(soil.rock[i]) * rock_brightness, weights->rock[i]);
      albedo = mh_lerp(albedo, PALETTE(SAND), weights->sand[i]);
      albedo = mh_lerp(albedo, CHANNEL(SNOW_COLOUR), weights->snow[i]) * albedo_scale;
      if (has_water) {
        albedo = mh_lerp(albedo, mh_lerp(PALETTE(SHALLOW_WATER), CHANNEL(RIVER_COLOUR), 0.7F),
                         river_coverage * (1 - 0.8F * weights->snow[i]));
        float water = mh_lerp(PALETTE(SAND),
                              mh_lerp(PALETTE(SHALLOW_WATER), CHANNEL(deep_water), deep_weight),
                              water_opacity);
        albedo = mh_lerp(albedo, mh_lerp(water, CHANNEL(FOAM_COLOUR), foam), water_coverage);
      }
      float light = lighting.sun_colour[channel] * irradiance.direct[i] +
                    lighting.sky_colour[channel] * irradiance.ambient[i];
      pixel |= mh_pack_channel(albedo * sqrtf(light), shift);
#undef PALETTE
#undef CHANNEL
    }
    pixels[i] = pixel;
  }
}

/* Most spans have no water. A constant `has_water` gives those a shorter loop. */
MH_VECTORISED static void
shade_span(const MhShadingContext *context, const MhSurfaceSamples *restrict samples,
           const MhMaterialWeights *restrict weights, const SoilColours soil,
           const MhLighting lighting, uint32_t *restrict pixels) {
  if (mh_surface_samples_have_water(samples))
    shade_samples(context, samples, weights, soil, lighting, true, pixels);
  else
    shade_samples(context, samples, weights, soil, lighting, false, pixels);
}

void
mh_shade_natural(const MhShadingContext *context, const MhSurfaceSamples *samples, bool is_lit,
                 uint32_t *pixels) {
  MhMaterialWeights weights;
  mh_compute_material_weights(context, samples, &weights);
  SoilColours soil = {samples->ground, samples->palette[MH_COLOUR_SCREE],
                      samples->palette[MH_COLOUR_ROCK]};
  uint32_t tinted[3][MH_MAX_SPAN_LENGTH];
  if (!mh_scalar_field_is_constant(&context->scene->climate->channels[MH_FIELD_STRATA], 0)) {
    tint_by_bedding(context, samples, &weights, tinted);
    soil = (SoilColours){tinted[0], tinted[1], tinted[2]};
  }
  shade_span(context, samples, &weights, soil,
             is_lit ? mh_compute_lighting(context->sun_direction)
                    : (MhLighting){.sky_colour = {1, 1, 1}},
             pixels);
}
