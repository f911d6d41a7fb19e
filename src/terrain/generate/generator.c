/* The loop over the fine levels. Each one doubles the resolution of the previous one. */
#include "terrain/generate/generator.h"

#include "raster/resample.h"
#include "terrain/generate/coarse-levels.h"
#include "terrain/generate/drainage-pass.h"
#include "terrain/generate/level.h"
#include "terrain/generate/preview-blend.h"
#include "terrain/marks/constraints.h"
#include "terrain/marks/lake.h"
#include "terrain/marks/mask-constraint.h"
#include "terrain/marks/shape.h"
#include "terrain/stages/dem-blend.h"
#include "terrain/water/depression-breaching.h"
#include "terrain/water/dry-depressions.h"
#include "terrain/water/river-network.h"

/* Approximate fraction of the running time that is spent before create_terrain(). */
constexpr double LEVELS_TIME_FRACTION = 0.7;

/* Returns nullptr if cancelled. */
static MhGrid *
generate_fine_level(const MhBuildContext *context, const MhGrid *coarse, int level) {
  MhGrid *heights = mh_build_context_is_cancelled(context)
                        ? nullptr
                        : mh_refine_whole_level(context, coarse, level);
  if (!heights)
    return nullptr;
  if (mh_has_drainage_pass(context, level)) {
    /* Runs first; otherwise a local maximum in a mark's channel would divert its river into a new
     * breach. */
    mh_carve_mark_channels(context, heights, level - 1);
    g_autoptr(MhDrainageNetwork) network = mh_breach_level(context, heights);
    if (network)
      mh_run_drainage_stages(context, network, heights, level,
                             mh_grid_geometry_get_full_window(&heights->geometry));
  }
  mh_apply_mark_shapes(context, nullptr, heights, level,
                       mh_grid_geometry_get_full_window(&heights->geometry));
  mh_apply_mark_constraints(context, heights, level);
  return heights;
}

/* Resamples a level to the output `geometry`, and adds the marks that are too small for any level
 * so far. Both can violate constraints, which are applied again unless `is_preview`. */
static MhGrid *
resample_level(const MhBuildContext *context, const MhGrid *level_heights, int level,
               MhGridGeometry geometry, bool is_preview) {
  const MhBaseDem *dem = context->spec->base_dem;
  MhGrid *heights = dem ? mh_blend_dem(context, level_heights, geometry, nullptr)
                        : mh_grid_resample(level_heights, geometry);
  bool is_modified = geometry.cell_size != level_heights->geometry.cell_size || dem;
  for (int i = 0; i < context->feature_count; i++)
    if (context->features[i].first_level > level) {
      mh_feature_apply_shape(context, &context->features[i], heights, heights);
      is_modified = true;
    }
  if (is_modified && !is_preview)
    mh_apply_mark_constraints(context, heights, MH_ALL_LEVELS);
  return heights;
}

/* Builds the output surface, with its water, from a level. Returns nullptr if cancelled. */
static MhTerrain *
create_terrain(const MhBuildContext *context, const MhGrid *level_heights, int level,
               int resolution, bool is_preview) {
  const MhTerrainSpec *spec = context->spec;
  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, resolution);
  g_auto(MhSurface) surface = {};
  if (context->feature_count == 0 && !spec->mask &&
      mh_grid_geometry_equal(&geometry, &level_heights->geometry)) {
    surface.heights = mh_grid_ref(level_heights);
  } else {
    surface.heights = resample_level(context, level_heights, level, geometry, is_preview);
    surface.lake_levels = mh_lakes_compute_levels(context, surface.heights, MH_ALL_LEVELS);
  }
  if (mh_build_context_is_cancelled(context))
    return nullptr;
  if (mh_build_context_is_drained(context)) {
    g_autoptr(MhFlowGraph) graph =
        mh_breach_depressions(context, surface.heights, surface.lake_levels);
    surface.river_coverage = mh_rasterise_rivers(context, &geometry, graph);
  }
  /* Last, because a channel may have run through the level's padding or been breached sideways. */
  if (!is_preview)
    mh_carve_mark_channels(context, surface.heights, MH_ALL_LEVELS);
  mh_apply_mask_constraint(context, surface.heights);
  mh_mask_dry_depressions(context, &surface);
  return mh_terrain_new(spec, MH_GENERATOR_VERSION, &surface, level, level_heights);
}

static void
emit_preview(const MhBuildContext *context, const MhGrid *level_heights, int level,
             const MhGenerateOptions *options) {
  g_autoptr(MhTerrain) coarse =
      create_terrain(context, level_heights, level, (1 << level) + 1, true);
  if (!coarse)
    return;
  g_autoptr(MhTerrain) preview = mh_blend_preview(context, coarse, options->previous_terrain);
  options->preview_func(preview, options->user_data);
}

static MhTerrain *
generate_from_level(MhBuildContext *context, const MhGrid *start_heights, int level, int resolution,
                    const MhGenerateOptions *options) {
  int last_level = mh_get_level_for_resolution(resolution);
  g_autoptr(MhGrid) heights = mh_grid_ref(start_heights);
  while (level < last_level) {
    if (options->preview_func)
      emit_preview(context, heights, level, options);
    /* Set only now, so that the first preview cannot be cancelled. */
    context->cancellable = options->cancellable;
    g_autoptr(MhGrid) coarse = heights;
    heights = generate_fine_level(context, coarse, ++level);
    if (!heights)
      return nullptr;
    /* Each level has four times the samples of the previous one. */
    (void)mh_progress_report(options->progress,
                             ldexp(LEVELS_TIME_FRACTION, 2 * (level - last_level)), nullptr);
  }
  MhTerrain *terrain = create_terrain(context, heights, level, resolution, false);
  (void)mh_progress_report(options->progress, 1, nullptr);
  return terrain;
}

MhTerrain *
mh_terrain_generate(const MhTerrainSpec *spec, const MhGenerateOptions *options) {
  static const MhGenerateOptions DEFAULT_OPTIONS = {};
  options = options ? options : &DEFAULT_OPTIONS;
  g_autoptr(MhBuildContext) context = mh_build_context_new(spec);
  g_autoptr(MhGrid) heights = mh_generate_coarse_levels(context, options->level_cache);
  return generate_from_level(context, heights, MH_BASE_LEVEL, spec->resolution, options);
}

MhTerrain *
mh_terrain_generate_at_resolution(const MhTerrain *terrain, int resolution, MhProgress *progress) {
  const MhGridGeometry *geometry = &terrain->surface.heights->geometry;
  if (resolution == MAX(geometry->column_count, geometry->row_count))
    return mh_terrain_ref(terrain);
  g_autoptr(MhBuildContext) context = mh_build_context_new(terrain->spec);
  MhGenerateOptions options = {.cancellable = mh_progress_get_cancellable(progress),
                               .progress = progress};
  return generate_from_level(context, terrain->level_heights, terrain->level, resolution, &options);
}

MhGridGeometry
mh_get_final_level_geometry(const MhTerrainSpec *spec, int *level) {
  *level = mh_get_level_for_resolution(spec->resolution);
  return mh_terrain_spec_get_level_geometry(spec, *level);
}
