#include "app/panels/tool-options.h"

#include "app/common/resources.h"
#include "app/panels/region-options.h"
#include "app/widgets/elevation-profile.h"
#include "app/widgets/settings-form.h"
#include "base/i18n.h"
#include "terrain/marks/registry.h"

struct _MhToolOptions {
  AdwBin parent_instance;
  AdwPreferencesGroup *group;
  GtkWidget *stamp_row, *delete_button;
  MhElevationProfile *profile;
  MhSettingsForm *tool_form, *mark_form;
  MhSettingsForm *parameter_forms[MH_MARK_KIND_COUNT]; /* nullptr for a class without such rows. */
  MhRegionOptions *region_options;                     /* nullptr until it is first needed. */
  MhSetting *mark_settings;
  MhToolManager *tool_manager;
};

G_DEFINE_FINAL_TYPE(MhToolOptions, mh_tool_options, ADW_TYPE_BIN)

static void
tool_setting_changed_cb(const MhSetting *setting, double value, void *data) {
  mh_tool_manager_set_setting(MH_TOOL_OPTIONS(data)->tool_manager, setting, value);
}

/* Commits a copy of the selected mark in which `setting`, of the mark itself or of its class's
 * parameters, has `value`. */
static void
edit_selected_mark(MhToolOptions *self, const MhSetting *setting, double value, bool is_parameter) {
  const MhMark *selected = mh_tool_manager_get_selected_mark(self->tool_manager);
  if (!selected)
    return;
  g_autoptr(MhMark) mark = mh_mark_copy(selected);
  g_autofree char *undo_label = g_strdup_printf(_("Change %s"), _(setting->label));
  const MhSettingsForm *form =
      is_parameter ? self->parameter_forms[mark->mark_class->kind] : self->mark_form;
  mh_setting_set_value(setting, is_parameter ? (void *)mark->parameters : mark, value);
  mh_tool_manager_replace_selected_mark(self->tool_manager, undo_label, mark,
                                        mh_settings_form_is_continuing_edit(form));
}

static void
mark_changed_cb(const MhSetting *setting, double value, void *data) {
  edit_selected_mark(data, setting, value, false);
}

static void
parameter_changed_cb(const MhSetting *setting, double value, void *data) {
  edit_selected_mark(data, setting, value, true);
}

static void
update_tool_rows(MhToolOptions *self, const MhToolInfo *info) {
  const MhToolManager *manager = self->tool_manager;
  const MhTerrainSpec *spec = mh_document_get_spec(mh_tool_manager_get_document(manager));
  const MhToolSettings *settings = mh_tool_manager_get_settings(manager);
  MhToolSettings resolved = *settings;
  resolved.height =
      mh_tool_manager_get_stroke_height(manager, spec->extent_x / 2, spec->extent_y / 2);
  mh_settings_form_update_visibility(self->tool_form, settings, ~info->setting_groups);
  mh_settings_form_set_values(self->tool_form, settings, &resolved);

  gtk_widget_set_visible(self->stamp_row,
                         info->kind == MH_TOOL_SCULPT && info->brush_kind == MH_BRUSH_STAMP);
  const char *stamp_name = mh_tool_manager_get_stamp_name(manager);
  g_autofree char *markup = g_markup_escape_text(stamp_name ? stamp_name : _("Mountain"), -1);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->stamp_row), markup);
}

/* `mark` is nullptr if none is selected. */
static void
update_mark_rows(MhToolOptions *self, const MhMark *mark) {
  gtk_widget_set_visible(self->delete_button, mark != nullptr);
  mh_settings_form_update_visibility(self->mark_form, mark, 0);
  if (mark)
    mh_settings_form_set_values(self->mark_form, mark, &(MhMark){});
  for (int kind = 0; kind < MH_MARK_KIND_COUNT; kind++) {
    MhSettingsForm *form = self->parameter_forms[kind];
    if (!form)
      continue;
    const void *parameters =
        mark && (int)mark->mark_class->kind == kind ? mark->parameters : nullptr;
    mh_settings_form_update_visibility(form, parameters, 0);
    if (parameters)
      mh_settings_form_set_values(form, parameters, parameters);
  }
}

static void
update_region_rows(MhToolOptions *self) {
  const MhMark *region = mh_tool_manager_get_edited_region(self->tool_manager);
  if (region && !self->region_options)
    self->region_options = mh_region_options_new(self->group, self->tool_manager);
  if (self->region_options)
    mh_region_options_update_rows(self->region_options, region);
}

void
mh_tool_options_update_rows(MhToolOptions *self, MhToolManager *tool_manager) {
  self->tool_manager = tool_manager;
  const MhToolInfo *info = mh_tool_manager_get_active_tool(tool_manager);
  const MhMark *mark = mh_tool_manager_get_selected_mark(tool_manager);
  bool has_rows = mark || info->setting_groups;
  bool has_profile = info->kind == MH_TOOL_MEASURE;
  g_autofree char *title =
      mark ? g_strdup_printf(_("%s (mark %d)"), _(mark->mark_class->label),
                             mh_tool_manager_get_selected_index(tool_manager) + 1)
           : g_strdup(_(info->label));
  adw_preferences_group_set_title(self->group, title);
  adw_preferences_group_set_description(self->group,
                                        has_rows || has_profile ? nullptr : _(info->hint));
  /* A group with no rows would still draw its frame. */
  gtk_widget_set_css_classes(GTK_WIDGET(self->group),
                             (const char *[]){has_rows ? nullptr : "empty", nullptr});
  update_tool_rows(self, info);
  update_mark_rows(self, mark);
  update_region_rows(self);
  gtk_widget_set_visible(GTK_WIDGET(self->profile), has_profile);
  if (has_profile)
    mh_elevation_profile_set_segment(
        self->profile, mh_document_get_scene(mh_tool_manager_get_document(tool_manager)),
        mh_tool_manager_get_measured_segment(tool_manager));
}

static void
dispose(GObject *object) {
  MhToolOptions *self = MH_TOOL_OPTIONS(object);
  g_clear_pointer(&self->tool_form, mh_settings_form_free);
  g_clear_pointer(&self->mark_form, mh_settings_form_free);
  for (int kind = 0; kind < MH_MARK_KIND_COUNT; kind++)
    g_clear_pointer(&self->parameter_forms[kind], mh_settings_form_free);
  g_clear_pointer(&self->region_options, mh_region_options_free);
  g_clear_pointer(&self->mark_settings, g_free);
  G_OBJECT_CLASS(mh_tool_options_parent_class)->dispose(object);
}

static void
mh_tool_options_class_init(MhToolOptionsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(MH_TYPE_ELEVATION_PROFILE);
  gtk_widget_class_set_template_from_resource(widget_class, MH_RESOURCE_PREFIX "tool-options.ui");
  gtk_widget_class_bind_template_child(widget_class, MhToolOptions, group);
  gtk_widget_class_bind_template_child(widget_class, MhToolOptions, stamp_row);
  gtk_widget_class_bind_template_child(widget_class, MhToolOptions, delete_button);
  gtk_widget_class_bind_template_child(widget_class, MhToolOptions, profile);
}

/* Returns mh_mark_settings without null values: a file may omit the height of a mark, but the user
 * cannot remove it. */
static MhSetting *
dup_mark_settings(void) {
  GArray *table = g_array_new(true, true, sizeof(MhSetting));
  for (const MhSetting *setting = mh_mark_settings; setting->name; setting++) {
    MhSetting row = *setting;
    row.null_keyword = nullptr;
    g_array_append_val(table, row);
  }
  return (MhSetting *)g_array_free(table, false);
}

static void
mh_tool_options_init(MhToolOptions *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->mark_settings = dup_mark_settings();
  self->tool_form =
      mh_settings_form_new(mh_tool_table_get_settings(), tool_setting_changed_cb, self);
  self->mark_form = mh_settings_form_new(self->mark_settings, mark_changed_cb, self);
  mh_settings_form_add_all_rows(self->tool_form, self->group);
  mh_settings_form_add_all_rows(self->mark_form, self->group);
  for (int kind = 0; kind < MH_MARK_KIND_COUNT; kind++) {
    const MhMarkClass *mark_class = mh_get_mark_class((MhMarkKind)kind);
    const MhSetting *table = mark_class->parameter_settings;
    if (!table || mark_class->is_region)
      continue;
    self->parameter_forms[kind] = mh_settings_form_new(table, parameter_changed_cb, self);
    mh_settings_form_add_all_rows(self->parameter_forms[kind], self->group);
  }
}
