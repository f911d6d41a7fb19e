#include "terrain/generate/level.h"

#include "base/parallel.h"
#include "base/pipeline-sync.h"
#include "raster/resample.h"
#include "raster/tiling.h"
#include "terrain/context/region-blend.h"
#include "terrain/generate/method.h"
#include "terrain/generate/region-mosaic.h"
#include "terrain/generate/region-shape.h"
#include "terrain/marks/shape.h"
#include "terrain/stages/dem-blend.h"
#include "terrain/stages/erosion-refine.h"
#include "terrain/stages/incision.h"

MhGrid *
mh_generate_first_level(const MhBuildContext *context) {
  if (context->spec->base_dem)
    return mh_grid_resample_bounded(context->spec->base_dem->heights,
                                    mh_build_context_get_level_geometry(context, MH_FIRST_LEVEL));
  return mh_synthesise_first_level(context);
}

typedef struct {
  const MhBuildContext *context;
  const MhGrid *coarse;
  int level;
  MhGridWindow bounds; /* Of the window or tile that is being blended. */
  MhTiling tiling;
  MhGrid *fine;
} RefineTaskData;

/* An MhWindowFunc. */
static MhGrid *
refine_window(const MhBuildContext *context, MhGridWindow window, const void *user_data) {
  const RefineTaskData *task = user_data;
  const MhBaseDem *dem = context->spec->base_dem;
  MhGridGeometry level_geometry = mh_build_context_get_level_geometry(context, task->level);
  MhGridGeometry geometry = mh_grid_geometry_crop(&level_geometry, window);
  if (dem && mh_is_dem_unmodified(context, geometry.cell_size))
    return mh_grid_resample_bounded(dem->heights, geometry);

  g_autoptr(MhGrid) heights = mh_synthesise_level(context, task->coarse, task->level, window);
  return dem && heights ? mh_blend_dem(context, task->coarse, geometry, heights)
                        : g_steal_pointer(&heights);
}

/* An MhWindowFunc for a `window` that may be too thin to refine. */
static MhGrid *
refine_dilated_window(const MhBuildContext *context, MhGridWindow window, const void *user_data) {
  const RefineTaskData *task = user_data;
  return refine_window(
      context,
      mh_grid_window_intersect(mh_grid_window_dilate(window, MH_MIN_WINDOW_SIZE), task->bounds),
      task);
}

MhGrid *
mh_refine_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                MhGridWindow window) {
  RefineTaskData task = {.coarse = coarse, .level = level, .bounds = window};
  return context->region_count == 0
             ? refine_window(context, window, &task)
             : mh_blend_over_regions(context, level, window, refine_dilated_window, &task);
}

static void
refine_region_tile(int tile_index, int, void *user_data) {
  RefineTaskData task = *(const RefineTaskData *)user_data;
  task.bounds = mh_tiling_get_window(&task.tiling, tile_index, 0);
  g_autoptr(MhGrid) heights =
      mh_blend_over_regions(task.context, task.level, task.bounds, refine_dilated_window, &task);
  if (heights)
    mh_grid_paste(task.fine, heights, task.bounds);
}

MhGrid *
mh_refine_whole_level(const MhBuildContext *context, const MhGrid *coarse, int level) {
  MhGridGeometry geometry = mh_build_context_get_level_geometry(context, level);
  /* The fractal methods compute the whole level for any window. */
  if (context->region_count == 0 || !mh_build_context_is_eroded(context))
    return mh_refine_level(context, coarse, level, mh_grid_geometry_get_full_window(&geometry));
  g_autoptr(MhGrid) fine = mh_grid_new(geometry);
  RefineTaskData task = {.context = context,
                         .coarse = coarse,
                         .level = level,
                         .tiling = mh_get_level_tiling(context, level),
                         .fine = fine};
  mh_parallel_for(mh_tiling_count_tiles(&task.tiling), 1, refine_region_tile, &task);
  return mh_build_context_is_cancelled(context) ? nullptr : g_steal_pointer(&fine);
}

typedef struct {
  const MhFeature *feature;
  MhGridWindow read_window, write_window;
} ShapeItem;

typedef struct {
  const MhBuildContext *context;
  MhGrid *heights;
  const ShapeItem *items;
  MhPipelineSync *sync;
} ShapeTaskData;

/* Overlapping features are applied in order, and the others concurrently. */
static void
apply_shape_item(int item_index, int, void *user_data) {
  constexpr int SHAPE_APPLIED = 1;
  const ShapeTaskData *task = user_data;
  const ShapeItem *item = &task->items[item_index];
  for (int i = 0; i < item_index; i++)
    if (mh_grid_window_has_min_size(
            mh_grid_window_intersect(item->read_window, task->items[i].read_window), 1))
      mh_pipeline_sync_wait_for_stage(task->sync, i, SHAPE_APPLIED);

  const MhMarkGeometry *geometry = item->feature->geometry;
  MhDisc middle = geometry->vertices[geometry->vertex_count / 2];
  MhBuildContext context = mh_build_context_derive_for_region(
      task->context, mh_find_dominant_region(task->context, middle.x, middle.y));
  g_autoptr(MhGrid) shaped = mh_grid_crop(task->heights, item->write_window);
  mh_feature_apply_shape(&context, item->feature, task->heights, shaped);
  if (mh_build_context_is_eroded(&context))
    mh_incise_feature(&context, item->feature, shaped, task->heights, item->write_window);
  else
    mh_grid_paste(task->heights, shaped, item->write_window);
  mh_pipeline_sync_complete_stage(task->sync, item_index, SHAPE_APPLIED);
}

static bool
is_selected(const MhFeature *feature, const MhFeature *only_feature) {
  return !only_feature || only_feature->mark_index == feature->mark_index;
}

/* Applies the shapes of the features with a first level in [`min_level`, `max_level`]. */
static void
apply_shapes(const MhBuildContext *context, const MhFeature *only_feature, MhGrid *heights,
             int min_level, int max_level, MhGridWindow window) {
  g_autofree ShapeItem *items = g_new(ShapeItem, context->feature_count);
  int item_count = 0;
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (feature->first_level < min_level || feature->first_level > max_level ||
        !feature->mark_class->apply_shape || !is_selected(feature, only_feature))
      continue;
    MhGridWindow read_window = mh_mark_geometry_get_window(
        feature->geometry, &heights->geometry, mh_feature_get_influence_radius(feature));
    MhGridWindow write_window = mh_grid_window_intersect(read_window, window);
    if (mh_grid_window_has_min_size(write_window, MH_MIN_WINDOW_SIZE))
      items[item_count++] = (ShapeItem){feature, read_window, write_window};
  }
  g_autoptr(MhPipelineSync) sync = mh_pipeline_sync_new(item_count);
  mh_parallel_for(
      item_count, 1, apply_shape_item,
      &(ShapeTaskData){.context = context, .heights = heights, .items = items, .sync = sync});
}

/* The terrain of a region replaces the shapes of the marks in it, so those up to `max_mark_level`
 * are applied again. */
static void
apply_region_shape(const MhBuildContext *context, const MhFeature *feature, MhGrid *heights,
                   int max_mark_level, MhGridWindow window) {
  MhGridWindow region_window = mh_mark_geometry_get_window(
      feature->geometry, &heights->geometry, mh_feature_get_influence_radius(feature));
  g_autoptr(MhGrid) weights =
      mh_grid_window_has_min_size(mh_grid_window_intersect(window, region_window), 1)
          ? mh_region_feature_rasterise_weight(context, feature, &heights->geometry)
          : nullptr;
  if (!weights)
    return;
  g_autoptr(MhGrid) blended = mh_grid_copy(heights);
  mh_region_feature_apply_shape(context, feature, weights, blended);
  g_autoptr(MhGrid) marked = mh_grid_copy(blended);
  apply_shapes(context, nullptr, marked, MH_FIRST_LEVEL, max_mark_level,
               mh_grid_geometry_get_full_window(&heights->geometry));
  for (size_t i = 0; i < mh_grid_count_samples(weights); i++)
    weights->samples[i] = mh_min(2 * weights->samples[i], 1);
  mh_grid_blend_window(blended, marked, weights);
  mh_grid_paste(heights, blended, window);
}

void
mh_apply_mark_shapes(const MhBuildContext *context, const MhFeature *only_feature, MhGrid *heights,
                     int level, MhGridWindow window) {
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (feature->region && feature->first_level == level && is_selected(feature, only_feature))
      apply_region_shape(context, feature, heights, only_feature ? level : level - 1, window);
  }
  apply_shapes(context, only_feature, heights, level, level, window);
}
