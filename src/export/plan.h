/* The files that an export will write and remove, determined before anything is generated. */
#pragma once

#include "export/format-table.h"
#include "project/export-manifest.h"

/* The reason why replacing an existing file needs confirmation. */
typedef enum {
  MH_EXPORT_CONFLICT_NONE,
  MH_EXPORT_CONFLICT_SOURCE_NAME,    /* it has the name of the project's source DEM */
  MH_EXPORT_CONFLICT_RECORDED_INPUT, /* it is an input of another project */
  MH_EXPORT_CONFLICT_FOREIGN_FILE,   /* a secondary output's path, but another program's content */
} MhExportConflict;

typedef struct {
  const MhExportFormat *format;
  GPtrArray *output_paths;
  GPtrArray *stale_paths; /* earlier outputs and files derived from them, which will be removed */
  GPtrArray *kept_paths;  /* files that look stale but may be the user's */
  /* These borrow their elements from `output_paths`, and omit recorded, unmodified outputs. */
  GPtrArray *replaced_paths;       /* existing files other than the request's path */
  GPtrArray *conflict_paths;       /* existing files that need confirmation */
  MhExportConflict first_conflict; /* that of conflict_paths[0] */
  MhExportManifest *manifest;
} MhExportPlan;

/* Fails if the options are invalid, memory is insufficient, or an output is one of the project's
 * inputs. Errors are prefixed with the path. */
[[nodiscard]] MhExportPlan *mh_export_plan_new(const MhProject *project,
                                               const MhExportRequest *request, GError **error);
void mh_export_plan_free(MhExportPlan *plan);

/* Removes the stale files and updates the manifest. Call it after the outputs are written. */
[[nodiscard]] bool mh_export_plan_finish(MhExportPlan *plan, const MhProject *project,
                                         const MhExportRequest *request, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhExportPlan, mh_export_plan_free)
