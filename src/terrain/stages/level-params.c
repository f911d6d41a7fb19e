#include "terrain/stages/level-params.h"

#include "terrain/stages/dem-blend.h"

/* Finer levels retain the heights of their parent samples, so that a larger export matches. */
constexpr int LAST_UNCONSTRAINED_LEVEL = 10;

/* In m/m. Landslides keep soil-covered mountain slopes near 34 degrees. */
constexpr float THRESHOLD_SLOPE = 0.68F;

float
mh_get_submergence_depth(const MhBuildContext *context, int level) {
  return 0.12F * context->height_scale * exp2f(-0.5F * (float)(level - MH_FIRST_LEVEL));
}

/* What a level forms, given its cell size. All are in [0, 1]. */
typedef struct {
  float valley;      /* 1 where it forms main valleys, and 0 where it only adds gullies to them. */
  float channel;     /* 0 where cells are much narrower than a hillslope, which has no channels. */
  float postglacial; /* Low where streams have had little time to dissect what ice has shaped. */
  float maturity;    /* From the erosion setting. */
} ProcessWeights;

static ProcessWeights
compute_process_weights(const MhLandformParams *landforms, float cell_size) {
  float spacing = landforms->valley_spacing;
  return (ProcessWeights){
      .valley = mh_log_smoothstep(spacing / 40, spacing / 2, cell_size),
      .channel = mh_get_channel_density(log2f(cell_size / landforms->hillslope_length), 0),
      .postglacial = 1 - 0.85F * mh_min(1.2F * sqrtf(landforms->glaciers), 1) *
                             mh_log_smoothstep(spacing / 50, spacing / 150, cell_size),
      .maturity = mh_linearstep(0, 0.4F, landforms->erosion),
  };
}

static float
compute_slope_gain(const MhLandformParams *landforms, ProcessWeights weights) {
  /* With few octaves between the main valleys and the hillslopes, each must add more. */
  float compression =
      1 + mh_log_smoothstep(70, 20, landforms->valley_spacing / landforms->hillslope_length);
  float gully_gain = 0.85F * compression * (1 - 0.3F * landforms->strata);
  return mh_lerp(gully_gain, 1.9F, weights.valley) * mh_lerp(0.45F, 1, weights.channel) *
         mh_linearstep(-0.3F, 0.75F, landforms->erosion);
}

static MhStreamPowerParams
compute_erosion_params(const MhBuildContext *context, int level, ProcessWeights weights) {
  bool is_coarse = level < MH_BASE_LEVEL;
  /* Coarse levels must establish new channels; fine levels only adjust inherited ones. */
  int sweep_count = is_coarse ? 6 : MAX(4 - (level - MH_BASE_LEVEL), 2);
  return (MhStreamPowerParams){
      .sweep_count = weights.maturity > 0 ? sweep_count : 0,
      .talus_slope = 2.5F,
      .hillslope_area = mh_lerp(36, 6, weights.valley),
      .channel_threshold_area = 90,
      .hillslope_retention = mh_lerp(1, 0.065F, sqrtf(weights.maturity)),
      .channel_retention = mh_lerp(1, is_coarse ? 0.14F : 0.18F, weights.maturity),
      .max_ridge_uplift = 3.5F,
      .creep_weight = 0.2F,
      .mean_blur_passes = 14,
      .min_mean_height = context->base_level - 0.15F * mh_get_submergence_depth(context, level),
      .routing = {.direction_jitter = 0.8F},
  };
}

/* Whether the level adds detail to measured heights, or to those of the default resolution. */
static bool
retains_parent_heights(const MhBuildContext *context, int level, float cell_size) {
  const MhTerrainSpec *spec = context->spec;
  if (level > LAST_UNCONSTRAINED_LEVEL)
    return true;
  if (spec->base_dem)
    return mh_get_dem_synthesis_weight(context, cell_size) > 0;
  return mh_terrain_spec_uses_exemplar(spec) &&
         cell_size < 0.7 * mh_terrain_spec_get_exemplar_scale(spec) *
                         spec->exemplar->heights->geometry.cell_size;
}

MhLevelParams
mh_compute_level_params(const MhLandformParams *landforms, int level) {
  const MhBuildContext *context = landforms->context;
  float cell_size = ldexpf(context->max_extent, -level);
  float spacing = landforms->valley_spacing;
  ProcessWeights weights = compute_process_weights(landforms, cell_size);
  /* Most of a continent is far below the relief of its ranges. */
  float typical_slope = context->relief / mh_max(spacing, 6 * cell_size) *
                        mh_lerp(1, 0.35F, context->continent_weight);
  MhLevelParams params = {
      .warp_amplitude =
          2.7F * mh_lerp(0.7F, 1, weights.channel) * mh_lerp(0.4F, 1, weights.postglacial),
      .noise_amplitude = mh_lerp(0.5F, 0.2F, weights.maturity),
      .slope_gain = compute_slope_gain(landforms, weights),
      /* Roughness mostly affects fine levels, so that changing it does not move large valleys. */
      .roughness_weight = 1 - 0.75F * weights.valley,
      /* A plateau is dissected at a gentler slope than usual, and a basin at a steeper one. */
      .full_gain_slope =
          0.45F * (1 - 0.6F * landforms->mesas + 1.5F * landforms->faults) * typical_slope + 1e-9F,
      /* Soil evens out the differences of the rock beneath. */
      .strength_variation = 0.16F * mh_log_smoothstep(8, 50, cell_size / landforms->scale) + 0.08F,
      .min_slope = 0.02F * typical_slope,
      /* A wide cell averages over whole valleys, so its slope stays below the threshold. */
      .max_slope = THRESHOLD_SLOPE / sqrtf(1 + 4 * cell_size / spacing),
      .erosion_weight = mh_lerp(1.35F * weights.postglacial, 1.5F, weights.valley),
      .channel_octave = log2f(cell_size / landforms->hillslope_length),
      .erosion = compute_erosion_params(context, level, weights),
  };
  if (retains_parent_heights(context, level, cell_size)) {
    params.warp_amplitude *= level > LAST_UNCONSTRAINED_LEVEL ? 0 : 0.5F;
    /* A level's change grows with its cell size, and must stay under 0.5% of the relief. */
    params.parent_height_weight = mh_max(1 - 0.007F * context->relief / cell_size, 0.65F);
  }
  return params;
}
