#include "terrain/water/dry-depressions.h"

#include "raster/connected-components.h"
#include "raster/resample.h"

static bool
contains_sea_mark(const MhBuildContext *context, const MhComponent *depression,
                  const MhGrid *lake_levels) {
  const MhGridGeometry *geometry = &lake_levels->geometry;
  for (int i = 0; i < context->feature_count; i++) {
    const MhFeature *feature = &context->features[i];
    if (!feature->mark_class->is_sea)
      continue;
    for (int j = 0; j < feature->geometry->vertex_count; j++) {
      MhDisc vertex = feature->geometry->vertices[j];
      int index = mh_grid_geometry_find_nearest_index(geometry, vertex.x, vertex.y);
      if (lake_levels->samples[index] == MH_DRY_LAND_LEVEL &&
          mh_component_contains_sample(depression, index % geometry->column_count,
                                       index / geometry->column_count))
        return true;
    }
  }
  return false;
}

/* Dilates `depression` by one sample, so that the shoreline is interpolated between samples. */
static void
flood_depression(const MhComponent *depression, MhGrid *lake_levels) {
  const MhGridGeometry *geometry = &lake_levels->geometry;
  for (const MhRowRun *run = depression->runs; run < depression->runs + depression->run_count;
       run++)
    for (int row = MAX(run->row - 1, 0); row < MIN(run->row + 2, geometry->row_count); row++) {
      float *levels = mh_grid_get_row(lake_levels, row);
      for (int i = MAX(run->column - 1, 0); i < MIN(run->end_column + 1, geometry->column_count);
           i++)
        if (levels[i] == MH_DRY_LAND_LEVEL)
          levels[i] = -MH_UNBOUNDED;
    }
}

void
mh_mask_dry_depressions(const MhBuildContext *context, MhSurface *surface) {
  const MhBaseDem *dem = context->spec->base_dem;
  double sea_level = context->spec->sea_level;
  if (!dem || !dem->land_mask || isnan(sea_level) || sea_level > 0)
    return;
  g_autoptr(MhGrid) land_mask = mh_grid_resample(dem->land_mask, surface->heights->geometry);
  mh_surface_apply_land_mask(surface, land_mask);
  if (context->feature_count == 0)
    return;
  g_autoptr(MhComponents) depressions =
      mh_grid_find_components(surface->heights, (MhRange){-MH_UNBOUNDED, context->base_level});
  for (int i = 0; i < depressions->count; i++)
    if (contains_sea_mark(context, &depressions->items[i], surface->lake_levels))
      flood_depression(&depressions->items[i], surface->lake_levels);
}
