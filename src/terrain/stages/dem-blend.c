#include "terrain/stages/dem-blend.h"

#include "raster/resample.h"

float
mh_get_dem_synthesis_weight(const MhBuildContext *context, double cell_size) {
  const MhTerrainSpec *spec = context->spec;
  double dem_cell_size = spec->base_dem->heights->geometry.cell_size;
  if (spec->add_detail && cell_size < 0.9 * dem_cell_size)
    return 1;
  /* Erosion starts only slightly above the DEM's cell size, so that its valleys do not move. */
  return spec->method == MH_METHOD_ERODED && cell_size < 4 * dem_cell_size ? (float)spec->erosion
                                                                           : 0;
}

bool
mh_is_dem_unmodified(const MhBuildContext *context, double cell_size) {
  return context->feature_count == 0 && !context->spec->mask &&
         mh_get_dem_synthesis_weight(context, cell_size) == 0;
}

MhGrid *
mh_blend_dem(const MhBuildContext *context, const MhGrid *coarse, MhGridGeometry geometry,
             const MhGrid *synthesised) {
  const MhGrid *dem = context->spec->base_dem->heights;
  MhGrid *blended = mh_grid_resample_bounded(dem, geometry);
  if (mh_is_dem_unmodified(context, MIN(geometry.cell_size, coarse->geometry.cell_size)))
    return blended;

  g_autoptr(MhGrid) coarse_deltas = mh_grid_crop(
      coarse,
      mh_grid_geometry_get_overlap(&coarse->geometry, &geometry,
                                   3 * MAX(geometry.cell_size, coarse->geometry.cell_size)));
  g_autoptr(MhGrid) coarse_dem = mh_grid_resample_bounded(dem, coarse_deltas->geometry);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&coarse_deltas->geometry); i++)
    coarse_deltas->samples[i] -= coarse_dem->samples[i];
  g_autoptr(MhGrid) deltas = mh_grid_resample(coarse_deltas, geometry);

  float min_weight = mh_get_dem_synthesis_weight(context, geometry.cell_size);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&geometry); i++) {
    blended->samples[i] += deltas->samples[i];
    if (synthesised)
      blended->samples[i] =
          mh_lerp(blended->samples[i], synthesised->samples[i],
                  mh_max(min_weight, mh_smoothstep(0, 0.25F * context->height_scale,
                                                   fabsf(deltas->samples[i]))));
  }
  return blended;
}
