/* Works tile by tile, so that empty tiles stay unallocated. */
#include "terrain/sculpt/layer-resample.h"

#include "base/parallel.h"
#include "terrain/model/limits.h"

typedef struct {
  const MhSculptLayer *source;
  MhSculptLayer *target;
  MhResampleAxis x, y; /* Positions of the samples of `target` in `source`. */
} ResampleTaskData;

/* Returns the source samples that the filter reads for one target tile. Positions less than one
 * sample outside the source take its edge value, and those further out are 0. */
static MhSpan
get_source_span(MhResampleAxis axis, int tile_index, int source_count) {
  double first = axis.first + tile_index * MH_SCULPT_TILE_SIZE * axis.step;
  double padding = 2 * fmax(axis.step, 1) + 1;
  return (MhSpan){
      (int)CLAMP(floor(first - padding), 0, source_count),
      (int)CLAMP(ceil(first + MH_SCULPT_TILE_SIZE * axis.step + padding), 0, source_count)};
}

/* Copies a rectangle of one channel. Returns nullptr if it has no allocated tile. */
static MhGrid *
extract_subgrid(const MhSculptLayer *layer, MhSculptChannel channel, MhSpan columns, MhSpan rows) {
  MhGridGeometry geometry = {.column_count = columns.end - columns.first,
                             .row_count = rows.end - rows.first,
                             .cell_size = 1,
                             .origin_x = columns.first,
                             .origin_y = rows.first};
  MhGrid *subgrid = nullptr;
  for (int tile_y = rows.first / MH_SCULPT_TILE_SIZE; tile_y * MH_SCULPT_TILE_SIZE < rows.end;
       tile_y++)
    for (int tile_x = columns.first / MH_SCULPT_TILE_SIZE;
         tile_x * MH_SCULPT_TILE_SIZE < columns.end; tile_x++) {
      const float *tile = mh_sculpt_layer_get_tiles(layer, tile_x, tile_y).channels[channel];
      if (!tile)
        continue;
      if (!subgrid)
        subgrid = mh_grid_new_filled(geometry, 0);
      MhGrid tile_grid = {{.column_count = MH_SCULPT_TILE_SIZE,
                           .row_count = MH_SCULPT_TILE_SIZE,
                           .cell_size = 1,
                           .origin_x = tile_x * MH_SCULPT_TILE_SIZE,
                           .origin_y = tile_y * MH_SCULPT_TILE_SIZE},
                          (float *)tile};
      mh_grid_paste(subgrid, &tile_grid,
                    mh_grid_geometry_get_overlap(&geometry, &tile_grid.geometry, 0.5));
    }
  return subgrid;
}

static bool
is_inside_source(MhResampleAxis axis, int index, int source_count) {
  double position = axis.first + index * axis.step;
  return position > -1 && position < source_count;
}

static bool
is_identity(MhResampleAxis axis, int target_count, int source_count) {
  constexpr double TOLERANCE = 1e-6; /* In samples. */
  return target_count == source_count && fabs(axis.first) < TOLERANCE &&
         fabs(axis.step - 1) * target_count < TOLERANCE;
}

/* Returns nullptr for a tile of zeros. */
static const float *
resample_tile(const ResampleTaskData *task, MhSculptChannel channel, int tile_x, int tile_y) {
  const MhSculptLayer *source = task->source;
  if (is_identity(task->x, task->target->column_count, source->column_count) &&
      is_identity(task->y, task->target->row_count, source->row_count)) {
    const float *shared = mh_sculpt_layer_get_tiles(source, tile_x, tile_y).channels[channel];
    return shared ? mh_sculpt_tile_ref(shared) : nullptr;
  }
  MhSpan columns = get_source_span(task->x, tile_x, source->column_count);
  MhSpan rows = get_source_span(task->y, tile_y, source->row_count);
  g_autoptr(MhGrid) subgrid = columns.first < columns.end && rows.first < rows.end
                                  ? extract_subgrid(source, channel, columns, rows)
                                  : nullptr;
  if (!subgrid)
    return nullptr;
  int left = tile_x * MH_SCULPT_TILE_SIZE;
  int top = tile_y * MH_SCULPT_TILE_SIZE;
  MhResampleAxis x = {task->x.first + left * task->x.step - columns.first, task->x.step};
  MhResampleAxis y = {task->y.first + top * task->y.step - rows.first, task->y.step};
  g_autoptr(MhGrid) resampled = mh_grid_resample_axes_bounded(
      subgrid, (MhGridGeometry){MH_SCULPT_TILE_SIZE, MH_SCULPT_TILE_SIZE, .cell_size = 1}, x, y);
  float *tile = mh_sculpt_tile_new();
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    tile[i] = is_inside_source(task->x, left + i % MH_SCULPT_TILE_SIZE, source->column_count) &&
                      is_inside_source(task->y, top + i / MH_SCULPT_TILE_SIZE, source->row_count)
                  ? resampled->samples[i]
                  : 0;
  return tile;
}

/* Composites the edits of `task->source` over a tile of `task->target`. */
static void
composite_edits(const ResampleTaskData *task, MhSculptChannel channel, int tile_x, int tile_y) {
  const float *edit = resample_tile(task, MH_CHANNEL_FIRST_EDIT + channel, tile_x, tile_y);
  const float *below = mh_sculpt_layer_get_tiles(task->target, tile_x, tile_y).channels[channel];
  const float *opacity =
      below ? resample_tile(task, MH_CHANNEL_FIRST_OPACITY + channel, tile_x, tile_y) : nullptr;
  if (!edit && !opacity)
    return;
  float limit = channel == MH_CHANNEL_OFFSET ? MH_MAX_HEIGHT : 2;
  float *tile = mh_sculpt_tile_new();
  for (int i = 0; i < MH_SCULPT_TILE_AREA; i++)
    tile[i] =
        mh_clamp((edit ? edit[i] : 0) + (below ? below[i] : 0) * (opacity ? 1 - opacity[i] : 1),
                 -limit, limit);
  mh_sculpt_layer_set_tile(task->target, tile_x, tile_y, channel, tile);
  g_clear_pointer(&edit, mh_sculpt_tile_unref);
  g_clear_pointer(&opacity, mh_sculpt_tile_unref);
}

static void
resample_tile_row(int tile_y, int, void *data) {
  const ResampleTaskData *task = data;
  for (int tile_x = 0; tile_x < task->target->tile_columns; tile_x++)
    for (MhSculptChannel channel = 0; channel < MH_VALUE_CHANNEL_COUNT; channel++)
      if (task->source->source)
        composite_edits(task, channel, tile_x, tile_y);
      else
        mh_sculpt_layer_set_tile(task->target, tile_x, tile_y, channel,
                                 resample_tile(task, channel, tile_x, tile_y));
}

static MhResampleAxis
compose_axes(MhResampleAxis inner, MhResampleAxis outer) {
  return (MhResampleAxis){outer.first + inner.first * outer.step, inner.step * outer.step};
}

/* False for a source far smaller than one target sample, which would need a huge filter kernel. */
static bool
is_resolvable(MhResampleAxis axis, int source_count) {
  return isfinite(axis.first) && axis.step <= 4.0 * source_count;
}

/* Composites `source` and its own sources into `target`, oldest first. */
static void
composite_sources(const MhSculptLayer *source, MhResampleAxis x, MhResampleAxis y,
                  MhSculptLayer *target) {
  g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(ResampleTaskData));
  for (; source; source = source->source) {
    ResampleTaskData task = {.source = source, .target = target, .x = x, .y = y};
    if (is_resolvable(x, source->column_count) && is_resolvable(y, source->row_count))
      g_array_append_val(tasks, task);
    x = compose_axes(x, source->source_x);
    y = compose_axes(y, source->source_y);
  }
  for (guint i = tasks->len; i-- > 0;)
    mh_parallel_for(target->tile_rows, 1, resample_tile_row,
                    &g_array_index(tasks, ResampleTaskData, i));
}

static bool
has_edits(const MhSculptLayer *layer) {
  for (MhSculptChannel channel = MH_CHANNEL_FIRST_EDIT; channel < MH_STORED_CHANNEL_COUNT;
       channel++)
    if (mh_sculpt_layer_has_channel(layer, channel))
      return true;
  return false;
}

/* Copies the channels that a source needs. A chain of the maximum length is flattened. */
static MhSculptLayer *
copy_as_source(const MhSculptLayer *layer) {
  MhSculptLayer *copy = mh_sculpt_layer_copy(layer);
  int source_count = 0;
  for (const MhSculptLayer *source = layer->source; source; source = source->source)
    source_count++;
  if (source_count >= MH_MAX_SCULPT_SOURCES)
    g_clear_pointer(&copy->source, mh_sculpt_layer_unref);
  for (int tile_y = 0; layer->source && tile_y < copy->tile_rows; tile_y++)
    for (int tile_x = 0; tile_x < copy->tile_columns; tile_x++)
      for (MhSculptChannel channel = 0; channel < MH_STORED_CHANNEL_COUNT; channel++)
        if ((channel < MH_VALUE_CHANNEL_COUNT) == (copy->source != nullptr))
          mh_sculpt_layer_set_tile(copy, tile_x, tile_y, channel, nullptr);
  return copy;
}

static MhSculptLayer *
resample_along_axes(const MhSculptLayer *layer, const MhGridGeometry *geometry, MhResampleAxis x,
                    MhResampleAxis y) {
  MhSculptLayer *result = mh_sculpt_layer_new(geometry->column_count, geometry->row_count);
  bool is_redundant = layer->source && !has_edits(layer);
  result->source = is_redundant ? mh_sculpt_layer_ref(layer->source) : copy_as_source(layer);
  result->source_x = is_redundant ? compose_axes(x, layer->source_x) : x;
  result->source_y = is_redundant ? compose_axes(y, layer->source_y) : y;
  composite_sources(result->source, result->source_x, result->source_y, result);
  return result;
}

static bool
has_resolution(const MhSculptLayer *layer, const MhGridGeometry *geometry) {
  return layer->column_count == geometry->column_count && layer->row_count == geometry->row_count;
}

MhSculptLayer *
mh_sculpt_layer_resample(const MhSculptLayer *layer, const MhGridGeometry *geometry) {
  if (!layer)
    return nullptr;
  if (has_resolution(layer, geometry))
    return mh_sculpt_layer_ref(layer);
  return resample_along_axes(
      layer, geometry,
      (MhResampleAxis){0, (layer->column_count - 1.0) / (geometry->column_count - 1)},
      (MhResampleAxis){0, (layer->row_count - 1.0) / (geometry->row_count - 1)});
}

MhSculptLayer *
mh_sculpt_layer_transform(const MhSculptLayer *layer, const MhTerrainSpec *old_spec,
                          MhMapTransform transform, const MhTerrainSpec *new_spec) {
  if (!layer)
    return nullptr;
  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(new_spec->extent_x, new_spec->extent_y, new_spec->resolution);
  /* Samples of `layer` per metre of the new map. */
  double density_x = (layer->column_count - 1) / (old_spec->extent_x * transform.scale_x);
  double density_y = (layer->row_count - 1) / (old_spec->extent_y * transform.scale_y);
  return resample_along_axes(
      layer, &geometry,
      (MhResampleAxis){-transform.offset_x * density_x,
                       new_spec->extent_x / (geometry.column_count - 1) * density_x},
      (MhResampleAxis){-transform.offset_y * density_y,
                       new_spec->extent_y / (geometry.row_count - 1) * density_y});
}

struct MhSculptCache {
  GMutex mutex;
  MhSculptLayer *input, *result; /* Both nullptr before the first use. */
};

MhSculptCache *
mh_sculpt_cache_new(void) {
  MhSculptCache *cache = g_atomic_rc_box_new0(MhSculptCache);
  g_mutex_init(&cache->mutex);
  return cache;
}

MhSculptCache *
mh_sculpt_cache_ref(MhSculptCache *cache) {
  return g_atomic_rc_box_acquire(cache);
}

static void
clear_cache(gpointer data) {
  MhSculptCache *cache = data;
  g_clear_pointer(&cache->input, mh_sculpt_layer_unref);
  g_clear_pointer(&cache->result, mh_sculpt_layer_unref);
  g_mutex_clear(&cache->mutex);
}

void
mh_sculpt_cache_unref(MhSculptCache *cache) {
  g_atomic_rc_box_release_full(cache, clear_cache);
}

MhSculptLayer *
mh_sculpt_cache_resample_layer(MhSculptCache *cache, const MhSculptLayer *layer,
                               const MhGridGeometry *geometry) {
  if (!layer || has_resolution(layer, geometry))
    return mh_sculpt_layer_resample(layer, geometry);
  g_mutex_lock(&cache->mutex);
  MhSculptLayer *result = cache->input == layer && has_resolution(cache->result, geometry)
                              ? mh_sculpt_layer_ref(cache->result)
                              : nullptr;
  g_mutex_unlock(&cache->mutex);
  if (result)
    return result;

  result = mh_sculpt_layer_resample(layer, geometry);
  g_mutex_lock(&cache->mutex);
  g_autoptr(MhSculptLayer) old_input = cache->input;
  g_autoptr(MhSculptLayer) old_result = cache->result;
  cache->input = mh_sculpt_layer_ref(layer);
  cache->result = mh_sculpt_layer_ref(result);
  g_mutex_unlock(&cache->mutex);
  return result;
}
