/* A plot and statistics of the elevation along a segment. */
#pragma once

#include "raster/polyline.h"
#include "render/scene/scene.h"

#include <gtk/gtk.h>

#define MH_TYPE_ELEVATION_PROFILE (mh_elevation_profile_get_type())
G_DECLARE_FINAL_TYPE(MhElevationProfile, mh_elevation_profile, MH, ELEVATION_PROFILE, GtkBox)

/* `ends` holds two points. If it or `scene` is nullptr, a hint replaces the plot. */
void mh_elevation_profile_set_segment(MhElevationProfile *self, const MhScene *scene,
                                      const MhPoint *ends);
