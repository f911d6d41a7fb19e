/* The land mark: terrain above sea level. */
#include "base/i18n.h"
#include "terrain/marks/bounds-tile.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/shape.h"

/* In m. The hills inside a closed mark follow the size of its outline, not its radius. */
static float
get_hill_size(const MhFeature *land) {
  return land->geometry->is_closed ? mh_max(land->geometry->length / 20, land->radius)
                                   : land->radius;
}

static float
get_shape_height(const MhShape *shape, const MhShapeSample *sample) {
  const MhBuildContext *context = shape->context;
  const MhFeature *land = shape->feature;
  float hill_height =
      mh_min(0.45F * context->height_scale, 0.2F * mh_min(get_hill_size(land), 3 * land->radius)) *
      (1 + 0.8F * sample->detail_noise);
  /* The shore profile of a sea, negated. */
  float raised_height =
      -mh_apply_shore_profile(-mh_min(sample->height, context->base_level), -context->base_level,
                              hill_height, mh_shape_get_shore_distance(shape, sample, 1.08F));
  return mh_max(sample->height, raised_height);
}

static void
apply_shape(const MhBuildContext *context, const MhFeature *land, const MhGrid *, MhGrid *output) {
  MhShape shape = {.context = context,
                   .feature = land,
                   .get_height = get_shape_height,
                   .outline_frequency = 1.05F,
                   .detail_frequency = 1.3F * land->radius / get_hill_size(land)};
  mh_shape_apply_to_grid(&shape, output);
}

MH_VECTORISED static void
raise_above_water(MhBoundsTile *tile, MhAreaBounds bounds) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    float min_height =
        bounds.height + MH_WATER_LEVEL_EPSILON - mh_bounds_tile_get_falloff(tile, bounds, i);
    tile->heights[i] = mh_soft_clamp_min(tile->heights[i], min_height, bounds.soft_clamp_depth);
  }
}

static void
apply_bounds(const MhBuildContext *context, const MhFeature *land, MhBoundsTile *tile) {
  MhAreaBounds bounds = mh_bounds_tile_begin_area(tile, context, land);
  mh_bounds_tile_release_bounds(tile, MH_DEFAULT_OVERRIDE_RANGE);
  raise_above_water(tile, bounds);
  mh_bounds_tile_set_limits(tile, bounds.inner_radius, bounds.height + MH_WATER_LEVEL_EPSILON,
                            MH_UNBOUNDED);
}

static MhMaskOverride
get_mask_override(const MhBuildContext *, const MhFeature *) {
  return (MhMaskOverride){.range = {1.5F, 1.75F}, .allows_higher = true};
}

static const MhMarkToolInfo tools[] = {
    {.name = "land",
     .key = "g",
     .label = N_("Land"),
     .undo_label = N_("Paint Land"),
     .hint = N_("Paint where there must be dry land."),
     .radius_fraction = 0.05,
     .amount = 1},
    {},
};

const MhMarkClass mh_land_class = {
    .kind = MH_MARK_LAND,
    .name = "land",
    .label = N_("Land"),
    .geometry_type = MH_MARK_GEOMETRY_AREA,
    .is_closable = true,
    .tools = tools,
    .colour = {0.75F, 0.96F, 0.62F},
    .is_dry_land = true,
    .influence_radius = 2.6F,
    .apply_shape = apply_shape,
    .apply_bounds = apply_bounds,
    .bounds_outline = {.outer_radius = 1.7F, .edge_noise_amplitude = 0.28F, .edge_noise_scale = 1},
    .is_overridden_by = mh_area_is_overridden_by,
    .mask_side = MH_MASK_SIDE_LAND,
    .get_mask_override = get_mask_override,
};
