#include "terrain/generate/method.h"

#include "terrain/exemplar/synthesis.h"
#include "terrain/generate/stage-table.h"
#include "terrain/stages/base-terrain.h"
#include "terrain/stages/erosion-refine.h"
#include "terrain/stages/fractal.h"

static MhGrid *
generate_procedural_first_level(const MhBuildContext *context) {
  MhGrid *heights = mh_build_context_is_eroded(context) ? mh_generate_perlin_base_noise(context)
                                                        : mh_generate_fractal_base_noise(context);
  mh_run_stages(MH_STAGE_PASS_INITIAL,
                &(MhStageInput){.context = context, .level = MH_FIRST_LEVEL, .heights = heights});
  return heights;
}

static MhGrid *
refine_procedural_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                        MhGridWindow window) {
  MhGridGeometry level_geometry = mh_build_context_get_level_geometry(context, level);
  MhGridGeometry geometry = mh_grid_geometry_crop(&level_geometry, window);
  g_autoptr(MhGrid) heights = nullptr;
  if (mh_build_context_is_eroded(context)) {
    heights = mh_refine_eroded_level(context, coarse, level, geometry);
    if (mh_build_context_is_cancelled(context))
      return nullptr;
  } else {
    g_autoptr(MhGrid) full_grid = mh_refine_fractal_level(context, coarse, level);
    heights = mh_grid_geometry_equal(&geometry, &level_geometry) ? mh_grid_ref(full_grid)
                                                                 : mh_grid_crop(full_grid, window);
  }
  mh_run_stages(MH_STAGE_PASS_LOCAL,
                &(MhStageInput){.context = context, .level = level, .heights = heights});
  return g_steal_pointer(&heights);
}

/* Returns a shallow copy of `context` whose spec is stored in `spec`, with the settings that an
 * exemplar implies for the levels that it does not supply. */
static MhBuildContext
resolve_context(const MhBuildContext *context, MhTerrainSpec *spec) {
  MhBuildContext resolved = *context;
  *spec = mh_terrain_spec_resolve_exemplar(context->spec);
  resolved.spec = spec;
  return resolved;
}

MhGrid *
mh_synthesise_first_level(const MhBuildContext *context) {
  MhTerrainSpec spec;
  const MhBuildContext resolved = resolve_context(context, &spec);
  MhGrid *heights = generate_procedural_first_level(&resolved);
  if (mh_terrain_spec_uses_exemplar(&spec))
    mh_apply_exemplar_to_first_level(&resolved, heights);
  return heights;
}

MhGrid *
mh_synthesise_level(const MhBuildContext *context, const MhGrid *coarse, int level,
                    MhGridWindow window) {
  MhTerrainSpec spec;
  const MhBuildContext resolved = resolve_context(context, &spec);
  if (!mh_terrain_spec_uses_exemplar(&spec) || !mh_exemplar_supplies_level(&resolved, level))
    return refine_procedural_level(&resolved, coarse, level, window);
  MhGridGeometry level_geometry = mh_build_context_get_level_geometry(context, level);
  g_autoptr(MhGrid) heights = mh_refine_exemplar_level(
      &resolved, coarse, level, mh_grid_geometry_crop(&level_geometry, window));
  return mh_build_context_is_cancelled(context) ? nullptr : g_steal_pointer(&heights);
}
