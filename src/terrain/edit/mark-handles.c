#include "terrain/edit/mark-handles.h"

#include "base/math-utils.h"
#include "terrain/model/limits.h"

constexpr int MAX_INTERVAL_COUNT = 8;

/* Minimum number of points between two handles, so that a straight line can bend. */
constexpr int POINTS_PER_INTERVAL = 6;

static double
get_segment_length(const MhMark *mark, int index) {
  MhMarkPoint a = mark->points[index];
  MhMarkPoint b = mark->points[(index + 1) % mark->point_count];
  return hypot(b.x - a.x, b.y - a.y);
}

static MhMarkPoint
interpolate_segment(const MhMark *mark, int index, double fraction) {
  return mh_mark_point_lerp(mark->points[index], mark->points[(index + 1) % mark->point_count],
                            fraction);
}

/* Returns the arc length in m between adjacent handles, and sets `interval_count`. */
static double
measure_handle_spacing(const MhMark *mark, int *interval_count) {
  double length = 0;
  for (int i = 0; i < mh_mark_count_segments(mark); i++)
    length += get_segment_length(mark, i);
  *interval_count = length > 0 ? (int)CLAMP(length / mark->radius, 2, MAX_INTERVAL_COUNT) : 0;
  return length / MAX(*interval_count, 1);
}

GArray *
mh_mark_dup_handles(const MhMark *mark) {
  int interval_count = 0;
  double spacing = measure_handle_spacing(mark, &interval_count);
  GArray *handles = g_array_new(false, false, sizeof(MhMarkPoint));
  double arc_length = 0;
  for (int i = 0; i < mh_mark_count_segments(mark); i++) {
    while ((int)handles->len < interval_count &&
           handles->len * spacing < arc_length + get_segment_length(mark, i)) {
      MhMarkPoint point = interpolate_segment(
          mark, i, (handles->len * spacing - arc_length) / get_segment_length(mark, i));
      g_array_append_val(handles, point);
    }
    arc_length += get_segment_length(mark, i);
  }
  return interval_count > 0 && !mark->is_closed
             ? g_array_append_vals(handles, &mark->points[mark->point_count - 1], 1)
             : handles;
}

MhMark *
mh_mark_move_handle(const MhMark *mark, int handle_index, double offset_x, double offset_y) {
  int interval_count = 0;
  double spacing = measure_handle_spacing(mark, &interval_count);
  bool can_subdivide =
      mark->point_count + (MAX_INTERVAL_COUNT + 1) * POINTS_PER_INTERVAL <= MH_MAX_POINT_COUNT;
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(MhMarkPoint));
  double arc_length = 0;
  for (int i = 0; i < mark->point_count; i++) {
    double length = i < mh_mark_count_segments(mark) ? get_segment_length(mark, i) : 0;
    int step_count =
        can_subdivide ? MAX((int)ceil(length / spacing * POINTS_PER_INTERVAL - 0.01), 1) : 1;
    for (int step = 0; step < step_count; step++) {
      MhMarkPoint point = interpolate_segment(mark, i, (double)step / step_count);
      double distance = (arc_length + length * step / step_count) / spacing - handle_index;
      double weight = mh_smoothstep(
          1.3F, 0, (float)fabs(mark->is_closed ? remainder(distance, interval_count) : distance));
      point.x += weight * offset_x;
      point.y += weight * offset_y;
      g_array_append_val(points, point);
    }
    arc_length += length;
  }
  return mh_mark_copy_with_points(mark, (const MhMarkPoint *)points->data, (int)points->len);
}
