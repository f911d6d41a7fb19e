#include "export/common/job.h"

#include "render/renderer.h"
#include "terrain/generate/generator.h"
#include "terrain/sculpt/composite.h"

/* The largest resolution at which a preview generates and encodes the real output. */
constexpr int MAX_PREVIEW_RESOLUTION = 2049;

bool
mh_export_job_has_extension(const MhExportJob *job, const char *extension) {
  return g_str_equal(job->extension, extension);
}

bool
mh_export_job_is_preview(const MhExportJob *job) {
  return !job->writer;
}

bool
mh_export_job_is_dry_run(const MhExportJob *job) {
  return mh_export_job_is_preview(job) &&
         mh_export_job_get_resolution(job) > MAX_PREVIEW_RESOLUTION;
}

int
mh_export_job_get_resolution(const MhExportJob *job) {
  return job->options->resolution ? job->options->resolution : job->project->spec->resolution;
}

MhGridGeometry
mh_export_job_get_geometry(const MhExportJob *job) {
  const MhTerrainSpec *spec = job->project->spec;
  return mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y,
                                      mh_export_job_get_resolution(job));
}

MhTerrain *
mh_export_job_generate_terrain_at(const MhExportJob *job, int resolution, GError **error) {
  if (resolution > job->project->spec->resolution &&
      !mh_terrain_check_memory(job->project->spec, resolution, 0, error))
    return nullptr;
  g_autoptr(MhTerrain) generated =
      mh_terrain_generate_at_resolution(job->project->terrain, resolution, job->progress);
  return mh_progress_report(job->progress, 0, error)
             ? mh_terrain_apply_sculpt_layer(generated, job->project->edit_state.sculpt_layer)
             : nullptr;
}

MhTerrain *
mh_export_job_generate_terrain(MhExportJob *job, GError **error) {
  job->options->resolution = mh_export_job_get_resolution(job);
  return mh_export_job_generate_terrain_at(job, job->options->resolution, error);
}

MhTerrain *
mh_export_job_generate_raster_terrain(MhExportJob *job, GError **error) {
  return mh_export_job_is_dry_run(job) && job->options->resolution
             ? mh_export_job_generate_terrain_at(job, job->project->spec->resolution, error)
             : mh_export_job_generate_terrain(job, error);
}

MhScene *
mh_export_job_create_scene(MhExportJob *job, const MhTerrain *terrain,
                           MhShadowResolution shadow_resolution) {
  MhExportOptions *options = job->options;
  MhScene *scene = mh_scene_new_for_terrain(
      terrain, &terrain->surface,
      (MhSceneOptions){&options->appearance, options->viewpoint.exaggeration, shadow_resolution});
  options->appearance = mh_scene_resolve_appearance(scene, &options->appearance);
  options->viewpoint = mh_viewpoint_resolve(&options->viewpoint, scene);
  return scene;
}

void
mh_export_job_render_top_preview(MhExportJob *job, const MhScene *scene) {
  if (!mh_export_job_is_preview(job))
    return;
  MhCamera camera =
      mh_create_camera(scene, MH_VIEW_TOP, nullptr, MH_PREVIEW_WIDTH, MH_PREVIEW_HEIGHT);
  job->report->preview_image = mh_render_scene(scene, &camera, MH_FINAL_RENDER_OPTIONS);
}

bool
mh_export_job_add_file(MhExportJob *job, const char *path, GBytes *contents, GError **error) {
  g_autoptr(GBytes) bytes = contents;
  if (!bytes ||
      g_cancellable_set_error_if_cancelled(mh_progress_get_cancellable(job->progress), error))
    return false;
  g_ptr_array_add(job->report->paths, g_strdup(path));
  job->report->byte_count += g_bytes_get_size(bytes);
  return mh_export_job_is_preview(job) ||
         mh_atomic_writer_add_file(job->writer, path, bytes, error);
}
