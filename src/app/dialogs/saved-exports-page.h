/* Lists the saved exports of a document, each with a button that removes it.
 *
 * Signal: "reexport-requested". */
#pragma once

#include "editor/document.h"

#include <adwaita.h>

#define MH_TYPE_SAVED_EXPORTS_PAGE (mh_saved_exports_page_get_type())
G_DECLARE_FINAL_TYPE(MhSavedExportsPage, mh_saved_exports_page, MH, SAVED_EXPORTS_PAGE, AdwBin)

/* Borrows `document`. Call it again after its saved exports have changed. */
void mh_saved_exports_page_show_document(MhSavedExportsPage *self, MhDocument *document);
