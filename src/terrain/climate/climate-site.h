/* The properties of a map from which its climate and its automatic values are derived. */
#pragma once

#include "terrain/model/climate.h"
#include "terrain/model/spec.h"
#include "terrain/model/surface.h"

typedef struct {
  const MhTerrainSpec *spec; /* Borrowed; nullptr for a bare surface. */
  float extent_x, extent_y;  /* In m. */
  float sea_level;           /* In m; 0 without a sea. */
  float hill_height;         /* In m; above 0. */
  /* The heights in m of the lowlands and of the summits. It depends mostly on the relief, so that
   * it stays constant while the terrain is edited. */
  MhRange ramp;
} MhClimateSite;

/* `height_range` is that of `surface`, and `relief` the typical hill height in m. */
MhClimateSite mh_create_climate_site(const MhTerrainSpec *spec, const MhSurface *surface,
                                     MhRange height_range, double relief);

/* The `relief` in m by which the terrain of `spec` is coloured and shaded. */
double mh_get_scene_relief(const MhTerrainSpec *spec);

/* Returns `params` with each NaN replaced by its automatic value. */
MhClimateParams mh_climate_params_resolve(MhClimateParams params, const MhClimateSite *site);

MH_INLINE float
mh_climate_site_get_max_extent(const MhClimateSite *site) {
  return mh_max(site->extent_x, site->extent_y);
}

/* The size of landforms relative to nature. */
float mh_climate_site_get_landform_scale(const MhClimateSite *site);

/* A grid underestimates slopes, the more the larger its cells. Returns the factor, at least 1,
 * that compensates for cells of `cell_size` m. */
float mh_climate_site_get_slope_factor(const MhClimateSite *site, double cell_size);
