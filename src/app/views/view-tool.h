/* The interface through which a map view passes primary-button input to a tool. */
#pragma once

#include "app/views/overlay.h"

typedef struct {
  double x, y; /* Metres; may be outside the map. NaN when the pointer is outside the view. */
  double metres_per_pixel;
  double screen_y; /* Pixels from the top of the view. */
  double pressure; /* In [0, 1]; 1 without a stylus. */
  double time;     /* Seconds on the monotonic clock. */
  GdkModifierType modifiers;
} MhPointerState;

/* Each function receives the `data` given to mh_map_view_set_tool(). Only `tick` is optional. */
typedef struct {
  /* Returns false to leave the drag to the view, which then pans or rotates. */
  bool (*press)(void *data, const MhPointerState *pointer);
  /* `path` holds the `count` pointer positions since the last call, oldest first. */
  void (*drag)(void *data, const MhPointerState *path, int count);
  /* Called once per frame while the button is down. */
  void (*tick)(void *data, double time);
  void (*release)(void *data);
  void (*draw)(void *data, MhOverlay *overlay, const MhPointerState *pointer);
  const char *(*get_cursor_name)(void *data, const MhPointerState *pointer);
} MhViewTool;
