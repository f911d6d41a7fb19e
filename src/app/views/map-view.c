#include "app/views/map-view.h"

#include "app/common/image-surface.h"
#include "app/common/scroll-delta.h"
#include "app/views/map-decorations.h"
#include "editor/render-scheduler.h"
#include "render/renderer.h"

/* Idle time before the final render, which adds trees and antialiasing. */
constexpr int FINAL_DELAY_MS = 120;

/* Widget pixels around the fitted map. */
constexpr int FIT_MARGIN = 12;

/* Widget pixels around the isometric block within which a drag still goes to the tool. */
constexpr int TOOL_MARGIN = 16;

constexpr double MAX_ZOOM = 64;
constexpr double ZOOM_PER_CLICK = 1.25;
constexpr double DEGREES_PER_PIXEL = 0.4;
constexpr double PIXELS_PER_KEY = 40;

/* Approximate samples along the longer side of `frozen_scene`. */
constexpr int FROZEN_RESOLUTION = 400;

enum { PROP_ISOMETRIC = 1 };

struct _MhMapView {
  GtkWidget parent_instance;
  bool is_isometric;
  MhScene *scene;            /* Or nullptr. */
  MhScene *detail_scene;     /* Or nullptr. */
  double detail_x, detail_y; /* Origin of `detail_scene`, in metres. */
  double min_pixel_size;     /* Metres; 0 for MAX_ZOOM. */
  MhViewpoint viewpoint;
  const MhViewTool *tool;
  void *tool_data;
  bool has_decorations;

  double zoom;         /* 1 fits the whole map. */
  double pan_x, pan_y; /* Widget pixels. */

  MhRenderScheduler *scheduler; /* nullptr after dispose(). */
  GskRenderNode *frame_node;

  double pointer_x, pointer_y; /* Widget pixels; NaN outside the view. */
  bool is_using_tool, is_rotating;
  guint tick_id;
  MhScene *frozen_scene; /* The terrain at the start of an isometric stroke; otherwise nullptr. */
  MhIsoCamera frozen_camera;
  double drag_x, drag_y; /* Offset of the current drag at its last update, in widget pixels. */
  double pinch_scale;
};

typedef struct {
  MhRenderRequest base;
  MhCamera camera;
  int scale_factor;
  MhImage *image;
} FrameRequest;

G_DEFINE_FINAL_TYPE(MhMapView, mh_map_view, GTK_TYPE_WIDGET)

/* Both cameras have `scale_factor` pixels per widget pixel. */
static MhTopCamera
compute_top_camera(MhMapView *self, int scale_factor) {
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  int height = gtk_widget_get_height(GTK_WIDGET(self));
  MhTopCamera fitted =
      mh_top_camera_fit_scene(self->scene, width - 2 * FIT_MARGIN, height - 2 * FIT_MARGIN);
  double pixel_size = fitted.pixel_size / self->zoom;
  return (MhTopCamera){.width = width * scale_factor,
                       .height = height * scale_factor,
                       .x = fitted.x - self->pan_x * pixel_size,
                       .y = fitted.y - self->pan_y * pixel_size,
                       .pixel_size = pixel_size / scale_factor};
}

static MhIsoCamera
compute_iso_camera(MhMapView *self, int scale_factor) {
  int width = gtk_widget_get_width(GTK_WIDGET(self)) * scale_factor;
  int height = gtk_widget_get_height(GTK_WIDGET(self)) * scale_factor;
  if (self->frozen_scene) {
    MhIsoCamera camera = self->frozen_camera;
    mh_iso_camera_zoom(&camera, (float)scale_factor, 0, 0);
    camera.width = width;
    camera.height = height;
    return camera;
  }
  MhIsoCamera camera = mh_iso_camera_fit_scene(self->scene, &self->viewpoint, width, height, true);
  mh_iso_camera_zoom(&camera, (float)self->zoom, (float)width / 2, (float)height / 2);
  camera.x += (float)(self->pan_x * scale_factor);
  camera.y += (float)(self->pan_y * scale_factor);
  return camera;
}

/* Takes ownership of `image`. A cached cairo node is cheap to redraw when only the brush outline
 * moves over it. */
static GskRenderNode *
create_render_node(MhImage *image, int scale_factor) {
  cairo_surface_t *surface = mh_cairo_surface_new_for_image(image, scale_factor);
  GskRenderNode *node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(
      0, 0, (float)image->width / (float)scale_factor, (float)image->height / (float)scale_factor));
  cairo_t *cr = gsk_cairo_node_get_draw_context(node);
  cairo_set_source_surface(cr, surface, 0, 0);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return node;
}

static bool
is_covered_by_detail_scene(const MhMapView *self, const MhTopCamera *camera) {
  double half_extent_x = camera->width * camera->pixel_size / 2;
  double half_extent_y = camera->height * camera->pixel_size / 2;
  double tolerance = self->scene->surface.heights->geometry.cell_size;
  return fmax(camera->x - half_extent_x, 0) >= self->detail_x - tolerance &&
         fmax(camera->y - half_extent_y, 0) >= self->detail_y - tolerance &&
         fmin(camera->x + half_extent_x, self->scene->extent_x) <=
             self->detail_x + self->detail_scene->extent_x + tolerance &&
         fmin(camera->y + half_extent_y, self->scene->extent_y) <=
             self->detail_y + self->detail_scene->extent_y + tolerance;
}

static const MhScene *
prepare_frame(MhRenderRequest *base, void *user_data) {
  FrameRequest *request = (FrameRequest *)base;
  MhMapView *self = user_data;
  GtkWidget *widget = user_data;
  if (!self->scene || !gtk_widget_get_mapped(widget) ||
      MIN(gtk_widget_get_width(widget), gtk_widget_get_height(widget)) <= 0)
    return nullptr;
  request->scale_factor = base->is_final ? gtk_widget_get_scale_factor(widget) : 1;
  if (self->is_isometric) {
    request->camera = (MhCamera){.kind = MH_VIEW_ISOMETRIC,
                                 .iso = compute_iso_camera(self, request->scale_factor)};
    return self->scene;
  }
  request->camera =
      (MhCamera){.kind = MH_VIEW_TOP, .top = compute_top_camera(self, request->scale_factor)};
  if (!self->detail_scene || !is_covered_by_detail_scene(self, &request->camera.top))
    return self->scene;
  request->camera.top.x -= self->detail_x;
  request->camera.top.y -= self->detail_y;
  return self->detail_scene;
}

static void
render_frame(MhRenderRequest *base) {
  FrameRequest *request = (FrameRequest *)base;
  MhRenderOptions options = {
      .shade_func = mh_shade_with_reference_image,
      .supersample =
          base->is_final && request->scale_factor == 1 && request->camera.kind != MH_VIEW_TOP,
      .has_trees = base->is_final && !base->scene->reference_image,
      .is_preemptible = base->is_final,
      .progress = base->is_final ? base->progress : nullptr,
      .is_draft = !base->is_final,
  };
  request->image = mh_render_scene(base->scene, &request->camera, &options);
}

static void
present_frame(MhRenderRequest *base, void *user_data) {
  FrameRequest *request = (FrameRequest *)base;
  MhMapView *self = user_data;
  if (request->image) {
    g_clear_pointer(&self->frame_node, gsk_render_node_unref);
    self->frame_node = create_render_node(g_steal_pointer(&request->image), request->scale_factor);
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
clear_frame(MhRenderRequest *base) {
  g_clear_pointer(&((FrameRequest *)base)->image, mh_image_free);
}

static bool
needs_final_frame(void *user_data) {
  const MhMapView *self = user_data;
  return !self->is_using_tool && (self->is_isometric || self->scene->land_cover.image ||
                                  gtk_widget_get_scale_factor(user_data) > 1);
}

static const MhRenderCallbacks RENDER_CALLBACKS = {
    .request_size = sizeof(FrameRequest),
    .final_delay_ms = FINAL_DELAY_MS,
    .is_interactive = true,
    .prepare = prepare_frame,
    .render = render_frame,
    .present = present_frame,
    .clear = clear_frame,
    .needs_final = needs_final_frame,
};

void
mh_map_view_queue_render(MhMapView *self) {
  if (self->scheduler)
    mh_render_scheduler_invalidate(self->scheduler);
}

static MhOverlay
create_overlay(MhMapView *self, cairo_t *cr) {
  return (MhOverlay){.cr = cr,
                     .widget = GTK_WIDGET(self),
                     .scene = self->scene,
                     .is_isometric = self->is_isometric,
                     .top_camera = compute_top_camera(self, 1),
                     .iso_camera =
                         self->is_isometric ? compute_iso_camera(self, 1) : (MhIsoCamera){}};
}

/* Clamps the offset so that the map stays in the view. */
static void
set_pan(MhMapView *self, double x, double y) {
  double limit =
      self->zoom *
      MAX(gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self))) / 2;
  self->pan_x = CLAMP(x, -limit, limit);
  self->pan_y = CLAMP(y, -limit, limit);
  mh_map_view_queue_render(self);
  g_signal_emit_by_name(self, "viewport-changed");
}

/* (`x`, `y`) is the fixed point, in pixels from the centre of the view. */
static void
zoom_about_point(MhMapView *self, double factor, double x, double y) {
  double max_zoom =
      self->min_pixel_size > 0
          ? fmax(self->zoom * compute_top_camera(self, 1).pixel_size / self->min_pixel_size, 4)
          : MAX_ZOOM;
  double zoom = CLAMP(self->zoom * factor, 1, max_zoom);
  double zoom_ratio = zoom / self->zoom;
  self->zoom = zoom;
  if (zoom == 1)
    set_pan(self, 0, 0);
  else
    set_pan(self, x + (self->pan_x - x) * zoom_ratio, y + (self->pan_y - y) * zoom_ratio);
}

static void
zoom_at_pointer(MhMapView *self, double factor) {
  if (self->is_using_tool)
    return;
  if (isnan(self->pointer_x))
    mh_map_view_zoom_by(self, factor);
  else
    zoom_about_point(self, factor, self->pointer_x - gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
                     self->pointer_y - gtk_widget_get_height(GTK_WIDGET(self)) / 2.0);
}

void
mh_map_view_zoom_by(MhMapView *self, double factor) {
  zoom_about_point(self, factor, 0, 0);
}

void
mh_map_view_zoom_to_fit(MhMapView *self) {
  zoom_about_point(self, 0, 0, 0);
}

static void
rotate_by_pixels(MhMapView *self, double pixels) {
  g_signal_emit_by_name(
      self, "rotation-changed",
      fmod(self->viewpoint.rotation + fmod(pixels * DEGREES_PER_PIXEL, 360) + 360, 360));
}

static double
get_monotonic_seconds(void) {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

MhPointerState
mh_map_view_unproject_point(MhMapView *self, double x, double y) {
  MhPointerState pointer = {.x = NAN,
                            .y = NAN,
                            .screen_y = y,
                            .pressure = 1,
                            .time = get_monotonic_seconds(),
                            .modifiers = 0};
  if (!self->scene || isnan(x))
    return pointer;
  if (!self->is_isometric) {
    MhTopCamera camera = compute_top_camera(self, 1);
    pointer.x = camera.x + (x - camera.width / 2.0) * camera.pixel_size;
    pointer.y = camera.y + (y - camera.height / 2.0) * camera.pixel_size;
    pointer.metres_per_pixel = camera.pixel_size;
    return pointer;
  }
  MhIsoCamera camera = compute_iso_camera(self, 1);
  MhHit hit = mh_iso_camera_pick_pixel(self->frozen_scene ? self->frozen_scene : self->scene,
                                       &camera, (int)x, (int)y);
  if (hit.kind == MH_HIT_NONE)
    hit = mh_iso_camera_unproject_pixel(self->scene, &camera, (float)x, (float)y,
                                        self->scene->colour_ramp_range.min);
  pointer.x = hit.x;
  pointer.y = hit.y;
  pointer.metres_per_pixel = 1 / camera.scale;
  return pointer;
}

/* `margin` is in pixels. */
static bool
is_inside_map(const MhMapView *self, MhPointerState pointer, double margin) {
  double tolerance = (margin + 0.01) * pointer.metres_per_pixel;
  return !isnan(pointer.x) && pointer.x >= -tolerance && pointer.y >= -tolerance &&
         pointer.x <= self->scene->extent_x + tolerance &&
         pointer.y <= self->scene->extent_y + tolerance;
}

/* Outside the block, a drag rotates the isometric view regardless of the tool. */
static bool
is_tool_available(const MhMapView *self, MhPointerState pointer) {
  return self->tool && !isnan(pointer.x) &&
         (!self->is_isometric || self->is_using_tool || is_inside_map(self, pointer, TOOL_MARGIN));
}

static void
emit_pointer_moved(MhMapView *self, MhPointerState pointer) {
  double x = NAN;
  double y = NAN;
  if (is_inside_map(self, pointer, 0)) {
    /* is_inside_map() accepts slightly negative coordinates, which would be displayed as -0.00. */
    x = pointer.x > 0 ? pointer.x : 0;
    y = pointer.y > 0 ? pointer.y : 0;
  }
  g_signal_emit_by_name(self, "pointer-moved", x, y);
}

void
mh_map_view_refresh_pointer(MhMapView *self) {
  if (!isnan(self->pointer_x))
    emit_pointer_moved(self, mh_map_view_unproject_point(self, self->pointer_x, self->pointer_y));
}

static void
motion_cb(MhMapView *self, double x, double y) {
  self->pointer_x = x;
  self->pointer_y = y;
  MhPointerState pointer = mh_map_view_unproject_point(self, x, y);
  emit_pointer_moved(self, pointer);
  if (!self->is_using_tool)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                    is_tool_available(self, pointer)
                                        ? self->tool->get_cursor_name(self->tool_data, &pointer)
                                        : "grab");
  if (self->tool)
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
leave_cb(MhMapView *self) {
  motion_cb(self, NAN, NAN);
}

/* Some mice report a pressure axis that is always 0, so the axis alone identifies no stylus. */
static bool
is_stylus_event(GdkEvent *event) {
  GdkDevice *device = gdk_event_get_device(event);
  return gdk_event_get_device_tool(event) ||
         (device && gdk_device_get_source(device) == GDK_SOURCE_PEN);
}

static MhPointerState
unproject_event(MhMapView *self, GdkEvent *event, double x, double y) {
  MhPointerState pointer = mh_map_view_unproject_point(self, x, y);
  double pressure = 1;
  if (is_stylus_event(event) && gdk_event_get_axis(event, GDK_AXIS_PRESSURE, &pressure))
    pointer.pressure = pressure;
  pointer.modifiers = gdk_event_get_modifier_state(event);
  GdkDeviceTool *device_tool = gdk_event_get_device_tool(event);
  if (device_tool && gdk_device_tool_get_tool_type(device_tool) == GDK_DEVICE_TOOL_TYPE_ERASER)
    pointer.modifiers |= GDK_CONTROL_MASK;
  return pointer;
}

static gboolean
tick_cb(GtkWidget *widget, GdkFrameClock *, gpointer) {
  MhMapView *self = MH_MAP_VIEW(widget);
  self->tool->tick(self->tool_data, get_monotonic_seconds());
  return G_SOURCE_CONTINUE;
}

/* Fixes the picking surface and the camera for one stroke. Otherwise terrain that rises under the
 * pointer would move the brush toward the viewer, and refitting the camera would move it away. */
static void
freeze_scene(MhMapView *self) {
  const MhScene *scene = self->scene;
  self->frozen_camera = compute_iso_camera(self, 1);
  const MhGrid *heights =
      mh_scene_select_level(scene,
                            fmaxf(1 / self->frozen_camera.scale,
                                  fmaxf(scene->extent_x, scene->extent_y) / FROZEN_RESOLUTION / 2))
          ->heights;
  g_auto(MhSurface) surface = {.heights = mh_grid_copy(heights),
                               .sea_level = scene->surface.sea_level};
  self->frozen_scene = mh_scene_new(&surface, 0);
  self->frozen_scene->extent_x = scene->extent_x;
  self->frozen_scene->extent_y = scene->extent_y;
}

static void
drag_begin_cb(MhMapView *self, double x, double y, GtkGestureDrag *gesture) {
  guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->drag_x = self->drag_y = 0;
  self->is_rotating = self->is_isometric && button != GDK_BUTTON_MIDDLE;
  MhPointerState pointer = unproject_event(
      self, gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture)), x, y);
  if (button != GDK_BUTTON_PRIMARY || !is_tool_available(self, pointer))
    return;
  if (self->is_isometric)
    freeze_scene(self);
  self->is_using_tool = self->tool->press(self->tool_data, &pointer);
  if (!self->is_using_tool)
    g_clear_pointer(&self->frozen_scene, mh_scene_unref);
  else if (self->tool->tick)
    self->tick_id = gtk_widget_add_tick_callback(GTK_WIDGET(self), tick_cb, nullptr, nullptr);
}

/* GTK coalesces the motion events of one frame; the earlier ones are in the event's history. */
static void
forward_drag_to_tool(MhMapView *self, GtkGestureDrag *gesture) {
  GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
  guint count = 0;
  g_autofree GdkTimeCoord *history = gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY
                                         ? gdk_event_get_history(event, &count)
                                         : nullptr;
  double x = 0;
  double y = 0;
  double surface_x = 0;
  double surface_y = 0;
  gtk_gesture_get_point(GTK_GESTURE(gesture),
                        gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)), &x,
                        &y);
  gdk_event_get_position(event, &surface_x, &surface_y);

  g_autofree MhPointerState *path = g_new(MhPointerState, count + 1);
  path[count] = unproject_event(self, event, x, y);
  for (guint i = 0; i < count; i++) {
    path[i] = unproject_event(self, event, history[i].axes[GDK_AXIS_X] + x - surface_x,
                              history[i].axes[GDK_AXIS_Y] + y - surface_y);
    path[i].time = path[count].time - (gdk_event_get_time(event) - history[i].time) / 1000.0;
    if (is_stylus_event(event) && history[i].flags & GDK_AXIS_FLAG_PRESSURE)
      path[i].pressure = history[i].axes[GDK_AXIS_PRESSURE];
  }
  self->tool->drag(self->tool_data, path, (int)count + 1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
drag_update_cb(MhMapView *self, double x, double y, GtkGestureDrag *gesture) {
  if (self->is_using_tool)
    forward_drag_to_tool(self, gesture);
  else if (self->is_rotating)
    rotate_by_pixels(self, x - self->drag_x);
  else
    set_pan(self, self->pan_x + x - self->drag_x, self->pan_y + y - self->drag_y);
  self->drag_x = x;
  self->drag_y = y;
}

static void
drag_end_cb(MhMapView *self) {
  if (self->tick_id)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick_id);
  self->tick_id = 0;
  if (self->is_using_tool)
    self->tool->release(self->tool_data);
  self->is_using_tool = false;
  if (self->frozen_scene) {
    g_clear_pointer(&self->frozen_scene, mh_scene_unref);
    mh_map_view_queue_render(self);
  }
}

static gboolean
scroll_cb(MhMapView *self, double, double dy, GtkEventControllerScroll *controller) {
  double clicks = mh_scroll_delta_to_clicks(controller, dy);
  zoom_at_pointer(self, pow(ZOOM_PER_CLICK, -clicks));
  return true;
}

static void
pinch_begin_cb(MhMapView *self) {
  self->pinch_scale = 1;
}

static void
pinch_cb(MhMapView *self, double scale) {
  zoom_at_pointer(self, scale / self->pinch_scale);
  self->pinch_scale = scale;
}

static gboolean
key_cb(MhMapView *self, guint key, guint, GdkModifierType modifiers) {
  int step_x = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int step_y = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  if ((step_x == 0 && step_y == 0) ||
      modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SHIFT_MASK))
    return false;
  if (self->is_isometric && self->zoom == 1)
    rotate_by_pixels(self, step_x * PIXELS_PER_KEY);
  else
    set_pan(self, self->pan_x - step_x * PIXELS_PER_KEY, self->pan_y - step_y * PIXELS_PER_KEY);
  return true;
}

static void
add_controllers(MhMapView *self) {
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "enter", G_CALLBACK(motion_cb), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);

  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));

  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(scroll_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), scroll);

  GtkGesture *pinch = gtk_gesture_zoom_new();
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(pinch_begin_cb), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(pinch_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(pinch));

  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

static void
snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MhMapView *self = MH_MAP_VIEW(widget);
  if (self->frame_node)
    gtk_snapshot_append_node(snapshot, self->frame_node);
  if (!self->scene || (!self->tool && !self->has_decorations))
    return;
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                    (float)gtk_widget_get_height(widget)));
  MhOverlay overlay = create_overlay(self, cr);
  MhPointerState pointer = mh_map_view_unproject_point(self, self->pointer_x, self->pointer_y);
  if (!is_tool_available(self, pointer))
    pointer.x = pointer.y = NAN;
  if (self->tool)
    self->tool->draw(self->tool_data, &overlay, &pointer);
  if (self->has_decorations)
    mh_overlay_draw_decorations(&overlay);
  cairo_destroy(cr);
}

static void
size_allocate(GtkWidget *widget, int, int, int) {
  mh_map_view_queue_render(MH_MAP_VIEW(widget));
}

static void
set_property(GObject *object, guint, const GValue *value, GParamSpec *) {
  MH_MAP_VIEW(object)->is_isometric = g_value_get_boolean(value);
}

static void
dispose(GObject *object) {
  MhMapView *self = MH_MAP_VIEW(object);
  g_clear_pointer(&self->scheduler, mh_render_scheduler_free);
  g_clear_pointer(&self->scene, mh_scene_unref);
  g_clear_pointer(&self->detail_scene, mh_scene_unref);
  g_clear_pointer(&self->frozen_scene, mh_scene_unref);
  self->tool = nullptr;
  self->is_using_tool = false;
  g_clear_pointer(&self->frame_node, gsk_render_node_unref);
  G_OBJECT_CLASS(mh_map_view_parent_class)->dispose(object);
}

static void
mh_map_view_class_init(MhMapViewClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  widget_class->snapshot = snapshot;
  widget_class->size_allocate = size_allocate;
  gtk_widget_class_set_css_name(widget_class, "mapview");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_object_class_install_property(
      object_class, PROP_ISOMETRIC,
      g_param_spec_boolean("isometric", nullptr, nullptr, false,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  g_signal_new("pointer-moved", MH_TYPE_MAP_VIEW, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("viewport-changed", MH_TYPE_MAP_VIEW, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
               nullptr, G_TYPE_NONE, 0);
  g_signal_new("rotation-changed", MH_TYPE_MAP_VIEW, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
               nullptr, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void
mh_map_view_init(MhMapView *self) {
  self->scheduler = mh_render_scheduler_new(&RENDER_CALLBACKS, self);
  self->zoom = 1;
  self->pointer_x = self->pointer_y = NAN;
  self->viewpoint = mh_viewpoint_get_default();
  g_object_set(self, "focusable", true, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", true, "vexpand",
               true, nullptr);
  g_signal_connect_after(self, "map", G_CALLBACK(mh_map_view_queue_render), nullptr);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(mh_map_view_queue_render), nullptr);
  add_controllers(self);
}

void
mh_map_view_set_scene(MhMapView *self, const MhScene *scene) {
  g_clear_pointer(&self->scene, mh_scene_unref);
  self->scene = mh_scene_ref(scene);
  mh_map_view_queue_render(self);
}

void
mh_map_view_set_detail_scene(MhMapView *self, const MhScene *detail_scene, double x, double y) {
  g_clear_pointer(&self->detail_scene, mh_scene_unref);
  self->detail_scene = detail_scene ? mh_scene_ref(detail_scene) : nullptr;
  self->detail_x = x;
  self->detail_y = y;
  mh_map_view_queue_render(self);
}

void
mh_map_view_set_min_pixel_size(MhMapView *self, double pixel_size) {
  self->min_pixel_size = pixel_size;
}

void
mh_map_view_set_viewpoint(MhMapView *self, const MhViewpoint *viewpoint) {
  if (viewpoint->rotation == self->viewpoint.rotation &&
      mh_values_equal(viewpoint->exaggeration, self->viewpoint.exaggeration))
    return;
  self->viewpoint = *viewpoint;
  mh_map_view_queue_render(self);
}

void
mh_map_view_set_tool(MhMapView *self, const MhViewTool *tool, void *data) {
  self->tool = tool;
  self->tool_data = data;
}

void
mh_map_view_set_decorations_visible(MhMapView *self, bool is_visible) {
  self->has_decorations = is_visible;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
mh_map_view_project_point(MhMapView *self, double *x, double *y) {
  MhOverlay overlay = create_overlay(self, nullptr);
  mh_overlay_project_point(&overlay, x, y);
}

bool
mh_map_view_has_frame(MhMapView *self) {
  return self->frame_node != nullptr;
}

bool
mh_map_view_is_busy(MhMapView *self) {
  return self->scheduler && mh_render_scheduler_is_busy(self->scheduler);
}
