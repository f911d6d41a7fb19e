/* The editor's tools. The tool manager, the palette, the shortcuts and the tool options are all
 * built from this table. */
#pragma once

#include "base/setting.h"
#include "terrain/model/mark-class.h"
#include "terrain/sculpt/brush-stroke.h"

#include <gdk/gdk.h>

/* The implementation that handles a tool's input. */
typedef enum {
  MH_TOOL_MARK,
  MH_TOOL_ERASE,
  MH_TOOL_FILL,
  MH_TOOL_SELECT,
  MH_TOOL_SCULPT,
  MH_TOOL_MEASURE,
  MH_TOOL_NAVIGATE,
  MH_TOOL_KIND_COUNT,
} MhToolKind;

typedef struct {
  double radius; /* Metres; 0 for a tool without one. */
  double height; /* Metres, or NaN to derive it from the terrain and the radius. */
  double amount; /* See MhMark. */
  double strength, falloff;
} MhToolSettings;

/* All strings are untranslated. */
typedef struct {
  const char *name; /* The target of win.tool. The icon is tool-NAME-symbolic. */
  const char *key;  /* Accelerator, or nullptr. */
  const char *label, *undo_label, *hint;
  const char *heading; /* Of the palette section that starts with this tool, or nullptr. */
  MhToolKind kind;
  MhBrushKind brush_kind;          /* MH_TOOL_SCULPT only. */
  const MhMarkClass *mark_class;   /* MH_TOOL_MARK only. */
  uint64_t setting_groups;         /* Selects its rows of mh_tool_table_get_settings(). */
  MhToolSettings default_settings; /* `radius` is a fraction of the map's longer side. */
  GdkRGBA colour;                  /* Of the brush outline. */
} MhToolInfo;

int mh_tool_table_get_count(void);

/* The tools of the mark classes come first, in the order of MhMarkKind. */
const MhToolInfo *mh_tool_table_get_tool(int index);

/* Returns the settings table for MhToolSettings. */
const MhSetting *mh_tool_table_get_settings(void);
