/* The processes that act between channels: soil creep, and the weathering of bare rock. */
#pragma once

#include "terrain/landforms/surface-fields.h"

/* Smooths the soil of `heights`, a window of `level`, and adds one octave of rock structure. */
void mh_apply_surface_texture(const MhLandformParams *params, const MhSurfaceFields *fields,
                              MhGrid *heights, int level);
