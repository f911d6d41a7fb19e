/* Wavefront OBJ and its material library. File names must contain no whitespace. */
#pragma once

#include "formats/model/textured-mesh.h"

GBytes *mh_encode_obj(const MhTexturedMesh *textured_mesh, const char *material_file);
GBytes *mh_encode_mtl(const char *texture_file);
