/* Vector drawing on the terrain surface, in the top or isometric view. Positions are in metres and
 * line widths in pixels. */
#pragma once

#include "render/camera/isometric.h"
#include "render/camera/top.h"

#include <gtk/gtk.h>

typedef struct {
  cairo_t *cr;
  GtkWidget *widget;
  const MhScene *scene;
  bool is_isometric;
  MhTopCamera top_camera;
  MhIsoCamera iso_camera;
  double x, y; /* The current point of the path. */
} MhOverlay;

/* Converts map metres to widget pixels, in place. */
void mh_overlay_project_point(const MhOverlay *overlay, double *x, double *y);

/* These append to the current path. Lines follow the terrain. */
void mh_overlay_move_to(MhOverlay *overlay, double x, double y);
void mh_overlay_line_to(MhOverlay *overlay, double x, double y);
void mh_overlay_add_circle(MhOverlay *overlay, double x, double y, double radius);
void mh_overlay_add_rectangle(MhOverlay *overlay, double x, double y, double extent_x,
                              double extent_y);

/* Both add a dark outline, for contrast on snow and water. */
void mh_overlay_stroke_path(const MhOverlay *overlay, const GdkRGBA *colour, double width);
void mh_overlay_draw_dot(MhOverlay *overlay, double x, double y, const GdkRGBA *colour,
                         double width);

/* Draws `text` on a dark background above (`x`, `y`). */
void mh_overlay_draw_label(const MhOverlay *overlay, double x, double y, const char *text);

/* Appends a rounded rectangle, in pixels, to the path of `cr`. */
void mh_cairo_add_label_background(cairo_t *cr, double x, double y, double width, double height);
