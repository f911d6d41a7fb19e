#include "export/common/triangulation.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/memory-check.h"
#include "mesh/tin.h"

int
mh_export_get_min_face_count(bool is_solid) {
  return is_solid ? 2 + 4 * MH_FACES_PER_BOUNDARY_EDGE : 2;
}

void
mh_export_job_resolve_max_error(MhExportJob *job, double default_error) {
  constexpr double MIN_DEFAULT_ERROR = 1e-3; /* m */
  MhExportOptions *options = job->options;
  options->max_error = mh_value_or(
      options->max_error, options->max_triangle_count
                              ? 0
                              : mh_round_to_2_digits(fmax(default_error, MIN_DEFAULT_ERROR)));
}

/* Peak resident memory, with the encoded file. */
static double
get_bytes_per_face(const MhExportJob *job) {
  return mh_export_job_has_extension(job, ".obj") ? 120 : 80;
}

static int
get_triangle_budget(const MhExportOptions *options) {
  return options->max_triangle_count ? options->max_triangle_count : MH_MAX_TRIANGLES;
}

/* A lower bound: a sample that deviates from the line between its neighbours by more than twice
 * `max_error` has a mesh edge beside it. */
static double
estimate_face_count(const MhGrid *heights, double max_error) {
  constexpr int ROW_STEP = 16;
  double bend_count = 0;
  for (int row = 0; row < heights->geometry.row_count; row += ROW_STEP) {
    const float *samples = mh_grid_get_row(heights, row);
    for (int i = 1; i + 1 < heights->geometry.column_count; i++)
      bend_count += fabsf((samples[i - 1] + samples[i + 1]) / 2 - samples[i]) > 2 * max_error;
  }
  return bend_count * MIN(ROW_STEP, heights->geometry.row_count);
}

MhMesh *
mh_export_job_triangulate(MhExportJob *job, const MhGrid *heights, bool is_solid, int tile_count,
                          float *achieved_error, GError **error) {
  const MhExportOptions *options = job->options;
  int min_face_count = tile_count * mh_export_get_min_face_count(is_solid);
  if (options->max_triangle_count && options->max_triangle_count < min_face_count) {
    mh_set_usage_error(error, _("--triangles must be at least %d"), min_face_count);
    return nullptr;
  }
  MhTinLimits limits = {options->max_error, get_triangle_budget(options) / tile_count, is_solid};
  double face_count = fmin(estimate_face_count(heights, limits.max_error), limits.max_faces);
  if (!mh_memory_check_available(face_count * get_bytes_per_face(job), error))
    return nullptr;
  g_autoptr(MhMesh) mesh = mh_mesh_new_tin(heights, limits, achieved_error, job->progress, error);
  if (mesh && !options->max_triangle_count && *achieved_error > limits.max_error &&
      mesh->face_count > 0.9 * limits.max_faces) {
    mh_set_failure(error, _("this --max-error needs more than %d million triangles"),
                   MH_MAX_TRIANGLES / 1000000);
    return nullptr;
  }
  return g_steal_pointer(&mesh);
}

double
mh_export_job_estimate_mesh_bytes(const MhExportJob *job, int tile_count) {
  const MhExportOptions *options = job->options;
  if (options->max_error != 0 && !(options->max_triangle_count && isnan(options->max_error)))
    return 0;
  MhGridGeometry geometry = mh_export_job_get_geometry(job);
  return fmin((double)mh_grid_geometry_count_samples(&geometry), get_triangle_budget(options)) /
         tile_count * get_bytes_per_face(job);
}
