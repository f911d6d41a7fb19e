#include "app/dialogs/region-selection.h"

/* In pixels. */
constexpr double HANDLE_RADIUS = 9;
constexpr double MIN_REGION_SIZE = 4;

/* Either modifier disables the square aspect constraint. */
constexpr GdkModifierType FREE_ASPECT_MODIFIERS = GDK_SHIFT_MASK | GDK_CONTROL_MASK;

static MhSelectionHandle
find_axis_handle(double position, double min, double length, double metres_per_pixel) {
  double handle_size = MIN(HANDLE_RADIUS * metres_per_pixel, length / 3);
  if (!(position >= min - HANDLE_RADIUS * metres_per_pixel &&
        position <= min + length + HANDLE_RADIUS * metres_per_pixel))
    return MH_SELECTION_HANDLE_NONE;
  if (position < min + handle_size)
    return MH_SELECTION_HANDLE_MIN;
  return position > min + length - handle_size ? MH_SELECTION_HANDLE_MAX : MH_SELECTION_HANDLE_BOTH;
}

static bool
find_handles(const MhRegionSelection *selection, const MhPointerState *pointer,
             MhSelectionHandle *x, MhSelectionHandle *y) {
  *x = find_axis_handle(pointer->x, selection->region.x, selection->region.extent_x,
                        pointer->metres_per_pixel);
  *y = find_axis_handle(pointer->y, selection->region.y, selection->region.extent_y,
                        pointer->metres_per_pixel);
  return selection->is_set && *x != MH_SELECTION_HANDLE_NONE && *y != MH_SELECTION_HANDLE_NONE;
}

static bool
handle_press(void *tool, const MhPointerState *pointer) {
  MhRegionSelection *selection = tool;
  selection->start_pointer = selection->last_pointer = *pointer;
  selection->start_region = selection->region;
  if (!find_handles(selection, pointer, &selection->handle_x, &selection->handle_y)) {
    selection->start_region = (MhDemRegion){CLAMP(pointer->x, 0, selection->extent_x),
                                            CLAMP(pointer->y, 0, selection->extent_y)};
    selection->handle_x = selection->handle_y = MH_SELECTION_HANDLE_MAX;
  }
  return true;
}

/* One axis of a region during a drag, in metres. */
typedef struct {
  double anchor;    /* The fixed edge, or the centre if both edges move. */
  double direction; /* 1 or -1 towards the dragged edge; 0 if both edges move. */
  double length, max_length;
} AxisSpan;

static AxisSpan
resize_span(MhSelectionHandle handle, double min, double length, double offset, double limit) {
  if (handle == MH_SELECTION_HANDLE_BOTH)
    return (AxisSpan){.anchor = min + length / 2, .length = length, .max_length = limit};
  double anchor = handle == MH_SELECTION_HANDLE_MIN ? min + length : min;
  double end = (handle == MH_SELECTION_HANDLE_MIN ? min : min + length) + offset;
  double max_length = end > anchor ? limit - anchor : anchor;
  return (AxisSpan){.anchor = anchor,
                    .direction = end > anchor ? 1 : -1,
                    .length = MIN(fabs(end - anchor), max_length),
                    .max_length = max_length};
}

static double
get_span_min(AxisSpan span, double limit) {
  return CLAMP(span.anchor + (span.direction - 1) * span.length / 2, 0, limit - span.length);
}

static void
handle_drag(void *tool, const MhPointerState *path, int point_count) {
  MhRegionSelection *selection = tool;
  const MhPointerState *pointer = &path[point_count - 1];
  selection->last_pointer = *pointer;
  if (pointer->x == selection->start_pointer.x && pointer->y == selection->start_pointer.y)
    return;
  MhDemRegion start_region = selection->start_region;
  double offset_x = pointer->x - selection->start_pointer.x;
  double offset_y = pointer->y - selection->start_pointer.y;
  AxisSpan x = resize_span(selection->handle_x, start_region.x, start_region.extent_x, offset_x,
                           selection->extent_x);
  AxisSpan y = resize_span(selection->handle_y, start_region.y, start_region.extent_y, offset_y,
                           selection->extent_y);

  if (x.direction == 0 && y.direction == 0) {
    x.anchor += offset_x;
    y.anchor += offset_y;
  } else if (!(pointer->modifiers & FREE_ASPECT_MODIFIERS)) {
    double side_length = fmax(x.length * selection->aspect_correction * fabs(x.direction),
                              y.length * fabs(y.direction));
    y.length = fmin(side_length, fmin(x.max_length * selection->aspect_correction, y.max_length));
    x.length = y.length / selection->aspect_correction;
  }
  if (MIN(x.length, y.length) < MIN_REGION_SIZE * pointer->metres_per_pixel)
    return;
  selection->region = (MhDemRegion){
      .x = get_span_min(x, selection->extent_x),
      .y = get_span_min(y, selection->extent_y),
      .extent_x = x.length,
      .extent_y = y.length,
  };
  selection->is_set = true;
  selection->changed_func(selection->user_data);
}

/* The last step used the aspect correction of the previous position, so repeat it. */
static void
handle_release(void *tool) {
  MhRegionSelection *selection = tool;
  MhPointerState last_pointer = selection->last_pointer;
  handle_drag(tool, &last_pointer, 1);
}

static void
draw_selection(void *tool, MhOverlay *overlay, const MhPointerState *) {
  static const GdkRGBA WHITE = {1, 1, 1, 1};
  const MhRegionSelection *selection = tool;
  MhDemRegion region = selection->region;
  if (!selection->is_set)
    return;
  cairo_set_fill_rule(overlay->cr, CAIRO_FILL_RULE_EVEN_ODD);
  mh_overlay_add_rectangle(overlay, 0, 0, selection->extent_x, selection->extent_y);
  mh_overlay_add_rectangle(overlay, region.x, region.y, region.extent_x, region.extent_y);
  cairo_set_source_rgba(overlay->cr, 0, 0, 0, 0.35);
  cairo_fill(overlay->cr);
  mh_overlay_add_rectangle(overlay, region.x, region.y, region.extent_x, region.extent_y);
  mh_overlay_stroke_path(overlay, &WHITE, 1.5);
  for (int corner = 0; corner < 4; corner++)
    mh_overlay_draw_dot(overlay, region.x + (corner & 1) * region.extent_x,
                        region.y + (corner >> 1) * region.extent_y, &WHITE, 7);
}

static const char *
get_cursor_name(void *tool, const MhPointerState *pointer) {
  static const char *const CURSOR_NAMES[3][3] = {{"nw-resize", "ne-resize", "n-resize"},
                                                 {"sw-resize", "se-resize", "s-resize"},
                                                 {"w-resize", "e-resize", "move"}};
  MhSelectionHandle x = MH_SELECTION_HANDLE_NONE;
  MhSelectionHandle y = MH_SELECTION_HANDLE_NONE;
  return find_handles(tool, pointer, &x, &y)
             ? CURSOR_NAMES[y - MH_SELECTION_HANDLE_MIN][x - MH_SELECTION_HANDLE_MIN]
             : "crosshair";
}

const MhViewTool mh_region_selection_tool = {.press = handle_press,
                                             .drag = handle_drag,
                                             .release = handle_release,
                                             .draw = draw_selection,
                                             .get_cursor_name = get_cursor_name};

void
mh_region_selection_init(MhRegionSelection *selection, double extent_x, double extent_y,
                         void (*changed_func)(void *user_data), void *user_data) {
  *selection = (MhRegionSelection){.extent_x = extent_x,
                                   .extent_y = extent_y,
                                   .aspect_correction = 1,
                                   .changed_func = changed_func,
                                   .user_data = user_data};
}
