#include "terrain/stages/incision.h"

#include "base/parallel.h"
#include "raster/filter.h"
#include "raster/tiling.h"
#include "terrain/landforms/overlay.h"
#include "terrain/landforms/strata.h"
#include "terrain/landforms/tectonics.h"
#include "terrain/stages/tile-erosion.h"

/* In cells. Tiles let a long, thin mark skip the parts of its window that it does not cross. */
constexpr int TILE_SIZE = 80;
constexpr int HALO_CELLS = 8;

/* Incises valleys `spacing` m apart, between spurs that retain their height. Scales `depths` by the
 * erosion amount. */
static void
incise_valleys(const MhLandformParams *landforms, MhGrid *heights, MhGrid *depths, int level,
               float spacing) {
  float erosion_amount = landforms->erosion;
  if (erosion_amount == 0)
    return;
  float cell_size = (float)heights->geometry.cell_size;
  float side_cells = mh_max(0.42F * spacing / cell_size, 1.25F);
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(heights);
  mh_grid_blur(slopes, 1);
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++) {
    depths->samples[i] *= mh_min(1.4F * erosion_amount, 0.85F + 0.2F * erosion_amount);
    /* With little erosion the sides are steeper, as in gorges. */
    slopes->samples[i] =
        mh_lerp(2, 0.7F, mh_linearstep(0, 0.6F, erosion_amount)) * slopes->samples[i] +
        depths->samples[i] / (side_cells * cell_size);
  }
  MhStreamPowerParams params = {
      .target_slopes = slopes,
      .incision_depths = depths,
      .half_incision_area = 4,
      .sweep_count = 16,
      .talus_slope = 2,
      .hillslope_area = mh_square(side_cells) + 1,
      .channel_threshold_area = 3 * mh_square(side_cells),
      .channel_retention = 0.35F,
      .max_ridge_uplift = 0.6F * erosion_amount * side_cells,
      .routing = {.has_open_boundary = true, .direction_jitter = 0.95F},
  };
  mh_erode_tile(landforms->context, heights, level, params);
}

/* Returns the 8-norm of the heights above `base_level`, which is close to their maximum. */
static double
measure_crest_height(const MhGrid *heights, float base_level) {
  double sum = 0;
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
    sum += pow(mh_max(heights->samples[i] - base_level, 0), 8);
  return pow(sum, 0.125);
}

/* Valley sides rise until they meet, which may be far above the uneroded surface. */
static void
limit_crest_height(MhGrid *heights, float base_level, double max_height) {
  float factor = (float)fmin(max_height / measure_crest_height(heights, base_level), 1);
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
    heights->samples[i] -= (1 - factor) * mh_max(heights->samples[i] - base_level, 0);
}

void
mh_incise_base_terrain(const MhStageInput *input) {
  MhLandformParams landforms = mh_landform_params_from_context(input->context);
  MhGrid *heights = input->heights;
  mh_apply_tectonics(&landforms, heights, input->level);
  g_autoptr(MhGrid) depths = mh_grid_new(heights->geometry);
  /* Valleys that the level cannot resolve are left to later levels. */
  float depth_fraction = mh_lerp(
      0.35F, 0.92F,
      mh_log_smoothstep(0.5F, 4, landforms.valley_spacing / (float)heights->geometry.cell_size));
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
    depths->samples[i] =
        depth_fraction * mh_max(heights->samples[i] - input->context->base_level, 0);
  double crest_height = measure_crest_height(heights, input->context->base_level);
  incise_valleys(&landforms, heights, depths, input->level, landforms.valley_spacing);
  /* Later levels raise the crests again by more than half. */
  limit_crest_height(heights, input->context->base_level, 0.6F * crest_height);
  g_autofree MhHeightMapping *strata =
      mh_strata_create_mapping(&landforms, (float)heights->geometry.cell_size, false);
  mh_height_mapping_apply(strata, heights);
  mh_add_overlay(&landforms, heights);
}

/* Raised terrain is incised deeply, and lowered terrain just enough to drain in its new direction.
 */
static MhGrid *
compute_incision_depths(const MhGrid *heights, MhGridWindow window, const MhGrid *shaped,
                        float base_level) {
  MhGrid *depths = mh_grid_crop(heights, window);
  for (size_t i = 0; i < mh_grid_count_samples(shaped); i++) {
    float delta = shaped->samples[i] - depths->samples[i];
    float height_above_base = mh_max(shaped->samples[i] - base_level, 0);
    depths->samples[i] =
        mh_min(mh_max(0.85F * delta, -0.5F * delta), (delta > 0 ? 0.8F : 0.4F) * height_above_base);
  }
  return depths;
}

typedef struct {
  MhLandformParams landforms;
  float valley_spacing; /* In m. */
  int level;
  MhGrid *heights;
  const MhGrid *shaped, *depths; /* Both cover the same window of `heights`. */
  float full_weight_depth;       /* Depth in m from which the incised heights have weight 1. */
  MhTiling tiling;
} IncisionTaskData;

static void
incise_tile(int tile_index, int, void *user_data) {
  const IncisionTaskData *task = user_data;
  MhGridWindow window = mh_tiling_get_window(&task->tiling, tile_index, HALO_CELLS);
  g_autoptr(MhGrid) depths = mh_grid_crop(task->depths, window);
  if (mh_grid_compute_range(depths).max == 0)
    return;
  g_autoptr(MhGrid) shaped = mh_grid_crop(task->shaped, window);
  g_autoptr(MhGrid) incised = mh_grid_copy(shaped);
  incise_valleys(&task->landforms, incised, depths, task->level, task->valley_spacing);
  for (size_t i = 0; i < mh_grid_count_samples(incised); i++)
    incised->samples[i] = mh_lerp(shaped->samples[i], incised->samples[i],
                                  mh_linearstep(0, task->full_weight_depth, depths->samples[i]));

  MhGridGeometry interior = mh_grid_geometry_crop(
      &task->shaped->geometry, mh_tiling_get_window(&task->tiling, tile_index, 0));
  mh_grid_paste(
      task->heights, incised,
      mh_grid_geometry_get_overlap(&task->heights->geometry, &interior, interior.cell_size / 2));
}

void
mh_incise_feature(const MhBuildContext *context, const MhFeature *feature, const MhGrid *shaped,
                  MhGrid *heights, MhGridWindow window) {
  float base_level = feature->mark_class->raises_summit ? context->base_level : feature->height;
  g_autoptr(MhGrid) depths = compute_incision_depths(heights, window, shaped, base_level);
  mh_grid_paste(heights, shaped, window);
  MhLandformParams landforms = mh_landform_params_from_context(context);
  IncisionTaskData task = {
      .landforms = landforms,
      .valley_spacing = mh_min(landforms.valley_spacing, feature->radius),
      .level = feature->first_level,
      .heights = heights,
      .shaped = shaped,
      .depths = depths,
      .full_weight_depth = 0.2F * mh_grid_compute_range(depths).max + 1e-3F,
      .tiling = mh_tiling_from_geometry(&shaped->geometry, TILE_SIZE, TILE_SIZE),
  };
  mh_parallel_for(mh_tiling_count_tiles(&task.tiling), 1, incise_tile, &task);
}
