#include "raster/polyline.h"

#include "raster/segment.h"

static void
clear_polyline(gpointer polyline) {
  g_array_unref(((MhPolyline *)polyline)->points);
}

GArray *
mh_polyline_array_new(void) {
  GArray *polylines = g_array_new(false, false, sizeof(MhPolyline));
  g_array_set_clear_func(polylines, clear_polyline);
  return polylines;
}

static float
compute_distance(MhPoint point, MhPoint start, MhPoint end) {
  return mh_compute_segment_distance(point.x - start.x, point.y - start.y, end.x - start.x,
                                     end.y - start.y, 1e-20F);
}

/* The Douglas-Peucker algorithm, with an explicit stack of segment end indices. */
void
mh_polyline_array_add_simplified(GArray *polylines, const MhPoint *points, int point_count,
                                 float value, float tolerance) {
  if (point_count < 2)
    return;
  MhPolyline polyline = {g_array_new(false, false, sizeof *points), value};
  g_array_append_val(polyline.points, points[0]);
  g_autofree int *stack = g_new0(int, point_count);
  stack[0] = point_count - 1;
  for (int start = 0, top = 0; top >= 0;) {
    int furthest_index = 0;
    float max_distance = tolerance;
    for (int i = start + 1; i < stack[top]; i++) {
      float distance = compute_distance(points[i], points[start], points[stack[top]]);
      furthest_index = distance > max_distance ? i : furthest_index;
      max_distance = mh_max(distance, max_distance);
    }
    if (furthest_index) {
      stack[++top] = furthest_index;
    } else {
      start = stack[top--];
      g_array_append_val(polyline.points, points[start]);
    }
  }
  if (polyline.points->len > 2 ||
      compute_distance(points[point_count - 1], points[0], points[0]) > tolerance)
    g_array_append_val(polylines, polyline);
  else
    clear_polyline(&polyline);
}
