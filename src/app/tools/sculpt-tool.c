#include "app/tools/sculpt-tool.h"

#include "base/i18n.h"
#include "raster/resample.h"
#include "terrain/generate/generator.h"

/* Samples along the longer side of a stamp. */
constexpr int MAX_STAMP_RESOLUTION = 1025;
constexpr int DEFAULT_STAMP_RESOLUTION = 257;

/* Seconds without an event after which the pointer counts as stationary. Until then, only events
 * advance the stroke's time. */
constexpr double STATIONARY_TIMEOUT = 0.04;

/* A stroke from its press until it is committed. That can be after its release, if the terrain is
 * still being generated or the brush is very large. */
typedef struct {
  MhSculptBrush brush;
  const char *undo_label;      /* Untranslated. */
  GArray *samples;             /* MhStrokeSample: the last applied one, then the pending ones. */
  MhBrushStroke *brush_stroke; /* nullptr until the final terrain is available. */
  bool has_ended;
} QueuedStroke;

struct MhSculptTool {
  MhTool base;
  GQueue strokes; /* QueuedStroke, oldest first. */
  guint idle_source_id;
  MhGrid *stamp; /* nullptr until one is loaded or the default is first used. */
  char *stamp_name;
};

static MhSculptBrush
get_active_brush(const MhToolContext *context) {
  const MhToolSettings *settings = context->settings;
  return (MhSculptBrush){.kind = context->info->brush_kind,
                         .radius = (float)settings->radius,
                         .strength = (float)settings->strength,
                         .falloff = (float)settings->falloff,
                         .height = (float)settings->height};
}

static double
get_stroke_height(void *data, double x, double y) {
  const MhToolContext *context = ((MhTool *)data)->context;
  MhSculptBrush brush = get_active_brush(context);
  float terrain_height = roundf((float)mh_tool_context_sample_height(context, x, y));
  return round(100.0 * mh_sculpt_brush_resolve_height(
                           &brush, mh_document_get_spec(context->document), terrain_height)) /
         100;
}

/* Maps `base_height` to 0 and the maximum to 1. A NaN `base_height` selects the minimum. */
static MhGrid *
create_stamp(const MhGrid *heights, float base_height) {
  const MhGridGeometry *geometry = &heights->geometry;
  MhGrid *stamp = mh_grid_resample_bounded(
      heights, mh_grid_geometry_from_extent(
                   mh_grid_geometry_get_extent_x(geometry), mh_grid_geometry_get_extent_y(geometry),
                   MIN(MAX(geometry->column_count, geometry->row_count), MAX_STAMP_RESOLUTION)));
  MhRange range = mh_grid_compute_range(stamp);
  range.min = isnan(base_height) ? range.min : base_height;
  for (size_t i = 0; i < mh_grid_count_samples(stamp); i++)
    stamp->samples[i] =
        range.max > range.min ? mh_linearstep(range.min, range.max, stamp->samples[i]) : 1;
  return stamp;
}

static MhGrid *
generate_default_stamp(void) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
  spec->base_shape = MH_BASE_SHAPE_VOLCANO;
  spec->erosion = 0.5;
  spec->resolution = DEFAULT_STAMP_RESOLUTION;
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
  return create_stamp(terrain->surface.heights, 0);
}

static void
clear_stamp(void *data) {
  MhSculptTool *self = data;
  g_clear_pointer(&self->stamp, mh_grid_unref);
  g_clear_pointer(&self->stamp_name, g_free);
}

void
mh_sculpt_tool_set_stamp(MhSculptTool *self, const MhGrid *heights, const char *name) {
  clear_stamp(self);
  self->stamp = create_stamp(heights, NAN);
  self->stamp_name = g_strdup(name);
}

const char *
mh_sculpt_tool_get_stamp_name(const MhSculptTool *self) {
  return self->stamp_name;
}

/* Preallocates the tiles of a whole layer, so that the first stroke does not wait for them. */
static void
reserve_tiles(void *data) {
  int tiles_per_side =
      mh_document_get_spec(((MhTool *)data)->context->document)->resolution / MH_SCULPT_TILE_SIZE +
      1;
  mh_sculpt_tile_reserve(tiles_per_side * tiles_per_side);
}

static void
queued_stroke_free(gpointer data) {
  QueuedStroke *stroke = data;
  g_array_unref(stroke->samples);
  g_clear_pointer(&stroke->brush_stroke, mh_brush_stroke_free);
  if (stroke->brush.stamp)
    mh_grid_unref((MhGrid *)stroke->brush.stamp);
  g_free(stroke);
}

static void
append_sample(QueuedStroke *stroke, const MhPointerState *pointer) {
  MhStrokeSample sample = {
      .x = pointer->x, .y = pointer->y, .pressure = pointer->pressure, .time = pointer->time};
  g_array_append_val(stroke->samples, sample);
}

/* Returns the stroke whose button is still down, or nullptr. */
static QueuedStroke *
get_active_stroke(const MhSculptTool *self) {
  QueuedStroke *last = self->strokes.tail ? self->strokes.tail->data : nullptr;
  return last && !last->has_ended ? last : nullptr;
}

static const MhSculptLayer *
apply_samples(QueuedStroke *stroke, const MhSculptScene *scene, const MhSculptLayer *layer,
              int max_tile_count) {
  const MhStrokeSample *samples = (const MhStrokeSample *)stroke->samples->data;
  if (!stroke->brush_stroke)
    stroke->brush_stroke = mh_brush_stroke_new(
        scene->terrain->spec, &scene->base, scene->source_sculpt == layer ? scene->sculpt : layer,
        stroke->brush, samples[0]);
  for (guint i = 1; i < stroke->samples->len; i++)
    mh_brush_stroke_add_sample(stroke->brush_stroke, samples[i]);
  g_array_remove_range(stroke->samples, 0, stroke->samples->len - 1);
  return mh_brush_stroke_flush(stroke->brush_stroke, max_tile_count);
}

static void
resume_idle_cb(gpointer data) {
  MhSculptTool *self = data;
  self->idle_source_id = 0;
  mh_sculpt_tool_resume_strokes(self);
}

static void
process_strokes(MhSculptTool *self, int max_tile_count) {
  MhDocument *document = self->base.context->document;
  g_clear_handle_id(&self->idle_source_id, g_source_remove);
  for (const MhSculptScene *scene;
       self->strokes.head && (scene = mh_document_get_final_sculpt_scene(document));) {
    QueuedStroke *stroke = self->strokes.head->data;
    MhEditState edit_state = *mh_document_get_edit_state(document);
    const MhSculptLayer *layer =
        apply_samples(stroke, scene, edit_state.sculpt_layer, max_tile_count);
    bool has_pending_work = mh_brush_stroke_has_pending_work(stroke->brush_stroke);
    if (has_pending_work && max_tile_count == G_MAXINT)
      continue;
    if (has_pending_work || !stroke->has_ended) {
      self->idle_source_id = has_pending_work ? g_idle_add_once(resume_idle_cb, self) : 0;
      mh_document_set_pending_sculpt(document, layer);
      return;
    }
    g_queue_pop_head(&self->strokes);
    edit_state.sculpt_layer = mh_sculpt_layer_is_empty(layer) ? nullptr : (MhSculptLayer *)layer;
    mh_document_commit_edit(document, _(stroke->undo_label), nullptr, &edit_state, false);
    queued_stroke_free(stroke);
  }
}

void
mh_sculpt_tool_resume_strokes(MhSculptTool *self) {
  process_strokes(self, MH_MAX_TILES_PER_ITERATION);
}

void
mh_sculpt_tool_flush_strokes(MhSculptTool *self) {
  process_strokes(self, G_MAXINT);
}

static bool
begin_stroke(void *data, const MhPointerState *pointer) {
  MhSculptTool *self = data;
  const MhToolContext *context = self->base.context;
  if (!mh_tool_context_overlaps_map(context, pointer))
    return false;
  bool has_control = pointer->modifiers & GDK_CONTROL_MASK;
  if (context->info->brush_kind == MH_BRUSH_FLATTEN && has_control) {
    context->settings->height =
        round(10 * mh_tool_context_sample_height(context, pointer->x, pointer->y)) / 10;
    return true;
  }
  QueuedStroke *stroke = g_new(QueuedStroke, 1);
  *stroke = (QueuedStroke){.brush = get_active_brush(context),
                           .undo_label = context->info->undo_label,
                           .samples = g_array_new(false, false, sizeof(MhStrokeSample))};
  stroke->brush.is_inverted = has_control;
  if (pointer->modifiers & GDK_SHIFT_MASK) {
    stroke->brush.kind = MH_BRUSH_SMOOTH;
    stroke->undo_label = N_("Smooth Terrain");
  }
  if (stroke->brush.kind == MH_BRUSH_STAMP) {
    if (!self->stamp)
      self->stamp = generate_default_stamp();
    stroke->brush.stamp = mh_grid_ref(self->stamp);
  }
  append_sample(stroke, pointer);
  g_queue_push_tail(&self->strokes, stroke);
  mh_sculpt_tool_resume_strokes(self);
  return true;
}

static void
extend_stroke(void *data, const MhPointerState *path, int count) {
  QueuedStroke *stroke = get_active_stroke(data);
  for (int i = 0; stroke && i < count; i++)
    append_sample(stroke, &path[i]);
}

static void
advance_stroke(void *data, double time) {
  QueuedStroke *stroke = get_active_stroke(data);
  if (!stroke)
    return;
  MhStrokeSample sample = g_array_index(stroke->samples, MhStrokeSample, stroke->samples->len - 1);
  if (time - STATIONARY_TIMEOUT > sample.time) {
    sample.time = time - STATIONARY_TIMEOUT;
    g_array_append_val(stroke->samples, sample);
  }
  mh_sculpt_tool_resume_strokes(data);
}

static void
end_stroke(void *data) {
  QueuedStroke *stroke = get_active_stroke(data);
  if (stroke)
    stroke->has_ended = true;
  mh_sculpt_tool_resume_strokes(data);
}

static void
discard_active_stroke(void *data) {
  MhSculptTool *self = data;
  if (get_active_stroke(self))
    queued_stroke_free(g_queue_pop_tail(&self->strokes));
}

static void
discard_all_strokes(void *data) {
  MhSculptTool *self = data;
  g_clear_handle_id(&self->idle_source_id, g_source_remove);
  g_queue_clear_full(&self->strokes, queued_stroke_free);
}

static void
draw_overlay(void *data, MhOverlay *overlay, const MhPointerState *pointer) {
  static const GdkRGBA GUIDE_COLOUR = {1, 1, 1, 0.45F};
  if (isnan(pointer->x))
    return;
  const MhToolContext *context = ((MhTool *)data)->context;
  const MhToolSettings *settings = context->settings;
  const MhPointerState *start = &context->drag_start;
  const QueuedStroke *stroke = get_active_stroke(data);
  bool is_ramp = stroke && stroke->brush.kind == MH_BRUSH_RAMP;
  bool is_stamp = stroke && stroke->brush.kind == MH_BRUSH_STAMP;
  if (is_ramp || is_stamp) {
    mh_overlay_move_to(overlay, start->x, start->y);
    mh_overlay_line_to(overlay, pointer->x, pointer->y);
    mh_overlay_stroke_path(overlay, &GUIDE_COLOUR, 1);
  }
  const MhPointerState *centre = is_stamp ? start : pointer;
  mh_overlay_add_circle(overlay, centre->x, centre->y, settings->radius * (1 - settings->falloff));
  mh_overlay_stroke_path(overlay, &GUIDE_COLOUR, 1);
  mh_overlay_add_circle(overlay, centre->x, centre->y, settings->radius);
  mh_overlay_stroke_path(overlay, &context->info->colour, 1.5);
  if (is_ramp) {
    double rise = mh_tool_context_sample_height(context, pointer->x, pointer->y) -
                  mh_tool_context_sample_height(context, start->x, start->y);
    double run = fmax(hypot(pointer->x - start->x, pointer->y - start->y), settings->radius);
    g_autofree char *slope = g_strdup_printf("%.1f°", atan2(rise, run) * 180 / G_PI);
    mh_overlay_draw_label(overlay, pointer->x, pointer->y, slope);
  }
}

const MhToolClass mh_sculpt_tool_class = {
    .instance_size = sizeof(MhSculptTool),
    .input = {.press = begin_stroke,
              .drag = extend_stroke,
              .tick = advance_stroke,
              .release = end_stroke,
              .draw = draw_overlay},
    .activate = reserve_tiles,
    .end_drag = discard_active_stroke,
    .reset = discard_all_strokes,
    .finalize = clear_stamp,
    .get_stroke_height = get_stroke_height,
};
