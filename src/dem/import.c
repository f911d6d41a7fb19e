#include "dem/import.h"

#include "base/error.h"
#include "base/i18n.h"
#include "dem/region.h"
#include "dem/repair/dequantise.h"
#include "dem/repair/void-fill.h"
#include "dem/scale.h"
#include "raster/resample.h"
#include "terrain/model/limits.h"

#include <string.h>

/* The maximum resolution of the base DEM, unless the spec's resolution is higher. */
constexpr int MAX_BASE_DEM_RESOLUTION = 4097;

/* The side, in the file's samples, of the area that is analysed around a small region. */
constexpr int ANALYSIS_SIZE = 4096;

/* Boxes read beyond a region, for the resampling filter. */
constexpr int FILTER_MARGIN = 4;

/* The maximum downsampling factor of the resampling filter. Box filtering does the rest, which
 * bounds the memory. */
constexpr double MAX_FILTER_RATIO = 1.25;

/* The extraction of a region into a grid. */
typedef struct {
  MhGridGeometry geometry;
  MhResampleAxis axis_x, axis_y; /* The positions of the output samples in the mosaic. */
  MhDownsample data;
  MhGrid *land_mask;
  float sea_level;
  MhDemChanges changes;
} Extraction;

static void
extraction_clear(Extraction *extraction) {
  mh_downsample_clear(&extraction->data);
  g_clear_pointer(&extraction->land_mask, mh_grid_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Extraction, extraction_clear)

static MhResampleAxis
compute_axis(double start, double length, double cell_size, int count, double fraction) {
  MhResampleAxis axis = {start / cell_size - 0.5, length * fraction / cell_size / (count - 1)};
  /* Projected cells are square within a few parts in a thousand. Treating them as square avoids
   * resampling. */
  if (fabs(axis.step - 1) * count < 0.5)
    axis.step = 1;
  return axis;
}

/* `extent_x` and `extent_y` are those of the output, in m. */
static Extraction
plan_extraction(const MhDem *dem, MhDemRegion region, double extent_x, double extent_y,
                int max_resolution, bool is_subsampled) {
  double cell_size = fmin(extent_x * dem->cell_size_x / region.extent_x,
                          extent_y * dem->cell_size_y / region.extent_y);
  int source_resolution = (int)CLAMP(round(fmax(extent_x, extent_y) / cell_size) + 1, 2, G_MAXINT);
  Extraction extraction = {
      mh_grid_geometry_from_extent(extent_x, extent_y, MIN(source_resolution, max_resolution)),
      .changes = {.source_resolution = source_resolution,
                  .imported_resolution =
                      is_subsampled ? source_resolution : MIN(source_resolution, max_resolution)}};
  bool crosses_seam =
      region.x + region.extent_x > (dem->mosaic->column_count + 1e-6) * dem->cell_size_x;
  extraction.axis_x =
      compute_axis(region.x, region.extent_x, dem->cell_size_x, extraction.geometry.column_count,
                   mh_grid_geometry_get_extent_x(&extraction.geometry) / extent_x);
  extraction.axis_y =
      compute_axis(region.y, region.extent_y, dem->cell_size_y, extraction.geometry.row_count,
                   mh_grid_geometry_get_extent_y(&extraction.geometry) / extent_y);
  int stride =
      is_subsampled ? MAX((int)(fmin(extraction.axis_x.step, extraction.axis_y.step) / 2), 1) : 1;
  int box_column_count = stride * (int)ceil(extraction.axis_x.step / stride / MAX_FILTER_RATIO);
  int box_row_count = stride * (int)ceil(extraction.axis_y.step / stride / MAX_FILTER_RATIO);
  extraction.data = (MhDownsample){
      mh_grid_geometry_get_window(
          &(MhGridGeometry){dem->mosaic->column_count + (crosses_seam ? dem->wrap_period : 0),
                            dem->mosaic->row_count, .cell_size = 1},
          extraction.axis_x.first - FILTER_MARGIN * box_column_count,
          extraction.axis_y.first - FILTER_MARGIN * box_row_count,
          extraction.axis_x.first +
              (extraction.geometry.column_count - 1) * extraction.axis_x.step +
              FILTER_MARGIN * box_column_count,
          extraction.axis_y.first + (extraction.geometry.row_count - 1) * extraction.axis_y.step +
              FILTER_MARGIN * box_row_count),
      box_column_count, box_row_count, stride};
  if (dem->metadata.missing.nodata && !dem->metadata.user_scale.keep_outliers &&
      dem->height_scale == 1)
    extraction.data.outlier_cell_size = fmin(dem->cell_size_x, dem->cell_size_y);
  return extraction;
}

static Extraction
plan_overview(const MhDem *dem, MhDemRegion region) {
  return plan_extraction(dem, region, region.extent_x, region.extent_y, MH_DEM_OVERVIEW_SIZE, true);
}

static bool
read_heights(MhDem *dem, MhDownsample *data, bool needs_void_fractions, MhProgress *progress,
             GError **error) {
  const MhDownsample *cached = &dem->overview;
  if (cached->heights && memcmp(&data->window, &cached->window, sizeof cached->window) == 0 &&
      data->box_column_count == cached->box_column_count &&
      data->box_row_count == cached->box_row_count && data->stride == cached->stride) {
    data->heights = mh_grid_copy(cached->heights);
    data->outlier_count = cached->outlier_count;
    data->void_fractions = needs_void_fractions && cached->void_fractions
                               ? mh_grid_copy(cached->void_fractions)
                               : nullptr;
    return true;
  }
  g_mutex_lock(&dem->read_mutex);
  bool is_read = mh_downsample_read(dem->mosaic, data, needs_void_fractions, progress, error);
  g_mutex_unlock(&dem->read_mutex);
  size_t count = is_read && (dem->height_scale != 1 || dem->height_offset != 0)
                     ? mh_grid_geometry_count_samples(&data->heights->geometry)
                     : 0;
  for (size_t i = 0; i < count; i++)
    data->heights->samples[i] =
        (float)(dem->height_offset + dem->height_scale * data->heights->samples[i]);
  return is_read;
}

static MhDemRegion
expand_region(const MhDem *dem, MhDemRegion region) {
  MhDemRegion full_region = dem->metadata.full_region;
  if (dem->wrap_period > 0) /* Any span of 360 degrees is all of the data. */
    full_region.x += fmax(region.x + region.extent_x - full_region.x - full_region.extent_x, 0);
  double extent_x = CLAMP(ANALYSIS_SIZE * dem->cell_size_x,
                          MIN(region.extent_x, full_region.extent_x), full_region.extent_x);
  double extent_y = CLAMP(ANALYSIS_SIZE * dem->cell_size_y,
                          MIN(region.extent_y, full_region.extent_y), full_region.extent_y);
  return (MhDemRegion){
      full_region.x + CLAMP(region.x + (region.extent_x - extent_x) / 2 - full_region.x, 0,
                            full_region.extent_x - extent_x),
      full_region.y + CLAMP(region.y + (region.extent_y - extent_y) / 2 - full_region.y, 0,
                            full_region.extent_y - extent_y),
      extent_x, extent_y};
}

static MhDemRegion
find_default_region(const MhDem *dem) {
  const MhDownsample *cached = &dem->overview;
  MhGridWindow inner = mh_voids_trim_border(cached->heights);
  int column = cached->window.column + inner.column * cached->box_column_count;
  int row = cached->window.row + inner.row * cached->box_row_count;
  int end_column = MIN(cached->window.column + inner.end_column * cached->box_column_count,
                       cached->window.end_column);
  int end_row =
      MIN(cached->window.row + inner.end_row * cached->box_row_count, cached->window.end_row);
  return (MhDemRegion){(column + 0.5) * dem->cell_size_x, (row + 0.5) * dem->cell_size_y,
                       (end_column - column - 1) * dem->cell_size_x,
                       (end_row - row - 1) * dem->cell_size_y};
}

bool
mh_dem_analyse(MhDem *dem, const MhDemRegion *around, MhProgress *progress, GError **error) {
  g_auto(Extraction) extraction =
      plan_overview(dem, around ? expand_region(dem, *around) : dem->metadata.full_region);
  if (!read_heights(dem, &extraction.data, true, progress, error))
    return false;
  /* The sparse sample of a large file can miss its high terrain. */
  if (mh_dem_exceeds_height_limits(dem, mh_grid_compute_range(extraction.data.heights)) &&
      dem->metadata.user_scale.unit == MH_UNIT_AUTO) {
    dem->metadata.missing.heights = true;
    mh_downsample_clear(&extraction.data);
    extraction.data.outlier_cell_size = 0;
    extraction.data.outlier_count = 0;
    if (!mh_dem_resolve_heights(dem, progress, error) ||
        !read_heights(dem, &extraction.data, true, progress, error))
      return false;
  }
  dem->overview = extraction.data;
  extraction.data = (MhDownsample){};
  if (isnan(dem->sea_level))
    dem->sea_encoding = mh_sea_detect_encoding(&dem->overview, dem->georeference);
  if (dem->overview.void_fractions && !dem->sea_encoding.is_void)
    dem->metadata.default_region = find_default_region(dem);
  return true;
}

static MhResampleAxis
convert_to_box_axis(MhResampleAxis axis, int first, int box) {
  return (MhResampleAxis){(axis.first - first - (box - 1) / 2.0) / box, axis.step / box};
}

/* Within the region itself, without the margin that the filter reads. */
static double
measure_nodata_fraction(const Extraction *extraction) {
  const MhGrid *boxes = extraction->data.heights;
  MhResampleAxis x = convert_to_box_axis(extraction->axis_x, extraction->data.window.column,
                                         extraction->data.box_column_count);
  MhResampleAxis y = convert_to_box_axis(extraction->axis_y, extraction->data.window.row,
                                         extraction->data.box_row_count);
  MhGridWindow window =
      mh_grid_geometry_get_window(&boxes->geometry, x.first - 0.5, y.first - 0.5,
                                  x.first + (extraction->geometry.column_count - 1) * x.step + 0.49,
                                  y.first + (extraction->geometry.row_count - 1) * y.step + 0.49);
  return 1 - mh_count_valid_samples(boxes, window) /
                 ((double)(window.end_column - window.column) * (window.end_row - window.row));
}

/* Reads the data, synthesises the sea floor and fills the voids. */
static bool
read_and_repair(MhDem *dem, Extraction *extraction, bool needs_void_fractions, MhProgress *progress,
                GError **error) {
  MhDownsample *data = &extraction->data;
  if (!read_heights(dem, data, needs_void_fractions, progress, error))
    return false;
  MhRange range = mh_grid_compute_range(data->heights);
  if (mh_dem_exceeds_height_limits(dem, range)) {
    mh_set_failure(
        error,
        _("the values run from %g to %g, which cannot be metres; give --height-range, --unit or --nodata"),
        range.min, range.max);
    return mh_dem_prefix_error(dem, error);
  }
  const MhRasterSource *first = &mh_dem_get_tile(dem, 0)->raster;
  MhDemChanges *changes = &extraction->changes;
  bool has_area =
      mh_grid_window_has_min_size(mh_grid_geometry_get_full_window(&data->heights->geometry), 2);
  changes->outlier_count = data->outlier_count;
  changes->is_dequantised = has_area && first->value_kind == MH_VALUES_NORMALISED &&
                            first->max_value > 1 && first->max_value <= G_MAXUINT8;
  if (changes->is_dequantised)
    mh_dequantise_heights(data->heights, (float)fabs(dem->height_scale));
  size_t floor_count = 0;
  bool has_sea =
      has_area && mh_sea_synthesise_bathymetry(data, dem->georeference, dem->sea_encoding,
                                               (float)(data->box_row_count * dem->cell_size_y),
                                               &extraction->land_mask, &floor_count);
  extraction->sea_level = !isnan(dem->sea_level) ? (float)dem->sea_level
                          : has_sea              ? 0
                                                 : MH_NO_SEA_LEVEL;
  changes->sea_floor_fraction =
      (double)floor_count / (double)mh_grid_geometry_count_samples(&data->heights->geometry);
  changes->filled_fraction = measure_nodata_fraction(extraction);
  if (has_area && mh_voids_fill(data->heights))
    return mh_progress_report(progress, 1, error);
  mh_set_failure(error, _("every sample of the region is NoData"));
  return mh_dem_prefix_error(dem, error);
}

/* Resamples and frees `*grid`, which has one sample for each box and may be nullptr. */
static MhGrid *
resample_to_output(const Extraction *extraction, MhGrid **grid) {
  g_autoptr(MhGrid) boxes = g_steal_pointer(grid);
  if (!boxes)
    return nullptr;
  return mh_grid_resample_axes_bounded(
      boxes, extraction->geometry,
      convert_to_box_axis(extraction->axis_x, extraction->data.window.column,
                          extraction->data.box_column_count),
      convert_to_box_axis(extraction->axis_y, extraction->data.window.row,
                          extraction->data.box_row_count));
}

static double
count_voids(const MhDownsample *data) {
  double boxes = 0;
  for (size_t i = 0;
       data->void_fractions && i < mh_grid_geometry_count_samples(&data->void_fractions->geometry);
       i++)
    boxes += data->void_fractions->samples[i];
  return boxes * data->box_column_count * data->box_row_count;
}

bool
mh_dem_read_overview(MhDem *dem, MhDemRegion region, MhDemOverview *overview, MhProgress *progress,
                     GError **error) {
  g_auto(Extraction) extraction = plan_overview(dem, region);
  if (!read_and_repair(dem, &extraction, true, progress, error))
    return false;
  MhGridWindow window = extraction.data.window;
  *overview = (MhDemOverview){.void_count = round(count_voids(&extraction.data)),
                              .is_estimate = extraction.data.stride > 1,
                              .changes = extraction.changes};
  overview->void_fraction = overview->void_count / ((double)(window.end_column - window.column) *
                                                    (window.end_row - window.row));
  overview->void_fractions = resample_to_output(&extraction, &extraction.data.void_fractions);
  overview->surface =
      (MhSurface){.heights = resample_to_output(&extraction, &extraction.data.heights),
                  .sea_level = extraction.sea_level};
  g_autoptr(MhGrid) land_mask = resample_to_output(&extraction, &extraction.land_mask);
  if (land_mask)
    mh_surface_apply_land_mask(&overview->surface, land_mask);
  return true;
}

void
mh_dem_overview_clear(MhDemOverview *overview) {
  mh_surface_clear(&overview->surface);
  g_clear_pointer(&overview->void_fractions, mh_grid_unref);
}

double
mh_estimate_relief(MhRange range, double sea_level) {
  return MAX(round((range.max - (isnan(sea_level) ? range.min : MAX(range.min, sea_level))) * 0.7),
             1);
}

static MhBaseDem *
create_base_dem(const MhDem *dem, Extraction *extraction) {
  MhBaseDem *base_dem = mh_base_dem_new(resample_to_output(extraction, &extraction->data.heights));
  base_dem->land_mask = resample_to_output(extraction, &extraction->land_mask);
  for (size_t i = 0;
       base_dem->land_mask && i < mh_grid_geometry_count_samples(&extraction->geometry); i++)
    base_dem->land_mask->samples[i] =
        roundf(base_dem->land_mask->samples[i] * MH_LAND_MASK_STEPS) / MH_LAND_MASK_STEPS;
  base_dem->source_names = g_new0(char *, g_strv_length(dem->paths) + 1);
  for (int i = 0; dem->paths[i]; i++)
    base_dem->source_names[i] = g_filename_display_basename(dem->paths[i]);
  base_dem->scale = dem->metadata.user_scale;
  if (dem->metadata.missing.extent) {
    base_dem->scale.extent_x = dem->metadata.scale.extent_x;
    base_dem->scale.extent_y = dem->metadata.scale.extent_y;
  }
  base_dem->crs = g_strdup(dem->mosaic->crs);
  const MhGridGeometry *geometry = &extraction->geometry;
  const double to_mosaic[] = {extraction->axis_x.first + 0.5,
                              extraction->axis_x.step / geometry->cell_size,
                              0,
                              extraction->axis_y.first + 0.5,
                              0,
                              extraction->axis_y.step / geometry->cell_size};
  mh_geotransform_compose(to_mosaic, dem->mosaic->geotransform, base_dem->geotransform);
  for (int i = 0; i < 2; i++) {
    double x = mh_grid_geometry_get_extent_x(geometry) / 2;
    double y = mh_grid_geometry_get_extent_y(geometry) * i;
    mh_geotransform_apply(to_mosaic, &x, &y);
    if (mh_georeference_convert_to_degrees(dem->georeference, &x, &y))
      base_dem->latitudes[i] = y;
  }
  return base_dem;
}

MhMapTransform
mh_dem_find_map_transform(const MhDem *dem, const MhTerrainSpec *previous_spec,
                          const MhTerrainSpec *spec) {
  MhDemRegion region = {};
  MhDemRegion previous_region = {};
  mh_dem_find_map_region(dem, spec, &region);
  if (!mh_dem_find_map_region(dem, previous_spec, &previous_region))
    previous_region = region;
  double scale_x = spec->extent_x / region.extent_x;
  double scale_y = spec->extent_y / region.extent_y;
  return (MhMapTransform){(previous_region.x - region.x) * scale_x,
                          (previous_region.y - region.y) * scale_y,
                          previous_region.extent_x * scale_x / previous_spec->extent_x,
                          previous_region.extent_y * scale_y / previous_spec->extent_y};
}

MhTerrainSpec *
mh_dem_import_region(MhDem *dem, MhDemRegion region, const MhTerrainSpec *previous_spec,
                     MhDemChanges *changes, MhProgress *progress, GError **error) {
  g_autoptr(MhTerrainSpec) spec =
      previous_spec ? mh_terrain_spec_copy(previous_spec) : mh_terrain_spec_new();
  mh_dem_measure_region(dem, region, &spec->extent_x, &spec->extent_y);
  /* Rounded to millimetres, so that an extent that the user typed is reproduced exactly. */
  spec->extent_x = round(spec->extent_x * 1000) / 1000;
  spec->extent_y = round(spec->extent_y * 1000) / 1000;
  if (!(MIN(spec->extent_x, spec->extent_y) >= MH_MIN_EXTENT)) {
    mh_set_failure(error, _("the region must be at least %d m on each side"), MH_MIN_EXTENT);
    mh_dem_prefix_error(dem, error);
    return nullptr;
  }
  g_auto(Extraction) extraction =
      plan_extraction(dem, region, spec->extent_x, spec->extent_y,
                      MAX(MAX_BASE_DEM_RESOLUTION, spec->resolution), false);
  if (!read_and_repair(dem, &extraction, false, progress, error))
    return nullptr;

  if (changes)
    *changes = extraction.changes;
  /* A sea that the user has set or painted stays. */
  bool had_base_dem = spec->base_dem != nullptr;
  if (!had_base_dem || isnan(spec->sea_level) || (spec->sea_level == 0 && spec->marks->len == 0))
    spec->sea_level = extraction.sea_level > MH_NO_SEA_LEVEL ? extraction.sea_level : NAN;
  if (!had_base_dem)
    spec->erosion = 0;
  g_clear_pointer(&spec->base_dem, mh_base_dem_unref);
  spec->base_dem = create_base_dem(dem, &extraction);
  spec->relief =
      mh_estimate_relief(mh_grid_compute_range(spec->base_dem->heights), spec->sea_level);
  if (previous_spec)
    mh_terrain_spec_transform_marks(spec, mh_dem_find_map_transform(dem, previous_spec, spec));
  return g_steal_pointer(&spec);
}
