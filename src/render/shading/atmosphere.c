#include "render/shading/atmosphere.h"

#include "base/noise.h"
#include "raster/pixel.h"

static constexpr uint32_t CLOUD_SEED = 0xC10D;

MhAtmosphere
mh_compute_atmosphere(const MhScene *scene) {
  /* Indexed by sun elevation, from 3 to 30 degrees. */
  static constexpr uint32_t ZENITH_RAMP[] = {0x40548C, 0x4C78B8, 0x5488CC};
  static constexpr uint32_t HORIZON_RAMP[] = {0xE0B8A4, 0xD8D4D0, 0xC8D8E8};
  static constexpr uint32_t GLOW_RAMP[] = {0xFFB468, 0xFFE4BC, 0xFCF8F0};
  const MhAppearance *appearance = &scene->appearance;
  float ramp_position = (float)(appearance->sun_elevation - 3) / 27;
  bool is_natural = appearance->style == MH_STYLE_NATURAL;
  MhAtmosphere atmosphere = {
      .sun_direction = mh_direction_from_angles(appearance->sun_azimuth, appearance->sun_elevation),
      .zenith_colour = mh_colour_pack(MH_SAMPLE_COLOUR_RAMP(ZENITH_RAMP, ramp_position)),
      .horizon_colour = mh_colour_pack(MH_SAMPLE_COLOUR_RAMP(HORIZON_RAMP, ramp_position)),
      .glow_colour = mh_colour_pack(MH_SAMPLE_COLOUR_RAMP(GLOW_RAMP, ramp_position)),
      .extinction =
          2.3F * mh_square((float)appearance->fog_density + 0.08F) / mh_scene_get_max_extent(scene),
      .cloud_cover = is_natural && appearance->climate != MH_CLIMATE_ARID ? 1 : 0,
      .water_reflectance = is_natural ? 1 : 0,
      .extent_x = scene->extent_x,
      .extent_y = scene->extent_y,
      .edge_fade = is_natural && !mh_scene_has_ocean(scene)
                       ? mh_linearstep(0, 0.2F, (float)appearance->fog_density)
                       : 0,
  };
  if (appearance->style == MH_STYLE_HILLSHADE) {
    atmosphere.zenith_colour = 0xC8C8C8;
    atmosphere.glow_colour = atmosphere.horizon_colour = 0xF0F0F0;
  }
  if (appearance->style == MH_STYLE_ATARI)
    atmosphere = (MhAtmosphere){};
  return atmosphere;
}

typedef struct {
  float zenith, sun_glow; /* Weights of those colours, in [0, 1]. */
} SkyWeights;

MH_INLINE SkyWeights
compute_sky_weights(const MhAtmosphere *atmosphere, MhDirection direction) {
  float sun_lobe =
      mh_square(mh_square(mh_max(mh_direction_dot(direction, atmosphere->sun_direction), 0)));
  return (SkyWeights){mh_min(1.45F * mh_soft_limit(mh_max(direction.up, 0), 0.35F) / 0.35F, 1),
                      0.4F * sun_lobe +
                          0.6F * mh_square(mh_square(mh_square(mh_square(sun_lobe))))};
}

MH_INLINE float
get_sky_channel(const MhAtmosphere *atmosphere, SkyWeights sky, int shift) {
  return mh_lerp(mh_lerp(mh_unpack_channel(atmosphere->horizon_colour, shift),
                         mh_unpack_channel(atmosphere->zenith_colour, shift), sky.zenith),
                 mh_unpack_channel(atmosphere->glow_colour, shift), sky.sun_glow);
}

MH_INLINE MhDirection
scale_direction(MhDirection direction, float factor) {
  return (MhDirection){direction.east * factor, direction.south * factor, direction.up * factor};
}

MH_VECTORISED static void
draw_sky(const MhAtmosphere atmosphere, const MhProjection projection, int column, int row,
         int count, uint32_t *restrict pixels) {
#pragma omp simd
  for (int i = 0; i < count; i++) {
    MhDirection direction = mh_projection_get_ray(&projection, column + i, row);
    direction = scale_direction(direction, 1 / sqrtf(mh_direction_dot(direction, direction)));
    SkyWeights sky = compute_sky_weights(&atmosphere, direction);
    float x = direction.east / (fabsf(direction.up) + 0.07F);
    float y = direction.south / (fabsf(direction.up) + 0.07F);
    float cloud_noise = mh_sample_fractal_noise(CLOUD_SEED, 0.55F * x, 0.55F * y) +
                        0.16F * mh_sample_fractal_noise(CLOUD_SEED, 4.1F * y, 4.1F * x);
    float cloud_opacity = atmosphere.cloud_cover * 0.75F * mh_smoothstep(0.1F, 1, cloud_noise) *
                          mh_smoothstep(0, 0.1F, direction.up);
    uint32_t pixel = MH_OPAQUE_ALPHA;
#pragma GCC unroll 3
    for (int shift = 0; shift <= 16; shift += 8)
      pixel |=
          mh_pack_channel(mh_lerp(get_sky_channel(&atmosphere, sky, shift),
                                  mh_unpack_channel(atmosphere.glow_colour, shift), cloud_opacity),
                          shift);
    pixels[i] = pixel;
  }
}

void
mh_atmosphere_draw_sky(const MhAtmosphere *atmosphere, const MhProjection *projection, int column,
                       int row, int count, uint32_t *pixels) {
  draw_sky(*atmosphere, *projection, column, row, count, pixels);
}

MH_VECTORISED static void
apply_fog(const MhAtmosphere atmosphere, const MhProjection projection,
          const MhSurfaceSamples *samples, uint32_t *restrict pixels) {
  const MhHitBuffer hits = samples->hits;
  int count = samples->count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    MhDirection direction = {hits.x[i] - projection.x, hits.y[i] - projection.y,
                             (hits.z[i] - projection.z) * projection.exaggeration};
    float distance = sqrtf(mh_direction_dot(direction, direction));
    direction = scale_direction(direction, 1 / (distance + 1e-9F));
    float fog = mh_atmosphere_compute_fog(&atmosphere, hits.x[i], hits.y[i], distance);
    SkyWeights background = compute_sky_weights(&atmosphere, direction);
    direction.up = -direction.up;
    SkyWeights reflected = compute_sky_weights(&atmosphere, direction);
    /* Fresnel term after Schlick, adapted to rough water. */
    float grazing = 1 - mh_clamp(direction.up, 0, 1);
    float reflectance = atmosphere.water_reflectance * samples->water_coverage[i] *
                        (hits.z[i] >= samples->water_level[i] - 0.01F * distance ? 1.0F : 0) *
                        (0.03F + 0.6F * grazing * mh_square(mh_square(grazing)) +
                         0.5F * mh_square(reflected.sun_glow));
    uint32_t pixel = MH_OPAQUE_ALPHA;
#pragma GCC unroll 3
    for (int shift = 0; shift <= 16; shift += 8) {
      float surface =
          mh_lerp(mh_unpack_channel(pixels[i], shift),
                  get_sky_channel(&atmosphere, reflected, shift), mh_min(reflectance, 1));
      pixel |= mh_pack_channel(mh_lerp(surface, get_sky_channel(&atmosphere, background, shift),
                                       mh_compute_channel_fog(fog, shift)),
                               shift);
    }
    pixels[i] = pixel;
  }
}

void
mh_atmosphere_apply_fog(const MhAtmosphere *atmosphere, const MhProjection *projection,
                        const MhSurfaceSamples *samples, uint32_t *pixels) {
  apply_fog(*atmosphere, *projection, samples, pixels);
}
