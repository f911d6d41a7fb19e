/* Asks the user to click on the sea in an image, and previews the resulting water mask. */
#pragma once

#include "editor/document.h"
#include "formats/image/image-reader.h"
#include "terrain/model/water-mask.h"

#include <gtk/gtk.h>

typedef struct {
  const char *path;
  GBytes *contents;            /* Of the file at `path`. */
  MhImage *image;              /* `contents`, decoded at any size. */
  MhImageSize size;            /* Of the image in the file. */
  MhWaterMask *automatic_mask; /* The mask without a sea point; may be nullptr. */
} MhWaterMaskDialogInput;

/* Pixels along the longer side of the preview. */
constexpr int MH_WATER_MASK_PREVIEW_SIZE = 1600;

/* Accepting it commits an edit to `document`, which must live as long as `parent`. */
void mh_water_mask_dialog_present(GtkWindow *parent, MhDocument *document,
                                  const MhWaterMaskDialogInput *input);
