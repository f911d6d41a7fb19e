#include "terrain/context/region.h"

#include "base/noise.h"
#include "terrain/context/noise-seed.h"
#include "terrain/model/limits.h"

/* Distance in radii of MhRegion.geometry beyond which the weight is 0. The rest of the influence
 * radius is left for the generator to fade out its changes. */
constexpr float OUTER_RADIUS = 1.6F;

/* The fraction of the distance from the guaranteed interior to OUTER_RADIUS that the transition
 * occupies. Noise moves it within the remainder. */
constexpr float TRANSITION_FRACTION = 0.55F;

/* In radii of an eraser stroke: the weight is 0 within it. */
constexpr float HOLE_INNER_RADIUS = 0.8F;

/* Limits of the grid of weights. */
constexpr float CELLS_PER_TRANSITION = 8;
constexpr float MAX_CELLS_PER_SIDE = 320;

/* The fraction of the map's longer side by which the grid of a level can extend beyond the map. */
constexpr float MAX_PADDING_FRACTION = 0.16F;

/* Returns the radius in m of region->geometry. */
static double
get_feathered_radius(const MhMark *mark) {
  return mark->radius + mh_region_mark_get_feather(mark) / 2;
}

/* Returns the distance in radii of region->geometry within which the weight is 1. It is negative,
 * inside the outline, where the feather of a closed mark is too narrow for a natural border. */
static float
get_inner_radius(const MhRegion *region) {
  double radius = get_feathered_radius(region->mark);
  double min_width = MIN(0.2 * mh_region_mark_get_outline_radius(region->mark),
                         0.05 * mh_terrain_spec_get_max_extent(&region->spec));
  return (float)MIN(MH_GUARANTEE_RADIUS * region->mark->radius / radius,
                    OUTER_RADIUS - min_width / radius);
}

static float
get_min_radius(const MhTerrainSpec *spec) {
  return (float)mh_terrain_spec_get_max_extent(spec) / MH_MAX_EXPORT_RESOLUTION;
}

MhRegion *
mh_region_new(const MhTerrainSpec *map_spec, const MhMark *mark) {
  g_autoptr(MhMark) feathered = mh_mark_copy(mark);
  feathered->radius = get_feathered_radius(mark);
  MhRegion *region = g_new(MhRegion, 1);
  *region = (MhRegion){
      .mark = mark,
      .spec = mh_region_mark_resolve_spec(mark, map_spec),
      .sets_terrain = mh_region_mark_sets_terrain(mark),
      .geometry = mh_mark_geometry_new(feathered, get_min_radius(map_spec)),
  };
  region->sets_climate = mh_region_parameters_get_climate(mark->parameters, &region->climate);
  region->transition_width = TRANSITION_FRACTION * (OUTER_RADIUS - get_inner_radius(region)) *
                             region->geometry->bounds.max_radius;
  return region;
}

void
mh_region_free(MhRegion *region) {
  mh_mark_geometry_free(region->geometry);
  g_clear_pointer(&region->weights, mh_grid_unref);
  g_clear_pointer(&region->unmarked_terrain, mh_grid_unref);
  g_free(region);
}

GPtrArray *
mh_terrain_spec_list_regions(const MhTerrainSpec *spec) {
  GPtrArray *regions = g_ptr_array_new_with_free_func((GDestroyNotify)mh_region_free);
  for (guint i = 0; i < spec->marks->len; i++) {
    const MhMark *mark = spec->marks->pdata[i];
    if (mark->mark_class->is_region)
      g_ptr_array_add(regions, mh_region_new(spec, mark));
  }
  return regions;
}

/* Covers the part of the region on the padded map, with a border of zeros elsewhere. The samples
 * lie on a lattice, so that extending a stroke does not move them. */
static MhGridGeometry
compute_weight_geometry(const MhRegion *region) {
  const MhMarkBounds *bounds = &region->geometry->bounds;
  double max_extent = mh_terrain_spec_get_max_extent(&region->spec);
  double padding = MAX_PADDING_FRACTION * max_extent;
  double margin = OUTER_RADIUS * bounds->max_radius;
  double min_x = CLAMP(bounds->min_x - margin, -padding, region->spec.extent_x + padding);
  double min_y = CLAMP(bounds->min_y - margin, -padding, region->spec.extent_y + padding);
  double max_x = CLAMP(bounds->max_x + margin, min_x, region->spec.extent_x + padding);
  double max_y = CLAMP(bounds->max_y + margin, min_y, region->spec.extent_y + padding);
  double min_cell_size = MAX(MIN(region->transition_width / CELLS_PER_TRANSITION, max_extent / 256),
                             MAX(max_x - min_x, max_y - min_y) / MAX_CELLS_PER_SIDE);
  double cell_size = max_extent * exp2(ceil(log2(min_cell_size / max_extent)));
  double first_column = floor(min_x / cell_size) - 1;
  double first_row = floor(min_y / cell_size) - 1;
  return (MhGridGeometry){
      .column_count = (int)(ceil(max_x / cell_size) - first_column) + 2,
      .row_count = (int)(ceil(max_y / cell_size) - first_row) + 2,
      .cell_size = cell_size,
      .origin_x = first_column * cell_size,
      .origin_y = first_row * cell_size,
  };
}

typedef struct {
  MhGrid *weights;
  uint32_t seed;
  float frequency; /* Of the noise, per m. */
  MhRange band;    /* In radii: the distances between which the transition lies. */
  bool is_hole;
} OutlineTaskData;

MH_VECTORISED static void
rasterise_span(const OutlineTaskData *shared_task, const MhCellSpan *span) {
  const OutlineTaskData task = *shared_task;
  const MhGridGeometry geometry = task.weights->geometry;
  float *restrict weights = mh_grid_get_row(task.weights, span->row) + span->column;
  const float *distances = span->normalised_distances;
  float y = mh_grid_geometry_get_y(&geometry, span->row) * task.frequency;
  float width = TRANSITION_FRACTION * (task.band.max - task.band.min);
  int column = span->column;
  int count = span->count;
#pragma omp simd
  for (int i = 0; i < count; i++) {
    float x = mh_grid_geometry_get_x(&geometry, column + i) * task.frequency;
    float start = mh_lerp(task.band.min, task.band.max - width,
                          mh_smoothstep(-0.7F, 0.7F, mh_sample_fractal_noise(task.seed, x, y)));
    float coverage = mh_smoothstep(start + width, start, distances[i]);
    weights[i] = task.is_hole ? weights[i] * (1 - coverage) : coverage;
  }
}

static void
rasterise_span_cb(const MhCellSpan *span, void *user_data) {
  rasterise_span(user_data, span);
}

static void
store_outer_distances(const MhCellSpan *span, void *grid) {
  float *distances = mh_grid_get_row(grid, span->row) + span->column;
  for (int i = 0; i < span->count; i++)
    distances[i] =
        span->normalised_distances[i] > 0 ? span->normalised_distances[i] : -MH_UNBOUNDED;
}

static void
store_inner_distances(const MhCellSpan *span, void *grid) {
  float *distances = mh_grid_get_row(grid, span->row) + span->column;
  for (int i = 0; i < span->count; i++)
    distances[i] = distances[i] < 0 ? -span->normalised_distances[i] : distances[i];
}

/* Returns distances in radii that are negative inside a closed outline, and exact within `band`. */
static MhGrid *
compute_signed_distances(const MhRegion *region, MhGridGeometry geometry, MhRange band) {
  MhGrid *distances = mh_grid_new_filled(geometry, MH_UNBOUNDED);
  /* The distances of a geometry near its holes do not extend across a wide feather. */
  MhMarkGeometry outline = *region->geometry;
  outline.holes = nullptr;
  mh_mark_geometry_foreach_span(&outline, &geometry, band.max, store_outer_distances, distances);
  outline.is_closed = false;
  if (band.min < 0)
    mh_mark_geometry_foreach_span(&outline, &geometry, -band.min, store_inner_distances, distances);
  return distances;
}

static MhGrid *
compute_weights(const MhRegion *region) {
  MhGrid *weights = mh_grid_new_filled(compute_weight_geometry(region), 0);
  OutlineTaskData task = {
      .weights = weights,
      .seed = mh_terrain_spec_get_noise_seed(&region->spec, MH_NOISE_OUTLINE, MH_MARK_REGION),
      .frequency = 0.6F / region->transition_width,
      .band = {get_inner_radius(region), OUTER_RADIUS},
  };
  g_autoptr(MhGrid) distances = compute_signed_distances(region, weights->geometry, task.band);
  for (int row = 0; row < weights->geometry.row_count; row++)
    rasterise_span(&task, &(MhCellSpan){.row = row,
                                        .count = weights->geometry.column_count,
                                        .normalised_distances = mh_grid_get_row(distances, row)});
  task.is_hole = true;
  for (guint i = 0; region->geometry->holes && i < region->geometry->holes->len; i++) {
    const MhMarkGeometry *hole = region->geometry->holes->pdata[i];
    task.band =
        (MhRange){HOLE_INNER_RADIUS,
                  HOLE_INNER_RADIUS + mh_min(region->transition_width / hole->bounds.max_radius,
                                             hole->is_closed ? MH_UNBOUNDED : 1.2F)};
    mh_mark_geometry_foreach_span(hole, &weights->geometry, task.band.max, rasterise_span_cb,
                                  &task);
  }
  return weights;
}

const MhGrid *
mh_region_get_weights(const MhRegion *region) {
  MhGrid **weights = &((MhRegion *)region)->weights;
  if (g_once_init_enter(weights))
    g_once_init_leave(weights, compute_weights(region));
  return *weights;
}

float
mh_region_sample_weight(const MhRegion *region, float x, float y) {
  return mh_grid_sample_at_world(mh_region_get_weights(region), x, y);
}

MhRange
mh_region_get_weight_range(const MhRegion *region, const MhGridGeometry *geometry) {
  const MhGrid *weights = mh_region_get_weights(region);
  MhGridWindow window =
      mh_grid_geometry_get_overlap(&weights->geometry, geometry, weights->geometry.cell_size);
  if (!mh_grid_window_has_min_size(window, 1))
    return (MhRange){};
  g_autoptr(MhGrid) overlap = mh_grid_crop(weights, window);
  return mh_grid_compute_range(overlap);
}

MH_VECTORISED static void
interpolate_weights(const MhGrid *shared_source, MhGrid *output) {
  const MhGrid source = *shared_source;
  const MhGridGeometry geometry = output->geometry;
  MhGridWindow window = mh_grid_geometry_get_overlap(&geometry, &source.geometry, 0);
  int source_count = source.geometry.column_count;
  float step = (float)(geometry.cell_size / source.geometry.cell_size);
  float first_column =
      (float)((geometry.origin_x - source.geometry.origin_x) / source.geometry.cell_size);
  g_autofree float *line = g_new(float, source_count);
  for (int row = window.row; row < window.end_row; row++) {
    MhBilinearWeights vertical = mh_compute_bilinear_weights(
        &source.geometry, 0,
        (float)((mh_grid_geometry_get_y(&geometry, row) - source.geometry.origin_y) /
                source.geometry.cell_size));
    const float *upper = source.samples + vertical.index;
#pragma omp simd
    for (int i = 0; i < source_count; i++)
      line[i] = mh_lerp(upper[i], upper[i + source_count], vertical.fraction_y);
    float *restrict weights = mh_grid_get_row(output, row);
#pragma omp simd
    for (int i = window.column; i < window.end_column; i++) {
      float position = mh_max(first_column + (float)i * step, 0);
      int column = MIN((int)position, source_count - 2);
      weights[i] = mh_lerp(line[column], line[column + 1], mh_min(position - (float)column, 1));
    }
  }
}

MhGrid *
mh_region_rasterise_weight(const MhRegion *region, const MhGridGeometry *geometry) {
  MhRange range = mh_region_get_weight_range(region, geometry);
  if (range.max == 0)
    return nullptr;
  if (range.min == 1)
    return mh_grid_new_filled(*geometry, 1);
  MhGrid *weights = mh_grid_new_filled(*geometry, 0);
  interpolate_weights(mh_region_get_weights(region), weights);
  return weights;
}
