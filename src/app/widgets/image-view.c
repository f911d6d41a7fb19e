#include "app/widgets/image-view.h"

#include "app/common/image-surface.h"

#include <math.h>

struct _MhImageView {
  GtkWidget parent_instance;
  cairo_surface_t *surface;
  MhImageFit fit;
};

G_DEFINE_FINAL_TYPE(MhImageView, mh_image_view, GTK_TYPE_WIDGET)

static void
snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  const MhImageView *self = MH_IMAGE_VIEW(widget);
  if (!self->surface)
    return;
  double scale_factor = gtk_widget_get_scale_factor(widget);
  double widget_size[] = {gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
  double image_size[] = {cairo_image_surface_get_width(self->surface),
                         cairo_image_surface_get_height(self->surface)};
  double scale = (self->fit == MH_IMAGE_FIT_COVER ? fmax : fmin)(widget_size[0] / image_size[0],
                                                                 widget_size[1] / image_size[1]);
  bool is_integer_scale = self->fit == MH_IMAGE_FIT_INTEGER_SCALE && scale * scale_factor >= 1;
  if (self->fit != MH_IMAGE_FIT_COVER)
    scale = is_integer_scale ? floor(scale * scale_factor) / scale_factor : fmin(scale, 1);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)widget_size[0], (float)widget_size[1]));
  cairo_translate(cr, round((widget_size[0] - scale * image_size[0]) / 2),
                  round((widget_size[1] - scale * image_size[1]) / 2));
  cairo_scale(cr, scale, scale);
  cairo_set_source_surface(cr, self->surface, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           is_integer_scale ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint(cr);
  cairo_destroy(cr);
}

static void
finalize(GObject *object) {
  g_clear_pointer(&MH_IMAGE_VIEW(object)->surface, cairo_surface_destroy);
  G_OBJECT_CLASS(mh_image_view_parent_class)->finalize(object);
}

static void
mh_image_view_class_init(MhImageViewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "imageview");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mh_image_view_init(MhImageView *self) {
  g_object_set(self, "hexpand", true, "vexpand", true, nullptr);
}

void
mh_image_view_set_image(MhImageView *self, MhImage *image, MhImageFit fit) {
  g_clear_pointer(&self->surface, cairo_surface_destroy);
  self->surface = image ? mh_cairo_surface_new_for_image(image, 1) : nullptr;
  self->fit = fit;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

cairo_surface_t *
mh_image_view_get_surface(MhImageView *self) {
  return self->surface;
}
