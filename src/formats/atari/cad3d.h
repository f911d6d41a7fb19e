/* CAD-3D object files. Each mesh must be in CAD-3D's units and within the limits below. */
#pragma once

#include "mesh/mesh.h"

#include <stdint.h>

constexpr int MH_CAD3D_WORLD_LIMIT = 45; /* Maximum magnitude of a coordinate. */

/* The limits of version 1.0 are unknown, so these are the largest counts that Creation! wrote. */
constexpr int MH_3D_MAX_VERTICES = 6400;
constexpr int MH_3D_MAX_FACES = 12482;

constexpr int MH_3D2_MAX_VERTICES = 15000;
constexpr int MH_3D2_MAX_FACES = 30000;

/* The object's `name` has at most 8 characters. */
GBytes *mh_encode_3d(const MhMesh *mesh, const char *name);
GBytes *mh_encode_3d2(const MhMesh *mesh, const char *name, bool by_altitude);

/* Returns the palette colour of each face under full illumination. */
uint16_t *mh_cad3d_dup_face_colours(const MhMesh *mesh, bool by_altitude);

/* Converts to Motorola Fast Floating Point. */
uint32_t mh_encode_ffp(float value);
