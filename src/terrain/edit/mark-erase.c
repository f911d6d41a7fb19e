#include "terrain/edit/mark-erase.h"

#include "terrain/model/limits.h"
#include "terrain/model/mark-geometry.h"

/* Distance in eraser radii between the points at which a line is tested. */
constexpr double TEST_SPACING = 0.1;
constexpr int MAX_STEPS_PER_SEGMENT = 200;

static bool
is_erased(const MhMarkGeometry *eraser, MhMarkPoint point) {
  return mh_mark_geometry_get_distance(eraser, (float)point.x, (float)point.y, 1) <= 1;
}

static void
finish_fragment(const MhMark *mark, GArray *points, GPtrArray *output) {
  const MhMarkPoint *first = (const MhMarkPoint *)points->data;
  /* A very short fragment would become a separate peak or pit. */
  double length = 0;
  for (guint i = 1; i < points->len; i++)
    length += hypot(first[i].x - first[i - 1].x, first[i].y - first[i - 1].y);
  if (length > mark->radius / 4) {
    MhMark *fragment =
        mh_mark_copy_with_points(mark, first, (int)MIN(points->len, MH_MAX_POINT_COUNT));
    fragment->is_closed = false;
    g_ptr_array_add(output, fragment);
  }
  g_array_set_size(points, 0);
}

/* Appends the remaining fragments to `output`. Returns false if `eraser` misses `mark`. */
static bool
split_line(const MhMark *mark, const MhMarkGeometry *eraser, GPtrArray *output) {
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(MhMarkPoint));
  g_autoptr(GPtrArray) fragments = mh_mark_array_copy(nullptr);
  bool is_hit = false;
  int segment_count = mh_mark_count_segments(mark);
  MhMarkPoint previous = mark->points[0];
  for (int i = 0; i <= segment_count; i++) {
    MhMarkPoint a = mark->points[MAX(i - 1, 0) % mark->point_count];
    MhMarkPoint b = mark->points[i % mark->point_count];
    int step_count =
        (int)fmin(hypot(b.x - a.x, b.y - a.y) / (TEST_SPACING * eraser->bounds.max_radius),
                  MAX_STEPS_PER_SEGMENT) +
        1;
    for (int step = 1; step <= step_count; step++) {
      MhMarkPoint point = mh_mark_point_lerp(a, b, (double)step / step_count);
      if (!is_erased(eraser, point) && (step == step_count || points->len == 0)) {
        g_array_append_val(points, point);
      } else if (is_erased(eraser, point)) {
        is_hit = true;
        if (points->len > 0)
          finish_fragment(mark, g_array_append_val(points, previous), fragments);
      }
      previous = point;
    }
  }
  finish_fragment(mark, points, fragments);
  if (is_hit)
    g_ptr_array_extend_and_steal(output, g_steal_pointer(&fragments));
  return is_hit;
}

/* Whether `inner`, widened by `margin` of its radii, is inside `outer`: at every point of its
 * centre line if `requires_all`, and otherwise at any. */
static bool
is_contained(const MhMarkGeometry *inner, float margin, const MhMarkGeometry *outer,
             bool requires_all) {
  g_autoptr(GArray) samples = mh_mark_geometry_sample_path(inner, 0.3F);
  for (guint i = 0; i < samples->len; i++) {
    MhDisc disc = g_array_index(samples, MhPathSample, i).disc;
    float max_distance = 1 - margin * disc.radius / outer->bounds.max_radius;
    if ((max_distance >= 0 && mh_mark_geometry_get_distance(outer, disc.x, disc.y, max_distance) <=
                                  max_distance) != requires_all)
      return !requires_all;
  }
  return requires_all;
}

static bool
erase_from_area(const MhMark *mark, const MhMark *hole, const MhMarkGeometry *eraser,
                GPtrArray *output) {
  g_autoptr(MhMarkGeometry) area = mh_mark_geometry_new(mark, 0);
  if (!is_contained(eraser, -1, area, false) && !is_contained(area, 0, eraser, false))
    return false;
  if ((!area->is_closed || eraser->is_closed) && is_contained(area, 0.5F, eraser, true))
    return true;
  MhMark *copy = mh_mark_copy(mark);
  g_ptr_array_add(copy->holes, mh_mark_ref(hole));
  g_ptr_array_add(output, copy);
  return true;
}

static void
erase_from_mask(MhTerrainSpec *spec, const MhMark *hole, const MhMarkGeometry *eraser) {
  g_autoptr(GArray) samples = mh_mark_geometry_sample_path(eraser, 0.3F);
  bool touches_sea = eraser->is_closed;
  for (guint i = 0; i < samples->len; i++) {
    MhDisc disc = g_array_index(samples, MhPathSample, i).disc;
    touches_sea |= mh_terrain_spec_sample_shore_distance(spec, disc.x, disc.y) < disc.radius;
  }
  if (touches_sea)
    g_ptr_array_add(mh_terrain_spec_unshare_mask(spec)->holes, mh_mark_ref(hole));
}

void
mh_terrain_spec_erase_marks(MhTerrainSpec *spec, const MhMark *eraser) {
  g_autoptr(MhMarkGeometry) geometry = mh_mark_geometry_new(eraser, (float)MH_MIN_MARK_RADIUS);
  g_autoptr(GPtrArray) marks = spec->marks;
  spec->marks = mh_mark_array_copy(nullptr);
  for (guint i = 0; i < marks->len; i++) {
    const MhMark *mark = marks->pdata[i];
    bool is_line = mark->mark_class->geometry_type == MH_MARK_GEOMETRY_LINE;
    if (!(is_line ? split_line(mark, geometry, spec->marks)
                  : erase_from_area(mark, eraser, geometry, spec->marks)))
      g_ptr_array_add(spec->marks, mh_mark_ref(mark));
  }
  if (spec->mask)
    erase_from_mask(spec, eraser, geometry);
}
