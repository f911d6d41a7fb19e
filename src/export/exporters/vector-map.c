/* Contours, coastlines and rivers as SVG. */
#include "export/exporters/exporters.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "export/common/memory-estimate.h"
#include "formats/image/svg-writer.h"
#include "raster/contour.h"
#include "terrain/layers/flow-layers.h"

constexpr int MAX_CONTOUR_LEVEL_COUNT = 2000;

[[nodiscard]] static bool
plan_vector_map(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  constexpr double PEAK_BYTES_PER_SAMPLE = 24; /* while rivers are extracted */
  g_ptr_array_add(output_paths, g_strdup(job->path));
  return mh_export_job_check_memory(
      job, (MhMemoryEstimate){.bytes_per_sample = PEAK_BYTES_PER_SAMPLE}, error);
}

typedef struct {
  const MhGrid *heights;
  double interval; /* m */
  int first_level, level_count;
  GArray **levels; /* the polylines of each level */
  MhProgress *progress;
} ContourTaskData;

static void
extract_level(int index, int, void *data) {
  const ContourTaskData *task = data;
  task->levels[index] = mh_polyline_array_new();
  if (mh_progress_report(task->progress, (double)index / task->level_count, nullptr))
    mh_extract_contours(task->levels[index], task->heights,
                        (float)((task->first_level + index) * task->interval), false);
}

/* Follows the water surface, so there are no contours under water. */
[[nodiscard]] static GArray *
extract_all_levels(const MhExportJob *job, const MhSurface *surface, GError **error) {
  g_autoptr(MhGrid) top_heights = mh_surface_compute_top_heights(surface, 0);
  MhRange range = mh_grid_compute_range(top_heights);
  double interval = job->options->appearance.contour_interval;
  int first_level = (int)floor(range.min / interval) + 1;
  int level_count = MAX((int)ceil(range.max / interval) - first_level, 0);
  if (level_count > MAX_CONTOUR_LEVEL_COUNT) {
    mh_set_failure(error, _("this contour interval gives %d levels; the limit is %d"), level_count,
                   MAX_CONTOUR_LEVEL_COUNT);
    return nullptr;
  }
  g_autofree GArray **levels = g_new0(GArray *, level_count + 1);
  mh_parallel_for(level_count, 1, extract_level,
                  &(ContourTaskData){.heights = top_heights,
                                     .interval = interval,
                                     .first_level = first_level,
                                     .level_count = level_count,
                                     .levels = levels,
                                     .progress = job->progress});
  GArray *contours = mh_polyline_array_new();
  for (int i = 0; i < level_count; i++) {
    gsize length = 0;
    g_autofree MhPolyline *lines = g_array_steal(levels[i], &length);
    g_array_append_vals(contours, lines, (guint)length);
    g_array_unref(levels[i]);
  }
  return contours;
}

[[nodiscard]] static bool
write_vector_map(MhExportJob *job, GError **error) {
  g_autoptr(MhTerrain) terrain = mh_export_job_generate_terrain(job, error);
  if (!terrain)
    return false;
  job->options->appearance.style = MH_STYLE_ATLAS;
  g_autoptr(MhScene) scene = mh_export_job_create_scene(job, terrain, MH_SHADOW_RESOLUTION_PREVIEW);
  g_auto(MhVectorMap) map = {.geometry = terrain->surface.heights->geometry,
                             .contour_interval = (float)job->options->appearance.contour_interval,
                             .contours = extract_all_levels(job, &terrain->surface, error)};
  if (!map.contours)
    return false;
  g_autoptr(MhGrid) depths = mh_surface_compute_water_depths(&terrain->surface);
  map.rivers = mh_terrain_extract_rivers(terrain, &scene->climate->channels[MH_FIELD_RUNOFF]);
  mh_extract_contours(map.coastlines = mh_polyline_array_new(), depths, 0, false);
  mh_extract_contours(map.water_polygons = mh_polyline_array_new(), depths, 0, true);
  mh_export_report_add_entry(job->report, _("Contours"), "%u", map.contours->len);
  mh_export_report_add_entry(job->report, _("Coastlines"), "%u", map.coastlines->len);
  mh_export_report_add_entry(job->report, _("Rivers"), "%u", map.rivers->len);
  mh_export_job_render_top_preview(job, scene);
  return mh_export_job_add_file(job, job->path, mh_encode_svg(&map), error);
}

const MhExporter mh_vector_map_exporter = {.plan = plan_vector_map, .write = write_vector_map};
