#include "formats/atari/cad3d.h"

#include "formats/atari/big-endian.h"

/* A face refers to the brightest entry of a group, and CAD-3D shades it with the other entries. */
typedef struct {
  uint16_t palette[16], groups[16], palette_type;
  guint8 water, base, band_count, bands[4];
} ColourScheme;

static const ColourScheme SINGLE_BAND_SCHEME = {
    .palette = {0x000, 0x010, 0x020, 0x030, 0x140, 0x250, 0x360, 0x471, 0x001, 0x002, 0x003, 0x014,
                0x025, 0x136, 0x247, 0x777},
    .groups = {0, 1, 1, 1, 1, 1, 1, 1, 8, 8, 8, 8, 8, 8, 8, 15},
    .palette_type = 0,
    .water = 14,
    .base = 7,
    .band_count = 1,
    .bands = {7},
};

static const ColourScheme HYPSOMETRIC_SCHEME = {
    .palette = {0x000, 0x014, 0x136, 0x020, 0x130, 0x141, 0x251, 0x220, 0x441, 0x662, 0x211, 0x432,
                0x543, 0x445, 0x666, 0x777},
    .groups = {0, 1, 1, 3, 3, 3, 3, 7, 7, 7, 10, 10, 10, 13, 13, 13},
    .palette_type = 2,
    .water = 2,
    .base = 12,
    .band_count = 4,
    .bands = {6, 9, 12, 15},
};

uint32_t
mh_encode_ffp(float value) {
  enum { BIAS = 64, SIGN = 0x80 };
  int exponent = 0;
  /* A float has 24 bits of mantissa too, so nothing is rounded. */
  uint32_t mantissa = (uint32_t)ldexpf(frexpf(fabsf(value), &exponent), 24);
  if (mantissa == 0 || exponent <= -BIAS)
    return 0;
  return mantissa << 8 | (value < 0 ? SIGN : 0) | (uint32_t)(exponent + BIAS);
}

static float
get_face_height(const MhMesh *mesh, const MhFace *face) {
  return (mesh->vertices[face->indices[0]].z + mesh->vertices[face->indices[1]].z +
          mesh->vertices[face->indices[2]].z) /
         3;
}

/* The height range of the land faces is divided among the bands. */
static guint8 *
compute_face_colour_indices(const MhMesh *mesh, const ColourScheme *scheme) {
  MhRange land_range = {MH_UNBOUNDED, -MH_UNBOUNDED};
  for (const MhFace *face = mesh->faces; face < mesh->faces + mesh->face_count; face++)
    if (face->kind == MH_FACE_LAND)
      land_range = mh_range_union(
          land_range, (MhRange){get_face_height(mesh, face), get_face_height(mesh, face) + 1e-3F});
  guint8 *indices = g_new0(guint8, mesh->face_count);
  for (int i = 0; i < mesh->face_count; i++) {
    const MhFace *face = &mesh->faces[i];
    int band = (int)(mh_linearstep(land_range.min, land_range.max, get_face_height(mesh, face)) *
                     (float)scheme->band_count);
    indices[i] = face->kind == MH_FACE_WATER ? scheme->water
                 : face->kind == MH_FACE_BASE
                     ? scheme->base
                     : scheme->bands[CLAMP(band, 0, scheme->band_count - 1)];
  }
  return indices;
}

uint16_t *
mh_cad3d_dup_face_colours(const MhMesh *mesh, bool by_altitude) {
  const ColourScheme *scheme = by_altitude ? &HYPSOMETRIC_SCHEME : &SINGLE_BAND_SCHEME;
  g_autofree guint8 *indices = compute_face_colour_indices(mesh, scheme);
  uint16_t *colours = g_new(uint16_t, mesh->face_count);
  for (int i = 0; i < mesh->face_count; i++)
    colours[i] = scheme->palette[indices[i]];
  return colours;
}

/* Writes the header for one object, with only the first of three lights switched on. */
static GByteArray *
start_file(unsigned magic) {
  GByteArray *bytes = g_byte_array_new();
  mh_append_be16_array(bytes, (const uint16_t[]){(uint16_t)magic, 1, 1, 0, 0, 7, 4, 3}, 8);
  return bytes;
}

static void
start_object(GByteArray *bytes, const MhMesh *mesh, const char *name) {
  char padded_name[9] = {};
  g_strlcpy(padded_name, name, sizeof padded_name);
  g_byte_array_append(bytes, (const guint8 *)padded_name, sizeof padded_name);
  mh_append_be16(bytes, (unsigned)mesh->vertex_count);
}

static GBytes *
finish_with_faces(GByteArray *bytes, const MhMesh *mesh, const ColourScheme *scheme) {
  g_autofree guint8 *colours = compute_face_colour_indices(mesh, scheme);
  mh_append_be16(bytes, (unsigned)mesh->face_count);
  for (int i = 0; i < mesh->face_count; i++) {
    unsigned drawn_edges = 0;
    for (int corner = 0; corner < 3; corner++) {
      mh_append_be16(bytes, (unsigned)mesh->faces[i].indices[corner]);
      drawn_edges = drawn_edges << 1 | !(mesh->faces[i].hidden_edges >> corner & 1);
    }
    mh_append_be16(bytes, drawn_edges << 8 | colours[i]);
  }
  return g_byte_array_free_to_bytes(bytes);
}

static float
get_clamped_coordinate(MhVertex vertex, int axis) {
  return mh_clamp(axis == 0   ? vertex.x
                  : axis == 1 ? vertex.y
                              : vertex.z,
                  -MH_CAD3D_WORLD_LIMIT, MH_CAD3D_WORLD_LIMIT);
}

GBytes *
mh_encode_3d(const MhMesh *mesh, const char *name) {
  /* The height, depth and side codes of each light, as Creation! wrote them. */
  static const uint16_t LIGHTS[] = {0, 1, 2, 0, 1, 2, 2, 1, 0};
  GByteArray *bytes = start_file(0x3D3D);
  mh_append_be16_array(bytes, LIGHTS, G_N_ELEMENTS(LIGHTS));
  start_object(bytes, mesh, name);
  for (int axis = 0; axis < 3; axis++)
    for (int i = 0; i < mesh->vertex_count; i++) {
      uint32_t bits = mh_encode_ffp(get_clamped_coordinate(mesh->vertices[i], axis));
      mh_append_be16(bytes, bits >> 16);
      mh_append_be16(bytes, bits);
    }
  return finish_with_faces(bytes, mesh, &SINGLE_BAND_SCHEME);
}

GBytes *
mh_encode_3d2(const MhMesh *mesh, const char *name, bool by_altitude) {
  enum { HEADER_BYTES = 256, AMBIENT = 1, WIREFRAME_COLOUR = 15 };
  /* Z, Y and X of each light. */
  static const int16_t LIGHTS[] = {50, -50, 0, 0, 50, -50, 50, -50, 0};
  const ColourScheme *scheme = by_altitude ? &HYPSOMETRIC_SCHEME : &SINGLE_BAND_SCHEME;
  GByteArray *bytes = start_file(0x3D02);
  mh_append_be16(bytes, AMBIENT);
  mh_append_be16_array(bytes, (const uint16_t *)LIGHTS, G_N_ELEMENTS(LIGHTS));
  mh_append_be16_array(bytes, scheme->palette, G_N_ELEMENTS(scheme->palette));
  mh_append_be16_array(bytes, scheme->groups, G_N_ELEMENTS(scheme->groups));
  mh_append_be16(bytes, scheme->palette_type);
  mh_append_be16(bytes, WIREFRAME_COLOUR);
  while (bytes->len < HEADER_BYTES)
    mh_append_be16(bytes, 0);
  start_object(bytes, mesh, name);
  for (int i = 0; i < mesh->vertex_count; i++)
    for (int axis = 0; axis < 3; axis++)
      mh_append_be16(bytes,
                     (unsigned)lroundf(100 * get_clamped_coordinate(mesh->vertices[i], axis)));
  return finish_with_faces(bytes, mesh, scheme);
}
