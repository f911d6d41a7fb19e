#include "app/dialogs/map-size-dialog.h"

#include "app/dialogs/map-dimensions.h"
#include "app/widgets/modal-dialog.h"
#include "app/widgets/settings-form.h"
#include "base/i18n.h"

typedef struct {
  MhDocument *document;
  MhSettingsForm *form;
  MhMapDimensions dimensions;
  MhMapSizeFunc accepted_func;
  gpointer user_data;
} MapSizeDialog;

static void
setting_changed_cb(const MhSetting *setting, double value, void *user_data) {
  MapSizeDialog *self = user_data;
  bool has_base_dem = mh_document_get_spec(self->document)->base_dem != nullptr;
  mh_map_dimensions_set_value(&self->dimensions, setting, value, has_base_dem);
  mh_settings_form_set_values(self->form, &self->dimensions, &self->dimensions);
}

static void
accepted_cb(MapSizeDialog *self) {
  const MhMapDimensions *dimensions = &self->dimensions;
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(mh_document_get_spec(self->document));
  spec->resolution = dimensions->resolution;
  MhMapTransform transform = mh_terrain_spec_set_extent(
      spec, dimensions->extent_x, dimensions->extent_y, dimensions->scale_contents);
  self->accepted_func(spec, transform, self->user_data);
}

static void
free_state(gpointer state) {
  mh_settings_form_free(((MapSizeDialog *)state)->form);
  g_free(state);
}

void
mh_map_size_dialog_present(GtkWindow *parent, MhDocument *document, MhMapSizeFunc accepted_func,
                           gpointer user_data) {
  const MhTerrainSpec *spec = mh_document_get_spec(document);
  MhModalDialog *dialog = mh_modal_dialog_new(parent, _("Map Size"), _("_Apply"));
  MapSizeDialog *self = g_new(MapSizeDialog, 1);
  *self = (MapSizeDialog){
      .document = document,
      .form = mh_settings_form_new(mh_map_dimensions_get_settings(), setting_changed_cb, self),
      .dimensions = mh_map_dimensions_from_spec(spec),
      .accepted_func = accepted_func,
      .user_data = user_data,
  };
  mh_modal_dialog_set_state(dialog, self, free_state);
  g_signal_connect_swapped(dialog, "accepted", G_CALLBACK(accepted_cb), self);
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "width-request",
                                            MH_MAP_DIMENSIONS_FORM_WIDTH, nullptr);
  mh_settings_form_add_rows(
      self->form, group,
      (const char *[]){"extent_x", "extent_y", "size", "scale_contents", nullptr});
  mh_settings_form_set_values(self->form, &self->dimensions, &self->dimensions);
  mh_settings_form_set_row_visible(self->form, "scale_contents", !spec->mask && !spec->base_dem);
  mh_modal_dialog_add_column(dialog, GTK_WIDGET(group));
  gtk_window_present(GTK_WINDOW(dialog));
}
