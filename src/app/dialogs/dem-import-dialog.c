#include "app/dialogs/dem-import-dialog.h"

#include "app/common/alerts.h"
#include "app/common/resources.h"
#include "app/common/widget-utils.h"
#include "app/dialogs/dem-assumptions.h"
#include "app/dialogs/dem-region-form.h"
#include "app/dialogs/region-selection.h"
#include "app/views/map-view.h"
#include "app/widgets/progress-row.h"
#include "base/i18n.h"
#include "editor/task.h"
#include "editor/unit-format.h"
#include "project/exemplar-import.h"

/* The zoom limit of the top view. */
constexpr double MAX_PIXELS_PER_SAMPLE = 8;

/* From the last change of the view or the region to a read at higher resolution. */
constexpr guint READ_DEBOUNCE_MS = 150;

struct _MhDemImportDialog {
  AdwWindow parent_instance;
  AdwWindowTitle *window_title;
  MhMapView *top_view, *iso_view;
  GtkLabel *size_label, *position_label, *error_label, *ambiguity_label, *report_label;
  GtkButton *accept_button;
  GtkWidget *select_all_button;
  AdwPreferencesGroup *region_group, *scale_group, *report_group, *exemplar_group;
  MhProgressRow *progress_row; /* nullptr after dispose. */

  MhDemPreview overview;
  MhTerrainSpec *previous_spec; /* May be nullptr. */
  MhRegionSelection selection;
  MhDemChanges changes; /* To the region; to the full DEM until the region has been read. */

  MhDemRegionForm *region_form;
  MhSettingsForm *scale_form;
  MhDemScale scale;         /* The values that the user has entered. */
  MhDemUse default_use;     /* Of the accept button. */
  MhDemUse requested_use;   /* Of the last button that was clicked. */
  bool import_after_reopen; /* The user accepted a scale that is still being applied. */

  /* Debounced reads at higher resolution: for the top view, and for the isometric preview. */
  guint detail_source, preview_source;
  MhProgress *detail_progress, *preview_progress;
  int task_count;
};

typedef struct {
  MhTask task;
  MhDemImportDialog *dialog;
  MhDemPreview preview;
  MhScene *colour_source;              /* May be nullptr. */
  MhDemScale scale;                    /* For reopening. */
  GStrv paths;                         /* For reopening. */
  MhTerrainSpec *previous_spec, *spec; /* For importing. */
  MhExemplar *exemplar;
  GError *exemplar_error; /* Why the previewed region cannot be an exemplar. */
} ReadTask;

G_DEFINE_FINAL_TYPE(MhDemImportDialog, mh_dem_import_dialog, ADW_TYPE_WINDOW)

/* Labels */

/* The selection is relative to the first sample, which lies half a cell inside the DEM's corner. */
static MhDemRegion
get_region(const MhDemImportDialog *self) {
  MhDemRegion full_region = self->overview.region;
  MhDemRegion selection = self->selection.region;
  return self->selection.is_set
             ? (MhDemRegion){.x = selection.x + full_region.x, .y = selection.y + full_region.y, .extent_x = selection.extent_x, .extent_y = selection.extent_y,}
             : mh_dem_get_metadata(self->overview.dem)->default_region;
}

static void
show_error(MhDemImportDialog *self, const GError *error) {
  g_autofree char *text = g_utf8_make_valid(error ? error->message : "", -1);
  gtk_label_set_text(self->error_label, text);
  gtk_widget_set_visible(GTK_WIDGET(self->error_label), error != nullptr);
  gtk_widget_set_sensitive(GTK_WIDGET(self->accept_button), !error);
  gtk_widget_set_sensitive(GTK_WIDGET(self->exemplar_group), !error);
}

static void
update_report(MhDemImportDialog *self) {
  gtk_widget_set_visible(GTK_WIDGET(self->report_group),
                         mh_label_show_dem_report(self->report_label, self->overview.dem,
                                                  &self->changes, !self->selection.is_set));
  mh_label_show_dem_ambiguity(self->ambiguity_label, self->overview.dem);
}

/* Previews */

static void
clear_read_task(MhTask *task) {
  ReadTask *read_task = (ReadTask *)task;
  read_task->dialog->task_count--;
  mh_dem_preview_clear(&read_task->preview);
  g_clear_pointer(&read_task->colour_source, mh_scene_unref);
  g_strfreev(read_task->paths);
  g_clear_pointer(&read_task->previous_spec, mh_terrain_spec_unref);
  g_clear_pointer(&read_task->spec, mh_terrain_spec_unref);
  g_clear_pointer(&read_task->exemplar, mh_exemplar_unref);
  g_clear_error(&read_task->exemplar_error);
}

static MhProgress *
start_read_task(MhDemImportDialog *self, ReadTask read_task) {
  read_task.task.clear = clear_read_task;
  self->task_count++;
  read_task.dialog = self;
  return mh_task_start(self, &read_task.task, sizeof read_task);
}

static void
read_region(MhTask *task) {
  ReadTask *read_task = (ReadTask *)task;
  (void)mh_dem_preview_read_region(&read_task->preview, read_task->colour_source, task->progress,
                                   &task->error);
}

static void
read_and_validate_exemplar(MhTask *task) {
  ReadTask *read_task = (ReadTask *)task;
  read_region(task);
  if (task->error)
    return;
  const MhSurface *surface = &read_task->preview.scene->surface;
  read_task->exemplar = mh_exemplar_new(surface->heights, nullptr, surface->sea_level, "",
                                        &read_task->exemplar_error);
}

/* Whether the DEM is finer than the overview, which has too few samples across `region`. */
static bool
needs_detail(const MhDemImportDialog *self, MhDemRegion region, int min_sample_count) {
  const MhDemMetadata *metadata = mh_dem_get_metadata(self->overview.dem);
  double cell_size = self->overview.scene->surface.heights->geometry.cell_size;
  return MAX(metadata->column_count, metadata->row_count) > MH_DEM_OVERVIEW_SIZE &&
         MAX(region.extent_x, region.extent_y) / cell_size < min_sample_count;
}

static void
finish_detail(MhTask *task, gpointer dialog) {
  MhDemImportDialog *self = dialog;
  const MhDemPreview *detail = &((ReadTask *)task)->preview;
  if (!task->error)
    mh_map_view_set_detail_scene(self->top_view, detail->scene,
                                 detail->region.x - self->overview.region.x,
                                 detail->region.y - self->overview.region.y);
}

static void
detail_timeout_cb(gpointer dialog) {
  /* A fraction of the view on each side, so that a small pan needs no read. */
  constexpr double MARGIN = 0.25;
  MhDemImportDialog *self = dialog;
  self->detail_source = 0;
  MhDemRegion full_region = self->overview.region;
  MhPointerState top_left = mh_map_view_unproject_point(self->top_view, 0, 0);
  MhPointerState bottom_right =
      mh_map_view_unproject_point(self->top_view, gtk_widget_get_width(GTK_WIDGET(self->top_view)),
                                  gtk_widget_get_height(GTK_WIDGET(self->top_view)));
  double x = fmax(top_left.x - MARGIN * (bottom_right.x - top_left.x), 0);
  double y = fmax(top_left.y - MARGIN * (bottom_right.y - top_left.y), 0);
  MhDemRegion region = {
      .x = full_region.x + x,
      .y = full_region.y + y,
      .extent_x =
          fmin(bottom_right.x + MARGIN * (bottom_right.x - top_left.x), full_region.extent_x) - x,
      .extent_y =
          fmin(bottom_right.y + MARGIN * (bottom_right.y - top_left.y), full_region.extent_y) - y,
  };
  if (MIN(region.extent_x, region.extent_y) > 0 &&
      needs_detail(self, region, MH_DEM_OVERVIEW_SIZE * 3 / 4))
    self->detail_progress = start_read_task(
        self, (ReadTask){.task = {.run = read_region, .finish = finish_detail},
                         .preview = {.dem = mh_dem_ref(self->overview.dem), .region = region},
                         .colour_source = mh_scene_ref(self->overview.scene)});
}

static void
schedule_detail_read(MhDemImportDialog *self) {
  g_clear_pointer(&self->detail_progress, mh_task_cancel_and_unref);
  g_clear_handle_id(&self->detail_source, g_source_remove);
  self->detail_source = g_timeout_add_once(READ_DEBOUNCE_MS, detail_timeout_cb, self);
}

static void
finish_preview(MhTask *task, gpointer dialog) {
  if (task->error)
    return;
  MhDemImportDialog *self = dialog;
  const ReadTask *read_task = (const ReadTask *)task;
  const MhDemPreview *preview = &read_task->preview;
  MhScene *scene = preview->scene;
  mh_scene_set_appearance(scene, &scene->appearance, NAN, nullptr);
  mh_map_view_set_scene(self->iso_view, scene);
  self->changes = preview->changes;
  update_report(self);
  if (read_task->exemplar_error)
    show_error(self, read_task->exemplar_error);
}

static void
preview_timeout_cb(gpointer dialog) {
  MhDemImportDialog *self = dialog;
  self->preview_source = 0;
  self->preview_progress = start_read_task(
      self,
      (ReadTask){.task = {.run = self->default_use == MH_DEM_USE_TERRAIN
                                     ? read_region
                                     : read_and_validate_exemplar,
                          .finish = finish_preview},
                 .preview = {.dem = mh_dem_ref(self->overview.dem), .region = get_region(self)}});
}

static void
schedule_preview_read(MhDemImportDialog *self) {
  g_clear_pointer(&self->preview_progress, mh_task_cancel_and_unref);
  g_clear_handle_id(&self->preview_source, g_source_remove);
  self->preview_source = g_timeout_add_once(READ_DEBOUNCE_MS, preview_timeout_cb, self);
}

static void
cancel_reads(MhDemImportDialog *self) {
  g_clear_pointer(&self->detail_progress, mh_task_cancel_and_unref);
  g_clear_pointer(&self->preview_progress, mh_task_cancel_and_unref);
  g_clear_handle_id(&self->detail_source, g_source_remove);
  g_clear_handle_id(&self->preview_source, g_source_remove);
  if (self->progress_row)
    mh_progress_row_cancel_task(self->progress_row);
}

static void
update_region_widgets(void *user_data) {
  MhDemImportDialog *self = user_data;
  MhDemRegion region = get_region(self);
  g_autoptr(MhScene) preview = mh_dem_preview_crop_scene(&self->overview, region);
  mh_map_view_set_scene(self->iso_view, preview);
  schedule_preview_read(self);

  double extent_x = 0;
  double extent_y = 0;
  mh_dem_measure_region(self->overview.dem, region, &extent_x, &extent_y);
  self->selection.aspect_correction = extent_x / region.extent_x / (extent_y / region.extent_y);
  g_autofree char *size = mh_format_extent(extent_x, extent_y);
  gtk_label_set_text(self->size_label, size);
  gtk_button_set_label(self->accept_button, self->default_use != MH_DEM_USE_TERRAIN
                                                ? _("_Use as Exemplar")
                                            : self->selection.is_set ? _("_Use Region")
                                                                     : _("_Use All"));
  gtk_widget_set_sensitive(self->select_all_button, self->selection.is_set);
  gtk_widget_queue_draw(GTK_WIDGET(self->top_view));
  show_error(self, nullptr);
  mh_dem_scale_form_update(self->scale_form, self->scale_group, &self->overview, &self->scale);
  update_report(self);
  mh_dem_region_form_set_region(self->region_form, self->overview.dem, region);
}

static void
set_region(MhDemImportDialog *self, MhDemRegion region) {
  MhDemRegion full_region = self->overview.region;
  double x = fmax(region.x - full_region.x, 0);
  double y = fmax(region.y - full_region.y, 0);
  double east_limit = mh_dem_get_metadata(self->overview.dem)->spans_all_longitudes
                          ? x + full_region.extent_x
                          : full_region.extent_x;
  MhDemRegion selection = {
      .x = x,
      .y = y,
      .extent_x = fmin(region.x + region.extent_x - full_region.x, east_limit) - x,
      .extent_y = fmin(region.y + region.extent_y - full_region.y, full_region.extent_y) - y,
  };
  self->selection.region = selection;
  self->selection.is_set = MIN(selection.extent_x, selection.extent_y) > 0;
  update_region_widgets(self);
}

static void
set_overview(MhDemImportDialog *self, MhDemPreview *overview) {
  /* After a change of scale, the selection stays on the same samples. */
  MhRegionSelection old = self->selection;
  mh_dem_preview_clear(&self->overview);
  self->overview = *overview;
  self->changes = overview->changes;
  *overview = (MhDemPreview){};
  MhDemRegion full_region = self->overview.region;
  mh_region_selection_init(&self->selection, full_region.extent_x, full_region.extent_y,
                           update_region_widgets, self);
  if (old.is_set) {
    double scale_x = full_region.extent_x / old.extent_x;
    double scale_y = full_region.extent_y / old.extent_y;
    self->selection.region = (MhDemRegion){
        .x = old.region.x * scale_x,
        .y = old.region.y * scale_y,
        .extent_x = old.region.extent_x * scale_x,
        .extent_y = old.region.extent_y * scale_y,
    };
    self->selection.is_set = true;
  }

  const MhDemMetadata *metadata = mh_dem_get_metadata(self->overview.dem);
  g_autofree char *summary =
      g_strdup_printf(_("The data has %d × %d samples. %s."), metadata->column_count,
                      metadata->row_count, self->overview.nodata_summary);
  adw_preferences_group_set_description(self->region_group, summary);
  mh_map_view_set_detail_scene(self->top_view, nullptr, 0, 0);
  mh_map_view_set_min_pixel_size(self->top_view, full_region.extent_x / metadata->column_count /
                                                     MAX_PIXELS_PER_SAMPLE);
  mh_map_view_set_scene(self->top_view, self->overview.scene);
  schedule_detail_read(self);
  update_region_widgets(self);
}

/* Reopening and importing */

static void start_import(MhDemImportDialog *self);

static void
reopen_files(MhTask *task) {
  ReadTask *read_task = (ReadTask *)task;
  (void)mh_dem_preview_open_files(&read_task->preview, (const char *const *)read_task->paths,
                                  &read_task->scale, task->progress, &task->error);
}

static void
finish_reopen(MhTask *task, gpointer dialog) {
  MhDemImportDialog *self = dialog;
  if (mh_task_is_cancelled(task))
    return;
  mh_progress_row_untrack_progress(self->progress_row, task->progress);
  if (task->error)
    show_error(self, task->error);
  else
    set_overview(self, &((ReadTask *)task)->preview);
  if (self->import_after_reopen && !task->error)
    start_import(self);
  self->import_after_reopen = false;
}

static void
start_reopen(MhDemImportDialog *self) {
  self->import_after_reopen = false;
  mh_progress_row_track_progress(
      self->progress_row, _("Reading"),
      start_read_task(
          self,
          (ReadTask){.task = {.run = reopen_files, .finish = finish_reopen},
                     .scale = self->scale,
                     .paths = g_strdupv((GStrv)mh_dem_get_metadata(self->overview.dem)->paths)}));
}

static void
import_region(MhTask *task) {
  ReadTask *read_task = (ReadTask *)task;
  read_task->spec =
      mh_dem_import_region(read_task->preview.dem, read_task->preview.region,
                           read_task->previous_spec, nullptr, task->progress, &task->error);
}

static void
import_exemplar(MhTask *task) {
  ReadTask *read_task = (ReadTask *)task;
  read_task->exemplar = mh_exemplar_import_region(read_task->preview.dem, read_task->preview.region,
                                                  task->progress, &task->error);
}

static void
finish_import(MhTask *task, gpointer dialog) {
  MhDemImportDialog *self = dialog;
  const ReadTask *read_task = (const ReadTask *)task;
  if (mh_task_is_cancelled(task))
    return;
  mh_progress_row_untrack_progress(self->progress_row, task->progress);
  if (task->error) {
    mh_alert_show_error(GTK_WINDOW(self), _("Could Not Use the Region"), task->error);
    return;
  }
  if (read_task->exemplar)
    g_signal_emit_by_name(self, "exemplar-imported", read_task->exemplar, self->requested_use);
  else
    g_signal_emit_by_name(self, "imported", read_task->spec, read_task->preview.dem);
  gtk_window_close(GTK_WINDOW(self));
}

static void
start_import(MhDemImportDialog *self) {
  if (!mh_settings_equal(mh_dem_scale_settings, &self->scale,
                         &mh_dem_get_metadata(self->overview.dem)->user_scale)) {
    start_reopen(self);
    self->import_after_reopen = true;
    return;
  }
  cancel_reads(self);
  mh_progress_row_track_progress(
      self->progress_row, _("Reading"),
      start_read_task(
          self,
          (ReadTask){.task = {.run = self->requested_use == MH_DEM_USE_TERRAIN ? import_region
                                                                               : import_exemplar,
                              .finish = finish_import},
                     .preview = {.dem = mh_dem_ref(self->overview.dem), .region = get_region(self)},
                     .previous_spec = self->previous_spec ? mh_terrain_spec_ref(self->previous_spec)
                                                          : nullptr}));
}

/* Input and construction */

static void
region_entered_cb(MhDemRegion region, const GError *error, void *user_data) {
  if (!error)
    set_region(user_data, region);
  show_error(user_data, error);
}

static void
scale_changed_cb(const MhSetting *setting, double value, void *user_data) {
  MhDemImportDialog *self = user_data;
  mh_setting_set_value(setting, &self->scale, value);
  start_reopen(self);
}

static void
select_all_cb(MhDemImportDialog *self) {
  self->selection.is_set = false;
  update_region_widgets(self);
}

static void
pointer_moved_cb(MhDemImportDialog *self, double x, double y) {
  double longitude = 0;
  double latitude = 0;
  const MhDemPreview *overview = &self->overview;
  bool is_georeferenced = overview->dem && !isnan(x) &&
                          mh_dem_convert_to_degrees(overview->dem, x + overview->region.x,
                                                    y + overview->region.y, &longitude, &latitude);
  g_autofree char *text =
      is_georeferenced ? mh_format_geographic_position(overview->scene, x, y, longitude, latitude)
                       : mh_format_position(overview->scene, x, y);
  gtk_label_set_text(self->position_label, text);
}

static void
rotation_changed_cb(MhMapView *view, double rotation) {
  mh_map_view_set_viewpoint(view, &(MhViewpoint){.rotation = rotation, .exaggeration = NAN});
}

static void
accept_region(MhDemImportDialog *self, MhDemUse use) {
  self->requested_use = use;
  /* A number field commits its text when it loses the focus. */
  gtk_widget_grab_focus(GTK_WIDGET(self->accept_button));
  if (gtk_widget_get_sensitive(GTK_WIDGET(self->accept_button)))
    start_import(self);
}

static void
accept_cb(MhDemImportDialog *self) {
  accept_region(self, self->default_use);
}

static void
use_for_map_cb(MhDemImportDialog *self) {
  accept_region(self, MH_DEM_USE_MAP_EXEMPLAR);
}

static void
use_for_region_cb(MhDemImportDialog *self) {
  accept_region(self, MH_DEM_USE_REGION_EXEMPLAR);
}

static gboolean
close_request(GtkWindow *window) {
  cancel_reads(MH_DEM_IMPORT_DIALOG(window));
  return GTK_WINDOW_CLASS(mh_dem_import_dialog_parent_class)->close_request(window);
}

static void
dispose(GObject *object) {
  MhDemImportDialog *self = MH_DEM_IMPORT_DIALOG(object);
  cancel_reads(self);
  g_clear_pointer(&self->region_form, mh_dem_region_form_free);
  g_clear_pointer(&self->scale_form, mh_settings_form_free);
  G_OBJECT_CLASS(mh_dem_import_dialog_parent_class)->dispose(object);
  self->progress_row = nullptr;
  mh_dem_preview_clear(&self->overview);
  g_clear_pointer(&self->previous_spec, mh_terrain_spec_unref);
}

static void
mh_dem_import_dialog_class_init(MhDemImportDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  GTK_WINDOW_CLASS(klass)->close_request = close_request;
  g_signal_new("imported", MH_TYPE_DEM_IMPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
               nullptr, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
  g_signal_new("exemplar-imported", MH_TYPE_DEM_IMPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, nullptr,
               nullptr, nullptr, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_INT);
  g_type_ensure(MH_TYPE_MAP_VIEW);
  g_type_ensure(MH_TYPE_PROGRESS_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MH_RESOURCE_PREFIX "dem-import-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, window_title);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, top_view);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, iso_view);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, size_label);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, position_label);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, error_label);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, accept_button);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, select_all_button);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, region_group);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, scale_group);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, ambiguity_label);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, report_label);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, report_group);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, progress_row);
  gtk_widget_class_bind_template_child(widget_class, MhDemImportDialog, exemplar_group);
  gtk_widget_class_bind_template_callback(widget_class, accept_cb);
  gtk_widget_class_bind_template_callback(widget_class, use_for_map_cb);
  gtk_widget_class_bind_template_callback(widget_class, use_for_region_cb);
  gtk_widget_class_bind_template_callback(widget_class, select_all_cb);
  gtk_widget_class_bind_template_callback(widget_class, pointer_moved_cb);
  gtk_widget_class_bind_template_callback(widget_class, rotation_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, schedule_detail_read);
}

static void
mh_dem_import_dialog_init(MhDemImportDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->region_form = mh_dem_region_form_new(self->region_group, region_entered_cb, self);
  self->scale_form = mh_settings_form_new(mh_dem_scale_settings, scale_changed_cb, self);
}

MhDemImportDialog *
mh_dem_import_dialog_new(GtkWindow *parent, MhDemPreview *overview,
                         const MhTerrainSpec *previous_spec, MhDemUse default_use) {
  MhDemImportDialog *self = g_object_new(MH_TYPE_DEM_IMPORT_DIALOG, nullptr);
  mh_dialog_set_parent(GTK_WINDOW(self), parent);
  const MhDemMetadata *metadata = mh_dem_get_metadata(overview->dem);
  guint path_count = g_strv_length((GStrv)metadata->paths);
  g_autofree char *name =
      path_count == 1
          ? g_filename_display_basename(metadata->paths[0])
          : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u tile", "%u tiles", path_count),
                            path_count);
  adw_window_title_set_subtitle(self->window_title, name);
  self->previous_spec = previous_spec ? mh_terrain_spec_ref(previous_spec) : nullptr;
  self->scale = metadata->user_scale;
  self->default_use = default_use;
  if (default_use != MH_DEM_USE_TERRAIN) {
    gtk_window_set_title(GTK_WINDOW(self), _("Choose Exemplar"));
    adw_window_title_set_title(self->window_title, _("Choose Exemplar"));
    gtk_widget_hide(GTK_WIDGET(self->exemplar_group));
  }
  set_overview(self, overview);
  mh_map_view_set_tool(self->top_view, &mh_region_selection_tool, &self->selection);
  mh_map_view_set_decorations_visible(self->top_view, true);
  MhDemRegion region;
  if (previous_spec && mh_dem_find_map_region(self->overview.dem, previous_spec, &region))
    set_region(self, region);
  return self;
}

bool
mh_dem_import_dialog_is_busy(MhDemImportDialog *self) {
  return self->task_count > 0 || self->detail_source || self->preview_source;
}
