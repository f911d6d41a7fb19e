#include "app/views/perspective-view.h"

#include "app/common/resources.h"
#include "app/common/scroll-delta.h"
#include "app/views/gl-renderer.h"
#include "app/widgets/image-view.h"
#include "base/i18n.h"
#include "editor/render-scheduler.h"
#include "render/camera/map-box.h"
#include "render/camera/navigation.h"
#include "render/renderer.h"

/* Idle time before the final render. */
constexpr int FINAL_DELAY_MS = 200;

/* Cells along the longer side of the ROAM grid. */
constexpr int ROAM_CELL_COUNT = 1024;
constexpr int MAX_TRIANGLE_COUNT = 100000;

/* Pixels. ROAM's error bound is about twice the actual error. */
constexpr float ERROR_TOLERANCE = 2.5F;

/* Texels along the longer side of the terrain texture. */
constexpr int DRAFT_TEXTURE_SIZE = 1024;
constexpr int FINAL_TEXTURE_SIZE = 2048;

constexpr double DEGREES_PER_PIXEL = 0.25;
constexpr double DEGREES_PER_SECOND = 60;

/* Fractions of the focus distance. */
constexpr double DOLLY_FRACTION_PER_CLICK = 0.15;
constexpr double MOVE_FRACTION_PER_SECOND = 0.5;

/* Limits the movement after a slow frame. */
constexpr double MAX_TICK_SECONDS = 0.1;

/* OpenGL, or ray casting where that is unavailable. */
typedef struct {
  MhRenderCallbacks render_callbacks;
  /* Called when the camera has moved or the view has been resized. */
  void (*update_camera)(MhPerspectiveView *self);
} Backend;

typedef struct {
  MhGlRenderer *renderer;
  MhRoam *roam;               /* nullptr until the first draft has finished. */
  MhGlSceneUniforms uniforms; /* Its texture is nullptr once uploaded. */
  float exaggeration;         /* The value that `roam` was built with. */
  gint64 frame_time;          /* Microseconds. */
  int triangle_count;
  bool has_converged;
} GlState;

struct _MhPerspectiveView {
  AdwBin parent_instance;
  GtkWidget *viewport;
  GtkGLArea *gl_area;
  MhImageView *image_view;
  GtkToggleButton *wireframe_button;
  GtkLabel *triangle_count_label;

  MhDocument *document;
  const Backend *backend;       /* nullptr unless realized. */
  MhRenderScheduler *scheduler; /* nullptr unless realized. */
  GlState gl;                   /* Zeroed unless the back end is OpenGL. */

  guint tick_id;
  gint64 tick_time;         /* Microseconds. */
  guint pressed_directions; /* A bit for each Direction. */
  double drag_x, drag_y;    /* Offset of the current drag at its last update, in pixels. */
  double focus_distance;    /* At the start of the drag, in metres. */
};

G_DEFINE_FINAL_TYPE(MhPerspectiveView, mh_perspective_view, ADW_TYPE_BIN)

static void ensure_tick_callback(MhPerspectiveView *self);

static void
queue_render(MhPerspectiveView *self) {
  if (self->scheduler)
    mh_render_scheduler_invalidate(self->scheduler);
}

static void
update_camera(MhPerspectiveView *self) {
  if (self->backend)
    self->backend->update_camera(self);
}

/* Returns nullptr if there is no scene or the view is not on screen. */
static const MhScene *
get_visible_scene(MhPerspectiveView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  return self->document && gtk_widget_get_mapped(widget) && gtk_widget_get_width(widget) >= 2
             ? mh_document_get_scene(self->document)
             : nullptr;
}

static MhRenderOptions
get_render_options(const MhRenderRequest *request) {
  return (MhRenderOptions){.shade_func = mh_shade_with_reference_image,
                           .has_trees = request->is_final && !request->scene->reference_image,
                           .has_atmosphere = true,
                           .is_preemptible = request->is_final,
                           .progress = request->progress,
                           .is_draft = !request->is_final};
}

/* Ray-casting back end: the worker renders each frame, a draft at half resolution. */

typedef struct {
  MhRenderRequest base;
  MhViewpoint viewpoint;
  int width, height;
  MhImage *image;
} RayCastRequest;

static const MhScene *
prepare_ray_cast(MhRenderRequest *base, void *user_data) {
  RayCastRequest *request = (RayCastRequest *)base;
  MhPerspectiveView *self = user_data;
  const MhScene *scene = get_visible_scene(self);
  if (!scene)
    return nullptr;
  double scale = base->is_final ? gtk_widget_get_scale_factor(user_data) : 0.5;
  request->viewpoint = *mh_document_get_viewpoint(self->document);
  request->width = (int)ceil(gtk_widget_get_width(user_data) * scale);
  request->height = (int)ceil(gtk_widget_get_height(user_data) * scale);
  return scene;
}

static void
render_ray_cast(MhRenderRequest *base) {
  RayCastRequest *request = (RayCastRequest *)base;
  MhCamera camera = mh_create_camera(base->scene, MH_VIEW_PERSPECTIVE, &request->viewpoint,
                                     request->width, request->height);
  MhRenderOptions options = get_render_options(base);
  options.supersample = base->is_final;
  request->image = mh_render_scene(base->scene, &camera, &options);
}

static void
present_ray_cast(MhRenderRequest *base, void *user_data) {
  RayCastRequest *request = (RayCastRequest *)base;
  MhPerspectiveView *self = user_data;
  if (request->image)
    mh_image_view_set_image(self->image_view, g_steal_pointer(&request->image), MH_IMAGE_FIT_COVER);
}

static void
clear_ray_cast(MhRenderRequest *base) {
  g_clear_pointer(&((RayCastRequest *)base)->image, mh_image_free);
}

static const Backend RAY_CAST_BACKEND = {
    .render_callbacks = {.request_size = sizeof(RayCastRequest),
                         .final_delay_ms = FINAL_DELAY_MS,
                         .prepare = prepare_ray_cast,
                         .render = render_ray_cast,
                         .present = present_ray_cast,
                         .clear = clear_ray_cast},
    .update_camera = queue_render,
};

/* OpenGL back end: the worker renders the terrain texture and, for a draft, the ROAM error bounds.
 * Neither depends on the camera. */

typedef struct {
  MhRenderRequest base;
  MhGlSceneUniforms uniforms;
  float exaggeration;
  MhGrid *top_heights;
  MhRoamErrors *errors;
} GlRequest;

static const MhScene *
prepare_gl_scene(MhRenderRequest *, void *user_data) {
  return get_visible_scene(user_data);
}

/* Returns the terrain or water surface, whichever is higher, on the ROAM grid. */
static MhGrid *
compute_top_heights(const MhScene *scene) {
  MhGrid *top_heights = mh_grid_new(
      mh_grid_geometry_from_extent(scene->extent_x, scene->extent_y, ROAM_CELL_COUNT + 1));
  const MhGridGeometry *geometry = &top_heights->geometry;
  const MhGrid *heights = mh_scene_select_level(scene, geometry->cell_size)->heights;
  for (int row = 0; row < geometry->row_count; row++)
    for (int column = 0; column < geometry->column_count; column++) {
      float x = mh_grid_geometry_get_x(geometry, column);
      float y = mh_grid_geometry_get_y(geometry, row);
      mh_grid_get_row(top_heights, row)[column] =
          mh_max(mh_grid_sample_at_world(heights, x, y),
                 mh_surface_sample_water_at_world(&scene->surface, x, y));
    }
  return top_heights;
}

static void
render_gl_scene(MhRenderRequest *base) {
  GlRequest *request = (GlRequest *)base;
  const MhScene *scene = base->scene;
  MhGridGeometry geometry = mh_grid_geometry_from_extent(
      scene->extent_x, scene->extent_y, base->is_final ? FINAL_TEXTURE_SIZE : DRAFT_TEXTURE_SIZE);
  MhCamera camera =
      mh_create_camera(scene, MH_VIEW_TOP, nullptr, geometry.column_count, geometry.row_count);
  camera.top.pixel_size = geometry.cell_size;
  MhRenderOptions options = get_render_options(base);
  float exaggeration = scene->exaggeration;
  request->exaggeration = exaggeration;
  request->uniforms = (MhGlSceneUniforms){
      .texture = mh_render_scene(scene, &camera, &options),
      .atmosphere = mh_compute_atmosphere(scene),
      .extent_x = scene->extent_x,
      .extent_y = scene->extent_y,
      .base_height = mh_scene_get_box_base_height(scene, exaggeration) * exaggeration,
      .sea_level =
          mh_scene_has_ocean(scene) ? scene->surface.sea_level * exaggeration : MH_NO_SEA_LEVEL,
      .ocean_colour = mh_compute_flat_colour(scene, mh_scene_get_ocean_bed_height(scene),
                                             scene->surface.sea_level),
  };
  if (!base->is_final)
    request->top_heights = compute_top_heights(scene);
}

static void
compute_roam_errors(MhRenderRequest *base) {
  GlRequest *request = (GlRequest *)base;
  g_autoptr(MhGrid) top_heights = g_steal_pointer(&request->top_heights);
  if (top_heights)
    request->errors = mh_roam_errors_new(top_heights, ROAM_CELL_COUNT, request->exaggeration);
}

static void
update_gl_camera(MhPerspectiveView *self) {
  self->gl.has_converged = false;
  ensure_tick_callback(self);
}

static void
present_gl_scene(MhRenderRequest *base, void *user_data) {
  GlRequest *request = (GlRequest *)base;
  GlState *gl = &((MhPerspectiveView *)user_data)->gl;
  if (!request->uniforms.texture)
    return;
  g_clear_pointer(&gl->uniforms.texture, mh_image_free);
  gl->uniforms = request->uniforms;
  request->uniforms.texture = nullptr;
  gl->exaggeration = request->exaggeration;
  if (request->errors && gl->roam)
    mh_roam_set_errors(gl->roam, g_steal_pointer(&request->errors));
  else if (request->errors)
    gl->roam = mh_roam_new(g_steal_pointer(&request->errors));
  update_gl_camera(user_data);
}

static void
clear_gl_scene(MhRenderRequest *base) {
  GlRequest *request = (GlRequest *)base;
  g_clear_pointer(&request->uniforms.texture, mh_image_free);
  g_clear_pointer(&request->errors, mh_roam_errors_free);
}

static const Backend GL_BACKEND = {
    .render_callbacks = {.request_size = sizeof(GlRequest),
                         .final_delay_ms = FINAL_DELAY_MS,
                         .prepare = prepare_gl_scene,
                         .render = render_gl_scene,
                         .post_process = compute_roam_errors,
                         .present = present_gl_scene,
                         .clear = clear_gl_scene},
    .update_camera = update_gl_camera,
};

static gboolean
render_cb(MhPerspectiveView *self) {
  GlState *gl = &self->gl;
  if (!gl->roam || !self->document)
    return false;
  if (gl->uniforms.texture)
    mh_gl_renderer_set_scene_uniforms(gl->renderer, &gl->uniforms);
  g_clear_pointer(&gl->uniforms.texture, mh_image_free);
  GtkWidget *area = GTK_WIDGET(self->gl_area);
  MhProjection projection = mh_compute_perspective_projection(
      mh_document_get_scene(self->document), mh_document_get_viewpoint(self->document),
      gtk_widget_get_width(area), gtk_widget_get_height(area));
  projection.exaggeration = gl->exaggeration;
  MhLodView lod_view = {
      .eye = {projection.x, projection.y, projection.z * projection.exaggeration},
      .forward = {projection.forward.east, projection.forward.south, projection.forward.up},
      .focal_length = projection.scale,
      .half_diagonal = mh_hypot(projection.centre_x, projection.centre_y),
      .error_tolerance = ERROR_TOLERANCE,
      .max_triangles = MAX_TRIANGLE_COUNT,
  };
  /* The first frame has no previous mesh to morph from, so it completes the morph at once. */
  bool is_first_frame = gl->triangle_count == 0;
  if (is_first_frame)
    mh_roam_update(gl->roam, &lod_view, 0);
  gint64 now = g_get_monotonic_time();
  const MhRoamMesh *mesh = mh_roam_update(
      gl->roam, &lod_view,
      is_first_frame ? MH_MORPH_DURATION : (float)(now - gl->frame_time) / G_USEC_PER_SEC);
  gl->frame_time = now;
  gl->triangle_count = mesh->triangle_count;
  gl->has_converged = mesh->has_converged;
  mh_gl_renderer_draw_mesh(gl->renderer, &projection, mesh,
                           gtk_toggle_button_get_active(self->wireframe_button));
  return true;
}

static void
realize_cb(MhPerspectiveView *self, GtkGLArea *area) {
  gtk_gl_area_make_current(area);
  g_autoptr(GError) error = nullptr;
  if (!gtk_gl_area_get_error(area))
    self->gl.renderer =
        mh_gl_renderer_new(gdk_gl_context_get_use_es(gtk_gl_area_get_context(area)), &error);
  if (error)
    g_message("OpenGL: %s", error->message);
  bool has_gl = self->gl.renderer != nullptr;
  self->backend = has_gl ? &GL_BACKEND : &RAY_CAST_BACKEND;
  self->scheduler = mh_render_scheduler_new(&self->backend->render_callbacks, self);
  gtk_widget_set_opacity(GTK_WIDGET(area), has_gl);
  gtk_widget_set_visible(GTK_WIDGET(self->wireframe_button), has_gl);
}

static void
unrealize_cb(MhPerspectiveView *self, GtkGLArea *area) {
  gtk_gl_area_make_current(area);
  self->backend = nullptr;
  g_clear_pointer(&self->scheduler, mh_render_scheduler_free);
  g_clear_pointer(&self->gl.renderer, mh_gl_renderer_free);
  g_clear_pointer(&self->gl.roam, mh_roam_free);
  g_clear_pointer(&self->gl.uniforms.texture, mh_image_free);
  self->gl = (GlState){};
}

/* Navigation. Speeds are proportional to the focus distance. */

typedef enum {
  FORWARD,
  BACK,
  LEFT,
  RIGHT,
  TURN_LEFT,
  TURN_RIGHT,
  UP,
  DOWN,
  DIRECTION_COUNT
} Direction;

static const guint DIRECTION_KEYS[DIRECTION_COUNT][2] = {
    [FORWARD] = {GDK_KEY_w, GDK_KEY_Up},
    [BACK] = {GDK_KEY_s, GDK_KEY_Down},
    [LEFT] = {GDK_KEY_a},
    [RIGHT] = {GDK_KEY_d},
    [TURN_LEFT] = {GDK_KEY_Left},
    [TURN_RIGHT] = {GDK_KEY_Right},
    [UP] = {GDK_KEY_e, GDK_KEY_Page_Up},
    [DOWN] = {GDK_KEY_q, GDK_KEY_Page_Down},
};

static double
compute_focus_distance(const MhPerspectiveView *self) {
  const MhScene *scene = mh_document_get_scene(self->document);
  return scene ? mh_compute_focus_distance(mh_document_get_viewpoint(self->document), scene) : 0;
}

static void
move_camera(MhPerspectiveView *self, double pivot_distance, double azimuth_delta,
            double pitch_delta, MhCameraMove move) {
  const MhScene *scene = mh_document_get_scene(self->document);
  if (!scene)
    return;
  MhViewpoint orbited = mh_orbit_viewpoint(mh_document_get_viewpoint(self->document), scene,
                                           pivot_distance, azimuth_delta, pitch_delta);
  MhViewpoint moved = mh_move_viewpoint(&orbited, scene, move);
  mh_document_set_viewpoint(self->document, &moved);
}

/* Returns 1, 0 or -1. */
static int
get_axis_input(const MhPerspectiveView *self, Direction positive, Direction negative) {
  return (int)(self->pressed_directions >> positive & 1) -
         (int)(self->pressed_directions >> negative & 1);
}

static void
apply_pressed_keys(MhPerspectiveView *self, double seconds) {
  if (!self->pressed_directions)
    return;
  const MhScene *scene = mh_document_get_scene(self->document);
  double distance = MOVE_FRACTION_PER_SECOND * seconds *
                    fmax(compute_focus_distance(self), scene ? 0.05 * scene->extent_x : 0);
  move_camera(self, 0, DEGREES_PER_SECOND * seconds * get_axis_input(self, TURN_RIGHT, TURN_LEFT),
              0,
              (MhCameraMove){.right = distance * get_axis_input(self, RIGHT, LEFT),
                             .up = distance * get_axis_input(self, UP, DOWN) / 2,
                             .level_forward = distance * get_axis_input(self, FORWARD, BACK)});
}

static gboolean
tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer) {
  MhPerspectiveView *self = MH_PERSPECTIVE_VIEW(widget);
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  apply_pressed_keys(self,
                     fmin((double)(now - self->tick_time) / G_USEC_PER_SEC, MAX_TICK_SECONDS));
  self->tick_time = now;
  bool is_morphing = self->gl.roam && !self->gl.has_converged && gtk_widget_get_mapped(widget);
  if (is_morphing)
    gtk_gl_area_queue_render(self->gl_area);
  g_autofree char *text = g_strdup_printf(_("%d triangles"), self->gl.triangle_count);
  gtk_label_set_text(self->triangle_count_label, text);
  if (is_morphing || self->pressed_directions)
    return G_SOURCE_CONTINUE;
  self->tick_id = 0;
  return G_SOURCE_REMOVE;
}

/* Requests frames until no key is pressed and the mesh has converged. */
static void
ensure_tick_callback(MhPerspectiveView *self) {
  if (self->tick_id || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  self->tick_time = self->gl.frame_time = g_get_monotonic_time();
  self->tick_id = gtk_widget_add_tick_callback(GTK_WIDGET(self), tick_cb, nullptr, nullptr);
}

static guint
get_direction_bit(guint key) {
  for (int direction = 0; direction < DIRECTION_COUNT; direction++)
    if (DIRECTION_KEYS[direction][0] == gdk_keyval_to_lower(key) ||
        (key && DIRECTION_KEYS[direction][1] == key))
      return 1U << direction;
  return 0;
}

static gboolean
key_pressed_cb(MhPerspectiveView *self, guint key, guint, GdkModifierType modifiers) {
  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || !get_direction_bit(key))
    return false;
  self->pressed_directions |= get_direction_bit(key);
  ensure_tick_callback(self);
  return true;
}

static void
key_released_cb(MhPerspectiveView *self, guint key) {
  self->pressed_directions &= ~get_direction_bit(key);
}

static void
focus_leave_cb(MhPerspectiveView *self) {
  self->pressed_directions = 0;
}

static void
drag_begin_cb(MhPerspectiveView *self) {
  gtk_widget_grab_focus(self->viewport);
  self->drag_x = self->drag_y = 0;
  self->focus_distance = compute_focus_distance(self);
}

static void
drag_update_cb(MhPerspectiveView *self, double x, double y, GtkGestureSingle *gesture) {
  double delta_x = x - self->drag_x;
  double delta_y = y - self->drag_y;
  double metres_per_pixel = self->focus_distance / gtk_widget_get_width(self->viewport);
  guint button = gtk_gesture_single_get_current_button(gesture);
  self->drag_x = x;
  self->drag_y = y;
  if (button == GDK_BUTTON_MIDDLE ||
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_SHIFT_MASK)
    move_camera(self, 0, 0, 0,
                (MhCameraMove){.right = -delta_x * metres_per_pixel,
                               .level_forward = 2 * delta_y * metres_per_pixel});
  else
    move_camera(self, button == GDK_BUTTON_PRIMARY ? self->focus_distance : 0,
                DEGREES_PER_PIXEL * delta_x, DEGREES_PER_PIXEL * delta_y, (MhCameraMove){});
}

static gboolean
scroll_cb(MhPerspectiveView *self, double, double dy, GtkEventControllerScroll *controller) {
  double clicks = mh_scroll_delta_to_clicks(controller, dy);
  move_camera(
      self, 0, 0, 0,
      (MhCameraMove){.forward = -DOLLY_FRACTION_PER_CLICK * clicks * compute_focus_distance(self)});
  return true;
}

static void
add_controllers(MhPerspectiveView *self) {
  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
  gtk_widget_add_controller(self->viewport, GTK_EVENT_CONTROLLER(drag));

  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(scroll_cb), self);
  gtk_widget_add_controller(self->viewport, scroll);

  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed_cb), self);
  g_signal_connect_swapped(keys, "key-released", G_CALLBACK(key_released_cb), self);
  gtk_widget_add_controller(self->viewport, keys);

  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(focus_leave_cb), self);
  gtk_widget_add_controller(self->viewport, focus);
}

static void
reset_camera_cb(MhPerspectiveView *self) {
  MhViewpoint viewpoint = mh_viewpoint_get_default();
  viewpoint.rotation = mh_document_get_viewpoint(self->document)->rotation;
  viewpoint.exaggeration = mh_document_get_viewpoint(self->document)->exaggeration;
  mh_document_set_viewpoint(self->document, &viewpoint);
}

static void
size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MhPerspectiveView *self = MH_PERSPECTIVE_VIEW(widget);
  bool is_resized = width != gtk_widget_get_width(self->viewport) ||
                    height != gtk_widget_get_height(self->viewport);
  GtkWidget *child = adw_bin_get_child(ADW_BIN(self));
  gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, nullptr, nullptr, nullptr, nullptr);
  gtk_widget_allocate(child, width, height, baseline, nullptr);
  /* A view that has just been mapped had no width until now, so its render was postponed. */
  if (self->scheduler && mh_render_scheduler_is_postponed(self->scheduler))
    queue_render(self);
  else if (is_resized)
    update_camera(self);
}

static void
dispose(GObject *object) {
  MhPerspectiveView *self = MH_PERSPECTIVE_VIEW(object);
  g_clear_pointer(&self->scheduler, mh_render_scheduler_free);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(mh_perspective_view_parent_class)->dispose(object);
}

static void
mh_perspective_view_class_init(MhPerspectiveViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  widget_class->size_allocate = size_allocate;
  g_type_ensure(MH_TYPE_IMAGE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MH_RESOURCE_PREFIX "perspective-view.ui");
  gtk_widget_class_bind_template_child(widget_class, MhPerspectiveView, viewport);
  gtk_widget_class_bind_template_child(widget_class, MhPerspectiveView, gl_area);
  gtk_widget_class_bind_template_child(widget_class, MhPerspectiveView, image_view);
  gtk_widget_class_bind_template_child(widget_class, MhPerspectiveView, wireframe_button);
  gtk_widget_class_bind_template_child(widget_class, MhPerspectiveView, triangle_count_label);
  gtk_widget_class_bind_template_callback(widget_class, render_cb);
  gtk_widget_class_bind_template_callback(widget_class, realize_cb);
  gtk_widget_class_bind_template_callback(widget_class, unrealize_cb);
  gtk_widget_class_bind_template_callback(widget_class, update_camera);
  gtk_widget_class_bind_template_callback(widget_class, reset_camera_cb);
}

static void
mh_perspective_view_init(MhPerspectiveView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_layout_manager(GTK_WIDGET(self), nullptr);
  g_signal_connect_after(self, "map", G_CALLBACK(queue_render), nullptr);
  add_controllers(self);
}

void
mh_perspective_view_bind_document(MhPerspectiveView *self, MhDocument *document) {
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "scene-replaced", G_CALLBACK(queue_render), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "scene-updated", G_CALLBACK(queue_render), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "changed", G_CALLBACK(update_camera), self, G_CONNECT_SWAPPED);
}

int
mh_perspective_view_get_triangle_count(MhPerspectiveView *self) {
  return self->gl.triangle_count;
}

bool
mh_perspective_view_is_busy(MhPerspectiveView *self) {
  return self->tick_id || (self->scheduler && mh_render_scheduler_is_busy(self->scheduler));
}
