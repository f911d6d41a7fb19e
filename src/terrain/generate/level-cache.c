#include "terrain/generate/level-cache.h"

/* In addition to the pyramid without marks. Each takes less than 1 MB. */
constexpr int MAX_CACHED_PYRAMIDS = 48;

struct MhLevelCache {
  GMutex mutex;
  MhTerrainSpec *spec; /* nullptr while the cache is empty. */
  GPtrArray *marks;    /* Borrowed from `spec`, in generation order. */
  GArray *pyramids;
};

static void
clear_pyramid(gpointer data) {
  MhLevelPyramid *pyramid = data;
  for (int level = MH_FIRST_LEVEL; level <= MH_BASE_LEVEL; level++)
    g_clear_pointer(&pyramid->levels[level], mh_grid_unref);
  g_clear_pointer(&pyramid->bedrock, mh_grid_unref);
}

static MhLevelPyramid
copy_pyramid_refs(MhLevelPyramid pyramid) {
  if (!pyramid.bedrock)
    return pyramid;
  for (int level = MH_FIRST_LEVEL; level <= MH_BASE_LEVEL; level++)
    mh_grid_ref(pyramid.levels[level]);
  mh_grid_ref(pyramid.bedrock);
  return pyramid;
}

void
mh_prune_level_pyramids(GArray *pyramids, int newest_index) {
  if (newest_index > MAX_CACHED_PYRAMIDS)
    clear_pyramid(&g_array_index(pyramids, MhLevelPyramid, newest_index - MAX_CACHED_PYRAMIDS));
}

static void
clear_entries(MhLevelCache *cache) {
  g_clear_pointer(&cache->spec, mh_terrain_spec_unref);
  g_clear_pointer(&cache->marks, g_ptr_array_unref);
  g_clear_pointer(&cache->pyramids, g_array_unref);
}

MhLevelCache *
mh_level_cache_new(void) {
  MhLevelCache *cache = g_atomic_rc_box_new0(MhLevelCache);
  g_mutex_init(&cache->mutex);
  return cache;
}

MhLevelCache *
mh_level_cache_ref(MhLevelCache *cache) {
  return g_atomic_rc_box_acquire(cache);
}

static void
clear_cache(gpointer cache) {
  clear_entries(cache);
  g_mutex_clear(&((MhLevelCache *)cache)->mutex);
}

void
mh_level_cache_unref(MhLevelCache *cache) {
  g_atomic_rc_box_release_full(cache, clear_cache);
}

static gpointer
get_ordered_mark(const MhBuildContext *context, const GPtrArray *mark_order, guint step_index) {
  return context->spec->marks
      ->pdata[((const MhFeature *)mark_order->pdata[step_index])->mark_index];
}

GArray *
mh_level_cache_lookup_pyramids(MhLevelCache *cache, const MhBuildContext *context,
                               const GPtrArray *mark_order, int *cached_count) {
  GArray *pyramids =
      g_array_set_size(g_array_new(false, true, sizeof(MhLevelPyramid)), mark_order->len + 1);
  *cached_count = 0;
  g_array_set_clear_func(pyramids, clear_pyramid);
  [[maybe_unused]] g_autoptr(GMutexLocker) locker =
      cache ? g_mutex_locker_new(&cache->mutex) : nullptr;
  if (!cache || !cache->spec || !mh_terrain_spec_equal_ignoring_marks(cache->spec, context->spec))
    return pyramids;

  guint common_count = 0;
  while (common_count < MIN(cache->marks->len, mark_order->len) &&
         cache->marks->pdata[common_count] == get_ordered_mark(context, mark_order, common_count))
    common_count++;
  while (!g_array_index(cache->pyramids, MhLevelPyramid, common_count).bedrock)
    common_count--;
  for (guint i = 0; i <= common_count; i++)
    g_array_index(pyramids, MhLevelPyramid, i) =
        copy_pyramid_refs(g_array_index(cache->pyramids, MhLevelPyramid, i));
  *cached_count = (int)common_count + 1;
  return pyramids;
}

void
mh_level_cache_store_pyramids(MhLevelCache *cache, const MhBuildContext *context,
                              const GPtrArray *mark_order, GArray *pyramids) {
  [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
  clear_entries(cache);
  cache->spec = mh_terrain_spec_ref(context->spec);
  cache->pyramids = g_array_ref(pyramids);
  cache->marks = g_ptr_array_new();
  for (guint step_index = 0; step_index < mark_order->len; step_index++)
    g_ptr_array_add(cache->marks, get_ordered_mark(context, mark_order, step_index));
}
