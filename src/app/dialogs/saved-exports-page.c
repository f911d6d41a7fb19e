#include "app/dialogs/saved-exports-page.h"

#include "app/common/resources.h"
#include "base/i18n.h"

struct _MhSavedExportsPage {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkListBox *list_box;

  MhDocument *document;
};

G_DEFINE_FINAL_TYPE(MhSavedExportsPage, mh_saved_exports_page, ADW_TYPE_BIN)

static void
remove_clicked_cb(MhSavedExportsPage *self, GObject *button) {
  mh_document_set_export_request(self->document, g_object_get_data(button, "path"), nullptr);
  mh_saved_exports_page_show_document(self, self->document);
}

static GtkWidget *
create_saved_export_row(MhSavedExportsPage *self, const MhExportRequest *request) {
  g_autofree char *name = g_filename_display_basename(request->path);
  g_autofree char *display_path = g_filename_display_name(request->path);
  g_autofree char *arguments = mh_export_request_format_arguments(request);
  g_autofree char *title = g_markup_escape_text(name, -1);
  GtkWidget *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", arguments, "title-lines", 1,
                   "subtitle-lines", 1, "tooltip-text", display_path, nullptr);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", false,
                   "valign", GTK_ALIGN_CENTER, "tooltip-text", _("Remove Saved Export"), nullptr);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Remove Saved Export"), -1);
  g_object_set_data_full(G_OBJECT(button), "path", g_strdup(request->path), g_free);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(remove_clicked_cb), self);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
  return row;
}

void
mh_saved_exports_page_show_document(MhSavedExportsPage *self, MhDocument *document) {
  self->document = document;
  const GPtrArray *requests = mh_document_get_export_requests(self->document);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list_box, 0));)
    gtk_list_box_remove(self->list_box, GTK_WIDGET(row));
  for (guint i = 0; requests && i < requests->len; i++)
    gtk_list_box_append(self->list_box, create_saved_export_row(self, requests->pdata[i]));
  gtk_stack_set_visible_child_name(self->stack, requests && requests->len > 0 ? "list" : "empty");
}

static void
reexport_clicked_cb(MhSavedExportsPage *self) {
  g_signal_emit_by_name(self, "reexport-requested");
}

static void
mh_saved_exports_page_class_init(MhSavedExportsPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_signal_new("reexport-requested", MH_TYPE_SAVED_EXPORTS_PAGE, G_SIGNAL_RUN_LAST, 0, nullptr,
               nullptr, nullptr, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MH_RESOURCE_PREFIX "saved-exports-page.ui");
  gtk_widget_class_bind_template_child(widget_class, MhSavedExportsPage, stack);
  gtk_widget_class_bind_template_child(widget_class, MhSavedExportsPage, list_box);
  gtk_widget_class_bind_template_callback(widget_class, reexport_clicked_cb);
}

static void
mh_saved_exports_page_init(MhSavedExportsPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
