#include "app/views/overlay.h"

/* The isometric view subdivides each line so that it follows the terrain. */
constexpr int SUBDIVISION_PIXELS = 4;
constexpr int MAX_SUBDIVISION_COUNT = 400;

void
mh_overlay_project_point(const MhOverlay *overlay, double *x, double *y) {
  if (!overlay->is_isometric) {
    *x = (*x - overlay->top_camera.x) / overlay->top_camera.pixel_size +
         overlay->top_camera.width / 2.0;
    *y = (*y - overlay->top_camera.y) / overlay->top_camera.pixel_size +
         overlay->top_camera.height / 2.0;
    return;
  }
  const MhGrid *heights =
      mh_scene_select_level(overlay->scene, SUBDIVISION_PIXELS / overlay->iso_camera.scale)
          ->heights;
  float point[] = {
      (float)*x, (float)*y,
      mh_max(mh_grid_sample_at_world(heights, (float)*x, (float)*y),
             mh_surface_sample_water_at_world(&overlay->scene->surface, (float)*x, (float)*y))};
  float column = 0;
  float row = 0;
  mh_iso_camera_project_point(overlay->scene, &overlay->iso_camera, point, &column, &row);
  *x = column;
  *y = row;
}

/* Clamps the pixel coordinates, because cairo's fixed-point values overflow at a few million. */
static void
add_point(MhOverlay *overlay, double x, double y, void (*add_func)(cairo_t *, double, double)) {
  constexpr double MAX_COORDINATE = 1e6;
  mh_overlay_project_point(overlay, &x, &y);
  add_func(overlay->cr, CLAMP(x, -MAX_COORDINATE, MAX_COORDINATE),
           CLAMP(y, -MAX_COORDINATE, MAX_COORDINATE));
}

void
mh_overlay_move_to(MhOverlay *overlay, double x, double y) {
  overlay->x = x;
  overlay->y = y;
  add_point(overlay, x, y, cairo_move_to);
}

void
mh_overlay_line_to(MhOverlay *overlay, double x, double y) {
  double pixel_length =
      overlay->is_isometric ? hypot(x - overlay->x, y - overlay->y) * overlay->iso_camera.scale : 0;
  int step_count = (int)fmin(pixel_length / SUBDIVISION_PIXELS, MAX_SUBDIVISION_COUNT) + 1;
  for (int i = 1; i <= step_count; i++)
    add_point(overlay, overlay->x + (x - overlay->x) * i / step_count,
              overlay->y + (y - overlay->y) * i / step_count, cairo_line_to);
  overlay->x = x;
  overlay->y = y;
}

void
mh_overlay_add_circle(MhOverlay *overlay, double x, double y, double radius) {
  constexpr int SEGMENT_COUNT = 72;
  mh_overlay_move_to(overlay, x + radius, y);
  for (int i = 1; i <= SEGMENT_COUNT; i++)
    mh_overlay_line_to(overlay, x + radius * cos(2 * G_PI * i / SEGMENT_COUNT),
                       y + radius * sin(2 * G_PI * i / SEGMENT_COUNT));
}

void
mh_overlay_add_rectangle(MhOverlay *overlay, double x, double y, double extent_x, double extent_y) {
  mh_overlay_move_to(overlay, x, y);
  mh_overlay_line_to(overlay, x + extent_x, y);
  mh_overlay_line_to(overlay, x + extent_x, y + extent_y);
  mh_overlay_line_to(overlay, x, y + extent_y);
  mh_overlay_line_to(overlay, x, y);
}

void
mh_overlay_stroke_path(const MhOverlay *overlay, const GdkRGBA *colour, double width) {
  cairo_t *cr = overlay->cr;
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  /* Round joins are slow on long paths, and not visible at these widths. */
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.4 * colour->alpha);
  cairo_set_line_width(cr, width + 1.8);
  cairo_stroke_preserve(cr);
  gdk_cairo_set_source_rgba(cr, colour);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

void
mh_overlay_draw_dot(MhOverlay *overlay, double x, double y, const GdkRGBA *colour, double width) {
  mh_overlay_move_to(overlay, x, y);
  cairo_close_path(overlay->cr);
  mh_overlay_stroke_path(overlay, colour, width);
}

void
mh_cairo_add_label_background(cairo_t *cr, double x, double y, double width, double height) {
  constexpr double CORNER_RADIUS = 5;
  cairo_new_sub_path(cr);
  for (int i = 0; i < 4; i++)
    cairo_arc(cr, i < 2 ? x + width - CORNER_RADIUS : x + CORNER_RADIUS,
              i % 3 ? y + height - CORNER_RADIUS : y + CORNER_RADIUS, CORNER_RADIUS,
              (i - 1) * G_PI / 2, i * G_PI / 2);
  cairo_close_path(cr);
}

void
mh_overlay_draw_label(const MhOverlay *overlay, double x, double y, const char *text) {
  constexpr int PADDING = 4;
  constexpr int OFFSET_Y = 14;
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(overlay->widget, text);
  int width = 0;
  int height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  mh_overlay_project_point(overlay, &x, &y);
  x = round(x - width / 2.0);
  y = round(y - OFFSET_Y - height);
  mh_cairo_add_label_background(overlay->cr, x - PADDING, y - 1, width + 2 * PADDING, height + 2);
  cairo_set_source_rgba(overlay->cr, 0, 0, 0, 0.65);
  cairo_fill(overlay->cr);
  cairo_set_source_rgb(overlay->cr, 1, 1, 1);
  cairo_move_to(overlay->cr, x, y);
  pango_cairo_show_layout(overlay->cr, layout);
  cairo_new_path(overlay->cr);
}
