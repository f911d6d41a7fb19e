/* Heights and water. Views and exporters both read it, so an export matches the view. */
#pragma once

#include "raster/grid.h"

/* The value of lake_levels on land that stays dry even below sea level. */
constexpr float MH_DRY_LAND_LEVEL = -MH_UNBOUNDED / 2;

typedef struct {
  MhGrid *heights; /* In m; under water, those of the bed. */
  /* In m in and beside a lake; elsewhere MH_DRY_LAND_LEVEL or -MH_UNBOUNDED. May be nullptr. */
  MhGrid *lake_levels;
  MhGrid *river_coverage; /* Fraction of each cell; nullptr without rivers. */
  float sea_level;        /* In m, or MH_NO_SEA_LEVEL. */
} MhSurface;

/* Takes references to the grids of `source`. */
void mh_surface_init_shared(MhSurface *surface, const MhSurface *source);
void mh_surface_clear(MhSurface *surface);

/* Excludes the sea where `land_mask`, which has the geometry of the heights, is above 0. */
void mh_surface_apply_land_mask(MhSurface *surface, const MhGrid *land_mask);

/* Returns the heights with submerged samples set to `water_offset` m below the water level. */
MhGrid *mh_surface_compute_top_heights(const MhSurface *surface, float water_offset);

/* Returns the water depth in m at each sample; negative on dry land. */
MhGrid *mh_surface_compute_water_depths(const MhSurface *surface);

/* The water level in m at a position in cells. Terrain above it is dry. */
MH_INLINE float
mh_surface_sample_water_at_cell(const MhSurface *surface, float column, float row) {
  if (!surface->lake_levels)
    return surface->sea_level;
  const MhGridGeometry *geometry = &surface->lake_levels->geometry;
  int i = (int)mh_clamp(column + 0.5F, 0, (float)(geometry->column_count - 1));
  int j = (int)mh_clamp(row + 0.5F, 0, (float)(geometry->row_count - 1));
  float level = surface->lake_levels->samples[j * geometry->column_count + i];
  return level == MH_DRY_LAND_LEVEL ? level : mh_max(level, surface->sea_level);
}

/* The same at a position in m. */
MH_INLINE float
mh_surface_sample_water_at_world(const MhSurface *surface, float x, float y) {
  float inverse_cell_size = (float)(1 / surface->heights->geometry.cell_size);
  return mh_surface_sample_water_at_cell(surface, x * inverse_cell_size, y * inverse_cell_size);
}

/* The same for `count` positions. */
MH_INLINE void
mh_surface_sample_water_batch(const MhSurface *surface, const float *x, const float *y, int count,
                              float *restrict levels) {
  for (int i = 0; i < count; i++)
    levels[i] = surface->sea_level;
  if (!surface->lake_levels)
    return;
  MhGrid lake_levels = *surface->lake_levels;
  const MhSurface copy = {
      .heights = &lake_levels, .lake_levels = &lake_levels, .sea_level = surface->sea_level};
#pragma omp simd
  for (int i = 0; i < count; i++)
    levels[i] = mh_surface_sample_water_at_world(&copy, x[i], y[i]);
}

/* The height in m of the terrain or of the water on it, whichever is higher, at (x, y) in m. */
MH_INLINE float
mh_surface_sample_top_height(const MhSurface *surface, float x, float y) {
  return mh_max(mh_grid_sample_at_world(surface->heights, x, y),
                mh_surface_sample_water_at_world(surface, x, y));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhSurface, mh_surface_clear)
