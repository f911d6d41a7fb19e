#include "app/common/image-surface.h"

cairo_surface_t *
mh_cairo_surface_new_for_image(MhImage *image, int scale_factor) {
  static const cairo_user_data_key_t IMAGE_KEY;
  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (guchar *)image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height,
      image->width * (int)sizeof *image->pixels);
  cairo_surface_set_user_data(surface, &IMAGE_KEY, image, (cairo_destroy_func_t)mh_image_free);
  cairo_surface_set_device_scale(surface, scale_factor, scale_factor);
  return surface;
}
