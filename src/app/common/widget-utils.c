#include "app/common/widget-utils.h"

void
mh_label_show_error(GtkLabel *label, const GError *error) {
  gtk_widget_set_visible(GTK_WIDGET(label), error != nullptr);
  if (!error)
    return;
  g_autofree char *message = g_utf8_make_valid(error->message, -1);
  g_autofree char *initial = g_utf8_strup(message, g_utf8_next_char(message) - message);
  g_autofree char *sentence = g_strconcat(initial, g_utf8_next_char(message), nullptr);
  gtk_label_set_text(label, sentence);
}

void
mh_widget_set_controller_phase(GtkWidget *widget, GType controller_type,
                               GtkPropagationPhase phase) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (G_TYPE_CHECK_INSTANCE_TYPE(controller, controller_type))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), phase);
  }
}

void
mh_toast_overlay_show_text(AdwToastOverlay *overlay, const char *text) {
  g_autofree char *markup = g_markup_escape_text(text, -1);
  adw_toast_overlay_add_toast(overlay, adw_toast_new(markup));
}

void
mh_action_map_set_enabled(GActionMap *action_map, const char *name, bool is_enabled) {
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(action_map, name)),
                              is_enabled);
}

static void
dialog_unrealize_cb(GtkWindow *dialog, gpointer) {
  gtk_window_set_transient_for(dialog, nullptr);
}

void
mh_dialog_set_parent(GtkWindow *dialog, GtkWindow *parent) {
  gtk_window_set_transient_for(dialog, parent);
  gtk_window_set_destroy_with_parent(dialog, true);
  /* Otherwise GTK keeps a dangling pointer to a parent that is destroyed after the dialog. */
  g_signal_connect(dialog, "unrealize", G_CALLBACK(dialog_unrealize_cb), nullptr);
}
