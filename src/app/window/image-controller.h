/* Loads an image file as a document's water mask or reference image, or as the sculpt stamp. */
#pragma once

#include "app/tools/tool-manager.h"
#include "app/window/task-tracker.h"

#include <adwaita.h>

typedef enum {
  MH_IMAGE_USE_WATER_MASK,        /* Asks for sea points only if the sea is ambiguous. */
  MH_IMAGE_USE_MANUAL_WATER_MASK, /* Always asks for sea points. */
  MH_IMAGE_USE_REFERENCE,
  MH_IMAGE_USE_STAMP,
} MhImageUse;

typedef struct MhImageController MhImageController;

/* Borrows its arguments. */
MhImageController *mh_image_controller_new(GtkWindow *parent, MhDocument *document,
                                           MhTaskTracker *task_tracker, MhToolManager *tool_manager,
                                           AdwToastOverlay *toast_overlay);
void mh_image_controller_free(MhImageController *self);

void mh_image_controller_load_image(MhImageController *self, const char *path, MhImageUse use);

/* Loads the file that the user picks in a file chooser. */
void mh_image_controller_choose_image(MhImageController *self, MhImageUse use);
