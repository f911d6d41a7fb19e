/* A closed solid for 3D printing, as STL, whole or in tiles. */
#include "export/exporters/exporters.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/common/memory-estimate.h"
#include "export/common/paths.h"
#include "export/common/triangulation.h"
#include "formats/model/stl.h"
#include "render/mesh-preview.h"

/* Less than a fine print layer. */
constexpr double DEFAULT_ERROR_MM = 0.03;

static int
count_tile_rows(const MhExportOptions *options) {
  return options->tile_row_count ? options->tile_row_count : options->tile_count;
}

static char *
build_tile_path(const MhExportJob *job, int tile_x, int tile_y) {
  return job->options->tile_count * count_tile_rows(job->options) > 1
             ? mh_export_build_tile_path(job->path, tile_x, tile_y, 1)
             : g_strdup(job->path);
}

[[nodiscard]] static bool
plan_print(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  int column_count = job->options->tile_count;
  int tile_count = column_count * count_tile_rows(job->options);
  for (int tile = 0; tile < tile_count; tile++)
    g_ptr_array_add(output_paths, build_tile_path(job, tile % column_count, tile / column_count));
  /* The heights with the water surface, and a copy of one tile. */
  MhMemoryEstimate estimate = {MH_GRID_BYTES + MH_GRID_BYTES / tile_count,
                               mh_export_job_estimate_mesh_bytes(job, tile_count)};
  return mh_export_job_check_memory(job, estimate, error);
}

typedef struct {
  MhExportJob *job;
  const MhGrid *heights;
  float scale_xy, scale_z; /* mm per m */
  float base_height;       /* m at the top of the base, the same for every tile */
  MhMeshPreview preview;   /* has no image unless the job is a preview */
  int face_count;          /* of the tiles so far */
  float achieved_error;    /* m */
} Print;

/* Each tile keeps its position in the map, so that the tiles align when loaded together. */
[[nodiscard]] static bool
write_tile(Print *print, int tile_x, int tile_y, GError **error) {
  const MhExportOptions *options = print->job->options;
  const MhGridGeometry *map = &print->heights->geometry;
  g_autoptr(MhGrid) tile = mh_grid_crop(
      print->heights,
      (MhGridWindow){(map->column_count - 1) * tile_x / options->tile_count,
                     (map->row_count - 1) * tile_y / options->tile_row_count,
                     (map->column_count - 1) * (tile_x + 1) / options->tile_count + 1,
                     (map->row_count - 1) * (tile_y + 1) / options->tile_row_count + 1});
  float achieved_error = 0;
  g_autoptr(MhMesh) mesh = mh_export_job_triangulate(print->job, tile, true,
                                                     options->tile_count * options->tile_row_count,
                                                     &achieved_error, error);
  if (!mesh)
    return false;
  MhVertex centre = {
      print->scale_xy *
          (float)(tile->geometry.origin_x + mh_grid_geometry_get_extent_x(&tile->geometry) / 2),
      print->scale_xy * (float)(mh_grid_geometry_get_extent_y(map) - tile->geometry.origin_y -
                                mh_grid_geometry_get_extent_y(&tile->geometry) / 2)};
  mh_mesh_transform(mesh, (MhVertex){1, 1, 1}, (MhVertex){0, 0, -print->base_height});
  mh_mesh_transform(mesh, (MhVertex){print->scale_xy, print->scale_xy, print->scale_z},
                    (MhVertex){0, 0, (float)options->base_mm});
  mh_mesh_add_base(mesh, 0);
  mh_mesh_transform(mesh, (MhVertex){1, 1, 1}, centre);
  print->face_count += mesh->face_count;
  print->achieved_error = mh_max(print->achieved_error, achieved_error);
  g_autofree char *path = build_tile_path(print->job, tile_x, tile_y);
  if (!mh_export_job_add_file(print->job, path, mh_encode_stl(mesh), error))
    return false;
  if (print->preview.image) {
    /* Gaps between the tiles show the cuts. */
    float shrink_factor = options->tile_count * options->tile_row_count > 1 ? 0.95F : 1;
    mh_mesh_transform(mesh, (MhVertex){shrink_factor, shrink_factor, 1},
                      (MhVertex){(1 - shrink_factor) * centre.x, (1 - shrink_factor) * centre.y});
    mh_mesh_preview_draw_mesh(&print->preview, mesh, nullptr);
  }
  return true;
}

[[nodiscard]] static bool
write_print(MhExportJob *job, GError **error) {
  MhExportOptions *options = job->options;
  g_autoptr(MhTerrain) terrain = mh_export_job_generate_terrain(job, error);
  if (!terrain)
    return false;
  const MhGridGeometry *map = &terrain->surface.heights->geometry;
  options->tile_row_count = count_tile_rows(options);
  if (options->tile_count >= map->column_count || options->tile_row_count >= map->row_count) {
    mh_set_usage_error(error, _("the resolution is too low for this tile count"));
    return false;
  }
  options->viewpoint.exaggeration = mh_value_or(options->viewpoint.exaggeration, 1);
  double scale_xy = options->width_mm / mh_grid_geometry_get_extent_x(map);
  double scale_z = scale_xy * options->viewpoint.exaggeration;
  g_autoptr(MhGrid) heights =
      isnan(options->water_step_mm)
          ? mh_grid_ref(terrain->surface.heights)
          : mh_surface_compute_top_heights(&terrain->surface,
                                           (float)(options->water_step_mm / scale_z));
  MhRange range = mh_grid_compute_range(heights);
  MhVertex size_mm = {(float)options->width_mm,
                      (float)(scale_xy * mh_grid_geometry_get_extent_y(map)),
                      (float)(options->base_mm + scale_z * (range.max - range.min))};
  mh_export_job_resolve_max_error(job, DEFAULT_ERROR_MM / scale_z);

  Print print = {.job = job,
                 .heights = heights,
                 .scale_xy = (float)scale_xy,
                 .scale_z = (float)scale_z,
                 .base_height = range.min};
  g_auto(MhMeshPreview) preview = print.preview =
      mh_export_job_is_preview(job)
          ? mh_mesh_preview_create((MhVertex){}, size_mm, MH_PREVIEW_WIDTH, MH_PREVIEW_HEIGHT)
          : (MhMeshPreview){};
  for (int tile = 0; tile < options->tile_count * options->tile_row_count; tile++)
    if (!write_tile(&print, tile % options->tile_count, tile / options->tile_count, error))
      return false;
  mh_export_report_add_entry(job->report, _("Extent X × Y"), _("%.1f × %.1f mm"), size_mm.x,
                             size_mm.y);
  mh_export_report_add_entry(job->report, _("Height"), _("%.1f mm"), size_mm.z);
  if (options->tile_count * options->tile_row_count > 1)
    mh_export_report_add_entry(job->report, _("Each tile"), _("%.1f × %.1f mm"),
                               size_mm.x / (float)options->tile_count,
                               size_mm.y / (float)options->tile_row_count);
  mh_export_report_add_entry(job->report, _("Scale"), "1 : %.0f", 1000 / scale_xy);
  mh_export_report_add_entry(job->report, _("Triangles"), "%d", print.face_count);
  mh_export_report_add_entry(job->report, _("Maximum error"), _("%.2g mm"),
                             print.achieved_error * scale_z);
  if (mh_export_job_is_preview(job))
    job->report->preview_image = mh_mesh_preview_dup_image(&preview);
  return true;
}

const MhExporter mh_print_exporter = {.plan = plan_print, .write = write_print};
