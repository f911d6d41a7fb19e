/* The sculpting brushes. Input events only queue samples, which are applied once per frame. */
#pragma once

#include "app/tools/tool.h"

typedef struct MhSculptTool MhSculptTool;

extern const MhToolClass mh_sculpt_tool_class;

/* Both apply the queued strokes if the final terrain is available: the first a few milliseconds'
 * work per main-loop iteration, and the second all of it before returning. */
void mh_sculpt_tool_resume_strokes(MhSculptTool *self);
void mh_sculpt_tool_flush_strokes(MhSculptTool *self);

/* Keeps a copy of `heights`, normalised to [0, 1]. */
void mh_sculpt_tool_set_stamp(MhSculptTool *self, const MhGrid *heights, const char *name);

/* Returns nullptr for the default stamp. */
const char *mh_sculpt_tool_get_stamp_name(const MhSculptTool *self);
