/* Changes the extent or region of a map in the background, since that resamples its sculpt layer.
 */
#pragma once

#include "app/tools/tool-manager.h"
#include "app/window/task-tracker.h"

/* Commits `spec`, whose marks have undergone `transform`, to the document of `tool_manager`, and
 * applies `transform` to the sculpt layer. Shows an error instead if the document is edited
 * meanwhile. `undo_label` must be static. */
void mh_map_transform_task_start(MhTaskTracker *task_tracker, MhToolManager *tool_manager,
                                 const char *undo_label, const MhTerrainSpec *spec,
                                 MhMapTransform transform);
