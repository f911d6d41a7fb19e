#include "app/tools/tool.h"

#include "terrain/model/limits.h"

const MhTerrainSpec *
mh_tool_context_get_displayed_spec(const MhToolContext *context) {
  return context->pending_spec ? context->pending_spec : mh_document_get_spec(context->document);
}

void
mh_tool_context_set_pending_spec(MhToolContext *context, MhTerrainSpec *spec) {
  g_clear_pointer(&context->pending_spec, mh_terrain_spec_unref);
  context->pending_spec = spec;
  mh_document_set_pending_spec(context->document, spec);
}

void
mh_tool_context_commit_pending_spec(MhToolContext *context, const char *undo_label) {
  g_autoptr(MhTerrainSpec) spec = g_steal_pointer(&context->pending_spec);
  if (spec)
    mh_document_commit_edit(context->document, undo_label, spec, nullptr, false);
}

bool
mh_tool_context_overlaps_map(const MhToolContext *context, const MhPointerState *pointer) {
  const MhTerrainSpec *spec = mh_document_get_spec(context->document);
  double radius = context->settings->radius;
  return pointer->x > -radius && pointer->y > -radius && pointer->x < spec->extent_x + radius &&
         pointer->y < spec->extent_y + radius;
}

double
mh_tool_context_compute_dragged_height(const MhToolContext *context, double start_height,
                                       const MhPointerState *pointer) {
  constexpr int PIXELS_PER_RELIEF = 100;
  double step = mh_round_up_to_1_2_5(mh_get_scene_relief(mh_document_get_spec(context->document)) /
                                     PIXELS_PER_RELIEF);
  double height = start_height + step * (context->drag_start.screen_y - pointer->screen_y);
  return CLAMP(round(height / step) * step, -MH_MAX_HEIGHT, MH_MAX_HEIGHT);
}

double
mh_tool_context_sample_height(const MhToolContext *context, double x, double y) {
  const MhScene *scene = mh_document_get_scene(context->document);
  return scene ? mh_grid_sample_at_world(scene->surface.heights, (float)x, (float)y) : 0;
}
