#include "app/window/view-area.h"

#include "app/common/resources.h"
#include "app/common/widget-utils.h"
#include "app/views/atari-view.h"
#include "app/views/map-view.h"
#include "app/views/perspective-view.h"
#include "base/i18n.h"

struct _MhViewArea {
  AdwBin parent_instance;
  MhMapView *top_view, *iso_view;
  GtkWidget *secondary_view_box;
  MhPerspectiveView *perspective_view;
  MhAtariView *atari_view;

  MhToolManager *tool_manager;
  MhDocument *document;
};

G_DEFINE_FINAL_TYPE(MhViewArea, mh_view_area, ADW_TYPE_BIN)

static void
update_map_views(MhViewArea *self) {
  mh_map_view_set_viewpoint(self->iso_view, mh_document_get_viewpoint(self->document));
  gtk_widget_queue_draw(GTK_WIDGET(self->top_view));
  gtk_widget_queue_draw(GTK_WIDGET(self->iso_view));
}

static void
refresh_pointer(MhViewArea *self) {
  mh_map_view_refresh_pointer(self->top_view);
  mh_map_view_refresh_pointer(self->iso_view);
}

static void
scene_replaced_cb(MhViewArea *self) {
  mh_map_view_set_scene(self->top_view, mh_document_get_scene(self->document));
  mh_map_view_set_scene(self->iso_view, mh_document_get_scene(self->document));
  refresh_pointer(self);
}

static void
scene_updated_cb(MhViewArea *self) {
  mh_map_view_queue_render(self->top_view);
  mh_map_view_queue_render(self->iso_view);
  refresh_pointer(self);
}

static void
pointer_moved_cb(MhViewArea *self, double x, double y) {
  g_signal_emit_by_name(self, "pointer-moved", x, y);
}

static void
emit_hint_changed(MhViewArea *self) {
  g_signal_emit_by_name(self, "hint-changed");
}

static void
rotation_changed_cb(MhViewArea *self, double rotation) {
  MhViewpoint viewpoint = *mh_document_get_viewpoint(self->document);
  viewpoint.rotation = rotation;
  mh_document_set_viewpoint(self->document, &viewpoint);
}

static void
mh_view_area_class_init(MhViewAreaClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(MH_TYPE_PERSPECTIVE_VIEW);
  g_type_ensure(MH_TYPE_ATARI_VIEW);
  g_type_ensure(MH_TYPE_MAP_VIEW);
  g_signal_new("pointer-moved", MH_TYPE_VIEW_AREA, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("hint-changed", MH_TYPE_VIEW_AREA, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class, MH_RESOURCE_PREFIX "view-area.ui");
  gtk_widget_class_bind_template_child(widget_class, MhViewArea, top_view);
  gtk_widget_class_bind_template_child(widget_class, MhViewArea, iso_view);
  gtk_widget_class_bind_template_child(widget_class, MhViewArea, secondary_view_box);
  gtk_widget_class_bind_template_child(widget_class, MhViewArea, perspective_view);
  gtk_widget_class_bind_template_child(widget_class, MhViewArea, atari_view);
  gtk_widget_class_bind_template_callback(widget_class, pointer_moved_cb);
  gtk_widget_class_bind_template_callback(widget_class, rotation_changed_cb);
}

static void
mh_view_area_init(MhViewArea *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
mh_view_area_bind_tool_manager(MhViewArea *self, MhToolManager *tool_manager) {
  self->tool_manager = tool_manager;
  self->document = mh_tool_manager_get_document(tool_manager);
  const struct {
    gpointer instance;
    const char *name;
    GCallback callback;
  } handlers[] = {
      {tool_manager, "changed", G_CALLBACK(update_map_views)},
      {self->document, "changed", G_CALLBACK(update_map_views)},
      {self->document, "reset", G_CALLBACK(mh_view_area_zoom_to_fit)},
      {self->document, "scene-replaced", G_CALLBACK(scene_replaced_cb)},
      {self->document, "scene-updated", G_CALLBACK(scene_updated_cb)},
      {self->perspective_view, "state-flags-changed", G_CALLBACK(emit_hint_changed)},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
    g_signal_connect_object(handlers[i].instance, handlers[i].name, handlers[i].callback, self,
                            G_CONNECT_SWAPPED);
  mh_perspective_view_bind_document(self->perspective_view, self->document);
  mh_atari_view_bind_document(self->atari_view, self->document);
  mh_map_view_set_tool(self->top_view, &mh_tool_manager_view_tool, tool_manager);
  mh_map_view_set_tool(self->iso_view, &mh_tool_manager_view_tool, tool_manager);
}

void
mh_view_area_set_layout(MhViewArea *self, const char *layout) {
  bool is_top_only = g_str_equal(layout, "top");
  bool is_isometric_only = g_str_equal(layout, "isometric");
  gtk_widget_set_visible(GTK_WIDGET(self->top_view), !is_isometric_only);
  gtk_widget_set_visible(self->secondary_view_box, !is_top_only);
  gtk_widget_set_visible(GTK_WIDGET(self->iso_view),
                         is_isometric_only || g_str_equal(layout, "both"));
  gtk_widget_set_visible(GTK_WIDGET(self->perspective_view), g_str_equal(layout, "flight"));
  gtk_widget_set_visible(GTK_WIDGET(self->atari_view), g_str_equal(layout, "atari"));
  /* A GtkPaned still captures clicks on its handle when the handle is hidden. */
  mh_widget_set_controller_phase(
      gtk_widget_get_parent(GTK_WIDGET(self->top_view)), GTK_TYPE_GESTURE_DRAG,
      is_top_only || is_isometric_only ? GTK_PHASE_NONE : GTK_PHASE_CAPTURE);
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  GtkWidget *focus = gtk_root_get_focus(root);
  if (!focus || !gtk_widget_is_visible(focus))
    gtk_root_set_focus(root, GTK_WIDGET(is_isometric_only ? self->iso_view : self->top_view));
}

void
mh_view_area_set_decorations_visible(MhViewArea *self, bool is_visible) {
  mh_map_view_set_decorations_visible(self->top_view, is_visible);
  mh_map_view_set_decorations_visible(self->iso_view, is_visible);
}

void
mh_view_area_zoom_by(MhViewArea *self, double factor) {
  mh_map_view_zoom_by(self->top_view, factor);
  mh_map_view_zoom_by(self->iso_view, factor);
}

void
mh_view_area_zoom_to_fit(MhViewArea *self) {
  mh_map_view_zoom_to_fit(self->top_view);
  mh_map_view_zoom_to_fit(self->iso_view);
}

const char *
mh_view_area_get_hint(MhViewArea *self) {
  return gtk_widget_get_state_flags(GTK_WIDGET(self->perspective_view)) & GTK_STATE_FLAG_PRELIGHT
             ? _("Drag to orbit, or with the right button to look about. After a click, W, A, S and D fly, and E and Q rise and sink.")
             : _(mh_tool_manager_get_active_tool(self->tool_manager)->hint);
}

bool
mh_view_area_is_perspective_visible(MhViewArea *self) {
  return gtk_widget_get_visible(GTK_WIDGET(self->perspective_view));
}

bool
mh_view_area_get_atari_view_kind(MhViewArea *self, MhViewKind *view_kind) {
  if (!gtk_widget_get_visible(GTK_WIDGET(self->atari_view)))
    return false;
  *view_kind = mh_atari_view_get_view_kind(self->atari_view);
  return true;
}
