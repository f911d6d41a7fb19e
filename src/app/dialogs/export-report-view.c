#include "app/dialogs/export-report-view.h"

#include "app/common/resources.h"
#include "app/common/widget-utils.h"
#include "base/i18n.h"

struct _MhExportReportView {
  GtkBox parent_instance;
  GtkGrid *report_grid;
  GtkLabel *command_label;
  GtkWidget *copy_button;
};

G_DEFINE_FINAL_TYPE(MhExportReportView, mh_export_report_view, GTK_TYPE_BOX)

static void
add_report_row(GtkGrid *grid, int row, const char *label, const char *value) {
  GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 1.0, "ellipsize",
                                 PANGO_ELLIPSIZE_MIDDLE, nullptr);
  gtk_widget_add_css_class(name, "dim-label");
  gtk_grid_attach(grid, name, 0, row, 1, 1);
  gtk_grid_attach(grid,
                  g_object_new(GTK_TYPE_LABEL, "label", value, "xalign", 0.0, "selectable", true,
                               "ellipsize", PANGO_ELLIPSIZE_END, nullptr),
                  1, row, 1, 1);
}

void
mh_export_report_view_show_report(MhExportReportView *self, const MhExportReport *report) {
  /* GTK does not move the focus elsewhere when the focused label is removed. */
  if (gtk_widget_get_focus_child(GTK_WIDGET(self->report_grid)))
    gtk_widget_grab_focus(self->copy_button);
  while (gtk_widget_get_first_child(GTK_WIDGET(self->report_grid)))
    gtk_grid_remove_row(self->report_grid, 0);
  if (!report)
    return;
  for (guint i = 0; i < report->entries->len; i++)
    add_report_row(self->report_grid, (int)i,
                   g_array_index(report->entries, MhReportEntry, i).label,
                   g_array_index(report->entries, MhReportEntry, i).value);
  g_autofree char *size = g_format_size(report->byte_count);
  g_autofree char *files =
      g_strdup_printf(report->byte_count ? "%u (%s)" : "%u", report->paths->len, size);
  add_report_row(self->report_grid, (int)report->entries->len, _("Files"), files);
}

static char *
dup_quoted_basename(const char *path) {
  g_autofree char *name = g_filename_display_basename(path);
  return g_regex_match_simple("^\\w[\\w.-]*$", name, 0, 0) ? g_steal_pointer(&name)
                                                           : g_shell_quote(name);
}

void
mh_export_report_view_show_command(MhExportReportView *self, const char *project_name,
                                   const MhExportRequest *request) {
  g_autofree char *name = g_strconcat(project_name, MH_PROJECT_EXTENSION, nullptr);
  g_autofree char *project = dup_quoted_basename(name);
  g_autofree char *file = dup_quoted_basename(request->path);
  g_autofree char *arguments = mh_export_request_format_arguments(request);
  g_autofree char *command = g_strjoin(" ", "molehill-cli export", project, file,
                                       *arguments ? arguments : nullptr, nullptr);
  gtk_label_set_text(self->command_label, command);
}

static void
copy_command_cb(MhExportReportView *self) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)),
                         gtk_label_get_text(self->command_label));
  GtkWidget *overlay = gtk_widget_get_ancestor(GTK_WIDGET(self), ADW_TYPE_TOAST_OVERLAY);
  mh_toast_overlay_show_text(ADW_TOAST_OVERLAY(overlay), _("Copied"));
}

static void
mh_export_report_view_class_init(MhExportReportViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MH_RESOURCE_PREFIX "export-report-view.ui");
  gtk_widget_class_bind_template_child(widget_class, MhExportReportView, report_grid);
  gtk_widget_class_bind_template_child(widget_class, MhExportReportView, command_label);
  gtk_widget_class_bind_template_child(widget_class, MhExportReportView, copy_button);
  gtk_widget_class_bind_template_callback(widget_class, copy_command_cb);
}

static void
mh_export_report_view_init(MhExportReportView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
