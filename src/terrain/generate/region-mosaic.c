#include "terrain/generate/region-mosaic.h"

#include "base/parallel.h"
#include "terrain/context/region.h"

/* Above this level, the transition halves in width with each level. The mean of two unrelated
 * textures is blurred, and costs twice as much as one. */
constexpr int LAST_WIDE_LEVEL = 8;

/* The regions with one spec, or the map. */
typedef struct {
  const MhRegion *region; /* The last of them, or nullptr for the map. */
  MhGrid *weights;        /* nullptr if the weight is 1 throughout. */
  MhGrid *heights;
} Part;

static void
clear_part(void *data) {
  Part *part = data;
  g_clear_pointer(&part->weights, mh_grid_unref);
  g_clear_pointer(&part->heights, mh_grid_unref);
}

/* Returns the range of a region's weight that maps to [0, 1]. Its centre varies with the level, so
 * that the scales of detail do not all change along one line. It lies toward the lower terrain,
 * so that mountains keep their own detail down to their foot. */
static MhRange
get_transition_range(const MhBuildContext *context, const MhRegion *region, int level) {
  float map_relief = (float)mh_terrain_spec_get_relief(context->map_spec);
  float relief = (float)mh_terrain_spec_get_relief(&region->spec);
  float contrast = (map_relief - relief) / (map_relief + relief + 1e-6F);
  float half_width = ldexpf(0.25F, MIN(LAST_WIDE_LEVEL - level, 0));
  float centre = 0.5F + mh_clamp(0.4F * contrast, -0.18F, 0.18F) + (level % 2 ? 0.06F : -0.06F);
  return (MhRange){centre - half_width, centre + half_width};
}

/* Replaces `weights` by the part of them that `uncovered` leaves, and subtracts that from it. */
MH_VECTORISED static void
cover_samples(float *restrict weights, float *restrict uncovered, size_t count,
              MhRange transition) {
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    weights[i] = uncovered[i] * mh_linearstep(transition.min, transition.max, weights[i]);
    uncovered[i] -= weights[i];
  }
}

/* Takes ownership of `weights`. */
static void
add_part(GArray *parts, const MhBuildContext *context, const MhRegion *region, MhGrid *weights) {
  const MhTerrainSpec *spec = region ? &region->spec : context->map_spec;
  for (guint n = 0; weights && n < parts->len; n++) {
    const Part *part = &g_array_index(parts, Part, n);
    if (!mh_terrain_spec_equal_ignoring_marks(&part->region->spec, spec))
      continue;
    for (size_t i = 0; i < mh_grid_count_samples(weights); i++)
      part->weights->samples[i] += weights->samples[i];
    mh_grid_unref(weights);
    return;
  }
  g_array_append_vals(parts, &(Part){.region = region, .weights = weights}, 1);
}

/* Returns the Parts that may have weight in `geometry`. */
static GArray *
list_parts(const MhBuildContext *context, int level, const MhGridGeometry *geometry) {
  GArray *parts = g_array_new(false, false, sizeof(Part));
  g_array_set_clear_func(parts, clear_part);
  MhGrid *uncovered = nullptr;
  const MhRegion *background = nullptr;
  for (int i = context->feature_count - 1; i >= 0 && !background; i--) {
    const MhRegion *region = context->features[i].region;
    if (!region || context->features[i].first_level >= level)
      continue;
    MhRange transition = get_transition_range(context, region, level);
    MhRange range = mh_region_get_weight_range(region, geometry);
    if (range.min >= transition.max) {
      background = region;
    } else if (range.max > transition.min) {
      MhGrid *weights = mh_region_rasterise_weight(region, geometry);
      uncovered = uncovered ? uncovered : mh_grid_new_filled(*geometry, 1);
      cover_samples(weights->samples, uncovered->samples, mh_grid_count_samples(weights),
                    transition);
      add_part(parts, context, region, weights);
    }
  }
  add_part(parts, context, background, uncovered);
  return parts;
}

/* Returns the bounding window of the samples that are not 0. It may be empty. */
static MhGridWindow
find_support(const MhGrid *weights) {
  int column_count = weights->geometry.column_count;
  MhGridWindow support = {.column = column_count, .row = weights->geometry.row_count};
  for (int row = 0; row < weights->geometry.row_count; row++) {
    const float *samples = mh_grid_get_row(weights, row);
    int first = 0;
    int end = column_count;
    while (first < end && samples[first] == 0)
      first++;
    while (first < end && samples[end - 1] == 0)
      end--;
    if (first < end)
      support = (MhGridWindow){MIN(support.column, first), MIN(support.row, row),
                               MAX(support.end_column, end), row + 1};
  }
  return support;
}

typedef struct {
  const MhBuildContext *context;
  MhGridWindow window;
  MhWindowFunc func;
  const void *user_data;
  GArray *parts;
} MosaicTaskData;

static void
evaluate_part(int index, int, void *user_data) {
  const MosaicTaskData *task = user_data;
  Part *part = &g_array_index(task->parts, Part, index);
  MhGridWindow window = task->window;
  if (task->parts->len > 1) {
    MhGridWindow support = find_support(part->weights);
    window = (MhGridWindow){window.column + support.column, window.row + support.row,
                            window.column + support.end_column, window.row + support.end_row};
  }
  MhBuildContext context = mh_build_context_derive_for_region(task->context, part->region);
  if (mh_grid_window_has_min_size(window, 1))
    part->heights = task->func(&context, window, task->user_data);
}

MH_VECTORISED static void
accumulate_part(const Part *part, MhGrid *sums) {
  const MhGridGeometry *geometry = &part->heights->geometry;
  double margin = geometry->cell_size / 2;
  MhGridWindow target = mh_grid_geometry_get_overlap(&sums->geometry, geometry, margin);
  MhGridWindow source = mh_grid_geometry_get_overlap(geometry, &sums->geometry, margin);
  int count = target.end_column - target.column;
  for (int row = target.row; row < target.end_row; row++) {
    float *restrict output = mh_grid_get_row(sums, row) + target.column;
    const float *weights = mh_grid_get_row(part->weights, row) + target.column;
    const float *heights =
        mh_grid_get_row(part->heights, source.row + row - target.row) + source.column;
#pragma omp simd
    for (int i = 0; i < count; i++)
      output[i] += weights[i] * heights[i];
  }
}

MhGrid *
mh_blend_over_regions(const MhBuildContext *context, int level, MhGridWindow window,
                      MhWindowFunc func, const void *user_data) {
  MhGridGeometry level_geometry = mh_build_context_get_level_geometry(context, level);
  MhGridGeometry geometry = mh_grid_geometry_crop(&level_geometry, window);
  g_autoptr(GArray) parts = list_parts(context, level, &geometry);
  mh_parallel_for((int)parts->len, 1, evaluate_part,
                  &(MosaicTaskData){context, window, func, user_data, parts});
  if (mh_build_context_is_cancelled(context))
    return nullptr;
  const MhGrid *first = g_array_index(parts, Part, 0).heights;
  if (parts->len == 1)
    return mh_grid_geometry_equal(&first->geometry, &geometry)
               ? mh_grid_ref(first)
               : mh_grid_crop(first, mh_grid_geometry_get_overlap(&first->geometry, &geometry,
                                                                  geometry.cell_size / 2));
  MhGrid *sums = mh_grid_new_filled(geometry, 0);
  for (guint i = 0; i < parts->len; i++)
    if (g_array_index(parts, Part, i).heights)
      accumulate_part(&g_array_index(parts, Part, i), sums);
  return sums;
}
