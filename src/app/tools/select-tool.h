/* The tool that selects, moves and reshapes marks. */
#pragma once

#include "app/tools/tool.h"

constexpr int MH_NO_MARK = -1;

typedef struct MhSelectTool MhSelectTool;

extern const MhToolClass mh_select_tool_class;

/* `index` is an index into the spec's marks, or MH_NO_MARK. */
int mh_select_tool_get_index(const MhSelectTool *self);
void mh_select_tool_set_index(MhSelectTool *self, int index);

/* Returns the selected mark, including the effect of the current drag, or nullptr. */
const MhMark *mh_select_tool_get_mark(const MhSelectTool *self);

/* Commits an edit that replaces the selected mark by `mark`, or deletes it if `mark` is nullptr. */
void mh_select_tool_replace_mark(MhSelectTool *self, const char *undo_label, const MhMark *mark,
                                 bool merge);
