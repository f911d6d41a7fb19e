#pragma once

#include <adwaita.h>

/* Shows the message of `error` with an initial capital, or hides `label` if `error` is nullptr. */
void mh_label_show_error(GtkLabel *label, const GError *error);

/* Sets the propagation phase of each event controller of `widget` that is a `controller_type`. */
void mh_widget_set_controller_phase(GtkWidget *widget, GType controller_type,
                                    GtkPropagationPhase phase);

/* Shows `text`, which is not markup, in a toast. */
void mh_toast_overlay_show_text(AdwToastOverlay *overlay, const char *text);

/* `name` must be that of a GSimpleAction. */
void mh_action_map_set_enabled(GActionMap *action_map, const char *name, bool is_enabled);

/* Makes `dialog` transient for `parent` until either is destroyed. For a dialog that a running task
 * or its own response can keep alive after both are closed. */
void mh_dialog_set_parent(GtkWindow *dialog, GtkWindow *parent);
