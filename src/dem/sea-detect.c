#include "dem/sea-detect.h"

#include "raster/connected-components.h"
#include "raster/distance-transform.h"

#include <float.h>

/* Metres. Most of a coast is lower than the first. Dry land lies below the second only in the
 * depressions listed here, and below the third nowhere. */
constexpr float COASTAL_HEIGHT = 80;
constexpr float MIN_RECLAIMED_HEIGHT = -20;
constexpr float MIN_DRY_HEIGHT = -450;

/* The synthetic sea floor: its slope in m/m, and its maximum depth in m and as a fraction of the
 * highest point. */
constexpr float SHELF_SLOPE = 0.02F;
constexpr float SHELF_DEPTH = 30;
constexpr float SHELF_RELIEF_FRACTION = 0.01F;

/* In samples. A smaller depression below 0 beside the sea is measurement noise, not dry land. */
constexpr int MIN_DEPRESSION_AREA = 64;

/* Values of MhBaseDem's land mask. CLASS_LAND is small so that, after resampling, the heights
 * decide the shoreline. */
constexpr float CLASS_SEA = -1;
constexpr float CLASS_LAND = 0.1F;
constexpr float CLASS_DRY_DEPRESSION = 1;

static const MhRange BELOW_ZERO = {-MH_UNBOUNDED, -FLT_MIN};

/* Loose bounding boxes of the dry depressions, in degrees. */
static const struct {
  float west, south, east, north;
} DEPRESSIONS[] = {
    {35, 30.4F, 36, 33.2F},           /* Jordan valley */
    {44, 36, 59.5F, 50.5F},           /* Caspian and Karakum */
    {19, 28.5F, 31.3F, 30.2F},        /* Libyan Desert and Faiyum */
    {26, 30.2F, 29.5F, 30.6F},        /* Qattara */
    {39.8F, 11.3F, 42.5F, 14.6F},     /* Danakil and Lake Assal */
    {88, 42, 90.5F, 43.3F},           /* Turpan */
    {-117.3F, 35.7F, -116.4F, 36.9F}, /* Death Valley */
    {-116.4F, 32, -115, 33.9F},       /* Salton Trough */
    {5.5F, 33.5F, 8.3F, 34.7F},       /* Chott Melrhir */
    {-68.8F, -49.8F, -68, -49.3F},    /* Laguna del Carbón */
    {-66, -40.6F, -64.8F, -40.1F},    /* Bajo del Gualicho */
    {-72, 18.3F, -71.3F, 18.7F},      /* Lake Enriquillo */
};

static bool
lies_in_depression(const MhComponent *component, const MhDownsample *data,
                   const MhGeoreference *georeference) {
  double x = data->window.column + (component->bounds.column + component->bounds.end_column) / 2.0 *
                                       data->box_column_count;
  double y = data->window.row +
             (component->bounds.row + component->bounds.end_row) / 2.0 * data->box_row_count;
  if (!mh_georeference_convert_to_degrees(georeference, &x, &y))
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(DEPRESSIONS); i++)
    if (x > DEPRESSIONS[i].west && x < DEPRESSIONS[i].east && y > DEPRESSIONS[i].south &&
        y < DEPRESSIONS[i].north)
      return true;
  return false;
}

/* Counts of the valid samples adjacent to a component. */
typedef struct {
  int count, matching_count;
} BorderCounts;

/* Counts those whose value in `values` is within `range`. The component is NaN in `heights`. */
static BorderCounts
count_border_samples(const MhComponent *component, const MhGrid *heights, const MhGrid *values,
                     MhRange range) {
  const MhGridGeometry *geometry = &heights->geometry;
  BorderCounts border = {};
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    for (int row = MAX(run->row - 1, 0); row < MIN(run->row + 2, geometry->row_count); row++)
      for (int i = MAX(run->column - 1, 0); i < MIN(run->end_column + 1, geometry->column_count);
           i++)
        if (!isnan(mh_grid_get_row(heights, row)[i])) {
          float value = mh_grid_get_row(values, row)[i];
          border = (BorderCounts){border.count + 1, border.matching_count +
                                                        (value >= range.min && value <= range.max)};
        }
  return border;
}

static bool
reaches_below(const MhComponent *component, const MhGrid *heights, float level) {
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    for (int column = run->column; column < run->end_column; column++)
      if (mh_grid_get_row(heights, run->row)[column] < level)
        return true;
  return false;
}

/* A contour at 0 through a dry basin has as many samples just below it. A sea has few. */
static bool
has_flat_zero_areas(const MhGrid *grid) {
  size_t count = mh_grid_geometry_count_samples(&grid->geometry);
  size_t stride = (size_t)grid->geometry.column_count;
  size_t flat_count = 0;
  size_t shallow_count = 0;
  for (size_t i = 0; i + stride + 1 < count; i++) {
    const float *z = grid->samples + i;
    flat_count += (z[0] == 0) & (z[1] == 0) & (z[stride] == 0);
    shallow_count += (z[0] < 0) & (z[0] >= -1);
  }
  return flat_count > count / 2000 && flat_count > shallow_count;
}

static float
compute_mean_height(const MhGrid *grid) {
  double sum = 0;
  double valid_count = 0;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&grid->geometry); i++) {
    sum += isnan(grid->samples[i]) ? 0 : grid->samples[i];
    valid_count += !isnan(grid->samples[i]);
  }
  return (float)(sum / valid_count);
}

/* The edge of the data cuts through high and low terrain alike, whereas a coast is low. */
static void
detect_void_sea(const MhGrid *grid, MhSeaEncoding *encoding) {
  g_autoptr(MhComponents) voids = mh_grid_find_components(grid, MH_NODATA_RANGE);
  encoding->coast_height =
      voids->count ? mh_clamp(compute_mean_height(grid) / 2, 1, COASTAL_HEIGHT) : 0;
  for (const MhComponent *void_area = voids->items; void_area < voids->items + voids->count;
       void_area++)
    if (void_area->sample_count > mh_grid_geometry_count_samples(&grid->geometry) / 100 &&
        mh_component_count_boundary_samples(void_area, &grid->geometry) > 0) {
      BorderCounts border = count_border_samples(
          void_area, grid, grid, (MhRange){MIN_RECLAIMED_HEIGHT, encoding->coast_height});
      encoding->is_void |= 5 * border.matching_count > 2 * border.count;
    }
}

static bool
has_bathymetry(const MhDownsample *overview, const MhGeoreference *georeference) {
  const MhGrid *grid = overview->heights;
  MhRange range = mh_grid_compute_range(grid);
  if (!mh_georeference_is_on_earth(georeference))
    return range.min < MIN_DRY_HEIGHT && range.max > 0;
  if (range.min > MIN_RECLAIMED_HEIGHT)
    return false;
  g_autoptr(MhComponents) deep_areas =
      mh_grid_find_components(grid, (MhRange){-MH_UNBOUNDED, MIN_RECLAIMED_HEIGHT});
  for (const MhComponent *deep_area = deep_areas->items;
       deep_area < deep_areas->items + deep_areas->count; deep_area++)
    if (deep_area->sample_count > mh_grid_geometry_count_samples(&grid->geometry) / 500 &&
        !lies_in_depression(deep_area, overview, georeference) &&
        (mh_component_count_boundary_samples(deep_area, &grid->geometry) > 0 ||
         reaches_below(deep_area, grid, MIN_DRY_HEIGHT)))
      return true;
  return false;
}

MhSeaEncoding
mh_sea_detect_encoding(const MhDownsample *overview, const MhGeoreference *georeference) {
  MhSeaEncoding encoding = {};
  if (georeference->crs.semi_major_axis > 0 && !mh_georeference_is_on_earth(georeference))
    return encoding;
  encoding.is_zero = has_flat_zero_areas(overview->heights);
  encoding.has_bathymetry = has_bathymetry(overview, georeference);
  detect_void_sea(overview->heights, &encoding);
  return encoding;
}

/* Classifies sea that has no bathymetry. A void is sea if it borders a coast or lies within the
 * sea. */
static void
classify_flat_sea(const MhGrid *heights, MhSeaEncoding encoding, MhGrid *classes) {
  g_autoptr(MhComponents) zeros =
      encoding.is_zero ? mh_grid_find_components(heights, (MhRange){0, 0}) : nullptr;
  for (int i = 0; zeros && i < zeros->count; i++)
    if (zeros->items[i].sample_count >= MIN_DEPRESSION_AREA ||
        mh_component_count_boundary_samples(&zeros->items[i], &heights->geometry) > 1)
      mh_component_fill_samples(&zeros->items[i], classes, CLASS_SEA);

  g_autoptr(MhComponents) voids = mh_grid_find_components(heights, MH_NODATA_RANGE);
  for (const MhComponent *void_area = voids->items; void_area < voids->items + voids->count;
       void_area++) {
    BorderCounts low_border = count_border_samples(void_area, heights, heights,
                                                   (MhRange){-MH_UNBOUNDED, encoding.coast_height});
    BorderCounts sea_border =
        count_border_samples(void_area, heights, classes, (MhRange){CLASS_SEA, CLASS_SEA});
    if (encoding.is_void ? low_border.matching_count > 0 || low_border.count == 0
                         : 2 * sea_border.matching_count > sea_border.count)
      mh_component_fill_samples(void_area, classes, CLASS_SEA);
  }
}

/* Returns whether any of the terrain below 0 is dry. */
static bool
classify_basins(const MhDownsample *data, const MhGeoreference *georeference,
                MhSeaEncoding encoding, MhGrid *classes) {
  const MhGrid *heights = data->heights;
  g_autoptr(MhComponents) basins = mh_grid_find_components(heights, BELOW_ZERO);
  bool has_dry_depression = false;
  for (const MhComponent *basin = basins->items; basin < basins->items + basins->count; basin++) {
    bool is_small = basin->sample_count < MIN_DEPRESSION_AREA;
    bool is_sea = encoding.has_bathymetry
                      ? reaches_below(basin, heights, MIN_DRY_HEIGHT) ||
                            ((is_small ||
                              mh_component_count_boundary_samples(basin, &heights->geometry) > 0) &&
                             !lies_in_depression(basin, data, georeference))
                      : is_small && count_border_samples(basin, heights, classes,
                                                         (MhRange){CLASS_SEA, CLASS_SEA})
                                            .matching_count > 0;
    mh_component_fill_samples(basin, classes, is_sea ? CLASS_SEA : CLASS_DRY_DEPRESSION);
    has_dry_depression |= !is_sea;
  }
  return has_dry_depression;
}

/* Overwrites `classes`. Returns the number of samples that it lowers. */
static size_t
lower_sea_floor(MhGrid *heights, MhGrid *classes, float cell_size) {
  size_t count = mh_grid_geometry_count_samples(&heights->geometry);
  float max_depth =
      mh_clamp(SHELF_RELIEF_FRACTION * mh_grid_compute_range(heights).max, 0.1F, SHELF_DEPTH);
  for (size_t i = 0; i < count; i++)
    classes->samples[i] = classes->samples[i] == CLASS_SEA ? MH_UNBOUNDED : 0;
  mh_grid_apply_distance_transform(classes);
  size_t lowered_count = 0;
  for (size_t i = 0; i < count; i++)
    if (classes->samples[i] > 0 && !(heights->samples[i] < 0)) {
      heights->samples[i] =
          -mh_soft_limit(SHELF_SLOPE * cell_size * (classes->samples[i] + 1), max_depth);
      lowered_count++;
    }
  return lowered_count;
}

bool
mh_sea_synthesise_bathymetry(MhDownsample *data, const MhGeoreference *georeference,
                             MhSeaEncoding encoding, float cell_size, MhGrid **land_mask,
                             size_t *floor_count) {
  if (!encoding.is_zero && !encoding.is_void && !encoding.has_bathymetry)
    return false;
  g_autoptr(MhGrid) classes = mh_grid_new_filled(data->heights->geometry, CLASS_LAND);
  classify_flat_sea(data->heights, encoding, classes);
  bool has_dry_depression = classify_basins(data, georeference, encoding, classes);
  if (mh_grid_compute_range(classes).min != CLASS_SEA)
    return false;
  if (has_dry_depression)
    *land_mask = mh_grid_copy(classes);
  for (size_t i = 0; data->void_fractions && i < mh_grid_geometry_count_samples(&classes->geometry);
       i++)
    if (encoding.is_void &&
        (classes->samples[i] == CLASS_SEA || data->heights->samples[i] < 4 * encoding.coast_height))
      data->void_fractions->samples[i] = 0;
  *floor_count = lower_sea_floor(data->heights, classes, cell_size);
  return true;
}
