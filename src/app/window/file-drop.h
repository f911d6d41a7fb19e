/* Files that are dropped on a window. For a single image, an alert asks how to use it. */
#pragma once

#include "app/window/image-controller.h"

typedef void (*MhOpenPathsFunc)(gpointer window, const char *const *paths);

/* Borrows `image_controller`. `open_func` receives projects, DEMs and heightmaps. */
void mh_file_drop_attach(GtkWindow *window, MhImageController *image_controller,
                         MhOpenPathsFunc open_func);
