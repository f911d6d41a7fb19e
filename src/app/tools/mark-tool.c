#include "app/tools/mark-tool.h"

#include "app/tools/mark-overlay.h"
#include "base/i18n.h"
#include "terrain/edit/mark-erase.h"
#include "terrain/edit/mark-fill.h"
#include "terrain/model/limits.h"

/* Minimum distance between points, in radii, so that a click with some jitter is one point. */
constexpr double MIN_POINT_SPACING = 0.12;

/* Fraction of the radius that is painted at zero pressure. */
constexpr double MIN_PRESSURE_SCALE = 0.3;

typedef struct {
  MhTool base;
  GArray *points;      /* MhMarkPoint of the current stroke, or nullptr. */
  double start_height; /* Metres; NaN if the mark has no height. */
} MarkTool;

static double
get_stroke_height(void *data, double x, double y) {
  const MhToolContext *context = ((MhTool *)data)->context;
  const MhMarkClass *mark_class = context->info->mark_class;
  if (!mark_class || !mark_class->has_height)
    return NAN;
  if (!isnan(context->settings->height))
    return context->settings->height;
  return mh_terrain_spec_get_default_mark_height(
      mh_document_get_spec(context->document), mark_class,
      mh_tool_context_sample_height(context, x, y), context->settings->radius);
}

/* Takes ownership of `spec`, and makes it the pending spec unless it has too many marks. */
static void
submit_spec(MhToolContext *context, MhTerrainSpec *spec) {
  if (spec->marks->len <= MH_MAX_MARK_COUNT) {
    mh_tool_context_set_pending_spec(context, spec);
    return;
  }
  mh_terrain_spec_unref(spec);
  context->notice_func(context->user_data, _("The map has as many marks as it can hold"));
}

/* Whether the stroke has gone well away from its first point, and returned to it. */
static bool
is_loop(const MhMarkPoint *points, int point_count, double radius) {
  double distance = 0;
  double max_distance = 0;
  for (int i = 1; i < point_count; i++) {
    distance = hypot(points[i].x - points[0].x, points[i].y - points[0].y);
    max_distance = MAX(max_distance, distance);
  }
  return max_distance > 2 * radius && distance < MAX(radius, 0.15 * max_distance);
}

static MhMark *
create_mark(const MarkTool *self) {
  const MhToolContext *context = self->base.context;
  const MhMarkClass *mark_class = context->info->mark_class;
  const MhMarkPoint *points = (const MhMarkPoint *)self->points->data;
  int point_count = (int)self->points->len;
  if (!mark_class || !mark_class->is_region)
    return mh_mark_new_for_class(mark_class, points, point_count);
  MhMark *mark = mh_mark_copy_with_points(context->next_region, points, point_count);
  mark->is_closed = is_loop(points, point_count, context->settings->radius);
  return mark;
}

static void
update_pending_spec(MarkTool *self, double height) {
  MhToolContext *context = self->base.context;
  g_autoptr(MhMark) mark = create_mark(self);
  bool is_eraser = context->info->kind == MH_TOOL_ERASE;
  mark->radius = context->settings->radius;
  mark->amount = is_eraser ? 1 : context->settings->amount;
  mark->height = height;
  MhTerrainSpec *spec = mh_terrain_spec_copy(mh_document_get_spec(context->document));
  if (is_eraser)
    mh_terrain_spec_erase_marks(spec, mark);
  else
    mh_terrain_spec_add_mark(spec, g_steal_pointer(&mark));
  submit_spec(context, spec);
}

static void
add_point(MarkTool *self, const MhPointerState *pointer) {
  /* Binary fractions are exact, so they stay short in the project file. */
  constexpr double PRESSURE_STEP_COUNT = 32;
  double step = exp2(MIN(floor(log2(self->base.context->settings->radius)) - 6, -3));
  double pressure = MIN_PRESSURE_SCALE + (1 - MIN_PRESSURE_SCALE) * pointer->pressure;
  MhMarkPoint point = {round(pointer->x / step) * step, round(pointer->y / step) * step,
                       round(PRESSURE_STEP_COUNT * pressure) / PRESSURE_STEP_COUNT};
  g_array_append_val(self->points, point);
}

static bool
begin_stroke(void *data, const MhPointerState *pointer) {
  MarkTool *self = data;
  if (!mh_tool_context_overlaps_map(self->base.context, pointer))
    return false;
  self->points = g_array_new(false, false, sizeof(MhMarkPoint));
  self->start_height = get_stroke_height(self, pointer->x, pointer->y);
  add_point(self, pointer);
  update_pending_spec(self, self->start_height);
  return true;
}

static bool
is_height_drag(const MarkTool *self) {
  return self->base.context->drag_start.modifiers & GDK_SHIFT_MASK && !isnan(self->start_height);
}

static void
extend_stroke(void *data, const MhPointerState *path, int count) {
  MarkTool *self = data;
  const MhToolContext *context = self->base.context;
  if (is_height_drag(self)) {
    update_pending_spec(self, mh_tool_context_compute_dragged_height(context, self->start_height,
                                                                     &path[count - 1]));
    return;
  }
  guint previous_count = self->points->len;
  for (int i = 0; i < count && self->points->len < MH_MAX_POINT_COUNT; i++) {
    MhMarkPoint last = g_array_index(self->points, MhMarkPoint, self->points->len - 1);
    if (hypot(path[i].x - last.x, path[i].y - last.y) >=
        MIN_POINT_SPACING * context->settings->radius)
      add_point(self, &path[i]);
  }
  if (self->points->len > previous_count)
    update_pending_spec(self, self->start_height);
}

static void
commit_edit(void *data) {
  MhToolContext *context = ((MhTool *)data)->context;
  mh_tool_context_commit_pending_spec(context, _(context->info->undo_label));
}

static void
end_drag(void *data) {
  g_clear_pointer(&((MarkTool *)data)->points, g_array_unref);
}

static void
draw_overlay(void *data, MhOverlay *overlay, const MhPointerState *pointer) {
  const MhToolContext *context = ((MhTool *)data)->context;
  if (context->pending_spec && context->info->kind == MH_TOOL_MARK) {
    const GPtrArray *marks = context->pending_spec->marks;
    const MhMark *mark = marks->pdata[marks->len - 1];
    mh_overlay_draw_mark(overlay, mark, &context->info->colour, 1.5);
    mh_overlay_draw_mark_height(overlay, mark);
    if (is_height_drag(data))
      pointer = &context->drag_start;
  }
  if (isnan(pointer->x))
    return;
  mh_overlay_add_circle(overlay, pointer->x, pointer->y, context->settings->radius);
  mh_overlay_stroke_path(overlay, &context->info->colour, 1.5);
}

const MhToolClass mh_mark_tool_class = {
    .instance_size = sizeof(MarkTool),
    .input = {.press = begin_stroke,
              .drag = extend_stroke,
              .release = commit_edit,
              .draw = draw_overlay},
    .end_drag = end_drag,
    .get_stroke_height = get_stroke_height,
};

static bool
fill_outline(void *data, const MhPointerState *pointer) {
  MhToolContext *context = ((MhTool *)data)->context;
  if (!mh_tool_context_overlaps_map(context, pointer))
    return false;
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_document_get_spec(context->document));
  MhMark *mark = mh_terrain_spec_create_fill_mark(spec, pointer->x, pointer->y);
  if (!mark) {
    context->notice_func(context->user_data, _("Paint an outline first, and click inside it"));
    return true;
  }
  mh_terrain_spec_add_mark(spec, mark);
  submit_spec(context, g_steal_pointer(&spec));
  return true;
}

const MhToolClass mh_fill_tool_class = {
    .instance_size = sizeof(MhTool),
    .input = {.press = fill_outline, .release = commit_edit},
};
