/* A modal window with a Cancel button, an accept button and a row of content columns.
 *
 * Signal: "accepted", just before it closes. */
#pragma once

#include <adwaita.h>

#define MH_TYPE_MODAL_DIALOG (mh_modal_dialog_get_type())
G_DECLARE_FINAL_TYPE(MhModalDialog, mh_modal_dialog, MH, MODAL_DIALOG, AdwWindow)

MhModalDialog *mh_modal_dialog_new(GtkWindow *parent, const char *title, const char *accept_label);

void mh_modal_dialog_add_column(MhModalDialog *self, GtkWidget *column);

/* Adds `button` to the header bar. */
void mh_modal_dialog_add_button(MhModalDialog *self, GtkWidget *button);
void mh_modal_dialog_accept(MhModalDialog *self);
void mh_modal_dialog_set_accept_enabled(MhModalDialog *self, bool is_enabled);

/* Frees `state` with `destroy_state` before the child widgets are disposed. */
void mh_modal_dialog_set_state(MhModalDialog *self, gpointer state, GDestroyNotify destroy_state);
