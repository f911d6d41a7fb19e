#include "app/views/atari-view.h"

#include "app/common/resources.h"
#include "app/common/widget-utils.h"
#include "app/widgets/image-view.h"
#include "app/widgets/palette-editor.h"
#include "app/widgets/settings-form.h"
#include "atari/screen.h"
#include "base/i18n.h"
#include "editor/render-scheduler.h"
#include "formats/atari/st-image.h"
#include "settings/setting-groups.h"

/* MH_ST_CYCLE_DELAY counts frames at 60 Hz. */
constexpr guint CYCLE_INTERVAL_MS = MH_ST_CYCLE_DELAY * 1000 / 60;

struct _MhAtariView {
  GtkBox parent_instance;
  MhImageView *image_view;
  MhPaletteEditor *palette_editor;
  GtkLabel *error_label;
  AdwPreferencesGroup *group;

  MhDocument *document;
  MhSettingsForm *form;    /* nullptr until the view is first mapped. */
  MhExportOptions options; /* Only `view`, `viewpoint` and `atari` are used. */
  MhAtariScreen screen;
  MhRenderScheduler *scheduler;
  guint cycle_source_id;
  int cycle_step;
};

typedef struct {
  MhRenderRequest base;
  MhExportOptions options;
  MhAtariRenderPass pass;
  MhAtariScreen screen;
} ScreenRequest;

G_DEFINE_FINAL_TYPE(MhAtariView, mh_atari_view, GTK_TYPE_BOX)

static gboolean
show_next_frame(gpointer data) {
  MhAtariView *self = data;
  mh_image_view_set_image(self->image_view,
                          mh_atari_screen_dup_image(&self->screen, self->cycle_step),
                          MH_IMAGE_FIT_INTEGER_SCALE);
  self->cycle_step = (self->cycle_step + 1) % MH_ATARI_CYCLE_LENGTH;
  return G_SOURCE_CONTINUE;
}

static const MhScene *
get_visible_scene(MhAtariView *self) {
  return self->document && gtk_widget_get_mapped(GTK_WIDGET(self))
             ? mh_document_get_scene(self->document)
             : nullptr;
}

static const MhScene *
prepare_screen(MhRenderRequest *base, void *user_data) {
  MhAtariView *self = user_data;
  ((ScreenRequest *)base)->options = self->options;
  return mh_atari_settings_validate(&self->options.atari, nullptr) ? get_visible_scene(self)
                                                                   : nullptr;
}

static void
render_screen(MhRenderRequest *base) {
  ScreenRequest *request = (ScreenRequest *)base;
  MhCamera camera = mh_create_camera(base->scene, request->options.view,
                                     &request->options.viewpoint, MH_ST_WIDTH, MH_ST_HEIGHT);
  request->pass = mh_render_atari_pass(base->scene, &camera, &request->options.atari, true);
}

static void
quantise_screen(MhRenderRequest *base) {
  ScreenRequest *request = (ScreenRequest *)base;
  request->screen = mh_atari_pass_quantise(&request->pass, &request->options.atari);
}

static void
present_screen(MhRenderRequest *base, void *user_data) {
  ScreenRequest *request = (ScreenRequest *)base;
  MhAtariView *self = user_data;
  if (!request->screen.indices)
    return;
  mh_atari_screen_clear(&self->screen);
  self->screen = request->screen;
  request->screen.indices = nullptr;
  g_clear_handle_id(&self->cycle_source_id, g_source_remove);
  self->cycle_step = 0;
  show_next_frame(self);
  mh_palette_editor_set_palette(self->palette_editor, &self->options.atari, self->screen.palette);
  if (self->screen.cycle.end > 0 && gtk_widget_get_mapped(user_data))
    self->cycle_source_id = g_timeout_add(CYCLE_INTERVAL_MS, show_next_frame, self);
}

static void
clear_screen(MhRenderRequest *base) {
  mh_atari_screen_clear(&((ScreenRequest *)base)->screen);
}

static const MhRenderCallbacks RENDER_CALLBACKS = {
    .request_size = sizeof(ScreenRequest),
    .prepare = prepare_screen,
    .render = render_screen,
    .post_process = quantise_screen,
    .present = present_screen,
    .clear = clear_screen,
};

static void
update_view(MhAtariView *self) {
  if (!get_visible_scene(self)) {
    g_clear_handle_id(&self->cycle_source_id, g_source_remove);
    return;
  }
  self->options.atari = mh_document_get_edit_state(self->document)->atari;
  self->options.viewpoint = *mh_document_get_viewpoint(self->document);
  mh_settings_form_set_values(self->form, &self->options, &self->options);
  mh_settings_form_update_visibility(self->form, &self->options,
                                     mh_view_get_unused_groups(self->options.view));
  mh_palette_editor_set_palette(self->palette_editor, &self->options.atari, nullptr);
  g_autoptr(GError) error = nullptr;
  bool is_valid = mh_atari_settings_validate(&self->options.atari, &error);
  mh_label_show_error(self->error_label, error);
  if (is_valid)
    mh_render_scheduler_invalidate(self->scheduler);
}

static void
setting_changed_cb(MhAtariView *self, const char *name, double value) {
  const MhSetting *setting = mh_settings_find(mh_atari_settings, name);
  if (!setting) {
    self->options.view = (MhViewKind)value;
    update_view(self);
    return;
  }
  MhEditState edit_state = *mh_document_get_edit_state(self->document);
  g_autofree char *undo_label = g_strdup_printf(_("Change %s"), _(setting->label));
  mh_setting_set_value(setting, &edit_state.atari, value);
  mh_document_commit_edit(self->document, undo_label, nullptr, &edit_state, false);
}

static void
row_changed_cb(const MhSetting *setting, double value, void *data) {
  setting_changed_cb(data, setting->name, value);
}

static void
dispose(GObject *object) {
  MhAtariView *self = MH_ATARI_VIEW(object);
  g_clear_handle_id(&self->cycle_source_id, g_source_remove);
  g_clear_pointer(&self->scheduler, mh_render_scheduler_free);
  g_clear_pointer(&self->form, mh_settings_form_free);
  g_clear_object(&self->document);
  mh_atari_screen_clear(&self->screen);
  G_OBJECT_CLASS(mh_atari_view_parent_class)->dispose(object);
}

static void
mh_atari_view_class_init(MhAtariViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(MH_TYPE_IMAGE_VIEW);
  g_type_ensure(MH_TYPE_PALETTE_EDITOR);
  gtk_widget_class_set_template_from_resource(widget_class, MH_RESOURCE_PREFIX "atari-view.ui");
  gtk_widget_class_bind_template_child(widget_class, MhAtariView, image_view);
  gtk_widget_class_bind_template_child(widget_class, MhAtariView, palette_editor);
  gtk_widget_class_bind_template_child(widget_class, MhAtariView, error_label);
  gtk_widget_class_bind_template_child(widget_class, MhAtariView, group);
  gtk_widget_class_bind_template_callback(widget_class, setting_changed_cb);
}

static void
mh_atari_view_init(MhAtariView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->scheduler = mh_render_scheduler_new(&RENDER_CALLBACKS, self);
  g_signal_connect_after(self, "unmap", G_CALLBACK(update_view), nullptr);
}

/* Creating the rows on first display keeps them out of the start-up time. */
static void
map_cb(MhAtariView *self) {
  if (!self->form) {
    self->form = mh_settings_form_new(mh_export_get_settings(), row_changed_cb, self);
    mh_settings_form_add_groups(self->form, self->group, MH_GROUP_VIEW);
    mh_settings_form_add_groups(self->form, self->group,
                                MH_GROUP_ATARI_LAYOUT | MH_GROUP_ATARI_PALETTE);
  }
  update_view(self);
}

void
mh_atari_view_bind_document(MhAtariView *self, MhDocument *document) {
  self->document = g_object_ref(document);
  g_signal_connect_after(self, "map", G_CALLBACK(map_cb), nullptr);
  for (const char *const *signal =
           (const char *[]){"changed", "scene-replaced", "scene-updated", nullptr};
       *signal; signal++)
    g_signal_connect_object(document, *signal, G_CALLBACK(update_view), self, G_CONNECT_SWAPPED);
}

MhViewKind
mh_atari_view_get_view_kind(MhAtariView *self) {
  return self->options.view;
}
