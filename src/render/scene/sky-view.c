#include "render/scene/sky-view.h"

#include "base/parallel.h"

#include <string.h>

static constexpr int DIRECTION_COUNT = 8;

/* The horizon slope in one direction is the maximum of the slopes to the next two samples and the
 * coarser level's horizon slope. */
typedef struct {
  const MhGrid *heights;
  const MhGrid *coarse_horizons; /* nullptr on the coarsest level. */
  MhGrid *horizons; /* Output in m/m; nullptr on the finest level, which updates `sky_view`. */
  MhGrid *sky_view;
  int offset_x, offset_y; /* Search direction; each is -1, 0 or 1. */
  float slope_scale;      /* Exaggeration divided by the step length in m. */
} HorizonTaskData;

MH_VECTORISED static void
compute_horizon_rows(int first, int end, void *data) {
  const HorizonTaskData task = *(const HorizonTaskData *)data;
  int column_count = task.heights->geometry.column_count;
  int last_row = task.heights->geometry.row_count - 1;
  g_autofree float *row_buffer = g_new0(float, column_count + 2);
  for (int row = first; row < end; row++) {
    float *restrict horizon = row_buffer;
    const float *coarse_north =
        task.coarse_horizons ? mh_grid_get_row(task.coarse_horizons, row / 2) : nullptr;
    const float *coarse_south =
        task.coarse_horizons ? mh_grid_get_row(task.coarse_horizons, (row + 1) / 2) : nullptr;
    ptrdiff_t pair_count = coarse_north && coarse_south ? column_count / 2 : 0;
    if (coarse_north)
      horizon[column_count - 1] = coarse_north[column_count / 2];
    else
      memset(horizon, 0, (size_t)column_count * sizeof *horizon);
#pragma omp simd
    for (ptrdiff_t i = 0; i < pair_count; i++) {
      horizon[2 * i] = (coarse_north[i] + coarse_south[i]) / 2;
      horizon[2 * i + 1] =
          (coarse_north[i] + coarse_south[i] + coarse_north[i + 1] + coarse_south[i + 1]) / 4;
    }
    const float *height_row = mh_grid_get_row(task.heights, row);
    for (int distance = 1; distance <= 2; distance++) {
      int column_offset = distance * task.offset_x;
      const float *occluder_row =
          mh_grid_get_row(task.heights, CLAMP(row + distance * task.offset_y, 0, last_row));
      float slope_scale = task.slope_scale / (float)distance;
      int end_column = column_count - MAX(column_offset, 0);
#pragma omp simd
      for (int i = MAX(-column_offset, 0); i < end_column; i++)
        horizon[i] =
            mh_max(horizon[i], (occluder_row[i + column_offset] - height_row[i]) * slope_scale);
    }
    if (task.horizons) {
      memcpy(mh_grid_get_row(task.horizons, row), horizon, (size_t)column_count * sizeof *horizon);
      continue;
    }
    float *restrict sky_view = mh_grid_get_row(task.sky_view, row);
#pragma omp simd
    for (int i = 0; i < column_count; i++)
      sky_view[i] -= horizon[i] / (DIRECTION_COUNT * mh_hypot(1, horizon[i]));
  }
}

MhGrid *
mh_compute_sky_view(const MhGrid *const *pyramid, int level_count, float exaggeration) {
  /* Entry i is the x offset of direction i, and entry i + 2 its y offset. */
  static constexpr int OFFSETS[DIRECTION_COUNT + 2] = {0, 1, 1, 1, 0, -1, -1, -1, 0, 1};
  MhGrid *sky_view = mh_grid_new_filled(pyramid[0]->geometry, 1);
  for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
    g_autoptr(MhGrid) horizons = nullptr;
    for (int level = level_count - 1; level >= 0; level--) {
      const MhGridGeometry *geometry = &pyramid[level]->geometry;
      g_autoptr(MhGrid) coarse_horizons = horizons;
      horizons = level > 0 ? mh_grid_new(*geometry) : nullptr;
      float step_length = (float)geometry->cell_size *
                          mh_hypot((float)OFFSETS[direction], (float)OFFSETS[direction + 2]);
      mh_parallel_for_rows(geometry->row_count, geometry->column_count / 4, compute_horizon_rows,
                           &(HorizonTaskData){.heights = pyramid[level],
                                              .coarse_horizons = coarse_horizons,
                                              .horizons = horizons,
                                              .sky_view = sky_view,
                                              .offset_x = OFFSETS[direction],
                                              .offset_y = OFFSETS[direction + 2],
                                              .slope_scale = exaggeration / step_length});
    }
  }
  return sky_view;
}
