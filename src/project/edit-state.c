#include "project/edit-state.h"

#include "formats/image/image-reader.h"
#include "formats/image/png-writer.h"

constexpr int MAX_REFERENCE_IMAGE_SIZE = 4096; /* Pixels per side. */

static MhImage *
decode_and_convert_to_png(GBytes *contents, bool is_from_project, GBytes **png, GError **error) {
  g_autoptr(MhImage) image = mh_decode_image(contents, MAX_REFERENCE_IMAGE_SIZE, error);
  *png = !image ? nullptr
         : is_from_project
             ? g_bytes_ref(contents)
             : mh_encode_png_image(image, MH_PIXEL_FORMAT_RGBA_PREMULTIPLIED, nullptr, error);
  /* Decodes the PNG, so that the pixels are identical when the project is reopened. */
  if (*png && !is_from_project)
    return mh_decode_image(*png, MAX_REFERENCE_IMAGE_SIZE, error);
  return *png ? g_steal_pointer(&image) : nullptr;
}

MhReferenceImage *
mh_reference_image_decode(GBytes *contents, bool is_from_project, GError **error) {
  g_autoptr(GBytes) png = nullptr;
  MhImage *image = decode_and_convert_to_png(contents, is_from_project, &png, error);
  if (!image)
    return nullptr;
  MhReferenceImage *reference = g_atomic_rc_box_new(MhReferenceImage);
  *reference = (MhReferenceImage){g_steal_pointer(&png), mh_mipmap_new(image)};
  return reference;
}

static void
clear_reference_image(gpointer reference) {
  g_bytes_unref(((MhReferenceImage *)reference)->png);
  mh_mipmap_unref(((MhReferenceImage *)reference)->mipmap);
}

void
mh_reference_image_unref(MhReferenceImage *reference) {
  g_atomic_rc_box_release_full(reference, clear_reference_image);
}

MhEditState
mh_edit_state_copy_refs(const MhEditState *state) {
  MhEditState copy = *state;
  if (copy.sculpt_layer)
    mh_sculpt_layer_ref(copy.sculpt_layer);
  if (copy.reference_image)
    (void)g_atomic_rc_box_acquire(copy.reference_image);
  return copy;
}

void
mh_edit_state_clear(MhEditState *state) {
  g_clear_pointer(&state->sculpt_layer, mh_sculpt_layer_unref);
  g_clear_pointer(&state->reference_image, mh_reference_image_unref);
}

bool
mh_edit_state_equal(const MhEditState *a, const MhEditState *b) {
  return a->sculpt_layer == b->sculpt_layer && a->reference_image == b->reference_image &&
         mh_settings_equal(mh_appearance_settings, &a->appearance, &b->appearance) &&
         mh_settings_equal(mh_atari_settings, &a->atari, &b->atari);
}
