/* The entries of an export's report, and the molehill-cli command that repeats the export. */
#pragma once

#include "export/runner.h"

#include <adwaita.h>

#define MH_TYPE_EXPORT_REPORT_VIEW (mh_export_report_view_get_type())
G_DECLARE_FINAL_TYPE(MhExportReportView, mh_export_report_view, MH, EXPORT_REPORT_VIEW, GtkBox)

/* `report` may be nullptr. */
void mh_export_report_view_show_report(MhExportReportView *self, const MhExportReport *report);

/* `project_name` has no extension. */
void mh_export_report_view_show_command(MhExportReportView *self, const char *project_name,
                                        const MhExportRequest *request);
