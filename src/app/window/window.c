#include "app/window/window.h"

#include "app/common/file-dialogs.h"
#include "app/common/preferences.h"
#include "app/common/resources.h"
#include "app/common/widget-utils.h"
#include "app/dialogs/export-dialog.h"
#include "app/dialogs/map-size-dialog.h"
#include "app/dialogs/new-map-dialog.h"
#include "app/dialogs/seed-dialog.h"
#include "app/dialogs/shortcuts.h"
#include "app/panels/inspector.h"
#include "app/panels/tool-palette.h"
#include "app/window/edit-actions.h"
#include "app/window/file-drop.h"
#include "app/window/image-controller.h"
#include "app/window/map-transform-task.h"
#include "app/window/open-controller.h"
#include "app/window/recent-files.h"
#include "app/window/reexport-controller.h"
#include "app/window/save-controller.h"
#include "app/window/view-area.h"
#include "app/window/window-state.h"
#include "base/file.h"
#include "base/i18n.h"
#include "editor/unit-format.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/conflict.h"

/* The seed of the terrain that a new window shows. */
constexpr gint64 INITIAL_SEED = 20;

/* The factor by which one key press zooms. */
constexpr double ZOOM_STEP = 1.5;

struct _MhWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *window_title;
  AdwSplitButton *open_button;
  GMenu *recent_menu;
  AdwToastOverlay *toast_overlay;
  GtkScrolledWindow *tool_palette_container;
  MhViewArea *view_area;
  MhInspector *inspector;
  GtkLabel *hint_label, *conflict_label, *position_label;
  GtkSpinner *spinner;
  MhProgressRow *progress_row;
  GtkWidget *undo_button, *redo_button;

  MhDocument *document;
  MhToolManager *tool_manager;
  MhAutosave *autosave;
  MhTaskTracker *task_tracker;
  MhSaveController *save_controller;
  MhOpenController *open_controller;
  MhDemController *dem_controller;
  MhImageController *image_controller;
  MhReexportController *reexport_controller;
  GStrv pending_paths; /* To open once unsaved changes are confirmed; may be nullptr. */
};

G_DEFINE_FINAL_TYPE(MhWindow, mh_window, ADW_TYPE_APPLICATION_WINDOW)

/* Display of the document's state */

static void
show_toast(MhWindow *self, const char *text) {
  mh_toast_overlay_show_text(self->toast_overlay, text);
}

static void
set_history_tooltip(GtkWidget *button, const char *verb, const char *undo_label) {
  g_autofree char *tooltip =
      undo_label ? g_strdup_printf("%s: %s", verb, undo_label) : g_strdup(verb);
  gtk_widget_set_tooltip_text(button, tooltip);
}

/* Small maps generate so quickly that the spinner would only flicker. */
static void
update_spinner(MhWindow *self) {
  bool is_large = mh_document_get_spec(self->document)->resolution > MH_MAX_PREVIEW_RESOLUTION;
  gtk_spinner_set_spinning(self->spinner,
                           mh_window_has_running_tasks(self) ||
                               (is_large && mh_document_is_generating(self->document)));
}

static void
update_hint(MhWindow *self) {
  gtk_label_set_text(self->hint_label, mh_view_area_get_hint(self->view_area));
}

static void
update_actions(MhWindow *self) {
  GActionMap *actions = G_ACTION_MAP(self);
  const GPtrArray *requests = mh_document_get_export_requests(self->document);
  bool is_idle = !mh_window_has_running_tasks(self);
  mh_action_map_set_enabled(actions, "save", is_idle);
  mh_action_map_set_enabled(actions, "save-as", is_idle);
  mh_action_map_set_enabled(actions, "export-again", is_idle && requests && requests->len > 0);
  mh_action_map_set_enabled(actions, "pick-region",
                            is_idle && mh_document_get_spec(self->document)->base_dem);
  mh_action_map_set_enabled(actions, "clear-sculpting",
                            mh_document_get_edit_state(self->document)->sculpt_layer != nullptr);
  mh_edit_actions_update(actions, self->tool_manager);
}

static void
update_widgets(gpointer window) {
  MhWindow *self = window;
  const MhHistory *history = mh_document_get_history(self->document);
  const MhTerrainSpec *spec = mh_document_get_spec(self->document);
  g_autofree char *name = g_strconcat(mh_document_is_modified(self->document) ? "• " : "",
                                      mh_document_get_name(self->document), nullptr);
  g_autofree char *title = g_strdup_printf(_("%s – Molehill"), name);
  g_autofree char *extent = mh_format_extent(spec->extent_x, spec->extent_y);
  gtk_window_set_title(GTK_WINDOW(self), title);
  adw_window_title_set_title(self->window_title, name);
  adw_window_title_set_subtitle(self->window_title, extent);
  set_history_tooltip(self->undo_button, _("Undo"), mh_history_get_undo_name(history));
  set_history_tooltip(self->redo_button, _("Redo"), mh_history_get_redo_name(history));
  update_hint(self);
  update_spinner(self);
  update_actions(self);
}

/* Shows the conflict that the most recent mark causes. */
static void
update_conflict_label(MhWindow *self, const MhTerrainResult *result) {
  const MhConflict *latest = nullptr;
  for (guint i = 0; i < result->conflicts->len; i++) {
    const MhConflict *conflict = &g_array_index(result->conflicts, MhConflict, i);
    if (!latest || conflict->overriding_index >= latest->overriding_index)
      latest = conflict;
  }
  g_autofree char *text =
      latest ? mh_conflict_describe(result->sculpt_scene->terrain->spec, *latest) : nullptr;
  gtk_label_set_text(self->conflict_label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(self->conflict_label), text != nullptr);
}

static void
apply_preferences(MhWindow *self) {
  GSettings *preferences = mh_get_preferences();
  g_autofree char *layout = g_settings_get_string(preferences, "layout");
  mh_view_area_set_layout(self->view_area, layout);
  gtk_widget_set_visible(GTK_WIDGET(self->inspector),
                         g_settings_get_boolean(preferences, "show-inspector"));
  mh_tool_manager_set_marks_visible(self->tool_manager,
                                    g_settings_get_boolean(preferences, "show-marks"));
  mh_view_area_set_decorations_visible(self->view_area,
                                       g_settings_get_boolean(preferences, "show-guides"));
}

static void
document_reset_cb(MhWindow *self) {
  mh_tool_manager_reset_tools(self->tool_manager);
  const MhWaterMask *mask = mh_document_get_spec(self->document)->mask;
  if (mask && mask->method == MH_MASK_BY_COLOUR) {
    g_autofree char *description = mh_water_mask_describe(mask);
    show_toast(self, description);
  }
}

static void
scene_replaced_cb(MhWindow *self) {
  update_conflict_label(self, mh_document_get_terrain_result(self->document));
  update_spinner(self);
}

static void
generator_upgraded_cb(MhWindow *self) {
  show_toast(
      self,
      _("This version of Molehill generates different terrain. Undo restores the previous terrain."));
}

static void
autosave_failed_cb(MhWindow *self, const char *message) {
  g_autofree char *text = g_strdup_printf(_("Autosave failed: %s"), message);
  show_toast(self, text);
}

static void
out_of_memory_cb(MhWindow *self, const char *message) {
  g_autofree char *text = g_strdup_printf(_("Shown at reduced resolution: %s"), message);
  show_toast(self, text);
}

static void
pointer_moved_cb(MhWindow *self, double x, double y) {
  g_autofree char *text = mh_format_position(mh_document_get_scene(self->document), x, y);
  gtk_label_set_text(self->position_label, text);
}

/* Opening and closing */

static void
confirm_unsaved_changes(MhWindow *self, MhConfirmedFunc confirmed_func) {
  mh_tool_manager_finish_drag(self->tool_manager);
  mh_save_controller_confirm_unsaved_changes(self->save_controller, confirmed_func, self);
}

static void
open_pending_paths(gpointer window) {
  mh_window_open_paths(window, (const char *const *)MH_WINDOW(window)->pending_paths);
}

static void
confirm_and_open_paths(gpointer window, const char *const *paths) {
  MhWindow *self = window;
  g_strfreev(self->pending_paths);
  self->pending_paths = g_strdupv((GStrv)paths);
  confirm_unsaved_changes(self, open_pending_paths);
}

static MhOpenController *
create_sibling_window(GtkWindow *parent) {
  MhWindow *window = mh_window_new(gtk_window_get_application(parent), nullptr);
  gtk_window_present(GTK_WINDOW(window));
  return window->open_controller;
}

static void
destroy_window(gpointer window) {
  mh_window_state_save_geometry(window);
  mh_autosave_discard(MH_WINDOW(window)->autosave);
  gtk_window_destroy(window);
}

static gboolean
close_request(GtkWindow *window) {
  confirm_unsaved_changes(MH_WINDOW(window), destroy_window);
  return true;
}

/* Actions */

static void
present_new_map_dialog(gpointer window) {
  mh_new_map_dialog_present(window, MH_WINDOW(window)->document);
}

static void
create_map(MhWindow *self) {
  confirm_unsaved_changes(self, present_new_map_dialog);
}

static void
paths_chosen_cb(const char *const *paths, gpointer window) {
  mh_window_open_paths(window, paths);
}

static void
present_open_dialog(gpointer window) {
  mh_choose_files_to_open(window, _("Open"), MH_FILE_FILTER_PROJECTS_AND_DEMS, paths_chosen_cb,
                          window);
}

static void
open_files(MhWindow *self) {
  confirm_unsaved_changes(self, present_open_dialog);
}

static void
save_project(MhWindow *self) {
  mh_save_controller_save_project(self->save_controller, false);
}

static void
save_project_as(MhWindow *self) {
  mh_save_controller_save_project(self->save_controller, true);
}

static void
present_export_dialog(MhWindow *self) {
  MhExportDialog *dialog = mh_export_dialog_new(GTK_WINDOW(self), self->document);
  MhViewKind view_kind;
  if (mh_view_area_get_atari_view_kind(self->view_area, &view_kind))
    mh_export_dialog_select_atari_image(dialog, view_kind);
  else if (mh_view_area_is_perspective_visible(self->view_area))
    mh_export_dialog_select_image(dialog, MH_VIEW_PERSPECTIVE);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void
run_saved_exports(MhWindow *self) {
  mh_reexport_controller_run_exports(self->reexport_controller);
}

static void
change_dem_region(MhWindow *self) {
  mh_dem_controller_change_region(self->dem_controller);
}

static void
present_seed_dialog(MhWindow *self) {
  mh_seed_dialog_present(GTK_WINDOW(self), self->document);
}

static void
map_size_accepted_cb(const MhTerrainSpec *spec, MhMapTransform transform, gpointer window) {
  MhWindow *self = window;
  mh_map_transform_task_start(self->task_tracker, self->tool_manager, _("Change Map Size"), spec,
                              transform);
}

static void
present_map_size_dialog(MhWindow *self) {
  mh_map_size_dialog_present(GTK_WINDOW(self), self->document, map_size_accepted_cb, self);
}

static void
clear_sculpt_layer(MhWindow *self) {
  MhEditState edit_state = *mh_document_get_edit_state(self->document);
  edit_state.sculpt_layer = nullptr;
  mh_document_commit_edit(self->document, _("Clear Sculpting"), nullptr, &edit_state, false);
  show_toast(self, _("Sculpting cleared. Undo brings it back."));
}

static void
choose_water_mask(MhWindow *self) {
  mh_image_controller_choose_image(self->image_controller, MH_IMAGE_USE_WATER_MASK);
}

static void
choose_reference_image(MhWindow *self) {
  mh_image_controller_choose_image(self->image_controller, MH_IMAGE_USE_REFERENCE);
}

static void
choose_stamp(MhWindow *self) {
  mh_image_controller_choose_image(self->image_controller, MH_IMAGE_USE_STAMP);
}

static void
zoom_in(MhWindow *self) {
  mh_view_area_zoom_by(self->view_area, ZOOM_STEP);
}

static void
zoom_out(MhWindow *self) {
  mh_view_area_zoom_by(self->view_area, 1 / ZOOM_STEP);
}

static void
zoom_to_fit(MhWindow *self) {
  mh_view_area_zoom_to_fit(self->view_area);
}

static void
show_shortcuts(MhWindow *self) {
  mh_shortcuts_show_window(GTK_WINDOW(self));
}

/* The actions without a parameter. Each first commits any stroke in progress. */
static const struct {
  const char *name;
  void (*run)(MhWindow *self);
} COMMANDS[] = {
    {"new", create_map},
    {"open", open_files},
    {"save", save_project},
    {"save-as", save_project_as},
    {"export", present_export_dialog},
    {"export-again", run_saved_exports},
    {"pick-region", change_dem_region},
    {"choose-seed", present_seed_dialog},
    {"map-size", present_map_size_dialog},
    {"clear-sculpting", clear_sculpt_layer},
    {"load-mask", choose_water_mask},
    {"load-tracing", choose_reference_image},
    {"load-stamp", choose_stamp},
    {"zoom-in", zoom_in},
    {"zoom-out", zoom_out},
    {"zoom-fit", zoom_to_fit},
    {"shortcuts", show_shortcuts},
};

static void
command_cb(GSimpleAction *action, GVariant *, gpointer window) {
  mh_tool_manager_finish_drag(MH_WINDOW(window)->tool_manager);
  for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    if (g_str_equal(COMMANDS[i].name, g_action_get_name(G_ACTION(action))))
      COMMANDS[i].run(window);
}

static void
open_path_cb(GSimpleAction *, GVariant *path, gpointer window) {
  confirm_and_open_paths(window, (const char *[]){g_variant_get_bytestring(path), nullptr});
}

static void
open_sample_cb(GSimpleAction *, GVariant *name, gpointer window) {
  g_autofree char *directory = mh_dup_data_path("molehill/samples");
  g_autofree char *basename = g_path_get_basename(g_variant_get_string(name, nullptr));
  g_autofree char *path = g_build_filename(directory, basename, nullptr);
  confirm_and_open_paths(window, (const char *[]){path, nullptr});
}

static void
choose_sea_cb(GSimpleAction *, GVariant *path, gpointer window) {
  mh_image_controller_load_image(MH_WINDOW(window)->image_controller,
                                 g_variant_get_bytestring(path), MH_IMAGE_USE_MANUAL_WATER_MASK);
}

static void
cancel_cb(GSimpleAction *, GVariant *, gpointer window) {
  MhWindow *self = window;
  if (!mh_tool_manager_cancel_drag(self->tool_manager) &&
      !mh_task_tracker_cancel_task(self->task_tracker))
    mh_tool_manager_select_mark(self->tool_manager, MH_NO_MARK);
}

static void
add_actions(MhWindow *self) {
  static const GActionEntry ENTRIES[] = {
      {"open-path", open_path_cb, "ay"},
      {"open-sample", open_sample_cb, "s"},
      {"choose-sea", choose_sea_cb, "ay"},
      {"cancel", cancel_cb},
  };
  GActionMap *actions = G_ACTION_MAP(self);
  g_action_map_add_action_entries(actions, ENTRIES, G_N_ELEMENTS(ENTRIES), self);
  for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    g_action_map_add_action_entries(actions, &(GActionEntry){COMMANDS[i].name, command_cb}, 1,
                                    self);
  mh_edit_actions_add(actions, self->tool_manager);
  mh_window_state_add_actions(actions);
  mh_shortcuts_add_to_window(GTK_WINDOW(self));
}

/* Construction */

static void
dispose(GObject *object) {
  MhWindow *self = MH_WINDOW(object);
  mh_window_state_remove_actions(G_ACTION_MAP(self));
  g_signal_handlers_disconnect_by_data(mh_get_preferences(), self);
  mh_autosave_discard(self->autosave);
  G_OBJECT_CLASS(mh_window_parent_class)->dispose(object);
}

/* The child widgets borrow the tool manager and the document, so these are freed after dispose. */
static void
finalize(GObject *object) {
  MhWindow *self = MH_WINDOW(object);
  mh_reexport_controller_free(self->reexport_controller);
  mh_image_controller_free(self->image_controller);
  mh_open_controller_free(self->open_controller);
  mh_dem_controller_free(self->dem_controller);
  mh_save_controller_free(self->save_controller);
  mh_task_tracker_free(self->task_tracker);
  g_object_unref(self->autosave);
  g_object_unref(self->tool_manager);
  g_object_unref(self->document);
  g_strfreev(self->pending_paths);
  G_OBJECT_CLASS(mh_window_parent_class)->finalize(object);
}

static void
mh_window_class_init(MhWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->finalize = finalize;
  GTK_WINDOW_CLASS(klass)->close_request = close_request;
  g_type_ensure(MH_TYPE_PROGRESS_ROW);
  g_type_ensure(MH_TYPE_VIEW_AREA);
  g_type_ensure(MH_TYPE_INSPECTOR);
  gtk_widget_class_set_template_from_resource(widget_class, MH_RESOURCE_PREFIX "window.ui");
  gtk_widget_class_bind_template_child(widget_class, MhWindow, window_title);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, toast_overlay);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, tool_palette_container);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, view_area);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, inspector);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, hint_label);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, conflict_label);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, position_label);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, spinner);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, progress_row);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, undo_button);
  gtk_widget_class_bind_template_child(widget_class, MhWindow, redo_button);
  gtk_widget_class_bind_template_callback(widget_class, pointer_moved_cb);
}

static void
create_controllers(MhWindow *self) {
  GtkWindow *window = GTK_WINDOW(self);
  self->task_tracker = mh_task_tracker_new(window, self->progress_row, update_widgets);
  self->save_controller = mh_save_controller_new(window, self->document, self->task_tracker);
  self->dem_controller =
      mh_dem_controller_new(window, self->document, self->task_tracker, self->tool_manager);
  self->open_controller = mh_open_controller_new(&(MhOpenControllerParams){
      .parent = window,
      .document = self->document,
      .task_tracker = self->task_tracker,
      .autosave = self->autosave,
      .dem_controller = self->dem_controller,
      .create_window = create_sibling_window,
  });
  self->image_controller = mh_image_controller_new(window, self->document, self->task_tracker,
                                                   self->tool_manager, self->toast_overlay);
  self->reexport_controller =
      mh_reexport_controller_new(window, self->document, self->task_tracker, self->toast_overlay);
}

static void
connect_signals(MhWindow *self) {
  const struct {
    gpointer instance;
    const char *name;
    GCallback callback;
  } handlers[] = {
      {self->autosave, "failed", G_CALLBACK(autosave_failed_cb)},
      {self->tool_manager, "changed", G_CALLBACK(update_widgets)},
      {self->tool_manager, "notice", G_CALLBACK(show_toast)},
      {self->document, "changed", G_CALLBACK(update_widgets)},
      {self->document, "reset", G_CALLBACK(document_reset_cb)},
      {self->document, "scene-replaced", G_CALLBACK(scene_replaced_cb)},
      {self->document, "generator-upgraded", G_CALLBACK(generator_upgraded_cb)},
      {self->document, "out-of-memory", G_CALLBACK(out_of_memory_cb)},
      {self->view_area, "hint-changed", G_CALLBACK(update_hint)},
      {mh_get_preferences(), "changed", G_CALLBACK(apply_preferences)},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
    g_signal_connect_object(handlers[i].instance, handlers[i].name, handlers[i].callback, self,
                            G_CONNECT_SWAPPED);
}

static void
set_up_file_widgets(MhWindow *self) {
  /* AdwSplitButton gives its arrow no accessible name. */
  gtk_accessible_update_property(
      GTK_ACCESSIBLE(gtk_widget_get_last_child(GTK_WIDGET(self->open_button))),
      GTK_ACCESSIBLE_PROPERTY_LABEL, _("Recent Files and Samples"), -1);
  g_signal_connect_object(adw_split_button_get_popover(self->open_button), "show",
                          G_CALLBACK(mh_recent_files_fill_menu), self->recent_menu,
                          G_CONNECT_SWAPPED);
  mh_file_drop_attach(GTK_WINDOW(self), self->image_controller, confirm_and_open_paths);
}

static void
mh_window_init(MhWindow *self) {
  self->document = mh_document_new();
  self->tool_manager = mh_tool_manager_new(self->document);
  self->autosave = mh_autosave_new(self->document, MH_AUTOSAVE_DELAY_MS);
  gtk_widget_init_template(GTK_WIDGET(self));
  mh_view_area_bind_tool_manager(self->view_area, self->tool_manager);
  create_controllers(self);
  connect_signals(self);
  mh_inspector_bind_tool_manager(self->inspector, self->tool_manager);
  add_actions(self);
  mh_window_state_restore_geometry(GTK_WINDOW(self));
  apply_preferences(self);
  set_up_file_widgets(self);
  gtk_scrolled_window_set_child(self->tool_palette_container, mh_tool_palette_new());
}

MhWindow *
mh_window_new(GtkApplication *application, const char *const *paths) {
  MhWindow *self = g_object_new(MH_TYPE_WINDOW, "application", application, nullptr);
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
  spec->seed = INITIAL_SEED;
  spec->base_shape = MH_BASE_SHAPE_COAST;
  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  mh_document_reset(self->document, project, nullptr);
  if (paths)
    mh_window_open_paths(self, paths);
  return self;
}

MhDocument *
mh_window_get_document(MhWindow *self) {
  return self->document;
}

MhToolManager *
mh_window_get_tool_manager(MhWindow *self) {
  return self->tool_manager;
}

bool
mh_window_has_running_tasks(MhWindow *self) {
  return mh_task_tracker_get_task_count(self->task_tracker) > 0;
}

void
mh_window_open_paths(MhWindow *self, const char *const *paths) {
  mh_open_controller_open_paths(self->open_controller, paths);
}

void
mh_window_load_water_mask(MhWindow *self, const char *path) {
  mh_image_controller_load_image(self->image_controller, path, MH_IMAGE_USE_WATER_MASK);
}

void
mh_window_offer_autosave_restore(MhWindow *self) {
  mh_open_controller_offer_autosave_restore(self->open_controller);
}

void
mh_window_flush_autosave(MhWindow *self) {
  mh_autosave_flush(self->autosave);
}
