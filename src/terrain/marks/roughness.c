#include "terrain/marks/roughness.h"

#include "base/i18n.h"
#include "base/noise.h"

/* Distance in radii at which the weight of a mark is 0. It is 1 at MH_GUARANTEE_RADIUS. */
constexpr float OUTER_RADIUS = 1.6F;

typedef struct {
  MhGrid *roughness;
  float radius, amount;
  uint32_t seed;
} RoughnessBlend;

static void
blend_roughness(const MhCellSample *cell, void *user_data) {
  const RoughnessBlend *blend = user_data;
  float edge_noise = 0.2F * (1 + mh_sample_perlin_noise(blend->seed, cell->x / blend->radius,
                                                        cell->y / blend->radius));
  float weight = mh_smoothstep(OUTER_RADIUS - mh_max(edge_noise, 0), MH_GUARANTEE_RADIUS,
                               cell->normalised_distance);
  float *roughness = &blend->roughness->samples[cell->index];
  *roughness = mh_lerp(*roughness, blend->amount, weight);
}

MhGrid *
mh_rasterise_roughness(const MhBuildContext *context, const MhGridGeometry *grid_geometry) {
  MhGrid *roughness = nullptr;
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (feature->mark_class->kind != MH_MARK_ROUGHNESS ||
        !mh_grid_window_has_min_size(
            mh_mark_geometry_get_window(feature->geometry, grid_geometry, OUTER_RADIUS), 1))
      continue;
    if (!roughness)
      roughness = mh_grid_new_filled(*grid_geometry, (float)context->spec->roughness);
    RoughnessBlend blend = {
        .roughness = roughness,
        .radius = feature->radius,
        .amount = (float)feature->mark->amount,
        .seed = mh_build_context_get_seed(context, MH_NOISE_OUTLINE, MH_MARK_ROUGHNESS)};
    mh_mark_geometry_foreach_cell(feature->geometry, grid_geometry, OUTER_RADIUS, blend_roughness,
                                  &blend);
  }
  return roughness;
}

static const MhMarkToolInfo tools[] = {
    {.name = "roughness",
     .key = "r",
     .label = N_("Roughness"),
     .undo_label = N_("Paint Roughness"),
     .hint = N_("Paint where the terrain should be rougher or smoother."),
     .radius_fraction = 0.07,
     .amount = 1},
    {},
};

const MhMarkClass mh_roughness_class = {
    .kind = MH_MARK_ROUGHNESS,
    .name = "roughness",
    .label = N_("Roughness"),
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .has_amount = true,
    .is_closable = true,
    .amount_label = N_("Roughness"),
    .amount_help = N_("From smooth and rounded to steep and craggy"),
    .tools = tools,
    .colour = {0.9F, 0.8F, 1},
    .influence_radius = 2,
};
