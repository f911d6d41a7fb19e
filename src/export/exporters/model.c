/* A textured mesh, as glTF or OBJ. */
#include "export/exporters/exporters.h"

#include "base/file.h"
#include "base/i18n.h"
#include "export/common/memory-estimate.h"
#include "export/common/texture-maps.h"
#include "export/common/triangulation.h"
#include "formats/image/png-writer.h"
#include "formats/model/gltf.h"
#include "formats/model/obj.h"
#include "render/mesh-preview.h"

#include <string.h>

/* The default error is a fraction of the relief, but at least a fraction of the longer extent, or
 * the faint relief of a flat map would need millions of faces. */
constexpr double ERROR_PER_RELIEF = 0.002;
constexpr double MIN_ERROR_PER_EXTENT = 5e-6;

constexpr int MAX_DEFAULT_TEXTURE_SIZE = 2048; /* pixels */

/* OBJ cannot quote a file name, so the names that it references must not contain white space,
 * comment or escape characters, or start like an option. */
static char *
sanitise_base_name(const char *path) {
  char *sanitised = g_strdup(path);
  for (char *c = strrchr(sanitised, '/') ? strrchr(sanitised, '/') + 1 : sanitised; *c; c++)
    if (g_ascii_isspace(*c) || g_ascii_iscntrl(*c) || *c == '#' || *c == '\\' ||
        (*c == '-' && (c == sanitised || c[-1] == '/')))
      *c = '_';
  return sanitised;
}

static char *
build_material_path(const char *obj_path) {
  g_autofree char *sanitised = sanitise_base_name(obj_path);
  return mh_path_replace_extension(sanitised, ".mtl");
}

static char *
build_texture_path(const char *obj_path) {
  g_autofree char *sanitised = sanitise_base_name(obj_path);
  return mh_path_replace_extension(sanitised, "_obj_colour.png");
}

static void
resolve_texture_size(MhExportJob *job) {
  if (job->options->texture_size == 0)
    job->options->texture_size = MIN(mh_export_job_get_resolution(job), MAX_DEFAULT_TEXTURE_SIZE);
}

[[nodiscard]] static bool
plan_model(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  g_ptr_array_add(output_paths, g_strdup(job->path));
  if (mh_export_job_has_extension(job, ".obj")) {
    g_ptr_array_add(output_paths, build_material_path(job->path));
    g_ptr_array_add(output_paths, build_texture_path(job->path));
  }
  resolve_texture_size(job);
  const MhTerrainSpec *spec = job->project->spec;
  MhGridGeometry texture =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, job->options->texture_size);
  MhMemoryEstimate estimate = {
      .bytes_per_sample = MH_TEXTURE_SCENE_BYTES + mh_export_job_estimate_river_bytes(job),
      .fixed_bytes =
          mh_export_job_estimate_mesh_bytes(job, 1) +
          (double)mh_grid_geometry_count_samples(&texture) * (MH_GRID_BYTES + MH_PNG_BYTES),
  };
  return mh_export_job_check_memory(job, estimate, error);
}

[[nodiscard]] static bool
add_obj_files(MhExportJob *job, const MhTexturedMesh *model, GBytes *png, GError **error) {
  g_autofree char *material_path = build_material_path(job->path);
  g_autofree char *texture_path = build_texture_path(job->path);
  g_autofree char *material_name = g_path_get_basename(material_path);
  g_autofree char *texture_name = g_path_get_basename(texture_path);
  return mh_export_job_add_file(job, job->path, mh_encode_obj(model, material_name), error) &&
         mh_export_job_add_file(job, material_path, mh_encode_mtl(texture_name), error) &&
         mh_export_job_add_file(job, texture_path, g_bytes_ref(png), error);
}

static void
render_preview(MhExportJob *job, const MhTexturedMesh *model, const MhImage *texture) {
  const MhMesh *mesh = model->mesh;
  g_autofree uint32_t *colours = g_new0(uint32_t, mesh->face_count);
  for (int i = 0; i < mesh->face_count; i++) {
    MhPoint uv_sum = {};
    for (int corner = 0; corner < 3; corner++)
      uv_sum = (MhPoint){uv_sum.x + model->uvs[mesh->faces[i].indices[corner]].x,
                         uv_sum.y + model->uvs[mesh->faces[i].indices[corner]].y};
    colours[i] = texture->pixels[(int)(uv_sum.y / 3 * (float)texture->height) * texture->width +
                                 (int)(uv_sum.x / 3 * (float)texture->width)];
  }
  job->report->preview_image =
      mh_render_mesh_preview(mesh, colours, MH_PREVIEW_WIDTH, MH_PREVIEW_HEIGHT);
}

[[nodiscard]] static bool
write_model(MhExportJob *job, GError **error) {
  MhExportOptions *options = job->options;
  g_autoptr(MhTerrain) terrain = mh_export_job_generate_terrain(job, error);
  if (!terrain)
    return false;
  g_autoptr(MhGrid) heights = options->flat_water
                                  ? mh_surface_compute_top_heights(&terrain->surface, 0)
                                  : mh_grid_ref(terrain->surface.heights);
  MhRange range = mh_grid_compute_range(heights);
  float achieved_error = 0;
  mh_export_job_resolve_max_error(
      job, fmax(ERROR_PER_RELIEF * (range.max - range.min),
                MIN_ERROR_PER_EXTENT * mh_terrain_spec_get_max_extent(terrain->spec)));
  g_autoptr(MhMesh) mesh =
      mh_export_job_triangulate(job, heights, false, 1, &achieved_error, error);
  if (!mesh)
    return false;
  resolve_texture_size(job);
  g_autoptr(MhImage) texture =
      mh_texture_render_colour(terrain, &options->appearance, options->texture_size);
  g_auto(MhTexturedMesh) model = mh_textured_mesh_create(mesh, texture->width, texture->height);
  mh_export_report_add_entry(job->report, _("Triangles"), "%d", mesh->face_count);
  mh_export_report_add_entry(job->report, _("Vertices"), "%d", mesh->vertex_count);
  mh_export_report_add_entry(job->report, _("Maximum error"), _("%.4g m"), achieved_error);
  if (mh_export_job_is_preview(job))
    render_preview(job, &model, texture);
  g_autoptr(GBytes) png = mh_encode_png_image(texture, MH_PIXEL_FORMAT_RGB, job->progress, error);
  return png && (mh_export_job_has_extension(job, ".obj")
                     ? add_obj_files(job, &model, png, error)
                     : mh_export_job_add_file(job, job->path, mh_encode_glb(&model, png), error));
}

const MhExporter mh_model_exporter = {.plan = plan_model, .write = write_model};
