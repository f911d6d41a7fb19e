#include "app/widgets/preset-row.h"

#include "app/common/alerts.h"
#include "app/common/widget-utils.h"
#include "app/widgets/modal-dialog.h"
#include "base/i18n.h"
#include "project/user-presets.h"
#include "terrain/model/preset.h"

struct _MhPresetRow {
  AdwComboRow parent_instance;
  GtkWidget *save_button, *delete_button;
  GPtrArray *user_presets; /* They follow the built-in presets in the list. */
  int first_preset;        /* Of the first item. */
  guint first_user_index;
  MhRegionParameters values;
  int built_in_preset;
  bool is_updating;
};

G_DEFINE_FINAL_TYPE(MhPresetRow, mh_preset_row, ADW_TYPE_COMBO_ROW)

/* Every row of the process, since all list the same files. */
static GSList *all_rows;

/* Returns nullptr unless the item at `index` is a saved preset. */
static const MhUserPreset *
get_user_preset(const MhPresetRow *self, guint index) {
  return index >= self->first_user_index && index - self->first_user_index < self->user_presets->len
             ? self->user_presets->pdata[index - self->first_user_index]
             : nullptr;
}

static const MhUserPreset *
get_selected_user_preset(MhPresetRow *self) {
  return get_user_preset(self, adw_combo_row_get_selected(ADW_COMBO_ROW(self)));
}

static bool
matches_user_preset(const MhPresetRow *self, guint index) {
  const MhUserPreset *preset = get_user_preset(self, index);
  return preset && self->built_in_preset != MH_PRESET_SAME_AS_MAP &&
         mh_preset_values_equal(&preset->values, &self->values);
}

/* Several items can have the same values, so the selected one is preferred. */
static guint
find_matching_index(const MhPresetRow *self, guint selected_index) {
  guint built_in_index = (guint)(self->built_in_preset - self->first_preset);
  if (matches_user_preset(self, selected_index) ||
      (selected_index == built_in_index && self->built_in_preset != MH_PRESET_CUSTOM))
    return selected_index;
  for (guint index = self->first_user_index; get_user_preset(self, index); index++)
    if (matches_user_preset(self, index))
      return index;
  return built_in_index;
}

static void
update_selection(MhPresetRow *self, guint preferred_index) {
  self->is_updating = true;
  adw_combo_row_set_selected(ADW_COMBO_ROW(self), find_matching_index(self, preferred_index));
  self->is_updating = false;
  bool is_saved = get_selected_user_preset(self) != nullptr;
  gtk_widget_set_visible(self->save_button, !is_saved);
  gtk_widget_set_visible(self->delete_button, is_saved);
}

/* `preferred_name` may be nullptr. */
static void
reload_items(MhPresetRow *self, const char *preferred_name) {
  g_autoptr(GtkStringList) labels = gtk_string_list_new(nullptr);
  if (self->first_preset == MH_PRESET_SAME_AS_MAP)
    gtk_string_list_append(labels, _("Same as map"));
  for (const MhEnumValue *preset = mh_preset_settings->enum_values; preset->name; preset++)
    gtk_string_list_append(labels, _(preset->label));
  self->first_user_index = g_list_model_get_n_items(G_LIST_MODEL(labels));
  g_clear_pointer(&self->user_presets, g_ptr_array_unref);
  self->user_presets = mh_user_presets_load_all();
  guint preferred_index = GTK_INVALID_LIST_POSITION;
  for (guint index = self->first_user_index; get_user_preset(self, index); index++) {
    gtk_string_list_append(labels, get_user_preset(self, index)->name);
    if (g_strcmp0(get_user_preset(self, index)->name, preferred_name) == 0)
      preferred_index = index;
  }
  self->is_updating = true;
  adw_combo_row_set_model(ADW_COMBO_ROW(self), G_LIST_MODEL(labels));
  update_selection(self, preferred_index);
}

static void
reload_all_rows(const char *preferred_name) {
  for (const GSList *row = all_rows; row; row = row->next)
    reload_items(row->data, preferred_name);
}

void
mh_preset_row_set_values(MhPresetRow *self, const MhRegionParameters *values, int built_in_preset) {
  self->values = *values;
  self->built_in_preset = built_in_preset;
  update_selection(self, adw_combo_row_get_selected(ADW_COMBO_ROW(self)));
}

static void
selected_cb(MhPresetRow *self) {
  if (self->is_updating)
    return;
  const MhUserPreset *user_preset = get_selected_user_preset(self);
  int preset = self->first_preset + (int)adw_combo_row_get_selected(ADW_COMBO_ROW(self));
  MhRegionParameters values = user_preset
                                  ? user_preset->values
                                  : (MhRegionParameters){.preset = MAX(preset, MH_PRESET_CUSTOM)};
  if (preset != MH_PRESET_CUSTOM)
    g_signal_emit_by_name(self, "chosen", &values);
}

/* Saving. */

typedef struct {
  MhModalDialog *dialog;
  GtkEditable *entry;
  GtkLabel *message;
  MhRegionParameters values;
  GPtrArray *user_presets;
} SaveDialog;

static void
free_save_dialog(gpointer state) {
  g_ptr_array_unref(((SaveDialog *)state)->user_presets);
  g_free(state);
}

static char *
dup_entered_name(const SaveDialog *self) {
  return g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
}

static void
name_changed_cb(const SaveDialog *self) {
  g_autofree char *name = dup_entered_name(self);
  g_autoptr(GError) error = nullptr;
  mh_modal_dialog_set_accept_enabled(self->dialog, mh_user_preset_check_name(name, &error));
  for (guint i = 0; !error && i < self->user_presets->len; i++)
    if (g_str_equal(((const MhUserPreset *)self->user_presets->pdata[i])->name, name))
      g_set_error_literal(&error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                          _("this replaces the saved preset with that name"));
  mh_label_show_error(self->message, *name ? error : nullptr);
}

static void
save_accepted_cb(const SaveDialog *self) {
  g_autofree char *name = dup_entered_name(self);
  g_autoptr(GError) error = nullptr;
  if (mh_user_preset_save(name, &self->values, &error))
    reload_all_rows(name);
  else
    mh_alert_show_error(gtk_window_get_transient_for(GTK_WINDOW(self->dialog)),
                        _("Could Not Save the Preset"), error);
}

static void
save_clicked_cb(MhPresetRow *row) {
  SaveDialog *self = g_new(SaveDialog, 1);
  *self = (SaveDialog){
      .dialog = mh_modal_dialog_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(row))),
                                    _("Save Preset"), _("_Save")),
      .entry =
          g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Name"), "activates-default", true,
                       "max-length", MH_MAX_PRESET_NAME_LENGTH, "width-chars", 36, nullptr),
      .message = g_object_new(GTK_TYPE_LABEL, "wrap", true, "max-width-chars", 36, "xalign", 0.0,
                              "css-classes", (const char *[]){"warning", nullptr}, nullptr),
      .values = row->values,
      .user_presets = mh_user_presets_load_all(),
  };
  mh_modal_dialog_set_state(self->dialog, self, free_save_dialog);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Name"), -1);
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_widget_set_hexpand(column, true);
  gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->entry));
  gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->message));
  mh_modal_dialog_add_column(self->dialog, column);
  g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(name_changed_cb), self);
  g_signal_connect_swapped(self->dialog, "accepted", G_CALLBACK(save_accepted_cb), self);
  name_changed_cb(self);
  gtk_window_set_focus(GTK_WINDOW(self->dialog), GTK_WIDGET(self->entry));
  gtk_window_present(GTK_WINDOW(self->dialog));
}

/* Deleting. */

typedef struct {
  GtkWindow *window;
  char *path;
} DeleteRequest;

static void
free_delete_request(gpointer data) {
  DeleteRequest *request = data;
  g_object_unref(request->window);
  g_free(request->path);
  g_free(request);
}

static void
delete_confirmed_cb(const char *, gpointer user_data) {
  const DeleteRequest *request = user_data;
  g_autoptr(GError) error = nullptr;
  if (mh_user_preset_delete(request->path, &error))
    reload_all_rows(nullptr);
  else
    mh_alert_show_error(request->window, _("Could Not Delete the Preset"), error);
}

static void
delete_clicked_cb(MhPresetRow *self) {
  const MhUserPreset *preset = get_selected_user_preset(self);
  DeleteRequest *request = g_new(DeleteRequest, 1);
  *request = (DeleteRequest){g_object_ref(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)))),
                             g_strdup(preset->path)};
  g_autofree char *body =
      g_strdup_printf(_("Maps that use “%s” keep their settings."), preset->name);
  mh_alert_present(request->window,
                   &(MhAlert){.heading = _("Delete Preset?"),
                              .body = body,
                              .responses = {{"delete", _("_Delete"), ADW_RESPONSE_DESTRUCTIVE}},
                              .response_func = delete_confirmed_cb,
                              .user_data = request,
                              .destroy_user_data = free_delete_request});
}

static void
dispose(GObject *object) {
  all_rows = g_slist_remove(all_rows, object);
  MH_PRESET_ROW(object)->is_updating = true;
  G_OBJECT_CLASS(mh_preset_row_parent_class)->dispose(object);
}

static void
finalize(GObject *object) {
  g_clear_pointer(&MH_PRESET_ROW(object)->user_presets, g_ptr_array_unref);
  G_OBJECT_CLASS(mh_preset_row_parent_class)->finalize(object);
}

static void
mh_preset_row_class_init(MhPresetRowClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->finalize = finalize;
  g_signal_new("chosen", MH_TYPE_PRESET_ROW, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static GtkWidget *
add_button(MhPresetRow *self, const char *icon_name, const char *label, GCallback clicked_cb) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon_name, "tooltip-text", label,
                                   "has-frame", false, "valign", GTK_ALIGN_CENTER, nullptr);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect_swapped(button, "clicked", clicked_cb, self);
  adw_action_row_add_suffix(ADW_ACTION_ROW(self), button);
  return button;
}

static void
mh_preset_row_init(MhPresetRow *self) {
  g_object_set(self, "title", _(mh_preset_settings->label), "title-lines", 1, "tooltip-text",
               _(mh_preset_settings->help), nullptr);
  self->save_button =
      add_button(self, "document-save-symbolic", _("Save Preset"), G_CALLBACK(save_clicked_cb));
  self->delete_button =
      add_button(self, "user-trash-symbolic", _("Delete Preset"), G_CALLBACK(delete_clicked_cb));
  g_signal_connect(self, "notify::selected", G_CALLBACK(selected_cb), nullptr);
  all_rows = g_slist_prepend(all_rows, self);
}

MhPresetRow *
mh_preset_row_new(bool is_for_region) {
  MhPresetRow *self = g_object_new(MH_TYPE_PRESET_ROW, nullptr);
  self->first_preset = is_for_region ? MH_PRESET_SAME_AS_MAP : MH_PRESET_CUSTOM;
  self->built_in_preset = self->first_preset;
  reload_items(self, nullptr);
  return self;
}
