#include "support/mark-constraints.h"

constexpr float INNER_RADIUS = 0.7F;
constexpr float OUTER_RADIUS = 1.75F;
constexpr float HEIGHT_TOLERANCE = 0.5F;

typedef struct MarkCheck MarkCheck;
typedef bool (*StepPredicate)(const MarkCheck *check, int from, int to);

struct MarkCheck {
  const MhMark *mark;
  const MhGrid *heights;
  const float *samples;
  int sample_count;
  float *distances;     /* From the centre line, in radii. */
  const float *surface; /* The maximum of terrain and water. */
};

static double
get_segment_distance(const MarkCheck *check, int i, MhMarkPoint a, MhMarkPoint b) {
  const MhGridGeometry *geometry = &check->heights->geometry;
  double x = mh_grid_geometry_get_x(geometry, i % geometry->column_count) - a.x;
  double y = mh_grid_geometry_get_y(geometry, i / geometry->column_count) - a.y;
  double dx = b.x - a.x;
  double dy = b.y - a.y;
  double fraction = (x * dx + y * dy) / MAX(dx * dx + dy * dy, 1e-9);
  fraction = CLAMP(fraction, 0, 1);
  return sqrt((x - fraction * dx) * (x - fraction * dx) +
              (y - fraction * dy) * (y - fraction * dy));
}

static float *
compute_distances(const MarkCheck *check) {
  const MhMark *mark = check->mark;
  float *distances = g_new0(float, check->sample_count);
  for (int i = 0; i < check->sample_count; i++) {
    distances[i] = INFINITY;
    for (int j = 0; j < mark->point_count; j++)
      distances[i] = mh_min(
          distances[i],
          (float)(get_segment_distance(check, i, mark->points[MAX(j - 1, 0)], mark->points[j]) /
                  mark->radius));
  }
  return distances;
}

static bool
is_at_end(const MarkCheck *check, int i, int end) {
  MhMarkPoint point = check->mark->points[end ? check->mark->point_count - 1 : 0];
  return check->distances[i] <= 0.5F &&
         get_segment_distance(check, i, point, point) <= check->mark->radius / 2;
}

static void
flood_fill(const MarkCheck *check, guint8 *is_visited, StepPredicate can_step) {
  const MhGridGeometry *geometry = &check->heights->geometry;
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
  for (int i = 0; i < check->sample_count; i++)
    if (is_visited[i])
      g_array_append_val(queue, i);
  for (guint index = 0; index < queue->len; index++)
    for (int step = 0; step < 9; step++) {
      int from = g_array_index(queue, int, index);
      int to = CLAMP(from / geometry->column_count + step / 3 - 1, 0, geometry->row_count - 1) *
                   geometry->column_count +
               CLAMP(from % geometry->column_count + step % 3 - 1, 0, geometry->column_count - 1);
      /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the column and row are clamped. */
      if (!is_visited[to] && can_step(check, from, to)) {
        is_visited[to] = true;
        g_array_append_val(queue, to);
      }
    }
}

static bool
are_ends_connected(const MarkCheck *check, int first_end, StepPredicate can_step) {
  g_autofree guint8 *is_visited = g_malloc0((size_t)check->sample_count);
  for (int i = 0; i < check->sample_count; i++)
    is_visited[i] = is_at_end(check, i, first_end) && can_step(check, i, i);
  flood_fill(check, is_visited, can_step);
  for (int i = 0; i < check->sample_count; i++)
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it has sample_count elements. */
    if (is_visited[i] && is_at_end(check, i, !first_end))
      return true;
  return false;
}

/* The fraction of the samples between two distances, in radii, that are above `level`. */
static double
compute_fraction_above(const MarkCheck *check, float min_distance, float max_distance,
                       double level) {
  int total_count = 0;
  int above_count = 0;
  for (int i = 0; i < check->sample_count; i++)
    if (check->distances[i] >= min_distance && check->distances[i] <= max_distance) {
      total_count++;
      above_count += check->samples[i] > level;
    }
  return (double)above_count / total_count;
}

static bool
is_crest_step(const MarkCheck *check, int, int to) {
  return check->distances[to] <= 0.5F && check->samples[to] >= 0.65 * check->mark->height;
}

static const char *
check_peak(const MarkCheck *check) {
  const MhMark *mark = check->mark;
  float summit = check->samples[mh_grid_geometry_find_nearest_index(
      &check->heights->geometry, (float)mark->points[0].x, (float)mark->points[0].y)];
  if (mark->point_count == 1
          ? summit < mark->height - HEIGHT_TOLERANCE
          : compute_fraction_above(check, 0, 0.25F, mark->height - HEIGHT_TOLERANCE) == 0)
    return "the summit is too low";
  if (compute_fraction_above(check, 0, 0.5F, mark->height + HEIGHT_TOLERANCE) > 0)
    return "a sample within 0.5 radii is above the summit";
  if (compute_fraction_above(check, 0, 0.25F, mark->height / 2) <= 0.5)
    return "most samples within 0.25 radii are below half the height";
  return are_ends_connected(check, 0, is_crest_step)
             ? nullptr
             : "no crest path stays above 0.65 of the height";
}

static bool
is_downstream_step(const MarkCheck *check, int from, int to) {
  return check->distances[to] <= 0.5F && check->surface[to] <= check->surface[from] + 1e-3F;
}

static float
find_min_near(const MarkCheck *check, const float *values, MhMarkPoint point) {
  double search_radius = check->mark->radius / 2;
  const MhGridGeometry *geometry = &check->heights->geometry;
  MhGridWindow window =
      mh_grid_geometry_get_window(geometry, point.x - search_radius, point.y - search_radius,
                                  point.x + search_radius, point.y + search_radius);
  float min_value = INFINITY;
  for (int row = window.row; row < window.end_row; row++)
    for (int i = row * geometry->column_count + window.column;
         i < row * geometry->column_count + window.end_column; i++)
      if (get_segment_distance(check, i, point, point) <= search_radius)
        min_value = mh_min(min_value, values[i]);
  return min_value;
}

static bool
is_bank_above(const MarkCheck *check, double x, double y, float floor_height) {
  const MhGridGeometry *geometry = &check->heights->geometry;
  return x < 0 || y < 0 || x > mh_grid_geometry_get_extent_x(geometry) ||
         y > mh_grid_geometry_get_extent_y(geometry) ||
         check->samples[mh_grid_geometry_find_nearest_index(geometry, (float)x, (float)y)] >
             floor_height + HEIGHT_TOLERANCE;
}

static const char *
check_valley(const MarkCheck *check) {
  const MhMark *mark = check->mark;
  int source = find_min_near(check, check->surface, mark->points[mark->point_count - 1]) >
               find_min_near(check, check->surface, mark->points[0]);
  if (!are_ends_connected(check, source, is_downstream_step))
    return "no descending path connects the ends";
  int dry_count = 0;
  int banked_count = 0;
  for (const MhMarkPoint *a = mark->points; a + 1 < mark->points + mark->point_count; a++) {
    double radii = hypot(a[1].x - a->x, a[1].y - a->y) / mark->radius;
    double dx = (a[1].x - a->x) / radii;
    double dy = (a[1].y - a->y) / radii;
    for (int quarter = 0; quarter < 4 * radii; quarter++) {
      MhMarkPoint point = {a->x + dx * quarter / 4, a->y + dy * quarter / 4};
      float floor_height = find_min_near(check, check->samples, point);
      dry_count += floor_height >= 0;
      banked_count += floor_height >= 0 &&
                      is_bank_above(check, point.x - dy, point.y + dx, floor_height) &&
                      is_bank_above(check, point.x + dy, point.y - dx, floor_height);
    }
  }
  return banked_count >= 0.8 * dry_count ? nullptr : "the banks are too low";
}

static bool
is_submerged_step(const MarkCheck *check, int from, int to) {
  /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `from` is a sample index. */
  return check->distances[from] <= OUTER_RADIUS &&
         check->samples[to] < check->mark->height - HEIGHT_TOLERANCE;
}

/* Also raises `surface` to the lake's level. */
static const char *
check_lake(const MarkCheck *check, float *surface) {
  float level = (float)check->mark->height;
  g_autofree guint8 *is_submerged = g_malloc0((size_t)check->sample_count);
  for (int i = 0; i < check->sample_count; i++)
    is_submerged[i] = check->distances[i] <= INNER_RADIUS;
  flood_fill(check, is_submerged, is_submerged_step);
  for (int i = 0; i < check->sample_count; i++) {
    if (is_submerged[i] && check->distances[i] > OUTER_RADIUS)
      return "the water extends beyond OUTER_RADIUS";
    if (is_submerged[i] ||
        (check->distances[i] <= OUTER_RADIUS && fabsf(surface[i] - level) <= HEIGHT_TOLERANCE))
      surface[i] = level;
  }
  if (compute_fraction_above(check, 0, INNER_RADIUS, nextafterf(level, -INFINITY)) > 0)
    return "the bed is dry";
  return compute_fraction_above(check, OUTER_RADIUS, OUTER_RADIUS + 0.25F,
                                level - HEIGHT_TOLERANCE) > 0.5
             ? nullptr
             : "most surrounding samples are below the water level";
}

static const char *
check_mark(const MarkCheck *check, float *surface) {
  double height = check->mark->height;
  switch (check->mark->mark_class->kind) {
  case MH_MARK_PEAK:
    return check_peak(check);
  case MH_MARK_VALLEY:
    return check_valley(check);
  case MH_MARK_LAKE:
    return check_lake(check, surface);
  case MH_MARK_SEA:
    return compute_fraction_above(check, 0, INNER_RADIUS, -1e-30) == 0
               ? nullptr
               : "a sample within INNER_RADIUS is above sea level";
  case MH_MARK_LAND:
    return compute_fraction_above(check, 0, INNER_RADIUS, 0) == 1
               ? nullptr
               : "a sample within INNER_RADIUS is below sea level";
  case MH_MARK_PLATEAU:
    return compute_fraction_above(check, 0, INNER_RADIUS, height + HEIGHT_TOLERANCE) == 0 &&
                   compute_fraction_above(check, 0, INNER_RADIUS, height - HEIGHT_TOLERANCE) == 1
               ? nullptr
               : "a sample within INNER_RADIUS differs from the height";
  default:
    return nullptr;
  }
}

char *
find_violated_constraint(const MhTerrainSpec *spec, const MhGrid *heights) {
  int sample_count = (int)mh_grid_geometry_count_samples(&heights->geometry);
  g_autofree float *surface = g_new0(float, sample_count);
  g_autofree guint8 *is_near_sea = g_malloc0((size_t)sample_count);
  for (int i = 0; i < sample_count; i++) {
    if (!isfinite(heights->samples[i]))
      return g_strdup("a height is not finite");
    surface[i] = mh_max(heights->samples[i], 0);
  }

  /* Valleys are checked in a second pass, since they run over the water of lakes. */
  guint mark_count = spec->marks->len;
  for (guint pass_index = 0; pass_index < 2 * mark_count; pass_index++) {
    guint index = pass_index < mark_count ? pass_index : pass_index - mark_count;
    MarkCheck check = {.mark = spec->marks->pdata[index],
                       .heights = heights,
                       .samples = heights->samples,
                       .sample_count = sample_count,
                       .surface = surface};
    if ((check.mark->mark_class->kind == MH_MARK_VALLEY) != (pass_index >= mark_count))
      continue;
    g_autofree float *distances = check.distances = compute_distances(&check);
    const char *violation = check_mark(&check, surface);
    if (violation)
      return g_strdup_printf("mark %u (%s): %s", index + 1, check.mark->mark_class->name,
                             violation);
    for (int i = 0; check.mark->mark_class->kind == MH_MARK_SEA && i < sample_count; i++)
      is_near_sea[i] |= distances[i] <= OUTER_RADIUS;
  }
  for (int i = 0; spec->base_shape == MH_BASE_SHAPE_INLAND && !spec->base_dem && !spec->mask &&
                  i < sample_count;
       i++)
    if (heights->samples[i] < 0 && !is_near_sea[i])
      return g_strdup("a sample outside the sea marks is below sea level");
  return nullptr;
}
