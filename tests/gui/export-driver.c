#include "gui/export-driver.h"

#include "app/dialogs/export-dialog.h"

void
gui_wait_for_export_dialog(GtkWindow *dialog) {
  TEST_WAIT_UNTIL(!mh_export_dialog_is_busy(MH_EXPORT_DIALOG(dialog)));
}

GtkWindow *
gui_open_export_dialog(const char *category) {
  if (!gui_lookup_window("Export"))
    gui_send_shortcuts("ctrl+e");
  GtkWindow *dialog = gui_focus_window("Export");
  if (category)
    gui_click_button(dialog, category);
  gui_wait_for_export_dialog(dialog);
  return dialog;
}

void
gui_close_export_dialog(MhWindow *window) {
  gui_click_button(gui_focus_window("Export"), "Close");
  TEST_WAIT_UNTIL(!gui_lookup_window("Export"));
  gui_set_focus(window);
}

const char *
gui_get_report_value(GtkWindow *dialog, const char *label) {
  gui_wait_for_export_dialog(dialog);
  GtkWidget *key =
      gui_find_widget(gui_get_widget_by_id(dialog, "report_grid"), GTK_TYPE_LABEL, label);
  return gtk_label_get_text(GTK_LABEL(gtk_widget_get_next_sibling(key)));
}

void
gui_start_export(GtkWindow *dialog, const char *name) {
  gui_wait_for_export_dialog(dialog);
  gui_click_button(dialog, "Export…");
  gui_submit_file_chooser("Export As", name);
}

void
gui_export_file(GtkWindow *dialog, const char *name) {
  gui_start_export(dialog, name);
  gui_wait_for_export_dialog(dialog);
  gui_set_focus(dialog);
}
