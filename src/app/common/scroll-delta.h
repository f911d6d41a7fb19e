/* Converts mouse wheel and touchpad scrolling to one unit. */
#pragma once

#include <gtk/gtk.h>

/* `delta` is an argument of the "scroll" signal of `controller`. */
static inline double
mh_scroll_delta_to_clicks(GtkEventControllerScroll *controller, double delta) {
  constexpr double TOUCHPAD_PIXELS_PER_CLICK = 40;
  return gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL
             ? delta
             : delta / TOUCHPAD_PIXELS_PER_CLICK;
}
