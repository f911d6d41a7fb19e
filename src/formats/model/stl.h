#pragma once

#include "mesh/mesh.h"

/* Binary STL, in the axes and units of `mesh`. */
GBytes *mh_encode_stl(const MhMesh *mesh);
