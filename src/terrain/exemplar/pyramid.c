#include "terrain/exemplar/pyramid.h"

#include "base/noise.h"
#include "base/parallel.h"
#include "raster/filter.h"
#include "raster/resample.h"

/* In samples. A smaller layer has too few distinct patches. */
constexpr int MIN_LAYER_SIZE = 9;
constexpr int MIN_LAYER_AREA = 120;

/* A larger layer is sampled more sparsely, up to a spacing in cells beyond which it has no index.
 */
constexpr float MAX_INDEXED_PATCHES = 9000;
constexpr float MAX_INDEX_SPACING = 3;
constexpr float MIN_INDEX_SPACING = 0.5F;

/* Patches with less than this fraction of the mean amplitude count as flat. */
constexpr float FLAT_AMPLITUDE_RATIO = 0.1F;

/* Enough for the map's extent and a few regions with scales of their own. */
constexpr guint MAX_CACHED_PYRAMIDS = 4;

typedef struct {
  GMutex mutex;
  GPtrArray *pyramids; /* Least recently used first. */
} Cache;

static void *
create_cache(void) {
  Cache *cache = g_new(Cache, 1);
  g_mutex_init(&cache->mutex);
  cache->pyramids = g_ptr_array_new_with_free_func((GDestroyNotify)mh_exemplar_pyramid_unref);
  return cache;
}

static void
free_cache(void *data) {
  Cache *cache = data;
  g_mutex_clear(&cache->mutex);
  g_ptr_array_unref(cache->pyramids);
  g_free(cache);
}

/* Sets `coefficients` and `mean_detail`. Two unsharp masks nearly invert a B-spline's smoothing. */
static void
compute_spline_coefficients(MhExemplarLayer *layer) {
  const MhGrid *heights = layer->heights;
  g_autoptr(MhGrid) once = mh_grid_copy(heights);
  mh_grid_blur(once, 1);
  MhGrid *result = mh_grid_copy(once);
  mh_grid_blur(result, 1);
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float detail = heights->samples[i] - once->samples[i];
    result->samples[i] = heights->samples[i] + 0.55F * detail +
                         1.2F * (detail - (once->samples[i] - result->samples[i]));
  }
  layer->coefficients = result;
  constexpr size_t SAMPLE_COUNT = 1009;
  for (size_t i = 0; i < SAMPLE_COUNT; i++)
    layer->mean_detail += fabsf(heights->samples[i * count / SAMPLE_COUNT] -
                                once->samples[i * count / SAMPLE_COUNT]) /
                          SAMPLE_COUNT;
}

MhGrid *
mh_compute_tilts(const MhGrid *heights) {
  g_autoptr(MhGrid) blurred = mh_grid_copy(heights);
  mh_grid_blur(blurred, MH_TILT_BLUR_PASSES / 3);
  MhGrid *tilts = mh_grid_compute_slope(blurred);
  /* So that a crest between steep slopes counts as steep. */
  mh_grid_blur(tilts, MH_TILT_BLUR_PASSES - MH_TILT_BLUR_PASSES / 3);
  return tilts;
}

static float
measure_mean_amplitude(const MhPatchFeatures *features) {
  constexpr int SAMPLE_COUNT = 256;
  constexpr float TINY_AMPLITUDE = 1e-5F;
  const MhGridGeometry *geometry = &features->shapes->geometry;
  float sum = 0;
  for (int i = 0; i < SAMPLE_COUNT; i++) {
    MhPose pose = {(float)(mh_hash_position(0, i, 0) % (guint)geometry->column_count),
                   (float)(mh_hash_position(0, i, 1) % (guint)geometry->row_count),
                   {1, 0},
                   1};
    MhPatch patch;
    mh_patch_sample(&patch, features, pose, TINY_AMPLITUDE);
    sum += TINY_AMPLITUDE * expf(patch.log_amplitude);
  }
  return sum / SAMPLE_COUNT;
}

typedef struct {
  const MhExemplarStatistics *statistics;
  const MhExemplarLayer *layer;
  float spacing; /* In cells. */
  int column_count;
  MhIndexedPatch *patches;
} IndexTaskData;

static void
describe_patches(int first, int end, void *user_data) {
  const IndexTaskData *task = user_data;
  const MhExemplarLayer *layer = task->layer;
  for (int i = first; i < end; i++) {
    int row = i / task->column_count;
    MhPose pose = {MH_PATCH_MARGIN + task->spacing * (float)(i % task->column_count),
                   MH_PATCH_MARGIN + task->spacing * (float)row,
                   {1, 0},
                   1};
    MhPatch patch;
    if (task->statistics->is_oriented) {
      pose.axis = mh_axis_from_crest_azimuth(task->statistics->crest_azimuth);
    } else {
      mh_patch_sample(&patch, &layer->features, pose, layer->min_amplitude);
      pose.axis = mh_patch_compute_axis(&patch);
    }
    mh_patch_sample(&patch, &layer->features, pose, layer->min_amplitude);
    MhDescriptor mirrored;
    mh_patch_describe(&patch, &task->patches[i].descriptor, &mirrored);
    /* The last value of a descriptor is otherwise 0, so this makes voids distant. */
    if (layer->void_fractions)
      task->patches[i].descriptor.values[MH_DESCRIPTOR_SIZE - 1] = (uint8_t)mh_clamp(
          500 * mh_grid_sample_at_cell(layer->void_fractions, pose.x, pose.y), 0, UINT8_MAX);
    task->patches[i].pose = pose;
  }
}

static MhPatchIndex *
create_index(const MhExemplarStatistics *statistics, const MhExemplarLayer *layer) {
  float span_x = (float)layer->heights->geometry.column_count - 1 - 2 * MH_PATCH_MARGIN;
  float span_y = (float)layer->heights->geometry.row_count - 1 - 2 * MH_PATCH_MARGIN;
  float spacing = mh_max(sqrtf(span_x * span_y / MAX_INDEXED_PATCHES), MIN_INDEX_SPACING);
  if (spacing > MAX_INDEX_SPACING)
    return nullptr;
  int column_count = (int)(span_x / spacing) + 1;
  int patch_count = column_count * ((int)(span_y / spacing) + 1);
  g_autofree MhIndexedPatch *patches = g_new(MhIndexedPatch, patch_count);
  mh_parallel_for(patch_count, 512, describe_patches,
                  &(IndexTaskData){statistics, layer, spacing, column_count, patches});
  return mh_patch_index_new(patches, patch_count);
}

typedef struct {
  const MhExemplar *exemplar;
  MhExemplarPyramid *pyramid;
} LayerTaskData;

static void
prepare_layer(int layer_index, int, void *user_data) {
  const LayerTaskData *task = user_data;
  const MhExemplar *exemplar = task->exemplar;
  const MhExemplarStatistics *statistics = &exemplar->statistics;
  MhExemplarLayer *layer = &task->pyramid->layers[layer_index];
  compute_spline_coefficients(layer);
  if (layer_index == 0)
    return;
  if (exemplar->void_fractions) {
    layer->void_fractions = mh_grid_resample(exemplar->void_fractions, layer->heights->geometry);
    mh_grid_blur(layer->void_fractions, MH_PATCH_SIZE);
  }
  layer->features =
      mh_compute_patch_features(layer->heights, statistics->base_height, statistics->relief);
  layer->min_amplitude = FLAT_AMPLITUDE_RATIO * measure_mean_amplitude(&layer->features);
  g_autoptr(MhGrid) tilts = mh_compute_tilts(layer->heights);
  layer->max_tilt = mh_grid_compute_range(tilts).max;
  layer->index = create_index(statistics, layer);
}

static bool
can_downsample(const MhGridGeometry *geometry) {
  int column_count = (geometry->column_count + 1) / 2;
  int row_count = (geometry->row_count + 1) / 2;
  return MIN(column_count, row_count) >= MIN_LAYER_SIZE &&
         column_count * row_count >= MIN_LAYER_AREA;
}

static MhExemplarPyramid *
create_pyramid(const MhExemplar *exemplar, double cell_size) {
  MhExemplarPyramid *pyramid = g_atomic_rc_box_new0(MhExemplarPyramid);
  pyramid->is_oriented = exemplar->statistics.is_oriented;
  const MhGridGeometry *native = &exemplar->heights->geometry;
  MhGrid *heights = mh_grid_resample(
      exemplar->heights,
      (MhGridGeometry){(int)(mh_grid_geometry_get_extent_x(native) / cell_size + 1e-6) + 1,
                       (int)(mh_grid_geometry_get_extent_y(native) / cell_size + 1e-6) + 1,
                       cell_size});
  pyramid->layers[pyramid->layer_count++].heights = heights;
  while (pyramid->layer_count < MH_MAX_EXEMPLAR_LAYERS && can_downsample(&heights->geometry))
    heights = pyramid->layers[pyramid->layer_count++].heights = mh_grid_downsample_2x(heights);
  mh_parallel_for(pyramid->layer_count, 1, prepare_layer, &(LayerTaskData){exemplar, pyramid});
  return pyramid;
}

static gboolean
has_cell_size(gconstpointer pyramid, gconstpointer cell_size) {
  return ((const MhExemplarPyramid *)pyramid)->layers[0].heights->geometry.cell_size ==
         *(const double *)cell_size;
}

MhExemplarPyramid *
mh_exemplar_ref_pyramid(const MhExemplar *exemplar, double cell_size) {
  Cache *cache = mh_exemplar_get_cache(exemplar, create_cache, free_cache);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
  guint index = 0;
  MhExemplarPyramid *pyramid =
      g_ptr_array_find_with_equal_func(cache->pyramids, &cell_size, has_cell_size, &index)
          ? g_ptr_array_steal_index(cache->pyramids, index)
          : create_pyramid(exemplar, cell_size);
  if (cache->pyramids->len == MAX_CACHED_PYRAMIDS)
    g_ptr_array_remove_index(cache->pyramids, 0);
  g_ptr_array_add(cache->pyramids, pyramid);
  return g_atomic_rc_box_acquire(pyramid);
}

static void
clear_pyramid(void *data) {
  MhExemplarPyramid *pyramid = data;
  for (int i = 0; i < pyramid->layer_count; i++) {
    MhExemplarLayer *layer = &pyramid->layers[i];
    mh_grid_unref(layer->heights);
    mh_grid_unref(layer->coefficients);
    g_clear_pointer(&layer->void_fractions, mh_grid_unref);
    mh_patch_features_clear(&layer->features);
    g_clear_pointer(&layer->index, mh_patch_index_free);
  }
}

void
mh_exemplar_pyramid_unref(MhExemplarPyramid *pyramid) {
  g_atomic_rc_box_release_full(pyramid, clear_pyramid);
}
