#include "export/common/memory-estimate.h"

#include "base/memory-check.h"
#include "terrain/generate/generator.h"

/* Per sample, while flow is routed over a finished terrain. */
constexpr double ROUTING_BYTES = 13;

/* A generated terrain. With erosion, it also keeps its water grids and its last level. */
static double
estimate_terrain_bytes(const MhTerrainSpec *spec, int resolution) {
  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, resolution);
  bool is_eroded = spec->method == MH_METHOD_ERODED && spec->erosion > 0;
  return (double)mh_grid_geometry_count_samples(&geometry) * (is_eroded ? 15 : 5);
}

double
mh_export_job_estimate_river_bytes(const MhExportJob *job) {
  return mh_climate_may_limit_runoff(job->project->spec, job->options->appearance.climate)
             ? ROUTING_BYTES
             : 0;
}

bool
mh_export_job_check_memory(const MhExportJob *job, MhMemoryEstimate estimate, GError **error) {
  const MhProject *project = job->project;
  const MhTerrainSpec *spec = project->spec;
  int resolution = mh_export_job_get_resolution(job);
  MhGridGeometry geometry = mh_export_job_get_geometry(job);
  double sculpted_bytes = project->edit_state.sculpt_layer ? MH_GRID_BYTES : 0;
  double bytes = (double)mh_grid_geometry_count_samples(&geometry) *
                     (estimate.bytes_per_sample + sculpted_bytes) +
                 estimate.fixed_bytes +
                 (project->terrain ? 0 : estimate_terrain_bytes(spec, spec->resolution)) +
                 (resolution == spec->resolution ? 0 : estimate_terrain_bytes(spec, resolution));
  /* Generation has a separate peak, which ends before the exporter allocates. */
  return mh_memory_check_available(bytes, error) &&
         (resolution <= spec->resolution || mh_terrain_check_memory(spec, resolution, 0, error));
}

bool
mh_export_plan_scene(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  g_ptr_array_add(output_paths, g_strdup(job->path));
  return mh_export_job_check_memory(
      job,
      (MhMemoryEstimate){.bytes_per_sample =
                             MH_SCENE_BYTES + mh_export_job_estimate_river_bytes(job)},
      error);
}
