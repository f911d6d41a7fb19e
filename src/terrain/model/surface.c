#include "terrain/model/surface.h"

void
mh_surface_init_shared(MhSurface *surface, const MhSurface *source) {
  *surface = *source;
  mh_grid_ref(surface->heights);
  if (surface->lake_levels)
    mh_grid_ref(surface->lake_levels);
  if (surface->river_coverage)
    mh_grid_ref(surface->river_coverage);
}

void
mh_surface_clear(MhSurface *surface) {
  g_clear_pointer(&surface->heights, mh_grid_unref);
  g_clear_pointer(&surface->lake_levels, mh_grid_unref);
  g_clear_pointer(&surface->river_coverage, mh_grid_unref);
}

void
mh_surface_apply_land_mask(MhSurface *surface, const MhGrid *land_mask) {
  if (!surface->lake_levels)
    surface->lake_levels = mh_grid_new_filled(land_mask->geometry, -MH_UNBOUNDED);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&land_mask->geometry); i++)
    if (land_mask->samples[i] > 0)
      surface->lake_levels->samples[i] =
          mh_max(surface->lake_levels->samples[i], MH_DRY_LAND_LEVEL);
}

MhGrid *
mh_surface_compute_water_depths(const MhSurface *surface) {
  MhGrid *depths = mh_grid_new(surface->heights->geometry);
  for (int row = 0; row < depths->geometry.row_count; row++)
    for (int i = 0; i < depths->geometry.column_count; i++)
      mh_grid_get_row(depths, row)[i] =
          mh_surface_sample_water_at_cell(surface, (float)i, (float)row) -
          mh_grid_get_row(surface->heights, row)[i];
  return depths;
}

MhGrid *
mh_surface_compute_top_heights(const MhSurface *surface, float water_offset) {
  MhGrid *top = mh_grid_copy(surface->heights);
  for (int row = 0; row < top->geometry.row_count; row++)
    for (int i = 0; i < top->geometry.column_count; i++) {
      float water_level = mh_surface_sample_water_at_cell(surface, (float)i, (float)row);
      float *height = mh_grid_get_row(top, row) + i;
      *height = *height < water_level ? water_level - water_offset : *height;
    }
  return top;
}
