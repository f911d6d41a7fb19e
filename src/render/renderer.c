/* Renders in bands, so that the output image is the only large allocation. */
#include "render/renderer.h"

#include "base/parallel.h"
#include "render/shading/atmosphere.h"
#include "render/vegetation/tree-renderer.h"

#include <string.h>

/* Band sizes in pixels. Bands with trees are wide, since a tree on a boundary is drawn twice. */
static constexpr int TOP_BAND_HEIGHT = 8;
static constexpr int NARROW_BAND_WIDTH = 32;
static constexpr int WIDE_BAND_WIDTH = 96;

/* Multiplier of the isometric ray step in a draft. One image row spans two pixel sizes of flat
 * terrain, so little detail is lost. */
static constexpr float DRAFT_STEP_FACTOR = 2;

typedef struct {
  MhCamera camera; /* At twice the resolution when supersampling. */
  MhProjection projection;
  MhShadingContext context;
  MhRenderOptions options;
  MhAtmosphere atmosphere;
  const MhMaxMipmap *max_mipmap;       /* nullptr without perspective. */
  const MhTreeRenderer *tree_renderer; /* nullptr without trees. */
  MhImage *image;
  int started_line_count; /* Atomic. */
} RenderTaskData;

/* Returns the pixel size in m at hit `i`, truncated to two mantissa bits so that adjacent pixels
 * have the same value. */
static float
get_quantised_pixel_size(const MhProjection *projection, const MhHitBuffer *hits, int i) {
  union {
    float value;
    uint32_t bits;
  } pixel_size = {1 / mh_project_point(projection, hits->x[i], hits->y[i], hits->z[i]).scale};
  pixel_size.bits &= 0xFFE00000;
  return pixel_size.value;
}

/* Shades the span at the start of `hits`, and returns its length. */
static int
shade_span(const RenderTaskData *task, MhHitBuffer hits, int count, uint32_t *pixels) {
  MhSurfaceSamples samples;
  const MhHitKind *first_miss =
      memchr(hits.kinds, MH_HIT_NONE, (size_t)MIN(count, MH_MAX_SPAN_LENGTH));
  samples.count = first_miss ? (int)(first_miss - hits.kinds) : MIN(count, MH_MAX_SPAN_LENGTH);
  samples.hits = hits;
  MhShadingContext context = task->context;
  if (task->projection.has_perspective) {
    int length = 1;
    context.pixel_size = get_quantised_pixel_size(&task->projection, &hits, 0);
    context.level = mh_scene_select_level(context.scene, context.pixel_size);
    while (length < samples.count &&
           get_quantised_pixel_size(&task->projection, &hits, length) == context.pixel_size)
      length++;
    samples.count = length;
  }
  mh_sample_surface(&context, &samples);
  task->options.shade_func(&context, &samples, pixels);
  if (task->options.has_atmosphere)
    mh_atmosphere_apply_fog(&task->atmosphere, &task->projection, &samples, pixels);
  return samples.count;
}

/* `column` and `row` are the image coordinates of the first pixel, used for the sky. */
static void
shade_line(const RenderTaskData *task, MhHitBuffer hits, int count, int column, int row,
           uint32_t *pixels) {
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && hits.kinds[end] == MH_HIT_NONE)
      pixels[end++] = 0;
    if (end == first)
      end += shade_span(task, mh_hit_buffer_get_slice(&hits, (size_t)first), count - first,
                        pixels + first);
    else if (task->options.has_atmosphere)
      mh_atmosphere_draw_sky(&task->atmosphere, &task->projection, column + first, row, end - first,
                             pixels + first);
  }
}

void
mh_shade_hits(const MhShadingContext *context, MhShadeFunc shade_func, MhHitBuffer hits,
              MhImage *image) {
  shade_line(&(RenderTaskData){.context = *context, .options.shade_func = shade_func}, hits,
             image->width * image->height, 0, 0, image->pixels);
}

static void
render_window(const RenderTaskData *task, MhGridWindow window, MhImage *band) {
  const MhScene *scene = task->context.scene;
  size_t count = (size_t)band->width * (size_t)band->height;
  g_auto(MhHitBuffer) hits = mh_hit_buffer_create(count, task->tree_renderer != nullptr);
  if (task->camera.kind == MH_VIEW_TOP)
    mh_top_cast_rays(scene, &task->camera.top, window, &hits);
  else if (task->camera.kind == MH_VIEW_ISOMETRIC)
    mh_iso_cast_rays(&task->context, &task->camera.iso, window, &hits);
  else
    mh_perspective_cast_rays(scene, task->max_mipmap, &task->projection, window, &hits);
  if (task->tree_renderer)
    mh_tree_renderer_cast_shadows(task->tree_renderer, window, &hits);

  /* An isometric band is shaded as one line, for longer spans. */
  int line_length = task->camera.kind == MH_VIEW_ISOMETRIC ? (int)count : band->width;
  for (size_t first = 0; first < count; first += (size_t)line_length)
    shade_line(task, mh_hit_buffer_get_slice(&hits, first), line_length, window.column,
               window.row + (int)first / line_length, band->pixels + first);
  if (task->tree_renderer)
    mh_tree_renderer_draw_trees(task->tree_renderer,
                                task->options.has_atmosphere ? &task->atmosphere : nullptr, window,
                                &hits, band->pixels);
}

/* Bands are rows in the top view, to match the grids' memory layout, and otherwise columns. */
static void
render_band(int first, int end, void *data) {
  RenderTaskData *task = data;
  const MhProjection *projection = &task->projection;
  MhImage *image = task->image;
  bool is_top = task->camera.kind == MH_VIEW_TOP;
  if (mh_render_should_stop(&task->options, task->context.scene))
    return;
  /* Cancellation is detected by mh_render_should_stop(). */
  (void)mh_progress_report(task->options.progress,
                           (double)g_atomic_int_add(&task->started_line_count, end - first) /
                               (is_top ? projection->height : projection->width),
                           nullptr);
  MhGridWindow window = is_top ? (MhGridWindow){0, first, projection->width, end}
                               : (MhGridWindow){first, 0, end, projection->height};
  int scale = task->options.supersample ? 2 : 1;
  uint32_t *destination =
      image->pixels + (size_t)(window.row / scale) * (size_t)image->width + window.column / scale;
  if (is_top && scale == 1) {
    render_window(task, window, &(MhImage){image->width, end - first, destination});
    return;
  }
  g_autoptr(MhImage) band =
      mh_image_new_uninitialised(window.end_column - window.column, window.end_row - window.row);
  render_window(task, window, band);
  g_autoptr(MhImage) downsampled = scale == 2 ? mh_image_downsample_2x(band) : nullptr;
  const MhImage *result = downsampled ? downsampled : band;
  for (size_t row = 0; row < (size_t)result->height; row++)
    memcpy(destination + row * (size_t)image->width, result->pixels + row * (size_t)result->width,
           (size_t)result->width * sizeof *destination);
}

MhImage *
mh_render_scene(const MhScene *scene, const MhCamera *camera, const MhRenderOptions *options) {
  MhProjection projection = mh_camera_get_projection(camera, scene);
  g_autoptr(MhImage) image = mh_image_new_uninitialised(projection.width, projection.height);
  RenderTaskData task = {.camera = *camera,
                         .options = *options,
                         .atmosphere = mh_compute_atmosphere(scene),
                         .image = image};
  /* A large image is viewed from further away or at a higher pixel density. */
  float line_width =
      mh_clamp(sqrtf((float)projection.width * (float)projection.height) / 900, 0.9F, 2);
  if (options->supersample)
    mh_camera_double_resolution(&task.camera);
  projection = task.projection = mh_camera_get_projection(&task.camera, scene);
  task.options.has_atmosphere &= projection.has_perspective;
  task.context = mh_create_shading_context(scene, 1 / projection.scale);
  if (options->is_draft && camera->kind == MH_VIEW_ISOMETRIC) {
    task.context.ray_step *= DRAFT_STEP_FACTOR;
    task.context.level = mh_scene_select_level(scene, task.context.ray_step);
  }
  task.context.is_draft = options->is_draft;
  task.context.line_width = line_width * (options->supersample ? 1.6F : 1);
  task.context.is_aligned =
      camera->kind == MH_VIEW_TOP && mh_top_camera_is_aligned(&task.camera.top, scene);

  g_autoptr(MhMaxMipmap) max_mipmap =
      projection.has_perspective ? mh_max_mipmap_new(scene) : nullptr;
  g_autoptr(MhTreeRenderer) tree_renderer =
      options->has_trees ? mh_tree_renderer_new(scene, &projection, options) : nullptr;
  task.max_mipmap = max_mipmap;
  task.tree_renderer = tree_renderer;
  int band_size = tree_renderer || max_mipmap   ? WIDE_BAND_WIDTH
                  : camera->kind == MH_VIEW_TOP ? TOP_BAND_HEIGHT
                                                : NARROW_BAND_WIDTH;
  mh_parallel_for(camera->kind == MH_VIEW_TOP ? projection.height : projection.width, band_size,
                  render_band, &task);
  return mh_render_should_stop(options, scene) ? nullptr : g_steal_pointer(&image);
}

MhImage *
mh_render_map(const MhScene *scene, const MhRenderOptions *options) {
  const MhGridGeometry *geometry = &scene->surface.heights->geometry;
  return mh_render_scene(
      scene,
      &(MhCamera){MH_VIEW_TOP, .top = mh_top_camera_fit_scene(scene, geometry->column_count,
                                                              geometry->row_count)},
      options);
}
