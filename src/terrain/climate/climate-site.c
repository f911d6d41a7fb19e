#include "terrain/climate/climate-site.h"

#include "terrain/climate/zonal.h"
#include "terrain/model/landform-scale.h"

typedef struct {
  float min_snow_line;      /* In m above sea level. */
  float snow_line_fraction; /* Position in the ramp; used if above min_snow_line. */
  float tree_line_fraction; /* Position between the ramp's minimum and the snow line. */
} DefaultLines;

static const DefaultLines DEFAULT_LINES[MH_CLIMATE_ZONAL] = {
    [MH_CLIMATE_TEMPERATE] = {1300, 0.5F, 0.78F},
    [MH_CLIMATE_ARID] = {3500, 0.9F, 0.75F},
    [MH_CLIMATE_ARCTIC] = {200, 0.4F, 0.3F},
    [MH_CLIMATE_TROPICAL] = {4500, 0.95F, 0.75F},
};

MhClimateSite
mh_create_climate_site(const MhTerrainSpec *spec, const MhSurface *surface, MhRange height_range,
                       double relief) {
  MhClimateSite site = {
      .spec = spec,
      .extent_x = (float)mh_grid_geometry_get_extent_x(&surface->heights->geometry),
      .extent_y = (float)mh_grid_geometry_get_extent_y(&surface->heights->geometry),
      .sea_level = surface->sea_level > MH_NO_SEA_LEVEL ? surface->sea_level : 0};
  float hill_height = site.hill_height =
      mh_max((float)relief, 1e-4F * mh_climate_site_get_max_extent(&site));
  float base_height =
      surface->sea_level > height_range.min - hill_height ? surface->sea_level : height_range.min;
  site.ramp = (MhRange){base_height, mh_max(height_range.max, base_height + 1.7F * hill_height)};
  return site;
}

double
mh_get_scene_relief(const MhTerrainSpec *spec) {
  /* Terrain with a low requested relief must appear low, so it is not normalised. */
  return fmax(mh_terrain_spec_get_relief(spec),
              spec->base_dem ? 0 : mh_terrain_spec_get_default_relief(spec));
}

/* A small map has its true span, at mid latitudes. A continent is stretched from the tundra to the
 * equator. */
static void
resolve_latitudes(MhClimateParams *params, const MhClimateSite *site) {
  const MhBaseDem *dem = site->spec ? site->spec->base_dem : nullptr;
  float continent_weight =
      dem ? 0 : mh_smoothstep(5e4F, 4e5F, mh_climate_site_get_max_extent(site));
  double span = mh_lerp(site->extent_y / MH_METRES_PER_DEGREE, 74, continent_weight);
  double north = mh_lerp(45, 32, continent_weight) + span / 2;
  if (dem && !isnan(dem->latitudes[0])) {
    north = dem->latitudes[0];
    span = north - dem->latitudes[1];
  }
  north = mh_value_or(params->latitude_south + span, north);
  params->latitude_north =
      mh_value_or(params->latitude_north, round(100 * CLAMP(north, -90, 90)) / 100);
  double south = params->latitude_north - span;
  params->latitude_south =
      mh_value_or(params->latitude_south, round(100 * CLAMP(south, -90, 90)) / 100);
}

MhClimateParams
mh_climate_params_resolve(MhClimateParams params, const MhClimateSite *site) {
  resolve_latitudes(&params, site);
  if (params.kind == MH_CLIMATE_ZONAL) {
    float temperature = mh_get_zonal_temperature(mh_get_middle_latitude(&params));
    params.snow_line = mh_value_or(
        params.snow_line,
        roundf(site->sea_level + (temperature - MH_SNOW_LINE_TEMPERATURE) / MH_LAPSE_RATE));
    params.tree_line = mh_value_or(
        params.tree_line,
        roundf(site->sea_level + (temperature - MH_TREE_LINE_TEMPERATURE) / MH_LAPSE_RATE));
    return params;
  }
  const DefaultLines *lines = &DEFAULT_LINES[params.kind];
  MhRange ramp = site->ramp;
  /* Glaciated terrain has a lower snow line. */
  float glacier_factor = site->spec && site->spec->method == MH_METHOD_ERODED
                             ? 1 - 0.3F * sqrtf((float)site->spec->glaciers)
                             : 1;
  params.snow_line = mh_value_or(
      params.snow_line, roundf(mh_max(site->sea_level + glacier_factor * lines->min_snow_line,
                                      mh_lerp(ramp.min, ramp.max, lines->snow_line_fraction))));
  params.tree_line =
      mh_value_or(params.tree_line,
                  round(ramp.min + lines->tree_line_fraction * (params.snow_line - ramp.min)));
  return params;
}

float
mh_climate_site_get_landform_scale(const MhClimateSite *site) {
  return site->spec && !site->spec->base_dem ? (float)mh_terrain_spec_get_landform_scale(site->spec)
                                             : 1;
}

float
mh_climate_site_get_slope_factor(const MhClimateSite *site, double cell_size) {
  constexpr float MAX_EXACT_CELL_SIZE = 20; /* In m, at a landform scale of 1. */
  return mh_clamp(
      powf((float)cell_size / (MAX_EXACT_CELL_SIZE * mh_climate_site_get_landform_scale(site)),
           0.22F),
      1, 2.5F);
}
