#include "formats/image/image-reader.h"

#include "base/error.h"
#include "base/i18n.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
  int max_size;
  int width, height; /* As stored in the file. */
} SizeLimitData;

static bool
is_within_limits(const SizeLimitData *sizes) {
  return MIN(sizes->width, sizes->height) >= 2 &&
         MAX(sizes->width, sizes->height) <= MH_MAX_INPUT_IMAGE_SIZE;
}

/* A size of 0 stops the loader before it allocates. */
static void
size_prepared_cb(GdkPixbufLoader *loader, int width, int height, SizeLimitData *sizes) {
  sizes->width = width;
  sizes->height = height;
  int longer_side = MAX(width, height);
  if (!is_within_limits(sizes))
    gdk_pixbuf_loader_set_size(loader, 0, 0);
  else if (longer_side > sizes->max_size)
    gdk_pixbuf_loader_set_size(loader, MAX(width * sizes->max_size / longer_side, 2),
                               MAX(height * sizes->max_size / longer_side, 2));
}

static MhImage *
convert_to_premultiplied(const GdkPixbuf *pixbuf) {
  MhImage *image = mh_image_new(gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf));
  int channel_count = gdk_pixbuf_get_n_channels(pixbuf);
  uint32_t *out = image->pixels;
  for (int row = 0; row < image->height; row++) {
    const guint8 *in =
        gdk_pixbuf_read_pixels(pixbuf) + (size_t)row * (size_t)gdk_pixbuf_get_rowstride(pixbuf);
    for (int column = 0; column < image->width; column++, in += channel_count) {
      uint32_t alpha = channel_count == 4 ? in[3] : 0xFF;
      *out++ = alpha << 24 | in[0] * alpha / 0xFF << 16 | in[1] * alpha / 0xFF << 8 |
               in[2] * alpha / 0xFF;
    }
  }
  return image;
}

MhImage *
mh_decode_image(GBytes *contents, int max_size, GError **error) {
  return mh_decode_image_with_size(contents, max_size, &(MhImageSize){}, error);
}

MhImage *
mh_decode_image_with_size(GBytes *contents, int max_size, MhImageSize *size, GError **error) {
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
  g_autoptr(GError) cause = nullptr;
  SizeLimitData sizes = {max_size};
  g_signal_connect(loader, "size-prepared", G_CALLBACK(size_prepared_cb), &sizes);
  bool is_read = gdk_pixbuf_loader_write_bytes(loader, contents, &cause) &&
                 gdk_pixbuf_loader_close(loader, &cause);
  if (sizes.width > 0 && !is_within_limits(&sizes)) {
    mh_set_failure(error, _("the image has %d × %d pixels; each side must have from 2 to %d"),
                   sizes.width, sizes.height, MH_MAX_INPUT_IMAGE_SIZE);
    return nullptr;
  }
  if (!is_read || !gdk_pixbuf_loader_get_pixbuf(loader)) {
    mh_set_failure(error, _("this is not an image, or it is damaged (%s)"),
                   cause ? cause->message : "?");
    return nullptr;
  }
  g_autoptr(GdkPixbuf) oriented =
      gdk_pixbuf_apply_embedded_orientation(gdk_pixbuf_loader_get_pixbuf(loader));
  bool is_transposed =
      gdk_pixbuf_get_width(oriented) != gdk_pixbuf_get_width(gdk_pixbuf_loader_get_pixbuf(loader));
  *size = is_transposed ? (MhImageSize){sizes.height, sizes.width}
                        : (MhImageSize){sizes.width, sizes.height};
  return convert_to_premultiplied(oriented);
}
