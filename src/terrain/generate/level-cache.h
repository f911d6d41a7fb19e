/* Caches the coarse levels after each mark, so that one more mark costs one mark's work. The cache
 * changes no result. */
#pragma once

#include "terrain/context/build-context.h"

/* Reference-counted and thread-safe. */
typedef struct MhLevelCache MhLevelCache;

/* The coarse levels after some of the marks. Its grids are shared and immutable. */
typedef struct {
  MhGrid *levels[MH_BASE_LEVEL + 1]; /* Set from MH_FIRST_LEVEL on. */
  /* MH_BASE_LEVEL after depression breaching and before the drainage stages. Later marks start
   * from it, so that the terrain outside their windows is already drained. */
  MhGrid *bedrock;
} MhLevelPyramid;

MhLevelCache *mh_level_cache_new(void);
MhLevelCache *mh_level_cache_ref(MhLevelCache *cache);
void mh_level_cache_unref(MhLevelCache *cache);

/* Returns an array of MhLevelPyramid in which element n is for the first n features (MhFeature) of
 * `mark_order`. Elements from `*cached_count` on are empty. Of the others, all but the last may
 * have been pruned. `cache` may be nullptr. */
GArray *mh_level_cache_lookup_pyramids(MhLevelCache *cache, const MhBuildContext *context,
                                       const GPtrArray *mark_order, int *cached_count);

/* Stores the `pyramids` of all of `mark_order`. The caller must not modify them afterwards. */
void mh_level_cache_store_pyramids(MhLevelCache *cache, const MhBuildContext *context,
                                   const GPtrArray *mark_order, GArray *pyramids);

/* Clears the pyramid that becomes too old to cache when the one at `newest_index` is complete. */
void mh_prune_level_pyramids(GArray *pyramids, int newest_index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhLevelCache, mh_level_cache_unref)
