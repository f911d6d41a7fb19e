#include "app/dialogs/new-map-dialog.h"

#include "app/dialogs/map-dimensions.h"
#include "app/widgets/modal-dialog.h"
#include "app/widgets/settings-form.h"
#include "app/widgets/thumbnail-grid.h"
#include "base/i18n.h"
#include "editor/random-seed.h"
#include "project/user-presets.h"
#include "terrain/model/preset.h"

constexpr int FIRST_PRESET = MH_PRESET_CUSTOM + 1;

/* In pixels. */
constexpr int THUMBNAIL_WIDTH = 144;
constexpr int THUMBNAIL_HEIGHT = 100;
constexpr int MAX_GRID_HEIGHT = 480; /* Shows part of a fourth row, of saved presets. */

constexpr int COLUMN_COUNT = 4;

typedef struct {
  MhDocument *document;
  MhThumbnailGrid *grid;
  MhSettingsForm *form;
  MhMapDimensions dimensions;
  GPtrArray *user_presets; /* They follow the built-in presets. */
  gint64 seed;
  /* The thumbnail that was selected when the user set the base shape, or -1. For it, that shape
   * overrides the preset's own. */
  int base_shape_override_index;
} NewMapDialog;

static int
count_built_in_presets(void) {
  int count = 0;
  while (mh_preset_settings->enum_values[FIRST_PRESET + count].name)
    count++;
  return count;
}

/* Returns nullptr for a built-in preset. */
static const MhUserPreset *
get_user_preset(const NewMapDialog *self, int thumbnail_index) {
  int index = thumbnail_index - count_built_in_presets();
  return index < 0 ? nullptr : self->user_presets->pdata[index];
}

static MhProject *
create_project(const NewMapDialog *self, int thumbnail_index) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
  spec->extent_x = self->dimensions.extent_x;
  spec->extent_y = self->dimensions.extent_y;
  spec->resolution = self->dimensions.resolution;
  spec->base_shape = self->dimensions.base_shape;
  spec->seed = self->seed;
  const MhUserPreset *user_preset = get_user_preset(self, thumbnail_index);
  MhProject *project = mh_project_new(spec, nullptr);
  mh_preset_values_apply(user_preset
                             ? &user_preset->values
                             : &(MhRegionParameters){.preset = FIRST_PRESET + thumbnail_index},
                         spec, &project->edit_state.appearance);
  if (thumbnail_index == self->base_shape_override_index)
    spec->base_shape = self->dimensions.base_shape;
  return project;
}

static void
update_form(NewMapDialog *self) {
  g_autoptr(MhProject) project =
      create_project(self, mh_thumbnail_grid_get_selected_index(self->grid));
  MhMapDimensions dimensions = self->dimensions;
  dimensions.base_shape = project->spec->base_shape;
  mh_settings_form_set_values(self->form, &dimensions, &dimensions);
}

static void
update_widgets(NewMapDialog *self) {
  update_form(self);
  for (int i = 0; i < count_built_in_presets() + (int)self->user_presets->len; i++) {
    g_autoptr(MhProject) project = create_project(self, i);
    const MhUserPreset *user_preset = get_user_preset(self, i);
    mh_thumbnail_grid_set_item(self->grid, i,
                               user_preset
                                   ? user_preset->name
                                   : _(mh_preset_settings->enum_values[FIRST_PRESET + i].label),
                               project);
  }
}

static void
setting_changed_cb(const MhSetting *setting, double value, void *user_data) {
  NewMapDialog *self = user_data;
  mh_map_dimensions_set_value(&self->dimensions, setting, value, false);
  if (g_str_equal(setting->name, "ground"))
    self->base_shape_override_index = mh_thumbnail_grid_get_selected_index(self->grid);
  update_widgets(self);
}

static void
accepted_cb(NewMapDialog *self) {
  g_autoptr(MhProject) project =
      create_project(self, mh_thumbnail_grid_get_selected_index(self->grid));
  mh_document_reset(self->document, project, nullptr);
}

static void
free_state(gpointer state) {
  mh_settings_form_free(((NewMapDialog *)state)->form);
  g_ptr_array_unref(((NewMapDialog *)state)->user_presets);
  g_free(state);
}

void
mh_new_map_dialog_present(GtkWindow *parent, MhDocument *document) {
  g_autoptr(MhTerrainSpec) default_spec = mh_terrain_spec_new();
  default_spec->base_shape = MH_BASE_SHAPE_COAST;
  MhModalDialog *dialog = mh_modal_dialog_new(parent, _("New Map"), _("C_reate"));
  GPtrArray *user_presets = mh_user_presets_load_all();
  NewMapDialog *self = g_new(NewMapDialog, 1);
  *self = (NewMapDialog){
      .document = document,
      .grid = mh_thumbnail_grid_new(count_built_in_presets() + (int)user_presets->len,
                                    THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT, true),
      .user_presets = user_presets,
      .form = mh_settings_form_new(mh_map_dimensions_get_settings(), setting_changed_cb, self),
      .dimensions = mh_map_dimensions_from_spec(default_spec),
      .seed = mh_generate_random_seed(0),
      .base_shape_override_index = -1,
  };
  mh_modal_dialog_set_state(dialog, self, free_state);
  g_signal_connect_swapped(dialog, "accepted", G_CALLBACK(accepted_cb), self);
  g_signal_connect_swapped(self->grid, "activated", G_CALLBACK(mh_modal_dialog_accept), dialog);
  g_signal_connect_swapped(self->grid, "selected", G_CALLBACK(update_form), self);
  mh_thumbnail_grid_set_column_count(self->grid, COLUMN_COUNT);
  /* An automatic scrollbar would get no width of its own, and cover the last column. */
  GtkPolicyType scrollbar_policy = user_presets->len > 0 ? GTK_POLICY_ALWAYS : GTK_POLICY_NEVER;
  mh_modal_dialog_add_column(
      dialog, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "vscrollbar-policy", scrollbar_policy,
                           "propagate-natural-height", true, "max-content-height", MAX_GRID_HEIGHT,
                           "overlay-scrolling", false, nullptr));
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "width-request",
                                            MH_MAP_DIMENSIONS_FORM_WIDTH, nullptr);
  mh_settings_form_add_rows(self->form, group,
                            (const char *[]){"ground", "extent_x", "extent_y", "size", nullptr});
  mh_modal_dialog_add_column(dialog, GTK_WIDGET(group));
  update_widgets(self);
  gtk_window_present(GTK_WINDOW(dialog));
}
