#include "terrain/landforms/landform-params.h"

#include "base/noise.h"
#include "terrain/model/landform-scale.h"

MhLandformParams
mh_landform_params_from_context(const MhBuildContext *context) {
  const MhTerrainSpec resolved = mh_terrain_spec_resolve_exemplar(context->spec);
  const MhTerrainSpec *spec = &resolved;
  /* A DEM is true to life, whatever its extent. */
  float scale = spec->base_dem ? 1 : (float)mh_terrain_spec_get_landform_scale(spec);
  float geology = !spec->base_dem && spec->method == MH_METHOD_ERODED ? 1 : 0;
  return (MhLandformParams){
      .context = context,
      .scale = scale,
      .valley_spacing = spec->base_dem ? (float)spec->valley_spacing
                                       : (float)mh_terrain_spec_get_valley_spacing(spec),
      .hillslope_length = (float)spec->hillslope_length * scale,
      .azimuth = (float)(spec->direction * G_PI / 180),
      /* With a base DEM, the setting applies only to the DEM. */
      .erosion = (float)(spec->base_dem
                             ? mh_settings_find(mh_terrain_spec_settings, "erosion")->default_value
                             : spec->erosion),
      .sediment = geology * (float)spec->sediment,
      .strata = geology * (float)spec->strata,
      .glaciers = geology * (float)spec->glaciers,
      .mesas = geology * (float)spec->mesas,
      .folds = geology * (float)spec->folds,
      .faults = geology * (float)spec->faults,
      .dunes = geology * (float)spec->dunes,
      .karst = geology * (float)spec->karst,
  };
}

uint32_t
mh_landform_params_get_seed(const MhLandformParams *params, MhLandformNoise use, int variant) {
  return mh_hash_position(mh_build_context_get_seed(params->context, MH_NOISE_HARDNESS, 0),
                          (int)use, variant);
}

int
mh_landform_params_find_level(const MhLandformParams *params, float cell_size) {
  return MAX((int)ceilf(log2f(params->context->max_extent / cell_size)), MH_FIRST_LEVEL);
}

MhGrid *
mh_landform_params_rasterise_noise(const MhLandformParams *params, MhLandformNoise use, int variant,
                                   const MhGridGeometry *geometry, MhNoiseField field) {
  field.seed = mh_landform_params_get_seed(params, use, variant);
  return mh_noise_field_rasterise(field, geometry);
}
