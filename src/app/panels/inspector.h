/* The side panel: options of the active tool, and the terrain, map and view settings. */
#pragma once

#include "app/tools/tool-manager.h"

#include <adwaita.h>

#define MH_TYPE_INSPECTOR (mh_inspector_get_type())
G_DECLARE_FINAL_TYPE(MhInspector, mh_inspector, MH, INSPECTOR, AdwBin)

void mh_inspector_bind_tool_manager(MhInspector *self, MhToolManager *tool_manager);
