/* Adaptive meshing under the options `max_error` and `triangles`, for models and prints. */
#pragma once

#include "export/common/job.h"
#include "mesh/mesh.h"

/* The faces of the smallest mesh: two triangles, with or without a base. */
int mh_export_get_min_face_count(bool is_solid);

/* Sets an automatic `max_error` to `default_error` in m, or to 0 if there is a triangle budget. */
void mh_export_job_resolve_max_error(MhExportJob *job, double default_error);

/* Meshes one of `tile_count` tiles, which share the triangle budget equally. `achieved_error`
 * receives the largest vertical error, in m. */
[[nodiscard]] MhMesh *mh_export_job_triangulate(MhExportJob *job, const MhGrid *heights,
                                                bool is_solid, int tile_count,
                                                float *achieved_error, GError **error);

/* Bytes for the mesh of one of `tile_count` tiles, or 0 if its size depends on the terrain. */
double mh_export_job_estimate_mesh_bytes(const MhExportJob *job, int tile_count);
