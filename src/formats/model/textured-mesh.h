/* A textured mesh with the axes of glTF and OBJ: x east, y up and z south. */
#pragma once

#include "mesh/mesh.h"
#include "raster/polyline.h"

typedef struct {
  const MhMesh *mesh; /* Supplies the faces. */
  MhVertex *positions, *normals;
  MhPoint *uvs; /* In [0, 1], from the north-west corner. */
} MhTexturedMesh;

/* Borrows `mesh`. The centres of the outermost texels lie on the edges of the map. */
MhTexturedMesh mh_textured_mesh_create(const MhMesh *mesh, int texture_width, int texture_height);
void mh_textured_mesh_clear(MhTexturedMesh *textured_mesh);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhTexturedMesh, mh_textured_mesh_clear)
