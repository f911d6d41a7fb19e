/* Rockfall debris, estimated from finished heights, whether generated, imported or sculpted. */
#pragma once

#include "terrain/climate/climate-site.h"

/* The thickness in m of a full talus slope, at a landform scale of 1. */
constexpr float MH_MAX_TALUS_THICKNESS = 10;

/* Returns the thickness in m at each sample of `heights`. */
MhGrid *mh_compute_talus(const MhClimateSite *site, const MhGrid *heights);
