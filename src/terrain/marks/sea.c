/* The sea mark: terrain below sea level. */
#include "base/i18n.h"
#include "terrain/marks/bounds-tile.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/shape.h"

static float
get_shape_height(const MhShape *shape, const MhShapeSample *sample) {
  float depth = mh_min(0.4F * shape->context->height_scale, 0.2F * shape->feature->radius);
  return mh_apply_shore_profile(sample->height, shape->context->base_level, depth,
                                mh_shape_get_shore_distance(shape, sample, 1.08F));
}

static void
apply_shape(const MhBuildContext *context, const MhFeature *sea, const MhGrid *, MhGrid *output) {
  MhShape shape = {.context = context,
                   .feature = sea,
                   .get_height = get_shape_height,
                   .outline_frequency = 0.7F};
  mh_shape_apply_to_grid(&shape, output);
}

static void
apply_bounds(const MhBuildContext *context, const MhFeature *sea, MhBoundsTile *tile) {
  mh_bounds_tile_submerge_area(tile, mh_bounds_tile_begin_area(tile, context, sea));
}

static MhMaskOverride
get_mask_override(const MhBuildContext *, const MhFeature *) {
  return (MhMaskOverride){.range = {1.5F, 1.75F}, .allows_lower = true};
}

static const MhMarkToolInfo tools[] = {
    {.name = "sea",
     .key = "s",
     .label = N_("Sea"),
     .undo_label = N_("Paint Sea"),
     .hint = N_("Paint where the sea should be."),
     .radius_fraction = 0.07,
     .amount = 1},
    {},
};

const MhMarkClass mh_sea_class = {
    .kind = MH_MARK_SEA,
    .name = "sea",
    .label = N_("Sea"),
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .is_closable = true,
    .tools = tools,
    .colour = {0.6F, 0.78F, 1},
    .is_sea = true,
    .influence_radius = MH_MAX_INFLUENCE_RADIUS,
    .apply_shape = apply_shape,
    .apply_bounds = apply_bounds,
    .bounds_outline = {.outer_radius = 1.7F, .edge_noise_amplitude = 0.28F, .edge_noise_scale = 1},
    .is_overridden_by = mh_area_is_overridden_by,
    .mask_side = MH_MASK_SIDE_SEA,
    .get_mask_override = get_mask_override,
};
