#include "terrain/sculpt/composite.h"

#include "base/parallel.h"
#include "raster/filter.h"
#include "terrain/sculpt/layer-resample.h"
#include "terrain/sculpt/water-update.h"

/* Smoothed terrain keeps the detail that BLUR_RESOLUTION can represent, at any map resolution. It
 * is stored at STORED_BLUR_RESOLUTION, at which bilinear interpolation shows no facets. */
constexpr int BLUR_RESOLUTION = 257;
constexpr int STORED_BLUR_RESOLUTION = 1025;

static MhGridGeometry
limit_resolution(const MhGridGeometry *geometry, int max_resolution) {
  return mh_grid_geometry_from_extent(
      mh_grid_geometry_get_extent_x(geometry), mh_grid_geometry_get_extent_y(geometry),
      MIN(max_resolution, MAX(geometry->column_count, geometry->row_count)));
}

MhSculptBase
mh_sculpt_base_create(const MhGrid *heights, bool with_blur) {
  MhSculptBase base = {.heights = mh_grid_ref(heights)};
  if (with_blur) {
    g_autoptr(MhGrid) coarse =
        mh_grid_resample(heights, limit_resolution(&heights->geometry, BLUR_RESOLUTION));
    mh_grid_blur(coarse, 2);
    base.blurred =
        mh_grid_resample(coarse, limit_resolution(&heights->geometry, STORED_BLUR_RESOLUTION));
  }
  return base;
}

MhSculptBase
mh_sculpt_base_copy_refs(const MhSculptBase *base) {
  return (MhSculptBase){mh_grid_ref(base->heights),
                        base->blurred ? mh_grid_ref(base->blurred) : nullptr};
}

void
mh_sculpt_base_clear(MhSculptBase *base) {
  g_clear_pointer(&base->heights, mh_grid_unref);
  g_clear_pointer(&base->blurred, mh_grid_unref);
}

/* Returns the cells of `blurred` per cell of `heights`. */
MH_INLINE float
get_blurred_step(const MhSculptBase *base) {
  return (float)(base->heights->geometry.cell_size / base->blurred->geometry.cell_size);
}

void
mh_sculpt_base_load_blurred_tile(const MhSculptBase *base, int tile_x, int tile_y,
                                 float out[MH_SCULPT_TILE_AREA]) {
  float step = get_blurred_step(base);
  mh_grid_upsample_tile(base->blurred, (float)(tile_x * MH_SCULPT_TILE_SIZE) * step,
                        (float)(tile_y * MH_SCULPT_TILE_SIZE) * step, step, MH_SCULPT_TILE_SIZE,
                        out);
}

MH_INLINE float
composite_height(float height, float blurred, float replace_weight, float smooth_weight,
                 float offset) {
  return (1 - replace_weight) * mh_lerp(height, blurred, smooth_weight) + offset;
}

/* A missing tile reads the first row of the zero tile each time, which stays in the cache. */
MH_INLINE const float *
get_tile_row(const float *tile, int row) {
  return tile ? tile + (size_t)row * MH_SCULPT_TILE_SIZE : mh_zero_sculpt_tile;
}

MH_VECTORISED static void
composite_rows(const MhGrid *base_heights, int left, int top, MhChannelTiles tiles,
               const float *blurred_tile, float *restrict out, size_t stride) {
  int column_count = MIN(MH_SCULPT_TILE_SIZE, base_heights->geometry.column_count - left);
  int row_count = MIN(MH_SCULPT_TILE_SIZE, base_heights->geometry.row_count - top);
  for (int row = 0; row < row_count; row++, out += stride) {
    const float *heights = mh_grid_get_row(base_heights, top + row) + left;
    const float *blurred = get_tile_row(blurred_tile, row);
    const float *replace_weights = get_tile_row(tiles.channels[MH_CHANNEL_REPLACE_WEIGHT], row);
    const float *smooth_weights = get_tile_row(tiles.channels[MH_CHANNEL_SMOOTH_WEIGHT], row);
    const float *offsets = get_tile_row(tiles.channels[MH_CHANNEL_OFFSET], row);
#pragma omp simd
    for (int i = 0; i < column_count; i++)
      out[i] = composite_height(heights[i], blurred[i], replace_weights[i], smooth_weights[i],
                                offsets[i]);
  }
}

void
mh_sculpt_composite_tile(const MhSculptBase *base, MhChannelTiles tiles, int tile_x, int tile_y,
                         float *out, size_t stride) {
  float blurred[MH_SCULPT_TILE_AREA];
  bool is_smoothed = tiles.channels[MH_CHANNEL_SMOOTH_WEIGHT] != nullptr;
  if (is_smoothed)
    mh_sculpt_base_load_blurred_tile(base, tile_x, tile_y, blurred);
  composite_rows(base->heights, tile_x * MH_SCULPT_TILE_SIZE, tile_y * MH_SCULPT_TILE_SIZE, tiles,
                 is_smoothed ? blurred : nullptr, out, stride);
}

float
mh_sculpt_composite_sample(const MhSculptBase *base, const MhSculptLayer *layer, int column,
                           int row, bool force_smooth) {
  int x = CLAMP(column, 0, base->heights->geometry.column_count - 1);
  int y = CLAMP(row, 0, base->heights->geometry.row_count - 1);
  MhChannelTiles tiles =
      mh_sculpt_layer_get_tiles(layer, x / MH_SCULPT_TILE_SIZE, y / MH_SCULPT_TILE_SIZE);
  int index = y % MH_SCULPT_TILE_SIZE * MH_SCULPT_TILE_SIZE + x % MH_SCULPT_TILE_SIZE;
  float values[MH_VALUE_CHANNEL_COUNT];
  for (MhSculptChannel channel = 0; channel < MH_VALUE_CHANNEL_COUNT; channel++)
    values[channel] = tiles.channels[channel] ? tiles.channels[channel][index] : 0;
  float smooth_weight = force_smooth ? 1 : values[MH_CHANNEL_SMOOTH_WEIGHT];
  float blurred = smooth_weight != 0
                      ? mh_grid_sample_at_cell(base->blurred, (float)x * get_blurred_step(base),
                                               (float)y * get_blurred_step(base))
                      : 0;
  return composite_height(force_smooth ? blurred : mh_grid_get_row(base->heights, y)[x], blurred,
                          values[MH_CHANNEL_REPLACE_WEIGHT], smooth_weight,
                          values[MH_CHANNEL_OFFSET]);
}

typedef struct {
  const MhSculptBase *base;
  const MhSculptLayer *layer;
  MhGrid *result;
} CompositeTaskData;

static void
composite_tile_row(int tile_y, int, void *data) {
  const CompositeTaskData *task = data;
  int column_count = task->result->geometry.column_count;
  for (int tile_x = 0; tile_x * MH_SCULPT_TILE_SIZE < column_count; tile_x++)
    mh_sculpt_composite_tile(task->base, mh_sculpt_layer_get_tiles(task->layer, tile_x, tile_y),
                             tile_x, tile_y,
                             mh_grid_get_row(task->result, tile_y * MH_SCULPT_TILE_SIZE) +
                                 (size_t)tile_x * MH_SCULPT_TILE_SIZE,
                             (size_t)column_count);
}

MhGrid *
mh_sculpt_composite_grid(const MhSculptBase *base, const MhSculptLayer *layer) {
  CompositeTaskData task = {base, layer, mh_grid_new(base->heights->geometry)};
  mh_parallel_for(mh_count_sculpt_tiles(task.result->geometry.row_count), 1, composite_tile_row,
                  &task);
  return task.result;
}

MhTerrain *
mh_terrain_apply_sculpt_layer(const MhTerrain *terrain, const MhSculptLayer *layer) {
  if (mh_sculpt_layer_is_empty(layer))
    return mh_terrain_ref(terrain);
  g_autoptr(MhSculptLayer) resampled =
      mh_sculpt_layer_resample(layer, &terrain->surface.heights->geometry);
  g_auto(MhSculptBase) base = mh_sculpt_base_create(
      terrain->surface.heights, mh_sculpt_layer_has_channel(resampled, MH_CHANNEL_SMOOTH_WEIGHT));
  g_auto(MhSurface) surface = {.heights = mh_sculpt_composite_grid(&base, resampled)};
  g_clear_pointer(&resampled, mh_sculpt_layer_unref);
  mh_sculpt_update_water(terrain, &surface);
  return mh_terrain_new(terrain->spec, terrain->generator_version, &surface, terrain->level,
                        terrain->level_heights);
}
