/* Parameters of one level of the eroded method, derived from the landforms and the cell size. */
#pragma once

#include "hydrology/stream-power.h"
#include "terrain/landforms/landform-params.h"

typedef struct {
  /* Upsampling. */
  float warp_amplitude;       /* Horizontal displacement, in cells. */
  float noise_amplitude;      /* Vertical displacement, in units of slope * cell size. */
  float parent_height_weight; /* Fraction of the change at parent samples that is removed. */

  /* Target slopes. */
  float slope_gain;         /* Fraction by which a typical hillslope steepens. */
  float roughness_weight;   /* How far the roughness setting scales that, in [0, 1]. */
  float full_gain_slope;    /* In m/m. Gentler slopes gain less, so that plains stay flat. */
  float strength_variation; /* Of the target slope, from one cell to the next. */
  float min_slope;          /* In m/m; added even on flat terrain. */
  float max_slope;          /* In m/m; the threshold at which landslides prevent any gain. */

  /* The eroded heights replace the upsampled ones by a weight that varies from slope to slope. */
  float erosion_weight;
  float channel_octave;        /* The binary logarithm of cell size over hillslope length. */
  MhStreamPowerParams erosion; /* Its grids and routing options are not set. */
} MhLevelParams;

/* In [0, 1]: how far a level forms channels in rock of `hardness`, from -1 to 1. Weak rock has
 * shorter hillslopes than hard rock. */
MH_INLINE float
mh_get_channel_density(float channel_octave, float hardness) {
  return mh_smoothstep(-3.5F, -1.5F, channel_octave - 0.7F * hardness);
}

MhLevelParams mh_compute_level_params(const MhLandformParams *landforms, int level);

/* Returns the depth in m below the water level to which valleys are eroded at `level`. */
float mh_get_submergence_depth(const MhBuildContext *context, int level);
