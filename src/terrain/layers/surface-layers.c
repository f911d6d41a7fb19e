#include "terrain/layers/surface-layers.h"

#include "base/parallel.h"
#include "raster/stencil.h"
#include "terrain/water/river-network.h"

typedef struct {
  const MhGrid *heights;
  MhGrid *slopes;
} SlopeTaskData;

static void
compute_slope_rows(int first_row, int end_row, void *data) {
  const SlopeTaskData *task = data;
  float cell_size = (float)task->heights->geometry.cell_size;
  for (int row = first_row; row < end_row; row++) {
    MhRowStencil stencil = mh_grid_get_row_stencil(task->heights, row);
    float *slopes = mh_grid_get_row(task->slopes, row);
    for (int column = 0; column <= stencil.last_column; column++) {
      MhDifferences d = mh_row_stencil_get_differences(stencil, column);
      slopes[column] =
          atanf(mh_hypot(d.dx / (cell_size * d.span_x), d.dy / (cell_size * d.span_y)));
    }
  }
}

MhGrid *
mh_compute_slope_layer(MhLayerCache *cache) {
  const MhGrid *heights = mh_layer_cache_get_terrain(cache)->surface.heights;
  MhGrid *slopes = mh_grid_new(heights->geometry);
  mh_parallel_for_rows(heights->geometry.row_count, heights->geometry.column_count,
                       compute_slope_rows, &(SlopeTaskData){heights, slopes});
  return slopes;
}

MhGrid *
mh_compute_water_layer(MhLayerCache *cache) {
  const MhSurface *surface = &mh_layer_cache_get_terrain(cache)->surface;
  const MhScalarField *runoff = &mh_layer_cache_get_climate(cache)->channels[MH_FIELD_RUNOFF];
  g_autoptr(MhGrid) rivers = nullptr;
  if (surface->river_coverage && mh_scalar_field_is_constant(runoff, 1)) {
    rivers = mh_grid_ref(surface->river_coverage);
  } else if (surface->river_coverage) {
    g_autoptr(MhRiverNetwork) network =
        mh_river_network_new(mh_layer_cache_get_terrain(cache)->spec, surface);
    rivers = mh_river_network_rasterise(network, runoff);
  }
  MhGrid *water = mh_surface_compute_water_depths(surface);
  for (size_t i = 0; i < mh_grid_count_samples(water); i++)
    water->samples[i] = water->samples[i] > 0 ? 1 : rivers ? rivers->samples[i] : 0;
  return water;
}
