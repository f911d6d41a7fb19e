/* The tool that measures a straight segment. */
#pragma once

#include "app/tools/tool.h"
#include "raster/polyline.h"

typedef struct MhMeasureTool MhMeasureTool;

extern const MhToolClass mh_measure_tool_class;

/* Returns the two end points, or nullptr if nothing has been measured. */
const MhPoint *mh_measure_tool_get_segment(const MhMeasureTool *self);
