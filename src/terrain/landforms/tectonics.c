#include "terrain/landforms/tectonics.h"

#include "base/noise.h"
#include "raster/filter.h"
#include "terrain/marks/shape.h"

/* In valley spacings. */
constexpr float FAULT_SPACING = 8;
constexpr float FOLD_SPACING = 3;

/* As a fraction of the shorter side of the map. */
constexpr float CRATER_RADIUS = 0.06F;

/* A structure added to a later level would be missing at the default resolution. */
constexpr int LAST_LEVEL = 9;

/* In m at a landform scale of 1. Closer valleys do not make narrower belts. */
constexpr float MIN_BELT_SPACING = 4000;

/* The lattice spacing in cells of the belts that one level adds. */
constexpr float BELT_CELLS = 13;

/* `field.azimuth` is relative to the strike. */
static MhGrid *
rasterise_noise(const MhLandformParams *params, MhLandformNoise use, int variant,
                const MhGrid *heights, MhNoiseField field) {
  field.azimuth += params->azimuth;
  return mh_landform_params_rasterise_noise(params, use, variant, &heights->geometry, field);
}

/* The coordinate in m across the strike, of the sample at `index`. */
static float
get_cross_strike_position(const MhLandformParams *params, const MhGridGeometry *geometry,
                          size_t index) {
  MhDisc point = mh_disc_from_index(geometry, (int)index, 0);
  return point.x * cosf(params->azimuth) + point.y * sinf(params->azimuth);
}

/* Scales the height above the base level, so that coasts and lowlands stay, and uplands divide into
 * ranges and basins. */
static void
apply_belts(const MhLandformParams *params, MhGrid *heights, int level) {
  const MhBuildContext *context = params->context;
  float wavelength = BELT_CELLS * (float)heights->geometry.cell_size;
  float strength =
      0.75F * (1 - params->mesas) *
      (1 - 0.7F * mh_max(params->faults, mh_max(params->folds, params->karst))) *
      mh_log_smoothstep(
          5, 16, wavelength / mh_max(params->valley_spacing, MIN_BELT_SPACING * params->scale));
  if (strength == 0)
    return;
  g_autoptr(MhGrid) noise = rasterise_noise(
      params, MH_LANDFORM_NOISE_BELTS, level, heights,
      (MhNoiseField){.wavelength = wavelength,
                     .elongation = 3,
                     .octave_count = 2,
                     .azimuth =
                         0.5F * mh_sample_white_noise(
                                    mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_BELTS, 0),
                                    level, 0)});
  g_autoptr(MhGrid) smoothed = mh_grid_copy(heights);
  mh_grid_blur(smoothed, 5);
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++) {
    /* A belt follows a zero contour of the noise, so it is long and continuous. */
    float axis_distance = fabsf(noise->samples[i] + 0.12F);
    /* Sediment buries the relief of a basin. */
    float burial = strength * mh_smoothstep(0.15F, 0.4F, axis_distance);
    if (mh_min(heights->samples[i], smoothed->samples[i]) > context->base_level)
      heights->samples[i] = mh_lerp(heights->samples[i], smoothed->samples[i], burial);
    float above_base = mh_max(heights->samples[i] - context->base_level, 0);
    float range = mh_smooth_max(1.2F - 5 * axis_distance, 0, 0.15F) - 0.5F;
    /* The crust supports only so high a range. */
    float headroom = range > 0 ? mh_max(1 - above_base / (1.7F * context->relief + 1), 0.05F) : 1;
    heights->samples[i] +=
        strength * range * headroom * mh_soft_limit(above_base, 4 * context->relief + 1);
  }
}

/* Each block rises steeply from its fault and descends gently to the next basin. */
static void
apply_faults(const MhLandformParams *params, MhGrid *heights, float spacing) {
  const MhBuildContext *context = params->context;
  g_autoptr(MhGrid) bends =
      rasterise_noise(params, MH_LANDFORM_NOISE_FAULTS, 0, heights,
                      (MhNoiseField){.wavelength = spacing, .elongation = 1.8F, .octave_count = 4});
  g_autoptr(MhGrid) throws = rasterise_noise(
      params, MH_LANDFORM_NOISE_FAULTS, 1, heights,
      (MhNoiseField){.wavelength = 0.6F * spacing, .elongation = 2.2F, .octave_count = 3});
  g_autoptr(MhGrid) provinces =
      rasterise_noise(params, MH_LANDFORM_NOISE_FAULTS, 3, heights,
                      (MhNoiseField){.wavelength = 4 * spacing, .elongation = 2});
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++) {
    float phase = 2.2F * provinces->samples[i] +
                  get_cross_strike_position(params, &heights->geometry, i) / spacing +
                  0.6F * bends->samples[i];
    phase -= floorf(phase);
    float block = mh_min(phase / 0.3F, (1 - phase) / 0.7F) *
                      mh_clamp(0.85F + 0.5F * throws->samples[i], 0, 1.2F) +
                  0.22F * throws->samples[i] +
                  0.45F * provinces->samples[i] * context->continent_weight;
    float uplift = 0.24F * mh_max(block, 0) + 0.5F * mh_smoothstep(0.45F, 0.75F, block) * block +
                   0.3F * mh_max(block - 0.5F, 0);
    heights->samples[i] +=
        params->faults * (1 - 0.35F * context->continent_weight) * context->relief * uplift *
        mh_smoothstep(0, 0.03F * context->height_scale, heights->samples[i] - context->base_level);
  }
}

MhGrid *
mh_compute_fold_surface(const MhLandformParams *params, const MhGridGeometry *geometry) {
  float spacing = FOLD_SPACING * params->valley_spacing;
  MhGrid *surface = mh_noise_field_rasterise(
      (MhNoiseField){.seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_FOLDS, 0),
                     .wavelength = spacing,
                     .elongation = mh_lerp(2, 4.5F, params->folds),
                     .azimuth = params->azimuth},
      geometry);
  for (size_t i = 0; i < mh_grid_count_samples(surface); i++)
    surface->samples[i] *= mh_lerp(0.45F, 0.6F, params->folds) * spacing;
  return surface;
}

/* A ridge stands wherever a hard bed crops out, so ridges are contours of the fold surface: they
 * run in parallel and turn sharply where a fold plunges. */
static void
apply_folds(const MhLandformParams *params, MhGrid *heights) {
  const MhBuildContext *context = params->context;
  g_autoptr(MhGrid) surface = mh_compute_fold_surface(params, &heights->geometry);
  g_autoptr(MhGrid) variation = rasterise_noise(
      params, MH_LANDFORM_NOISE_FOLDS, 2, heights,
      (MhNoiseField){
          .wavelength = 1.5F * params->valley_spacing, .elongation = 2, .octave_count = 3});
  float bed_spacing = 0.5F * params->valley_spacing;
  uint32_t seed = mh_landform_params_get_seed(params, MH_LANDFORM_NOISE_FOLDS, 1);
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++) {
    float position = surface->samples[i] / bed_spacing + 0.25F * variation->samples[i];
    float phase = position - floorf(position);
    float hardness = 0.55F + 0.55F * mh_sample_white_noise(seed, mh_floor_to_int(position), 0);
    float width = 0.4F + 0.55F * hardness;
    float ridge = mh_max(mh_min(phase / 0.65F, (width - phase) / 0.35F) / width, 0);
    hardness *= 1 + 0.5F * variation->samples[i];
    heights->samples[i] +=
        params->folds * context->relief * hardness * ridge * (0.3F + 0.7F * ridge) *
        mh_smoothstep(0, 0.03F * context->height_scale, heights->samples[i] - context->base_level);
  }
}

/* The summit of the volcano base shape collapses into a crater. */
static void
apply_crater(const MhLandformParams *params, MhGrid *heights) {
  const MhTerrainSpec *spec = params->context->spec;
  float radius = CRATER_RADIUS * (float)MIN(spec->extent_x, spec->extent_y);
  g_autoptr(MhGrid) noise = rasterise_noise(params, MH_LANDFORM_NOISE_FAULTS, 2, heights,
                                            (MhNoiseField){.wavelength = 1.5F * radius});
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++) {
    MhDisc point = mh_disc_from_index(&heights->geometry, (int)i, 0);
    float distance =
        mh_hypot(point.x - (float)spec->extent_x / 2, point.y - (float)spec->extent_y / 2) /
        radius * (1 + 0.2F * noise->samples[i]);
    heights->samples[i] -= 0.3F * mh_max(heights->samples[i] - params->context->base_level, 0) *
                           mh_max(1 - mh_square(distance * distance), 0);
  }
}

/* A structure that just misses LAST_LEVEL is added there, although that hardly resolves it. */
static int
find_structure_level(const MhLandformParams *params, float cell_size) {
  int level = mh_landform_params_find_level(params, cell_size);
  return level == LAST_LEVEL + 1 ? LAST_LEVEL : level;
}

void
mh_apply_tectonics(const MhLandformParams *params, MhGrid *heights, int level) {
  if (params->context->spec->base_dem || params->context->spec->exemplar || level > LAST_LEVEL)
    return;
  apply_belts(params, heights, level);
  if (params->context->spec->base_shape == MH_BASE_SHAPE_VOLCANO && !params->context->spec->mask &&
      level == MH_BASE_LEVEL - 1)
    apply_crater(params, heights);
  float fault_spacing =
      mh_min(FAULT_SPACING * params->valley_spacing, 0.7F * params->context->max_extent);
  if (params->faults > 0 && level == find_structure_level(params, fault_spacing / 14))
    apply_faults(params, heights, fault_spacing);
  if (params->folds > 0 && level == find_structure_level(params, params->valley_spacing / 9))
    apply_folds(params, heights);
}
