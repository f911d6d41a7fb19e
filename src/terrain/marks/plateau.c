/* The plateau mark: level terrain at a given height. */
#include "base/i18n.h"
#include "terrain/marks/bounds-tile.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/shape.h"

/* A bench if the plateau is below the surrounding terrain, and otherwise a mesa. */
static float
get_shape_height(const MhShape *shape, const MhShapeSample *sample) {
  float top_height = shape->feature->height;
  float height = top_height < shape->rim_height
                     ? mh_shape_shift_surroundings(shape, sample, top_height)
                     : sample->height;
  float distance = mh_max(mh_shape_get_noisy_distance(shape, sample),
                          2 * sample->distance - MH_MAX_INFLUENCE_RADIUS - 0.8F);
  return mh_lerp(height, top_height, mh_square(mh_linearstep(2.4F, 0.8F, distance)));
}

static void
apply_shape(const MhBuildContext *context, const MhFeature *plateau, const MhGrid *heights,
            MhGrid *output) {
  MhShape shape = {.context = context,
                   .feature = plateau,
                   .get_height = get_shape_height,
                   .outline_frequency = 1.05F,
                   .rim_height = mh_feature_measure_rim_height(context, plateau, heights)};
  mh_shape_apply_to_grid(&shape, output);
}

/* The top is below its base level, so erosion leaves it unchanged. */
static void
apply_base_level(const MhBuildContext *, const MhFeature *plateau, float, MhGrid *base_levels) {
  mh_mark_geometry_fill_grid(plateau->geometry, base_levels, 0.75F, MH_UNBOUNDED);
}

MH_VECTORISED static void
flatten_top(MhBoundsTile *tile, MhAreaBounds bounds) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    float falloff = mh_bounds_tile_get_falloff(tile, bounds, i);
    tile->heights[i] = mh_clamp(tile->heights[i], bounds.height - falloff, bounds.height + falloff);
  }
}

static void
apply_bounds(const MhBuildContext *context, const MhFeature *plateau, MhBoundsTile *tile) {
  MhAreaBounds bounds = mh_bounds_tile_begin_area(tile, context, plateau);
  flatten_top(tile, bounds);
  mh_bounds_tile_set_limits(tile, bounds.inner_radius, bounds.height, bounds.height);
}

static MhMaskOverride
get_mask_override(const MhBuildContext *, const MhFeature *) {
  return (MhMaskOverride){
      .range = {MH_INNER_RADIUS, 0.9F}, .allows_lower = true, .allows_higher = true};
}

static const MhMarkToolInfo tools[] = {
    {.name = "plateau",
     .key = "f",
     .label = N_("Plateau"),
     .undo_label = N_("Paint Plateau"),
     .hint = N_("Paint level terrain. On Auto, it has the height at which the stroke starts."),
     .radius_fraction = 0.03,
     .amount = 1},
    {},
};

const MhMarkClass mh_plateau_class = {
    .kind = MH_MARK_PLATEAU,
    .name = "plateau",
    .label = N_("Plateau"),
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .has_height = true,
    .is_closable = true,
    .tools = tools,
    .colour = {1, 0.9F, 0.65F},
    .has_level_top = true,
    .influence_radius = MH_MAX_INFLUENCE_RADIUS,
    .breach_limit_radius = MH_INNER_RADIUS,
    .apply_shape = apply_shape,
    .apply_base_level = apply_base_level,
    .apply_bounds = apply_bounds,
    .bounds_outline = {.outer_radius = 1.7F,
                       .edge_noise_amplitude = 0.46F,
                       .edge_noise_scale = 1.5F},
    .is_overridden_by = mh_area_is_overridden_by,
    .mask_side = MH_MASK_SIDE_LAND,
    .get_mask_override = get_mask_override,
};
