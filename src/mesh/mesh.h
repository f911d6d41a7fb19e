/* An indexed triangle mesh of terrain, with an optional solid base. */
#pragma once

#include "terrain/model/surface.h"

#include <stdint.h>

/* In m from the centre of the map: x east, y north, z up. */
typedef struct {
  float x, y, z;
} MhVertex;

typedef enum : uint8_t {
  MH_FACE_LAND,
  MH_FACE_WATER,
  MH_FACE_BASE, /* A wall or the bottom. */
} MhFaceKind;

typedef struct {
  int indices[3]; /* Counter-clockwise when seen from outside. */
  MhFaceKind kind;
  uint8_t
      hidden_edges; /* Bit i is set if the edge from vertex i is a diagonal of a larger polygon. */
} MhFace;

typedef struct {
  int vertex_count, face_count;
  MhVertex *vertices;
  MhFace *faces;
} MhMesh;

/* The faces that mh_mesh_add_base() adds: two for the wall and one for the bottom. */
constexpr int MH_FACES_PER_BOUNDARY_EDGE = 3;

/* Returns an empty mesh with these capacities. */
MhMesh *mh_mesh_new(int vertex_capacity, int face_capacity);
void mh_mesh_free(MhMesh *mesh);

/* Returns a mesh with one vertex per sample. */
MhMesh *mh_mesh_new_grid(const MhGrid *heights);

/* Moves submerged vertices to the water level, and marks faces that lie entirely on water. */
void mh_mesh_flatten_water(MhMesh *mesh, const MhSurface *surface);

/* Adds walls and a bottom at `base_height`, which makes the mesh watertight. */
void mh_mesh_add_base(MhMesh *mesh, float base_height);

/* Multiplies every vertex by `scale`, then adds `offset`. */
void mh_mesh_transform(MhMesh *mesh, MhVertex scale, MhVertex offset);

void mh_mesh_get_bounds(const MhMesh *mesh, MhVertex *min, MhVertex *max);

/* Returns a unit vector. */
MhVertex mh_mesh_get_face_normal(const MhMesh *mesh, const MhFace *face);

/* Returns an area-weighted unit normal for each vertex. The caller frees the array. */
MhVertex *mh_mesh_compute_vertex_normals(const MhMesh *mesh);

/* `geometry` may be part of a map; its own centre is the origin. */
MH_INLINE MhVertex
mh_vertex_from_sample(const MhGridGeometry *geometry, int column, int row, float height) {
  return (MhVertex){(float)((column - (geometry->column_count - 1) / 2.0) * geometry->cell_size),
                    (float)(((geometry->row_count - 1) / 2.0 - row) * geometry->cell_size), height};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhMesh, mh_mesh_free)
