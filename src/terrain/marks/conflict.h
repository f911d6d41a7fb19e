/* Conflicts between marks: the later one overrides the earlier. */
#pragma once

#include "terrain/context/build-context.h"

/* Two marks with contradictory constraints, as indices into MhTerrainSpec.marks. */
typedef struct {
  int overridden_index, overriding_index;
} MhConflict;

/* The overriding_index of the water mask. */
constexpr int MH_CONFLICT_MASK = -1;

/* Returns one MhConflict for each mark whose constraint cannot hold. */
GArray *mh_terrain_spec_find_conflicts(const MhTerrainSpec *spec);

/* Returns a translated message such as "Peak (mark 2) is overridden by Sea (mark 5)". */
char *mh_conflict_describe(const MhTerrainSpec *spec, MhConflict conflict);

/* Difference in m up to which the heights of two marks do not conflict. */
constexpr float MH_CONFLICT_HEIGHT_TOLERANCE = 0.5F;

/* MhMarkClass.is_overridden_by for the kinds that bound the heights of an area. */
bool mh_area_is_overridden_by(const MhBuildContext *context, const MhFeature *area, MhDisc disc,
                              const MhFeature *later, float distance);

typedef bool (*MhMarkClassPredicate)(const MhMarkClass *mark_class);

/* Whether `feature` is overridden, and a later feature that satisfies `can_override` is within
 * `max_distance` radii of `disc`. The constraint still applies elsewhere, so that overriding one
 * end of a line does not change the other. */
bool mh_feature_is_overridden_at(const MhBuildContext *context, const MhFeature *feature,
                                 MhDisc disc, float max_distance,
                                 MhMarkClassPredicate can_override);
