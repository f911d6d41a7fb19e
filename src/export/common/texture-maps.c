#include "export/common/texture-maps.h"

#include "base/parallel.h"
#include "export/common/memory-estimate.h"
#include "raster/pixel.h"
#include "raster/stencil.h"
#include "render/renderer.h"
#include "render/shading/materials.h"

/* Per sample, while the sky-view factor is computed. */
constexpr double OCCLUSION_BYTES = 18;

typedef struct {
  const MhLayer *layer;
  const MhGrid *grid;
  MhImage *image;
} QuantiseTaskData;

MH_VECTORISED static void
quantise_rows(int first_row, int end_row, void *data) {
  const QuantiseTaskData *task = data;
  const MhGridGeometry *geometry = &task->grid->geometry;
  size_t first = (size_t)first_row * (size_t)geometry->column_count;
  size_t end = (size_t)end_row * (size_t)geometry->column_count;
  const float *values = task->grid->samples;
  uint32_t *pixels = task->image->pixels;
  MhRange range = task->layer->range;
  if (task->layer->scale == MH_LAYER_SCALE_LINEAR) {
    float scale = 255 / (range.max - range.min);
#pragma omp simd
    for (size_t i = first; i < end; i++)
      pixels[i] = mh_pack_channel(mh_max((values[i] - range.min) * scale, 0), 0);
    return;
  }
  float min_area = range.min * (float)(mh_grid_geometry_get_extent_x(geometry) *
                                       mh_grid_geometry_get_extent_y(geometry));
  float log_range = logf(range.max / range.min);
  for (size_t i = first; i < end; i++)
    pixels[i] = values[i] > min_area
                    ? mh_pack_channel(255 * (logf(values[i] / min_area) / log_range), 0)
                    : 0;
}

MhImage *
mh_texture_quantise_layer(const MhLayer *layer, const MhGrid *grid) {
  MhImage *image =
      mh_image_new_uninitialised(grid->geometry.column_count, grid->geometry.row_count);
  mh_parallel_for_rows(image->height, image->width, quantise_rows,
                       &(QuantiseTaskData){layer, grid, image});
  return image;
}

static MhScene *
create_unlit_scene(const MhTerrain *terrain, MhAppearance appearance, MhMapStyle style) {
  appearance.style = style;
  appearance.show_shadows = appearance.show_contours = false;
  return mh_scene_new_for_terrain(terrain, &terrain->surface,
                                  (MhSceneOptions){&appearance, NAN, MH_SHADOW_RESOLUTION_STILL});
}

MhImage *
mh_texture_render_colour(const MhTerrain *terrain, const MhAppearance *appearance, int resolution) {
  g_autoptr(MhScene) scene = create_unlit_scene(terrain, *appearance, appearance->style);
  const MhGridGeometry *map = &scene->surface.heights->geometry;
  MhGridGeometry geometry = mh_grid_geometry_from_extent(
      mh_grid_geometry_get_extent_x(map), mh_grid_geometry_get_extent_y(map), resolution);
  MhCamera camera =
      mh_create_camera(scene, MH_VIEW_TOP, nullptr, geometry.column_count, geometry.row_count);
  /* The shorter side was rounded, and must not leave a border. */
  camera.top.pixel_size =
      mh_top_camera_is_aligned(&camera.top, scene) ? camera.top.pixel_size : geometry.cell_size;
  return mh_render_scene(scene, &camera, MH_BASIC_RENDER_OPTIONS(mh_shade_unlit));
}

/* R is grass, G rock and scree, B sand and A snow. Rounding the cumulative weights makes the
 * channels sum to exactly 255. */
static void
shade_splat(const MhShadingContext *context, const MhSurfaceSamples *samples, uint32_t *pixels) {
  MhMaterialWeights weights;
  mh_compute_material_weights(context, samples, &weights);
  for (int i = 0; i < samples->count; i++) {
    float snow = weights.snow[i] * (1 - samples->water_coverage[i]);
    float over_rock = mh_lerp(mh_max(weights.sand[i], samples->water_coverage[i]), 1, snow);
    float over_grass = mh_lerp(mh_lerp(weights.scree[i], 1, weights.rock[i]), 1, over_rock);
    uint32_t cumulative[] = {mh_pack_channel(255 * snow, 0), mh_pack_channel(255 * over_rock, 0),
                             mh_pack_channel(255 * over_grass, 0)};
    cumulative[1] = MAX(cumulative[1], cumulative[0]);
    cumulative[2] = MAX(cumulative[2], cumulative[1]);
    pixels[i] = cumulative[0] << 24 | (255 - cumulative[2]) << 16 |
                (cumulative[2] - cumulative[1]) << 8 | (cumulative[1] - cumulative[0]);
  }
}

static void
shade_forest(const MhShadingContext *context, const MhSurfaceSamples *samples, uint32_t *pixels) {
  MhMaterialWeights weights;
  mh_compute_material_weights(context, samples, &weights);
  for (int i = 0; i < samples->count; i++)
    pixels[i] = mh_pack_channel(255 * weights.forest[i], 0);
}

typedef struct {
  const MhGrid *heights;
  bool is_directx;
  MhImage *image;
} NormalTaskData;

static void
compute_normal_rows(int first_row, int end_row, void *data) {
  const NormalTaskData *task = data;
  float cell_size = (float)task->heights->geometry.cell_size;
  for (int row = first_row; row < end_row; row++) {
    MhRowStencil stencil = mh_grid_get_row_stencil(task->heights, row);
    uint32_t *pixels = task->image->pixels + (size_t)row * (size_t)task->image->width;
    for (int column = 0; column <= stencil.last_column; column++) {
      MhDifferences d = mh_row_stencil_get_differences(stencil, column);
      float gradient_x = d.dx / (cell_size * d.span_x);
      float gradient_y = d.dy / (cell_size * d.span_y);
      MhColour normal = {-gradient_x, task->is_directx ? -gradient_y : gradient_y, 1};
      float length = mh_hypot(1, mh_hypot(gradient_x, gradient_y));
      pixels[column] = MH_OPAQUE_ALPHA | mh_colour_pack(127.5F + normal * (127.5F / length));
    }
  }
}

static MhImage *
render_normals(const MhGrid *heights, const MhExportOptions *options) {
  bool is_directx = options->normal_convention == MH_NORMAL_CONVENTION_AUTO
                        ? options->engine == MH_ENGINE_UNREAL
                        : options->normal_convention == MH_NORMAL_CONVENTION_DIRECTX;
  MhImage *image =
      mh_image_new_uninitialised(heights->geometry.column_count, heights->geometry.row_count);
  mh_parallel_for_rows(image->height, image->width, compute_normal_rows,
                       &(NormalTaskData){heights, is_directx, image});
  return image;
}

static MhImage *
render_occlusion(const MhTerrain *terrain, const MhAppearance *appearance) {
  MhScene *scene = create_unlit_scene(terrain, *appearance, MH_STYLE_HYPSOMETRIC);
  g_autoptr(MhGrid) sky_view = mh_scene_compute_sky_view(scene, 0);
  mh_scene_unref(scene);
  MhImage *image = mh_image_new(sky_view->geometry.column_count, sky_view->geometry.row_count);
  mh_image_set_channel(image, sky_view, 0);
  return image;
}

MhImage *
mh_texture_render(MhTextureKind kind, const MhTerrain *terrain, const MhExportOptions *options) {
  const MhGrid *heights = terrain->surface.heights;
  if (kind == MH_TEXTURE_COLOUR)
    return mh_texture_render_colour(
        terrain, &options->appearance,
        MAX(heights->geometry.column_count, heights->geometry.row_count));
  if (kind == MH_TEXTURE_NORMAL)
    return render_normals(heights, options);
  if (kind == MH_TEXTURE_OCCLUSION)
    return render_occlusion(terrain, &options->appearance);
  g_assert(kind == MH_TEXTURE_SPLAT || kind == MH_TEXTURE_FOREST);
  g_autoptr(MhScene) scene = create_unlit_scene(terrain, options->appearance, MH_STYLE_NATURAL);
  return mh_render_map(
      scene, MH_BASIC_RENDER_OPTIONS(kind == MH_TEXTURE_SPLAT ? shade_splat : shade_forest));
}

MhPixelFormat
mh_texture_get_pixel_format(MhTextureKind kind) {
  if (kind == MH_TEXTURE_COLOUR || kind == MH_TEXTURE_NORMAL)
    return MH_PIXEL_FORMAT_RGB;
  return kind == MH_TEXTURE_SPLAT ? MH_PIXEL_FORMAT_RGBA_STRAIGHT : MH_PIXEL_FORMAT_GREY;
}

double
mh_texture_get_bytes_per_sample(const MhExportLayer *layer) {
  switch (layer->kind) {
  case MH_TEXTURE_FLOAT_LAYER:
    return fmax(layer->float_layer->peak_bytes_per_sample, 2 * MH_GRID_BYTES);
  case MH_TEXTURE_NORMAL:
    return MH_GRID_BYTES;
  case MH_TEXTURE_OCCLUSION:
    return OCCLUSION_BYTES;
  default:
    return MH_TEXTURE_SCENE_BYTES + MH_GRID_BYTES;
  }
}
