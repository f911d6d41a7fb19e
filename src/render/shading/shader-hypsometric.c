#include "render/shading/shader-hypsometric.h"

#include "raster/pixel.h"
#include "settings/atari-palette.h"

static constexpr int RAMP_SIZE = 1024;

/* The ramps are tables of pixels, so that a vector loop can index them. */
typedef struct {
  uint32_t land[RAMP_SIZE], water[RAMP_SIZE];
  uint32_t river;          /* 0xRRGGBB, or 0 to omit rivers. */
  float contrast;          /* Strength of the hillshade. */
  float shadow_blue_shift; /* Blue tint of slopes that only the sky lights. */
} RampStyle;

/* init_ramps() fills the ramps once. */
static RampStyle ramp_styles[MH_STYLE_COUNT] = {
    [MH_STYLE_HYPSOMETRIC] = {.river = 0x5498CC, .contrast = 0.46F, .shadow_blue_shift = 0.13F},
    [MH_STYLE_ATLAS] = {.river = 0x4C94CC, .contrast = 0.24F, .shadow_blue_shift = 0.1F},
    [MH_STYLE_HILLSHADE] = {.contrast = 0.6F},
};

static float
quantise_fraction(float fraction, float step_count) {
  return mh_min(floorf(fraction * step_count), step_count - 1) / (step_count - 1);
}

static gpointer
init_ramps(gpointer) {
  static constexpr uint32_t HYPSOMETRIC_LAND[] = {0x5C9060, 0x74A064, 0x94AC68, 0xB4B870,
                                                  0xC8B874, 0xC4A46C, 0xB48C64, 0xA47C64,
                                                  0xA4908C, 0xC4C0C0, 0xF0F0F4};
  static constexpr uint32_t HYPSOMETRIC_WATER[] = {0x84BEC8, 0x589EBE, 0x3E80AE, 0x306A9E,
                                                   0x26588E};
  static constexpr uint32_t ATLAS_LAND[] = {0xA4C898, 0xC4D8A4, 0xE8E8B4, 0xF0DCA4, 0xE4C490,
                                            0xD4AC84, 0xC8A490, 0xDCD0CC, 0xFCFCFC};
  static constexpr uint32_t ATLAS_WATER[] = {0xD4ECF4, 0xB4D8EC, 0x90C0E0};
  for (int i = 0; i < RAMP_SIZE; i++) {
    float fraction = (float)i / (RAMP_SIZE - 1);
    ramp_styles[MH_STYLE_HYPSOMETRIC].land[i] = mh_colour_pack(MH_SAMPLE_COLOUR_RAMP(
        HYPSOMETRIC_LAND, quantise_fraction(fraction, MH_CREATION_BAND_COUNT)));
    ramp_styles[MH_STYLE_HYPSOMETRIC].water[i] =
        mh_colour_pack(MH_SAMPLE_COLOUR_RAMP(HYPSOMETRIC_WATER, fraction));
    ramp_styles[MH_STYLE_ATLAS].land[i] =
        mh_colour_pack(MH_SAMPLE_COLOUR_RAMP(ATLAS_LAND, powf(fraction, 0.8F)));
    ramp_styles[MH_STYLE_ATLAS].water[i] =
        mh_colour_pack(MH_SAMPLE_COLOUR_RAMP(ATLAS_WATER, quantise_fraction(fraction, 5)));
    ramp_styles[MH_STYLE_HILLSHADE].land[i] = 0x010101U * (uint32_t)mh_lerp(164, 184, fraction);
    ramp_styles[MH_STYLE_HILLSHADE].water[i] = 0x010101U * (uint32_t)mh_lerp(112, 88, fraction);
    ramp_styles[MH_STYLE_ATARI].land[i] = mh_atari_colour_to_pixel(
        mh_creation_palette[MH_CREATION_FIRST_BAND + i * MH_CREATION_BAND_COUNT / RAMP_SIZE],
        false);
    ramp_styles[MH_STYLE_ATARI].water[i] =
        mh_atari_colour_to_pixel(mh_creation_palette[MH_CREATION_WATER], false);
  }
  return nullptr;
}

MH_INLINE int
get_ramp_index(float fraction) {
  return (int)(mh_clamp(fraction, 0, 1) * (RAMP_SIZE - 1));
}

MH_INLINE void
shade_samples(const MhShadingContext *context, const MhSurfaceSamples *restrict samples,
              bool is_lit, const bool has_water, const bool has_tints, uint32_t *restrict pixels) {
  const MhScene *scene = context->scene;
  const RampStyle *style = &ramp_styles[context->appearance.style];
  MhRange ramp = context->appearance.style == MH_STYLE_ATARI ? mh_scene_get_land_range(scene)
                                                             : scene->colour_ramp_range;
  float inverse_ramp_span = 1 / (ramp.max - ramp.min);
  float inverse_ramp_depth = 1 / mh_scene_get_water_ramp_depth(scene);
  MhDirection sun = context->sun_direction;
  float slope_scale = scene->exaggeration / scene->slope_gain;
  /* Flat terrain keeps its ramp colour at any sun position. */
  float contrast = is_lit ? style->contrast / mh_max(sun.up, 0.6F) : 0;
  float occlusion_weight = is_lit ? 0.25F : 0;
  float shadow_blue_shift = style->shadow_blue_shift;
  uint32_t river = style->river;
  float river_weight = river ? 1 : 0;
  int count = samples->count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float slope_x = slope_scale * samples->slope_x[i];
    float slope_y = slope_scale * samples->slope_y[i];
    float diffuse = (sun.up - sun.east * slope_x - sun.south * slope_y) /
                    sqrtf(1 + slope_x * slope_x + slope_y * slope_y);
    diffuse = mh_lerp(mh_min(diffuse, 0.25F * diffuse), diffuse, samples->sun_visibility[i]);
    float light = mh_max(
        contrast * (diffuse - sun.up) + occlusion_weight * (samples->sky_view[i] - 1), -0.68F);
    float depth =
        sqrtf(mh_max(samples->water_level[i] - samples->bed_height[i], 0) * inverse_ramp_depth);
    uint32_t land =
        style->land[get_ramp_index((samples->bed_height[i] - ramp.min) * inverse_ramp_span)];
    if (has_tints)
      land = mh_pixel_lerp(land, samples->ground[i], samples->ground[i] >> 24);
    uint32_t water = style->water[get_ramp_index(depth)];
    float river_coverage = river_weight * samples->river_coverage[i];
    float water_coverage = samples->water_coverage[i];
    light *= !has_water ? 1 : (1 - 0.6F * river_coverage) * (1 - 0.88F * water_coverage);
    uint32_t pixel = MH_OPAQUE_ALPHA;
#pragma GCC unroll 3
    for (int shift = 0; shift <= 16; shift += 8) {
      float albedo = mh_unpack_channel(land, shift);
      if (has_water)
        albedo = mh_lerp(mh_lerp(albedo, mh_unpack_channel(river, shift), river_coverage),
                         mh_unpack_channel(water, shift), water_coverage);
      pixel |= mh_pack_channel(
          albedo * (1 + light * (1 + shadow_blue_shift * (float)(shift - 8) / 8)), shift);
    }
    pixels[i] = pixel;
  }
}

/* Most spans have no water. A constant `has_water` gives those a shorter loop. */
MH_VECTORISED static void
shade_span(const MhShadingContext *context, const MhSurfaceSamples *restrict samples, bool is_lit,
           uint32_t *restrict pixels) {
  if (context->scene->ground_map.image)
    shade_samples(context, samples, is_lit, true, true, pixels);
  else if (mh_surface_samples_have_water(samples))
    shade_samples(context, samples, is_lit, true, false, pixels);
  else
    shade_samples(context, samples, is_lit, false, false, pixels);
}

void
mh_shade_hypsometric(const MhShadingContext *context, const MhSurfaceSamples *samples, bool is_lit,
                     uint32_t *pixels) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, init_ramps, nullptr);
  shade_span(context, samples, is_lit, pixels);
}
