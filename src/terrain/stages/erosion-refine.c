/* A level depends only on the heights of the previous one. Channels retain their heights, so a
 * finer level never moves a valley. */
#include "terrain/stages/erosion-refine.h"

#include "base/parallel.h"
#include "raster/upsample.h"
#include "terrain/landforms/overlay.h"
#include "terrain/landforms/strata.h"
#include "terrain/landforms/surface-texture.h"
#include "terrain/landforms/tectonics.h"
#include "terrain/stages/dissection.h"

/* In cells. A tile and its halo fit in the L2 cache. */
constexpr int TILE_SIZE = 216;
constexpr int HALO_CELLS = 12;

typedef struct {
  const MhBuildContext *context;
  int level;
  MhLandformParams landforms;
  MhLevelParams params;
  MhHeightMapping *strata, *inverse_coarse_strata;
  const MhGrid *coarse;
  MhGrid *fine;
  MhGridGeometry tiled_geometry;
  MhTiling tiling;
} RefineTaskData;

/* Returns `heights` with a domain warp, which bends what the coarse grid made straight. */
MH_VECTORISED static MhGrid *
warp_heights(const RefineTaskData *task, const MhGrid *heights,
             const MhGridGeometry *coarse_geometry) {
  MhNoiseField field = {.wavelength = 6.4F * (float)coarse_geometry->cell_size};
  g_autoptr(MhGrid) coarse_x = mh_landform_params_rasterise_noise(
      &task->landforms, MH_LANDFORM_NOISE_WARP, 2 * task->level, coarse_geometry, field);
  field.azimuth = 1;
  g_autoptr(MhGrid) coarse_y = mh_landform_params_rasterise_noise(
      &task->landforms, MH_LANDFORM_NOISE_WARP, 2 * task->level + 1, coarse_geometry, field);
  MhGrid *warped = mh_grid_upsample_2x_linear(coarse_x);
  g_autoptr(MhGrid) offsets_y = mh_grid_upsample_2x_linear(coarse_y);
  const MhGrid input = *heights;
  float amplitude = task->params.warp_amplitude;
  int column_count = input.geometry.column_count;
  for (int row = 0; row < input.geometry.row_count; row++) {
    float *restrict output = mh_grid_get_row(warped, row);
    const float *offset_y = mh_grid_get_row(offsets_y, row);
#pragma omp simd
    for (int i = 0; i < column_count; i++)
      output[i] = mh_grid_sample_at_cell(&input, (float)i + amplitude * output[i],
                                         (float)row + amplitude * offset_y[i]);
  }
  return warped;
}

/* Removes `parent_height_weight` of the change at the samples shared with `coarse`. */
MH_VECTORISED static void
restore_parent_heights(const RefineTaskData *task, const MhGrid *coarse, MhGrid *heights) {
  g_autoptr(MhGrid) residuals = mh_grid_copy(coarse);
  int column_count = coarse->geometry.column_count;
  for (int row = 0; row < coarse->geometry.row_count; row++) {
    float *restrict residual = mh_grid_get_row(residuals, row);
    const float *fine = mh_grid_get_row(heights, 2 * row);
#pragma omp simd
    for (ptrdiff_t i = 0; i < column_count; i++)
      residual[i] -= fine[2 * i];
  }
  g_autoptr(MhGrid) corrections = mh_grid_upsample_2x_linear(residuals);
  float weight = task->params.parent_height_weight;
  float *restrict output = heights->samples;
  const float *correction = corrections->samples;
  size_t count = mh_grid_count_samples(heights);
#pragma omp simd
  for (size_t i = 0; i < count; i++)
    output[i] += weight * correction[i];
}

/* Returns `coarse` at twice its resolution. */
static MhGrid *
refine_heights(const RefineTaskData *task, const MhGrid *coarse) {
  g_autoptr(MhGrid) bedrock = mh_grid_copy(coarse);
  mh_remove_overlay(&task->landforms, bedrock);
  mh_height_mapping_apply(task->inverse_coarse_strata, bedrock);
  if (task->level - 1 > MH_FIRST_LEVEL)
    mh_apply_tectonics(&task->landforms, bedrock, task->level - 1);
  g_auto(MhSurfaceFields) fields = mh_compute_surface_fields(&task->landforms, bedrock);

  MhGrid *heights = mh_grid_upsample_2x(bedrock);
  if (task->params.warp_amplitude > 0) {
    g_autoptr(MhGrid) unwarped = heights;
    heights = warp_heights(task, unwarped, &coarse->geometry);
  }
  mh_dissect_tile(&(MhDissection){&task->landforms, &task->params, task->level}, bedrock, &fields,
                  heights);
  mh_apply_surface_texture(&task->landforms, &fields, heights, task->level);
  mh_height_mapping_apply(task->strata, heights);
  mh_add_overlay(&task->landforms, heights);
  if (task->params.parent_height_weight > 0)
    restore_parent_heights(task, coarse, heights);
  return heights;
}

static void
refine_tile(int tile_index, int, void *user_data) {
  const RefineTaskData *task = user_data;
  MhGridGeometry interior = mh_grid_geometry_crop(
      &task->tiled_geometry, mh_tiling_get_window(&task->tiling, tile_index, 0));
  MhGridWindow window =
      mh_grid_geometry_get_overlap(&task->fine->geometry, &interior, interior.cell_size / 2);
  if (!mh_grid_window_has_min_size(window, 1) || mh_build_context_is_cancelled(task->context))
    return;
  g_autoptr(MhGrid) coarse = mh_grid_crop(
      task->coarse, mh_grid_geometry_get_overlap(&task->coarse->geometry, &interior,
                                                 (HALO_CELLS + 0.5) * interior.cell_size));
  g_autoptr(MhGrid) tile = task->level > task->context->spec->detail_level_count
                               ? mh_grid_upsample_2x(coarse)
                               : refine_heights(task, coarse);
  mh_grid_paste(task->fine, tile, window);
}

MhTiling
mh_get_level_tiling(const MhBuildContext *context, int level) {
  MhGridGeometry geometry = mh_build_context_get_level_geometry(context, level);
  return mh_tiling_from_geometry(&geometry, TILE_SIZE, TILE_SIZE);
}

MhGrid *
mh_refine_eroded_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                       MhGridGeometry geometry) {
  MhLandformParams landforms = mh_landform_params_from_context(context);
  float cell_size = (float)geometry.cell_size;
  g_autofree MhHeightMapping *strata = mh_strata_create_mapping(&landforms, cell_size, false);
  g_autofree MhHeightMapping *inverse = mh_strata_create_mapping(&landforms, 2 * cell_size, true);
  bool is_fine = level > MH_BASE_LEVEL;
  RefineTaskData task = {
      .context = context,
      .level = level,
      .landforms = landforms,
      .params = mh_compute_level_params(&landforms, level),
      .strata = strata,
      .inverse_coarse_strata = inverse,
      .coarse = coarse,
      .fine = mh_grid_new(geometry),
      .tiled_geometry = is_fine ? mh_build_context_get_level_geometry(context, level) : geometry,
      /* Coarse levels use smaller tiles, or they would run on a single thread. */
      .tiling = is_fine ? mh_get_level_tiling(context, level)
                        : mh_tiling_from_geometry(&geometry, TILE_SIZE, TILE_SIZE * 2 / 3),
  };
  mh_parallel_for(mh_tiling_count_tiles(&task.tiling), 1, refine_tile, &task);
  return task.fine;
}
