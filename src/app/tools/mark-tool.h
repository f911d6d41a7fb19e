/* The tools that add and erase marks. */
#pragma once

#include "app/tools/tool.h"

/* Paints a mark of the active tool's mark class. For MH_TOOL_ERASE, it erases along the stroke. */
extern const MhToolClass mh_mark_tool_class;

/* Fills the outline around a click. */
extern const MhToolClass mh_fill_tool_class;
