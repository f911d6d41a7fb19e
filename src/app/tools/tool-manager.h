/* Owns the tools and their settings, and routes view input to the active tool.
 *
 * Signals: "changed" (the active tool, its settings, the selection or the measurement); "notice" (a
 * message for the user). */
#pragma once

#include "app/tools/select-tool.h"
#include "raster/polyline.h"

#define MH_TYPE_TOOL_MANAGER (mh_tool_manager_get_type())
G_DECLARE_FINAL_TYPE(MhToolManager, mh_tool_manager, MH, TOOL_MANAGER, GObject)

/* For mh_map_view_set_tool(), with a tool manager as its data. */
extern const MhViewTool mh_tool_manager_view_tool;

MhToolManager *mh_tool_manager_new(MhDocument *document);
MhDocument *mh_tool_manager_get_document(const MhToolManager *self);

/* Restores every tool's default settings, scaled to the document's map, and drops its state. */
void mh_tool_manager_reset_tools(MhToolManager *self);

/* Finishes any drag first. Returns false if no tool has that `name`. */
bool mh_tool_manager_activate_tool(MhToolManager *self, const char *name);
const MhToolInfo *mh_tool_manager_get_active_tool(const MhToolManager *self);

/* The active tool's settings. `setting` is a row of mh_tool_table_get_settings(). */
const MhToolSettings *mh_tool_manager_get_settings(const MhToolManager *self);
void mh_tool_manager_set_setting(MhToolManager *self, const MhSetting *setting, double value);

/* Clamps `radius` between one cell and half of the map's longer side. */
void mh_tool_manager_set_radius(MhToolManager *self, double radius);

/* Returns the height of a stroke that starts at (`x`, `y`), or NaN if the tool has none. */
double mh_tool_manager_get_stroke_height(const MhToolManager *self, double x, double y);

/* Both end any drag and apply the queued sculpt strokes. The first commits the drag's edit; the
 * second discards it, and returns whether there was a drag. */
void mh_tool_manager_finish_drag(MhToolManager *self);
bool mh_tool_manager_cancel_drag(MhToolManager *self);

bool mh_tool_manager_get_marks_visible(const MhToolManager *self);
void mh_tool_manager_set_marks_visible(MhToolManager *self, bool is_visible);

/* See select-tool.h. */
int mh_tool_manager_get_selected_index(const MhToolManager *self);
const MhMark *mh_tool_manager_get_selected_mark(const MhToolManager *self);
void mh_tool_manager_select_mark(MhToolManager *self, int index);
void mh_tool_manager_replace_selected_mark(MhToolManager *self, const char *undo_label,
                                           const MhMark *mark, bool merge);

/* Returns the selected mark if it is a region, and with the Region tool a mark that has the
 * settings of the next stroke. Otherwise returns nullptr. */
const MhMark *mh_tool_manager_get_edited_region(const MhToolManager *self);

/* Replaces that mark. Only a change of the selected mark has an undo entry. */
void mh_tool_manager_replace_edited_region(MhToolManager *self, const char *undo_label,
                                           const MhMark *region, bool merge);

/* Sets the exemplar of that mark, or removes it for nullptr. Without such a mark, it applies to the
 * next region that is painted. */
void mh_tool_manager_set_region_exemplar(MhToolManager *self, const char *undo_label,
                                         const MhExemplar *exemplar);

/* See sculpt-tool.h. */
void mh_tool_manager_set_stamp(MhToolManager *self, const MhGrid *heights, const char *name);
const char *mh_tool_manager_get_stamp_name(const MhToolManager *self);

/* See measure-tool.h. */
const MhPoint *mh_tool_manager_get_measured_segment(const MhToolManager *self);
