/* Steady-state stream-power erosion: slope is proportional to drainage_area^-0.5. */
#pragma once

#include "hydrology/flow-routing.h"

/* The grids have the geometry of the heights. */
typedef struct {
  const MhGrid *target_slopes;   /* Slope in m/m at a drainage area of 1 cell. */
  const MhGrid *incision_depths; /* Channel depth below the input heights in m, or nullptr. */
  float half_incision_area;     /* Drainage area in cells at which a channel has half that depth. */
  int sweep_count;              /* Iterations of flow routing and height reconstruction. */
  float talus_slope;            /* Upper limit of the slope, in m/m. */
  float hillslope_area;         /* Drainage area in cells above which the slope decreases. */
  float channel_threshold_area; /* Drainage area in cells at which the channel weight is 0.5. */
  float hillslope_retention;    /* Weight of the input height on hillslopes, in [0, 1]. */
  float channel_retention;      /* The same in channels; below 1, their profiles are graded. */
  float max_ridge_uplift;       /* Limit on height gain, in units of target slope * cell size. */
  float creep_weight;           /* Strength of hillslope diffusion, in [0, 1]. */
  int mean_blur_passes;         /* Blur passes of the mean-height correction; 0 disables it. */
  float min_mean_height;        /* Height in m that this correction does not lower terrain to. */
  MhRoutingOptions routing;
} MhStreamPowerParams;

/* Erodes `heights` in place. Requires `sweep_count` >= 1. */
void mh_apply_stream_power(MhGrid *heights, const MhStreamPowerParams *params);
