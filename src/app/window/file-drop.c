#include "app/window/file-drop.h"

#include "app/common/alerts.h"
#include "base/i18n.h"

typedef struct {
  GtkWindow *window;
  MhImageController *image_controller;
  MhOpenPathsFunc open_func;
  char *image_path; /* To load once the user has chosen its use; may be nullptr. */
} FileDrop;

static void
free_file_drop(gpointer data) {
  g_free(((FileDrop *)data)->image_path);
  g_free(data);
}

static void
image_use_response_cb(const char *response_id, gpointer data) {
  const FileDrop *self = data;
  if (g_str_equal(response_id, "heightmap"))
    self->open_func(self->window, (const char *[]){self->image_path, nullptr});
  else
    mh_image_controller_load_image(self->image_controller, self->image_path,
                                   g_str_equal(response_id, "mask") ? MH_IMAGE_USE_WATER_MASK
                                                                    : MH_IMAGE_USE_REFERENCE);
}

static void
present_image_use_alert(FileDrop *self, const char *path) {
  g_autofree char *name = g_filename_display_basename(path);
  g_free(self->image_path);
  self->image_path = g_strdup(path);
  mh_alert_present(self->window, &(MhAlert){.heading = _("Use Image As"),
                                            .body = name,
                                            .responses = {{"heightmap", _("_Heightmap")},
                                                          {"mask", _("_Water Mask")},
                                                          {"reference", _("_Reference Image")}},
                                            .response_func = image_use_response_cb,
                                            .user_data = self});
}

static gboolean
drop_cb(FileDrop *self, const GValue *value) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (const GSList *file = g_value_get_boxed(value); file; file = file->next)
    if (g_file_peek_path(file->data))
      g_strv_builder_add(builder, g_file_peek_path(file->data));
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  if (!paths[0])
    return false;
  if (!paths[1] && g_regex_match_simple("\\.(png|jpe?g|gif|bmp|webp|svg|p[bgp]m)$", paths[0],
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0))
    present_image_use_alert(self, paths[0]);
  else
    self->open_func(self->window, (const char *const *)paths);
  return true;
}

void
mh_file_drop_attach(GtkWindow *window, MhImageController *image_controller,
                    MhOpenPathsFunc open_func) {
  FileDrop *self = g_new(FileDrop, 1);
  *self = (FileDrop){window, image_controller, open_func};
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_object_set_data_full(G_OBJECT(target), "file-drop", self, free_file_drop);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}
