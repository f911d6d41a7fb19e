#include "terrain/marks/constraints.h"

#include "terrain/marks/height-bounds.h"
#include "terrain/marks/mask-constraint.h"

/* Error in m up to which a constraint needs no further correction. */
constexpr float MAX_RESIDUAL_ERROR = 0.05F;

/* In the order of the kinds, and within a kind in the order of the marks. */
static void
apply_constraints(const MhBuildContext *context, MhGrid *heights, int level) {
  for (MhMarkKind kind = 0; kind < MH_MARK_KIND_COUNT; kind++)
    for (int i = 0; i < context->feature_count; i++) {
      const MhFeature *feature = &context->features[i];
      const MhMarkClass *mark_class = feature->mark_class;
      if (mark_class->kind == kind && mark_class->apply_constraint && feature->first_level <= level)
        mark_class->apply_constraint(context, feature, heights, level);
    }
}

/* The corrections of adjacent marks interfere with each other; each iteration reduces that by using
 * a smaller radius. */
static void
reapply_constraints(const MhBuildContext *context, MhGrid *heights, int level) {
  for (int radius_cells = 4; radius_cells > 0; radius_cells /= 2) {
    float max_error = 0;
    for (int i = 0; i < context->feature_count; i++) {
      const MhFeature *feature = &context->features[i];
      if (feature->mark_class->reapply_constraint && feature->first_level <= level)
        max_error = mh_max(max_error, feature->mark_class->reapply_constraint(
                                          context, feature, heights, level, (float)radius_cells));
    }
    if (max_error <= MAX_RESIDUAL_ERROR)
      break;
  }
}

void
mh_carve_mark_channels(const MhBuildContext *context, MhGrid *heights, int level) {
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (feature->mark_class->carve_channel && feature->first_level <= level)
      feature->mark_class->carve_channel(context, feature, heights, level);
  }
}

void
mh_apply_mark_constraints(const MhBuildContext *context, MhGrid *heights, int level) {
  mh_apply_mask_shape(context, heights, level);
  apply_constraints(context, heights, level);
  mh_apply_height_bounds(context, heights, level);
  reapply_constraints(context, heights, level);
  /* Last, because the other passes can dam a channel. */
  mh_carve_mark_channels(context, heights, level);
}
