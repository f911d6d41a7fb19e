/* A uniform-grid spatial index, so that the cost of one mark is independent of the mark count. */
#pragma once

#include "terrain/context/feature.h"

/* The largest distance, in radii, for which a query is complete. */
constexpr float MH_FEATURE_INDEX_RADIUS = 1.65F;

typedef struct MhFeatureIndex MhFeatureIndex;

typedef struct {
  const MhFeature *const *features; /* In the order of the marks. */
  int count;
} MhFeatureList;

/* Borrows `features`. `max_extent` is the map's longer side in m. */
MhFeatureIndex *mh_feature_index_new(const MhFeature *features, int feature_count,
                                     float max_extent);
void mh_feature_index_free(MhFeatureIndex *index);

/* Returns a superset of the features within MH_FEATURE_INDEX_RADIUS of (x, y), in m. */
MhFeatureList mh_feature_index_query_point(const MhFeatureIndex *index, float x, float y);
