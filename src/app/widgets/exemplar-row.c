#include "app/widgets/exemplar-row.h"

#include "base/i18n.h"
#include "editor/unit-format.h"

struct _MhExemplarRow {
  AdwActionRow parent_instance;
  GtkWidget *remove_button;
};

G_DEFINE_FINAL_TYPE(MhExemplarRow, mh_exemplar_row, ADW_TYPE_ACTION_ROW)

static void
mh_exemplar_row_class_init(MhExemplarRowClass *) {
}

static void
mh_exemplar_row_init(MhExemplarRow *self) {
  g_object_set(self, "title", _("Exemplar"), "subtitle-lines", 2, "tooltip-text",
               _("A DEM whose character the terrain takes"), nullptr);
}

static void
append_menu_item(GMenu *menu, const char *label, const char *action, const char *target) {
  g_autoptr(GMenuItem) item = g_menu_item_new(label, nullptr);
  g_menu_item_set_action_and_target(item, action, "s", target);
  g_menu_append_item(menu, item);
}

static GtkWidget *
add_button(MhExemplarRow *self, GType type, const char *icon_name, const char *label) {
  GtkWidget *button = g_object_new(type, "icon-name", icon_name, "tooltip-text", label, "valign",
                                   GTK_ALIGN_CENTER, "has-frame", false, nullptr);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  adw_action_row_add_suffix(ADW_ACTION_ROW(self), button);
  return button;
}

MhExemplarRow *
mh_exemplar_row_new(const char *target) {
  MhExemplarRow *self = g_object_new(MH_TYPE_EXEMPLAR_ROW, nullptr);
  self->remove_button =
      add_button(self, GTK_TYPE_BUTTON, "edit-clear-symbolic", _("Remove Exemplar"));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->remove_button), "s", target);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->remove_button), "win.remove-exemplar");

  g_autoptr(GMenu) menu = g_menu_new();
  append_menu_item(menu, _("From a DEM…"), "win.choose-exemplar", target);
  append_menu_item(menu, _("Sample: Jacksboro Fault…"), "win.sample-exemplar", target);
  GtkWidget *menu_button =
      add_button(self, GTK_TYPE_MENU_BUTTON, "document-open-symbolic", _("Choose Exemplar"));
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(menu_button), G_MENU_MODEL(menu));
  mh_exemplar_row_set_exemplar(self, nullptr);
  return self;
}

void
mh_exemplar_row_set_exemplar(MhExemplarRow *self, const MhExemplar *exemplar) {
  g_autofree char *markup = nullptr;
  if (exemplar) {
    const MhGridGeometry *geometry = &exemplar->heights->geometry;
    g_autofree char *extent = mh_format_extent(mh_grid_geometry_get_extent_x(geometry),
                                               mh_grid_geometry_get_extent_y(geometry));
    markup = g_markup_printf_escaped("%s, %s", exemplar->source_name, extent);
  }
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self), markup ? markup : "");
  gtk_widget_set_visible(self->remove_button, exemplar != nullptr);
}
