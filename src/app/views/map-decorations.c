#include "app/views/map-decorations.h"

#include "base/i18n.h"
#include "editor/unit-format.h"
#include "render/shading/shader.h"

/* Pixels. */
constexpr int INSET = 8;
constexpr int PADDING = 6;
constexpr int BAR_HEIGHT = 6;
constexpr int LEGEND_WIDTH = 170;
constexpr int COMPASS_RADIUS = 17;
constexpr int MIN_SCALE_BAR_LENGTH = 52;

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  GdkRGBA foreground, background;
  int line_height;
} DrawContext;

/* `align` is 0 to start the text at x, and 1 to end it there. */
static void
draw_text(const DrawContext *context, double x, double y, double align, const char *text) {
  int width = 0;
  pango_layout_set_text(context->layout, text, -1);
  pango_layout_get_pixel_size(context->layout, &width, nullptr);
  gdk_cairo_set_source_rgba(context->cr, &context->foreground);
  cairo_move_to(context->cr, round(x - align * width), y);
  pango_cairo_show_layout(context->cr, context->layout);
  cairo_new_path(context->cr);
}

/* Returns the y coordinate of the text line inside the background. */
static double
draw_background(const DrawContext *context, double x, double bottom, double width) {
  double height = context->line_height + BAR_HEIGHT + PADDING + 3;
  mh_cairo_add_label_background(context->cr, x - PADDING, bottom - height, width + 2 * PADDING,
                                height);
  gdk_cairo_set_source_rgba(context->cr, &context->background);
  cairo_fill(context->cr);
  return bottom - height + 2;
}

static void
draw_scale_bar(const DrawContext *context, const MhTopCamera *camera) {
  double distance = mh_round_up_to_1_2_5(MIN_SCALE_BAR_LENGTH * camera->pixel_size);
  double length = distance / camera->pixel_size;
  double left = INSET + PADDING;
  double top = draw_background(context, left, camera->height - INSET, length);
  g_autofree char *text = mh_format_distance(distance);
  draw_text(context, left + length / 2, top, 0.5, text);
  double y = top + context->line_height + 1.5;
  cairo_set_line_width(context->cr, 1);
  cairo_rectangle(context->cr, left + 0.5, y, round(length) - 1, BAR_HEIGHT - 1);
  cairo_stroke(context->cr);
  cairo_rectangle(context->cr, left + 0.5, y, length / 2, BAR_HEIGHT - 1);
  cairo_fill(context->cr);
}

MhRange
mh_decorations_get_legend_range(const MhScene *scene) {
  /* The colour ramp may extend above the highest point. */
  return (MhRange){mh_max(scene->colour_ramp_range.min, scene->height_range.min),
                   scene->height_range.max};
}

static void
draw_legend(const DrawContext *context, const MhScene *scene, const MhTopCamera *camera) {
  MhRange range = mh_decorations_get_legend_range(scene);
  if (range.max <= range.min)
    return;
  double left = camera->width - INSET - PADDING - LEGEND_WIDTH;
  double top = draw_background(context, left, camera->height - INSET, LEGEND_WIDTH);
  for (int i = 0; i < LEGEND_WIDTH; i++) {
    uint32_t colour = mh_compute_flat_colour(
        scene, mh_lerp(range.min, range.max, (float)i / (LEGEND_WIDTH - 1)), -MH_UNBOUNDED);
    cairo_set_source_rgb(context->cr, (colour >> 16 & 0xFF) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                         (colour & 0xFF) / 255.0);
    cairo_rectangle(context->cr, left + i, top + context->line_height + 1, 1, BAR_HEIGHT);
    cairo_fill(context->cr);
  }
  for (int i = 0; i <= 2; i++) {
    double tick_step = mh_round_up_to_1_2_5((range.max - range.min) / 12);
    double height = i == 0   ? range.min
                    : i == 2 ? range.max
                             : round((range.min + range.max) / 2 / tick_step) * tick_step;
    g_autofree char *text = g_strdup_printf(i == 2 ? _("%.0f m") : "%.0f", height);
    draw_text(context, left + LEGEND_WIDTH * mh_linearstep(range.min, range.max, (float)height),
              top, i / 2.0, text);
  }
}

/* (`north_x`, `north_y`) is north in screen space. A dot on the circle shows the sun azimuth. */
static void
draw_north_arrow(const DrawContext *context, const MhOverlay *overlay, double north_x,
                 double north_y) {
  cairo_t *cr = context->cr;
  double x = gtk_widget_get_width(overlay->widget) - INSET - COMPASS_RADIUS;
  double y = INSET + COMPASS_RADIUS;
  cairo_arc(cr, x, y, COMPASS_RADIUS, 0, 2 * G_PI);
  gdk_cairo_set_source_rgba(cr, &context->background);
  cairo_fill(cr);
  double heading = atan2(north_x, -north_y);
  draw_text(context, x - 6 * sin(heading), round(y + 6 * cos(heading) - context->line_height / 2.0),
            0.5, C_("compass", "N"));

  cairo_save(cr);
  cairo_translate(cr, x, y);
  cairo_rotate(cr, heading);
  cairo_move_to(cr, 0, -14);
  cairo_line_to(cr, 5, 0);
  cairo_line_to(cr, 0, -3);
  cairo_line_to(cr, -5, 0);
  cairo_fill(cr);
  cairo_rotate(cr, overlay->scene->appearance.sun_azimuth * G_PI / 180);
  cairo_arc(cr, 0, -COMPASS_RADIUS, 3.5, 0, 2 * G_PI);
  cairo_set_source_rgb(cr, 0.96, 0.72, 0.1);
  cairo_fill(cr);
  cairo_restore(cr);
}

void
mh_overlay_draw_decorations(const MhOverlay *overlay) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(overlay->widget, "0");
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
  pango_layout_set_attributes(layout, attributes);
  DrawContext context = {.cr = overlay->cr, .layout = layout};
  pango_layout_get_pixel_size(layout, nullptr, &context.line_height);
  gtk_style_context_get_color(gtk_widget_get_style_context(overlay->widget), &context.foreground);
  float grey_level = context.foreground.red < 0.5F ? 1 : 0.12F;
  context.background = (GdkRGBA){grey_level, grey_level, grey_level, 0.8F};

  if (overlay->is_isometric) {
    draw_north_arrow(&context, overlay, -overlay->iso_camera.right_y,
                     -overlay->iso_camera.right_x / 2);
    return;
  }
  draw_north_arrow(&context, overlay, 0, -1);
  draw_scale_bar(&context, &overlay->top_camera);
  if (overlay->top_camera.width > 2 * LEGEND_WIDTH + 2 * INSET)
    draw_legend(&context, overlay->scene, &overlay->top_camera);
}
