#include "terrain/marks/height-bounds.h"

#include "base/parallel.h"
#include "terrain/marks/bounds-tile.h"

#include <string.h>

/* Distance in radii beyond which no bound has an effect. */
constexpr float MAX_BOUNDS_DISTANCE = 2.2F;

typedef struct {
  const MhBuildContext *context;
  MhGrid *heights;
  int level;
  float dry_min_height, dry_clamp_depth; /* In m, for clamp_to_base_level. */
} BoundsTaskData;

MH_VECTORISED static void
soft_clamp_span(float *heights, int count, float min_height, float depth) {
#pragma omp simd
  for (int i = 0; i < count; i++)
    heights[i] = mh_soft_clamp_min(heights[i], min_height, depth);
}

static void
load_tile(const BoundsTaskData *task, MhBoundsTile *tile, int column_count, int row_count) {
  float dry_min_height = task->dry_min_height;
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    tile->heights[i] = 0;
    tile->dry_min_heights[i] = dry_min_height;
    tile->min_heights[i] = -MH_UNBOUNDED;
    tile->max_heights[i] = MH_UNBOUNDED;
  }
  for (int row = 0; row < row_count; row++)
    memcpy(tile->heights + (size_t)row * MH_MARK_TILE_SIZE,
           mh_grid_get_row(task->heights, tile->row + row) + tile->column,
           (size_t)column_count * sizeof(float));
  memcpy(tile->input_heights, tile->heights, sizeof tile->heights);
}

MH_VECTORISED static void
store_tile(const BoundsTaskData *task, const MhBoundsTile *tile, int column_count, int row_count) {
  float depth = task->dry_clamp_depth;
  for (int row = 0; row < row_count; row++) {
    float *output = mh_grid_get_row(task->heights, tile->row + row) + tile->column;
#pragma omp simd
    for (int i = 0; i < column_count; i++) {
      int index = row * MH_MARK_TILE_SIZE + i;
      output[i] =
          mh_clamp(mh_soft_clamp_min(tile->heights[index], tile->dry_min_heights[index], depth),
                   tile->min_heights[index], tile->max_heights[index]);
    }
  }
}

/* Applies `features` in order. Returns false, without loading the tile, if none bounds it. */
static bool
apply_features_to_tile(const BoundsTaskData *task, const GPtrArray *features, MhBoundsTile *tile,
                       int column_count, int row_count) {
  bool is_loaded = false;
  for (guint i = 0; i < features->len; i++) {
    const MhFeature *feature = features->pdata[i];
    bool only_releases = feature->mark_class->only_releases_bounds;
    float max_distance = only_releases ? MH_DEFAULT_OVERRIDE_RANGE.max : MAX_BOUNDS_DISTANCE;
    if ((only_releases && !is_loaded) ||
        !mh_mark_geometry_measure_tile(feature->geometry, tile->grid_geometry, tile->column,
                                       tile->row, max_distance, tile->distances))
      continue;
    if (!is_loaded)
      load_tile(task, tile, column_count, row_count);
    is_loaded = true;
    feature->mark_class->apply_bounds(task->context, feature, tile);
  }
  return is_loaded;
}

static GPtrArray *
find_features_in_rows(const BoundsTaskData *task, int first_row, int end_row) {
  GPtrArray *features = g_ptr_array_new();
  for (int i = 0; i < task->context->feature_count; i++) {
    MhFeature *feature = &task->context->features[i];
    MhGridWindow window = mh_mark_geometry_get_window(feature->geometry, &task->heights->geometry,
                                                      MAX_BOUNDS_DISTANCE);
    if (feature->mark_class->apply_bounds && feature->first_level <= task->level &&
        window.row < end_row && window.end_row > first_row)
      g_ptr_array_add(features, feature);
  }
  return features;
}

static void
apply_bounds_to_tile_row(int tile_y, int, void *user_data) {
  const BoundsTaskData *task = user_data;
  const MhGridGeometry *grid_geometry = &task->heights->geometry;
  MhBoundsTile tile = {.grid_geometry = grid_geometry, .row = tile_y * MH_MARK_TILE_SIZE};
  int row_count = MIN(MH_MARK_TILE_SIZE, grid_geometry->row_count - tile.row);
  g_autoptr(GPtrArray) features = find_features_in_rows(task, tile.row, tile.row + row_count);

  /* Consecutive tiles without a mark, from gap_start, are clamped row by row for cache locality. */
  for (int gap_start = 0; gap_start < grid_geometry->column_count;
       tile.column += MH_MARK_TILE_SIZE) {
    int column_count = MIN(MH_MARK_TILE_SIZE, grid_geometry->column_count - tile.column);
    if (column_count > 0) {
      if (!apply_features_to_tile(task, features, &tile, column_count, row_count))
        continue;
      store_tile(task, &tile, column_count, row_count);
    }
    int gap_length = MIN(tile.column, grid_geometry->column_count) - gap_start;
    for (int row = tile.row; task->context->clamp_to_base_level && row < tile.row + row_count;
         row++)
      soft_clamp_span(mh_grid_get_row(task->heights, row) + gap_start, gap_length,
                      task->dry_min_height, task->dry_clamp_depth);
    gap_start = tile.column + MH_MARK_TILE_SIZE;
  }
}

void
mh_apply_height_bounds(const MhBuildContext *context, MhGrid *heights, int level) {
  BoundsTaskData task = {
      .context = context,
      .heights = heights,
      .level = level,
      .dry_min_height = context->clamp_to_base_level ? context->base_level + MH_WATER_LEVEL_EPSILON
                                                     : -MH_UNBOUNDED,
      .dry_clamp_depth =
          mh_min(0.02F * (float)heights->geometry.cell_size, 0.002F * context->relief + 1e-5F),
  };
  int tile_rows = (heights->geometry.row_count + MH_MARK_TILE_SIZE - 1) / MH_MARK_TILE_SIZE;
  mh_parallel_for(tile_rows, 1, apply_bounds_to_tile_row, &task);
}
