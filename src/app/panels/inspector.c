#include "app/panels/inspector.h"

#include "app/common/resources.h"
#include "app/panels/spec-rows.h"
#include "app/panels/tool-options.h"
#include "app/widgets/exemplar-row.h"
#include "app/widgets/preset-row.h"
#include "base/i18n.h"
#include "editor/unit-format.h"
#include "project/user-presets.h"
#include "settings/setting-groups.h"
#include "terrain/model/preset.h"
#include "terrain/model/spec-settings.h"

struct _MhInspector {
  AdwBin parent_instance;
  MhToolOptions *tool_options;
  AdwPreferencesGroup *base_group, *landform_group, *map_group, *reference_image_group,
      *style_group, *lighting_group, *view_group;
  AdwActionRow *size_row;
  MhPresetRow *preset_row;
  MhExemplarRow *exemplar_row;
  AdwExpanderRow *geology_row;
  MhSettingsForm *spec_form, *appearance_form, *viewpoint_form;
  MhToolManager *tool_manager;
  MhDocument *document; /* Owned by `tool_manager`. */
};

G_DEFINE_FINAL_TYPE(MhInspector, mh_inspector, ADW_TYPE_BIN)

static void
spec_changed_cb(const MhSetting *setting, double value, void *data) {
  MhInspector *self = data;
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_document_get_spec(self->document));
  g_autofree char *undo_label = g_strdup_printf(_("Change %s"), _(setting->label));
  mh_setting_set_value(setting, spec, value);
  mh_document_commit_edit(self->document, undo_label, spec, nullptr,
                          mh_settings_form_is_continuing_edit(self->spec_form));
}

static void
preset_chosen_cb(MhInspector *self, const MhRegionParameters *values) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_document_get_spec(self->document));
  MhEditState edit_state = *mh_document_get_edit_state(self->document);
  mh_preset_values_apply(values, spec, &edit_state.appearance);
  mh_terrain_spec_set_exemplar(spec, nullptr);
  mh_document_commit_edit(self->document, _("Choose Preset"), spec, &edit_state, false);
}

static void
appearance_changed_cb(const MhSetting *setting, double value, void *data) {
  MhInspector *self = data;
  MhEditState edit_state = *mh_document_get_edit_state(self->document);
  g_autofree char *undo_label = g_strdup_printf(_("Change %s"), _(setting->label));
  mh_setting_set_value(setting, &edit_state.appearance, value);
  mh_document_commit_edit(self->document, undo_label, nullptr, &edit_state,
                          mh_settings_form_is_continuing_edit(self->appearance_form));
}

static void
viewpoint_changed_cb(const MhSetting *setting, double value, void *data) {
  MhInspector *self = data;
  MhViewpoint viewpoint = *mh_document_get_viewpoint(self->document);
  mh_setting_set_value(setting, &viewpoint, value);
  mh_document_set_viewpoint(self->document, &viewpoint);
}

/* These rows are collapsed at first, so that the common settings fit on the screen. */
static bool
is_geology_setting(const MhSetting *setting) {
  return setting->group == MH_SPEC_GROUP_GEOLOGY || g_str_equal(setting->name, "direction");
}

static void
update_spec_rows(MhInspector *self, const MhTerrainSpec *spec) {
  MhRegionParameters values = mh_preset_values_from_spec(
      spec, mh_document_get_edit_state(self->document)->appearance.climate,
      spec->base_shape == MH_BASE_SHAPE_VOLCANO);
  gtk_widget_set_visible(GTK_WIDGET(self->preset_row), mh_preset_is_applicable(spec));
  mh_preset_row_set_values(self->preset_row, &values,
                           spec->exemplar ? MH_PRESET_CUSTOM : mh_preset_find_matching(spec));
  mh_exemplar_row_set_exemplar(self->exemplar_row, spec->exemplar);
  mh_settings_form_show_spec(self->spec_form, spec);
  bool has_geology = false;
  for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
    has_geology |= is_geology_setting(setting) && mh_setting_is_relevant(setting, spec);
  gtk_widget_set_visible(GTK_WIDGET(self->geology_row), has_geology);

  MhGridGeometry geometry =
      mh_grid_geometry_from_extent(spec->extent_x, spec->extent_y, spec->resolution);
  g_autofree char *extent = mh_format_extent(spec->extent_x, spec->extent_y);
  g_autofree char *size =
      g_strdup_printf(_("%s, %d × %d samples"), extent, geometry.column_count, geometry.row_count);
  adw_action_row_set_subtitle(self->size_row, size);
}

static void
update_view_rows(MhInspector *self, MhDocument *document) {
  const MhScene *scene = mh_document_get_scene(document);
  const MhEditState *edit_state = mh_document_get_edit_state(document);
  MhViewpoint viewpoint = *mh_document_get_viewpoint(document);
  viewpoint.exaggeration = scene ? mh_scene_resolve_exaggeration(scene, viewpoint.exaggeration) : 1;
  mh_settings_form_update_visibility(self->viewpoint_form, &viewpoint, 0);
  mh_settings_form_set_values(self->viewpoint_form, mh_document_get_viewpoint(document),
                              &viewpoint);
  MhAppearance appearance =
      scene ? mh_scene_resolve_appearance(scene, &edit_state->appearance) : edit_state->appearance;
  mh_settings_form_update_visibility(self->appearance_form, &appearance,
                                     edit_state->reference_image ? 0 : MH_GROUP_REFERENCE_IMAGE);
  mh_settings_form_set_values(self->appearance_form, &edit_state->appearance, &appearance);
}

static void
update_tool_options(MhInspector *self) {
  if (self->tool_manager)
    mh_tool_options_update_rows(self->tool_options, self->tool_manager);
}

static void
update_all_rows(MhInspector *self) {
  if (!self->tool_manager)
    return;
  update_tool_options(self);
  update_spec_rows(self, mh_document_get_spec(self->document));
  update_view_rows(self, self->document);
}

static void
scene_replaced_cb(MhInspector *self, MhDocument *document) {
  if (!mh_document_is_generating(document))
    update_all_rows(self);
}

void
mh_inspector_bind_tool_manager(MhInspector *self, MhToolManager *tool_manager) {
  self->tool_manager = g_object_ref(tool_manager);
  self->document = mh_tool_manager_get_document(tool_manager);
  g_signal_connect_object(tool_manager, "changed", G_CALLBACK(update_tool_options), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "changed", G_CALLBACK(update_all_rows), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "scene-replaced", G_CALLBACK(scene_replaced_cb), self,
                          G_CONNECT_SWAPPED);
}

static void
dispose(GObject *object) {
  MhInspector *self = MH_INSPECTOR(object);
  /* The children borrow the tool manager, so it is released after them. */
  g_autoptr(MhToolManager) tool_manager = g_steal_pointer(&self->tool_manager);
  g_clear_pointer(&self->spec_form, mh_settings_form_free);
  g_clear_pointer(&self->appearance_form, mh_settings_form_free);
  g_clear_pointer(&self->viewpoint_form, mh_settings_form_free);
  G_OBJECT_CLASS(mh_inspector_parent_class)->dispose(object);
}

static void
mh_inspector_class_init(MhInspectorClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(MH_TYPE_TOOL_OPTIONS);
  gtk_widget_class_set_template_from_resource(widget_class, MH_RESOURCE_PREFIX "inspector.ui");
  gtk_widget_class_bind_template_child(widget_class, MhInspector, tool_options);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, base_group);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, landform_group);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, map_group);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, reference_image_group);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, style_group);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, lighting_group);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, view_group);
  gtk_widget_class_bind_template_child(widget_class, MhInspector, size_row);
}

static void
add_terrain_rows(MhInspector *self) {
  self->preset_row = mh_preset_row_new(false);
  g_signal_connect_swapped(self->preset_row, "chosen", G_CALLBACK(preset_chosen_cb), self);
  adw_preferences_group_add(self->base_group, GTK_WIDGET(self->preset_row));
  self->exemplar_row = mh_exemplar_row_new("map");
  adw_preferences_group_add(self->base_group, GTK_WIDGET(self->exemplar_row));
  mh_settings_form_add_groups(self->spec_form, self->landform_group,
                              MH_SPEC_GROUP_LANDFORM | MH_SPEC_GROUP_RIVERS);
  self->geology_row = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("Geology"), nullptr);
  adw_preferences_group_add(self->landform_group, GTK_WIDGET(self->geology_row));
  g_autoptr(GPtrArray) settings =
      mh_settings_list_groups(mh_terrain_spec_settings, MH_SPEC_GROUP_BASE | MH_SPEC_GROUP_GEOLOGY);
  for (guint i = 0; i < settings->len; i++) {
    const MhSetting *setting = settings->pdata[i];
    if (is_geology_setting(setting))
      mh_settings_form_add_nested_row(self->spec_form, self->geology_row, setting);
    else
      mh_settings_form_add_rows(self->spec_form, self->base_group,
                                (const char *[]){setting->name, nullptr});
  }
}

static void
mh_inspector_init(MhInspector *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->spec_form = mh_settings_form_new(mh_terrain_spec_settings, spec_changed_cb, self);
  self->appearance_form = mh_settings_form_new(mh_appearance_settings, appearance_changed_cb, self);
  self->viewpoint_form = mh_settings_form_new(mh_viewpoint_settings, viewpoint_changed_cb, self);
  add_terrain_rows(self);
  mh_settings_form_add_groups(self->spec_form, self->map_group, MH_SPEC_GROUP_MAP);
  mh_settings_form_add_groups(self->appearance_form, self->reference_image_group,
                              MH_GROUP_REFERENCE_IMAGE);
  mh_settings_form_add_groups(self->appearance_form, self->lighting_group,
                              MH_GROUP_LIGHTING | MH_GROUPS_CONTOURS);
  mh_settings_form_add_groups(self->appearance_form, self->style_group, MH_GROUPS_COLOURING);
  mh_settings_form_add_groups(self->viewpoint_form, self->view_group,
                              MH_GROUP_ROTATION | MH_GROUP_EXAGGERATION | MH_GROUP_FIELD_OF_VIEW);
  mh_settings_form_add_groups(self->appearance_form, self->view_group, MH_GROUP_FOG);
}
