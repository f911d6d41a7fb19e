#include "app/dialogs/water-mask-dialog.h"

#include "app/common/image-surface.h"
#include "app/common/widget-utils.h"
#include "app/widgets/modal-dialog.h"
#include "base/i18n.h"
#include "editor/task.h"
#include "project/input-files.h"
#include "project/mask-import.h"

/* Limits on the size of the preview, in widget pixels. */
constexpr double MAX_PREVIEW_WIDTH = 760;
constexpr double MAX_PREVIEW_HEIGHT = 480;

typedef struct {
  MhModalDialog *dialog;
  GtkWidget *area, *undo_button;
  GtkLabel *status_label;
  MhDocument *document;
  char *path;
  GBytes *contents;
  MhImageSize size;
  cairo_surface_t *image;
  cairo_surface_t *overlay; /* The sea of `mask`; may be nullptr. */
  GArray *points;           /* Pairs of doubles: x and y in pixels of the file. */
  MhWaterMask *mask;        /* For `points`; nullptr if there is none yet. */
  MhProgress *progress;     /* Of the latest task; may be nullptr. */
  double cursor[2];         /* The keyboard cursor, as fractions of the image size. */
} WaterMaskDialog;

typedef struct {
  MhTask task;
  WaterMaskDialog *state; /* Valid unless the task was cancelled. */
  GBytes *contents;
  GArray *points;
  MhWaterMask *mask;
} ImportTask;

static cairo_surface_t *
render_overlay(const MhWaterMask *mask, int width, int height) {
  constexpr uint32_t SEA_TINT = 0xA0123F8C;
  const MhGridGeometry *geometry = &mask->signed_distances->geometry;
  MhImage *overlay = mh_image_new(width, height);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (mh_grid_get_row(mask->signed_distances,
                          y * geometry->row_count / height)[x * geometry->column_count / width] < 0)
        overlay->pixels[y * width + x] = SEA_TINT;
  return mh_cairo_surface_new_for_image(overlay, 1);
}

/* `mask` and `error` may be nullptr. */
static void
show_result(WaterMaskDialog *self, const MhWaterMask *mask, const GError *error) {
  g_clear_pointer(&self->mask, mh_water_mask_unref);
  g_clear_pointer(&self->overlay, cairo_surface_destroy);
  if (mask) {
    self->mask = mh_water_mask_ref(mask);
    self->overlay = render_overlay(mask, cairo_image_surface_get_width(self->image),
                                   cairo_image_surface_get_height(self->image));
  }
  g_autofree char *description = mask ? mh_water_mask_describe(mask) : nullptr;
  if (error && self->points->len > 0)
    mh_label_show_error(self->status_label, error);
  else
    gtk_label_set_text(self->status_label, mask ? description : _("No sea has been chosen yet"));
  mh_modal_dialog_set_accept_enabled(self->dialog, mask != nullptr);
  gtk_widget_set_sensitive(self->undo_button, self->points->len > 0);
  gtk_widget_queue_draw(self->area);
}

static void
run_import(MhTask *task) {
  ImportTask *import = (ImportTask *)task;
  if (mh_progress_report(task->progress, 0, &task->error))
    import->mask = mh_water_mask_import(import->contents, nullptr, import->points, &task->error);
}

static void
finish_import(MhTask *task, gpointer) {
  const ImportTask *import = (const ImportTask *)task;
  if (!mh_task_is_cancelled(task))
    show_result(import->state, import->mask, task->error);
}

static void
clear_import(MhTask *task) {
  ImportTask *import = (ImportTask *)task;
  g_bytes_unref(import->contents);
  g_array_unref(import->points);
  g_clear_pointer(&import->mask, mh_water_mask_unref);
}

static void
start_import(WaterMaskDialog *self) {
  ImportTask import = {.task = {.run = run_import, .finish = finish_import, .clear = clear_import},
                       .state = self,
                       .contents = g_bytes_ref(self->contents),
                       .points = g_array_copy(self->points)};
  g_clear_pointer(&self->progress, mh_task_cancel_and_unref);
  self->progress = mh_task_start(self->dialog, &import.task, sizeof import);
  gtk_label_set_text(self->status_label, _("Finding the coast…"));
  mh_modal_dialog_set_accept_enabled(self->dialog, false);
  gtk_widget_queue_draw(self->area);
}

static void
add_point_at_cursor(WaterMaskDialog *self) {
  double point[] = {CLAMP(self->cursor[0] * self->size.width, 0, self->size.width - 1),
                    CLAMP(self->cursor[1] * self->size.height, 0, self->size.height - 1)};
  g_array_append_vals(self->points, point, 2);
  start_import(self);
}

static void
area_pressed_cb(WaterMaskDialog *self, int, double x, double y) {
  self->cursor[0] = x / gtk_widget_get_width(self->area);
  self->cursor[1] = y / gtk_widget_get_height(self->area);
  add_point_at_cursor(self);
}

static gboolean
key_pressed_cb(WaterMaskDialog *self, guint key) {
  constexpr double CURSOR_STEP = 0.02;
  int step_x = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int step_y = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  self->cursor[0] = CLAMP(self->cursor[0] + CURSOR_STEP * step_x, 0, 1);
  self->cursor[1] = CLAMP(self->cursor[1] + CURSOR_STEP * step_y, 0, 1);
  if (key == GDK_KEY_space)
    add_point_at_cursor(self);
  gtk_widget_queue_draw(self->area);
  return step_x != 0 || step_y != 0 || key == GDK_KEY_space;
}

static void
undo_clicked_cb(WaterMaskDialog *self) {
  g_array_set_size(self->points, MAX(self->points->len, 2) - 2);
  start_import(self);
}

static void
draw_marker(cairo_t *cr, double x, double y, double radius) {
  cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
  for (int pass = 0; pass < 2; pass++) {
    cairo_set_source_rgb(cr, pass, pass, pass);
    cairo_set_line_width(cr, pass == 0 ? 4 : 2);
    cairo_stroke_preserve(cr);
  }
  cairo_new_path(cr);
}

static void
draw_preview(GtkDrawingArea *, cairo_t *cr, int width, int height, gpointer data) {
  const WaterMaskDialog *self = data;
  /* Grey shows both black and white on a transparent background. */
  cairo_set_source_rgb(cr, 0.8, 0.8, 0.8);
  cairo_paint(cr);
  cairo_save(cr);
  cairo_scale(cr, (double)width / cairo_image_surface_get_width(self->image),
              (double)height / cairo_image_surface_get_height(self->image));
  cairo_surface_t *layers[] = {self->image, self->overlay};
  for (size_t i = 0; i < G_N_ELEMENTS(layers) && layers[i]; i++) {
    cairo_set_source_surface(cr, layers[i], 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
  }
  cairo_restore(cr);
  for (guint i = 0; i < self->points->len; i += 2)
    draw_marker(cr, g_array_index(self->points, double, i) * width / self->size.width,
                g_array_index(self->points, double, i + 1) * height / self->size.height, 4);
  if (gtk_widget_has_visible_focus(self->area))
    draw_marker(cr, self->cursor[0] * width, self->cursor[1] * height, 10);
}

static GtkWidget *
create_area(WaterMaskDialog *self) {
  double scale = fmin(MAX_PREVIEW_WIDTH / self->size.width, MAX_PREVIEW_HEIGHT / self->size.height);
  GtkWidget *area = g_object_new(
      GTK_TYPE_DRAWING_AREA, "content-width", (int)ceil(scale * self->size.width), "content-height",
      (int)ceil(scale * self->size.height), "halign", GTK_ALIGN_CENTER, "focusable", true,
      "tooltip-text", _("Click, or use the arrow keys and Space"), nullptr);
  gtk_widget_set_cursor_from_name(area, "crosshair");
  gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Water mask"), -1);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_preview, self, nullptr);
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(area_pressed_cb), self);
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(click));
  GtkEventController *key_controller = gtk_event_controller_key_new();
  g_signal_connect_swapped(key_controller, "key-pressed", G_CALLBACK(key_pressed_cb), self);
  gtk_widget_add_controller(area, key_controller);
  return area;
}

static void
accepted_cb(WaterMaskDialog *self) {
  mh_input_files_record_image(self->mask->png, self->path);
  mh_document_commit_water_mask(self->document, _("Load Water Mask"), self->mask);
}

static void
free_state(gpointer data) {
  WaterMaskDialog *self = data;
  g_clear_pointer(&self->progress, mh_task_cancel_and_unref);
  g_clear_pointer(&self->mask, mh_water_mask_unref);
  g_clear_pointer(&self->overlay, cairo_surface_destroy);
  cairo_surface_destroy(self->image);
  g_array_unref(self->points);
  g_bytes_unref(self->contents);
  g_free(self->path);
  g_free(self);
}

void
mh_water_mask_dialog_present(GtkWindow *parent, MhDocument *document,
                             const MhWaterMaskDialogInput *input) {
  const MhImage *image = input->image;
  WaterMaskDialog *self = g_new(WaterMaskDialog, 1);
  *self = (WaterMaskDialog){
      .dialog = mh_modal_dialog_new(parent, _("Choose the Sea"), _("_Use")),
      .undo_button = gtk_button_new_with_mnemonic(_("_Remove Last Point")),
      .status_label = g_object_new(GTK_TYPE_LABEL, "wrap", true, "max-width-chars", 60, nullptr),
      .document = document,
      .path = g_strdup(input->path),
      .contents = g_bytes_ref(input->contents),
      .size = input->size,
      .image = mh_cairo_surface_new_for_image(
          mh_image_crop(image, (MhGridWindow){0, 0, image->width, image->height}), 1),
      .points = g_array_new(false, false, sizeof(double)),
      .cursor = {0.5, 0.5},
  };
  self->area = create_area(self);
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  gtk_widget_set_hexpand(column, true);
  gtk_box_append(GTK_BOX(column),
                 gtk_label_new(_("Click on the sea, and on each separate body of water.")));
  gtk_box_append(GTK_BOX(column), self->area);
  gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->status_label));
  mh_modal_dialog_add_column(self->dialog, column);
  mh_modal_dialog_add_button(self->dialog, self->undo_button);
  mh_modal_dialog_set_state(self->dialog, self, free_state);
  g_signal_connect_swapped(self->undo_button, "clicked", G_CALLBACK(undo_clicked_cb), self);
  g_signal_connect_swapped(self->dialog, "accepted", G_CALLBACK(accepted_cb), self);
  show_result(self, input->automatic_mask, nullptr);
  gtk_window_present(GTK_WINDOW(self->dialog));
}
