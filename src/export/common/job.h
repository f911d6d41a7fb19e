/* The state of one running export, and the interface that each exporter implements. */
#pragma once

#include "base/atomic-writer.h"
#include "export/common/report.h"
#include "project/project.h"
#include "render/scene/scene.h"

/* The size of a preview image, in pixels. */
constexpr int MH_PREVIEW_WIDTH = 640;
constexpr int MH_PREVIEW_HEIGHT = 400;

typedef struct {
  const MhProject *project; /* has its terrain, except while planning */
  const char *path;
  const char *extension;    /* the format's canonical one, such as ".tif" for hills.TIFF */
  MhExportOptions *options; /* the exporter resolves automatic values in place */
  MhProgress *progress;     /* or nullptr */
  MhAtomicWriter *writer;   /* nullptr in a preview */
  MhExportReport *report;   /* nullptr while planning */
} MhExportJob;

typedef struct {
  /* Adds the paths that `write` will write, and checks the available memory. Generates nothing. */
  bool (*plan)(MhExportJob *job, GPtrArray *output_paths, GError **error);
  bool (*write)(MhExportJob *job, GError **error);
} MhExporter;

bool mh_export_job_has_extension(const MhExportJob *job, const char *extension);
bool mh_export_job_is_preview(const MhExportJob *job);

/* Whether this is the preview of a raster too large to generate quickly. A dry run uses the
 * project's resolution, and adds only empty files. */
bool mh_export_job_is_dry_run(const MhExportJob *job);

/* Samples along the longer side: from the options, or else from the project. */
int mh_export_job_get_resolution(const MhExportJob *job);
MhGridGeometry mh_export_job_get_geometry(const MhExportJob *job);

/* These return the terrain with its sculpt layer applied, or nullptr if memory is insufficient or
 * the job is cancelled. The first two resolve the option `size`; the second allows a dry run. */
[[nodiscard]] MhTerrain *mh_export_job_generate_terrain(MhExportJob *job, GError **error);
[[nodiscard]] MhTerrain *mh_export_job_generate_raster_terrain(MhExportJob *job, GError **error);
[[nodiscard]] MhTerrain *mh_export_job_generate_terrain_at(const MhExportJob *job, int resolution,
                                                           GError **error);

/* Also resolves the job's appearance and viewpoint. */
MhScene *mh_export_job_create_scene(MhExportJob *job, const MhTerrain *terrain,
                                    MhShadowResolution shadow_resolution);

/* In a preview, sets the report's image to a top view of `scene`. */
void mh_export_job_render_top_preview(MhExportJob *job, const MhScene *scene);

/* Takes ownership of `contents`. If that is nullptr, `error` must already be set. */
[[nodiscard]] bool mh_export_job_add_file(MhExportJob *job, const char *path, GBytes *contents,
                                          GError **error);
