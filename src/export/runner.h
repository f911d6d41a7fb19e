/* Runs export requests. An error names its file, and leaves all existing files unchanged. */
#pragma once

#include "export/format-table.h"

/* Both generate the project's terrain if it has none. `progress` may be nullptr. */
[[nodiscard]] bool mh_export_run(MhProject *project, const MhExportRequest *request,
                                 MhExportReport *report, MhProgress *progress, GError **error);

/* Writes no file. */
[[nodiscard]] bool mh_export_run_preview(MhProject *project, const MhExportRequest *request,
                                         MhExportReport *report, MhProgress *progress,
                                         GError **error);
