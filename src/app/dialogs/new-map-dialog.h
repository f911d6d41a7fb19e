/* Asks for the preset and dimensions of a new map. */
#pragma once

#include "editor/document.h"

#include <gtk/gtk.h>

/* Accepting it resets `document`, which must live as long as `parent`. */
void mh_new_map_dialog_present(GtkWindow *parent, MhDocument *document);
