/* Runs a project's saved exports again. Their paths come from a file that may be a copy or another
 * user's, so some of them need confirmation. */
#pragma once

#include "export/plan.h"
#include "export/runner.h"

/* Initialise with {}. */
typedef struct {
  GPtrArray *outside_paths;        /* outside the project's directory, once links are resolved */
  GPtrArray *foreign_paths;        /* existing outputs of another project */
  char *foreign_project_path;      /* the owner of the first of those */
  GPtrArray *conflict_paths;       /* the `conflict_paths` of each MhExportPlan */
  MhExportConflict first_conflict; /* that of conflict_paths[0] */
} MhRebuildConflicts;

/* Writes no file. Fails if planning any export fails. */
[[nodiscard]] bool mh_rebuild_find_conflicts(const MhProject *project,
                                             MhRebuildConflicts *conflicts, GError **error);
void mh_rebuild_conflicts_clear(MhRebuildConflicts *conflicts);

typedef void (*MhExportedFunc)(const MhExportRequest *request, const MhExportReport *report);

/* `exported_func` may be nullptr. An unresolved request is an error, which is returned after the
 * other exports have been written. */
[[nodiscard]] bool mh_rebuild_run(MhProject *project, MhExportedFunc exported_func,
                                  MhProgress *progress, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhRebuildConflicts, mh_rebuild_conflicts_clear)
