/* Asks for an export's category, format and options, previews it, and runs it. The dialog stays
 * open afterwards, to show the values that an engine needs and for further exports. */
#pragma once

#include "editor/document.h"

#include <adwaita.h>

#define MH_TYPE_EXPORT_DIALOG (mh_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(MhExportDialog, mh_export_dialog, MH, EXPORT_DIALOG, AdwWindow)

/* Starts on the category that was shown last. */
MhExportDialog *mh_export_dialog_new(GtkWindow *parent, MhDocument *document);

/* Each selects its category, with default options except for `view_kind`. */
void mh_export_dialog_select_atari_image(MhExportDialog *self, MhViewKind view_kind);
void mh_export_dialog_select_image(MhExportDialog *self, MhViewKind view_kind);

/* Whether a preview or an export is running. */
bool mh_export_dialog_is_busy(MhExportDialog *self);
