#include "dem/nodata.h"

#include "base/i18n.h"

#include <string.h>

/* Indices into MhValueMap.nodata_values. */
enum { DECLARED_INDEX, USER_INDEX, PADDING_INDEX, FIRST_COMMON_INDEX };

static const float COMMON_NODATA_VALUES[] = {-500,   -999,   -8888, -9999, -32000, -32766, -32767,
                                             -32768, -99999, 9999,  32767, 65535,  99999};
static_assert(FIRST_COMMON_INDEX + G_N_ELEMENTS(COMMON_NODATA_VALUES) == MH_MAX_NODATA_VALUE_COUNT);

MhValueMap
mh_value_map_from_raster(const MhRasterSource *raster, double user_nodata) {
  /* The extremes of the 32-bit types are common NoData values too. */
  float limit = raster->value_kind == MH_VALUES_HEIGHTS ? MH_UNBOUNDED : G_MAXFLOAT;
  MhValueMap map = {
      .scale = raster->scale, .offset = raster->offset, .valid_range = {-limit, limit}};
  for (int i = 0; i < MH_MAX_NODATA_VALUE_COUNT; i++)
    map.nodata_values[i] = NAN;
  map.nodata_values[DECLARED_INDEX] = (float)raster->nodata;
  map.nodata_values[USER_INDEX] = (float)user_nodata;
  return map;
}

MH_VECTORISED static void
convert_values(const MhValueMap map, float *restrict values, size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; i++) {
    float height = (float)(values[i] * map.scale + map.offset);
    int is_nodata = (height < map.valid_range.min) | (height > map.valid_range.max);
#pragma GCC unroll 16
    for (int j = 0; j < MH_MAX_NODATA_VALUE_COUNT; j++)
      is_nodata |= values[i] == map.nodata_values[j];
    values[i] = is_nodata ? NAN : height;
  }
}

void
mh_value_map_apply(const MhValueMap *map, float *values, size_t count) {
  convert_values(*map, values, count);
}

static MhGrid *
convert_grid(const MhValueMap *map, const MhGrid *stored) {
  MhGrid *heights = mh_grid_copy(stored);
  convert_values(*map, heights->samples, mh_grid_geometry_count_samples(&heights->geometry));
  return heights;
}

MhRange
mh_value_map_compute_range(const MhValueMap *map, const MhGrid *stored) {
  g_autoptr(MhGrid) heights = convert_grid(map, stored);
  MhRange range = mh_grid_compute_range(heights);
  return range.min <= range.max ? range : (MhRange){NAN, NAN};
}

static MhValueMap
add_common_nodata_values(MhValueMap map) {
  memcpy(map.nodata_values + FIRST_COMMON_INDEX, COMMON_NODATA_VALUES, sizeof COMMON_NODATA_VALUES);
  return map;
}

/* Whether heights outside `limits` form a surface. */
static bool
has_surface_outside(const MhValueMap *map, const MhGrid *sample, MhRange limits) {
  /* Between neighbours, as a fraction of the value. Interpolated NoData changes faster. */
  constexpr float MAX_RELATIVE_STEP = 0.1F;
  MhValueMap strict = add_common_nodata_values(*map);
  g_autoptr(MhGrid) heights = convert_grid(&strict, sample);
  for (int row = 0; row < heights->geometry.row_count - 1; row++) {
    const float *z = mh_grid_get_row(heights, row);
    const float *below = mh_grid_get_row(heights, row + 1);
    for (int i = 0; i < heights->geometry.column_count - 1; i++) {
      float step = fabsf(z[i + 1] - z[i]) + fabsf(below[i] - z[i]);
      if ((z[i] > limits.max || z[i] < limits.min) && step > 0 &&
          step < MAX_RELATIVE_STEP * fabsf(z[i]))
        return true;
    }
  }
  return false;
}

bool
mh_has_unscaled_values(const MhValueMap *map, const MhGrid *sample) {
  return has_surface_outside(map, sample, MH_PLAUSIBLE_HEIGHTS);
}

void
mh_value_map_widen_valid_range(MhValueMap *map, const MhGrid *sample) {
  MhValueMap widened = *map;
  widened.valid_range = (MhRange){-0x1p31F, 0x1p32F};
  if (has_surface_outside(&widened, sample, (MhRange){-MH_UNBOUNDED, MH_UNBOUNDED}))
    *map = widened;
}

static bool
is_whole_file(const MhGrid *sample, const MhRasterSource *file) {
  return sample->geometry.column_count == file->column_count &&
         sample->geometry.row_count == file->row_count;
}

/* The lowest height above `limit` that is within `max_step` of its 4 neighbours, or infinity. */
static float
find_min_smooth_height(const MhGrid *heights, float limit, float max_step) {
  float min_height = INFINITY;
  int width = heights->geometry.column_count;
  for (int row = 1; row < heights->geometry.row_count - 1; row++)
    for (int column = 1; column < width - 1; column++) {
      const float *z = mh_grid_get_row(heights, row) + column;
      if (*z > limit && *z < min_height && fabsf(z[-1] - *z) < max_step &&
          fabsf(z[1] - *z) < max_step && fabsf(z[-width] - *z) < max_step &&
          fabsf(z[width] - *z) < max_step)
        min_height = *z;
    }
  return min_height;
}

static size_t
count_samples_in_range(const MhGrid *grid, MhRange range) {
  size_t count = 0;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&grid->geometry); i++)
    count += grid->samples[i] >= range.min && grid->samples[i] <= range.max;
  return count;
}

/* Whether `nodata` fills an area of `sample`, and most of the `heights` in `fringe` are beside it.
 */
static bool
surrounds_nodata_area(const MhGrid *heights, MhRange fringe, const MhGrid *sample, float nodata) {
  constexpr int FRINGE_WIDTH = 3; /* In samples. */
  size_t width = (size_t)sample->geometry.column_count;
  size_t count = mh_grid_count_samples(sample);
  const float *stored = sample->samples;
  g_autoptr(MhGrid) remote_heights = mh_grid_copy(heights);
  bool has_area = false;
  for (size_t i = 0; i < count; i++) {
    has_area |=
        i > width && stored[i] == nodata && stored[i - 1] == nodata && stored[i - width] == nodata;
    remote_heights->samples[i] = stored[i] == nodata ? NAN : heights->samples[i];
  }
  for (int i = 0; has_area && i < FRINGE_WIDTH; i++)
    mh_dilate_nodata(remote_heights);
  return has_area && 2 * count_samples_in_range(remote_heights, fringe) <
                         count_samples_in_range(heights, fringe);
}

void
mh_exclude_interpolated_nodata(MhValueMap *map, float nodata, const MhRasterSource *file,
                               const MhGrid *sample) {
  /* Distances of `nodata` from 0, in m. Below the first, a fringe is no steeper than terrain. Below
   * the second, or above 0, slopes alone do not tell it from a sea floor or a summit. */
  constexpr float MIN_DEPTH = 900;
  constexpr float MIN_CONCLUSIVE_DEPTH = 2000;
  constexpr float MIN_INCONCLUSIVE_STEP = 100; /* In m. */
  /* Fractions of that distance. */
  constexpr float MAX_TERRAIN_STEP = 0.02F;
  constexpr float MIN_GAP = 0.4F;
  constexpr float FRINGE_MARGIN = 0.1F;
  float level = (float)(nodata * map->scale + map->offset);
  float depth = fabsf(level);
  if (!(depth > MIN_DEPTH) || count_samples_in_range(sample, (MhRange){nodata, nodata}) < 2)
    return;
  /* Heights are negated if necessary, so that `nodata` lies below the terrain. */
  g_autoptr(MhGrid) heights = convert_grid(map, sample);
  for (size_t i = 0; level > 0 && i < mh_grid_count_samples(heights); i++)
    heights->samples[i] = -heights->samples[i];
  bool is_conclusive = level < -MIN_CONCLUSIVE_DEPTH;
  float max_step = mh_max(MAX_TERRAIN_STEP * depth, is_conclusive ? 0 : MIN_INCONCLUSIVE_STEP);
  float min_height = find_min_smooth_height(heights, max_step - depth, max_step);
  MhRange fringe = {max_step - depth, min_height - FRINGE_MARGIN * depth};
  if (!isfinite(min_height) || min_height + depth <= MIN_GAP * depth ||
      count_samples_in_range(heights, fringe) == 0 ||
      (!is_conclusive && !surrounds_nodata_area(heights, fringe, sample, nodata)))
    return;
  /* A sparse sample can miss the lowest terrain, and a small `max_step` can pass over it. */
  float limit = is_conclusive && is_whole_file(sample, file) ? min_height - 1 : fringe.max;
  if (level > 0)
    map->valid_range.max = -limit;
  else
    map->valid_range.min = limit;
  map->has_fringe = true;
}

void
mh_dilate_nodata(MhGrid *heights) {
  g_autoptr(MhGrid) original = mh_grid_copy(heights);
  int width = heights->geometry.column_count;
  int height = heights->geometry.row_count;
  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++)
      if (isnan(mh_grid_get_row(original, row)[column]))
        for (int j = MAX(row - 1, 0); j < MIN(row + 2, height); j++)
          for (int i = MAX(column - 1, 0); i < MIN(column + 2, width); i++)
            mh_grid_get_row(heights, j)[i] = NAN;
}

typedef struct {
  double edge_count, edge_sum;   /* Steps between the padding and the data, in metres. */
  double inner_count, inner_sum; /* Steps within the data. */
  bool is_convex;                /* Each line crosses the data once at most. */
} EdgeStatistics;

static void
measure_edges(const MhGrid *grid, float padding, bool is_along_rows, EdgeStatistics *statistics) {
  size_t step = is_along_rows ? 1 : (size_t)grid->geometry.column_count;
  size_t length = (size_t)(is_along_rows ? grid->geometry.column_count : grid->geometry.row_count);
  for (int line = 0;
       line < (is_along_rows ? grid->geometry.row_count : grid->geometry.column_count); line++) {
    const float *z = is_along_rows ? mh_grid_get_row(grid, line) : grid->samples + line;
    int entry_count = z[0] != padding;
    for (size_t i = step; i < length * step; i += step) {
      float difference = fabsf(z[i] - z[i - step]);
      int padding_count = (z[i] == padding) + (z[i - step] == padding);
      entry_count += padding_count == 1 && z[i] != padding;
      if (isnan(difference) || padding_count == 2)
        continue;
      *(padding_count ? &statistics->edge_count : &statistics->inner_count) += 1;
      *(padding_count ? &statistics->edge_sum : &statistics->inner_sum) += difference;
    }
    statistics->is_convex &= entry_count <= 1;
  }
}

/* Reprojection leaves a convex footprint whose edge cuts through the terrain. A coastline is not
 * convex, and the land slopes down to it. */
static bool
is_padding(const MhGrid *heights, float padding) {
  /* Metres. Where no other sample is as low as this, zeros are not a sea. */
  constexpr float MIN_INLAND_HEIGHT = 200;
  constexpr double MIN_STEP_RATIO = 5;
  size_t count = mh_grid_geometry_count_samples(&heights->geometry);
  size_t padding_count = 0;
  float min_height = INFINITY;
  for (size_t i = 0; i < count; i++) {
    padding_count += heights->samples[i] == padding;
    min_height =
        heights->samples[i] == padding ? min_height : mh_min(heights->samples[i], min_height);
  }
  EdgeStatistics edges = {.is_convex = true};
  measure_edges(heights, padding, true, &edges);
  measure_edges(heights, padding, false, &edges);
  double inner_step = edges.inner_sum / edges.inner_count;
  /* Unscaled values can be as far apart as that without a gap. */
  bool has_gap = min_height <= MH_PLAUSIBLE_HEIGHTS.max || min_height > MIN_STEP_RATIO * inner_step;
  if (padding == 0 && min_height >= MIN_INLAND_HEIGHT && isfinite(min_height) && has_gap)
    return true;
  size_t width = (size_t)heights->geometry.column_count;
  int corner_count = (heights->samples[0] == padding) + (heights->samples[width - 1] == padding) +
                     (heights->samples[count - width] == padding) +
                     (heights->samples[count - 1] == padding);
  if (corner_count < (padding_count < count / 4 ? 1 : 4))
    return false;
  return edges.is_convex && inner_step > 0 && min_height - padding > inner_step &&
         edges.edge_sum / edges.edge_count > MIN_STEP_RATIO * inner_step;
}

/* The lowest height above `level`, or infinity. */
static float
find_next_height(const MhGrid *heights, float level) {
  float next_height = INFINITY;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&heights->geometry); i++)
    if (heights->samples[i] > level)
      next_height = mh_min(heights->samples[i], next_height);
  return next_height;
}

/* Whether several samples are at `level`, and all others are far above it. */
static bool
is_isolated_level(const MhGrid *heights, float level) {
  constexpr float MIN_GAP = 100; /* In m. */
  constexpr double MIN_STEP_RATIO = 5;
  float gap = find_next_height(heights, level) - level;
  if (gap < MIN_GAP || count_samples_in_range(heights, (MhRange){level, level}) < 2)
    return false;
  EdgeStatistics edges = {};
  measure_edges(heights, level, true, &edges);
  measure_edges(heights, level, false, &edges);
  return edges.inner_sum > 0 && gap > MIN_STEP_RATIO * edges.inner_sum / edges.inner_count;
}

/* The heights of the whole file at a low resolution, or nullptr if it cannot be read. */
static MhGrid *
read_overview(const MhValueMap *map, MhRasterSource *file) {
  constexpr int OVERVIEW_SIZE = 512;
  int stride = MAX(file->column_count, file->row_count) / OVERVIEW_SIZE + 1;
  g_autoptr(MhGrid) overview = mh_grid_new(
      (MhGridGeometry){mh_count_strided_samples(0, file->column_count, stride),
                       mh_count_strided_samples(0, file->row_count, stride), .cell_size = 1});
  if (!file->read(file, (MhGridWindow){0, 0, file->column_count, file->row_count}, stride,
                  overview->samples, nullptr))
    return nullptr;
  return convert_grid(map, overview);
}

/* The lowest stored value if it pads the data or fills holes in it, or else NaN. Records in
 * `report` a level that could be either NoData or a flat floor. */
static float
find_padding(const MhValueMap *map, MhRasterSource *file, const MhGrid *sample,
             MhRasterSource *report) {
  /* In m. Terrain that is nowhere as low as this has no coast. */
  constexpr float MIN_COASTLESS_HEIGHT = 50;
  g_autoptr(MhGrid) heights = convert_grid(map, sample);
  float level = mh_grid_compute_range(heights).min;
  float stored = NAN;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&heights->geometry); i++)
    stored = heights->samples[i] == level ? sample->samples[i] : stored;
  bool may_be_padding = isnan(file->nodata) && level <= 0 && level == floorf(level) &&
                        map->offset == 0 && (level == 0 || map->scale == 1);
  /* A sparse sample has no geometry. The whole file is read only if the sample shows a gap. */
  if (!is_whole_file(sample, file)) {
    if (may_be_padding ? find_next_height(heights, level) <= level + 3
                       : !is_isolated_level(heights, level))
      return NAN;
    mh_grid_unref(heights);
    heights = read_overview(map, file);
    if (!heights)
      return NAN;
  }
  if (may_be_padding && is_padding(heights, level))
    return stored;
  if (mh_grid_compute_range(heights).min < level || !is_isolated_level(heights, level))
    return NAN;
  if (level < 0 && find_next_height(heights, level) >= MIN_COASTLESS_HEIGHT)
    return stored;
  mh_raster_add_assumption(
      report,
      _("keeping a flat area at %g m, far below all other terrain; if it is NoData, give --nodata %.9g"),
      level, stored);
  return NAN;
}

static double
report_values(const MhValueMap *map, const MhGrid *sample, MhRasterSource *report) {
  MhValueMap declared = *map;
  declared.valid_range = (MhRange){-INFINITY, INFINITY};
  for (int i = PADDING_INDEX; i < MH_MAX_NODATA_VALUE_COUNT; i++)
    declared.nodata_values[i] = NAN;
  g_autoptr(MhGrid) declared_heights = convert_grid(&declared, sample);
  g_autoptr(MhGrid) filtered_heights = convert_grid(map, sample);
  MhRange range = {INFINITY, -INFINITY};
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&sample->geometry); i++)
    if (isnan(filtered_heights->samples[i]) && !isnan(declared_heights->samples[i]))
      range = mh_range_union(range,
                             (MhRange){declared_heights->samples[i], declared_heights->samples[i]});
  if (range.min == range.max)
    mh_raster_add_assumption(
        report, _("taking the height %g as NoData, which the file does not declare"), range.min);
  else if (range.min < range.max)
    mh_raster_add_assumption(
        report, _("taking heights such as %g and %g as NoData, which the file does not declare"),
        range.min, range.max);
  return range.min <= range.max ? (range.min - map->offset) / map->scale : NAN;
}

double
mh_detect_nodata(MhValueMap *map, MhRasterSource *file, const MhGrid *sample,
                 MhRasterSource *report) {
  mh_value_map_widen_valid_range(map, sample);
  *map = add_common_nodata_values(*map);
  for (size_t i = 0; i < G_N_ELEMENTS(COMMON_NODATA_VALUES); i++)
    mh_exclude_interpolated_nodata(map, COMMON_NODATA_VALUES[i], file, sample);
  MhRange range = mh_value_map_compute_range(map, sample);
  float margin = 100 + (range.max - range.min) / 10;
  for (int i = FIRST_COMMON_INDEX; i < MH_MAX_NODATA_VALUE_COUNT; i++) {
    double height = map->nodata_values[i] * map->scale + map->offset;
    if (height > range.min - margin && height < range.max + margin)
      map->nodata_values[i] = NAN;
  }
  if (file->value_kind == MH_VALUES_HEIGHTS)
    map->nodata_values[PADDING_INDEX] = find_padding(map, file, sample, report);
  return report_values(map, sample, report);
}
