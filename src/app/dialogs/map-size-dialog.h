/* Asks for a new extent and resolution of the document's map. */
#pragma once

#include "editor/document.h"

#include <gtk/gtk.h>

/* `spec` is the document's with the new size, and `transform` is what its marks have undergone. */
typedef void (*MhMapSizeFunc)(const MhTerrainSpec *spec, MhMapTransform transform,
                              gpointer user_data);

/* `document` must live as long as `parent`. `accepted_func` is not called if the user cancels. */
void mh_map_size_dialog_present(GtkWindow *parent, MhDocument *document,
                                MhMapSizeFunc accepted_func, gpointer user_data);
