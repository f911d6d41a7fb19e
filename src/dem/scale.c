#include "dem/scale.h"

#include "base/error.h"
#include "base/i18n.h"
#include "dem/tile-layout.h"
#include "terrain/model/limits.h"

/* For guesses. Most published heightmaps have cells of 30 m, and hills look realistic when they
 * are about a tenth as high as the map is wide. */
constexpr double DEFAULT_CELL_SIZE = 30;
constexpr double MAX_GUESSED_EXTENT = 30000;
constexpr double DEFAULT_RELIEF_RATIO = 0.1;

static MhRange
get_sampled_range(const MhDem *dem) {
  MhRange range = {INFINITY, -INFINITY};
  for (guint i = 0; i < dem->tiles->len; i++)
    if (!isnan(mh_dem_get_tile(dem, i)->sampled_range.min))
      range = mh_range_union(range, mh_dem_get_tile(dem, i)->sampled_range);
  return range;
}

/* Georeferences the tiles in a local CRS, with the extent that was given, stated or guessed. */
static void
georeference_tiles(MhDem *dem, const MhGridWindow *windows) {
  const MhSourceTile *first = mh_dem_get_tile(dem, 0);
  MhDemScale *scale = &dem->metadata.scale;
  double cell_count_x = 0;
  double cell_count_y = 0;
  for (guint i = 0; i < dem->tiles->len; i++) {
    cell_count_x = fmax(cell_count_x, windows[i].end_column - 1);
    cell_count_y = fmax(cell_count_y, windows[i].end_row - 1);
  }
  if (first->has_sidecar && isnan(scale->extent_x) && isnan(scale->extent_y)) {
    scale->extent_x = first->sidecar.extent_x * (cell_count_x / (first->raster.column_count - 1));
    scale->extent_y = first->sidecar.extent_y * (cell_count_y / (first->raster.row_count - 1));
  }
  MhRange sampled = get_sampled_range(dem);
  double relief = dem->metadata.missing.heights ? scale->max_height - scale->min_height
                                                : sampled.max - sampled.min;
  double max_extent =
      relief > 1 ? mh_round_to_2_digits(relief / DEFAULT_RELIEF_RATIO)
                 : fmin(DEFAULT_CELL_SIZE * fmax(cell_count_x, cell_count_y), MAX_GUESSED_EXTENT);
  double cell_size = mh_value_or(
      scale->extent_x / cell_count_x,
      mh_value_or(scale->extent_y / cell_count_y, max_extent / fmax(cell_count_x, cell_count_y)));
  scale->extent_x = mh_value_or(scale->extent_x, cell_size * cell_count_x);
  scale->extent_y = mh_value_or(scale->extent_y, cell_size * cell_count_y);

  double cell_size_x = scale->extent_x / cell_count_x;
  double cell_size_y = scale->extent_y / cell_count_y;
  for (guint i = 0; i < dem->tiles->len; i++) {
    MhSourceTile *tile = mh_dem_get_tile(dem, i);
    MhRasterSource *raster = &tile->raster;
    bool is_south_first =
        tile->sidecar.is_south_first || (raster->is_georeferenced && raster->geotransform[5] > 0);
    double edge_row = is_south_first ? windows[i].end_row : windows[i].row;
    mh_raster_set_geotransform(raster, (windows[i].column - 0.5) * cell_size_x,
                               scale->extent_y - (edge_row - 0.5) * cell_size_y, cell_size_x,
                               is_south_first ? -cell_size_y : cell_size_y);
    g_free(raster->crs);
    raster->crs = g_strdup(MH_LOCAL_CRS);
  }
}

/* Terrain generators write floats from 0 to 1. */
static void
detect_normalised_values(const MhDem *dem) {
  const MhSourceTile *first = mh_dem_get_tile(dem, 0);
  MhRange range = get_sampled_range(dem);
  if (first->raster.is_georeferenced || first->has_sidecar ||
      first->raster.value_kind != MH_VALUES_HEIGHTS || !isnan(first->raster.metres_per_unit) ||
      !(range.min >= 0 && range.max <= 1 && range.min <= range.max))
    return;
  for (guint i = 0; i < dem->tiles->len; i++) {
    mh_dem_get_tile(dem, i)->raster.value_kind = MH_VALUES_NORMALISED;
    mh_dem_get_tile(dem, i)->raster.max_value = 1;
  }
}

bool
mh_dem_resolve_extent(MhDem *dem, GError **error) {
  detect_normalised_values(dem);
  const MhSourceTile *first = mh_dem_get_tile(dem, 0);
  const MhRasterSource *raster = &first->raster;
  MhDemMetadata *metadata = &dem->metadata;
  metadata->missing = (MhMissingMetadata){
      .extent = !raster->is_georeferenced,
      .heights = raster->value_kind == MH_VALUES_NORMALISED,
      .unit = raster->value_kind == MH_VALUES_HEIGHTS && isnan(raster->metres_per_unit),
      .encoding = first->encoding != MH_ENCODING_AUTO,
      .nodata = raster->value_kind == MH_VALUES_HEIGHTS && !mh_source_tile_is_from_export(first),
      .options = raster->relevant_options,
  };
  for (guint i = 1; i < dem->tiles->len; i++)
    metadata->missing.unit |= raster->value_kind == MH_VALUES_HEIGHTS &&
                              isnan(mh_dem_get_tile(dem, i)->raster.metres_per_unit);
  for (guint i = 0; i < dem->tiles->len; i++)
    metadata->missing.heights |=
        mh_dem_get_tile(dem, i)->is_unscaled &&
        !(metadata->missing.unit && metadata->user_scale.unit != MH_UNIT_AUTO);
  metadata->scale.encoding = first->encoding;
  metadata->scale.column_count = raster->column_count;
  metadata->scale.band =
      raster->band_count > 1 ? raster->band_index + 1 : MAX(raster->selected_field, 1);
  metadata->scale.nodata = mh_value_or(metadata->user_scale.nodata, first->guessed_nodata);
  metadata->has_guessed_nodata = !isnan(first->guessed_nodata);
  if (first->has_sidecar)
    metadata->missing = (MhMissingMetadata){};

  bool has_stated_extent = !isnan(metadata->scale.extent_x) || !isnan(metadata->scale.extent_y);
  if (dem->tiles->len > 1 && raster->is_georeferenced && has_stated_extent) {
    mh_set_failure(error, _("georeferenced tiles cannot be given an extent"));
    return mh_dem_prefix_error(dem, error);
  }
  if (raster->is_georeferenced && !has_stated_extent &&
      !(first->has_sidecar && dem->tiles->len == 1))
    return true;
  g_autofree MhGridWindow *windows =
      mh_tile_layout_find(dem->tiles, dem->source_files->files, error);
  if (windows)
    georeference_tiles(dem, windows);
  return windows != nullptr;
}

bool
mh_dem_exceeds_height_limits(const MhDem *dem, MhRange range) {
  const MhDemMetadata *metadata = &dem->metadata;
  if (mh_source_tile_is_from_export(mh_dem_get_tile(dem, 0)) || metadata->missing.heights ||
      !isnan(metadata->scale.max_height))
    return false;
  MhRange limits = metadata->missing.unit && metadata->user_scale.unit != MH_UNIT_AUTO
                       ? (MhRange){-MH_MAX_HEIGHT, MH_MAX_HEIGHT}
                       : MH_PLAUSIBLE_HEIGHTS;
  return range.min < limits.min || range.max > limits.max;
}

bool
mh_dem_resolve_heights(MhDem *dem, MhProgress *progress, GError **error) {
  const MhSourceTile *first = mh_dem_get_tile(dem, 0);
  MhDemScale *scale = &dem->metadata.scale;
  bool is_normalised = first->raster.value_kind == MH_VALUES_NORMALISED;
  dem->height_scale = 1;
  dem->sea_level = first->has_sidecar ? first->sidecar.sea_level : first->raster.sea_level;
  if (first->has_sidecar && is_normalised) {
    scale->min_height = mh_value_or(scale->min_height, first->sidecar.min_height);
    scale->max_height = mh_value_or(scale->max_height, first->sidecar.max_height);
  }
  if (dem->metadata.missing.heights) {
    double max_extent =
        fmax(dem->metadata.full_region.extent_x, dem->metadata.full_region.extent_y);
    scale->min_height =
        mh_value_or(scale->min_height, scale->max_height <= 0 ? scale->max_height - 1000 : 0);
    scale->max_height =
        mh_value_or(scale->max_height,
                    scale->min_height + mh_round_to_2_digits(DEFAULT_RELIEF_RATIO *
                                                             fmin(max_extent, MAX_GUESSED_EXTENT)));
  }
  if (isnan(scale->min_height + scale->max_height))
    return true;
  MhStatistics stored = {0, first->raster.max_value};
  if (!is_normalised && !mh_raster_compute_statistics(dem->mosaic, &stored, progress, error))
    return false;
  dem->height_scale = stored.max > stored.min
                          ? (scale->max_height - scale->min_height) / (stored.max - stored.min)
                          : 1;
  dem->height_offset = scale->min_height - dem->height_scale * stored.min;
  /* A height range that includes 0 implies a sea floor. */
  if (isnan(dem->sea_level) && scale->min_height < 0 && scale->max_height > 0)
    dem->sea_level = 0;
  return true;
}
