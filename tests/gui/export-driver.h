/* Drives the export dialog of a window that window-driver.h has opened. */
#pragma once

#include "gui/window-driver.h"

/* Opens the dialog, unless it is open, on the category with this label; nullptr keeps the current
 * category. */
GtkWindow *gui_open_export_dialog(const char *category);
void gui_close_export_dialog(MhWindow *window);

/* Waits until neither a preview nor an export is running. */
void gui_wait_for_export_dialog(GtkWindow *dialog);

/* The value beside `label` in the report, once the preview is current. */
const char *gui_get_report_value(GtkWindow *dialog, const char *label);

/* Clicks Export and submits `name`. The second also waits for the export to finish. */
void gui_start_export(GtkWindow *dialog, const char *name);
void gui_export_file(GtkWindow *dialog, const char *name);
