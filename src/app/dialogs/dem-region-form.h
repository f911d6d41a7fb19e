/* Rows that show a region of a DEM in metres and degrees, and let the user type another. */
#pragma once

#include "dem/metadata.h"

#include <adwaita.h>

typedef struct MhDemRegionForm MhDemRegionForm;

/* Receives the entered region, or the reason why the entered values are not one. */
typedef void (*MhDemRegionEnteredFunc)(MhDemRegion region, const GError *error, void *user_data);

MhDemRegionForm *mh_dem_region_form_new(AdwPreferencesGroup *group,
                                        MhDemRegionEnteredFunc entered_func, void *user_data);
void mh_dem_region_form_free(MhDemRegionForm *self);

/* Borrows `dem` until the next call. */
void mh_dem_region_form_set_region(MhDemRegionForm *self, const MhDem *dem, MhDemRegion region);
