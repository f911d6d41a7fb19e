/* Project files. docs/projects.md describes the format. */
#pragma once

#include "base/file.h"
#include "base/progress.h"
#include "project/edit-state.h"
#include "settings/export-request.h"
#include "terrain/model/terrain.h"

#define MH_PROJECT_EXTENSION ".molehill"

typedef struct {
  MhTerrainSpec *spec;
  MhTerrain *terrain; /* Generated from `spec`; nullptr until then. */
  MhViewpoint viewpoint;
  MhEditState edit_state;
  GPtrArray *export_requests; /* The saved exports, or nullptr. */
  MhFileStamp stamp;          /* Of the file when it was last loaded or saved; otherwise zero. */
  char *path;                 /* Absolute path of that file, or nullptr. */
} MhProject;

/* Adds references to `spec` and to `terrain`, which may be nullptr. */
MhProject *mh_project_new(const MhTerrainSpec *spec, const MhTerrain *terrain);
MhProject *mh_project_copy(const MhProject *project);
void mh_project_free(MhProject *project);

/* `path` may be nullptr. */
void mh_project_set_path(MhProject *project, const char *path);

/* Discards the terrain, unless `spec` equals the current spec. */
void mh_project_set_spec(MhProject *project, const MhTerrainSpec *spec);

/* Likewise, for a spec whose marks were moved by `transform`. Transforms the sculpt layer too. */
void mh_project_set_transformed_spec(MhProject *project, const MhTerrainSpec *spec,
                                     MhMapTransform transform);

/* Whether the extension of `path` is that of a project, as opposed to a DEM. */
bool mh_path_is_project(const char *path);

/* Generates the terrain if the project has none. Fails on cancellation or insufficient memory. */
[[nodiscard]] bool mh_project_ensure_terrain(MhProject *project, MhProgress *progress,
                                             GError **error);

/* Error messages include `path`. Saving first generates the terrain if there is none. */
[[nodiscard]] MhProject *mh_project_load(const char *path, GError **error);
[[nodiscard]] bool mh_project_save(MhProject *project, const char *path, GError **error);

/* Fails with G_IO_ERROR_WRONG_ETAG, and writes nothing, if the file exists and does not match
 * `expected`. Both save functions lock the file and update `project->stamp`. */
[[nodiscard]] bool mh_project_save_if_unchanged(MhProject *project, const char *path,
                                                const MhFileStamp *expected, GError **error);

/* Applies mh_export_requests_replace() to the current content of a project file, under its lock. */
[[nodiscard]] bool mh_project_update_export_request(const char *path, const char *export_path,
                                                    const MhExportRequest *request, GError **error);

/* Loads only the saved exports. Returns nullptr if there are none or the file is unreadable. */
GPtrArray *mh_project_load_export_requests(const char *path);

/* Convert to and from the bytes of a project file in `directory`. The bytes are private to the
 * user: unlike a saved project, they may contain paths outside `directory`. They omit the terrain
 * if the project has none. */
[[nodiscard]] GBytes *mh_project_encode(const MhProject *project, const char *directory,
                                        GError **error);
[[nodiscard]] MhProject *mh_project_decode(GBytes *zip, const char *directory, GError **error);

/* Parses a standalone project.json. Its mask image is read from `directory`, which may be nullptr.
 */
[[nodiscard]] MhProject *mh_project_parse(GBytes *json, const char *directory, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhProject, mh_project_free)
