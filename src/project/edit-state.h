/* The undoable state of a project besides its spec. None of it affects terrain generation. */
#pragma once

#include "raster/mipmap.h"
#include "settings/appearance.h"
#include "settings/atari-settings.h"
#include "terrain/sculpt/layer.h"

/* An image that is displayed over the map as a guide. Reference-counted and immutable. */
typedef struct {
  GBytes *png;
  MhMipmap *mipmap;
} MhReferenceImage;

typedef struct {
  MhSculptLayer *sculpt_layer;       /* Nullable. */
  MhReferenceImage *reference_image; /* Nullable. */
  MhAppearance appearance;
  MhAtariSettings atari;
} MhEditState;

/* Decodes an image in any format. With `is_from_project`, `contents` is stored unchanged; otherwise
 * it is re-encoded, which removes its metadata. */
[[nodiscard]] MhReferenceImage *mh_reference_image_decode(GBytes *contents, bool is_from_project,
                                                          GError **error);

void mh_reference_image_unref(MhReferenceImage *image);

MhEditState mh_edit_state_copy_refs(const MhEditState *state);
void mh_edit_state_clear(MhEditState *state);
bool mh_edit_state_equal(const MhEditState *a, const MhEditState *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhReferenceImage, mh_reference_image_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhEditState, mh_edit_state_clear)
