/* Cliffs supply debris, which runs down the fall line and rests where the slope is at or a little
 * under the angle of repose. */
#include "terrain/climate/talus.h"

#include "base/parallel.h"
#include "raster/filter.h"
#include "raster/resample.h"
#include "raster/stencil.h"

/* In m/m: 35 degrees. */
static constexpr float REPOSE_SLOPE = 0.7F;

/* Debris is traced uphill in steps of about this many m, at a landform scale of 1. */
static constexpr float STEP_LENGTH = 40;

/* The fraction of a cliff's debris that arrives after each step. */
static constexpr float STEP_WEIGHTS[] = {1, 0.9F, 0.75F, 0.55F, 0.35F};

typedef struct {
  const MhGrid *heights;
  float slope_factor;
  MhGrid *slopes, *cliffs;
} SlopeTaskData;

MH_VECTORISED static void
compute_slope_rows(int first, int end, void *data) {
  const SlopeTaskData *task = data;
  float scale = task->slope_factor / (float)task->heights->geometry.cell_size;
  for (int row = first; row < end; row++) {
    const MhRowStencil stencil = mh_grid_get_row_stencil(task->heights, row);
    float *slopes = mh_grid_get_row(task->slopes, row);
    float *cliffs = mh_grid_get_row(task->cliffs, row);
    slopes[0] = slopes[1] = 0;
#pragma omp simd
    for (int i = 1; i < stencil.last_column; i++) {
      MhDifferences d = mh_row_stencil_get_interior_differences(stencil, i);
      slopes[i] = scale * mh_hypot(d.dx / d.span_x, d.dy * (1 / d.span_y));
    }
    slopes[0] = slopes[1];
    slopes[stencil.last_column] = slopes[stencil.last_column - 1];
#pragma omp simd
    for (int i = 0; i <= stencil.last_column; i++)
      cliffs[i] = mh_smoothstep(1.25F * REPOSE_SLOPE, 1.8F * REPOSE_SLOPE, slopes[i]);
  }
}

typedef struct {
  const MhGrid *heights, *cliffs;
  float step_cells;
  MhGrid *supplies;
} SupplyTaskData;

MH_VECTORISED static void
compute_supply_rows(int first, int end, void *data) {
  const SupplyTaskData *task = data;
  const MhGridGeometry geometry = task->heights->geometry;
  const float *cliffs = task->cliffs->samples;
  float max_column = (float)(geometry.column_count - 1);
  float max_row = (float)(geometry.row_count - 1);
  float step_cells = task->step_cells;
  g_autofree float *step_x = g_new0(float, 2 * (size_t)geometry.column_count);
  float *step_y = step_x + geometry.column_count;
  for (int row = first; row < end; row++) {
    const MhRowStencil stencil = mh_grid_get_row_stencil(task->heights, row);
    float *supplies = mh_grid_get_row(task->supplies, row);
#pragma omp simd
    for (int i = 1; i < stencil.last_column; i++) {
      MhDifferences d = mh_row_stencil_get_interior_differences(stencil, i);
      float scale = step_cells / (mh_hypot(d.dx, d.dy) + 1e-6F);
      step_x[i] = scale * d.dx;
      step_y[i] = scale * d.dy;
    }
    for (int i = 0; i < geometry.column_count; i++)
      supplies[i] = 0;
    for (size_t step = 0; step < G_N_ELEMENTS(STEP_WEIGHTS); step++) {
      float distance = (float)(step + 1);
#pragma omp simd
      for (int i = 0; i < geometry.column_count; i++)
        supplies[i] += STEP_WEIGHTS[step] *
                       cliffs[(int)mh_clamp((float)row + 0.5F + distance * step_y[i], 0, max_row) *
                                  geometry.column_count +
                              (int)mh_clamp((float)i + 0.5F + distance * step_x[i], 0, max_column)];
    }
  }
}

/* Returns the debris that passes each sample of `heights`, in units of one cliff's. It is traced on
 * a grid with about one cell per step, so that no step passes over a cliff. */
static MhGrid *
compute_supplies(const MhGrid *heights, const MhGrid *cliffs, float step_length) {
  g_autoptr(MhGrid) coarse_heights = mh_grid_ref(heights);
  g_autoptr(MhGrid) coarse_cliffs = mh_grid_ref(cliffs);
  const MhGridGeometry *geometry = &coarse_heights->geometry;
  while (2 * geometry->cell_size <= step_length &&
         MIN(geometry->column_count, geometry->row_count) > 8) {
    g_autoptr(MhGrid) fine_heights = coarse_heights;
    g_autoptr(MhGrid) fine_cliffs = coarse_cliffs;
    coarse_heights = mh_grid_downsample_2x(fine_heights);
    coarse_cliffs = mh_grid_downsample_2x(fine_cliffs);
    geometry = &coarse_heights->geometry;
  }
  g_autoptr(MhGrid) supplies = mh_grid_new(*geometry);
  mh_parallel_for_rows(geometry->row_count, geometry->column_count, compute_supply_rows,
                       &(SupplyTaskData){coarse_heights, coarse_cliffs,
                                         mh_max(step_length / (float)geometry->cell_size, 0.6F),
                                         supplies});
  return coarse_heights == heights ? g_steal_pointer(&supplies)
                                   : mh_grid_resample(supplies, heights->geometry);
}

typedef struct {
  const MhGrid *slopes;
  float max_thickness;
  MhGrid *talus; /* Initially the supplies. */
} DepositTaskData;

MH_VECTORISED static void
deposit_rows(int first, int end, void *data) {
  const DepositTaskData *task = data;
  const float *slopes = mh_grid_get_row(task->slopes, first);
  float *talus = mh_grid_get_row(task->talus, first);
  float max_thickness = task->max_thickness;
  size_t count = (size_t)(end - first) * (size_t)task->talus->geometry.column_count;
  /* Only a large supply, close to its cliff, covers gentle ground. */
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float loss = 1.6F * mh_linearstep(0.8F * REPOSE_SLOPE, 0, slopes[i]);
    talus[i] = max_thickness * mh_clamp(0.8F * (talus[i] - loss), 0, 1) *
               mh_smoothstep(1.45F * REPOSE_SLOPE, 1.1F * REPOSE_SLOPE, slopes[i]);
  }
}

MhGrid *
mh_compute_talus(const MhClimateSite *site, const MhGrid *heights) {
  const MhGridGeometry *geometry = &heights->geometry;
  float scale = mh_climate_site_get_landform_scale(site);
  g_autoptr(MhGrid) slopes = mh_grid_new(*geometry);
  g_autoptr(MhGrid) cliffs = mh_grid_new(*geometry);
  mh_parallel_for_rows(
      geometry->row_count, geometry->column_count, compute_slope_rows,
      &(SlopeTaskData){heights,
                       mh_min(mh_climate_site_get_slope_factor(site, geometry->cell_size), 1.25F),
                       slopes, cliffs});
  MhGrid *talus = compute_supplies(heights, cliffs, scale * STEP_LENGTH);
  mh_parallel_for_rows(geometry->row_count, geometry->column_count, deposit_rows,
                       &(DepositTaskData){slopes, scale * MH_MAX_TALUS_THICKNESS, talus});
  return talus;
}
