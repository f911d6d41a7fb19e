/* The result of an export or of its preview. */
#pragma once

#include "raster/image.h"
#include "settings/export-options.h"

typedef struct {
  char *label, *value; /* translated */
} MhReportEntry;

/* Initialise with {}. */
typedef struct {
  GArray *entries;    /* MhReportEntry: dimensions, and the values to enter in an engine */
  GPtrArray *paths;   /* of the output files */
  guint64 byte_count; /* of all files; 0 in a dry run */
  /* Only in a preview: */
  MhImage *preview_image;
  MhExportOptions resolved_options; /* with a number for each automatic option */
  uint16_t palette[MH_ATARI_PALETTE_SIZE];
} MhExportReport;

void mh_export_report_init(MhExportReport *report);
void mh_export_report_clear(MhExportReport *report);

void mh_export_report_add_entry(MhExportReport *report, const char *label, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhExportReport, mh_export_report_clear)
