#include "app/tools/mark-overlay.h"

#include "base/i18n.h"
#include "terrain/marks/conflict.h"

/* Diameter in pixels of a mark with one point. */
constexpr double DOT_SIZE = 4.5;

void
mh_overlay_add_mark_path(MhOverlay *overlay, const MhMark *mark) {
  /* Skips points within 3 pixels of the previous one. */
  double min_spacing =
      3 * (overlay->is_isometric ? 1 / overlay->iso_camera.scale : overlay->top_camera.pixel_size);
  mh_overlay_move_to(overlay, mark->points[0].x, mark->points[0].y);
  for (int i = 0; i < mark->point_count; i++)
    if (i + 1 == mark->point_count ||
        fabs(mark->points[i].x - overlay->x) + fabs(mark->points[i].y - overlay->y) > min_spacing)
      mh_overlay_line_to(overlay, mark->points[i].x, mark->points[i].y);
  if (mark->is_closed)
    mh_overlay_line_to(overlay, mark->points[0].x, mark->points[0].y);
}

void
mh_overlay_draw_mark(MhOverlay *overlay, const MhMark *mark, const GdkRGBA *colour, double width) {
  mh_overlay_add_mark_path(overlay, mark);
  mh_overlay_stroke_path(overlay, colour, mark->point_count == 1 ? DOT_SIZE : width);
}

void
mh_overlay_draw_mark_height(MhOverlay *overlay, const MhMark *mark) {
  if (!mark->mark_class->has_height)
    return;
  g_autofree char *text = g_strdup_printf(_("%.0f m"), mark->height);
  mh_overlay_draw_label(overlay, mark->points[0].x, mark->points[0].y, text);
}

void
mh_overlay_draw_marks(MhOverlay *overlay, const MhTerrainSpec *spec) {
  for (guint i = 0; i < spec->marks->len; i++) {
    const MhMark *mark = spec->marks->pdata[i];
    const float *rgb = mark->mark_class->colour;
    if (!mark->mark_class->is_region)
      mh_overlay_draw_mark(overlay, mark, &(GdkRGBA){rgb[0], rgb[1], rgb[2], 0.6F}, 1.2);
  }
}

void
mh_overlay_draw_conflicts(MhOverlay *overlay, const MhTerrainResult *result) {
  static const GdkRGBA WARNING_COLOUR = {1, 0.47F, 0, 1};
  cairo_set_dash(overlay->cr, (const double[]){5, 6}, 2, 0);
  for (guint i = 0; result && i < result->conflicts->len; i++) {
    const MhMark *mark =
        result->sculpt_scene->terrain->spec->marks
            ->pdata[g_array_index(result->conflicts, MhConflict, i).overridden_index];
    if (mark->point_count == 1)
      mh_overlay_add_circle(overlay, mark->points[0].x, mark->points[0].y, mark->radius / 2);
    else
      mh_overlay_add_mark_path(overlay, mark);
    mh_overlay_stroke_path(overlay, &WARNING_COLOUR, 2.2);
  }
  cairo_set_dash(overlay->cr, nullptr, 0, 0);
}
