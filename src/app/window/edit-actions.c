#include "app/window/edit-actions.h"

#include "app/common/widget-utils.h"
#include "base/i18n.h"
#include "editor/random-seed.h"

/* The factor by which one key press changes the brush radius. */
constexpr double BRUSH_RADIUS_STEP = 1.2;

/* The fraction of the map's longer side by which one key press moves a mark. */
constexpr double NUDGE_FRACTION = 0.005;

/* Commits any stroke in progress, and returns the document. */
static MhDocument *
begin_edit(MhToolManager *tool_manager) {
  mh_tool_manager_finish_drag(tool_manager);
  return mh_tool_manager_get_document(tool_manager);
}

/* A stroke in progress counts as the latest edit. */
static void
undo_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  if (!mh_tool_manager_cancel_drag(tool_manager))
    mh_document_undo(mh_tool_manager_get_document(tool_manager));
}

static void
redo_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  mh_document_redo(begin_edit(tool_manager));
}

static void
new_seed_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  MhDocument *document = begin_edit(tool_manager);
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_document_get_spec(document));
  spec->seed = mh_generate_random_seed(spec->seed);
  mh_document_commit_edit(document, _("New Seed"), spec, nullptr, false);
}

static void
delete_mark_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  mh_tool_manager_finish_drag(tool_manager);
  if (mh_tool_manager_get_selected_mark(tool_manager))
    mh_tool_manager_replace_selected_mark(tool_manager, _("Delete Mark"), nullptr, false);
}

static void
toggle_contours_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  MhDocument *document = begin_edit(tool_manager);
  MhEditState edit_state = *mh_document_get_edit_state(document);
  g_autofree char *undo_label = g_strdup_printf(_("Change %s"), _("Contours"));
  edit_state.appearance.show_contours = !edit_state.appearance.show_contours;
  mh_document_commit_edit(document, undo_label, nullptr, &edit_state, false);
}

static void
invert_mask_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  MhDocument *document = begin_edit(tool_manager);
  g_autoptr(MhWaterMask) mask = mh_water_mask_copy(mh_document_get_spec(document)->mask);
  mask->is_inverted = !mask->is_inverted;
  mh_document_commit_water_mask(document, _("Swap Land and Sea"), mask);
}

static void
remove_mask_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  mh_document_commit_water_mask(begin_edit(tool_manager), _("Remove Water Mask"), nullptr);
}

static void
remove_reference_image_cb(GSimpleAction *, GVariant *, gpointer tool_manager) {
  mh_document_commit_reference_image(begin_edit(tool_manager), _("Remove Reference Image"),
                                     nullptr);
}

static void
change_tool_cb(GSimpleAction *action, GVariant *name, gpointer tool_manager) {
  if (mh_tool_manager_activate_tool(tool_manager, g_variant_get_string(name, nullptr)))
    g_simple_action_set_state(action, name);
}

static void
resize_brush_cb(GSimpleAction *, GVariant *step_count, gpointer tool_manager) {
  double radius = mh_tool_manager_get_settings(tool_manager)->radius;
  if (radius > 0)
    mh_tool_manager_set_radius(tool_manager,
                               radius * pow(BRUSH_RADIUS_STEP, g_variant_get_int32(step_count)));
}

static void
select_next_cb(GSimpleAction *, GVariant *direction, gpointer tool_manager) {
  int mark_count =
      (int)mh_document_get_spec(mh_tool_manager_get_document(tool_manager))->marks->len;
  int step = g_variant_get_int32(direction) < 0 ? -1 : 1;
  int index = mh_tool_manager_get_selected_index(tool_manager);
  if (index == MH_NO_MARK && step < 0)
    index = 0;
  if (mark_count > 0)
    mh_tool_manager_select_mark(tool_manager, (index + step + mark_count) % mark_count);
}

static void
activate_select_tool(GActionGroup *action_group) {
  g_action_group_activate_action(action_group, "tool", g_variant_new_string("select"));
}

static void
nudge_cb(GSimpleAction *, GVariant *direction, gpointer tool_manager) {
  int direction_x = 0;
  int direction_y = 0;
  g_variant_get(direction, "(ii)", &direction_x, &direction_y);
  MhDocument *document = begin_edit(tool_manager);
  const MhMark *selected = mh_tool_manager_get_selected_mark(tool_manager);
  if (!selected)
    return;
  double distance = mh_round_to_2_digits(
      NUDGE_FRACTION * mh_terrain_spec_get_max_extent(mh_document_get_spec(document)));
  g_autoptr(MhMark) mark =
      mh_mark_copy_transformed(selected, (MhMapTransform){
                                             .offset_x = direction_x * distance,
                                             .offset_y = direction_y * distance,
                                             .scale_x = 1,
                                             .scale_y = 1,
                                         });
  mh_tool_manager_replace_selected_mark(tool_manager, _("Nudge Mark"), mark, true);
}

void
mh_edit_actions_add(GActionMap *action_map, MhToolManager *tool_manager) {
  static const GActionEntry ENTRIES[] = {
      {"undo", undo_cb},
      {"redo", redo_cb},
      {"new-seed", new_seed_cb},
      {"delete-mark", delete_mark_cb},
      {"contours", toggle_contours_cb},
      {"invert-mask", invert_mask_cb},
      {"remove-mask", remove_mask_cb},
      {"remove-tracing", remove_reference_image_cb},
      {.name = "tool", .parameter_type = "s", .state = "'peak'", .change_state = change_tool_cb},
      {"resize-brush", resize_brush_cb, "i"},
      {"nudge", nudge_cb, "(ii)"},
  };
  g_action_map_add_action_entries(action_map, ENTRIES, G_N_ELEMENTS(ENTRIES), tool_manager);
  /* The tool changes through its action, so that the palette follows. */
  g_autoptr(GSimpleAction) select_next = g_simple_action_new("select-next", G_VARIANT_TYPE_INT32);
  g_signal_connect_swapped(select_next, "activate", G_CALLBACK(activate_select_tool), action_map);
  g_signal_connect(select_next, "activate", G_CALLBACK(select_next_cb), tool_manager);
  g_action_map_add_action(action_map, G_ACTION(select_next));
}

void
mh_edit_actions_update(GActionMap *action_map, MhToolManager *tool_manager) {
  MhDocument *document = mh_tool_manager_get_document(tool_manager);
  const MhHistory *history = mh_document_get_history(document);
  bool has_selection = mh_tool_manager_get_selected_mark(tool_manager) != nullptr;
  bool has_mask = mh_document_get_spec(document)->mask != nullptr;
  mh_action_map_set_enabled(action_map, "undo", mh_history_get_undo_name(history) != nullptr);
  mh_action_map_set_enabled(action_map, "redo", mh_history_get_redo_name(history) != nullptr);
  mh_action_map_set_enabled(action_map, "delete-mark", has_selection);
  mh_action_map_set_enabled(action_map, "nudge", has_selection);
  mh_action_map_set_enabled(action_map, "invert-mask", has_mask);
  mh_action_map_set_enabled(action_map, "remove-mask", has_mask);
  mh_action_map_set_enabled(action_map, "remove-tracing",
                            mh_document_get_edit_state(document)->reference_image != nullptr);
}
