/* The base type of the tool implementations, and the state that they share. */
#pragma once

#include "app/tools/tool-table.h"
#include "app/views/view-tool.h"
#include "editor/document.h"

/* Owned by the tool manager. */
typedef struct {
  MhDocument *document;
  const MhToolInfo *info;      /* The active tool. */
  MhToolSettings *settings;    /* Of the active tool. */
  MhPointerState drag_start;   /* Of the current or last drag. */
  MhMark *next_region;         /* Has the settings of the next region that is painted. */
  MhTerrainSpec *pending_spec; /* The uncommitted result of the current drag, or nullptr. */

  /* Reports a change of the selection, the measurement or the settings. */
  void (*changed_func)(void *user_data);
  /* Shows a translated message to the user. */
  void (*notice_func)(void *user_data, const char *message);
  void *user_data;
} MhToolContext;

/* The first member of each tool's private struct, which starts zeroed. */
typedef struct {
  MhToolContext *context;
} MhTool;

/* Every function is optional, and receives the instance as `data`. */
typedef struct {
  size_t instance_size;
  MhViewTool input;
  /* Called when the user picks one of the tools of this class. */
  void (*activate)(void *data);
  /* Drops the state of a drag, after its release or to cancel it. */
  void (*end_drag)(void *data);
  /* Drops all state that refers to the document's contents. Also called on a new instance. */
  void (*reset)(void *data);
  /* Frees what reset() keeps. */
  void (*finalize)(void *data);
  /* Returns the height in metres of a stroke that starts at (`x`, `y`). */
  double (*get_stroke_height)(void *data, double x, double y);
} MhToolClass;

/* Returns the pending spec, if any, and otherwise the document's. */
const MhTerrainSpec *mh_tool_context_get_displayed_spec(const MhToolContext *context);

/* Takes ownership of `spec`, and displays it until the drag ends. */
void mh_tool_context_set_pending_spec(MhToolContext *context, MhTerrainSpec *spec);

/* Commits the pending spec, if any, as an undo entry. */
void mh_tool_context_commit_pending_spec(MhToolContext *context, const char *undo_label);

/* Returns whether a brush at `pointer` overlaps the map. */
bool mh_tool_context_overlaps_map(const MhToolContext *context, const MhPointerState *pointer);

/* Returns `start_height` adjusted by the vertical distance from `drag_start` to `pointer`. */
double mh_tool_context_compute_dragged_height(const MhToolContext *context, double start_height,
                                              const MhPointerState *pointer);

/* Returns the height in metres of the displayed terrain, or 0 if there is none yet. */
double mh_tool_context_sample_height(const MhToolContext *context, double x, double y);
