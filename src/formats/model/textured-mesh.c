#include "formats/model/textured-mesh.h"

static MhVertex
convert_to_y_up(MhVertex vertex) {
  return (MhVertex){vertex.x, vertex.z, -vertex.y};
}

static float
compute_uv(float fraction, int texel_count) {
  return (0.5F + fraction * (float)(texel_count - 1)) / (float)texel_count;
}

MhTexturedMesh
mh_textured_mesh_create(const MhMesh *mesh, int texture_width, int texture_height) {
  MhTexturedMesh textured_mesh = {
      .mesh = mesh,
      .positions = g_new(MhVertex, mesh->vertex_count),
      .normals = mh_mesh_compute_vertex_normals(mesh),
      .uvs = g_new(MhPoint, mesh->vertex_count),
  };
  MhVertex min;
  MhVertex max;
  mh_mesh_get_bounds(mesh, &min, &max);
  for (int i = 0; i < mesh->vertex_count; i++) {
    MhVertex vertex = mesh->vertices[i];
    textured_mesh.positions[i] = convert_to_y_up(vertex);
    textured_mesh.normals[i] = convert_to_y_up(textured_mesh.normals[i]);
    textured_mesh.uvs[i] =
        (MhPoint){compute_uv(mh_linearstep(min.x, max.x, vertex.x), texture_width),
                  compute_uv(mh_linearstep(max.y, min.y, vertex.y), texture_height)};
  }
  return textured_mesh;
}

void
mh_textured_mesh_clear(MhTexturedMesh *textured_mesh) {
  g_free(textured_mesh->positions);
  g_free(textured_mesh->normals);
  g_free(textured_mesh->uvs);
}
