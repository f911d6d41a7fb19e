/* Heightmaps, whole or in tiles, with their sidecars and extra layers. */
#include "export/exporters/exporters.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "export/common/engine-parameters.h"
#include "export/common/memory-estimate.h"
#include "export/common/tiled-raster.h"
#include "formats/gdal/loader.h"
#include "formats/heightmap/exr-writer.h"
#include "formats/heightmap/raw-writer.h"
#include "formats/image/png-writer.h"
#include "raster/resample.h"

typedef struct {
  const char *extension;
  GBytes *(*encode)(const MhTiledRaster *raster, const MhGrid *tile, GError **error);
  double bytes_per_sample; /* peak memory of `encode` */
  bool is_float;           /* holds metres, rather than 16-bit fractions of the height range */
  bool is_georeferenced;   /* and so needs no sidecar */
  bool needs_unreal_json;  /* Unreal reads the size of hills.raw or hills.r16 from hills.json */
} Encoding;

static MhRange
get_height_range(const MhExportJob *job) {
  return (MhRange){(float)job->options->min_height, (float)job->options->max_height};
}

[[nodiscard]] static GBytes *
encode_png(const MhTiledRaster *raster, const MhGrid *tile, GError **error) {
  return mh_encode_png_heights(tile, get_height_range(raster->job), raster->job->progress, error);
}

static GBytes *
encode_r16(const MhTiledRaster *raster, const MhGrid *tile, GError **) {
  return mh_encode_r16(tile, get_height_range(raster->job));
}

[[nodiscard]] static GBytes *
encode_exr(const MhTiledRaster *, const MhGrid *tile, GError **error) {
  return mh_encode_exr(tile, error);
}

static GBytes *
encode_r32(const MhTiledRaster *, const MhGrid *tile, GError **) {
  return mh_encode_r32(tile);
}

[[nodiscard]] static GBytes *
encode_geotiff(const MhTiledRaster *raster, const MhGrid *tile, GError **error) {
  const MhBaseDem *dem = raster->terrain->spec->base_dem;
  const MhSurface *surface = &raster->terrain->surface;
  const double local_transform[] = {
      0, 1, 0, mh_grid_geometry_get_extent_y(&surface->heights->geometry), 0, -1};
  const double *t = dem ? dem->geotransform : local_transform;
  /* Samples are points, whereas a GeoTIFF's origin is the corner of the first sample's cell. */
  double cell_size = tile->geometry.cell_size;
  double x = tile->geometry.origin_x - cell_size / 2;
  double y = tile->geometry.origin_y - cell_size / 2;
  MhGeoTiff tiff = {.heights = tile,
                    .geotransform = {t[0] + t[1] * x + t[2] * y, t[1] * cell_size, t[2] * cell_size,
                                     t[3] + t[4] * x + t[5] * y, t[4] * cell_size,
                                     t[5] * cell_size},
                    .crs = dem ? dem->crs : MH_LOCAL_CRS,
                    .sea_level = surface->sea_level};
  const MhGdalCodec *gdal = mh_gdal_get_codec(error);
  return gdal ? gdal->encode_geotiff(&tiff, error) : nullptr;
}

static const Encoding ENCODINGS[] = {
    {".png", encode_png, .bytes_per_sample = MH_PNG_BYTES},
    {".raw", encode_r16, .bytes_per_sample = sizeof(uint16_t), .needs_unreal_json = true},
    {".r16", encode_r16, .bytes_per_sample = sizeof(uint16_t), .needs_unreal_json = true},
    {".exr", encode_exr, .bytes_per_sample = 3 * MH_GRID_BYTES, .is_float = true},
    {".r32", encode_r32, .bytes_per_sample = 0, .is_float = true},
    {".tif", encode_geotiff, .bytes_per_sample = MH_GRID_BYTES, .is_float = true,
     .is_georeferenced = true},
};

static const Encoding *
get_encoding(const MhExportJob *job) {
  for (size_t i = 0; i < G_N_ELEMENTS(ENCODINGS); i++)
    if (mh_export_job_has_extension(job, ENCODINGS[i].extension))
      return &ENCODINGS[i];
  g_assert_not_reached();
}

/* Returns nullptr if the export has no such file. */
static char *
build_unreal_json_path(const MhExportJob *job, const char *tile_path) {
  return job->options->engine == MH_ENGINE_UNREAL && get_encoding(job)->needs_unreal_json
             ? mh_path_replace_extension(tile_path, ".json")
             : nullptr;
}

[[nodiscard]] static bool
plan_heightmap(MhExportJob *job, GPtrArray *output_paths, GError **error) {
  const Encoding *encoding = get_encoding(job);
  MhTileLayout layout;
  if (!mh_tile_layout_compute(job, &layout, error))
    return false;
  for (int tile = 0; tile < mh_tile_layout_count_tiles(&layout); tile++) {
    char *path = mh_tile_layout_build_path(&layout, job->path, tile);
    char *unreal_path = build_unreal_json_path(job, path);
    g_ptr_array_add(output_paths, path);
    if (!encoding->is_georeferenced)
      g_ptr_array_add(output_paths, mh_sidecar_dup_path(path));
    if (unreal_path)
      g_ptr_array_add(output_paths, unreal_path);
  }
  /* A tile is copied out of the map, unless it is the map, and encoded in memory. */
  double fraction = mh_tile_layout_get_tile_fraction(&layout);
  bool is_copied = fraction != 1 || layout.engine == MH_ENGINE_UNITY;
  double tile_bytes = fraction * (is_copied * MH_GRID_BYTES + encoding->bytes_per_sample);
  g_autoptr(GPtrArray) layers = mh_export_options_list_extra_layers(job->options);
  double layer_bytes = mh_tiled_raster_plan_layers(job, &layout, layers, false, output_paths);
  return mh_export_job_check_memory(
      job, (MhMemoryEstimate){.bytes_per_sample = fmax(tile_bytes, layer_bytes)}, error);
}

[[nodiscard]] static bool
resolve_height_range(const MhTiledRaster *raster, GError **error) {
  MhExportOptions *options = raster->job->options;
  bool is_float = get_encoding(raster->job)->is_float;
  MhRange heights = mh_grid_compute_range(raster->terrain->surface.heights);
  double min_height = heights.min;
  /* Quantising a flat map needs a non-empty range too. */
  double max_height = heights.max + (heights.max == heights.min && !is_float ? 1.0 : 0);
  /* Round numbers are easier to type into an engine, and survive small edits of the terrain. */
  if (options->engine != MH_ENGINE_NONE && !is_float) {
    double step = pow(10, floor(log10((max_height - min_height) / 50)));
    min_height = floor(min_height / step) * step;
    max_height = ceil(max_height / step) * step;
  }
  options->min_height = mh_value_or(options->min_height, min_height);
  options->max_height = mh_value_or(options->max_height, max_height);
  MhRange range = get_height_range(raster->job);
  if (range.min <= heights.min && range.max >= heights.max && (is_float || range.max > range.min))
    return true;
  mh_set_failure(
      error,
      _("the terrain spans %.2f to %.2f m, which is outside the range of --min-height and --max-height"),
      heights.min, heights.max);
  return false;
}

static void
render_preview(const MhTiledRaster *raster) {
  const MhGridGeometry *map = &raster->layout.geometry;
  MhRange range = get_height_range(raster->job);
  g_autoptr(MhGrid) normalised = mh_grid_resample(
      raster->terrain->surface.heights,
      mh_grid_geometry_from_extent(mh_grid_geometry_get_extent_x(map),
                                   mh_grid_geometry_get_extent_y(map), MH_PREVIEW_WIDTH));
  for (size_t i = 0; i < mh_grid_count_samples(normalised); i++)
    normalised->samples[i] = mh_linearstep(range.min, range.max + 1e-6F, normalised->samples[i]);
  g_autoptr(MhImage) image =
      mh_image_new(normalised->geometry.column_count, normalised->geometry.row_count);
  mh_image_set_channel(image, normalised, 0);
  mh_tiled_raster_set_preview(raster, image, MH_PIXEL_FORMAT_GREY);
}

static MhGrid *
extract_tile(const MhTiledRaster *raster, int tile) {
  const MhGrid *heights = raster->terrain->surface.heights;
  MhGridGeometry geometry = mh_tile_layout_get_geometry(&raster->layout, tile);
  bool is_south_first = raster->layout.engine == MH_ENGINE_UNITY;
  if (mh_grid_geometry_equal(&geometry, &heights->geometry) && !is_south_first)
    return mh_grid_ref(heights);
  /* A tile that is all padding starts from the map's last column. */
  MhGridWindow window = mh_tile_layout_get_window(&raster->layout, tile);
  window.column = MIN(window.column, heights->geometry.column_count - 1);
  window.end_column = window.column + geometry.column_count;
  MhGrid *cropped = mh_grid_crop(heights, window);
  cropped->geometry = geometry;
  for (int row = 0; is_south_first && row < geometry.row_count / 2; row++)
    for (int i = 0; i < geometry.column_count; i++) {
      float north_height = mh_grid_get_row(cropped, row)[i];
      mh_grid_get_row(cropped, row)[i] = mh_grid_get_row(cropped, geometry.row_count - 1 - row)[i];
      mh_grid_get_row(cropped, geometry.row_count - 1 - row)[i] = north_height;
    }
  return cropped;
}

[[nodiscard]] static GBytes *
encode_tile(const MhTiledRaster *raster, int tile, GError **error) {
  if (mh_export_job_is_dry_run(raster->job))
    return g_bytes_new(nullptr, 0);
  g_autoptr(MhGrid) heights = extract_tile(raster, tile);
  return get_encoding(raster->job)->encode(raster, heights, error);
}

/* Also reports the tile's engine parameters. */
static GBytes *
encode_sidecar(const MhTiledRaster *raster, int tile) {
  const MhTileLayout *layout = &raster->layout;
  MhGridGeometry geometry = mh_tile_layout_get_geometry(layout, tile);
  MhSidecar sidecar = {.min_height = raster->job->options->min_height,
                       .max_height = raster->job->options->max_height,
                       .extent_x = mh_grid_geometry_get_extent_x(&geometry),
                       .extent_y = mh_grid_geometry_get_extent_y(&geometry),
                       .column_count = geometry.column_count,
                       .row_count = geometry.row_count,
                       .sea_level = raster->terrain->surface.sea_level,
                       .is_south_first = layout->engine == MH_ENGINE_UNITY};
  g_autoptr(JsonObject) parameters = mh_engine_build_import_parameters(
      raster->job, layout, tile, &sidecar, get_encoding(raster->job)->is_float);
  if (mh_export_job_is_dry_run(raster->job))
    return g_bytes_new(nullptr, 0);
  g_autoptr(JsonObject) object = mh_sidecar_to_json(&sidecar);
  double origin[] = {geometry.origin_x, geometry.origin_y};
  double map_extent[] = {mh_grid_geometry_get_extent_x(&layout->geometry),
                         mh_grid_geometry_get_extent_y(&layout->geometry)};
  json_object_set_array_member(object, "origin", mh_json_new_numbers(origin, 2));
  json_object_set_array_member(object, "map_extent", mh_json_new_numbers(map_extent, 2));
  if (layout->engine != MH_ENGINE_NONE)
    json_object_set_object_member(object, mh_engine_get_name(layout->engine),
                                  json_object_ref(parameters));
  return mh_json_serialise(object);
}

static GBytes *
encode_unreal_json(const MhTiledRaster *raster) {
  if (mh_export_job_is_dry_run(raster->job))
    return g_bytes_new(nullptr, 0);
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_int_member(object, "width", raster->layout.tile_size);
  json_object_set_int_member(object, "height", raster->layout.tile_size);
  json_object_set_int_member(object, "bpp", 16);
  return mh_json_serialise(object);
}

[[nodiscard]] static bool
write_tile(const MhTiledRaster *raster, int tile, GError **error) {
  MhExportJob *job = raster->job;
  g_autofree char *path = mh_tile_layout_build_path(&raster->layout, job->path, tile);
  g_autofree char *sidecar_path = mh_sidecar_dup_path(path);
  g_autofree char *unreal_path = build_unreal_json_path(job, path);
  g_autoptr(GBytes) sidecar = encode_sidecar(raster, tile);
  return mh_export_job_add_file(job, path, encode_tile(raster, tile, error), error) &&
         (get_encoding(job)->is_georeferenced ||
          mh_export_job_add_file(job, sidecar_path, g_bytes_ref(sidecar), error)) &&
         (!unreal_path ||
          mh_export_job_add_file(job, unreal_path, encode_unreal_json(raster), error));
}

[[nodiscard]] static bool
write_heightmap(MhExportJob *job, GError **error) {
  g_auto(MhTiledRaster) raster = {};
  if (!mh_tiled_raster_init(&raster, job, error) || !resolve_height_range(&raster, error))
    return false;
  mh_export_report_add_entry(job->report, _("Heights"), _("%.6g to %.6g m"),
                             job->options->min_height, job->options->max_height);
  if (mh_export_job_is_preview(job))
    render_preview(&raster);
  for (int tile = 0; tile < mh_tile_layout_count_tiles(&raster.layout); tile++)
    if (!write_tile(&raster, tile, error))
      return false;
  g_autoptr(GPtrArray) layers = mh_export_options_list_extra_layers(job->options);
  return mh_tiled_raster_write_layers(&raster, layers, false, error);
}

const MhExporter mh_heightmap_exporter = {.plan = plan_heightmap, .write = write_heightmap};
