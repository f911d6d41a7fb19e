#include "app/widgets/palette-editor.h"

#include "base/i18n.h"
#include "raster/pixel.h"
#include "settings/atari-palette.h"

#include <string.h>

struct _MhPaletteEditor {
  GtkBox parent_instance;
  GtkWidget *buttons[MH_ATARI_PALETTE_SIZE];
  GtkWidget *title_label, *colour_entry, *lock_button, *reserve_button;
  MhAtariSettings settings;
  uint16_t palette[MH_ATARI_PALETTE_SIZE];
  int selected_index;
  bool is_updating;
};

G_DEFINE_FINAL_TYPE(MhPaletteEditor, mh_palette_editor, GTK_TYPE_BOX)

static int
get_entry_index(GtkWidget *widget) {
  return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(widget), "entry"));
}

static const MhSetting *
get_selected_setting(const MhPaletteEditor *self) {
  return mh_settings_find(mh_atari_settings, "colour_0") + self->selected_index;
}

/* A dot marks a locked entry, and a diagonal line a reserved one. */
static void
draw_cb(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const MhPaletteEditor *self = data;
  int entry = get_entry_index(GTK_WIDGET(area));
  MhColour colour =
      mh_colour_unpack(mh_atari_colour_to_pixel(
          self->palette[entry], self->settings.palette_mode == MH_ATARI_PALETTE_OPTIMISED_STE)) /
      255;
  cairo_set_source_rgb(cr, colour[0], colour[1], colour[2]);
  cairo_paint(cr);
  double marker_grey = colour[0] + 2 * colour[1] < 1.5 ? 1 : 0;
  cairo_set_source_rgb(cr, marker_grey, marker_grey, marker_grey);
  if (!isnan(self->settings.locked_colours[entry])) {
    cairo_arc(cr, 4, 4, 2, 0, 2 * G_PI);
    cairo_fill(cr);
  }
  if (self->settings.reserved_mask >> entry & 1) {
    cairo_move_to(cr, 0, height);
    cairo_line_to(cr, width, 0);
    cairo_stroke(cr);
  }
}

static void
update_controls(MhPaletteEditor *self, gboolean keep_text) {
  g_autofree char *title = g_strdup_printf(_("Colour %d"), self->selected_index);
  g_autofree char *colour_text = mh_setting_format_value(
      get_selected_setting(self), mh_value_or(self->settings.locked_colours[self->selected_index],
                                              self->palette[self->selected_index]));
  self->is_updating = true;
  gtk_label_set_text(GTK_LABEL(self->title_label), title);
  if (!keep_text) {
    gtk_editable_set_text(GTK_EDITABLE(self->colour_entry), colour_text);
    gtk_widget_remove_css_class(self->colour_entry, "error");
  }
  g_object_set(self->lock_button, "active",
               !isnan(self->settings.locked_colours[self->selected_index]), nullptr);
  g_object_set(self->reserve_button, "active",
               self->settings.reserved_mask >> self->selected_index & 1, nullptr);
  for (int i = 0; i < MH_ATARI_PALETTE_SIZE; i++)
    gtk_widget_queue_draw(gtk_button_get_child(GTK_BUTTON(self->buttons[i])));
  self->is_updating = false;
}

static void
emit_changed(MhPaletteEditor *self, const char *name, double value) {
  if (!self->is_updating)
    g_signal_emit_by_name(self, "changed", name, value);
}

static void
swatch_clicked_cb(MhPaletteEditor *self, GtkButton *button) {
  self->selected_index = get_entry_index(gtk_button_get_child(button));
  update_controls(self, false);
}

static void
entry_activated_cb(MhPaletteEditor *self) {
  double packed_colour = 0;
  gtk_widget_remove_css_class(self->colour_entry, "error");
  if (mh_setting_parse_value(get_selected_setting(self),
                             gtk_editable_get_text(GTK_EDITABLE(self->colour_entry)),
                             &packed_colour, nullptr))
    emit_changed(self, get_selected_setting(self)->name, packed_colour);
  else
    gtk_widget_add_css_class(self->colour_entry, "error");
}

static void
lock_toggled_cb(MhPaletteEditor *self, GtkToggleButton *button) {
  emit_changed(self, get_selected_setting(self)->name,
               gtk_toggle_button_get_active(button) ? (double)self->palette[self->selected_index]
                                                    : NAN);
}

static void
reserve_toggled_cb(MhPaletteEditor *self) {
  emit_changed(self, "reserve", self->settings.reserved_mask ^ 1 << self->selected_index);
}

static GtkWidget *
add_control(MhPaletteEditor *self, GtkWidget *box, GtkWidget *control, const char *tooltip,
            const char *signal, GCallback callback) {
  gtk_widget_set_tooltip_text(control, tooltip);
  g_signal_connect_swapped(control, signal, callback, self);
  gtk_box_append(GTK_BOX(box), control);
  return control;
}

static void
mh_palette_editor_class_init(MhPaletteEditorClass *klass) {
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "paletteeditor");
  g_signal_new("changed", MH_TYPE_PALETTE_EDITOR, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
               G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_DOUBLE);
}

static void
mh_palette_editor_init(MhPaletteEditor *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, nullptr);
  GtkWidget *swatch_box = g_object_new(GTK_TYPE_BOX, "homogeneous", true, nullptr);
  for (int i = 0; i < MH_ATARI_PALETTE_SIZE; i++) {
    g_autofree char *name = g_strdup_printf(_("Colour %d"), i);
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 12, "content-height", 26, nullptr);
    g_object_set_data(G_OBJECT(area), "entry", GINT_TO_POINTER(i));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_cb, self, nullptr);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", area, "group",
                                     i ? self->buttons[0] : nullptr, "active", i == 0, nullptr);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    gtk_widget_add_css_class(button, "swatch");
    self->buttons[i] =
        add_control(self, swatch_box, button, name, "clicked", G_CALLBACK(swatch_clicked_cb));
  }
  GtkWidget *controls = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  self->title_label = g_object_new(GTK_TYPE_LABEL, "hexpand", true, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, nullptr);
  gtk_box_append(GTK_BOX(controls), self->title_label);
  self->colour_entry = add_control(
      self, controls, g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, nullptr),
      _("Type digits for red, green and blue, then Enter, to lock the entry to that colour"),
      "activate", G_CALLBACK(entry_activated_cb));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->colour_entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Colour"), -1);
  self->lock_button = add_control(self, controls, gtk_toggle_button_new_with_label(_("Locked")),
                                  _("Keep this colour; the image may still use it"), "toggled",
                                  G_CALLBACK(lock_toggled_cb));
  self->reserve_button = add_control(
      self, controls, gtk_toggle_button_new_with_label(_("Reserved")),
      _("Leave this entry unused, as for a logo"), "toggled", G_CALLBACK(reserve_toggled_cb));
  gtk_box_append(GTK_BOX(self), swatch_box);
  gtk_box_append(GTK_BOX(self), controls);
}

void
mh_palette_editor_set_palette(MhPaletteEditor *self, const MhAtariSettings *settings,
                              const uint16_t *palette) {
  /* A render that finishes late must not overwrite the text being typed. */
  bool keep_text = gtk_widget_get_state_flags(self->colour_entry) & GTK_STATE_FLAG_FOCUS_WITHIN &&
                   mh_values_equal(settings->locked_colours[self->selected_index],
                                   self->settings.locked_colours[self->selected_index]);
  self->settings = *settings;
  if (palette)
    memcpy(self->palette, palette, sizeof self->palette);
  update_controls(self, keep_text);
}
