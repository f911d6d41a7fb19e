/* The sizes and amounts of the landforms of one spec, on its map. */
#pragma once

#include "raster/noise-field.h"
#include "terrain/context/build-context.h"

/* Each use of noise has its own seed. The values are hashed, so they must not change. */
typedef enum {
  MH_LANDFORM_NOISE_HARDNESS,
  MH_LANDFORM_NOISE_DISSECTION,
  MH_LANDFORM_NOISE_WARP,
  MH_LANDFORM_NOISE_BELTS,
  MH_LANDFORM_NOISE_FAULTS,
  MH_LANDFORM_NOISE_FOLDS,
  MH_LANDFORM_NOISE_BEDDING,
  MH_LANDFORM_NOISE_TEXTURE,
  MH_LANDFORM_NOISE_STRATA,
  MH_LANDFORM_NOISE_DUNES,
  MH_LANDFORM_NOISE_KARST,
  MH_LANDFORM_NOISE_RIVERS,
} MhLandformNoise;

typedef struct {
  const MhBuildContext *context;
  float scale;                            /* Relative to nature. */
  float valley_spacing, hillslope_length; /* In m. */
  float azimuth;                          /* Of crests, in radians. */
  float erosion;                          /* In [0, 1]. */
  /* In [0, 1]; all 0 where a DEM or an exemplar determines the landforms. */
  float sediment, strata, glaciers, mesas, folds, faults, dunes, karst;
} MhLandformParams;

MhLandformParams mh_landform_params_from_context(const MhBuildContext *context);

uint32_t mh_landform_params_get_seed(const MhLandformParams *params, MhLandformNoise use,
                                     int variant);

/* Returns `field` over `geometry`, with the seed of `use` and `variant`. */
MhGrid *mh_landform_params_rasterise_noise(const MhLandformParams *params, MhLandformNoise use,
                                           int variant, const MhGridGeometry *geometry,
                                           MhNoiseField field);

/* Returns the first level, from MH_FIRST_LEVEL, whose cells are at most `cell_size` m wide. */
int mh_landform_params_find_level(const MhLandformParams *params, float cell_size);

/* mh_smoothstep() on a logarithmic scale, for lengths. */
MH_INLINE float
mh_log_smoothstep(float edge0, float edge1, float value) {
  return mh_smoothstep(logf(edge0), logf(edge1), logf(value));
}
