#include "terrain/context/feature-index.h"

/* Square buckets cover the map, and those on its boundary extend to infinity. */
struct MhFeatureIndex {
  int buckets_per_side;
  float inverse_bucket_size; /* In 1/m. */
  int *offsets;              /* Bucket i is features[offsets[i]] up to features[offsets[i + 1]]. */
  const MhFeature **features;
};

static int
get_bucket_coordinate(const MhFeatureIndex *index, float position) {
  return (int)mh_clamp(position * index->inverse_bucket_size, 0,
                       (float)(index->buckets_per_side - 1));
}

/* Increments the cursor of each bucket that `feature` overlaps, and stores `feature` at its old
 * value once index->features is allocated. */
static void
insert_feature(MhFeatureIndex *index, const MhFeature *feature, int *cursors) {
  const MhMarkBounds *bounds = &feature->geometry->bounds;
  float padding = MH_FEATURE_INDEX_RADIUS * bounds->max_radius;
  int first_column = get_bucket_coordinate(index, bounds->min_x - padding);
  int last_column = get_bucket_coordinate(index, bounds->max_x + padding);
  int last_row = get_bucket_coordinate(index, bounds->max_y + padding);
  for (int row = get_bucket_coordinate(index, bounds->min_y - padding); row <= last_row; row++)
    for (int column = first_column; column <= last_column; column++) {
      int offset = cursors[row * index->buckets_per_side + column]++;
      if (index->features)
        index->features[offset] = feature;
    }
}

MhFeatureIndex *
mh_feature_index_new(const MhFeature *features, int feature_count, float max_extent) {
  int buckets_per_side = MIN(8 + (int)sqrt(feature_count), 48);
  int bucket_count = buckets_per_side * buckets_per_side;
  MhFeatureIndex *index = g_new(MhFeatureIndex, 1);
  *index = (MhFeatureIndex){.buckets_per_side = buckets_per_side,
                            .inverse_bucket_size = (float)buckets_per_side / max_extent,
                            .offsets = g_new0(int, bucket_count + 2)};
  /* Counting sort. The prefix sum of the counts at offsets + 2 leaves each bucket's start at
   * offsets + 1, which the second pass advances to its end. */
  for (int i = 0; i < feature_count; i++)
    insert_feature(index, &features[i], index->offsets + 2);
  for (int i = 2; i < bucket_count + 2; i++)
    index->offsets[i] += index->offsets[i - 1];
  index->features = g_new(const MhFeature *, index->offsets[bucket_count + 1] + 1);
  for (int i = 0; i < feature_count; i++)
    insert_feature(index, &features[i], index->offsets + 1);
  return index;
}

void
mh_feature_index_free(MhFeatureIndex *index) {
  g_free(index->offsets);
  g_free(index->features);
  g_free(index);
}

MhFeatureList
mh_feature_index_query_point(const MhFeatureIndex *index, float x, float y) {
  int bucket =
      get_bucket_coordinate(index, y) * index->buckets_per_side + get_bucket_coordinate(index, x);
  return (MhFeatureList){index->features + index->offsets[bucket],
                         index->offsets[bucket + 1] - index->offsets[bucket]};
}
