#include "project/mask-import.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/image/image-reader.h"
#include "formats/image/png-writer.h"
#include "project/input-paths.h"
#include "terrain/model/limits.h"

MhWaterMask *
mh_water_mask_decode(GBytes *png, GError **error) {
  g_autoptr(MhImage) image = mh_decode_image(png, MH_MAX_RESOLUTION, error);
  return image ? mh_water_mask_new(image, png, error) : nullptr;
}

/* Converts from pixels of the file to those of `image`, which may be downscaled. */
[[nodiscard]] static GArray *
convert_sea_points(const GArray *coordinates, MhImageSize size, const MhImage *image,
                   GError **error) {
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(MhPixelPosition));
  if (coordinates && coordinates->len > 2 * MH_MAX_SEA_POINTS) {
    mh_set_failure(error, _("a mask may have at most %d sea points"), MH_MAX_SEA_POINTS);
    return nullptr;
  }
  for (guint i = 0; coordinates && i < coordinates->len; i += 2) {
    double x = g_array_index(coordinates, double, i);
    double y = g_array_index(coordinates, double, i + 1);
    if (x < 0 || y < 0 || x >= size.width || y >= size.height) {
      mh_set_failure(error, _("sea point %u is outside the image, which has %d × %d pixels"),
                     i / 2 + 1, size.width, size.height);
      return nullptr;
    }
    MhPixelPosition point = {(int)(floor(x) * image->width / size.width),
                             (int)(floor(y) * image->height / size.height)};
    g_array_append_val(points, point);
  }
  return g_steal_pointer(&points);
}

MhWaterMask *
mh_water_mask_import(GBytes *contents, const char *path, const GArray *sea_points, GError **error) {
  MhImageSize size;
  MhMaskMethod method = MH_MASK_BY_LIGHTNESS;
  g_autoptr(MhImage) image = mh_decode_image_with_size(contents, MH_MAX_RESOLUTION, &size, error);
  g_autoptr(GArray) points = image ? convert_sea_points(sea_points, size, image, error) : nullptr;
  g_autoptr(MhImage) classified =
      points ? mh_mask_classify(image, (const MhPixelPosition *)points->data, (int)points->len,
                                &method, error)
             : nullptr;
  g_clear_pointer(&image, mh_image_free);
  g_autoptr(GBytes) png =
      classified
          ? mh_encode_png_image(classified, MH_PIXEL_FORMAT_RGBA_PREMULTIPLIED, nullptr, error)
          : nullptr;
  g_clear_pointer(&classified, mh_image_free);
  /* Decodes the PNG, so that the mask is identical when the project is reopened. */
  MhWaterMask *mask = png ? mh_water_mask_decode(png, error) : nullptr;
  if (mask)
    mask->method = method;
  if (mask && path)
    mh_input_files_record_image(png, path);
  return mask;
}

void
mh_water_mask_error_add_hint(GError **error, const char *hint) {
  if (!error || !g_error_matches(*error, MH_MASK_ERROR, MH_MASK_ERROR_AMBIGUOUS))
    return;
  g_autofree char *cause = (*error)->message;
  (*error)->message = g_strdup_printf("%s; %s", cause, hint);
}
