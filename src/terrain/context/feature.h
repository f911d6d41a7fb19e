#pragma once

#include "terrain/model/mark-geometry.h"

typedef struct MhRegion MhRegion;

/* A mark with the values that one build derives from it. */
struct MhFeature {
  const MhMarkClass *mark_class;
  const MhMark *mark;
  int mark_index; /* In the spec. */
  MhMarkGeometry *geometry;
  const MhRegion *region; /* nullptr for other kinds. */
  float radius;           /* The largest, in m. */
  float height;           /* In m; the base level for a kind without a height. */
  int first_level;        /* The first whose cells are small enough to resolve its shape. */
  MhDisc summit;
  bool has_summit; /* False if the kind has none, or later marks override every position. */
  bool is_overridden_by_mask;
  const MhFeature *overridden_by; /* A later feature that makes its constraint unsatisfiable. */
};

/* Whether (x, y), in m, is less than `max_distance` radii from the feature. */
MH_INLINE bool
mh_feature_is_within(const MhFeature *feature, float x, float y, float max_distance) {
  return mh_mark_geometry_get_distance(feature->geometry, x, y, max_distance) < max_distance;
}
