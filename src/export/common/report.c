#include "export/common/report.h"

static void
clear_entry(gpointer data) {
  MhReportEntry *entry = data;
  g_free(entry->label);
  g_free(entry->value);
}

void
mh_export_report_init(MhExportReport *report) {
  *report = (MhExportReport){.entries = g_array_new(false, false, sizeof(MhReportEntry)),
                             .paths = g_ptr_array_new_with_free_func(g_free)};
  g_array_set_clear_func(report->entries, clear_entry);
}

void
mh_export_report_clear(MhExportReport *report) {
  g_clear_pointer(&report->entries, g_array_unref);
  g_clear_pointer(&report->paths, g_ptr_array_unref);
  g_clear_pointer(&report->preview_image, mh_image_free);
}

void
mh_export_report_add_entry(MhExportReport *report, const char *label, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  MhReportEntry entry = {g_strdup(label), g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  g_array_append_val(report->entries, entry);
}
