#include "app/tools/select-tool.h"

#include "app/tools/mark-overlay.h"
#include "base/i18n.h"
#include "terrain/edit/mark-handles.h"
#include "terrain/model/mark-geometry.h"
#include "terrain/model/region-parameters.h"

/* Pixels. */
constexpr double HIT_RADIUS = 8;
constexpr double DRAG_THRESHOLD = 3;

constexpr int NO_HANDLE = -1;

struct MhSelectTool {
  MhTool base;
  int index;
  MhMark *start_mark; /* The selected mark at the start of the drag, or nullptr. */
  int handle_index;   /* Of the dragged handle, or NO_HANDLE. */
};

int
mh_select_tool_get_index(const MhSelectTool *self) {
  return self->index;
}

void
mh_select_tool_set_index(MhSelectTool *self, int index) {
  self->index = index;
}

const MhMark *
mh_select_tool_get_mark(const MhSelectTool *self) {
  const GPtrArray *marks = mh_tool_context_get_displayed_spec(self->base.context)->marks;
  return self->index >= 0 && self->index < (int)marks->len ? marks->pdata[self->index] : nullptr;
}

static MhTerrainSpec *
copy_spec_with_mark(const MhSelectTool *self, const MhMark *mark) {
  MhTerrainSpec *spec = mh_terrain_spec_copy(mh_document_get_spec(self->base.context->document));
  g_ptr_array_remove_index(spec->marks, (guint)self->index);
  if (mark)
    g_ptr_array_insert(spec->marks, self->index, mh_mark_ref(mark));
  return spec;
}

void
mh_select_tool_replace_mark(MhSelectTool *self, const char *undo_label, const MhMark *mark,
                            bool merge) {
  g_autoptr(MhTerrainSpec) spec = copy_spec_with_mark(self, mark);
  if (!mark)
    self->index = MH_NO_MARK;
  mh_document_commit_edit(self->base.context->document, undo_label, spec, nullptr, merge);
}

/* A centre line under `pointer` takes priority over an area, and a later mark over an earlier. */
static int
find_mark(const MhSelectTool *self, const MhPointerState *pointer) {
  const GPtrArray *marks = mh_document_get_spec(self->base.context->document)->marks;
  double hit_radius = HIT_RADIUS * pointer->metres_per_pixel;
  int nearest_index = MH_NO_MARK;
  double min_distance = 1; /* In radii. */
  for (int i = (int)marks->len - 1; i >= 0; i--) {
    const MhMark *mark = marks->pdata[i];
    g_autoptr(MhMarkGeometry) geometry = mh_mark_geometry_new(mark, (float)hit_radius);
    double distance =
        mh_mark_geometry_get_distance(geometry, (float)pointer->x, (float)pointer->y, 1);
    bool is_region = mark->mark_class->is_region;
    if (!mark->is_closed && !is_region && distance * geometry->bounds.max_radius <= hit_radius)
      return i;
    /* The interior of a closed mark ranks as its edge, and a region below that, so that marks
     * inside them can be selected. */
    if (is_region && mh_region_mark_contains_point(mark, pointer->x, pointer->y))
      distance = 0.995;
    else if (mark->is_closed && distance < 1)
      distance = 0.99;
    if (distance < min_distance) {
      nearest_index = i;
      min_distance = distance;
    }
  }
  return nearest_index;
}

static int
find_handle(const MhSelectTool *self, const MhPointerState *pointer) {
  const MhMark *mark = mh_select_tool_get_mark(self);
  g_autoptr(GArray) handles = mark ? mh_mark_dup_handles(mark) : nullptr;
  for (guint i = 0; handles && i < handles->len; i++) {
    MhMarkPoint point = g_array_index(handles, MhMarkPoint, i);
    if (hypot(point.x - pointer->x, point.y - pointer->y) <= HIT_RADIUS * pointer->metres_per_pixel)
      return (int)i;
  }
  return NO_HANDLE;
}

static bool
begin_drag(void *data, const MhPointerState *pointer) {
  MhSelectTool *self = data;
  self->handle_index = find_handle(self, pointer);
  if (self->handle_index == NO_HANDLE) {
    self->index = find_mark(self, pointer);
    self->base.context->changed_func(self->base.context->user_data);
  }
  const MhMark *mark = mh_select_tool_get_mark(self);
  self->start_mark = mark ? mh_mark_ref(mark) : nullptr;
  return mark != nullptr;
}

static bool
is_height_drag(const MhSelectTool *self) {
  return self->base.context->drag_start.modifiers & GDK_SHIFT_MASK &&
         self->start_mark->mark_class->has_height;
}

static void
update_drag(void *data, const MhPointerState *path, int count) {
  MhSelectTool *self = data;
  MhToolContext *context = self->base.context;
  const MhPointerState *pointer = &path[count - 1];
  double offset_x = pointer->x - context->drag_start.x;
  double offset_y = pointer->y - context->drag_start.y;
  if (!context->pending_spec &&
      hypot(offset_x, offset_y) < DRAG_THRESHOLD * pointer->metres_per_pixel)
    return;
  g_autoptr(MhMark) mark = nullptr;
  if (is_height_drag(self)) {
    mark = mh_mark_copy(self->start_mark);
    mark->height = mh_tool_context_compute_dragged_height(context, mark->height, pointer);
  } else if (self->handle_index != NO_HANDLE) {
    mark = mh_mark_move_handle(self->start_mark, self->handle_index, offset_x, offset_y);
  } else {
    mark = mh_mark_copy_transformed(
        self->start_mark,
        (MhMapTransform){.offset_x = offset_x, .offset_y = offset_y, .scale_x = 1, .scale_y = 1});
  }
  mh_tool_context_set_pending_spec(context, copy_spec_with_mark(self, mark));
}

static void
commit_edit(void *data) {
  MhSelectTool *self = data;
  const char *undo_label = is_height_drag(self)              ? _("Change Height of Mark")
                           : self->handle_index != NO_HANDLE ? _("Reshape Mark")
                                                             : _("Move Mark");
  mh_tool_context_commit_pending_spec(self->base.context, undo_label);
}

static void
end_drag(void *data) {
  g_clear_pointer(&((MhSelectTool *)data)->start_mark, mh_mark_unref);
}

static void
clear_selection(void *data) {
  mh_select_tool_set_index(data, MH_NO_MARK);
}

static void
draw_overlay(void *data, MhOverlay *overlay, const MhPointerState *) {
  static const GdkRGBA SELECTION_COLOUR = {1, 0.85F, 0.2F, 1};
  static const GdkRGBA HANDLE_COLOUR = {1, 1, 1, 1};
  constexpr double HANDLE_SIZE = 7;
  const MhMark *mark = mh_select_tool_get_mark(data);
  if (!mark)
    return;
  if (mark->point_count == 1)
    mh_overlay_add_circle(overlay, mark->points[0].x, mark->points[0].y, mark->radius);
  mh_overlay_add_mark_path(overlay, mark);
  mh_overlay_stroke_path(overlay, &SELECTION_COLOUR, 2);
  g_autoptr(GArray) handles = mh_mark_dup_handles(mark);
  for (guint i = 0; i < handles->len; i++) {
    MhMarkPoint point = g_array_index(handles, MhMarkPoint, i);
    mh_overlay_draw_dot(overlay, point.x, point.y, &HANDLE_COLOUR, HANDLE_SIZE);
  }
  if (handles->len == 0)
    mh_overlay_draw_dot(overlay, mark->points[0].x, mark->points[0].y, &SELECTION_COLOUR,
                        HANDLE_SIZE);
  mh_overlay_draw_mark_height(overlay, mark);
}

static const char *
get_cursor_name(void *data, const MhPointerState *pointer) {
  if (find_handle(data, pointer) != NO_HANDLE)
    return "crosshair";
  return find_mark(data, pointer) != MH_NO_MARK ? "move" : "default";
}

const MhToolClass mh_select_tool_class = {
    .instance_size = sizeof(MhSelectTool),
    .input = {.press = begin_drag,
              .drag = update_drag,
              .release = commit_edit,
              .draw = draw_overlay,
              .get_cursor_name = get_cursor_name},
    .end_drag = end_drag,
    .reset = clear_selection,
};
