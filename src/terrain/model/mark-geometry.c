#include "terrain/model/mark-geometry.h"
#include "raster/segment.h"

constexpr int SEGMENTS_PER_CHUNK = 16;
constexpr int MAX_PATH_SAMPLE_COUNT = 4096;

/* In radii of a hole. */
constexpr float HOLE_INFLUENCE_RADIUS = 1.45F;

/* Maximum distance in radii between a point of the mark and the simplified line. */
constexpr float SIMPLIFY_TOLERANCE = 0.015F;

/* The fraction of the segment from `a` to `b` at which it is nearest to (x, y). */
MH_INLINE float
project_onto_segment(MhDisc a, MhDisc b, float x, float y) {
  return mh_segment_project_point(mh_segment_from_vector(a.x, a.y, b.x - a.x, b.y - a.y, 1e-12F), x,
                                  y);
}

MH_INLINE MhDisc
lerp_discs(MhDisc a, MhDisc b, float fraction) {
  return (MhDisc){mh_lerp(a.x, b.x, fraction), mh_lerp(a.y, b.y, fraction),
                  mh_lerp(a.radius, b.radius, fraction)};
}

MH_INLINE float
get_segment_distance(MhDisc a, MhDisc b, float x, float y) {
  MhDisc nearest = lerp_discs(a, b, project_onto_segment(a, b, x, y));
  return mh_hypot(x - nearest.x, y - nearest.y);
}

MH_INLINE float
get_squared_normalised_distance(MhDisc a, MhDisc b, float x, float y) {
  float fraction = project_onto_segment(a, b, x, y);
  return (mh_square(x - mh_lerp(a.x, b.x, fraction)) + mh_square(y - mh_lerp(a.y, b.y, fraction))) /
         mh_square(mh_lerp(a.radius, b.radius, fraction));
}

static bool
is_straight(const MhDisc *vertices, int first, int last) {
  for (int i = first + 1; i < last; i++) {
    MhDisc nearest = lerp_discs(
        vertices[first], vertices[last],
        project_onto_segment(vertices[first], vertices[last], vertices[i].x, vertices[i].y));
    if (mh_hypot(vertices[i].x - nearest.x, vertices[i].y - nearest.y) +
            fabsf(vertices[i].radius - nearest.radius) >
        SIMPLIFY_TOLERANCE * vertices[i].radius)
      return false;
  }
  return true;
}

/* Greedy from the start, so that earlier vertices do not move while a stroke is extended. */
static int
simplify_vertices(MhDisc *vertices, int count) {
  constexpr int MAX_SKIPPED_COUNT = 64;
  int kept_count = 1;
  for (int first = 0; first < count - 1;) {
    int last = first + 1;
    while (last + 1 < count && last - first < MAX_SKIPPED_COUNT &&
           is_straight(vertices, first, last + 1))
      last++;
    vertices[kept_count++] = vertices[last];
    first = last;
  }
  return kept_count;
}

static MhMarkBounds
compute_bounds(const MhDisc *vertices, int count) {
  MhMarkBounds bounds = {
      .min_x = INFINITY, .min_y = INFINITY, .max_x = -INFINITY, .max_y = -INFINITY};
  for (int i = 0; i < count; i++)
    bounds = (MhMarkBounds){.min_x = mh_min(bounds.min_x, vertices[i].x),
                            .min_y = mh_min(bounds.min_y, vertices[i].y),
                            .max_x = mh_max(bounds.max_x, vertices[i].x),
                            .max_y = mh_max(bounds.max_y, vertices[i].y),
                            .max_radius = mh_max(bounds.max_radius, vertices[i].radius)};
  return bounds;
}

/* Whether every point within `query_radius` m of (x, y) is beyond `max_distance` radii. */
static bool
is_outside_bounds(const MhMarkBounds *bounds, float x, float y, float query_radius,
                  float max_distance) {
  float dx = mh_max(bounds->min_x - x, x - bounds->max_x);
  float dy = mh_max(bounds->min_y - y, y - bounds->max_y);
  return mh_max(dx, dy) - query_radius > max_distance * bounds->max_radius;
}

static MhMarkGeometry *
create_centre_line(const MhMark *mark, float min_radius) {
  MhMarkGeometry *geometry = g_new0(MhMarkGeometry, 1);
  geometry->is_closed = mark->is_closed && mark->point_count > 2;
  int count = mark->point_count + (geometry->is_closed || mark->point_count == 1);
  MhDisc *vertices = geometry->vertices = g_new0(MhDisc, count);
  for (int i = 0; i < count; i++) {
    const MhMarkPoint *point = &mark->points[i % mark->point_count];
    vertices[i] = (MhDisc){(float)point->x, (float)point->y,
                           mh_max((float)(mark->radius * point->pressure), min_radius)};
  }
  count = geometry->vertex_count = simplify_vertices(vertices, count);

  geometry->bounds = compute_bounds(vertices, count);
  geometry->chunk_bounds = g_new(MhMarkBounds, count / SEGMENTS_PER_CHUNK + 1);
  for (int i = 0; i < count - 1; i++) {
    /* NOLINTBEGIN(clang-analyzer-security.ArrayBound): simplifying never adds a vertex. */
    geometry->length +=
        mh_hypot(vertices[i + 1].x - vertices[i].x, vertices[i + 1].y - vertices[i].y);
    /* NOLINTEND(clang-analyzer-security.ArrayBound) */
    if (i % SEGMENTS_PER_CHUNK == 0)
      geometry->chunk_bounds[i / SEGMENTS_PER_CHUNK] =
          compute_bounds(vertices + i, MIN(SEGMENTS_PER_CHUNK + 1, count - i));
  }
  return geometry;
}

MhMarkGeometry *
mh_mark_geometry_new(const MhMark *mark, float min_radius) {
  MhMarkGeometry *geometry = create_centre_line(mark, min_radius);
  if (mark->holes->len > 0)
    geometry->holes = g_ptr_array_new_with_free_func((GDestroyNotify)mh_mark_geometry_free);
  for (guint i = 0; i < mark->holes->len; i++)
    g_ptr_array_add(geometry->holes, create_centre_line(mark->holes->pdata[i], min_radius));
  return geometry;
}

void
mh_mark_geometry_free(MhMarkGeometry *geometry) {
  g_clear_pointer(&geometry->holes, g_ptr_array_unref);
  g_free(geometry->vertices);
  g_free(geometry->chunk_bounds);
  g_free(geometry);
}

float
mh_mark_geometry_estimate_gap(const MhMarkGeometry *a, const MhMarkGeometry *b) {
  return mh_max(mh_max(a->bounds.min_x - b->bounds.max_x, b->bounds.min_x - a->bounds.max_x),
                mh_max(a->bounds.min_y - b->bounds.max_y, b->bounds.min_y - a->bounds.max_y));
}

GArray *
mh_mark_geometry_sample_path(const MhMarkGeometry *geometry, float spacing) {
  GArray *samples = g_array_new(false, false, sizeof(MhPathSample));
  MhPathSample sample = {geometry->vertices[0], 1, 0};
  float step =
      mh_max(spacing * geometry->bounds.max_radius, geometry->length / MAX_PATH_SAMPLE_COUNT);
  float offset = 0;
  for (int i = 0; i < geometry->vertex_count - 1; i++) {
    MhDisc a = geometry->vertices[i];
    MhDisc b = geometry->vertices[i + 1];
    float length = mh_hypot(b.x - a.x, b.y - a.y);
    while (offset < length) {
      sample = (MhPathSample){lerp_discs(a, b, offset / length), (a.y - b.y) / length,
                              (b.x - a.x) / length};
      g_array_append_val(samples, sample);
      offset += step;
    }
    offset -= length;
  }
  sample.disc = geometry->vertices[geometry->vertex_count - 1];
  return g_array_append_val(samples, sample);
}

/* The x at which a segment crosses the horizontal line at `y`, or INFINITY. */
static float
get_crossing_x(const MhDisc *ends, float y) {
  if ((ends[0].y > y) == (ends[1].y > y))
    return INFINITY;
  return mh_lerp(ends[0].x, ends[1].x, (y - ends[0].y) / (ends[1].y - ends[0].y));
}

static bool
is_inside_outline(const MhMarkGeometry *geometry, float x, float y) {
  bool is_inside = false;
  for (int i = 0; geometry->is_closed && i < geometry->vertex_count - 1; i++)
    is_inside ^= get_crossing_x(geometry->vertices + i, y) < x;
  return is_inside;
}

/* The first segment from `i` whose chunk is not excluded by is_outside_bounds(). */
static int
find_next_segment(const MhMarkGeometry *geometry, int i, float x, float y, float query_radius,
                  float max_distance) {
  while (i < geometry->vertex_count - 1 && i % SEGMENTS_PER_CHUNK == 0 &&
         is_outside_bounds(&geometry->chunk_bounds[i / SEGMENTS_PER_CHUNK], x, y, query_radius,
                           max_distance))
    i += SEGMENTS_PER_CHUNK;
  return i;
}

static float
get_line_distance(const MhMarkGeometry *geometry, float x, float y, float max_distance) {
  if (is_outside_bounds(&geometry->bounds, x, y, 0, max_distance))
    return MH_UNBOUNDED;
  if (is_inside_outline(geometry, x, y))
    return 0;
  float min_squared = mh_square(MH_UNBOUNDED);
  for (int i = 0;
       (i = find_next_segment(geometry, i, x, y, 0, max_distance)) < geometry->vertex_count - 1;
       i++)
    min_squared = mh_min(min_squared, get_squared_normalised_distance(
                                          geometry->vertices[i], geometry->vertices[i + 1], x, y));
  return sqrtf(min_squared);
}

/* Maps the edge of a hole to the edge of the mark, and its centre to beyond any influence radius.
 */
MH_INLINE float
invert_hole_distance(float hole_distance) {
  return (HOLE_INFLUENCE_RADIUS - hole_distance) * (1 / (HOLE_INFLUENCE_RADIUS - 1));
}

float
mh_mark_geometry_get_distance(const MhMarkGeometry *geometry, float x, float y,
                              float max_distance) {
  float distance = get_line_distance(geometry, x, y, max_distance);
  for (guint i = 0; geometry->holes && distance <= max_distance && i < geometry->holes->len; i++)
    distance = mh_max(distance, invert_hole_distance(get_line_distance(geometry->holes->pdata[i], x,
                                                                       y, HOLE_INFLUENCE_RADIUS)));
  return distance;
}

MhGridWindow
mh_mark_geometry_get_window(const MhMarkGeometry *geometry, const MhGridGeometry *grid_geometry,
                            float max_distance) {
  const MhMarkBounds *bounds = &geometry->bounds;
  float padding = max_distance * bounds->max_radius;
  return mh_grid_geometry_get_window(grid_geometry, bounds->min_x - padding,
                                     bounds->min_y - padding, bounds->max_x + padding,
                                     bounds->max_y + padding);
}

MH_VECTORISED static void
measure_segment(MhDisc a, MhDisc b, float origin_x, float origin_y, float cell_size,
                float *restrict squared_distances) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++) {
    int row = i / MH_MARK_TILE_SIZE;
    squared_distances[i] = mh_min(
        squared_distances[i],
        get_squared_normalised_distance(a, b, origin_x + (float)(i % MH_MARK_TILE_SIZE) * cell_size,
                                        origin_y + (float)row * cell_size));
  }
}

MH_VECTORISED static void
apply_sqrt(float *squared_distances) {
#pragma omp simd
  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++)
    squared_distances[i] = sqrtf(squared_distances[i]);
}

/* Sets `distances` to 0 inside the outline. Returns whether any sample is inside. */
static bool
clear_interior(const MhMarkGeometry *geometry, float origin_x, float origin_y, float cell_size,
               float *distances) {
  static_assert(MH_MARK_TILE_SIZE == 32);
  uint32_t all_bits = 0;
  for (int row = 0; row < MH_MARK_TILE_SIZE; row++) {
    uint32_t inside_bits = 0;
    for (int i = 0; i < geometry->vertex_count - 1; i++) {
      float first =
          (get_crossing_x(geometry->vertices + i, origin_y + (float)row * cell_size) - origin_x) /
          cell_size;
      if (first < MH_MARK_TILE_SIZE - 1)
        inside_bits ^= UINT32_MAX << (first < 0 ? 0 : (int)first + 1);
    }
    for (int column = 0; column < MH_MARK_TILE_SIZE; column++)
      if (inside_bits >> column & 1)
        distances[row * MH_MARK_TILE_SIZE + column] = 0;
    all_bits |= inside_bits;
  }
  return all_bits != 0;
}

static bool
measure_line(const MhMarkGeometry *geometry, const MhGridGeometry *grid_geometry, int column,
             int row, float max_distance, float distances[MH_MARK_TILE_SAMPLE_COUNT]) {
  float cell_size = (float)grid_geometry->cell_size;
  float origin_x = mh_grid_geometry_get_x(grid_geometry, column);
  float origin_y = mh_grid_geometry_get_y(grid_geometry, row);
  float x = origin_x + cell_size * MH_MARK_TILE_SIZE / 2;
  float y = origin_y + cell_size * MH_MARK_TILE_SIZE / 2;
  float query_radius = cell_size * MH_MARK_TILE_SIZE * (float)G_SQRT2 / 2;
  if (is_outside_bounds(&geometry->bounds, x, y, query_radius, max_distance))
    return false;

  /* No sample is further than `upper_bound`, so a segment that is further from all has no effect.
   */
  const MhDisc *vertices = geometry->vertices;
  float upper_bound = max_distance;
  for (int i = 0; (i = find_next_segment(geometry, i, x, y, query_radius, upper_bound)) <
                  geometry->vertex_count - 1;
       i++)
    upper_bound = mh_min(upper_bound,
                         (get_segment_distance(vertices[i], vertices[i + 1], x, y) + query_radius) /
                             mh_min(vertices[i].radius, vertices[i + 1].radius));

  for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++)
    distances[i] = 1e6F;
  bool is_near = false;
  for (int i = 0; (i = find_next_segment(geometry, i, x, y, query_radius, upper_bound)) <
                  geometry->vertex_count - 1;
       i++) {
    if (get_segment_distance(vertices[i], vertices[i + 1], x, y) - query_radius >
        upper_bound * mh_max(vertices[i].radius, vertices[i + 1].radius))
      continue;
    measure_segment(vertices[i], vertices[i + 1], origin_x, origin_y, cell_size, distances);
    is_near = true;
  }
  if (geometry->is_closed)
    is_near |= clear_interior(geometry, origin_x, origin_y, cell_size, distances);
  if (is_near)
    apply_sqrt(distances);
  return is_near;
}

bool
mh_mark_geometry_measure_tile(const MhMarkGeometry *geometry, const MhGridGeometry *grid_geometry,
                              int column, int row, float max_distance,
                              float distances[MH_MARK_TILE_SAMPLE_COUNT]) {
  if (!measure_line(geometry, grid_geometry, column, row, max_distance, distances))
    return false;
  float hole_distances[MH_MARK_TILE_SAMPLE_COUNT];
  for (guint n = 0; geometry->holes && n < geometry->holes->len; n++)
    if (measure_line(geometry->holes->pdata[n], grid_geometry, column, row, HOLE_INFLUENCE_RADIUS,
                     hole_distances))
      for (int i = 0; i < MH_MARK_TILE_SAMPLE_COUNT; i++)
        distances[i] = mh_max(distances[i], invert_hole_distance(hole_distances[i]));
  return true;
}

void
mh_mark_geometry_foreach_span(const MhMarkGeometry *geometry, const MhGridGeometry *grid_geometry,
                              float max_distance, MhCellSpanFunc func, void *user_data) {
  MhGridWindow window = mh_mark_geometry_get_window(geometry, grid_geometry, max_distance);
  float distances[MH_MARK_TILE_SAMPLE_COUNT];
  for (int tile_row = window.row; tile_row < window.end_row; tile_row += MH_MARK_TILE_SIZE)
    for (int tile_column = window.column; tile_column < window.end_column;
         tile_column += MH_MARK_TILE_SIZE) {
      if (!mh_mark_geometry_measure_tile(geometry, grid_geometry, tile_column, tile_row,
                                         max_distance, distances))
        continue;
      for (int row = tile_row; row < MIN(tile_row + MH_MARK_TILE_SIZE, window.end_row); row++)
        func(&(MhCellSpan){.column = tile_column,
                           .row = row,
                           .count = MIN(MH_MARK_TILE_SIZE, window.end_column - tile_column),
                           .normalised_distances =
                               distances + (size_t)(row - tile_row) * MH_MARK_TILE_SIZE},
             user_data);
    }
}

typedef struct {
  MhGridGeometry grid_geometry;
  float max_distance;
  MhCellSampleFunc func;
  void *user_data;
} ForeachCellData;

static void
iterate_span(const MhCellSpan *span, void *user_data) {
  const ForeachCellData iteration = *(const ForeachCellData *)user_data;
  float y = mh_grid_geometry_get_y(&iteration.grid_geometry, span->row);
  for (int i = 0; i < span->count; i++)
    if (span->normalised_distances[i] <= iteration.max_distance)
      iteration.func(
          &(MhCellSample){.index =
                              span->row * iteration.grid_geometry.column_count + span->column + i,
                          .x = mh_grid_geometry_get_x(&iteration.grid_geometry, span->column + i),
                          .y = y,
                          .normalised_distance = span->normalised_distances[i]},
          iteration.user_data);
}

void
mh_mark_geometry_foreach_cell(const MhMarkGeometry *geometry, const MhGridGeometry *grid_geometry,
                              float max_distance, MhCellSampleFunc func, void *user_data) {
  mh_mark_geometry_foreach_span(geometry, grid_geometry, max_distance, iterate_span,
                                &(ForeachCellData){.grid_geometry = *grid_geometry,
                                                   .max_distance = max_distance,
                                                   .func = func,
                                                   .user_data = user_data});
}

typedef struct {
  float *samples;
  float value;
} FillData;

static void
fill_cell(const MhCellSample *cell, void *user_data) {
  const FillData *fill = user_data;
  fill->samples[cell->index] = fill->value;
}

void
mh_mark_geometry_fill_grid(const MhMarkGeometry *geometry, MhGrid *grid, float max_distance,
                           float value) {
  mh_mark_geometry_foreach_cell(geometry, &grid->geometry, max_distance, fill_cell,
                                &(FillData){grid->samples, value});
}
