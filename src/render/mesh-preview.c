#include "render/mesh-preview.h"

#include "raster/pixel.h"

static constexpr uint32_t DEFAULT_COLOUR = 0xDCD4C4;

static MhProjectedPoint
project_vertex(const MhProjection *projection, MhVertex vertex) {
  return mh_project_point(projection, vertex.x, -vertex.y, vertex.z);
}

/* The buffers have twice the requested resolution, for anti-aliasing. */
MhMeshPreview
mh_mesh_preview_create(MhVertex min, MhVertex max, int width, int height) {
  MhProjection projection = {.width = 2 * width,
                             .height = 2 * height,
                             .x = (min.x + max.x) / 2,
                             .y = -(min.y + max.y) / 2,
                             .z = (min.z + max.z) / 2,
                             .exaggeration = 1,
                             .scale = 1};
  mh_projection_set_orientation(&projection, 22, 36);
  float max_scale = MH_UNBOUNDED;
  for (int corner = 0; corner < 8; corner++) {
    MhProjectedPoint projected = project_vertex(
        &projection, (MhVertex){corner & 1 ? min.x : max.x, corner & 2 ? min.y : max.y,
                                corner & 4 ? min.z : max.z});
    max_scale = mh_min(
        max_scale, mh_min((float)width / fabsf(projected.x), (float)height / fabsf(projected.y)));
  }
  projection.scale = 0.97F * max_scale;
  projection.centre_x = (float)width;
  projection.centre_y = (float)height;
  return (MhMeshPreview){projection, mh_image_new(projection.width, projection.height),
                         mh_grid_new_filled((MhGridGeometry){.column_count = projection.width,
                                                             .row_count = projection.height,
                                                             .cell_size = 1,
                                                             .origin_x = 0.5,
                                                             .origin_y = 0.5},
                                            MH_UNBOUNDED)};
}

void
mh_mesh_preview_clear(MhMeshPreview *preview) {
  g_clear_pointer(&preview->image, mh_image_free);
  g_clear_pointer(&preview->depth_buffer, mh_grid_unref);
}

/* Twice the signed area of the triangle (a, b, (x, y)); positive if it is front-facing. */
static float
compute_edge_function(MhProjectedPoint a, MhProjectedPoint b, float x, float y) {
  return (b.y - a.y) * (x - a.x) - (b.x - a.x) * (y - a.y);
}

static void
rasterise_triangle(MhMeshPreview *preview, MhProjectedPoint a, MhProjectedPoint b,
                   MhProjectedPoint c, uint32_t pixel) {
  float double_area = compute_edge_function(a, b, c.x, c.y);
  MhGridWindow window = mh_grid_geometry_get_window(
      &preview->depth_buffer->geometry, mh_min(mh_min(a.x, b.x), c.x),
      mh_min(mh_min(a.y, b.y), c.y), mh_max(mh_max(a.x, b.x), c.x), mh_max(mh_max(a.y, b.y), c.y));
  for (int row = window.row; double_area > 0 && row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++) {
      float weight_a =
          compute_edge_function(b, c, (float)column + 0.5F, (float)row + 0.5F) / double_area;
      float weight_b =
          compute_edge_function(c, a, (float)column + 0.5F, (float)row + 0.5F) / double_area;
      float depth = c.depth + weight_a * (a.depth - c.depth) + weight_b * (b.depth - c.depth);
      int index = row * preview->image->width + column;
      if (mh_min(mh_min(weight_a, weight_b), 1 - weight_a - weight_b) > -1e-4F &&
          depth < preview->depth_buffer->samples[index]) {
        preview->depth_buffer->samples[index] = depth;
        preview->image->pixels[index] = pixel;
      }
    }
}

void
mh_mesh_preview_draw_mesh(MhMeshPreview *preview, const MhMesh *mesh, const uint32_t *colours) {
  MhDirection sun = mh_direction_from_angles(280, 35);
  for (int i = 0; i < mesh->face_count; i++) {
    const int *indices = mesh->faces[i].indices;
    MhVertex normal = mh_mesh_get_face_normal(mesh, &mesh->faces[i]);
    float light =
        0.52F + 0.62F * mh_direction_dot(sun, (MhDirection){normal.x, -normal.y, normal.z});
    rasterise_triangle(preview, project_vertex(&preview->projection, mesh->vertices[indices[0]]),
                       project_vertex(&preview->projection, mesh->vertices[indices[1]]),
                       project_vertex(&preview->projection, mesh->vertices[indices[2]]),
                       MH_OPAQUE_ALPHA |
                           mh_colour_pack(mh_colour_unpack(colours ? colours[i] : DEFAULT_COLOUR) *
                                          mh_max(light, 0.25F)));
  }
}

MhImage *
mh_mesh_preview_dup_image(const MhMeshPreview *preview) {
  return mh_image_downsample_2x(preview->image);
}

MhImage *
mh_render_mesh_preview(const MhMesh *mesh, const uint32_t *colours, int width, int height) {
  MhVertex min;
  MhVertex max;
  mh_mesh_get_bounds(mesh, &min, &max);
  g_auto(MhMeshPreview) preview = mh_mesh_preview_create(min, max, width, height);
  mh_mesh_preview_draw_mesh(&preview, mesh, colours);
  return mh_mesh_preview_dup_image(&preview);
}
