/* Shows the document's terrain with several seeds, of which the user picks one. */
#pragma once

#include "editor/document.h"

#include <gtk/gtk.h>

/* Accepting it commits an edit to `document`, which must live as long as `parent`. */
void mh_seed_dialog_present(GtkWindow *parent, MhDocument *document);
