/* A triangulated irregular network (TIN) that approximates a grid with few triangles. */
#pragma once

#include "base/progress.h"
#include "mesh/mesh.h"

/* Refinement stops at whichever of the two limits is reached first. */
typedef struct {
  double max_error; /* Vertical, in m, at any sample. */
  int max_faces;
  bool is_solid; /* Whether `max_faces` includes the faces of mh_mesh_add_base(). */
} MhTinLimits;

/* `max_error` receives the largest error in m at any sample. Returns nullptr if cancelled. */
[[nodiscard]] MhMesh *mh_mesh_new_tin(const MhGrid *heights, MhTinLimits limits, float *max_error,
                                      MhProgress *progress, GError **error);
