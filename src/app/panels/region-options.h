/* The rows for the region that is selected, or else for the next one that is painted. */
#pragma once

#include "app/tools/tool-manager.h"

#include <adwaita.h>

typedef struct MhRegionOptions MhRegionOptions;

/* Adds the rows to `group`. Borrows `tool_manager`. */
MhRegionOptions *mh_region_options_new(AdwPreferencesGroup *group, MhToolManager *tool_manager);
void mh_region_options_free(MhRegionOptions *self);

/* Hides the rows if `region` is nullptr. */
void mh_region_options_update_rows(MhRegionOptions *self, const MhMark *region);
