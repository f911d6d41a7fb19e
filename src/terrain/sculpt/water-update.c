#include "terrain/sculpt/water-update.h"

#include "raster/connected-components.h"
#include "terrain/marks/lake.h"
#include "terrain/water/dry-depressions.h"
#include "terrain/water/river-network.h"

/* Flooding assigns the lake level to every shore sample, so a neighbour of the water without a
 * level is a breach. Returns the height of the lowest breach in m, or MH_UNBOUNDED. */
static float
find_spill_height(const MhComponent *lake, const MhSurface *surface) {
  int column_count = surface->heights->geometry.column_count;
  int row_count = surface->heights->geometry.row_count;
  const float *levels = surface->lake_levels->samples;
  const float *heights = surface->heights->samples;
  float spill_height = MH_UNBOUNDED;
  for (const MhRowRun *run = lake->runs; run < lake->runs + lake->run_count; run++)
    for (int column = run->column; column < run->end_column; column++) {
      int index = run->row * column_count + column;
      int neighbours[] = {index - (column > 0), index + (column + 1 < column_count),
                          run->row > 0 ? index - column_count : index,
                          run->row + 1 < row_count ? index + column_count : index};
      for (size_t i = 0; heights[index] < levels[index] && i < G_N_ELEMENTS(neighbours); i++)
        if (levels[neighbours[i]] == -MH_UNBOUNDED)
          spill_height = mh_min(spill_height, heights[neighbours[i]]);
    }
  return spill_height;
}

static bool
has_lowered_sample(const MhComponent *lake, const MhGrid *old_heights, const MhGrid *heights) {
  for (const MhRowRun *run = lake->runs; run < lake->runs + lake->run_count; run++)
    for (int i = run->column; i < run->end_column; i++)
      if (mh_grid_get_row(heights, run->row)[i] < mh_grid_get_row(old_heights, run->row)[i])
        return true;
  return false;
}

static void
drain_breached_lakes(const MhGrid *old_heights, MhSurface *surface) {
  g_autoptr(MhComponents) lakes =
      mh_grid_find_components(surface->lake_levels, (MhRange){MH_DRY_LAND_LEVEL / 2, MH_UNBOUNDED});
  for (const MhComponent *lake = lakes->items; lake < lakes->items + lakes->count; lake++) {
    if (!has_lowered_sample(lake, old_heights, surface->heights))
      continue;
    float spill_height = find_spill_height(lake, surface);
    for (const MhRowRun *run = lake->runs; run < lake->runs + lake->run_count; run++) {
      float *levels = mh_grid_get_row(surface->lake_levels, run->row);
      for (int i = run->column; i < run->end_column; i++)
        levels[i] = mh_min(levels[i], spill_height);
    }
  }
}

void
mh_sculpt_update_water(const MhTerrain *terrain, MhSurface *surface) {
  g_autoptr(MhBuildContext) context = mh_build_context_new(terrain->spec);
  surface->sea_level = terrain->surface.sea_level;
  surface->lake_levels = mh_lakes_compute_levels(context, surface->heights, MH_ALL_LEVELS);
  if (surface->lake_levels)
    drain_breached_lakes(terrain->surface.heights, surface);
  g_autoptr(MhFlowGraph) graph =
      terrain->surface.river_coverage ? mh_route_rivers(context, surface) : nullptr;
  surface->river_coverage =
      graph ? mh_rasterise_rivers(context, &surface->heights->geometry, graph) : nullptr;
  mh_mask_dry_depressions(context, surface);
}
