/* The settings of the active tool, the selected mark, or the measured elevation profile. */
#pragma once

#include "app/tools/tool-manager.h"

#include <adwaita.h>

#define MH_TYPE_TOOL_OPTIONS (mh_tool_options_get_type())
G_DECLARE_FINAL_TYPE(MhToolOptions, mh_tool_options, MH, TOOL_OPTIONS, AdwBin)

/* Borrows `tool_manager` from then on. */
void mh_tool_options_update_rows(MhToolOptions *self, MhToolManager *tool_manager);
