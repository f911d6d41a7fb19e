/* A view as an Atari ST screen, in the DEGAS and NEOchrome formats. */
#include "export/exporters/exporters.h"

#include "export/common/atari-report.h"
#include "export/common/memory-estimate.h"
#include "formats/atari/st-image.h"
#include "render/renderer.h"

[[nodiscard]] static GBytes *
encode_screen(const MhExportJob *job, const MhAtariScreen *screen, GError **error) {
  if (mh_export_job_has_extension(job, ".pc1"))
    return mh_encode_degas_packed(screen->indices, screen->palette, screen->cycle, error);
  if (mh_export_job_has_extension(job, ".pi1"))
    return mh_encode_degas(screen->indices, screen->palette, screen->cycle);
  return mh_encode_neochrome(screen->indices, screen->palette, screen->cycle);
}

[[nodiscard]] static bool
write_atari_image(MhExportJob *job, GError **error) {
  const MhExportOptions *options = job->options;
  g_autoptr(MhTerrain) terrain = mh_atari_settings_validate(&options->atari, error)
                                     ? mh_export_job_generate_terrain(job, error)
                                     : nullptr;
  if (!terrain)
    return false;
  /* The editor's shadow resolution, so that its Atari view matches the file exactly. */
  g_autoptr(MhScene) scene = mh_export_job_create_scene(job, terrain, MH_SHADOW_RESOLUTION_EDITOR);
  MhCamera camera =
      mh_create_camera(scene, options->view, &options->viewpoint, MH_ST_WIDTH, MH_ST_HEIGHT);
  g_auto(MhAtariScreen) screen = mh_render_atari_screen(scene, &camera, &options->atari);
  mh_export_job_report_atari_screen(job, &screen);
  return mh_export_job_add_file(job, job->path, encode_screen(job, &screen, error), error);
}

const MhExporter mh_atari_image_exporter = {.plan = mh_export_plan_scene,
                                            .write = write_atari_image};
