#include "app/widgets/progress-row.h"

#include "base/i18n.h"

/* Also the delay before the row appears. */
constexpr guint UPDATE_INTERVAL_MS = 200;

struct _MhProgressRow {
  GtkBox parent_instance;
  GtkWidget *label, *bar;
  MhProgress *progress;
  guint source_id;
};

G_DEFINE_FINAL_TYPE(MhProgressRow, mh_progress_row, GTK_TYPE_BOX)

static gboolean
update_cb(gpointer data) {
  MhProgressRow *self = data;
  double fraction = mh_progress_get_fraction(self->progress);
  if (fraction > 0)
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), fraction);
  else
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(self->bar));
  gtk_widget_set_visible(GTK_WIDGET(self), true);
  return G_SOURCE_CONTINUE;
}

void
mh_progress_row_untrack_progress(MhProgressRow *self, const MhProgress *progress) {
  if (progress != self->progress)
    return;
  g_clear_handle_id(&self->source_id, g_source_remove);
  g_clear_pointer(&self->progress, mh_progress_unref);
  gtk_widget_set_visible(GTK_WIDGET(self), false);
}

gboolean
mh_progress_row_cancel_task(MhProgressRow *self) {
  if (!self->progress)
    return false;
  mh_progress_cancel(self->progress);
  mh_progress_row_untrack_progress(self, self->progress);
  return true;
}

void
mh_progress_row_track_progress(MhProgressRow *self, const char *label, MhProgress *progress) {
  mh_progress_row_cancel_task(self);
  gtk_label_set_text(GTK_LABEL(self->label), label);
  self->progress = progress;
  self->source_id = g_timeout_add(UPDATE_INTERVAL_MS, update_cb, self);
}

static void
dispose(GObject *object) {
  mh_progress_row_cancel_task(MH_PROGRESS_ROW(object));
  G_OBJECT_CLASS(mh_progress_row_parent_class)->dispose(object);
}

static void
mh_progress_row_class_init(MhProgressRowClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void
mh_progress_row_init(MhProgressRow *self) {
  g_object_set(self, "spacing", 9, "visible", false, nullptr);
  gtk_widget_add_css_class(GTK_WIDGET(self), "progress-row");
  self->label = gtk_label_new(nullptr);
  self->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, nullptr);
  GtkWidget *button = gtk_button_new_with_label(_("Cancel"));
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(mh_progress_row_cancel_task), self);
  gtk_box_append(GTK_BOX(self), self->label);
  gtk_box_append(GTK_BOX(self), self->bar);
  gtk_box_append(GTK_BOX(self), button);
}
