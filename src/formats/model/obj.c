#include "formats/model/obj.h"

#include "base/number-format.h"

static void
append_vectors(GString *text, const char *keyword, const MhVertex *vectors, int count,
               int decimal_count) {
  for (int i = 0; i < count; i++) {
    mh_string_append_number(text, keyword, vectors[i].x, decimal_count);
    mh_string_append_number(text, " ", vectors[i].y, decimal_count);
    mh_string_append_number(text, " ", vectors[i].z, decimal_count);
  }
}

GBytes *
mh_encode_obj(const MhTexturedMesh *textured_mesh, const char *material_file) {
  const MhMesh *mesh = textured_mesh->mesh;
  MhVertex min;
  MhVertex max;
  mh_mesh_get_bounds(mesh, &min, &max);
  GString *text = g_string_new(nullptr);
  g_string_printf(
      text,
      "# Terrain from Molehill, in metres. Y is up and north is toward -Z.\nmtllib %s\no Terrain",
      material_file);
  /* The decimal count matches the precision of a float. */
  append_vectors(text, "\nv ", textured_mesh->positions, mesh->vertex_count,
                 mh_compute_decimal_count(2e-4 * mh_max(max.x, max.y)));
  append_vectors(text, "\nvn ", textured_mesh->normals, mesh->vertex_count, 4);
  for (int i = 0; i < mesh->vertex_count; i++) {
    mh_string_append_number(text, "\nvt ", textured_mesh->uvs[i].x, 6);
    mh_string_append_number(text, " ", 1 - textured_mesh->uvs[i].y, 6);
  }
  g_string_append(text, "\nusemtl Land\ns 1");
  for (const MhFace *face = mesh->faces; face < mesh->faces + mesh->face_count; face++)
    for (int i = 0; i < 3; i++) {
      gsize index_start = text->len + (i == 0 ? 3 : 1);
      mh_string_append_number(text, i == 0 ? "\nf " : " ", face->indices[i] + 1, 0);
      gssize digit_count = (gssize)(text->len - index_start);
      for (int copy = 0; copy < 2; copy++) {
        g_string_append_c(text, '/');
        g_string_append_len(text, text->str + index_start, digit_count);
      }
    }
  return g_string_free_to_bytes(g_string_append(text, "\n"));
}

GBytes *
mh_encode_mtl(const char *texture_file) {
  GString *text = g_string_new(nullptr);
  g_string_printf(text, "newmtl Land\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd %s\n", texture_file);
  return g_string_free_to_bytes(text);
}
