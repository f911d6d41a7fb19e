/* A mesh for CAD-3D 1.0 or 2.0 on the Atari ST. */
#include "export/exporters/exporters.h"

#include "atari/view-1988.h"
#include "base/error.h"
#include "base/i18n.h"
#include "export/common/memory-estimate.h"
#include "export/common/triangulation.h"
#include "formats/atari/cad3d.h"
#include "mesh/tin.h"
#include "raster/pixel.h"
#include "raster/resample.h"
#include "render/mesh-preview.h"

/* In CAD-3D units. */
constexpr int HALF_EXTENT = 40;
constexpr int BASE_THICKNESS = 2;

/* The grid from which an adaptive mesh takes its vertices. Its samples fall on the hundredths of a
 * unit that CAD-3D 2.0 stores. */
constexpr int ADAPTIVE_RESOLUTION = 401;

[[nodiscard]] static bool
plan_cad3d(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  if (job->options->atari.layout == MH_ATARI_LAYOUT_1988)
    return mh_export_plan_scene(job, output_paths, error);
  g_ptr_array_add(output_paths, g_strdup(job->path));
  return mh_export_job_check_memory(job, (MhMemoryEstimate){.bytes_per_sample = MH_GRID_BYTES},
                                    error);
}

/* The result spans the whole map, although its shorter side is rounded to whole cells. */
static MhGrid *
resample_heights(const MhGrid *heights, int resolution) {
  const MhGridGeometry *map = &heights->geometry;
  MhGridGeometry geometry = mh_grid_geometry_from_extent(
      mh_grid_geometry_get_extent_x(map), mh_grid_geometry_get_extent_y(map), resolution);
  return mh_grid_resample_axes_bounded(
      heights, geometry,
      (MhResampleAxis){0, (map->column_count - 1.0) / (geometry.column_count - 1)},
      (MhResampleAxis){0, (map->row_count - 1.0) / (geometry.row_count - 1)});
}

/* In metres. */
static MhMesh *
triangulate_surface(const MhExportOptions *options, const MhSurface *surface, int triangle_budget) {
  g_autoptr(MhGrid) top_heights = mh_surface_compute_top_heights(surface, 0);
  g_autoptr(MhGrid) heights = resample_heights(
      top_heights, triangle_budget ? ADAPTIVE_RESOLUTION : options->grid_resolution);
  MhMesh *mesh = nullptr;
  if (triangle_budget) {
    /* Lowering the water attracts vertices to the shore. Their heights are restored below. */
    MhRange range = mh_grid_compute_range(top_heights);
    g_autoptr(MhGrid) stepped =
        mh_surface_compute_top_heights(surface, 0.08F * (range.max - range.min));
    g_autoptr(MhGrid) meshed_heights = resample_heights(stepped, ADAPTIVE_RESOLUTION);
    mesh = mh_mesh_new_tin(meshed_heights, (MhTinLimits){0, triangle_budget, options->solid_base},
                           &(float){}, nullptr, nullptr);
    for (MhVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++)
      vertex->z = mh_grid_sample_at_world(
          heights, vertex->x + (float)mh_grid_geometry_get_extent_x(&meshed_heights->geometry) / 2,
          (float)mh_grid_geometry_get_extent_y(&meshed_heights->geometry) / 2 - vertex->y);
  } else {
    mesh = mh_mesh_new_grid(heights);
  }
  mh_mesh_transform(mesh,
                    (MhVertex){(float)(mh_grid_geometry_get_extent_x(&top_heights->geometry) /
                                       mh_grid_geometry_get_extent_x(&heights->geometry)),
                               (float)(mh_grid_geometry_get_extent_y(&top_heights->geometry) /
                                       mh_grid_geometry_get_extent_y(&heights->geometry)),
                               1},
                    (MhVertex){});
  mh_mesh_flatten_water(mesh, surface);
  return mesh;
}

/* In CAD-3D's units, with sea level at 0. */
static MhMesh *
build_mesh(const MhExportOptions *options, const MhSurface *surface, int triangle_budget) {
  MhMesh *mesh = triangulate_surface(options, surface, triangle_budget);
  MhVertex min_corner;
  MhVertex max_corner;
  mh_mesh_get_bounds(mesh, &min_corner, &max_corner);
  float zero_height = surface->sea_level > MH_NO_SEA_LEVEL ? surface->sea_level : min_corner.z;
  float half_extent = mh_max(max_corner.x, max_corner.y);
  float z_scale = mh_min(
      (float)options->viewpoint.exaggeration * HALF_EXTENT / half_extent,
      mh_min(MH_CAD3D_WORLD_LIMIT / mh_max(max_corner.z - zero_height, 1e-6F),
             (MH_CAD3D_WORLD_LIMIT - BASE_THICKNESS) / mh_max(zero_height - min_corner.z, 1e-6F)));
  for (MhVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++)
    *vertex =
        (MhVertex){vertex->x / half_extent * HALF_EXTENT, vertex->y / half_extent * HALF_EXTENT,
                   (vertex->z - zero_height) * z_scale};
  if (options->solid_base)
    mh_mesh_add_base(mesh, (min_corner.z - zero_height) * z_scale - BASE_THICKNESS);
  return mesh;
}

static void
add_face_1988(MhMesh *mesh, MhFace face, const bool *is_water) {
  if (is_water[face.indices[0]] && is_water[face.indices[1]] && is_water[face.indices[2]])
    face.kind = MH_FACE_WATER;
  mesh->faces[mesh->face_count++] = face;
}

/* Vertices at whole steps of Creation!'s work map, which has `cell_count` cells on this axis. */
static int
count_vertices_1988(int grid_resolution, int cell_count) {
  return MAX((cell_count * grid_resolution + MH_CREATION_CELL_COUNT - 1) / MH_CREATION_CELL_COUNT,
             2);
}

/* In CAD-3D's units and in Creation!'s order: column by column, each from north to south. */
static MhMesh *
build_mesh_1988(const MhExportOptions *options, const MhScene *scene) {
  MhGridGeometry cells = mh_creation_compute_geometry(scene);
  MhGridGeometry geometry = {
      .column_count = count_vertices_1988(options->grid_resolution, cells.column_count),
      .row_count = count_vertices_1988(options->grid_resolution, cells.row_count),
      .cell_size = 2.0 * HALF_EXTENT / options->grid_resolution};
  int vertex_count = geometry.column_count * geometry.row_count;
  float z_scale =
      mh_min((float)options->viewpoint.exaggeration,
             (float)MH_CAD3D_WORLD_LIMIT * MH_CREATION_HEIGHT_STEP / MH_CREATION_MAX_HEIGHT);
  MhMesh *mesh = mh_mesh_new(vertex_count, 2 * vertex_count);
  g_autofree bool *is_water = g_new0(bool, vertex_count);
  for (int column = 0; column < geometry.column_count; column++)
    for (int row = 0; row < geometry.row_count; row++) {
      MhCreationCell cell = mh_creation_sample_cell(
          scene, column * MH_CREATION_CELL_COUNT / options->grid_resolution,
          (geometry.row_count - 1 - row) * MH_CREATION_CELL_COUNT / options->grid_resolution);
      int index = mesh->vertex_count++;
      mesh->vertices[index] =
          mh_vertex_from_sample(&geometry, column, row, (float)cell.z * z_scale);
      is_water[index] = cell.is_water;
      if (column > 0 && row > 0) {
        int north_west = index - geometry.row_count - 1;
        add_face_1988(mesh, (MhFace){{north_west, north_west + 1, index}, .hidden_edges = 1 << 2},
                      is_water);
        add_face_1988(mesh, (MhFace){{north_west, index, index - 1}, .hidden_edges = 1 << 0},
                      is_water);
      }
    }
  if (options->solid_base)
    mh_mesh_add_base(mesh, -BASE_THICKNESS);
  /* Creation!'s grid starts at the north-west corner and stops one step short of the far sides. */
  mh_mesh_transform(
      mesh, (MhVertex){1, 1, 1},
      (MhVertex){(float)(-geometry.cell_size / 2), (float)(geometry.cell_size / 2), 0});
  return mesh;
}

/* Lowers a triangle budget until the mesh has at most `max_vertex_count` vertices. */
static MhMesh *
build_limited_mesh(MhExportJob *job, const MhTerrain *terrain, int max_vertex_count) {
  const MhExportOptions *options = job->options;
  if (options->atari.layout == MH_ATARI_LAYOUT_1988) {
    g_autoptr(MhScene) scene =
        mh_export_job_create_scene(job, terrain, MH_SHADOW_RESOLUTION_PREVIEW);
    return build_mesh_1988(options, scene);
  }
  MhMesh *mesh = build_mesh(options, &terrain->surface, options->max_triangle_count);
  for (int triangle_budget = options->max_triangle_count;
       triangle_budget && mesh->vertex_count > max_vertex_count;) {
    triangle_budget -= 2 * (mesh->vertex_count - max_vertex_count);
    mh_mesh_free(mesh);
    mesh = build_mesh(options, &terrain->surface, triangle_budget);
  }
  return mesh;
}

static void
render_preview(MhExportJob *job, const MhMesh *mesh, bool has_altitude_colours) {
  g_autofree uint16_t *atari_colours = mh_cad3d_dup_face_colours(mesh, has_altitude_colours);
  g_autofree uint32_t *colours = g_new0(uint32_t, mesh->face_count);
  for (int i = 0; i < mesh->face_count; i++)
    colours[i] = mh_atari_colour_to_pixel(atari_colours[i], false);
  job->report->preview_image =
      mh_render_mesh_preview(mesh, colours, MH_PREVIEW_WIDTH, MH_PREVIEW_HEIGHT);
}

[[nodiscard]] static bool
write_cad3d(MhExportJob *job, GError **error) {
  MhExportOptions *options = job->options;
  bool is_version_2 = mh_export_job_has_extension(job, ".3d2");
  int max_vertex_count = is_version_2 ? MH_3D2_MAX_VERTICES : MH_3D_MAX_VERTICES;
  int max_face_count = is_version_2 ? MH_3D2_MAX_FACES : MH_3D_MAX_FACES;
  int min_face_count = mh_export_get_min_face_count(options->solid_base);
  bool is_1988 = options->atari.layout == MH_ATARI_LAYOUT_1988;
  if (is_1988 && options->max_triangle_count) {
    mh_set_usage_error(error,
                       _("--look 1988 is a regular grid; give --grid instead of --triangles"));
    return false;
  }
  if (options->max_triangle_count && (options->max_triangle_count > max_face_count ||
                                      options->max_triangle_count < min_face_count)) {
    mh_set_usage_error(error, _("--triangles must be from %d to %d"), min_face_count,
                       max_face_count);
    return false;
  }
  g_autoptr(MhTerrain) terrain = mh_export_job_generate_terrain(job, error);
  if (!terrain)
    return false;
  options->viewpoint.exaggeration = mh_value_or(options->viewpoint.exaggeration, 1);
  g_autoptr(MhMesh) mesh = build_limited_mesh(job, terrain, max_vertex_count);
  if (mesh->vertex_count > max_vertex_count || mesh->face_count > max_face_count) {
    mh_set_usage_error(
        error, _("the mesh has %d vertices and %d faces; this version of CAD-3D allows %d and %d"),
        mesh->vertex_count, mesh->face_count, max_vertex_count, max_face_count);
    return false;
  }
  mh_export_report_add_entry(job->report, _("Faces"), "%d", mesh->face_count);
  mh_export_report_add_entry(job->report, _("Vertices"), "%d", mesh->vertex_count);
  if (mh_export_job_is_preview(job))
    render_preview(job, mesh, is_version_2 && options->altitude_colours);
  const char *name = is_1988 ? "CONTOUR " : "MOLEHILL";
  return mh_export_job_add_file(job, job->path,
                                is_version_2 ? mh_encode_3d2(mesh, name, options->altitude_colours)
                                             : mh_encode_3d(mesh, name),
                                error);
}

const MhExporter mh_cad3d_exporter = {.plan = plan_cad3d, .write = write_cad3d};
