/* Shows an image, centred and scaled to the widget. CSS node: imageview. */
#pragma once

#include "raster/image.h"

#include <gtk/gtk.h>

#define MH_TYPE_IMAGE_VIEW (mh_image_view_get_type())
G_DECLARE_FINAL_TYPE(MhImageView, mh_image_view, MH, IMAGE_VIEW, GtkWidget)

typedef enum {
  MH_IMAGE_FIT_SCALE_DOWN,    /* Filtered, and never enlarged. */
  MH_IMAGE_FIT_INTEGER_SCALE, /* Enlarged by a whole factor, without filtering. */
  MH_IMAGE_FIT_COVER,         /* Fills the widget, cropping if necessary. */
} MhImageFit;

/* Takes ownership of `image`, which may be nullptr. */
void mh_image_view_set_image(MhImageView *self, MhImage *image, MhImageFit fit);

/* Returns the displayed image, or nullptr. */
cairo_surface_t *mh_image_view_get_surface(MhImageView *self);
