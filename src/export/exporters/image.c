/* A rendered view as a PNG. */
#include "export/exporters/exporters.h"

#include "base/i18n.h"
#include "export/common/memory-estimate.h"
#include "formats/image/png-writer.h"
#include "render/renderer.h"
#include "terrain/model/limits.h"

/* Default widths, in pixels. */
constexpr int MIN_ISOMETRIC_WIDTH = 800;
constexpr int PERSPECTIVE_WIDTH = 1920;

/* This width gives the map's diagonal about one pixel per sample. */
constexpr double ISOMETRIC_PIXELS_PER_SAMPLE = 1.5;
constexpr double ISOMETRIC_HEIGHT_RATIO = 0.625; /* height / width */

/* Derives an automatic width or height from the resolution. */
static void
resolve_image_size(MhExportOptions *options, const MhTerrainSpec *spec) {
  MhGridGeometry map =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, options->resolution);
  int width = options->view == MH_VIEW_TOP ? map.column_count
              : options->view == MH_VIEW_PERSPECTIVE
                  ? PERSPECTIVE_WIDTH
                  : CLAMP((int)((options->resolution - 1) * ISOMETRIC_PIXELS_PER_SAMPLE),
                          MIN_ISOMETRIC_WIDTH, MH_MAX_IMAGE_SIZE);
  int height = options->view == MH_VIEW_TOP           ? map.row_count
               : options->view == MH_VIEW_PERSPECTIVE ? width * 9 / 16
                                                      : (int)(width * ISOMETRIC_HEIGHT_RATIO);
  if (options->image_width && !options->image_height)
    height =
        (int)CLAMP(lround((double)height * options->image_width / width), 2, MH_MAX_IMAGE_SIZE);
  if (options->image_height && !options->image_width)
    width =
        (int)CLAMP(lround((double)width * options->image_height / height), 2, MH_MAX_IMAGE_SIZE);
  options->image_width = options->image_width ? options->image_width : width;
  options->image_height = options->image_height ? options->image_height : height;
}

/* The inverse: raises an automatic resolution to match the image size, which avoids blur. */
static void
resolve_resolution(MhExportOptions *options, const MhTerrainSpec *spec) {
  if (options->resolution || options->view == MH_VIEW_PERSPECTIVE ||
      !(options->image_width || options->image_height))
    return;
  double max_extent = mh_terrain_spec_get_max_extent(spec);
  double span_x = options->image_width ? options->image_width - 1 : HUGE_VAL;
  double span_y = options->image_height ? options->image_height - 1 : HUGE_VAL;
  double cell_count =
      options->view == MH_VIEW_TOP
          ? max_extent * fmin(span_x / spec->extent_x, span_y / spec->extent_y)
          : fmin(span_x, span_y / ISOMETRIC_HEIGHT_RATIO) / ISOMETRIC_PIXELS_PER_SAMPLE;
  options->resolution = (int)CLAMP(round(cell_count) + 1, spec->resolution, MH_MAX_RESOLUTION);
}

[[nodiscard]] static bool
plan_image(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  MhExportOptions *options = job->options;
  resolve_resolution(options, job->project->spec);
  options->resolution = mh_export_job_get_resolution(job);
  resolve_image_size(options, job->project->spec);
  g_ptr_array_add(output_paths, g_strdup(job->path));
  /* Lighting has a maximum resolution, and frees its buffers before the image is rendered. */
  constexpr double LIGHTING_BYTES = 24;
  constexpr double MAX_LIT_SAMPLES = MH_SHADOW_RESOLUTION_STILL * MH_SHADOW_RESOLUTION_STILL;
  MhGridGeometry map = mh_export_job_get_geometry(job);
  MhMemoryEstimate estimate = {
      .bytes_per_sample = MH_SCENE_BYTES + mh_export_job_estimate_river_bytes(job),
      .fixed_bytes =
          fmax(LIGHTING_BYTES * fmin((double)mh_grid_geometry_count_samples(&map), MAX_LIT_SAMPLES),
               (MH_GRID_BYTES + MH_PNG_BYTES) * options->image_width * options->image_height),
  };
  return mh_export_job_check_memory(job, estimate, error);
}

static MhImage *
render_view(const MhExportJob *job, const MhScene *scene, int width, int height) {
  MhCamera camera =
      mh_create_camera(scene, job->options->view, &job->options->viewpoint, width, height);
  MhRenderOptions render_options = *MH_FINAL_RENDER_OPTIONS;
  render_options.progress = job->progress;
  /* Pixels that coincide with samples need no antialiasing. */
  render_options.supersample =
      camera.kind != MH_VIEW_TOP || !mh_top_camera_is_aligned(&camera.top, scene);
  return mh_render_scene(scene, &camera, &render_options);
}

[[nodiscard]] static bool
write_image(MhExportJob *job, GError **error) {
  MhExportOptions *options = job->options;
  resolve_resolution(options, job->project->spec);
  g_autoptr(MhTerrain) terrain = mh_export_job_generate_raster_terrain(job, error);
  if (!terrain)
    return false;
  bool is_pixel_per_sample =
      options->view == MH_VIEW_TOP && !options->image_width && !options->image_height;
  g_autoptr(MhScene) scene =
      mh_export_job_create_scene(job, terrain,
                                 mh_export_job_is_preview(job) ? MH_SHADOW_RESOLUTION_EDITOR
                                 : is_pixel_per_sample         ? MH_SHADOW_RESOLUTION_MAP
                                                               : MH_SHADOW_RESOLUTION_STILL);
  resolve_image_size(options, terrain->spec);
  mh_export_report_add_entry(job->report, _("Pixels"), "%d × %d", options->image_width,
                             options->image_height);
  double reduction = mh_export_job_is_preview(job)
                         ? fmax(fmax((double)options->image_width / MH_PREVIEW_WIDTH,
                                     (double)options->image_height / MH_PREVIEW_HEIGHT),
                                1)
                         : 1;
  g_autoptr(MhImage) image =
      render_view(job, scene, MAX((int)(options->image_width / reduction), 2),
                  MAX((int)(options->image_height / reduction), 2));
  if (!mh_progress_report(job->progress, 0, error))
    return false;
  if (mh_export_job_is_preview(job))
    job->report->preview_image = g_steal_pointer(&image);
  MhPixelFormat pixel_format = options->view == MH_VIEW_PERSPECTIVE
                                   ? MH_PIXEL_FORMAT_RGB
                                   : MH_PIXEL_FORMAT_RGBA_PREMULTIPLIED;
  return mh_export_job_add_file(job, job->path,
                                image
                                    ? mh_encode_png_image(image, pixel_format, job->progress, error)
                                    : g_bytes_new(nullptr, 0),
                                error);
}

const MhExporter mh_image_exporter = {.plan = plan_image, .write = write_image};
