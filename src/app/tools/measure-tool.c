#include "app/tools/measure-tool.h"

#include "editor/unit-format.h"

struct MhMeasureTool {
  MhTool base;
  bool has_segment;
  MhPoint ends[2];
};

const MhPoint *
mh_measure_tool_get_segment(const MhMeasureTool *self) {
  return self->has_segment ? self->ends : nullptr;
}

static void
move_end_point(void *data, const MhPointerState *path, int count) {
  MhMeasureTool *self = data;
  const MhToolContext *context = self->base.context;
  const MhTerrainSpec *spec = mh_document_get_spec(context->document);
  self->ends[1] = (MhPoint){(float)CLAMP(path[count - 1].x, 0, spec->extent_x),
                            (float)CLAMP(path[count - 1].y, 0, spec->extent_y)};
  context->changed_func(context->user_data);
}

static bool
begin_segment(void *data, const MhPointerState *pointer) {
  MhMeasureTool *self = data;
  move_end_point(self, pointer, 1);
  self->ends[0] = self->ends[1];
  self->has_segment = true;
  return true;
}

static void
draw_overlay(void *data, MhOverlay *overlay, const MhPointerState *) {
  static const GdkRGBA COLOUR = {1, 0.85F, 0.2F, 1};
  const MhPoint *ends = mh_measure_tool_get_segment(data);
  if (!ends)
    return;
  mh_overlay_move_to(overlay, ends[0].x, ends[0].y);
  mh_overlay_line_to(overlay, ends[1].x, ends[1].y);
  mh_overlay_stroke_path(overlay, &COLOUR, 2);
  for (int i = 0; i < 2; i++)
    mh_overlay_draw_dot(overlay, ends[i].x, ends[i].y, &COLOUR, 6);
  g_autofree char *distance =
      mh_format_distance(hypotf(ends[1].x - ends[0].x, ends[1].y - ends[0].y));
  mh_overlay_draw_label(overlay, ends[1].x, ends[1].y, distance);
}

static void
clear_segment(void *data) {
  ((MhMeasureTool *)data)->has_segment = false;
}

const MhToolClass mh_measure_tool_class = {
    .instance_size = sizeof(MhMeasureTool),
    .input = {.press = begin_segment, .drag = move_end_point, .draw = draw_overlay},
    .reset = clear_segment,
};
