#include "app/tools/tool-manager.h"

#include "app/tools/mark-overlay.h"
#include "app/tools/mark-tool.h"
#include "app/tools/measure-tool.h"
#include "app/tools/region-overlay.h"
#include "app/tools/sculpt-tool.h"
#include "terrain/marks/registry.h"
#include "terrain/model/limits.h"
#include "terrain/model/preset.h"
#include "terrain/model/region-parameters.h"

/* The navigation tool accepts no press, so the view handles every drag. */
static const MhToolClass NAVIGATE_TOOL_CLASS = {.instance_size = sizeof(MhTool)};

static const MhToolClass *const TOOL_CLASSES[] = {
    [MH_TOOL_MARK] = &mh_mark_tool_class,      [MH_TOOL_ERASE] = &mh_mark_tool_class,
    [MH_TOOL_FILL] = &mh_fill_tool_class,      [MH_TOOL_SELECT] = &mh_select_tool_class,
    [MH_TOOL_SCULPT] = &mh_sculpt_tool_class,  [MH_TOOL_MEASURE] = &mh_measure_tool_class,
    [MH_TOOL_NAVIGATE] = &NAVIGATE_TOOL_CLASS,
};
static_assert(G_N_ELEMENTS(TOOL_CLASSES) == MH_TOOL_KIND_COUNT);

struct _MhToolManager {
  GObject parent_instance;
  MhToolContext context;
  void *tools[MH_TOOL_KIND_COUNT]; /* An instance of each of TOOL_CLASSES. */
  MhToolSettings *all_settings;    /* One for each row of the tool table. */
  double max_extent;               /* Metres; of the map that the radii are scaled to. */
  MhRegionOverlay *region_overlay;
  bool is_dragging;
  bool are_marks_visible;
};

enum { SIGNAL_CHANGED, SIGNAL_NOTICE, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(MhToolManager, mh_tool_manager, G_TYPE_OBJECT)

static const MhToolClass *
get_active_class(const MhToolManager *self) {
  return TOOL_CLASSES[self->context.info->kind];
}

static void *
get_active_instance(const MhToolManager *self) {
  return self->tools[self->context.info->kind];
}

static void
reset_next_region(MhToolManager *self) {
  g_clear_pointer(&self->context.next_region, mh_mark_unref);
  self->context.next_region =
      mh_mark_new_for_class(mh_get_mark_class(MH_MARK_REGION), &(MhMarkPoint){}, 1);
  /* It differs clearly from the default terrain, so the first stroke shows what the tool does. */
  double preset = MH_PRESET_CUSTOM;
  (void)!mh_setting_parse_value(mh_preset_settings, "alpine", &preset, nullptr);
  ((MhRegionParameters *)self->context.next_region->parameters)->preset = (int)preset;
}

static void
emit_changed(void *self) {
  g_signal_emit(self, signals[SIGNAL_CHANGED], 0);
}

static void
emit_notice(void *self, const char *message) {
  g_signal_emit(self, signals[SIGNAL_NOTICE], 0, message);
}

static void
clear_drag_state(MhToolManager *self) {
  self->is_dragging = false;
  g_clear_pointer(&self->context.pending_spec, mh_terrain_spec_unref);
  if (get_active_class(self)->end_drag)
    get_active_class(self)->end_drag(get_active_instance(self));
}

static void
handle_release(void *data) {
  MhToolManager *self = data;
  if (!self->is_dragging)
    return;
  if (get_active_class(self)->input.release)
    get_active_class(self)->input.release(get_active_instance(self));
  clear_drag_state(self);
  emit_changed(self);
}

static bool
handle_press(void *data, const MhPointerState *pointer) {
  MhToolManager *self = data;
  const MhViewTool *input = &get_active_class(self)->input;
  handle_release(self);
  self->context.drag_start = *pointer;
  self->is_dragging = input->press && input->press(get_active_instance(self), pointer);
  return self->is_dragging;
}

static void
handle_drag(void *data, const MhPointerState *path, int count) {
  MhToolManager *self = data;
  const MhViewTool *input = &get_active_class(self)->input;
  if (self->is_dragging && input->drag)
    input->drag(get_active_instance(self), path, count);
}

static void
handle_tick(void *data, double time) {
  MhToolManager *self = data;
  const MhViewTool *input = &get_active_class(self)->input;
  if (self->is_dragging && input->tick)
    input->tick(get_active_instance(self), time);
}

static bool
should_draw_marks(const MhToolManager *self, const MhOverlay *overlay,
                  const MhPointerState *pointer) {
  bool has_pointer = !isnan(pointer->x);
  if (!self->are_marks_visible)
    return self->context.info->kind == MH_TOOL_SELECT && has_pointer;
  /* The isometric view is mainly for viewing the terrain, so it needs the pointer to show marks. */
  return self->context.info->kind != MH_TOOL_SCULPT && (!overlay->is_isometric || has_pointer);
}

static void
draw_overlay(void *data, MhOverlay *overlay, const MhPointerState *pointer) {
  MhToolManager *self = data;
  const MhViewTool *input = &get_active_class(self)->input;
  if (should_draw_marks(self, overlay, pointer)) {
    const MhTerrainSpec *spec = mh_tool_context_get_displayed_spec(&self->context);
    mh_region_overlay_draw_outlines(self->region_overlay, overlay, spec);
    mh_overlay_draw_marks(overlay, spec);
    mh_overlay_draw_conflicts(overlay, mh_document_get_terrain_result(self->context.document));
  }
  if (input->draw)
    input->draw(get_active_instance(self), overlay, pointer);
}

static const char *
get_cursor_name(void *data, const MhPointerState *pointer) {
  const MhViewTool *input = &get_active_class(data)->input;
  if (input->get_cursor_name)
    return input->get_cursor_name(get_active_instance(data), pointer);
  return input->press ? "crosshair" : "grab";
}

const MhViewTool mh_tool_manager_view_tool = {
    .press = handle_press,
    .drag = handle_drag,
    .tick = handle_tick,
    .release = handle_release,
    .draw = draw_overlay,
    .get_cursor_name = get_cursor_name,
};

void
mh_tool_manager_finish_drag(MhToolManager *self) {
  handle_release(self);
  mh_sculpt_tool_flush_strokes(self->tools[MH_TOOL_SCULPT]);
}

bool
mh_tool_manager_cancel_drag(MhToolManager *self) {
  bool was_dragging = self->is_dragging;
  clear_drag_state(self);
  mh_sculpt_tool_flush_strokes(self->tools[MH_TOOL_SCULPT]);
  if (was_dragging)
    mh_document_discard_pending_edit(self->context.document);
  return was_dragging;
}

static void
reset_tool(MhToolManager *self, MhToolKind kind) {
  if (TOOL_CLASSES[kind]->reset)
    TOOL_CLASSES[kind]->reset(self->tools[kind]);
}

static void
reset_all_tools(MhToolManager *self) {
  clear_drag_state(self);
  for (int kind = 0; kind < MH_TOOL_KIND_COUNT; kind++)
    reset_tool(self, (MhToolKind)kind);
}

bool
mh_tool_manager_activate_tool(MhToolManager *self, const char *name) {
  for (int i = 0; i < mh_tool_table_get_count(); i++) {
    const MhToolInfo *info = mh_tool_table_get_tool(i);
    if (!g_str_equal(info->name, name))
      continue;
    mh_tool_manager_finish_drag(self);
    self->context.info = info;
    self->context.settings = &self->all_settings[i];
    if (get_active_class(self)->activate)
      get_active_class(self)->activate(get_active_instance(self));
    if (info->kind != MH_TOOL_SELECT)
      reset_tool(self, MH_TOOL_SELECT);
    emit_changed(self);
    return true;
  }
  return false;
}

/* Scales the radii so that the brushes keep their size on screen when the map's extent changes. */
static void
scale_radii(MhToolManager *self, double max_extent) {
  for (int i = 0; i < mh_tool_table_get_count(); i++) {
    double *radius = &self->all_settings[i].radius;
    if (*radius > 0)
      *radius = mh_round_to_2_digits(CLAMP(*radius * max_extent / self->max_extent,
                                           max_extent / MH_MAX_RESOLUTION, max_extent));
  }
  self->max_extent = max_extent;
}

static void
document_changed_cb(MhToolManager *self) {
  const MhTerrainSpec *spec = mh_document_get_spec(self->context.document);
  double max_extent = mh_terrain_spec_get_max_extent(spec);
  if (max_extent != self->max_extent) {
    scale_radii(self, max_extent);
    reset_tool(self, MH_TOOL_MEASURE);
  }
  if (mh_tool_manager_get_selected_index(self) >= (int)spec->marks->len)
    reset_tool(self, MH_TOOL_SELECT);
}

static void
scene_replaced_cb(MhToolManager *self) {
  mh_sculpt_tool_resume_strokes(self->tools[MH_TOOL_SCULPT]);
}

void
mh_tool_manager_reset_tools(MhToolManager *self) {
  reset_all_tools(self);
  for (int i = 0; i < mh_tool_table_get_count(); i++)
    self->all_settings[i] = mh_tool_table_get_tool(i)->default_settings;
  reset_next_region(self);
  self->max_extent = 1;
  document_changed_cb(self);
  emit_changed(self);
}

MhDocument *
mh_tool_manager_get_document(const MhToolManager *self) {
  return self->context.document;
}

const MhToolInfo *
mh_tool_manager_get_active_tool(const MhToolManager *self) {
  return self->context.info;
}

const MhToolSettings *
mh_tool_manager_get_settings(const MhToolManager *self) {
  return self->context.settings;
}

void
mh_tool_manager_set_setting(MhToolManager *self, const MhSetting *setting, double value) {
  mh_setting_set_value(setting, self->context.settings, value);
  emit_changed(self);
}

void
mh_tool_manager_set_radius(MhToolManager *self, double radius) {
  const MhTerrainSpec *spec = mh_document_get_spec(self->context.document);
  double max_extent = mh_terrain_spec_get_max_extent(spec);
  self->context.settings->radius =
      mh_round_to_2_digits(CLAMP(radius, max_extent / (spec->resolution - 1), max_extent / 2));
  emit_changed(self);
}

double
mh_tool_manager_get_stroke_height(const MhToolManager *self, double x, double y) {
  const MhToolClass *tool_class = get_active_class(self);
  return tool_class->get_stroke_height
             ? tool_class->get_stroke_height(get_active_instance(self), x, y)
             : NAN;
}

bool
mh_tool_manager_get_marks_visible(const MhToolManager *self) {
  return self->are_marks_visible;
}

void
mh_tool_manager_set_marks_visible(MhToolManager *self, bool is_visible) {
  self->are_marks_visible = is_visible;
}

int
mh_tool_manager_get_selected_index(const MhToolManager *self) {
  return mh_select_tool_get_index(self->tools[MH_TOOL_SELECT]);
}

const MhMark *
mh_tool_manager_get_selected_mark(const MhToolManager *self) {
  return mh_select_tool_get_mark(self->tools[MH_TOOL_SELECT]);
}

void
mh_tool_manager_select_mark(MhToolManager *self, int index) {
  mh_select_tool_set_index(self->tools[MH_TOOL_SELECT], index);
  emit_changed(self);
}

void
mh_tool_manager_replace_selected_mark(MhToolManager *self, const char *undo_label,
                                      const MhMark *mark, bool merge) {
  mh_select_tool_replace_mark(self->tools[MH_TOOL_SELECT], undo_label, mark, merge);
}

static const MhMark *
get_selected_region(const MhToolManager *self) {
  const MhMark *mark = mh_tool_manager_get_selected_mark(self);
  return mark && mark->mark_class->is_region ? mark : nullptr;
}

const MhMark *
mh_tool_manager_get_edited_region(const MhToolManager *self) {
  const MhMarkClass *mark_class = self->context.info->mark_class;
  if (!mark_class || !mark_class->is_region)
    return get_selected_region(self);
  /* The mark is in no spec, so it may be modified. Its automatic feather depends on the radius. */
  self->context.next_region->radius = self->context.settings->radius;
  return self->context.next_region;
}

void
mh_tool_manager_replace_edited_region(MhToolManager *self, const char *undo_label,
                                      const MhMark *region, bool merge) {
  if (get_selected_region(self)) {
    mh_tool_manager_replace_selected_mark(self, undo_label, region, merge);
    return;
  }
  g_autoptr(MhMark) old_region = self->context.next_region;
  self->context.next_region = mh_mark_copy(region);
  emit_changed(self);
}

void
mh_tool_manager_set_region_exemplar(MhToolManager *self, const char *undo_label,
                                    const MhExemplar *exemplar) {
  const MhMark *selected = get_selected_region(self);
  g_autoptr(MhMark) region = mh_mark_copy(selected ? selected : self->context.next_region);
  g_clear_pointer(&region->exemplar, mh_exemplar_unref);
  region->exemplar = exemplar ? mh_exemplar_ref(exemplar) : nullptr;
  mh_tool_manager_replace_edited_region(self, undo_label, region, false);
}

void
mh_tool_manager_set_stamp(MhToolManager *self, const MhGrid *heights, const char *name) {
  mh_sculpt_tool_set_stamp(self->tools[MH_TOOL_SCULPT], heights, name);
  emit_changed(self);
}

const char *
mh_tool_manager_get_stamp_name(const MhToolManager *self) {
  return mh_sculpt_tool_get_stamp_name(self->tools[MH_TOOL_SCULPT]);
}

const MhPoint *
mh_tool_manager_get_measured_segment(const MhToolManager *self) {
  return mh_measure_tool_get_segment(self->tools[MH_TOOL_MEASURE]);
}

static void
finalize(GObject *object) {
  MhToolManager *self = MH_TOOL_MANAGER(object);
  reset_all_tools(self);
  for (int kind = 0; kind < MH_TOOL_KIND_COUNT; kind++) {
    if (TOOL_CLASSES[kind]->finalize)
      TOOL_CLASSES[kind]->finalize(self->tools[kind]);
    g_free(self->tools[kind]);
  }
  g_free(self->all_settings);
  mh_mark_unref(self->context.next_region);
  mh_region_overlay_free(self->region_overlay);
  g_object_unref(self->context.document);
  G_OBJECT_CLASS(mh_tool_manager_parent_class)->finalize(object);
}

static void
mh_tool_manager_class_init(MhToolManagerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[SIGNAL_CHANGED] = g_signal_new("changed", MH_TYPE_TOOL_MANAGER, G_SIGNAL_RUN_LAST, 0,
                                         nullptr, nullptr, nullptr, G_TYPE_NONE, 0);
  signals[SIGNAL_NOTICE] = g_signal_new("notice", MH_TYPE_TOOL_MANAGER, G_SIGNAL_RUN_LAST, 0,
                                        nullptr, nullptr, nullptr, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mh_tool_manager_init(MhToolManager *self) {
  self->all_settings = g_new0(MhToolSettings, (size_t)mh_tool_table_get_count());
  self->max_extent = 1;
  self->context = (MhToolContext){.info = mh_tool_table_get_tool(0),
                                  .settings = self->all_settings,
                                  .changed_func = emit_changed,
                                  .notice_func = emit_notice,
                                  .user_data = self};
  for (int kind = 0; kind < MH_TOOL_KIND_COUNT; kind++) {
    MhTool *tool = g_malloc0(TOOL_CLASSES[kind]->instance_size);
    tool->context = &self->context;
    self->tools[kind] = tool;
  }
  self->region_overlay = mh_region_overlay_new();
  reset_next_region(self);
  reset_all_tools(self);
}

MhToolManager *
mh_tool_manager_new(MhDocument *document) {
  MhToolManager *self = g_object_new(MH_TYPE_TOOL_MANAGER, nullptr);
  self->context.document = g_object_ref(document);
  g_signal_connect_object(document, "changed", G_CALLBACK(document_changed_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "scene-replaced", G_CALLBACK(scene_replaced_cb), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}
