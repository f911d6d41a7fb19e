#include "export/common/tiled-raster.h"

#include "base/i18n.h"
#include "export/common/memory-estimate.h"
#include "export/common/paths.h"
#include "export/common/texture-maps.h"
#include "formats/image/png-writer.h"
#include "raster/pixel.h"

constexpr uint32_t BORDER_COLOUR = 0xFF8000;

static MhGridWindow
get_last_window(const MhTileLayout *layout) {
  return mh_tile_layout_get_window(layout, mh_tile_layout_count_tiles(layout) - 1);
}

bool
mh_tiled_raster_init(MhTiledRaster *raster, MhExportJob *job, GError **error) {
  raster->job = job;
  if (!mh_tile_layout_compute(job, &raster->layout, error))
    return false;
  raster->terrain = mh_export_job_generate_raster_terrain(job, error);
  if (!raster->terrain)
    return false;
  const MhTileLayout *layout = &raster->layout;
  const MhGridGeometry *map = &layout->geometry;
  MhGridWindow first = mh_tile_layout_get_window(layout, 0);
  MhGridWindow last = get_last_window(layout);
  if (layout->is_tiled)
    mh_export_report_add_entry(job->report, _("Tiles"), "%d × %d", layout->tile_column_count,
                               layout->tile_row_count);
  mh_export_report_add_entry(job->report, layout->is_tiled ? _("Tile size") : _("Grid size"),
                             "%d × %d", first.end_column, first.end_row);
  if (last.end_column > map->column_count || last.end_row > map->row_count)
    mh_export_report_add_entry(job->report, _("Padded from"), "%d × %d", map->column_count,
                               map->row_count);
  mh_export_report_add_entry(job->report, _("Spacing"), _("%.4g m"), map->cell_size);
  return true;
}

void
mh_tiled_raster_clear(MhTiledRaster *raster) {
  g_clear_pointer(&raster->terrain, mh_terrain_unref);
}

/* The fourth weight of a splat map is shown as white. */
static uint32_t
convert_to_rgb(uint32_t pixel, MhPixelFormat pixel_format) {
  constexpr uint32_t GREY_TO_RGB = 0x010101;
  if (pixel_format == MH_PIXEL_FORMAT_GREY)
    return (pixel & 0xFF) * GREY_TO_RGB;
  return pixel_format == MH_PIXEL_FORMAT_RGBA_STRAIGHT ? pixel + (pixel >> 24) * GREY_TO_RGB
                                                       : pixel;
}

static bool
is_on_tile_border(int position, int image_size, float tile_stride) {
  return position > 2 && position < image_size - 3 && fmodf((float)position, tile_stride) < 2;
}

void
mh_tiled_raster_set_preview(const MhTiledRaster *raster, const MhImage *image,
                            MhPixelFormat pixel_format) {
  const MhTileLayout *layout = &raster->layout;
  MhGridWindow last = get_last_window(layout);
  /* Samples per pixel, with 2× supersampling. */
  float step =
      mh_max((float)last.end_column / MH_PREVIEW_WIDTH, (float)last.end_row / MH_PREVIEW_HEIGHT) /
      2;
  g_autoptr(MhImage) supersampled = mh_image_new(MAX((int)((float)last.end_column / step), 2),
                                                 MAX((int)((float)last.end_row / step), 2));
  MhGridGeometry source = {.column_count = image->width, .row_count = image->height};
  float pixels_per_sample = (float)(image->width - 1) / (float)(layout->geometry.column_count - 1);
  float tile_stride = (float)layout->stride / step;
  for (int y = 0; y < supersampled->height; y++)
    for (int x = 0; x < supersampled->width; x++) {
      uint32_t pixel = mh_interpolate_pixels(
          image->pixels, mh_compute_bilinear_weights(&source, (float)x * step * pixels_per_sample,
                                                     (float)y * step * pixels_per_sample));
      bool is_border = is_on_tile_border(x, supersampled->width, tile_stride) ||
                       is_on_tile_border(y, supersampled->height, tile_stride);
      supersampled->pixels[y * supersampled->width + x] =
          MH_OPAQUE_ALPHA | (is_border ? BORDER_COLOUR : convert_to_rgb(pixel, pixel_format));
    }
  raster->job->report->preview_image = mh_image_downsample_2x(supersampled);
}

static char *
build_tile_path(const MhExportJob *job, const MhTileLayout *layout, const MhExportLayer *layer,
                bool is_main_output, int tile) {
  g_autofree char *path =
      is_main_output ? g_strdup(job->path) : mh_export_build_layer_path(job->path, layer->name);
  return mh_tile_layout_build_path(layout, path, tile);
}

double
mh_tiled_raster_plan_layers(const MhExportJob *job, const MhTileLayout *layout,
                            const GPtrArray *layers, bool is_main_output, GPtrArray *output_paths) {
  double encoding_bytes =
      MH_GRID_BYTES + mh_tile_layout_get_tile_fraction(layout) * (MH_GRID_BYTES + MH_PNG_BYTES);
  double peak_bytes = 0;
  int flow_layer_count = 0;
  for (guint i = 0; i < layers->len; i++) {
    const MhExportLayer *layer = layers->pdata[i];
    for (int tile = 0; tile < mh_tile_layout_count_tiles(layout); tile++)
      g_ptr_array_add(output_paths, build_tile_path(job, layout, layer, is_main_output, tile));
    bool has_rivers = layer->kind == MH_TEXTURE_COLOUR || layer->kind == MH_TEXTURE_SPLAT ||
                      layer->kind == MH_TEXTURE_FOREST;
    double river_bytes = has_rivers ? mh_export_job_estimate_river_bytes(job) : 0;
    peak_bytes = fmax(peak_bytes,
                      fmax(mh_texture_get_bytes_per_sample(layer) + river_bytes, encoding_bytes));
    flow_layer_count += layer->float_layer && layer->float_layer->uses_flow_graph;
  }
  /* A shared flow graph stays cached while the layers between its users are encoded. */
  return flow_layer_count > 1 ? fmax(peak_bytes, MH_FLOW_GRAPH_BYTES_PER_SAMPLE + encoding_bytes)
                              : peak_bytes;
}

/* Leaves in `cache` only what the layers after `index` need. */
static MhImage *
create_layer_image(const MhTiledRaster *raster, MhLayerCache *cache, const GPtrArray *layers,
                   guint index) {
  const MhExportLayer *layer = layers->pdata[index];
  if (!layer->float_layer)
    return mh_texture_render(layer->kind, raster->terrain, raster->job->options);
  g_autoptr(MhGrid) grid = mh_grid_ref(mh_layer_cache_get_grid(cache, layer->float_layer));
  g_autoptr(GPtrArray) pending_layers = g_ptr_array_new();
  for (guint i = index + 1; i < layers->len; i++) {
    const MhExportLayer *pending = layers->pdata[i];
    if (pending->float_layer)
      g_ptr_array_add(pending_layers, (gpointer)pending->float_layer);
  }
  mh_layer_cache_evict_unused(cache, pending_layers);
  return mh_texture_quantise_layer(layer->float_layer, grid);
}

[[nodiscard]] static GBytes *
encode_tile(const MhTiledRaster *raster, const MhImage *image, MhPixelFormat pixel_format, int tile,
            GError **error) {
  if (mh_export_job_is_dry_run(raster->job))
    return g_bytes_new(nullptr, 0);
  g_autoptr(MhImage) cropped =
      mh_image_crop(image, mh_tile_layout_get_window(&raster->layout, tile));
  return mh_encode_png_image(cropped, pixel_format, raster->job->progress, error);
}

bool
mh_tiled_raster_write_layers(const MhTiledRaster *raster, const GPtrArray *layers,
                             bool is_main_output, GError **error) {
  MhExportJob *job = raster->job;
  bool is_previewed = is_main_output && mh_export_job_is_preview(job);
  g_autoptr(MhLayerCache) cache = mh_layer_cache_new(
      raster->terrain, mh_appearance_get_climate_params(&job->options->appearance));
  for (guint i = 0; i < layers->len; i++) {
    const MhExportLayer *layer = layers->pdata[i];
    MhPixelFormat pixel_format = mh_texture_get_pixel_format(layer->kind);
    g_autoptr(MhImage) image = is_previewed || !mh_export_job_is_dry_run(job)
                                   ? create_layer_image(raster, cache, layers, i)
                                   : nullptr;
    if (is_previewed)
      mh_tiled_raster_set_preview(raster, image, pixel_format);
    for (int tile = 0; tile < mh_tile_layout_count_tiles(&raster->layout); tile++) {
      g_autofree char *path = build_tile_path(job, &raster->layout, layer, is_main_output, tile);
      if (!mh_export_job_add_file(job, path, encode_tile(raster, image, pixel_format, tile, error),
                                  error))
        return false;
    }
  }
  return true;
}
