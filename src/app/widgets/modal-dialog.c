#include "app/widgets/modal-dialog.h"

#include "app/common/resources.h"
#include "app/common/widget-utils.h"

struct _MhModalDialog {
  AdwWindow parent_instance;
  AdwHeaderBar *header;
  GtkButton *accept_button;
  GtkBox *columns;
  gpointer state;
  GDestroyNotify destroy_state;
};

G_DEFINE_FINAL_TYPE(MhModalDialog, mh_modal_dialog, ADW_TYPE_WINDOW)

void
mh_modal_dialog_accept(MhModalDialog *self) {
  /* A number field commits its text when it loses the focus. */
  gtk_widget_grab_focus(GTK_WIDGET(self->accept_button));
  g_signal_emit_by_name(self, "accepted");
  gtk_window_close(GTK_WINDOW(self));
}

static void
dispose(GObject *object) {
  MhModalDialog *self = MH_MODAL_DIALOG(object);
  if (self->state)
    self->destroy_state(g_steal_pointer(&self->state));
  G_OBJECT_CLASS(mh_modal_dialog_parent_class)->dispose(object);
}

static void
mh_modal_dialog_class_init(MhModalDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_signal_new("accepted", MH_TYPE_MODAL_DIALOG, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class, MH_RESOURCE_PREFIX "modal-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, MhModalDialog, header);
  gtk_widget_class_bind_template_child(widget_class, MhModalDialog, accept_button);
  gtk_widget_class_bind_template_child(widget_class, MhModalDialog, columns);
  gtk_widget_class_bind_template_callback(widget_class, mh_modal_dialog_accept);
}

static void
mh_modal_dialog_init(MhModalDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

MhModalDialog *
mh_modal_dialog_new(GtkWindow *parent, const char *title, const char *accept_label) {
  MhModalDialog *self = g_object_new(MH_TYPE_MODAL_DIALOG, "title", title, nullptr);
  mh_dialog_set_parent(GTK_WINDOW(self), parent);
  gtk_button_set_label(self->accept_button, accept_label);
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->accept_button));
  return self;
}

void
mh_modal_dialog_add_column(MhModalDialog *self, GtkWidget *column) {
  gtk_box_append(self->columns, column);
}

void
mh_modal_dialog_add_button(MhModalDialog *self, GtkWidget *button) {
  adw_header_bar_pack_end(self->header, button);
}

void
mh_modal_dialog_set_accept_enabled(MhModalDialog *self, bool is_enabled) {
  gtk_widget_set_sensitive(GTK_WIDGET(self->accept_button), is_enabled);
}

void
mh_modal_dialog_set_state(MhModalDialog *self, gpointer state, GDestroyNotify destroy_state) {
  self->state = state;
  self->destroy_state = destroy_state;
}
