/* A view tool that selects a rectangular region of a DEM by rubber band. */
#pragma once

#include "app/views/view-tool.h"
#include "dem/dataset.h"

/* The edges that a drag moves, on one axis. BOTH on each axis translates the region. */
typedef enum {
  MH_SELECTION_HANDLE_NONE,
  MH_SELECTION_HANDLE_MIN,
  MH_SELECTION_HANDLE_MAX,
  MH_SELECTION_HANDLE_BOTH,
} MhSelectionHandle;

typedef struct {
  double extent_x, extent_y; /* Of the map, in metres. */
  double aspect_correction;  /* True width over true height of a square on the map. */
  bool is_set;
  MhDemRegion region;
  void (*changed_func)(void *user_data);
  void *user_data;

  /* The drag in progress. */
  MhSelectionHandle handle_x, handle_y;
  MhPointerState start_pointer, last_pointer;
  MhDemRegion start_region;
} MhRegionSelection;

/* For mh_map_view_set_tool(), with an MhRegionSelection as its data. */
extern const MhViewTool mh_region_selection_tool;

void mh_region_selection_init(MhRegionSelection *selection, double extent_x, double extent_y,
                              void (*changed_func)(void *user_data), void *user_data);
