#include "app/widgets/thumbnail-grid.h"

#include "app/common/image-surface.h"
#include "editor/task.h"
#include "render/camera/top.h"
#include "render/renderer.h"
#include "render/scene/sculpt-scene.h"
#include "terrain/generate/generator.h"
#include "terrain/sculpt/layer-resample.h"

constexpr int DEFAULT_COLUMN_COUNT = 3;

/* The terrain resolution at a scale factor of 1. */
constexpr int THUMBNAIL_RESOLUTION = 257;

typedef struct {
  GtkWidget *area, *label;
  cairo_surface_t *surface;  /* May be nullptr. */
  MhProject *queued_project; /* May be nullptr. */
} Item;

struct _MhThumbnailGrid {
  AdwBin parent_instance;
  GtkFlowBox *box;
  int item_count, width, height;
  bool is_isometric;
  Item *items;
  MhSculptCache *sculpt_cache;
  MhProgress *progress; /* Of the one running task, so that thumbnails appear in order. */
};

typedef struct {
  MhTask task;
  int index, width, height, scale_factor;
  bool is_isometric;
  MhProject *project;
  MhSculptCache *sculpt_cache; /* Borrowed from the grid, which owns the task. */
  MhImage *image;
} ThumbnailTask;

G_DEFINE_FINAL_TYPE(MhThumbnailGrid, mh_thumbnail_grid, ADW_TYPE_BIN)

static void
render_thumbnail(MhTask *task) {
  ThumbnailTask *thumbnail = (ThumbnailTask *)task;
  const MhProject *project = thumbnail->project;
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(project->spec);
  spec->resolution =
      MIN(spec->resolution, (THUMBNAIL_RESOLUTION - 1) * MIN(thumbnail->scale_factor, 2) + 1);
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
  g_autoptr(MhSculptLayer) sculpt_layer =
      mh_sculpt_cache_resample_layer(thumbnail->sculpt_cache, project->edit_state.sculpt_layer,
                                     &terrain->surface.heights->geometry);
  g_autoptr(MhSculptScene) sculpt_scene =
      mh_sculpt_scene_new(terrain, sculpt_layer, &project->edit_state.appearance, false);
  int width = thumbnail->width * thumbnail->scale_factor;
  int height = thumbnail->height * thumbnail->scale_factor;
  MhCamera camera = mh_create_camera(sculpt_scene->scene,
                                     thumbnail->is_isometric ? MH_VIEW_ISOMETRIC : MH_VIEW_TOP,
                                     &project->viewpoint, width, height);
  thumbnail->image = mh_render_scene(
      sculpt_scene->scene, &camera,
      &(MhRenderOptions){.shade_func = mh_shade_lit, .supersample = thumbnail->is_isometric});
}

static void start_next_task(MhThumbnailGrid *self);

static void
finish_thumbnail(MhTask *task, gpointer owner) {
  MhThumbnailGrid *self = owner;
  ThumbnailTask *thumbnail = (ThumbnailTask *)task;
  if (task->error)
    return;
  Item *item = &self->items[thumbnail->index];
  g_clear_pointer(&item->surface, cairo_surface_destroy);
  item->surface =
      mh_cairo_surface_new_for_image(g_steal_pointer(&thumbnail->image), thumbnail->scale_factor);
  gtk_widget_queue_draw(item->area);
  g_clear_pointer(&self->progress, mh_progress_unref);
  start_next_task(self);
}

static void
clear_thumbnail_task(MhTask *task) {
  mh_project_free(((ThumbnailTask *)task)->project);
  g_clear_pointer(&((ThumbnailTask *)task)->image, mh_image_free);
}

static void
start_next_task(MhThumbnailGrid *self) {
  for (int i = 0; !self->progress && i < self->item_count; i++)
    if (self->items[i].queued_project) {
      ThumbnailTask thumbnail = {.task = {.run = render_thumbnail,
                                          .finish = finish_thumbnail,
                                          .clear = clear_thumbnail_task},
                                 .index = i,
                                 .width = self->width,
                                 .height = self->height,
                                 .scale_factor = gtk_widget_get_scale_factor(GTK_WIDGET(self)),
                                 .is_isometric = self->is_isometric,
                                 .sculpt_cache = self->sculpt_cache,
                                 .project = g_steal_pointer(&self->items[i].queued_project)};
      self->progress = mh_task_start(self, &thumbnail.task, sizeof thumbnail);
    }
}

void
mh_thumbnail_grid_set_item(MhThumbnailGrid *self, int index, const char *label,
                           const MhProject *project) {
  Item *item = &self->items[index];
  gtk_label_set_text(GTK_LABEL(item->label), label);
  gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_flow_box_get_child_at_index(self->box, index)),
                                 GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_clear_pointer(&item->queued_project, mh_project_free);
  item->queued_project = mh_project_copy(project);
  start_next_task(self);
}

void
mh_thumbnail_grid_set_column_count(MhThumbnailGrid *self, int column_count) {
  g_object_set(self->box, "min-children-per-line", column_count, "max-children-per-line",
               column_count, nullptr);
}

int
mh_thumbnail_grid_get_selected_index(MhThumbnailGrid *self) {
  g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->box);
  return selected ? gtk_flow_box_child_get_index(selected->data) : 0;
}

static void
draw_cb(GtkDrawingArea *, cairo_t *cr, int, int, gpointer user_data) {
  const Item *item = user_data;
  if (item->surface) {
    cairo_set_source_surface(cr, item->surface, 0, 0);
    cairo_paint(cr);
  }
}

static void
activated_cb(MhThumbnailGrid *self) {
  g_signal_emit_by_name(self, "activated");
}

static void
selection_changed_cb(MhThumbnailGrid *self) {
  g_autoptr(GList) selected_children = gtk_flow_box_get_selected_children(self->box);
  if (selected_children)
    g_signal_emit_by_name(self, "selected");
}

/* A task holds a reference to the grid, so closing the window would not otherwise cancel it. */
static void
unroot(GtkWidget *widget) {
  g_clear_pointer(&MH_THUMBNAIL_GRID(widget)->progress, mh_task_cancel_and_unref);
  GTK_WIDGET_CLASS(mh_thumbnail_grid_parent_class)->unroot(widget);
}

static void
finalize(GObject *object) {
  MhThumbnailGrid *self = MH_THUMBNAIL_GRID(object);
  for (int i = 0; i < self->item_count; i++) {
    g_clear_pointer(&self->items[i].surface, cairo_surface_destroy);
    g_clear_pointer(&self->items[i].queued_project, mh_project_free);
  }
  g_free(self->items);
  mh_sculpt_cache_unref(self->sculpt_cache);
  G_OBJECT_CLASS(mh_thumbnail_grid_parent_class)->finalize(object);
}

static void
mh_thumbnail_grid_class_init(MhThumbnailGridClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  GTK_WIDGET_CLASS(klass)->unroot = unroot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "thumbnailgrid");
  g_signal_new("activated", MH_TYPE_THUMBNAIL_GRID, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 0);
  g_signal_new("selected", MH_TYPE_THUMBNAIL_GRID, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 0);
}

static void
mh_thumbnail_grid_init(MhThumbnailGrid *self) {
  self->sculpt_cache = mh_sculpt_cache_new();
  self->box =
      g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_BROWSE, "homogeneous", true,
                   "activate-on-single-click", false, "valign", GTK_ALIGN_START, nullptr);
  mh_thumbnail_grid_set_column_count(self, DEFAULT_COLUMN_COUNT);
  g_signal_connect_swapped(self->box, "child-activated", G_CALLBACK(activated_cb), self);
  g_signal_connect_swapped(self->box, "selected-children-changed", G_CALLBACK(selection_changed_cb),
                           self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->box));
}

MhThumbnailGrid *
mh_thumbnail_grid_new(int item_count, int width, int height, bool is_isometric) {

  MhThumbnailGrid *self = g_object_new(MH_TYPE_THUMBNAIL_GRID, nullptr);
  self->items = g_new0(Item, item_count);
  self->item_count = item_count;
  self->width = width;
  self->height = height;
  self->is_isometric = is_isometric;
  for (Item *item = self->items; item < self->items + item_count; item++) {
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    item->area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height",
                              height, "halign", GTK_ALIGN_CENTER, nullptr);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(item->area), draw_cb, item, nullptr);
    item->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                               1, nullptr);
    gtk_box_append(GTK_BOX(cell), item->area);
    gtk_box_append(GTK_BOX(cell), item->label);
    gtk_flow_box_append(self->box, cell);
  }
  gtk_flow_box_select_child(self->box, gtk_flow_box_get_child_at_index(self->box, 0));
  return self;
}
