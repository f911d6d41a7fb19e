/* A byte heightmap with a colour map and a palette, for voxel terrain routines on the Atari ST. */
#include "export/exporters/exporters.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/common/atari-report.h"
#include "export/common/paths.h"
#include "formats/atari/st-image.h"
#include "formats/heightmap/raw-writer.h"
#include "formats/heightmap/sidecar.h"
#include "render/renderer.h"

constexpr int DEFAULT_RESOLUTION = 256;
constexpr int MAX_RESOLUTION = 2048;

/* The output is too small to need a memory check. */
[[nodiscard]] static bool
plan_voxel_map(MhExportJob *job, GPtrArray *output_paths, GError **) {
  g_ptr_array_add(output_paths, g_strdup(job->path));
  g_ptr_array_add(output_paths, mh_export_build_auxiliary_path(job->path, "colours.bin"));
  g_ptr_array_add(output_paths, mh_export_build_auxiliary_path(job->path, "palette.pal"));
  g_ptr_array_add(output_paths, mh_sidecar_dup_path(job->path));
  return true;
}

[[nodiscard]] static bool
write_voxel_map(MhExportJob *job, GError **error) {
  MhExportOptions *options = job->options;
  int resolution = options->resolution =
      options->resolution ? options->resolution : DEFAULT_RESOLUTION;
  if (resolution > MAX_RESOLUTION) {
    mh_set_usage_error(error, _("--size must be at most %d for a byte heightmap"), MAX_RESOLUTION);
    return false;
  }
  g_autoptr(MhTerrain) terrain = mh_atari_settings_validate(&options->atari, error)
                                     ? mh_export_job_generate_terrain(job, error)
                                     : nullptr;
  if (!terrain)
    return false;
  g_autoptr(MhScene) scene = mh_export_job_create_scene(job, terrain, MH_SHADOW_RESOLUTION_EDITOR);
  const MhGridGeometry *map = &terrain->surface.heights->geometry;
  MhCamera camera =
      mh_create_camera(scene, MH_VIEW_TOP, nullptr, map->column_count, map->row_count);
  options->atari.layout = MH_ATARI_LAYOUT_FITTED;
  g_auto(MhAtariScreen) screen = mh_render_atari_screen(scene, &camera, &options->atari);

  /* Voxel routines need a square map to wrap, and the water surface rather than the bed. */
  MhGridWindow square = {0, 0, resolution, resolution};
  g_autoptr(MhImage) unpadded = screen.indices;
  screen.indices = mh_image_crop(unpadded, square);
  g_autoptr(MhGrid) top_heights = mh_surface_compute_top_heights(&terrain->surface, 0);
  g_autoptr(MhGrid) heights = mh_grid_crop(top_heights, square);
  MhRange range = mh_grid_compute_range(heights);
  range.max += (float)(range.max == range.min);
  mh_export_job_report_atari_screen(job, &screen);
  mh_export_report_add_entry(job->report, _("Heights"), _("%.6g to %.6g m"), range.min, range.max);

  double extent = mh_grid_geometry_get_extent_x(&heights->geometry);
  g_autoptr(JsonObject) sidecar =
      mh_sidecar_to_json(&(MhSidecar){.min_height = range.min,
                                      .max_height = range.max,
                                      .extent_x = extent,
                                      .extent_y = extent,
                                      .column_count = resolution,
                                      .row_count = resolution,
                                      .sea_level = terrain->surface.sea_level});
  g_autofree char *sidecar_path = mh_sidecar_dup_path(job->path);
  g_autofree char *colours_path = mh_export_build_auxiliary_path(job->path, "colours.bin");
  g_autofree char *palette_path = mh_export_build_auxiliary_path(job->path, "palette.pal");
  return mh_export_job_add_file(job, job->path, mh_encode_r8(heights, range), error) &&
         mh_export_job_add_file(job, colours_path, mh_encode_indices(screen.indices), error) &&
         mh_export_job_add_file(job, palette_path, mh_encode_st_palette(screen.palette), error) &&
         mh_export_job_add_file(job, sidecar_path, mh_json_serialise(sidecar), error);
}

const MhExporter mh_voxel_map_exporter = {.plan = plan_voxel_map, .write = write_voxel_map};
