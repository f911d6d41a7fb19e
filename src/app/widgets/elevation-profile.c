#include "app/widgets/elevation-profile.h"

#include "base/i18n.h"
#include "editor/unit-format.h"

constexpr int SAMPLE_COUNT = 600;

struct _MhElevationProfile {
  GtkBox parent_instance;
  GtkWidget *area, *label;
  float bed_heights[SAMPLE_COUNT];
  float top_heights[SAMPLE_COUNT]; /* The bed or the water surface, whichever is higher. */
  MhRange range;
};

G_DEFINE_FINAL_TYPE(MhElevationProfile, mh_elevation_profile, GTK_TYPE_BOX)

static void
fill_below_curve(cairo_t *cr, const MhElevationProfile *self, const float *heights, int width,
                 int height) {
  float span = mh_max(self->range.max - self->range.min, 1e-3F);
  cairo_move_to(cr, 0, height);
  for (int i = 0; i < SAMPLE_COUNT; i++)
    cairo_line_to(cr, (double)width * i / (SAMPLE_COUNT - 1),
                  height * (0.92 - 0.86 * (heights[i] - self->range.min) / span));
  cairo_line_to(cr, width, height);
  cairo_fill(cr);
}

static void
draw_cb(GtkDrawingArea *, cairo_t *cr, int width, int height, gpointer data) {
  const MhElevationProfile *self = data;
  cairo_set_source_rgb(cr, 0.33, 0.6, 0.8);
  fill_below_curve(cr, self, self->top_heights, width, height);
  cairo_set_source_rgb(cr, 0.55, 0.6, 0.4);
  fill_below_curve(cr, self, self->bed_heights, width, height);
}

static MhRange
compute_range(float *heights) {
  return mh_grid_compute_range(
      &(MhGrid){.geometry = {.column_count = SAMPLE_COUNT, .row_count = 1}, .samples = heights});
}

void
mh_elevation_profile_set_segment(MhElevationProfile *self, const MhScene *scene,
                                 const MhPoint *ends) {
  double length = ends ? hypotf(ends[1].x - ends[0].x, ends[1].y - ends[0].y) : 0;
  bool has_profile = scene && ends && length > 0;
  gtk_widget_set_visible(self->area, has_profile);
  if (!has_profile) {
    gtk_label_set_text(GTK_LABEL(self->label), _("Drag across the terrain to see its profile."));
    return;
  }
  double total_ascent = 0;
  for (int i = 0; i < SAMPLE_COUNT; i++) {
    float x = mh_lerp(ends[0].x, ends[1].x, (float)i / (SAMPLE_COUNT - 1));
    float y = mh_lerp(ends[0].y, ends[1].y, (float)i / (SAMPLE_COUNT - 1));
    self->bed_heights[i] = mh_grid_sample_at_world(scene->surface.heights, x, y);
    self->top_heights[i] =
        mh_max(mh_surface_sample_water_at_world(&scene->surface, x, y), self->bed_heights[i]);
    total_ascent += i > 0 ? mh_max(self->top_heights[i] - self->top_heights[i - 1], 0) : 0;
  }
  MhRange bed_range = compute_range(self->bed_heights);
  self->range = mh_range_union(bed_range, compute_range(self->top_heights));
  double rise = self->bed_heights[SAMPLE_COUNT - 1] - self->bed_heights[0];
  g_autofree char *distance = mh_format_distance(length);
  g_autofree char *text = g_strdup_printf(
      _("Distance %s\nRise %.0f m, a slope of %.1f°\nLowest %.0f m, highest %.0f m\nTotal climb %.0f m"),
      distance, rise, atan2(rise, length) * 180 / G_PI, bed_range.min, bed_range.max, total_ascent);
  gtk_label_set_text(GTK_LABEL(self->label), text);
  gtk_widget_queue_draw(self->area);
}

static void
mh_elevation_profile_class_init(MhElevationProfileClass *) {
}

static void
mh_elevation_profile_init(MhElevationProfile *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, nullptr);
  self->area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", 110, "overflow", GTK_OVERFLOW_HIDDEN,
                   "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, nullptr);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Profile"), -1);
  gtk_widget_add_css_class(self->area, "card");
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw_cb, self, nullptr);
  self->label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", true, "selectable", true, nullptr);
  gtk_widget_add_css_class(self->label, "numeric");
  gtk_box_append(GTK_BOX(self), self->area);
  gtk_box_append(GTK_BOX(self), self->label);
}
