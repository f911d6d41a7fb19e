#include "render/scene/scene-level.h"

#include "base/parallel.h"
#include "raster/resample.h"
#include "raster/stencil.h"

typedef struct {
  MhSceneLevel level;
  const MhSpan *dirty_spans; /* nullptr for the whole level. */
  float slope_gain;
} SlopeTaskData;

/* `scale` converts a height difference per cell to multiples of MH_SLOPE_UNIT. */
MH_INLINE int32_t
pack_slope(MhDifferences differences, float scale) {
  float slope_x = differences.dx * scale / differences.span_x;
  float slope_y = differences.dy * (scale / differences.span_y);
  return (int)mh_clamp(slope_x, -G_MAXINT16, G_MAXINT16) * 0x10000 |
         ((int)mh_clamp(slope_y, -G_MAXINT16, G_MAXINT16) & 0xFFFF);
}

MH_VECTORISED static void
compute_slopes(const MhGrid *heights, float slope_gain, int row, MhSpan span,
               int32_t *restrict slopes) {
  const MhRowStencil stencil = mh_grid_get_row_stencil(heights, row);
  float scale = slope_gain / ((float)heights->geometry.cell_size * MH_SLOPE_UNIT);
  int end_column = MIN(span.end, stencil.last_column);
#pragma omp simd
  for (int i = MAX(span.first, 1); i < end_column; i++)
    slopes[i - span.first] = pack_slope(mh_row_stencil_get_interior_differences(stencil, i), scale);
  if (span.first == 0)
    slopes[0] = pack_slope(mh_row_stencil_get_differences(stencil, 0), scale);
  if (span.end > stencil.last_column)
    slopes[stencil.last_column - span.first] =
        pack_slope(mh_row_stencil_get_differences(stencil, stencil.last_column), scale);
}

void
mh_compute_packed_slopes(const MhGrid *heights, float slope_gain, int row, MhSpan span,
                         int32_t *slopes) {
  compute_slopes(heights, slope_gain, row, span, slopes);
}

static void
update_slope_rows(int first, int end, void *data) {
  const SlopeTaskData *task = data;
  const MhGrid *heights = task->level.heights;
  for (int row = first; row < end; row++) {
    MhSpan span = mh_spans_dilate_row(task->dirty_spans, &heights->geometry, row, 1);
    if (span.first < span.end)
      compute_slopes(heights, task->slope_gain, row, span,
                     mh_scene_level_get_slopes(&task->level) +
                         (mh_grid_get_row(heights, row) - heights->samples) + span.first);
  }
}

void
mh_scene_level_update_slopes(const MhSceneLevel *level, float slope_gain,
                             const MhSpan *dirty_spans) {
  const MhGridGeometry *geometry = &level->heights->geometry;
  mh_parallel_for_rows(geometry->row_count, geometry->column_count, update_slope_rows,
                       &(SlopeTaskData){*level, dirty_spans, slope_gain});
}

MhSceneLevel
mh_scene_level_downsample(const MhSceneLevel *level) {
  return (MhSceneLevel){
      .heights = mh_grid_downsample_2x(level->heights),
      .lake_levels = level->lake_levels ? mh_grid_downsample_2x_max(level->lake_levels) : nullptr,
      .river_coverage =
          level->river_coverage ? mh_grid_downsample_2x(level->river_coverage) : nullptr};
}

void
mh_scene_level_clear(MhSceneLevel *level) {
  g_clear_pointer(&level->heights, mh_grid_unref);
  g_clear_pointer(&level->lake_levels, mh_grid_unref);
  g_clear_pointer(&level->river_coverage, mh_grid_unref);
  g_clear_pointer(&level->slopes, mh_grid_unref);
}
