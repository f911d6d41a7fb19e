#include "app/panels/tool-palette.h"

#include "app/tools/tool-table.h"
#include "base/i18n.h"

constexpr int COLUMN_COUNT = 2;

static GtkWidget *
create_tool_button(const MhToolInfo *tool) {
  g_autofree char *icon = g_strdup_printf("tool-%s-symbolic", tool->name);
  g_autofree char *key = tool->key ? g_ascii_strup(tool->key, -1) : nullptr;
  g_autofree char *tooltip =
      key ? g_strdup_printf("%s (%s)\n%s", _(tool->label), key, _(tool->hint))
          : g_strdup_printf("%s\n%s", _(tool->label), _(tool->hint));
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name(icon));
  gtk_box_append(GTK_BOX(content), gtk_label_new(_(tool->label)));
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "has-frame", false,
                                   "tooltip-text", tooltip, "focus-on-click", false, nullptr);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", tool->name);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.tool");
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(tool->label), -1);
  return button;
}

GtkWidget *
mh_tool_palette_new(void) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", true, nullptr);
  for (int i = 0, cell = 0; i < mh_tool_table_get_count(); i++, cell++) {
    const MhToolInfo *tool = mh_tool_table_get_tool(i);
    if (tool->heading) {
      GtkWidget *heading = gtk_label_new(_(tool->heading));
      gtk_widget_add_css_class(heading, "heading");
      cell += cell % COLUMN_COUNT;
      gtk_grid_attach(grid, heading, 0, cell / COLUMN_COUNT, COLUMN_COUNT, 1);
      cell += COLUMN_COUNT;
    }
    gtk_grid_attach(grid, create_tool_button(tool), cell % COLUMN_COUNT, cell / COLUMN_COUNT, 1, 1);
  }
  return GTK_WIDGET(grid);
}
