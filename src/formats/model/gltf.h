#pragma once

#include "formats/model/textured-mesh.h"

/* Binary glTF 2.0, with `png` embedded as the texture. */
GBytes *mh_encode_glb(const MhTexturedMesh *textured_mesh, GBytes *png);
