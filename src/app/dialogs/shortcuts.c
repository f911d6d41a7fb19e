#include "app/dialogs/shortcuts.h"

#include "app/tools/tool-table.h"
#include "base/i18n.h"

typedef struct {
  const char *title;          /* Untranslated; nullptr if it is listed with the previous row. */
  const char *keys;           /* Separated by spaces; nullptr for a group heading. */
  const char *action;         /* nullptr if a widget handles the key. */
  const char *displayed_keys; /* nullptr to display `keys`. */
} Shortcut;

static const Shortcut SHORTCUTS[] = {
    {N_("Files")},
    {N_("New map"), "<Control>n", "win.new"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {N_("Export"), "<Control>e", "win.export"},
    {N_("Re-export"), "<Control><Shift>e", "win.export-again"},
    {N_("Load a water mask"), "<Control>m", "win.load-mask"},
    {N_("Load a reference image"), "<Control>t", "win.load-tracing"},
    {N_("Choose the region again"), "<Control>r", "win.pick-region"},
    {N_("Keyboard shortcuts"), "<Control>question", "win.shortcuts"},
    {N_("Close the window"), "<Control>w", "window.close"},
    {N_("Quit"), "<Control>q", "app.quit"},
    {N_("Editing")},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z <Control>y", "win.redo", "<Control><Shift>z"},
    {N_("Cancel the stroke"), "Escape", "win.cancel"},
    {N_("Smaller or larger brush"), "bracketleft", "win.resize-brush(-1)",
     "bracketleft bracketright"},
    {nullptr, "bracketright", "win.resize-brush(1)"},
    {N_("New seed"), "n", "win.new-seed"},
    {N_("Choose a seed"), "<Shift>n", "win.choose-seed"},
    {N_("Map size"), "<Control>i", "win.map-size"},
    {N_("Select the previous or next mark"), "comma", "win.select-next(-1)", "comma period"},
    {nullptr, "period", "win.select-next(1)"},
    {N_("Move the selected mark"), "<Shift>Left", "win.nudge((-1,0))", "<Shift>Left <Shift>Right"},
    {nullptr, "<Shift>Right", "win.nudge((1,0))"},
    {nullptr, "<Shift>Up", "win.nudge((0,-1))"},
    {nullptr, "<Shift>Down", "win.nudge((0,1))"},
    {N_("Delete the selected mark"), "Delete BackSpace", "win.delete-mark", "Delete"},
    {N_("View")},
    {N_("Top view"), "<Control>1", "win.layout::top"},
    {N_("Both views"), "<Control>2", "win.layout::both"},
    {N_("Isometric view"), "<Control>3", "win.layout::isometric"},
    {N_("3D view"), "<Control>4", "win.layout::flight"},
    {N_("Atari ST screen"), "<Control>5", "win.layout::atari"},
    {N_("Fly in the 3D view"), "w a s d e q"},
    {N_("Zoom in"), "<Control>plus <Control>equal", "win.zoom-in", "<Control>plus"},
    {N_("Zoom out"), "<Control>minus", "win.zoom-out"},
    {N_("Zoom to fit"), "<Control>0", "win.zoom-fit"},
    {N_("Pan or rotate"), "Left Right Up Down"},
    {N_("Show the marks"), "k", "win.show-marks"},
    {N_("Show contours"), "c", "win.contours"},
    {N_("Show the settings"), "F9", "win.show-inspector"},
};

static bool
is_application_shortcut(const Shortcut *shortcut) {
  return shortcut->action && g_str_has_prefix(shortcut->keys, "<Control>");
}

void
mh_shortcuts_add_to_application(GtkApplication *application) {
  for (const Shortcut *shortcut = SHORTCUTS; shortcut < SHORTCUTS + G_N_ELEMENTS(SHORTCUTS);
       shortcut++)
    if (is_application_shortcut(shortcut)) {
      g_auto(GStrv) keys = g_strsplit(shortcut->keys, " ", 0);
      gtk_application_set_accels_for_action(application, shortcut->action,
                                            (const char *const *)keys);
    }
}

static void
add_shortcut(GtkShortcutController *controller, const char *keys, const char *action) {
  g_autofree char *trigger = g_strdelimit(g_strdup(keys), " ", '|');
  g_autofree char *name = nullptr;
  g_autoptr(GVariant) target = nullptr;
  g_action_parse_detailed_name(action, &name, &target, nullptr);
  GtkShortcut *shortcut =
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), gtk_named_action_new(name));
  gtk_shortcut_set_arguments(shortcut, target);
  gtk_shortcut_controller_add_shortcut(controller, shortcut);
}

void
mh_shortcuts_add_to_window(GtkWindow *window) {
  GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
  for (const Shortcut *shortcut = SHORTCUTS; shortcut < SHORTCUTS + G_N_ELEMENTS(SHORTCUTS);
       shortcut++)
    if (shortcut->action && !is_application_shortcut(shortcut))
      add_shortcut(controller, shortcut->keys, shortcut->action);
  for (int i = 0; i < mh_tool_table_get_count(); i++) {
    g_autofree char *action = g_strconcat("win.tool::", mh_tool_table_get_tool(i)->name, nullptr);
    if (mh_tool_table_get_tool(i)->key)
      add_shortcut(controller, mh_tool_table_get_tool(i)->key, action);
  }
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(controller));
}

/* In GTK 4.8, only a builder can fill a GtkShortcutsWindow. */
static void
append_entry(GString *xml, const char *title, const char *keys) {
  g_autofree char *entry =
      keys
          ? g_markup_printf_escaped(
                "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property><property name='accelerator'>%s</property></object></child>",
                title, keys)
          : g_markup_printf_escaped(
                "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
                title);
  if (!keys && strstr(xml->str, "GtkShortcutsGroup"))
    g_string_append(xml, "</object></child>");
  g_string_append(xml, entry);
}

void
mh_shortcuts_show_window(GtkWindow *parent) {
  g_autoptr(GString) xml = g_string_new(
      "<interface><object class='GtkShortcutsWindow' id='window'><child><object class='GtkShortcutsSection'><property name='max-height'>13</property>");
  for (int i = 0; i < mh_tool_table_get_count(); i++) {
    if (mh_tool_table_get_tool(i)->heading)
      append_entry(xml, _(mh_tool_table_get_tool(i)->heading), nullptr);
    if (mh_tool_table_get_tool(i)->key)
      append_entry(xml, _(mh_tool_table_get_tool(i)->label), mh_tool_table_get_tool(i)->key);
  }
  for (const Shortcut *shortcut = SHORTCUTS; shortcut < SHORTCUTS + G_N_ELEMENTS(SHORTCUTS);
       shortcut++)
    if (shortcut->title)
      append_entry(xml, _(shortcut->title),
                   shortcut->displayed_keys ? shortcut->displayed_keys : shortcut->keys);
  g_string_append(xml, "</object></child></object></child></object></interface>");
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml->str, -1);
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
  g_object_set(window, "title", _("Keyboard shortcuts"), "transient-for", parent, "modal", true,
               "destroy-with-parent", true, nullptr);
  gtk_window_present(window);
}
