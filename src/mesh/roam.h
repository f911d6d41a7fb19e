/* A view-dependent bintree mesh (ROAM). Diamonds are split where their screen-space error is
 * largest and merged where it is smallest. Each vertex morphs from and to the edge that it splits.
 */
#pragma once

#include "mesh/mesh.h"
#include "mesh/roam-errors.h"

typedef struct MhRoam MhRoam;

/* Coordinates in m: east and south of the map's north-west corner, and up with exaggeration. */
typedef struct {
  MhVertex eye, forward; /* `forward` is a unit vector. */
  float focal_length;    /* In pixels. */
  float half_diagonal;   /* Of the viewport, in pixels. */
  float error_tolerance; /* In pixels; smaller errors cause no split. */
  int max_triangles;
} MhLodView;

typedef struct {
  int vertex_count, triangle_count;
  MhVertex *vertices;
  guint32 *indices;   /* Three per triangle. */
  float max_error;    /* Upper bound in pixels, once morphing has finished. */
  bool has_converged; /* Whether another update would change nothing. */
} MhRoamMesh;

/* Duration of a vertex morph, in s. */
constexpr float MH_MORPH_DURATION = 0.2F;

/* Both take ownership of `errors`. A replacement must have the same `cell_count`; splits persist.
 */
MhRoam *mh_roam_new(MhRoamErrors *errors);
void mh_roam_set_errors(MhRoam *roam, MhRoamErrors *errors);
void mh_roam_free(MhRoam *roam);

/* Advances by `elapsed_seconds`. `roam` owns the mesh, which is valid until the next update. */
const MhRoamMesh *mh_roam_update(MhRoam *roam, const MhLodView *view, float elapsed_seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhRoam, mh_roam_free)
