#include "render/scene/sculpt-scene.h"

#include "base/parallel.h"
#include "terrain/sculpt/layer-resample.h"
#include "terrain/sculpt/water-update.h"

MhSculptScene *
mh_sculpt_scene_new(const MhTerrain *terrain, const MhSculptLayer *sculpt,
                    const MhAppearance *appearance, bool is_final) {
  const MhGrid *heights = terrain->surface.heights;
  MhSculptScene *sculpt_scene = g_new(MhSculptScene, 1);
  MhSculptLayer *resampled = mh_sculpt_layer_resample(sculpt, &heights->geometry);
  *sculpt_scene = (MhSculptScene){
      .terrain = mh_terrain_ref(terrain),
      .base = mh_sculpt_base_create(
          heights, is_final || mh_sculpt_layer_has_channel(resampled, MH_CHANNEL_SMOOTH_WEIGHT)),
      .sculpt = resampled,
      .source_sculpt = sculpt ? mh_sculpt_layer_ref(sculpt) : nullptr,
      .is_final = is_final};

  bool is_sculpted = !mh_sculpt_layer_is_empty(sculpt);
  g_auto(MhSurface) surface = {};
  if (!is_final || !is_sculpted)
    mh_surface_init_shared(&surface, &terrain->surface);
  /* The scene needs its own copy of the heights, which updates modify in place. */
  if (is_final || is_sculpted) {
    g_clear_pointer(&surface.heights, mh_grid_unref);
    surface.heights = mh_sculpt_composite_grid(&sculpt_scene->base, sculpt_scene->sculpt);
  }
  if (is_final && is_sculpted)
    mh_sculpt_update_water(terrain, &surface);
  sculpt_scene->scene = mh_scene_new_for_terrain(
      terrain, &surface,
      (MhSceneOptions){appearance, NAN,
                       is_final ? MH_SHADOW_RESOLUTION_EDITOR : MH_SHADOW_RESOLUTION_PREVIEW});
  return sculpt_scene;
}

void
mh_sculpt_scene_free(MhSculptScene *sculpt_scene) {
  mh_terrain_unref(sculpt_scene->terrain);
  mh_sculpt_base_clear(&sculpt_scene->base);
  mh_scene_unref(sculpt_scene->scene);
  g_clear_pointer(&sculpt_scene->sculpt, mh_sculpt_layer_unref);
  g_clear_pointer(&sculpt_scene->source_sculpt, mh_sculpt_layer_unref);
  g_free(sculpt_scene);
}

typedef struct {
  const MhSculptScene *sculpt_scene;
  const MhSculptLayer *sculpt;
  MhSpan *dirty_spans;    /* Output; one per row of samples. */
  MhRange *height_ranges; /* Output; one per row of tiles. */
} CompositeTaskData;

static void
composite_tile_row(int tile_y, int, void *data) {
  const CompositeTaskData *task = data;
  const MhGrid *heights = task->sculpt_scene->scene->surface.heights;
  MhSpan changed_tiles = mh_sculpt_layer_diff_row(task->sculpt_scene->sculpt, task->sculpt, tile_y);
  for (int tile_x = changed_tiles.first; tile_x < changed_tiles.end; tile_x++)
    mh_sculpt_composite_tile(&task->sculpt_scene->base,
                             mh_sculpt_layer_get_tiles(task->sculpt, tile_x, tile_y), tile_x,
                             tile_y,
                             mh_grid_get_row(heights, tile_y * MH_SCULPT_TILE_SIZE) +
                                 (size_t)tile_x * MH_SCULPT_TILE_SIZE,
                             (size_t)heights->geometry.column_count);

  MhSpan span = {changed_tiles.first * MH_SCULPT_TILE_SIZE,
                 MIN(changed_tiles.end * MH_SCULPT_TILE_SIZE, heights->geometry.column_count)};
  MhRange height_range = task->sculpt_scene->scene->height_range;
  for (int row = tile_y * MH_SCULPT_TILE_SIZE;
       row < MIN((tile_y + 1) * MH_SCULPT_TILE_SIZE, heights->geometry.row_count); row++) {
    task->dirty_spans[row] = span;
    height_range = mh_range_union(
        height_range, mh_grid_compute_range(&(MhGrid){{span.end - span.first, 1},
                                                      mh_grid_get_row(heights, row) + span.first}));
  }
  task->height_ranges[tile_y] = height_range;
}

MhUpdateResult
mh_sculpt_scene_update(MhSculptScene *sculpt_scene, const MhSculptLayer *target,
                       int max_tile_count) {
  MhScene *scene = sculpt_scene->scene;
  const MhGridGeometry *geometry = &scene->surface.heights->geometry;
  if (target == sculpt_scene->source_sculpt || target == sculpt_scene->sculpt)
    return MH_UPDATE_COMPLETE;
  if (!sculpt_scene->is_final || (target && (target->column_count != geometry->column_count ||
                                             target->row_count != geometry->row_count)))
    return MH_UPDATE_NEEDS_REBUILD;

  MhSculptLayer *sculpt = mh_sculpt_layer_update_incrementally(
      sculpt_scene->sculpt, target, max_tile_count, &sculpt_scene->next_tile_y);
  int tile_rows = mh_count_sculpt_tiles(geometry->row_count);
  g_autofree MhSpan *dirty_spans = g_new0(MhSpan, geometry->row_count);
  g_autofree MhRange *height_ranges = g_new0(MhRange, tile_rows);
  mh_scene_lock_for_writing(scene);
  mh_parallel_for(tile_rows, 1, composite_tile_row,
                  &(CompositeTaskData){.sculpt_scene = sculpt_scene,
                                       .sculpt = sculpt,
                                       .dirty_spans = dirty_spans,
                                       .height_ranges = height_ranges});
  for (int i = 0; i < tile_rows; i++)
    scene->height_range = mh_range_union(scene->height_range, height_ranges[i]);
  mh_scene_update_levels(scene, dirty_spans);
  g_rw_lock_writer_unlock(&scene->lock);

  g_clear_pointer(&sculpt_scene->sculpt, mh_sculpt_layer_unref);
  g_clear_pointer(&sculpt_scene->source_sculpt, mh_sculpt_layer_unref);
  sculpt_scene->sculpt = sculpt;
  sculpt_scene->source_sculpt = sculpt ? mh_sculpt_layer_ref(sculpt) : nullptr;
  return sculpt == target ? MH_UPDATE_COMPLETE : MH_UPDATE_PARTIAL;
}
