#include "terrain/exemplar/synthesis.h"

#include "base/parallel.h"
#include "raster/resample.h"
#include "raster/tiling.h"
#include "terrain/exemplar/blending.h"
#include "terrain/exemplar/guide.h"
#include "terrain/exemplar/lattice.h"
#include "terrain/marks/roughness.h"
#include "terrain/stages/erosion-refine.h"
#include "terrain/water/depression-breaching.h"

/* The smallest cell of a level that the exemplar supplies, relative to the exemplar's own. */
constexpr double MIN_CELL_RATIO = 0.7;

/* A layer that is too small for the number of times that the map repeats it gives a regular
 * pattern. These bound its samples. */
constexpr double MIN_SAMPLES_PER_REPETITION = 10;
constexpr double SUFFICIENT_SAMPLES = 800;

/* In cells. */
constexpr int TILE_SIZE = 280;
constexpr int FILTER_HALO_CELLS = 8;
constexpr int TILT_HALO_CELLS = MH_TILT_BLUR_PASSES + 5;

/* Finer levels only add detail, so that a larger export matches. */
constexpr int LAST_UNCONSTRAINED_LEVEL = 10;

/* In reliefs: the mean change that they may make, and that at the samples of the previous level.
 * More would form pits, whose breaching changes those samples too. */
constexpr float MAX_MEAN_CHANGE = 0.007F;
constexpr float MAX_PARENT_CHANGE = 0.0014F;

/* Each one replaces more of the guide with landforms of the exemplar. */
constexpr int FIRST_LEVEL_PASSES = 3;

/* Relative to the exemplar's greatest tilt: where procedural erosion starts, and has full weight.
 */
constexpr MhRange EROSION_TILT_RATIOS = {1.2F, 1.6F};

/* The relative change of detail for a unit change of roughness. */
constexpr float ROUGHNESS_GAIN = 1.8F;

/* Returns the cell size of `level` in the exemplar's own metres. */
static double
get_exemplar_cell_size(const MhTerrainSpec *spec, int level) {
  return ldexp(mh_terrain_spec_get_max_extent(spec) / mh_terrain_spec_get_exemplar_scale(spec),
               -level);
}

static int
get_finest_level(const MhTerrainSpec *spec) {
  return (int)floor(log2(get_exemplar_cell_size(spec, 0) /
                         (MIN_CELL_RATIO * spec->exemplar->heights->geometry.cell_size)));
}

static MhExemplarPyramid *
ref_pyramid(const MhTerrainSpec *spec) {
  return mh_exemplar_ref_pyramid(spec->exemplar,
                                 get_exemplar_cell_size(spec, get_finest_level(spec)));
}

bool
mh_exemplar_supplies_level(const MhBuildContext *context, int level) {
  int layer_index = get_finest_level(context->spec) - level;
  if (layer_index < 0 || level > context->spec->detail_level_count || context->relief <= 0)
    return false;
  g_autoptr(MhExemplarPyramid) pyramid = ref_pyramid(context->spec);
  const MhTerrainSpec *spec = context->spec;
  double width_ratio = get_exemplar_cell_size(spec, 0) / mh_exemplar_get_max_extent(spec->exemplar);
  return layer_index + 1 < pyramid->layer_count &&
         (double)mh_grid_count_samples(pyramid->layers[layer_index + 1].heights) >=
             MIN(MIN_SAMPLES_PER_REPETITION * width_ratio * width_ratio, SUFFICIENT_SAMPLES);
}

/* Returns the factor from heights in the exemplar to heights on the map. */
static float
get_height_factor(const MhBuildContext *context) {
  const MhTerrainSpec *spec = context->spec;
  return spec->base_dem ? 1
                        : (float)(context->relief * mh_terrain_spec_get_exemplar_scale(spec) /
                                  mh_terrain_spec_get_exemplar_relief(spec));
}

/* Finer levels keep more of their input, whose valleys have been made to drain. */
static float
get_screening(int level) {
  return level == MH_FIRST_LEVEL ? 0.02F : level <= MH_BASE_LEVEL ? 0.08F : 0.15F;
}

typedef struct {
  const MhBuildContext *context;
  const MhGrid *coarse;
  MhBlendParams params;
  bool keeps_coarse_level;    /* Only the finest octave may change. */
  float parent_height_weight; /* The fraction of that change removed at the parent samples. */
  float change_factor;
  float max_tilt; /* In m/m: that of the exemplar on the previous level. */
  int level;
  MhGrid *fine;
  MhTiling tiling;
} RefineTaskData;

static int
get_halo(const RefineTaskData *task) {
  return MH_BLEND_HALO_CELLS + (task->keeps_coarse_level ? FILTER_HALO_CELLS : 0);
}

/* Subtracts the part of `changes` that the previous level could have represented. */
static void
remove_coarse_changes(MhGrid *changes, float parent_height_weight) {
  MhGridWindow window = mh_lattice_get_window(&changes->geometry);
  g_autoptr(MhGrid) aligned = mh_lattice_extract_window(
      changes, mh_lattice_refine_window(mh_lattice_coarsen_window(window, 1), 1));
  g_autoptr(MhGrid) parents = mh_grid_downsample_2x(aligned);
  for (int row = 0; row < parents->geometry.row_count; row++) {
    float *parent = mh_grid_get_row(parents, row);
    const float *change = mh_grid_get_row(aligned, 2 * row);
    for (ptrdiff_t i = 0; i < parents->geometry.column_count; i++)
      parent[i] = mh_lerp(parent[i], change[2 * i], parent_height_weight);
  }
  g_autoptr(MhGrid) coarse_changes = mh_lattice_upsample_window(parents, window);
  size_t count = mh_grid_count_samples(changes);
  for (size_t i = 0; i < count; i++)
    changes->samples[i] -= coarse_changes->samples[i];
}

static void
apply_roughness_marks(const MhBuildContext *context, MhGrid *changes) {
  g_autoptr(MhGrid) roughness = mh_rasterise_roughness(context, &changes->geometry);
  for (size_t i = 0; roughness && i < mh_grid_count_samples(changes); i++)
    changes->samples[i] *=
        mh_max(1 + ROUGHNESS_GAIN * (roughness->samples[i] - (float)context->spec->roughness), 0);
}

/* Returns the least window that holds every sample above 0. It may be empty. */
static MhGridWindow
find_positive_window(const MhGrid *grid) {
  MhGridWindow window = {grid->geometry.column_count, grid->geometry.row_count, 0, 0};
  for (int row = 0; row < grid->geometry.row_count; row++)
    for (int column = 0; column < grid->geometry.column_count; column++)
      if (mh_grid_get_row(grid, row)[column] > 0)
        window = (MhGridWindow){MIN(window.column, column), MIN(window.row, row),
                                MAX(window.end_column, column + 1), row + 1};
  return window;
}

/* The exemplar has no patches for slopes longer and steeper than its own, such as those of a high
 * painted peak, and would cover them with steps. They are eroded procedurally instead. */
static void
erode_steep_slopes(const RefineTaskData *task, MhGrid *heights) {
  MhGridWindow window = mh_lattice_get_window(&heights->geometry);
  g_autoptr(MhGrid) coarse = mh_lattice_extract_window(
      task->coarse, mh_lattice_grow_window(mh_lattice_coarsen_window(window, 1), TILT_HALO_CELLS));
  g_autoptr(MhGrid) tilts = mh_compute_tilts(coarse);
  if (mh_grid_compute_range(tilts).max <= task->max_tilt)
    return;
  g_autoptr(MhGrid) weights = mh_lattice_upsample_window(tilts, window);
  size_t count = mh_grid_count_samples(heights);
  for (size_t i = 0; i < count; i++)
    weights->samples[i] = mh_smoothstep(EROSION_TILT_RATIOS.min, EROSION_TILT_RATIOS.max,
                                        weights->samples[i] / task->max_tilt);
  MhGridWindow steep = find_positive_window(weights);
  if (!mh_grid_window_has_min_size(steep, 1))
    return;
  /* Erosion needs neighbours. */
  steep = mh_grid_window_intersect(mh_lattice_grow_window(steep, 2),
                                   mh_grid_geometry_get_full_window(&heights->geometry));
  g_autoptr(MhGrid) eroded = mh_refine_eroded_level(
      task->context, task->coarse, task->level, mh_grid_geometry_crop(&heights->geometry, steep));
  for (int row = steep.row; row < steep.end_row; row++) {
    float *output = mh_grid_get_row(heights, row) + steep.column;
    const float *weight = mh_grid_get_row(weights, row) + steep.column;
    const float *input = mh_grid_get_row(eroded, row - steep.row);
    for (int i = 0; i < eroded->geometry.column_count; i++)
      output[i] = mh_lerp(output[i], input[i], weight[i]);
  }
}

static void
refine_tile(int tile_index, int, void *user_data) {
  const RefineTaskData *task = user_data;
  if (mh_build_context_is_cancelled(task->context))
    return;
  MhGridWindow window = mh_tiling_get_window(&task->tiling, tile_index, 0);
  MhGridGeometry geometry = mh_grid_geometry_crop(&task->fine->geometry, window);
  g_autoptr(MhGrid) heights = mh_lattice_upsample_window(
      task->coarse, mh_lattice_grow_window(mh_lattice_get_window(&geometry), get_halo(task)));
  g_autoptr(MhGrid) changes = mh_blend_patches(heights, &task->params);
  if (task->keeps_coarse_level)
    remove_coarse_changes(changes, task->parent_height_weight);
  /* Otherwise the floors would undulate between the parent samples, and be breached. */
  if (task->parent_height_weight > 0)
    mh_preserve_valley_floors(
        heights, (1 - task->parent_height_weight) * task->params.min_valley_depth, changes);
  apply_roughness_marks(task->context, changes);
  size_t count = mh_grid_count_samples(heights);
  for (size_t i = 0; i < count; i++)
    heights->samples[i] += task->change_factor * changes->samples[i];
  g_autoptr(MhGrid) interior = mh_lattice_extract_window(heights, mh_lattice_get_window(&geometry));
  if (task->level > MH_FIRST_LEVEL)
    erode_steep_slopes(task, interior);
  mh_grid_paste(task->fine, interior, window);
}

MhGrid *
mh_refine_exemplar_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                         MhGridGeometry geometry) {
  const MhTerrainSpec *spec = context->spec;
  g_autoptr(MhExemplarPyramid) pyramid = ref_pyramid(spec);
  int layer_index = get_finest_level(spec) - level;
  const MhExemplarLayer *layer = &pyramid->layers[layer_index];
  float height_factor = get_height_factor(context);
  RefineTaskData task = {
      .context = context,
      .coarse = coarse,
      .params = {.min_valley_depth =
                     spec->exemplar->statistics.has_closed_basins || level == MH_FIRST_LEVEL
                         ? MH_UNBOUNDED
                         : height_factor * layer->mean_detail,
                 .coefficients = layer->coefficients,
                 .height_factor = height_factor,
                 .screening = get_screening(level)},
      .keeps_coarse_level = level > LAST_UNCONSTRAINED_LEVEL || spec->base_dem,
      .change_factor = 1,
      .max_tilt =
          height_factor * layer[1].max_tilt / (float)mh_terrain_spec_get_exemplar_scale(spec),
      .level = level,
      .fine = mh_grid_new(geometry),
      .tiling = mh_tiling_from_geometry(&geometry, TILE_SIZE, TILE_SIZE),
  };
  if (level > LAST_UNCONSTRAINED_LEVEL) {
    float relative_detail = height_factor * layer->mean_detail / context->relief;
    task.parent_height_weight = mh_max(1 - MAX_PARENT_CHANGE / relative_detail, 0);
    task.change_factor = mh_min(MAX_MEAN_CHANGE / relative_detail, 1);
  }
  MhMatchParams match_params = {
      .pyramid = pyramid,
      .layer_index = layer_index + 1,
      .base_height = context->base_level,
      .relief = height_factor * spec->exemplar->statistics.relief,
      .crest_normal = mh_axis_from_crest_azimuth((float)(spec->direction * G_PI / 180)),
  };
  g_autofree MhMatchField *field =
      mh_match_patches(coarse,
                       mh_get_blended_patches(mh_lattice_grow_window(
                           mh_lattice_get_window(&geometry), get_halo(&task))),
                       &match_params);
  task.params.field = field;
  mh_parallel_for(mh_tiling_count_tiles(&task.tiling), 1, refine_tile, &task);
  return task.fine;
}

void
mh_apply_exemplar_to_first_level(const MhBuildContext *context, MhGrid *heights) {
  const MhTerrainSpec *spec = context->spec;
  int layer_index = get_finest_level(spec) - MH_FIRST_LEVEL;
  if (layer_index < 0 || context->relief <= 0)
    return;
  g_autoptr(MhExemplarPyramid) pyramid = ref_pyramid(spec);
  /* The exemplar says nothing about landforms larger than itself. */
  if (layer_index >= pyramid->layer_count)
    return;
  const MhGrid *layer = pyramid->layers[layer_index].heights;
  for (int pass = 0; pass < FIRST_LEVEL_PASSES; pass++) {
    mh_fit_guide_to_exemplar(context, layer, get_height_factor(context), heights);
    if (mh_build_context_is_drained(context) && !mh_terrain_spec_keeps_exemplar_basins(spec))
      mh_drainage_network_free(mh_breach_depressions_wide(context, heights));
    if (!mh_exemplar_supplies_level(context, MH_FIRST_LEVEL))
      break;
    g_autoptr(MhGrid) coarse = mh_grid_downsample_2x(heights);
    g_autoptr(MhGrid) refined =
        mh_refine_exemplar_level(context, coarse, MH_FIRST_LEVEL, heights->geometry);
    /* The coast stays where the base shape has put it. */
    for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
      if (heights->samples[i] > context->base_level)
        heights->samples[i] =
            mh_max(refined->samples[i], mh_lerp(context->base_level, heights->samples[i], 0.3F));
  }
}
