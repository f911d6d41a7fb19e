#include "dem/source-tile.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "dem/band-select.h"
#include "dem/format-detect.h"
#include "dem/rgb-encoding.h"
#include "dem/sparse-sample.h"
#include "formats/gdal/loader.h"

#include <string.h>

static const double METRES_PER_UNIT[] = {
    [MH_UNIT_AUTO] = 1,         [MH_UNIT_METRES] = 1,         [MH_UNIT_FEET] = 0.3048,
    [MH_UNIT_DECIMETRES] = 0.1, [MH_UNIT_CENTIMETRES] = 0.01, [MH_UNIT_MILLIMETRES] = 0.001};

static bool
read_heights(const MhSourceTile *tile, MhGridWindow window, int stride, float *values,
             GError **error) {
  size_t count = (size_t)mh_count_strided_samples(window.column, window.end_column, stride) *
                 (size_t)mh_count_strided_samples(window.row, window.end_row, stride);
  if (!tile->file->read(tile->file, window, stride, values, error)) {
    g_prefix_error(error, "%s: ", tile->label);
    return false;
  }
  if (tile->encoding != MH_ENCODING_AUTO)
    mh_rgb_unpack_values(tile->encoding, tile->channel_index, values, count);
  mh_value_map_apply(&tile->value_map, values, count);
  return true;
}

static bool
read_tile(MhRasterSource *raster, MhGridWindow window, int stride, float *values, GError **error) {
  const MhSourceTile *tile = (const MhSourceTile *)raster;
  if (!tile->value_map.has_fringe || stride > 1)
    return read_heights(tile, window, stride, values, error);

  /* Part of the fringe is within the range of the terrain, so NoData is dilated, including that in
   * the samples around `window`. */
  MhGridWindow padded = mh_grid_window_intersect(
      (MhGridWindow){window.column - 1, window.row - 1, window.end_column + 1, window.end_row + 1},
      (MhGridWindow){0, 0, raster->column_count, raster->row_count});
  g_autoptr(MhGrid) heights = mh_grid_new((MhGridGeometry){
      padded.end_column - padded.column, padded.end_row - padded.row, .cell_size = 1});
  if (!read_heights(tile, padded, 1, heights->samples, error))
    return false;
  mh_dilate_nodata(heights);
  size_t width = (size_t)(window.end_column - window.column);
  for (int row = window.row; row < window.end_row; row++, values += width)
    memcpy(values, mh_grid_get_row(heights, row - padded.row) + window.column - padded.column,
           width * sizeof *values);
  return true;
}

static void
clear_tile(MhRasterSource *raster) {
  mh_raster_source_free(((MhSourceTile *)raster)->file);
  g_free(((MhSourceTile *)raster)->label);
}

bool
mh_source_tile_is_from_export(const MhSourceTile *tile) {
  return tile->has_sidecar || !isnan(tile->raster.sea_level);
}

static void
convert_unit(MhRasterSource *raster, MhHeightUnit stated_unit) {
  MhCrsInfo crs = {.height_unit = NAN};
  if (raster->crs) {
    const MhGdalCodec *gdal = mh_gdal_get_codec(nullptr);
    gdal->crs_transform_free(gdal->crs_transform_new(raster->crs, &crs));
  }
  raster->metres_per_unit = mh_value_or(raster->metres_per_unit, crs.height_unit);
  double unit = mh_value_or(raster->metres_per_unit, METRES_PER_UNIT[stated_unit]);
  if (stated_unit != MH_UNIT_AUTO && fabs(unit / METRES_PER_UNIT[stated_unit] - 1) > 0.001)
    mh_raster_add_assumption(raster, _("keeping the unit of %g m that the file states"), unit);
  /* A reader may have negated depths already. */
  unit *= crs.has_depth_axis && raster->scale > 0 ? -1 : 1;
  raster->scale *= unit;
  raster->offset *= unit;
  /* Planetary products such as LOLA's hold distances from the centre of the body. */
  if (fabs(raster->offset - crs.semi_major_axis) < 0.01 * crs.semi_major_axis) {
    mh_raster_add_assumption(
        raster, _("taking the values as radii, and subtracting the reference radius of %.0f m"),
        raster->offset);
    raster->offset = 0;
  }
}

static void
find_nodata(MhSourceTile *tile, const MhGrid *sample, const MhDemScale *scale) {
  MhValueMap *map = &tile->value_map;
  bool is_colour = tile->encoding != MH_ENCODING_AUTO;
  tile->is_unscaled = !is_colour && mh_has_unscaled_values(map, sample);
  if (!isnan(scale->nodata)) {
    mh_value_map_widen_valid_range(map, sample);
    mh_exclude_interpolated_nodata(map, (float)scale->nodata, tile->file, sample);
    if (map->has_fringe)
      mh_raster_add_assumption(
          &tile->raster, _("taking the heights interpolated from %g as NoData too"), scale->nodata);
    return;
  }
  /* A sparse sample can miss high terrain, so only values that it shows are ruled out there. */
  if (!tile->is_unscaled && isnan(scale->max_height)) {
    map->valid_range.min = MH_PLAUSIBLE_HEIGHTS.min;
    if (is_colour || mh_value_map_compute_range(map, sample).max > MH_PLAUSIBLE_HEIGHTS.max)
      map->valid_range.max = MH_PLAUSIBLE_HEIGHTS.max;
  }
  tile->guessed_nodata = mh_detect_nodata(map, tile->file, sample, &tile->raster);
}

static bool
interpret_values(MhSourceTile *tile, const char *path, const MhDemScale *scale, GError **error) {
  MhRasterSource *raster = &tile->raster;
  g_autoptr(MhGrid) sample = mh_raster_read_sparse_sample(tile->file, error);
  if (!sample)
    return false;
  if (raster->value_kind == MH_VALUES_COLOURS) {
    bool has_channel = scale->encoding <= MH_ENCODING_GREY && scale->band >= 1 && scale->band <= 3;
    tile->channel_index = has_channel ? scale->band - 1 : 0;
    tile->encoding = mh_rgb_apply_encoding(raster, sample,
                                           has_channel ? MH_ENCODING_GREY : scale->encoding, path);
    raster->relevant_options.band =
        has_channel || raster->ambiguity || scale->encoding == MH_ENCODING_GREY;
    mh_rgb_unpack_values(tile->encoding, tile->channel_index, sample->samples,
                         mh_grid_geometry_count_samples(&sample->geometry));
  } else if (raster->value_kind == MH_VALUES_HEIGHTS) {
    convert_unit(raster, scale->unit);
  }
  tile->value_map = mh_value_map_from_raster(raster, scale->nodata);
  if (raster->value_kind == MH_VALUES_HEIGHTS && !mh_source_tile_is_from_export(tile))
    find_nodata(tile, sample, scale);
  tile->sampled_range = mh_value_map_compute_range(&tile->value_map, sample);
  return true;
}

/* Leaves `sidecar` zeroed if there is none. */
static bool
read_sidecar(const MhSourceFile *source, MhSidecar *sidecar, GError **error) {
  g_autofree char *path = mh_sidecar_dup_path(source->path);
  if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
      !g_regex_match_simple("\\.(png|r8|r16|raw|r32|exr)$", source->path,
                            G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return true;
  g_autoptr(GBytes) text = mh_file_read(path, error);
  if (text && mh_decode_sidecar(text, sidecar, error))
    return true;
  g_prefix_error(error, "%s.json: ", source->label);
  return false;
}

static MhRasterSource *
open_file(const char *path, const MhDemScale *scale, const MhSidecar *sidecar, size_t cache_bytes,
          MhProgress *progress, GError **error) {
  MhReadOptions options = {.column_count =
                               (int)mh_value_or(scale->column_count, sidecar->column_count),
                           .band = scale->band,
                           .sample_type = scale->sample_type,
                           .axis_order = scale->axis_order,
                           .decimal_mark = scale->decimal_mark,
                           .cache_bytes = cache_bytes};
  if (sidecar->is_from_export && !options.sample_type && !mh_path_has_extension(path, ".r8"))
    options.sample_type =
        mh_path_has_extension(path, ".r32") ? MH_SAMPLE_TYPE_FLOAT32 : MH_SAMPLE_TYPE_UINT16;
  g_autoptr(MhRasterSource) file = mh_open_raster_file(path, &options, progress, error);
  if (!file ||
      !mh_raster_check_size(file->column_count, file->row_count, MH_MAX_SAMPLE_COUNT, error) ||
      !mh_raster_select_band(file, scale->band, error))
    return nullptr;
  if (sidecar->row_count == 0 ||
      (sidecar->column_count == file->column_count && sidecar->row_count == file->row_count))
    return g_steal_pointer(&file);
  mh_set_failure(error, _("the file has %d × %d samples, but its sidecar says %d × %d"),
                 file->column_count, file->row_count, sidecar->column_count, sidecar->row_count);
  return nullptr;
}

MhSourceTile *
mh_source_tile_open(const MhSourceFile *source, const MhDemScale *scale, size_t cache_bytes,
                    MhProgress *progress, GError **error) {
  MhSidecar sidecar = {};
  if (!read_sidecar(source, &sidecar, error))
    return nullptr;
  MhRasterSource *file = open_file(source->path, scale, &sidecar, cache_bytes, progress, error);
  MhSourceTile *tile = file ? g_new(MhSourceTile, 1) : nullptr;
  if (tile) {
    *tile = (MhSourceTile){.raster = *file,
                           .file = file,
                           .label = g_strdup(source->label),
                           .has_sidecar = sidecar.extent_x > 0,
                           .sidecar = sidecar,
                           .guessed_nodata = NAN};
    tile->raster.crs = g_steal_pointer(&file->crs);
    tile->raster.band_names = g_steal_pointer(&file->band_names);
    tile->raster.ambiguity = g_steal_pointer(&file->ambiguity);
    tile->raster.assumptions = g_ptr_array_ref(file->assumptions);
    tile->raster.read = read_tile;
    tile->raster.clear = clear_tile;
    if (interpret_values(tile, source->path, scale, error))
      return tile;
    mh_raster_source_free(&tile->raster);
  }
  g_prefix_error(error, "%s: ", source->label);
  return nullptr;
}
