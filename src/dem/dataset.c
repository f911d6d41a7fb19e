/* Opening a data set: from paths to one georeferenced mosaic. */
#include "dem/dataset.h"

#include "base/error.h"
#include "base/i18n.h"
#include "dem/mosaic.h"
#include "dem/scale.h"
#include "terrain/model/limits.h"

static MhCrsInfo
read_crs_info(const MhRasterSource *raster) {
  g_autoptr(MhGeoreference) georeference = mh_georeference_new(raster->crs, raster->geotransform);
  return georeference->crs;
}

static bool
has_same_grid(const MhRasterSource *a, const MhRasterSource *b) {
  bool is_same = a->column_count == b->column_count && a->row_count == b->row_count;
  for (size_t i = 0; i < G_N_ELEMENTS(a->geotransform); i++)
    is_same &= a->geotransform[i] == b->geotransform[i];
  return is_same;
}

static bool
check_tile_compatible(const MhDem *dem, guint index, GError **error) {
  MhSourceTile *tile = mh_dem_get_tile(dem, index);
  const MhSourceTile *first = mh_dem_get_tile(dem, 0);
  if (tile->raster.is_georeferenced != first->raster.is_georeferenced)
    mh_set_failure(error, _("%s is not georeferenced, so it cannot be joined to other files"),
                   (tile->raster.is_georeferenced ? first : tile)->label);
  else if (!tile->raster.crs != !first->raster.crs)
    mh_set_failure(
        error,
        _("%s names no CRS, but %s does; assign it with “gdal_translate -a_srs CRS IN OUT.tif”"),
        (tile->raster.crs ? first : tile)->label, (tile->raster.crs ? tile : first)->label);
  else if (!mh_gdal_get_codec(nullptr)->is_same_crs(tile->raster.crs, first->raster.crs))
    mh_set_failure(error,
                   _("%s and %s have different projections; bring them into one with gdalwarp"),
                   first->label, tile->label);
  else if (tile->encoding != first->encoding &&
           MIN(tile->encoding, first->encoding) > MH_ENCODING_AUTO)
    mh_set_failure(error, _("%s and %s seem to have different encodings; give --encoding"),
                   first->label, tile->label);
  else if (tile->raster.value_kind != first->raster.value_kind ||
           tile->raster.max_value != first->raster.max_value)
    mh_set_failure(error, _("%s and %s do not hold heights on one scale"), first->label,
                   tile->label);
  else if (index > 0 && tile->raster.is_georeferenced &&
           g_array_index(dem->source_files->files, MhSourceFile, index).is_unpacked &&
           has_same_grid(&tile->raster, &first->raster))
    mh_set_failure(
        error, _("%s and %s cover the same area; unpack them and open the one with the heights"),
        first->label, tile->label);
  else
    return true;
  return false;
}

/* Takes ownership of `message`, and drops it if it is a duplicate. */
static void
add_assumption(MhDem *dem, char *message) {
  if (g_ptr_array_find_with_equal_func(dem->assumptions, message, g_str_equal, nullptr))
    g_free(message);
  else
    g_ptr_array_add(dem->assumptions, message);
}

static void
guess_crs(MhSourceTile *tile) {
  MhRasterSource *raster = &tile->raster;
  if (mh_raster_is_likely_in_degrees(raster, tile->sampled_range.max - tile->sampled_range.min))
    raster->crs = g_strdup("EPSG:4326");
  mh_raster_add_assumption(
      raster, raster->crs ? _("the file names no CRS; taking its coordinates as degrees")
                          : _("the file names no CRS; taking its coordinates as metres"));
}

static bool
open_tiles(MhDem *dem, bool allows_ambiguity, MhProgress *progress, GError **error) {
  constexpr size_t CACHE_BYTES = 64 << 20;
  const GArray *files = dem->source_files->files;
  for (guint i = 0; i < files->len; i++) {
    MhSourceTile *tile =
        mh_source_tile_open(&g_array_index(files, MhSourceFile, i), &dem->metadata.user_scale,
                            CACHE_BYTES / files->len, progress, error);
    if (!tile)
      return false;
    g_ptr_array_add(dem->tiles, tile);
    MhRasterSource *raster = &tile->raster;
    if (raster->is_georeferenced && !mh_geotransform_invert(raster->geotransform, (double[6]){})) {
      mh_set_failure(error, _("%s: the file's cell size is 0"), tile->label);
      return false;
    }
    if (raster->ambiguity && !allows_ambiguity) {
      mh_set_failure(error, _("%s: %s; give %s"), tile->label, raster->ambiguity,
                     raster->resolving_option);
      return false;
    }
    dem->metadata.ambiguity = dem->metadata.ambiguity ? dem->metadata.ambiguity : raster->ambiguity;
    if (raster->is_georeferenced && !raster->crs)
      guess_crs(tile);
    if ((files->len > 1 && !check_tile_compatible(dem, i, error)) ||
        !mh_progress_report(progress, (i + 1.0) / files->len, error))
      return false;
  }
  return true;
}

/* Makes tiles on both sides of the antimeridian adjacent. */
static void
unwrap_longitudes(const MhDem *dem) {
  const MhRasterSource *first = &mh_dem_get_tile(dem, 0)->raster;
  for (guint i = 1; i < dem->tiles->len; i++) {
    double *origin_x = &mh_dem_get_tile(dem, i)->raster.geotransform[0];
    *origin_x -= 360 * round((*origin_x - first->geotransform[0]) / 360);
  }
}

/* A single file is described by its own grid, even if the mosaic rotates it. */
static MhRasterSource *
get_described_raster(const MhDem *dem) {
  return dem->tiles->len == 1 ? dem->tiles->pdata[0] : dem->mosaic;
}

/* A global grid may repeat its first column at the end. */
static int
find_wrap_period(const MhDem *dem) {
  constexpr double TOLERANCE = 0.05; /* Cells. */
  const MhRasterSource *mosaic = dem->mosaic;
  for (int period = mosaic->column_count; period >= MAX(mosaic->column_count - 1, 4); period--) {
    bool is_periodic = true;
    for (int quarter = 0; quarter <= 4; quarter++) {
      double x[] = {0, period * quarter / 4.0};
      double y[] = {mosaic->row_count / 2.0, mosaic->row_count * (quarter + 1) / 6.0};
      is_periodic &= mh_georeference_convert_to_degrees(dem->georeference, &x[0], &y[0]) &&
                     mh_georeference_convert_to_degrees(dem->georeference, &x[1], &y[1]) &&
                     fabs(remainder(x[1] - x[0] - 90 * quarter, 360)) < TOLERANCE * 360 / period;
    }
    if (is_periodic)
      return period;
  }
  return 0;
}

/* Reports a tile that defaults to metres while another states a different unit. */
static void
report_mixed_units(MhDem *dem) {
  const MhSourceTile *without_unit = nullptr;
  const MhSourceTile *with_unit = nullptr;
  for (guint i = 0; i < dem->tiles->len; i++) {
    const MhSourceTile *tile = mh_dem_get_tile(dem, i);
    if (isnan(tile->raster.metres_per_unit))
      without_unit = tile;
    else if (tile->raster.metres_per_unit != 1)
      with_unit = tile;
  }
  if (without_unit && with_unit && dem->metadata.user_scale.unit == MH_UNIT_AUTO)
    add_assumption(
        dem,
        g_strdup_printf(
            _("%s names no unit; taking its heights as metres, although %s has a unit of %g m; see --unit"),
            without_unit->label, with_unit->label, with_unit->raster.metres_per_unit));
}

static void
collect_assumptions(MhDem *dem) {
  /* Metres. Higher values on Earth are in another unit. */
  constexpr float MAX_EARTH_HEIGHT = 9000;
  float max_sampled_height = -INFINITY;
  for (guint i = 0; i < dem->tiles->len; i++) {
    const MhSourceTile *tile = mh_dem_get_tile(dem, i);
    for (guint j = 0; !tile->sidecar.is_from_export && j < tile->raster.assumptions->len; j++)
      add_assumption(dem, g_strdup(tile->raster.assumptions->pdata[j]));
    max_sampled_height = mh_max(tile->sampled_range.max, max_sampled_height);
  }
  report_mixed_units(dem);
  const GPtrArray *skipped = dem->source_files->skipped_names;
  if (skipped->len > 0)
    add_assumption(
        dem, g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "skipping %u member of the archive, “%s”",
                                         "skipping %u members of the archive, such as “%s”",
                                         skipped->len),
                             skipped->len, (const char *)skipped->pdata[0]));
  const MhDemMetadata *metadata = &dem->metadata;
  if (metadata->missing.heights &&
      mh_dem_get_tile(dem, 0)->raster.value_kind == MH_VALUES_HEIGHTS &&
      isnan(metadata->user_scale.max_height))
    add_assumption(
        dem,
        g_strdup(
            _("the values are too large for metres, so they are unscaled or in a smaller unit")));
  else if (max_sampled_height > MAX_EARTH_HEIGHT &&
           mh_georeference_is_on_earth(dem->georeference) && metadata->missing.unit &&
           metadata->user_scale.unit == MH_UNIT_AUTO && isnan(metadata->user_scale.max_height))
    add_assumption(
        dem,
        g_strdup_printf(
            _("the file names no unit; taking its heights as metres, although %.0f m is above any on Earth"),
            max_sampled_height));
}

/* Fails if the coordinates cannot be in the unit of the CRS. */
static bool
check_coordinates_match_crs(const MhDem *dem, GError **error) {
  constexpr double MAX_ANGULAR_CELL_SIZE = 0.01;
  const double *t = dem->mosaic->geotransform;
  const MhCrsInfo *crs = &dem->georeference->crs;
  double cell_size = hypot(t[1], t[4]);
  double middle_y = t[3] + t[5] * dem->mosaic->row_count / 2;
  double longitude = dem->mosaic->column_count / 2.0;
  double latitude = dem->mosaic->row_count / 2.0;
  /* The conversion clamps latitudes to the poles. */
  if (crs->is_geographic &&
      mh_georeference_convert_to_degrees(dem->georeference, &longitude, &latitude) &&
      fabs(latitude) == 90)
    mh_set_failure(
        error,
        _("the CRS is in degrees, but y = %.10g is not a latitude; assign the correct CRS with “gdal_translate -a_srs CRS IN OUT.tif”"),
        middle_y);
  else if (!crs->is_geographic && crs->semi_major_axis > 0 && cell_size < MAX_ANGULAR_CELL_SIZE &&
           mh_raster_is_likely_in_degrees(dem->mosaic, 0))
    mh_set_failure(
        error,
        _("the CRS is projected, but the coordinates and the cell size of %g seem to be degrees; assign the correct CRS with “gdal_translate -a_srs EPSG:4326 IN OUT.tif”"),
        cell_size);
  else
    return true;
  return false;
}

static bool
measure_extent(MhDem *dem, GError **error) {
  MhDemMetadata *metadata = &dem->metadata;
  const MhRasterSource *mosaic = dem->mosaic;
  dem->georeference = mh_georeference_new(mosaic->crs, mosaic->geotransform);
  if (!check_coordinates_match_crs(dem, error))
    return false;
  mh_georeference_measure_extent(dem->georeference,
                                 (MhPixelRect){0, 0, mosaic->column_count, mosaic->row_count},
                                 &metadata->extent_x, &metadata->extent_y);
  dem->cell_size_x = metadata->extent_x / mosaic->column_count;
  dem->cell_size_y = metadata->extent_y / mosaic->row_count;
  metadata->default_region = metadata->full_region =
      (MhDemRegion){dem->cell_size_x / 2, dem->cell_size_y / 2,
                    metadata->extent_x - dem->cell_size_x, metadata->extent_y - dem->cell_size_y};
  dem->wrap_period = find_wrap_period(dem);
  metadata->spans_all_longitudes = dem->wrap_period > 0;
  mh_mosaic_set_wrap_period(dem->mosaic, dem->wrap_period);
  metadata->is_in_feet = fabs(dem->georeference->crs.linear_unit - 0.3048) < 0.001;

  const MhRasterSource *described = get_described_raster(dem);
  metadata->column_count = described->column_count;
  metadata->row_count = described->row_count;
  if (described->geotransform[2] != 0 || described->geotransform[4] != 0) {
    g_autoptr(MhGeoreference) rotated =
        mh_georeference_new(described->crs, described->geotransform);
    mh_georeference_measure_extent(rotated,
                                   (MhPixelRect){0, 0, metadata->column_count, metadata->row_count},
                                   &metadata->extent_x, &metadata->extent_y);
  }
  if (MIN(metadata->full_region.extent_x, metadata->full_region.extent_y) >= MH_MIN_EXTENT - 1e-9 &&
      MAX(metadata->full_region.extent_x, metadata->full_region.extent_y) <= MH_MAX_EXTENT)
    return true;
  mh_set_failure(error, _("the file covers %g × %g m; each side must be from %d to %d m"),
                 metadata->full_region.extent_x, metadata->full_region.extent_y, MH_MIN_EXTENT,
                 MH_MAX_EXTENT);
  return false;
}

static char *
create_label(const char *const *paths) {
  g_autofree char *first = g_filename_display_name(paths[0]);
  return g_strconcat(first, paths[1] ? ", …" : "", nullptr);
}

static MhDem *
open_dem(const char *const *paths, const MhDemScale *scale, bool allows_ambiguity,
         MhProgress *progress, GError **error) {
  g_return_val_if_fail(paths && paths[0], nullptr);
  g_autoptr(MhDem) dem = g_atomic_rc_box_new0(MhDem);
  g_mutex_init(&dem->read_mutex);
  dem->paths = g_strdupv((GStrv)paths);
  dem->label = create_label(paths);
  dem->tiles = g_ptr_array_new_with_free_func((GDestroyNotify)mh_raster_source_free);
  dem->metadata.paths = (const char *const *)dem->paths;
  dem->metadata.scale = dem->metadata.user_scale = scale ? *scale : mh_dem_scale_get_default();
  dem->assumptions = g_ptr_array_new_null_terminated(1, g_free, true);
  dem->source_files = mh_source_files_open(paths, progress, error);
  if (!dem->source_files || !open_tiles(dem, allows_ambiguity, progress, error) ||
      !mh_dem_resolve_extent(dem, error))
    return nullptr;
  MhCrsInfo crs = read_crs_info(&mh_dem_get_tile(dem, 0)->raster);
  if (crs.is_geographic)
    unwrap_longitudes(dem);
  dem->mosaic = mh_mosaic_new(dem->tiles, crs.to_east_north, error);
  if (!dem->mosaic || !measure_extent(dem, error)) {
    mh_dem_prefix_error(dem, error);
    return nullptr;
  }
  if (!mh_dem_resolve_heights(dem, progress, error))
    return nullptr;
  collect_assumptions(dem);
  return g_steal_pointer(&dem);
}

MhDem *
mh_dem_open(const char *const *paths, const MhDemScale *scale, MhProgress *progress,
            GError **error) {
  return open_dem(paths, scale, false, progress, error);
}

MhDem *
mh_dem_open_for_preview(const char *const *paths, const MhDemScale *scale, MhProgress *progress,
                        GError **error) {
  return open_dem(paths, scale, true, progress, error);
}

MhDem *
mh_dem_ref(MhDem *dem) {
  return g_atomic_rc_box_acquire(dem);
}

static void
dem_clear(gpointer data) {
  MhDem *dem = data;
  mh_downsample_clear(&dem->overview);
  g_clear_pointer(&dem->georeference, mh_georeference_free);
  g_clear_pointer(&dem->mosaic, mh_raster_source_free);
  g_ptr_array_unref(dem->tiles);
  g_clear_pointer(&dem->source_files, mh_source_files_free);
  g_strfreev(dem->paths);
  g_ptr_array_unref(dem->assumptions);
  g_free(dem->label);
  g_mutex_clear(&dem->read_mutex);
}

void
mh_dem_unref(MhDem *dem) {
  g_atomic_rc_box_release_full(dem, dem_clear);
}

const MhDemMetadata *
mh_dem_get_metadata(const MhDem *dem) {
  return &dem->metadata;
}

const char *const *
mh_dem_get_assumptions(const MhDem *dem) {
  return (const char *const *)dem->assumptions->pdata;
}

bool
mh_dem_compute_statistics(MhDem *dem, MhStatistics *statistics, MhProgress *progress,
                          GError **error) {
  [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&dem->read_mutex);
  if (!mh_raster_compute_statistics(get_described_raster(dem), statistics, progress, error))
    return false;
  if (statistics->void_fraction == 1) {
    mh_set_failure(error, _("every sample of the file is NoData"));
    return mh_dem_prefix_error(dem, error);
  }
  dem->metadata.missing.heights |=
      mh_dem_exceeds_height_limits(dem, (MhRange){(float)statistics->min, (float)statistics->max});
  if (!dem->metadata.missing.heights || !isnan(dem->metadata.user_scale.max_height)) {
    double scaled_min = dem->height_offset + dem->height_scale * statistics->min;
    double scaled_max = dem->height_offset + dem->height_scale * statistics->max;
    *statistics = (MhStatistics){fmin(scaled_min, scaled_max), fmax(scaled_min, scaled_max),
                                 dem->height_offset + dem->height_scale * statistics->mean,
                                 statistics->void_fraction};
  }
  return true;
}
