#include "terrain/marks/conflict.h"

#include "base/i18n.h"
#include "terrain/marks/bounds-tile.h"

bool
mh_area_is_overridden_by(const MhBuildContext *context, const MhFeature *area, MhDisc disc,
                         const MhFeature *later, float distance) {
  const MhMarkClass *area_class = area->mark_class;
  const MhMarkClass *later_class = later->mark_class;
  if (later_class->carves_channel)
    return area_class->has_level_top &&
           distance + 0.4F * later->radius < MH_GUARANTEE_RADIUS * disc.radius;
  /* A lake needs its shore, which no lower mark may cut through. */
  bool needs_shore = area_class->is_lake && !later_class->is_dry_land &&
                     later->height < area->height - MH_CONFLICT_HEIGHT_TOLERANCE;
  bool later_needs_shore = later_class->is_lake && !area_class->is_dry_land &&
                           later->height > area->height + MH_CONFLICT_HEIGHT_TOLERANCE;
  float area_radius = needs_shore ? MH_LAKE_SHORE_BAND_END : MH_GUARANTEE_RADIUS;
  float later_radius = later_needs_shore ? MH_LAKE_SHORE_BAND_END : MH_GUARANTEE_RADIUS;
  if (later_class->raises_summit)
    later_radius = 0.4F;
  if (distance >= area_radius * disc.radius + later_radius * later->radius)
    return false;
  if (later_class == area_class)
    return fabsf(later->height - area->height) > MH_CONFLICT_HEIGHT_TOLERANCE;
  if (later_class->is_sea)
    return area_class->is_dry_land || area->height >= context->base_level;
  if (later_class->is_dry_land)
    return area_class->is_sea || area->height < context->base_level;
  return mh_mark_class_holds_level(area_class) ||
         area_class->is_sea == (later->height >= context->base_level);
}

bool
mh_feature_is_overridden_at(const MhBuildContext *context, const MhFeature *feature, MhDisc disc,
                            float max_distance, MhMarkClassPredicate can_override) {
  if (!feature->overridden_by)
    return false;
  MhFeatureList nearby = mh_find_nearby_features(context, disc.x, disc.y);
  for (int i = nearby.count - 1; i >= 0 && nearby.features[i] > feature; i--) {
    const MhFeature *later = nearby.features[i];
    if (later->mark_class->is_overridden_by && can_override(later->mark_class) &&
        mh_feature_is_within(later, disc.x, disc.y, max_distance))
      return true;
  }
  return false;
}

GArray *
mh_terrain_spec_find_conflicts(const MhTerrainSpec *spec) {
  g_autoptr(MhBuildContext) context = mh_build_context_new(spec);
  GArray *conflicts = g_array_new(false, false, sizeof(MhConflict));
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    const MhFeature *later = feature->overridden_by;
    MhConflict conflict = {feature->mark_index, later ? later->mark_index : MH_CONFLICT_MASK};
    if (later || feature->is_overridden_by_mask)
      g_array_append_val(conflicts, conflict);
  }
  return conflicts;
}

static const char *
get_mark_label(const MhTerrainSpec *spec, int index) {
  const MhMark *mark = spec->marks->pdata[index];
  return _(mark->mark_class->label);
}

char *
mh_conflict_describe(const MhTerrainSpec *spec, MhConflict conflict) {
  const char *label = get_mark_label(spec, conflict.overridden_index);
  if (conflict.overriding_index == MH_CONFLICT_MASK)
    return g_strdup_printf(_("%s (mark %d) is overridden by the water mask"), label,
                           conflict.overridden_index + 1);
  return g_strdup_printf(
      _("%s (mark %d) is overridden by %s (mark %d)"), label, conflict.overridden_index + 1,
      get_mark_label(spec, conflict.overriding_index), conflict.overriding_index + 1);
}
