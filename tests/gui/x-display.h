/* A private Xvfb display without a window manager: synthetic input, window lookup and screen
 * capture. Each call returns once the server has processed it. None runs the main loop. */
#pragma once

#include "raster/image.h"

typedef unsigned long XWindowId;

/* In screen pixels. */
typedef struct {
  int x, y;
} XPosition;

typedef struct {
  int x, y, width, height;
} XArea;

typedef enum : unsigned {
  X_BUTTON_LEFT = 1,
  X_BUTTON_MIDDLE,
  X_BUTTON_RIGHT,
  X_WHEEL_UP,
  X_WHEEL_DOWN,
} XButton;

/* Starts the server, which terminates with this process. Sets DISPLAY, and redirects HOME and the
 * XDG directories to the working directory. */
void x_start_server(int screen_width, int screen_height);

void x_move_pointer(XPosition position);
void x_move_pointer_by(int dx, int dy);
void x_press_button(XButton button);
void x_release_button(XButton button);
void x_click_button(XButton button);

/* `key` is a keysym name, "ctrl", "shift" or "alt". */
void x_press_key(const char *key);
void x_release_key(const char *key);

/* Presses and releases each of the space-separated `shortcuts`, such as "ctrl+shift+z Escape". */
void x_send_shortcuts(const char *shortcuts);

/* `text` must be printable ASCII. */
void x_type_text(const char *text);

/* The topmost viewable window whose whole title matches the regular expression, or 0. */
XWindowId x_find_window(const char *title_pattern);

/* Returns false if `window` is not viewable. */
bool x_focus_window(XWindowId window);
XArea x_get_window_area(XWindowId window);

/* The pixels of the result are 0x00RRGGBB. */
MhImage *x_capture_area(XArea area);
