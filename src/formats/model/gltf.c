#include "formats/model/gltf.h"

#include "formats/container/json.h"

#include <string.h>

enum {
  GL_FLOAT = 5126,
  GL_UNSIGNED_INT = 5125,
  GL_ARRAY_BUFFER = 34962,
  GL_ELEMENT_ARRAY_BUFFER = 34963
};

/* Accessors and buffer views are numbered in the order in which they are added below. The sampler
 * is trilinear and clamps to the edge. */
static const char JSON_TEMPLATE[] =
    "{\"asset\": {\"version\": \"2.0\", \"generator\": \"Molehill\"},"
    " \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"name\": \"Terrain\", \"mesh\": 0}],"
    " \"meshes\": [{\"name\": \"Terrain\", \"primitives\": [{\"material\": 0, \"indices\": 3,"
    "   \"attributes\": {\"POSITION\": 0, \"NORMAL\": 1, \"TEXCOORD_0\": 2}}]}],"
    " \"materials\": [{\"name\": \"Land\", \"pbrMetallicRoughness\":"
    "   {\"baseColorTexture\": {\"index\": 0}, \"metallicFactor\": 0}}],"
    " \"textures\": [{\"source\": 0, \"sampler\": 0}],"
    " \"images\": [{\"bufferView\": 4, \"mimeType\": \"image/png\"}],"
    " \"samplers\": [{\"magFilter\": 9729, \"minFilter\": 9987, \"wrapS\": 33071, \"wrapT\": 33071}],"
    " \"accessors\": [], \"bufferViews\": [], \"buffers\": []}";

static JsonObject *
append_object(JsonObject *root, const char *array_name) {
  JsonObject *item = json_object_new();
  json_array_add_object_element(json_object_get_array_member(root, array_name), item);
  return item;
}

static void
append_padded(GByteArray *bytes, const void *data, size_t size, const char padding[3]) {
  g_byte_array_append(bytes, data, (guint)size);
  g_byte_array_append(bytes, (const guint8 *)padding, -bytes->len % 4);
}

static JsonObject *
add_buffer_view(JsonObject *root, GByteArray *buffer, const void *data, size_t size) {
  JsonObject *view = append_object(root, "bufferViews");
  json_object_set_int_member(view, "buffer", 0);
  json_object_set_int_member(view, "byteOffset", buffer->len);
  json_object_set_int_member(view, "byteLength", (gint64)size);
  append_padded(buffer, data, size, "\0\0");
  return view;
}

/* An item is `component_count` floats, or one index if that is 1. */
static JsonObject *
add_accessor(JsonObject *root, GByteArray *buffer, const void *items, int count,
             size_t component_count) {
  JsonObject *accessor = append_object(root, "accessors");
  json_object_set_int_member(
      accessor, "bufferView",
      json_array_get_length(json_object_get_array_member(root, "bufferViews")));
  json_object_set_int_member(accessor, "componentType",
                             component_count == 1 ? GL_UNSIGNED_INT : GL_FLOAT);
  json_object_set_int_member(accessor, "count", count);
  json_object_set_string_member(accessor, "type",
                                component_count == 1   ? "SCALAR"
                                : component_count == 2 ? "VEC2"
                                                       : "VEC3");
  json_object_set_int_member(
      add_buffer_view(root, buffer, items, (size_t)count * component_count * 4), "target",
      component_count == 1 ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER);
  return accessor;
}

static void
add_geometry(JsonObject *root, GByteArray *buffer, const MhTexturedMesh *textured_mesh) {
  const MhMesh *mesh = textured_mesh->mesh;
  MhVertex min;
  MhVertex max;
  mh_mesh_get_bounds(&(MhMesh){mesh->vertex_count, .vertices = textured_mesh->positions}, &min,
                     &max);
  JsonObject *positions =
      add_accessor(root, buffer, textured_mesh->positions, mesh->vertex_count, 3);
  json_object_set_array_member(positions, "min",
                               mh_json_new_numbers((double[]){min.x, min.y, min.z}, 3));
  json_object_set_array_member(positions, "max",
                               mh_json_new_numbers((double[]){max.x, max.y, max.z}, 3));
  add_accessor(root, buffer, textured_mesh->normals, mesh->vertex_count, 3);
  add_accessor(root, buffer, textured_mesh->uvs, mesh->vertex_count, 2);
  g_autofree int *indices = g_new(int, 3 * (size_t)mesh->face_count);
  for (size_t i = 0; i < (size_t)mesh->face_count; i++)
    memcpy(indices + 3 * i, mesh->faces[i].indices, sizeof mesh->faces[i].indices);
  add_accessor(root, buffer, indices, 3 * mesh->face_count, 1);
}

GBytes *
mh_encode_glb(const MhTexturedMesh *textured_mesh, GBytes *png) {
  enum { MAGIC = 0x46546C67, VERSION = 2, JSON_CHUNK = 0x4E4F534A, BINARY_CHUNK = 0x004E4942 };
  g_autoptr(JsonNode) document = json_from_string(JSON_TEMPLATE, nullptr);
  JsonObject *root = json_node_get_object(document);
  g_autoptr(GByteArray) buffer = g_byte_array_new();
  add_geometry(root, buffer, textured_mesh);
  add_buffer_view(root, buffer, g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
  json_object_set_int_member(append_object(root, "buffers"), "byteLength", buffer->len);

  g_autofree char *json = json_to_string(document, false);
  guint32 json_size = ((guint32)strlen(json) + 3) / 4 * 4;
  guint32 header[] = {MAGIC, VERSION, 0, json_size, JSON_CHUNK};
  guint32 binary_header[] = {buffer->len, BINARY_CHUNK};
  header[2] = (guint32)(sizeof header + json_size + sizeof binary_header + buffer->len);
  GByteArray *bytes = g_byte_array_sized_new(header[2]);
  g_byte_array_append(bytes, (const guint8 *)header, sizeof header);
  append_padded(bytes, json, strlen(json), "   ");
  g_byte_array_append(bytes, (const guint8 *)binary_header, sizeof binary_header);
  return g_byte_array_free_to_bytes(g_byte_array_append(bytes, buffer->data, buffer->len));
}
