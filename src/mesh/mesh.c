#include "mesh/mesh.h"

MhMesh *
mh_mesh_new(int vertex_capacity, int face_capacity) {
  MhMesh *mesh = g_new(MhMesh, 1);
  *mesh =
      (MhMesh){.vertices = g_new(MhVertex, vertex_capacity), .faces = g_new(MhFace, face_capacity)};
  return mesh;
}

void
mh_mesh_free(MhMesh *mesh) {
  g_free(mesh->vertices);
  g_free(mesh->faces);
  g_free(mesh);
}

/* The vertices are in counter-clockwise order. */
static void
add_quad(MhMesh *mesh, int a, int b, int c, int d, MhFaceKind kind) {
  mesh->faces[mesh->face_count++] = (MhFace){{a, b, c}, kind, 1 << 2};
  mesh->faces[mesh->face_count++] = (MhFace){{a, c, d}, kind, 1 << 0};
}

MhMesh *
mh_mesh_new_grid(const MhGrid *heights) {
  const MhGridGeometry *geometry = &heights->geometry;
  MhMesh *mesh = mh_mesh_new(geometry->column_count * geometry->row_count,
                             2 * geometry->column_count * geometry->row_count);
  for (int row = 0; row < geometry->row_count; row++)
    for (int column = 0; column < geometry->column_count; column++) {
      int index = mesh->vertex_count++;
      mesh->vertices[index] = mh_vertex_from_sample(geometry, column, row, heights->samples[index]);
      if (row > 0 && column > 0)
        add_quad(mesh, index - geometry->column_count - 1, index - 1, index,
                 index - geometry->column_count, MH_FACE_LAND);
    }
  return mesh;
}

/* Returns the water level in m at a position in mesh coordinates, or NaN on land. */
static float
sample_water_level(const MhSurface *surface, float east, float north) {
  float x = east + (float)mh_grid_geometry_get_extent_x(&surface->heights->geometry) / 2;
  float y = (float)mh_grid_geometry_get_extent_y(&surface->heights->geometry) / 2 - north;
  float water = mh_surface_sample_water_at_world(surface, x, y);
  return mh_grid_sample_at_world(surface->heights, x, y) < water ? water : NAN;
}

void
mh_mesh_flatten_water(MhMesh *mesh, const MhSurface *surface) {
  /* Samples the full-resolution surface, because downsampling can submerge a low shore. */
  g_autofree float *levels = g_new0(float, mesh->vertex_count);
  for (int i = 0; i < mesh->vertex_count; i++) {
    MhVertex *vertex = &mesh->vertices[i];
    levels[i] = sample_water_level(surface, vertex->x, vertex->y);
    vertex->z = isnan(levels[i]) ? vertex->z : levels[i];
  }
  for (MhFace *face = mesh->faces; face < mesh->faces + mesh->face_count; face++) {
    const int *indices = face->indices;
    const MhVertex *vertices = mesh->vertices;
    float centre_level = sample_water_level(
        surface, (vertices[indices[0]].x + vertices[indices[1]].x + vertices[indices[2]].x) / 3,
        (vertices[indices[0]].y + vertices[indices[1]].y + vertices[indices[2]].y) / 3);
    if (centre_level == levels[indices[0]] && centre_level == levels[indices[1]] &&
        centre_level == levels[indices[2]])
      face->kind = MH_FACE_WATER;
  }
}

static int
compare_polar_angles(gconstpointer a, gconstpointer b, gpointer vertices) {
  MhVertex first = ((const MhVertex *)vertices)[*(const int *)a];
  MhVertex second = ((const MhVertex *)vertices)[*(const int *)b];
  double difference =
      atan2((double)first.y, (double)first.x) - atan2((double)second.y, (double)second.x);
  return (difference > 0) - (difference < 0);
}

void
mh_mesh_add_base(MhMesh *mesh, float base_height) {
  MhVertex min;
  MhVertex max;
  mh_mesh_get_bounds(mesh, &min, &max);
  g_autoptr(GArray) boundary = g_array_new(false, false, sizeof(int));
  for (int i = 0; i < mesh->vertex_count; i++) {
    MhVertex vertex = mesh->vertices[i];
    if (vertex.x == min.x || vertex.x == max.x || vertex.y == min.y || vertex.y == max.y)
      g_array_append_val(boundary, i);
  }
  g_array_sort_with_data(boundary, compare_polar_angles, mesh->vertices);

  int count = (int)boundary->len;
  int first_base_index = mesh->vertex_count;
  int centre_index = first_base_index + count;
  mesh->vertex_count = centre_index + 1;
  mesh->vertices = g_renew(MhVertex, mesh->vertices, mesh->vertex_count);
  mesh->faces = g_renew(MhFace, mesh->faces, mesh->face_count + MH_FACES_PER_BOUNDARY_EDGE * count);
  mesh->vertices[centre_index] = (MhVertex){0, 0, base_height};
  for (int i = 0; i < count; i++) {
    int next = (i + 1) % count;
    int top = g_array_index(boundary, int, i);
    mesh->vertices[first_base_index + i] =
        (MhVertex){mesh->vertices[top].x, mesh->vertices[top].y, base_height};
    add_quad(mesh, top, first_base_index + i, first_base_index + next,
             g_array_index(boundary, int, next), MH_FACE_BASE);
    mesh->faces[mesh->face_count++] =
        (MhFace){{first_base_index + next, first_base_index + i, centre_index},
                 MH_FACE_BASE,
                 1 << 1 | 1 << 2};
  }
}

void
mh_mesh_transform(MhMesh *mesh, MhVertex scale, MhVertex offset) {
  for (MhVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++)
    *vertex = (MhVertex){vertex->x * scale.x + offset.x, vertex->y * scale.y + offset.y,
                         vertex->z * scale.z + offset.z};
}

void
mh_mesh_get_bounds(const MhMesh *mesh, MhVertex *min, MhVertex *max) {
  *min = *max = mesh->vertices[0];
  for (const MhVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
       vertex++) {
    *min =
        (MhVertex){mh_min(min->x, vertex->x), mh_min(min->y, vertex->y), mh_min(min->z, vertex->z)};
    *max =
        (MhVertex){mh_max(max->x, vertex->x), mh_max(max->y, vertex->y), mh_max(max->z, vertex->z)};
  }
}

/* The length of the result is twice the area of the face. */
static MhVertex
compute_area_normal(const MhMesh *mesh, const MhFace *face) {
  MhVertex a = mesh->vertices[face->indices[0]];
  MhVertex b = mesh->vertices[face->indices[1]];
  MhVertex c = mesh->vertices[face->indices[2]];
  double u[] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
  double v[] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
  return (MhVertex){(float)(u[1] * v[2] - u[2] * v[1]), (float)(u[2] * v[0] - u[0] * v[2]),
                    (float)(u[0] * v[1] - u[1] * v[0])};
}

static MhVertex
normalise_vector(MhVertex vector) {
  float length = mh_hypot(mh_hypot(vector.x, vector.y), vector.z);
  return length > 0 ? (MhVertex){vector.x / length, vector.y / length, vector.z / length}
                    : (MhVertex){0, 0, 1};
}

MhVertex
mh_mesh_get_face_normal(const MhMesh *mesh, const MhFace *face) {
  return normalise_vector(compute_area_normal(mesh, face));
}

MhVertex *
mh_mesh_compute_vertex_normals(const MhMesh *mesh) {
  MhVertex *normals = g_new0(MhVertex, mesh->vertex_count);
  for (const MhFace *face = mesh->faces; face < mesh->faces + mesh->face_count; face++) {
    MhVertex vector = compute_area_normal(mesh, face);
    for (int i = 0; i < 3; i++) {
      MhVertex *sum = &normals[face->indices[i]];
      *sum = (MhVertex){sum->x + vector.x, sum->y + vector.y, sum->z + vector.z};
    }
  }
  for (int i = 0; i < mesh->vertex_count; i++)
    normals[i] = normalise_vector(normals[i]);
  return normals;
}
