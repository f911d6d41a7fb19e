#include "app/dialogs/export-dialog.h"

#include "app/common/alerts.h"
#include "app/common/file-dialogs.h"
#include "app/common/preferences.h"
#include "app/common/resources.h"
#include "app/common/widget-utils.h"
#include "app/dialogs/export-report-view.h"
#include "app/dialogs/saved-exports-page.h"
#include "app/widgets/image-view.h"
#include "app/widgets/palette-editor.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/settings-form.h"
#include "base/i18n.h"
#include "editor/task.h"
#include "export/plan.h"
#include "export/runner.h"
#include "formats/heightmap/sidecar.h"
#include "settings/setting-groups.h"

/* The list of saved exports follows the categories in the sidebar. */
constexpr MhExportCategory SAVED_EXPORTS_PAGE = MH_EXPORT_CATEGORY_COUNT;
constexpr int SAVED_EXPORTS_MARGIN = 18; /* In pixels. */

constexpr guint TOAST_TIMEOUT_SECONDS = 2;

/* The initial values of the triangle budget when the user enables it. */
constexpr int INITIAL_TRIANGLE_BUDGET = 100000;
constexpr int INITIAL_ATARI_TRIANGLE_BUDGET = 2000;

/* The state of one category. */
typedef struct {
  const MhExportFormat *format;
  MhExportRequest *request; /* Has no path, and may hold options that `format` does not use. */
} CategoryPage;

struct _MhExportDialog {
  AdwWindow parent_instance;
  AdwToastOverlay *toast_overlay;
  GtkWidget *category_box, *category_buttons[SAVED_EXPORTS_PAGE + 1];
  MhSavedExportsPage *saved_exports_page;
  GtkStack *stack;
  AdwComboRow *format_row;
  AdwPreferencesGroup *options_group, *view_group, *appearance_group;
  MhPaletteEditor *palette_editor;
  MhImageView *preview;
  MhExportReportView *report_view;
  GtkLabel *error_label;
  GtkCheckButton *save_check_button;
  MhProgressRow *progress_row;
  GtkWidget *accept_button, *options_pane;
  GtkSpinner *spinner;

  MhDocument *document; /* nullptr after dispose. */
  MhSettingsForm *form;
  CategoryPage pages[MH_EXPORT_CATEGORY_COUNT];
  CategoryPage *page;
  MhExportOptions resolved_options; /* From the last preview. */
  MhProgress *preview_progress;     /* nullptr unless a preview is running. */
  char *chosen_path;                /* Of the export being checked or written; may be nullptr. */
  bool is_updating_widgets;         /* Suppresses the format row's handler. */
};

typedef struct {
  MhTask task;
  MhProject *project;
  MhExportRequest *request;
  MhExportReport report;
  GPtrArray *replaced_names; /* Files that need confirmation; nullptr if there are none. */
} ExportTask;

G_DEFINE_FINAL_TYPE(MhExportDialog, mh_export_dialog, ADW_TYPE_WINDOW)

/* Option rows */

static const MhExportFormat *
get_first_format(MhExportCategory category) {
  const MhExportFormat *format = mh_export_formats;
  while (format->category != category)
    format++;
  return format;
}

static MhExportOptions
resolve_options(MhExportDialog *self, const MhExportFormat *format,
                const MhExportRequest *request) {
  g_autoptr(MhProject) project = mh_document_dup_project(self->document);
  return mh_export_resolve_options(project, format, request);
}

/* Returns a request for `path` with those options of the current page that `format` uses. */
static MhExportRequest *
create_request(MhExportDialog *self, const MhExportFormat *format, const char *path) {
  MhExportRequest *request = mh_export_request_copy(self->page->request, path);
  MhExportOptions options = resolve_options(self, format, request);
  for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++)
    if (!mh_export_format_uses_option(format, &options, setting->name))
      mh_export_request_unset_option(request, setting->name);
    else if (g_strcmp0(setting->name, format->selector_option) == 0)
      mh_export_request_set_option(request, setting->name, mh_setting_get_value(setting, &options));
  return request;
}

/* Shows in `group` the settings of `group_flags` that the format uses. Returns false if none. */
static bool
update_group_rows(MhExportDialog *self, AdwPreferencesGroup *group, uint64_t group_flags,
                  const MhExportOptions *options) {
  bool has_rows = false;
  for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++)
    if (setting->group & group_flags) {
      bool is_used = mh_export_format_uses_option(self->page->format, options, setting->name);
      mh_settings_form_ensure_row(self->form, group, setting->name, is_used);
      has_rows |= is_used;
    }
  return has_rows;
}

static void
update_option_rows(MhExportDialog *self) {
  constexpr uint64_t FORMAT_GROUPS =
      ~(uint64_t)(MH_GROUPS_CAMERA | MH_GROUPS_APPEARANCE | MH_GROUP_ATARI_ENTRIES);
  const MhExportFormat *format = self->page->format;
  MhExportOptions options = resolve_options(self, format, self->page->request);
  update_group_rows(self, self->options_group, FORMAT_GROUPS, &options);
  gtk_widget_set_visible(GTK_WIDGET(self->view_group),
                         update_group_rows(self, self->view_group, MH_GROUPS_CAMERA, &options));
  gtk_widget_set_visible(
      GTK_WIDGET(self->appearance_group),
      update_group_rows(self, self->appearance_group, MH_GROUPS_APPEARANCE, &options));

  MhExportOptions *resolved = &self->resolved_options;
  resolved->max_triangle_count = format->category == MH_EXPORT_CATEGORY_ATARI_3D
                                     ? INITIAL_ATARI_TRIANGLE_BUDGET
                                     : INITIAL_TRIANGLE_BUDGET;
  resolved->water_step_mm =
      mh_settings_find(mh_export_get_settings(), "water_step_mm")->default_value;
  /* Whole metres fit the fields and still enclose the terrain. */
  resolved->min_height = floor(resolved->min_height);
  resolved->max_height = ceil(resolved->max_height);
  mh_settings_form_set_values(self->form, &options, resolved);

  gtk_widget_set_visible(GTK_WIDGET(self->palette_editor),
                         mh_export_format_accepts_option(format, "reserve"));
  mh_palette_editor_set_palette(self->palette_editor, &options.atari, nullptr);
  self->is_updating_widgets = true;
  adw_combo_row_set_selected(self->format_row,
                             (guint)(format - get_first_format(format->category)));
  self->is_updating_widgets = false;
}

/* Preview */

static void
clear_export_task(MhTask *task) {
  ExportTask *export_task = (ExportTask *)task;
  mh_project_free(export_task->project);
  mh_export_request_free(export_task->request);
  mh_export_report_clear(&export_task->report);
  g_clear_pointer(&export_task->replaced_names, g_ptr_array_unref);
}

static void
run_preview(MhTask *task) {
  ExportTask *export_task = (ExportTask *)task;
  (void)mh_export_run_preview(export_task->project, export_task->request, &export_task->report,
                              task->progress, &task->error);
}

static void
finish_preview(MhTask *task, gpointer dialog) {
  MhExportDialog *self = dialog;
  MhExportReport *report = &((ExportTask *)task)->report;
  if (mh_task_is_cancelled(task))
    return;
  g_clear_pointer(&self->preview_progress, mh_progress_unref);
  gtk_spinner_stop(self->spinner);
  gtk_widget_set_sensitive(self->accept_button, !task->error);
  mh_label_show_error(self->error_label, task->error);
  mh_export_report_view_show_report(self->report_view, task->error ? nullptr : report);
  if (task->error)
    return;
  bool has_palette = mh_export_format_accepts_option(self->page->format, "palette");
  mh_image_view_set_image(self->preview, g_steal_pointer(&report->preview_image),
                          has_palette ? MH_IMAGE_FIT_INTEGER_SCALE : MH_IMAGE_FIT_SCALE_DOWN);
  if (has_palette)
    mh_palette_editor_set_palette(self->palette_editor, &report->resolved_options.atari,
                                  report->palette);
  self->resolved_options = report->resolved_options;
  update_option_rows(self);
}

static void
start_preview(MhExportDialog *self) {
  const MhExportFormat *format = self->page->format;
  g_autofree char *name =
      g_strconcat(mh_document_get_name(self->document), format->extension, nullptr);
  ExportTask export_task = {
      .task = {.run = run_preview, .finish = finish_preview, .clear = clear_export_task},
      .project = mh_document_dup_project(self->document),
      .request = create_request(self, format, name),
  };
  mh_export_report_view_show_command(self->report_view, mh_document_get_name(self->document),
                                     export_task.request);
  gtk_spinner_start(self->spinner);
  gtk_widget_set_sensitive(self->accept_button, true);
  g_clear_pointer(&self->preview_progress, mh_task_cancel_and_unref);
  self->preview_progress = mh_task_start(self, &export_task.task, sizeof export_task);
}

/* Export */

static void
set_exporting(MhExportDialog *self, bool is_exporting) {
  gtk_widget_set_sensitive(self->accept_button, !is_exporting);
  gtk_widget_set_sensitive(self->options_pane, !is_exporting);
  gtk_widget_set_sensitive(self->category_box, !is_exporting);
  gtk_spinner_set_spinning(self->spinner, is_exporting);
}

/* Starts `task` on the request for `chosen_path`. As on the command line, the extension of that
 * path determines the format. */
static void
start_export_task(MhExportDialog *self, MhTask task) {
  g_autoptr(MhExportRequest) page_request =
      create_request(self, self->page->format, self->chosen_path);
  const MhExportFormat *format = mh_export_request_find_format(page_request, nullptr);
  task.clear = clear_export_task;
  ExportTask export_task = {.task = task,
                            .project = mh_document_dup_project_with_path(self->document),
                            .request = create_request(self, format, self->chosen_path)};
  if (gtk_check_button_get_active(self->save_check_button)) {
    /* The runner records the files of saved exports as belonging to this project. */
    g_autoptr(GPtrArray) old_requests = export_task.project->export_requests;
    export_task.project->export_requests =
        mh_export_requests_replace(old_requests, self->chosen_path, export_task.request);
  }
  set_exporting(self, true);
  mh_progress_row_track_progress(self->progress_row, _("Exporting"),
                                 mh_task_start(self, &export_task.task, sizeof export_task));
}

static void
write_export(MhTask *task) {
  ExportTask *export_task = (ExportTask *)task;
  (void)mh_export_run(export_task->project, export_task->request, &export_task->report,
                      task->progress, &task->error);
}

static void
finish_export(MhTask *task, gpointer dialog) {
  MhExportDialog *self = dialog;
  const ExportTask *export_task = (const ExportTask *)task;
  if (!self->document)
    return;
  mh_progress_row_untrack_progress(self->progress_row, task->progress);
  set_exporting(self, false);
  if (task->error) {
    mh_alert_show_error(GTK_WINDOW(self), _("Could Not Export"), task->error);
    return;
  }
  if (gtk_check_button_get_active(self->save_check_button))
    mh_document_set_export_request(self->document, export_task->request->path,
                                   export_task->request);
  mh_export_report_view_show_report(self->report_view, &export_task->report);
  mh_export_report_view_show_command(self->report_view, mh_document_get_name(self->document),
                                     export_task->request);
  g_autofree char *name = g_filename_display_basename(export_task->request->path);
  g_autofree char *markup = g_markup_printf_escaped(_("Exported “%s”"), name);
  AdwToast *toast = adw_toast_new(markup);
  adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_timeout(toast, TOAST_TIMEOUT_SECONDS);
  adw_toast_overlay_add_toast(self->toast_overlay, toast);
  gtk_widget_grab_focus(self->accept_button);
}

static void
start_export(MhExportDialog *self) {
  /* A preview that finished later would replace the export's report. */
  g_clear_pointer(&self->preview_progress, mh_task_cancel_and_unref);
  start_export_task(self, (MhTask){.run = write_export, .finish = finish_export});
}

static void
replace_confirmed_cb(const char *, gpointer dialog) {
  start_export(dialog);
}

static void
find_replaced_files(MhTask *task) {
  ExportTask *export_task = (ExportTask *)task;
  const char *path = export_task->request->path;
  g_autoptr(MhExportPlan) plan =
      mh_export_plan_new(export_task->project, export_task->request, &task->error);
  if (!plan)
    return;
  /* The file chooser has confirmed replacing `path`, which also covers its sidecar. */
  bool is_confirmed = g_file_test(path, G_FILE_TEST_EXISTS);
  g_autofree char *sidecar_path = mh_sidecar_dup_path(path);
  bool replaces_input = plan->first_conflict == MH_EXPORT_CONFLICT_RECORDED_INPUT;
  bool needs_confirmation = plan->stale_paths->len > 0 || replaces_input;
  export_task->replaced_names = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < plan->output_paths->len; i++) {
    const char *file = plan->output_paths->pdata[i];
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
      continue;
    g_autofree char *name = g_path_get_basename(file);
    g_ptr_array_add(export_task->replaced_names,
                    replaces_input && file == plan->conflict_paths->pdata[0]
                        ? g_strdup_printf(_("%s (input of another project)"), name)
                        : g_steal_pointer(&name));
    needs_confirmation |=
        !is_confirmed || (!g_str_equal(file, path) && !g_str_equal(file, sidecar_path));
  }
  for (guint i = 0; i < plan->stale_paths->len; i++) {
    g_autofree char *name = g_filename_display_basename(plan->stale_paths->pdata[i]);
    g_ptr_array_add(export_task->replaced_names, g_strdup_printf(_("%s (to be removed)"), name));
  }
  if (!needs_confirmation)
    g_clear_pointer(&export_task->replaced_names, g_ptr_array_unref);
}

static void
finish_replacement_check(MhTask *task, gpointer dialog) {
  MhExportDialog *self = dialog;
  const GPtrArray *replaced_names = ((ExportTask *)task)->replaced_names;
  if (!self->document)
    return;
  mh_progress_row_untrack_progress(self->progress_row, task->progress);
  set_exporting(self, false);
  if (task->error)
    mh_alert_show_error(dialog, _("Could Not Export"), task->error);
  else if (replaced_names)
    mh_alert_present(dialog, &(MhAlert){.heading = _("Replace Files?"),
                                        .body = _("The export replaces or removes these files:"),
                                        .responses = {mh_alert_get_replace_response()},
                                        .paths = replaced_names,
                                        .response_func = replace_confirmed_cb,
                                        .user_data = self});
  else
    start_export(self);
}

static void
path_chosen_cb(const char *path, gpointer dialog) {
  MhExportDialog *self = dialog;
  g_free(self->chosen_path);
  self->chosen_path = g_strdup(path);
  start_export_task(self, (MhTask){.run = find_replaced_files, .finish = finish_replacement_check});
}

static bool
has_export_extension(const char *path) {
  return mh_export_find_format_for_path(path) != nullptr;
}

static void
export_clicked_cb(MhExportDialog *self) {
  /* A number field commits its text when it loses the focus. */
  gtk_widget_grab_focus(self->accept_button);
  const GPtrArray *requests = mh_document_get_export_requests(self->document);
  const MhExportRequest *last =
      requests && requests->len > 0 ? requests->pdata[requests->len - 1] : nullptr;
  MhSaveRequest save_request = {
      .title = _("Export As"),
      .name = mh_document_get_name(self->document),
      .extension = self->page->format->extension,
      .sibling_path = last && mh_export_request_is_resolved(last)
                          ? last->path
                          : mh_document_get_path(self->document),
      .is_complete_name = has_export_extension,
  };
  mh_choose_file_to_save(GTK_WINDOW(self), &save_request, path_chosen_cb, self);
}

/* Navigation and construction */

static void
update_rows_and_preview(MhExportDialog *self) {
  update_option_rows(self);
  start_preview(self);
}

/* An option that equals the project's value stays unset, so that it follows the project. */
static void
option_changed_cb(MhExportDialog *self, const char *name, double value) {
  CategoryPage *page = self->page;
  MhExportOptions defaults = resolve_options(self, page->format, nullptr);
  mh_export_request_set_option(page->request, name, value);
  if (mh_values_equal(
          value, mh_setting_get_value(mh_settings_find(mh_export_get_settings(), name), &defaults)))
    mh_export_request_unset_option(page->request, name);
  const char *extension =
      g_str_equal(name, "for") ? mh_engine_get_extension((MhEngine)value) : nullptr;
  for (const MhExportFormat *format = mh_export_formats; extension && format->extension; format++)
    if (format->category == page->format->category && g_str_equal(format->extension, extension))
      page->format = format;
  update_rows_and_preview(self);
}

static void
row_changed_cb(const MhSetting *setting, double value, void *dialog) {
  option_changed_cb(dialog, setting->name, value);
}

static void
format_selected_cb(MhExportDialog *self) {
  if (self->is_updating_widgets)
    return;
  self->page->format =
      get_first_format(self->page->format->category) + adw_combo_row_get_selected(self->format_row);
  update_rows_and_preview(self);
}

static void
select_page(MhExportDialog *self, MhExportCategory category) {
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->category_buttons[category]), true);
  gtk_stack_set_visible_child_name(self->stack,
                                   category != SAVED_EXPORTS_PAGE ? "export" : "saved-exports");
  gtk_widget_set_visible(self->accept_button, category != SAVED_EXPORTS_PAGE);
  if (category == SAVED_EXPORTS_PAGE) {
    mh_saved_exports_page_show_document(self->saved_exports_page, self->document);
    return;
  }
  self->page = &self->pages[category];
  g_settings_set_string(mh_get_preferences(), "export-category",
                        mh_export_category_names[category]);
  g_autoptr(GtkStringList) labels = gtk_string_list_new(nullptr);
  for (const MhExportFormat *format = get_first_format(category);
       format->extension && format->category == category; format++)
    gtk_string_list_take(labels, g_strdup_printf("%s (%s)", _(format->label), format->extension));
  self->is_updating_widgets = true;
  adw_combo_row_set_model(self->format_row, G_LIST_MODEL(labels));
  mh_image_view_set_image(self->preview, nullptr, MH_IMAGE_FIT_SCALE_DOWN);
  update_rows_and_preview(self);
}

static void
category_clicked_cb(MhExportDialog *self, GtkWidget *button) {
  for (MhExportCategory category = 0; category <= SAVED_EXPORTS_PAGE; category++)
    if (button == self->category_buttons[category])
      select_page(self, category);
}

static void
reexport_requested_cb(MhExportDialog *self) {
  GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));
  gtk_window_close(GTK_WINDOW(self));
  gtk_widget_activate_action(GTK_WIDGET(parent), "win.export-again", nullptr);
}

static gboolean
close_request(GtkWindow *window) {
  MhExportDialog *self = MH_EXPORT_DIALOG(window);
  g_clear_pointer(&self->preview_progress, mh_task_cancel_and_unref);
  mh_progress_row_cancel_task(self->progress_row);
  return GTK_WINDOW_CLASS(mh_export_dialog_parent_class)->close_request(window);
}

static void
dispose(GObject *object) {
  MhExportDialog *self = MH_EXPORT_DIALOG(object);
  g_clear_pointer(&self->preview_progress, mh_task_cancel_and_unref);
  g_clear_pointer(&self->form, mh_settings_form_free);
  g_clear_pointer(&self->chosen_path, g_free);
  for (size_t i = 0; i < G_N_ELEMENTS(self->pages); i++)
    g_clear_pointer(&self->pages[i].request, mh_export_request_free);
  g_clear_object(&self->document);
  self->is_updating_widgets = true;
  G_OBJECT_CLASS(mh_export_dialog_parent_class)->dispose(object);
}

static void
mh_export_dialog_class_init(MhExportDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  GTK_WINDOW_CLASS(klass)->close_request = close_request;
  g_type_ensure(MH_TYPE_PROGRESS_ROW);
  g_type_ensure(MH_TYPE_IMAGE_VIEW);
  g_type_ensure(MH_TYPE_PALETTE_EDITOR);
  g_type_ensure(MH_TYPE_EXPORT_REPORT_VIEW);
  g_type_ensure(MH_TYPE_SAVED_EXPORTS_PAGE);
  gtk_widget_class_set_template_from_resource(widget_class, MH_RESOURCE_PREFIX "export-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, toast_overlay);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, category_box);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, saved_exports_page);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, format_row);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, options_group);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, view_group);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, appearance_group);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, palette_editor);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, report_view);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, error_label);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, save_check_button);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, progress_row);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, accept_button);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, options_pane);
  gtk_widget_class_bind_template_child(widget_class, MhExportDialog, spinner);
  gtk_widget_class_bind_template_callback(widget_class, export_clicked_cb);
  gtk_widget_class_bind_template_callback(widget_class, option_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, format_selected_cb);
  gtk_widget_class_bind_template_callback(widget_class, reexport_requested_cb);
}

static void
mh_export_dialog_init(MhExportDialog *self) {
  self->is_updating_widgets = true;
  gtk_widget_init_template(GTK_WIDGET(self));
  self->form = mh_settings_form_new(mh_export_get_settings(), row_changed_cb, self);
  mh_settings_form_enable_table_order(self->form);
  /* Buttons, because Tab would change the page while it passes through a list. */
  for (MhExportCategory category = 0; category <= SAVED_EXPORTS_PAGE; category++) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "label",
                     category != SAVED_EXPORTS_PAGE ? _(mh_export_category_labels[category])
                                                    : _("Saved Exports"),
                     nullptr);
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", label, "has-frame", false, "group",
                     self->category_buttons[0], "margin-top",
                     category != SAVED_EXPORTS_PAGE ? 0 : SAVED_EXPORTS_MARGIN, nullptr);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(category_clicked_cb), self);
    gtk_box_append(GTK_BOX(self->category_box), self->category_buttons[category] = button);
  }
}

static void
fit_to_monitor(GtkWindow *window, GtkWindow *parent) {
  constexpr int MARGIN = 24; /* In pixels, for the window's shadow and frame. */
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(parent));
  GdkMonitor *monitor =
      surface ? gdk_display_get_monitor_at_surface(gdk_surface_get_display(surface), surface)
              : nullptr;
  if (!monitor)
    return;
  GdkRectangle screen;
  gdk_monitor_get_geometry(monitor, &screen);
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(window, &width, &height);
  gtk_window_set_default_size(window, MIN(width, screen.width - MARGIN),
                              MIN(height, screen.height - MARGIN));
}

/* Takes ownership of `request`. */
static void
set_page(MhExportDialog *self, const MhExportFormat *format, MhExportRequest *request) {
  CategoryPage *page = &self->pages[format->category];
  g_clear_pointer(&page->request, mh_export_request_free);
  *page = (CategoryPage){format, request};
}

static MhExportCategory
load_last_category(void) {
  g_autofree char *name = g_settings_get_string(mh_get_preferences(), "export-category");
  for (MhExportCategory category = 0; category < MH_EXPORT_CATEGORY_COUNT; category++)
    if (g_str_equal(name, mh_export_category_names[category]))
      return category;
  return MH_EXPORT_CATEGORY_HEIGHTMAP;
}

MhExportDialog *
mh_export_dialog_new(GtkWindow *parent, MhDocument *document) {
  MhExportDialog *self = g_object_new(MH_TYPE_EXPORT_DIALOG, nullptr);
  mh_dialog_set_parent(GTK_WINDOW(self), parent);
  fit_to_monitor(GTK_WINDOW(self), parent);
  for (MhExportCategory category = 0; category < MH_EXPORT_CATEGORY_COUNT; category++)
    set_page(self, get_first_format(category), mh_export_request_new(nullptr));
  /* Each page starts from the last saved export of its category. */
  const GPtrArray *requests = mh_document_get_export_requests(document);
  for (guint i = 0; requests && i < requests->len; i++) {
    const MhExportFormat *format = mh_export_request_validate(requests->pdata[i], nullptr);
    if (format)
      set_page(self, format, mh_export_request_copy(requests->pdata[i], nullptr));
  }
  self->document = g_object_ref(document);
  select_page(self, load_last_category());
  gtk_window_set_focus(GTK_WINDOW(self), self->accept_button);
  return self;
}

static void
select_view(MhExportDialog *self, const MhExportFormat *format, MhViewKind view_kind) {
  MhExportRequest *request = mh_export_request_new(nullptr);
  mh_export_request_set_option(request, "view", view_kind);
  set_page(self, format, request);
  select_page(self, format->category);
}

void
mh_export_dialog_select_atari_image(MhExportDialog *self, MhViewKind view_kind) {
  select_view(self, self->pages[MH_EXPORT_CATEGORY_ATARI_IMAGE].format, view_kind);
}

void
mh_export_dialog_select_image(MhExportDialog *self, MhViewKind view_kind) {
  select_view(self, get_first_format(MH_EXPORT_CATEGORY_IMAGE), view_kind);
}

bool
mh_export_dialog_is_busy(MhExportDialog *self) {
  return self->preview_progress || !gtk_widget_get_sensitive(self->options_pane);
}
