#include "formats/model/stl.h"

typedef struct __attribute__((packed)) {
  MhVertex normal, vertices[3];
  guint16 attribute_byte_count;
} Facet;

typedef struct __attribute__((packed)) {
  char header[80]; /* Must not start with "solid", which denotes ASCII STL. */
  guint32 facet_count;
  Facet facets[];
} StlFile;

GBytes *
mh_encode_stl(const MhMesh *mesh) {
  size_t size = sizeof(StlFile) + (size_t)mesh->face_count * sizeof(Facet);
  StlFile *stl = g_malloc(size);
  *stl = (StlFile){"Terrain from Molehill, in millimetres", (guint32)mesh->face_count};
  for (int i = 0; i < mesh->face_count; i++) {
    const int *indices = mesh->faces[i].indices;
    stl->facets[i] = (Facet){
        mh_mesh_get_face_normal(mesh, &mesh->faces[i]),
        {mesh->vertices[indices[0]], mesh->vertices[indices[1]], mesh->vertices[indices[2]]}};
  }
  return g_bytes_new_take(stl, size);
}
