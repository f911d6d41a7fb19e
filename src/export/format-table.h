/* The table of export formats, which drives the command line and the export dialog. */
#pragma once

#include "export/common/job.h"
#include "settings/export-request.h"

/* A page of the export dialog. */
typedef enum {
  MH_EXPORT_CATEGORY_HEIGHTMAP,
  MH_EXPORT_CATEGORY_LAYER,
  MH_EXPORT_CATEGORY_MODEL,
  MH_EXPORT_CATEGORY_PRINT,
  MH_EXPORT_CATEGORY_IMAGE,
  MH_EXPORT_CATEGORY_ATARI_IMAGE,
  MH_EXPORT_CATEGORY_ATARI_3D,
  MH_EXPORT_CATEGORY_COUNT,
} MhExportCategory;

extern const char *const mh_export_category_names[MH_EXPORT_CATEGORY_COUNT];  /* for GSettings */
extern const char *const mh_export_category_labels[MH_EXPORT_CATEGORY_COUNT]; /* untranslated */

typedef struct {
  const char *extension;
  const char *label; /* untranslated */
  MhExportCategory category;
  const MhExporter *exporter;
  uint64_t groups; /* of the options that it accepts; see settings/setting-groups.h */
  /* Returns the groups that have no effect with these options, in this format only. Or nullptr. */
  uint64_t (*get_unused_groups)(const MhExportOptions *options);
  const char *selector_option; /* selects it over another format with its extension; or nullptr */
} MhExportFormat;

/* Sorted by category. Ends with a row whose extension is nullptr. */
extern const MhExportFormat mh_export_formats[];

bool mh_export_format_accepts_option(const MhExportFormat *format, const char *name);

/* Whether the format accepts the option, and the option has an effect given the others. */
bool mh_export_format_uses_option(const MhExportFormat *format, const MhExportOptions *options,
                                  const char *name);

/* Returns the format that the extension and options select. Errors are MH_ERROR_USAGE. */
[[nodiscard]] const MhExportFormat *mh_export_request_find_format(const MhExportRequest *request,
                                                                  GError **error);

/* The same for a request with no options. Returns nullptr if the extension is unknown. */
const MhExportFormat *mh_export_find_format_for_path(const char *path);

/* Finds the format and checks the options against it. Errors are prefixed with the path. */
[[nodiscard]] const MhExportFormat *mh_export_request_validate(const MhExportRequest *request,
                                                               GError **error);

/* Merges the defaults, the project's settings and the options of `request`, which may be nullptr.
 */
MhExportOptions mh_export_resolve_options(const MhProject *project, const MhExportFormat *format,
                                          const MhExportRequest *request);
