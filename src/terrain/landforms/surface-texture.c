#include "terrain/landforms/surface-texture.h"

#include "base/noise.h"
#include "raster/filter.h"
#include "raster/upsample.h"

/* In cells: the mean distance between the hard beds that a level introduces. Each bed is sharpened
 * by this many levels. */
constexpr float BED_SPACING_CELLS = 9;
constexpr int BED_LEVEL_COUNT = 3;

/* At the resolution of the heights. */
typedef struct {
  MhGrid *slopes;
  MhGrid *rock_cover; /* The fraction of bare rock. */
  MhGrid *unevenness; /* A factor on all roughness, about 1; 0 on sediment. */
  MhGrid *bedding;    /* How much hard beds stand out, in [0, 1]. */
} Weights;

static void
clear_weights(Weights *weights) {
  mh_grid_unref(weights->slopes);
  mh_grid_unref(weights->rock_cover);
  mh_grid_unref(weights->unevenness);
  mh_grid_unref(weights->bedding);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Weights, clear_weights)

/* Maps the hardness of a rock unit to another of its properties, in [0, 1], that is unrelated. */
MH_INLINE float
derive_property(float hardness, float frequency) {
  float phase = frequency * hardness + 0.3F;
  return fabsf(2 * (phase - (float)mh_floor_to_int(phase)) - 1);
}

MH_VECTORISED static Weights
compute_weights(const MhLandformParams *params, const MhSurfaceFields *fields, uint32_t seed) {
  const MhGridGeometry *geometry = &fields->slopes->geometry;
  float cell_size = (float)geometry->cell_size;
  g_autoptr(MhGrid) rock_cover = mh_grid_new(*geometry);
  g_autoptr(MhGrid) bedding = mh_grid_new(*geometry);
  g_autoptr(MhGrid) unevenness =
      mh_noise_field_rasterise((MhNoiseField){.seed = seed, .wavelength = 9 * cell_size}, geometry);
  float *restrict rock = rock_cover->samples;
  float *restrict uneven = unevenness->samples;
  float *restrict bedded = bedding->samples;
  const float *slopes = fields->slopes->samples;
  const float *roughness = fields->roughness->samples;
  const float *hardness = fields->hardness->samples;
  /* Wide cells average cliffs with the slopes around them. */
  float slope_factor = 1 + 0.6F * mh_log_smoothstep(0.1F, 3, cell_size / params->hillslope_length);
  /* Ice strips soil, and leaves knobs of rock even on gentle slopes. */
  float scouring = sqrtf(params->glaciers);
  float folds = params->folds;
  size_t count = mh_grid_count_samples(rock_cover);
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float slope = slope_factor * slopes[i];
    float patch = uneven[i];
    /* Soil stays on slopes up to about its angle of repose. */
    rock[i] = mh_smoothstep(0.75F, 1.05F,
                            slope + 0.12F * scouring + 0.25F * hardness[i] + 0.25F * patch +
                                0.6F * (roughness[i] - 0.5F));
    float steepness = mh_soft_limit(2 * slope, 1) * mh_smoothstep(0, 0.08F, slope);
    /* Talus is smooth, and lies on the slopes just below those of bare rock. */
    float talus = scouring * mh_smoothstep(0.4F, 0.65F, slope) * (1 - rock[i]);
    uneven[i] = steepness * (1 - talus) *
                (0.3F + 1.1F * mh_square(derive_property(hardness[i], 1.7F)) + 0.4F * scouring) *
                mh_square(mh_max(1 + 0.9F * patch, 0)) * 2 * roughness[i];
    bedded[i] = mh_clamp(1 - 1.2F * patch, 0, 1.3F) *
                mh_max(mh_smoothstep(0.35F, 0.8F, derive_property(hardness[i], 1.1F)) *
                           (0.6F * steepness + 0.6F * rock[i]),
                       folds * mh_min(4 * slope, 0.9F));
  }
  return (Weights){.slopes = mh_grid_upsample_2x_linear(fields->slopes),
                   .rock_cover = mh_grid_upsample_2x_linear(rock_cover),
                   .unevenness = mh_grid_upsample_2x_linear(unevenness),
                   .bedding = mh_grid_upsample_2x_linear(bedding)};
}

/* The ledge of the nearest bed of one set. `position` is in bed spacings, and `width` in the same.
 */
MH_INLINE float
sample_ledge(uint32_t seed, float position, float width) {
  int bed = mh_floor_to_int(position);
  int bits = (int)(mh_hash_position(seed, bed, 0) >> 8);
  float offset = (position - (float)bed - 0.3F - 0.4F * (float)(bits & 255) / 256) / width;
  float strength = (float)(bits >> 8) / 65536;
  return strength * strength * (offset + 0.5F) * mh_square(mh_max(1 - offset * offset / 4, 0));
}

/* Hard beds crop out as ledges and flatirons, and fractures as furrows. */
MH_VECTORISED static void
add_rock_structure(const MhLandformParams *params, const MhSurfaceFields *fields,
                   const Weights *weights, MhGrid *heights, int level) {
  const MhGridGeometry *geometry = &heights->geometry;
  float cell_size = (float)geometry->cell_size;
  uint32_t seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_TEXTURE, level);
  uint32_t bed_seed =
      mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_BEDDING, 0) + (uint32_t)level;
  float azimuth = 3 * mh_sample_white_noise(seed, 0, 0);
  g_autoptr(MhGrid) beds = mh_grid_upsample_2x_linear(fields->fold_surface);
  g_autoptr(MhGrid) knobs = mh_noise_field_rasterise(
      (MhNoiseField){.seed = seed + 1, .wavelength = 3.1F * cell_size, .azimuth = azimuth},
      geometry);
  g_autoptr(MhGrid) coarse_fractures =
      mh_noise_field_rasterise((MhNoiseField){.seed = seed + 2,
                                              .wavelength = 70 * cell_size,
                                              .elongation = 4,
                                              .octave_count = 2,
                                              .azimuth = azimuth},
                               &fields->slopes->geometry);
  g_autoptr(MhGrid) fractures = mh_grid_upsample_2x_linear(coarse_fractures);

  float dip_factor = 1 - mh_min(1.2F * mh_max(params->strata, params->mesas), 0.97F);
  float bed_frequency = 1 / (BED_SPACING_CELLS * cell_size);
  /* Beds and crags are small beside the main valleys. */
  float structure_height = mh_soft_limit(
      cell_size, mh_min(params->valley_spacing / 12, 0.25F * params->context->height_scale));
  /* Creep erases hummocks that are much shorter than a hillslope. */
  float hummock_height =
      0.2F * cell_size *
      mh_lerp(0.15F, 1, mh_log_smoothstep(0.06F, 0.25F, cell_size / params->hillslope_length));
  float *restrict output = heights->samples;
  const float *rock = weights->rock_cover->samples;
  const float *uneven = weights->unevenness->samples;
  const float *bedded = weights->bedding->samples;
  const float *bed = beds->samples;
  const float *knob = knobs->samples;
  const float *fracture = fractures->samples;
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float position = (output[i] + dip_factor * bed[i]) * bed_frequency + 0.03F * knob[i];
    float ledges = 0;
#pragma GCC unroll 3
    for (int age = 0; age < BED_LEVEL_COUNT; age++)
      ledges += sample_ledge(bed_seed - (uint32_t)age, position / (float)(1 << age),
                             0.15F / (float)(1 << age));
    float furrow = mh_max(1 - 36 * fabsf(fracture[i] + 0.015F * knob[i]), 0);
    output[i] +=
        hummock_height * mh_soft_limit(uneven[i], 1.5F) * knob[i] +
        structure_height * (bedded[i] * ledges - 0.5F * rock[i] * uneven[i] * furrow +
                            rock[i] * (0.35F + 0.15F * uneven[i]) * (0.3F - fabsf(knob[i])));
  }
}

/* Diffusion rounds soil-covered crests and fills hollows, while streams keep the sharpest creases
 * open, and rock keeps its edges. */
MH_VECTORISED static void
apply_creep(const MhLandformParams *params, const Weights *weights, MhGrid *heights) {
  constexpr float SOIL_CREEP = 0.8F;
  constexpr float ROCK_CREEP = 0.15F;
  constexpr float CREASE_CREEP = 0.15F;
  float cell_size = (float)heights->geometry.cell_size;
  g_autoptr(MhGrid) blurred = mh_grid_copy(heights);
  mh_grid_blur(blurred, cell_size < 0.12F * params->hillslope_length ? 2 : 1);
  float *restrict output = heights->samples;
  const float *means = blurred->samples;
  const float *rock = weights->rock_cover->samples;
  const float *slope = weights->slopes->samples;
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float concavity = means[i] - output[i];
    float crease_weight = mh_smoothstep(0.05F, 0.2F, concavity / (cell_size * slope[i] + 1e-6F));
    output[i] +=
        concavity * mh_lerp(mh_lerp(SOIL_CREEP, ROCK_CREEP, rock[i]), CREASE_CREEP, crease_weight);
  }
}

/* Mounds and pits that are about as small as a cell, and a few boulders. */
MH_VECTORISED static void
add_grain(const MhLandformParams *params, const Weights *weights, MhGrid *heights, int level) {
  const MhGridGeometry *geometry = &heights->geometry;
  uint32_t seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_TEXTURE, -level);
  float cell_size = (float)geometry->cell_size;
  /* In m: boulders are up to a few metres wide, whatever the scale of the landforms. */
  float boulder_height = 0.25F * cell_size * mh_log_smoothstep(8, 2, cell_size);
  /* Roots and burrows roughen any soil at this scale. */
  float soil_grain = 0.6F * mh_log_smoothstep(20, 1, cell_size) *
                     mh_min(80 * params->context->relief / params->valley_spacing, 1) *
                     (1 - params->dunes);
  int origin_column = mh_grid_geometry_get_origin_column(geometry);
  int origin_row = mh_grid_geometry_get_origin_row(geometry);
  int column_count = geometry->column_count;
  for (int row = 0; row < geometry->row_count; row++) {
    float *restrict output = mh_grid_get_row(heights, row);
    const float *uneven = mh_grid_get_row(weights->unevenness, row);
#pragma omp simd
    for (int i = 0; i < column_count; i++) {
      float noise = mh_sample_white_noise(seed, origin_column + i, origin_row + row);
      float boulder = mh_clamp(100 * (noise - 1) + mh_square(uneven[i]), 0, 1.5F);
      output[i] +=
          0.045F * cell_size * (soil_grain + mh_soft_limit(1.5F * uneven[i], 1.5F)) * noise +
          boulder_height * boulder;
    }
  }
}

void
mh_apply_surface_texture(const MhLandformParams *params, const MhSurfaceFields *fields,
                         MhGrid *heights, int level) {
  g_auto(Weights) weights = compute_weights(
      params, fields, mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_DISSECTION, -level));
  add_rock_structure(params, fields, &weights, heights, level);
  apply_creep(params, &weights, heights);
  add_grain(params, &weights, heights, level);
}
