#include "terrain/stages/tile-erosion.h"

#include "terrain/stages/level-params.h"

static MhGrid *
compute_base_levels(const MhBuildContext *context, const MhGridGeometry *geometry, int level) {
  float submergence_depth = mh_get_submergence_depth(context, level);
  MhGrid *base_levels = mh_grid_new_filled(*geometry, context->base_level - submergence_depth);
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (feature->first_level <= level && feature->mark_class->apply_base_level)
      feature->mark_class->apply_base_level(context, feature, submergence_depth, base_levels);
  }
  return base_levels;
}

void
mh_erode_tile(const MhBuildContext *context, MhGrid *tile, int level, MhStreamPowerParams params) {
  const MhGridGeometry *geometry = &tile->geometry;
  g_autoptr(MhGrid) base_levels = compute_base_levels(context, geometry, level);
  params.routing.base_levels = base_levels->samples;
  params.routing.seed = mh_build_context_get_seed(context, MH_NOISE_ROUTING, level);
  params.routing.origin_column = mh_grid_geometry_get_origin_column(geometry);
  params.routing.origin_row = mh_grid_geometry_get_origin_row(geometry);
  mh_apply_stream_power(tile, &params);
}
