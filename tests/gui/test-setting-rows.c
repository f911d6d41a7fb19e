/* Every setting has a row that a user can reach. A row is recognised by its tooltip, which is the
 * setting's help text. */
#include "app/tools/tool-table.h"
#include "gui/export-driver.h"
#include "settings/export-options.h"
#include "terrain/model/preset.h"

/* These are set in the palette editor. */
static const char PALETTE_SETTINGS[] = "^(reserve|colour_[0-9]+)$";

/* The tooltips of all list rows that have been mapped. */
static GHashTable *tooltips;

static void
collect_tooltips(gpointer root) {
  g_autoptr(GPtrArray) widgets = gui_list_widgets(root);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LIST_BOX_ROW(widgets->pdata[i]) && gtk_widget_get_tooltip_text(widgets->pdata[i]))
      g_hash_table_add(tooltips, g_strdup(gtk_widget_get_tooltip_text(widgets->pdata[i])));
}

/* `exempt_pattern` matches the names of the settings that have another kind of control. */
static void
assert_rows_collected(const MhSetting *table, const char *exempt_pattern) {
  for (const MhSetting *setting = table; setting->name; setting++)
    if (!g_hash_table_contains(tooltips, setting->help) &&
        !(exempt_pattern && g_regex_match_simple(exempt_pattern, setting->name, 0, 0)))
      test_report_failure("the setting “%s” has no row", setting->name);
}

static void
test_tool_settings(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  for (int i = 0; i < mh_tool_table_get_count(); i++) {
    const MhToolInfo *tool = mh_tool_table_get_tool(i);
    gui_select_tool(window, tool);
    g_autoptr(GPtrArray) settings =
        mh_settings_list_groups(mh_tool_table_get_settings(), tool->setting_groups);
    for (guint j = 0; j < settings->len; j++)
      gui_find_widget(window, GTK_TYPE_LIST_BOX_ROW, ((const MhSetting *)settings->pdata[j])->help);
    collect_tooltips(window);
  }
  assert_rows_collected(mh_tool_table_get_settings(), nullptr);
  gui_close_window(window);
}

static void
collect_from_inspector(MhWindow *window) {
  GtkWidget *switcher =
      gui_get_widget_by_type(gui_get_widget_by_id(window, "inspector"), GTK_TYPE_STACK_SWITCHER);
  for (GtkWidget *tab = gtk_widget_get_first_child(switcher); tab;
       tab = gtk_widget_get_next_sibling(tab)) {
    gui_click_widget(tab, 0.5, 0.5);
    collect_tooltips(window);
  }
}

static void
test_project_settings(void) {
  g_hash_table_remove_all(tooltips);
  test_check_command("pgmramp -lr 40 40 | pnmtopng > ramp.png");
  test_check_command("molehill-cli import '%s/data/samples/jacksboro.tif' dem.molehill --size 33",
                     SOURCE_DIR);
  MhWindow *window = gui_open_window("dem.molehill");
  collect_from_inspector(window);
  gui_close_window(window);

  window = gui_open_json("{'size': 33, 'appearance': {'contours': true, 'climate': 'zonal'}}");
  gui_send_shortcuts("ctrl+t");
  gui_choose_file(window, "Load Reference Image", "ramp.png");
  adw_expander_row_set_expanded(gui_find_widget(window, ADW_TYPE_EXPANDER_ROW, "Geology"), true);
  collect_from_inspector(window);
  gui_send_shortcuts("ctrl+5");
  collect_tooltips(window);
  gui_send_shortcuts("ctrl+2 ctrl+i");
  collect_tooltips(gui_focus_window("Map Size"));
  gui_dismiss_dialog("Map Size");
  gui_close_window(window);

  assert_rows_collected(mh_terrain_spec_settings, nullptr);
  assert_rows_collected(mh_preset_settings, nullptr);
  assert_rows_collected(mh_appearance_settings, nullptr);
  assert_rows_collected(mh_viewpoint_settings, "^camera_"); /* set by navigating the 3D view */
  assert_rows_collected(mh_atari_settings, PALETTE_SETTINGS);
}

/* Selects each choice of the combo row with this label, if the dialog shows one. */
static void
collect_for_each_choice(GtkWindow *dialog, const char *label) {
  AdwComboRow *row = gui_lookup_widget(dialog, ADW_TYPE_COMBO_ROW, label);
  for (guint i = row ? g_list_model_get_n_items(adw_combo_row_get_model(row)) : 0; i-- > 0;) {
    adw_combo_row_set_selected(row, i);
    collect_tooltips(dialog);
  }
}

static void
test_export_options(void) {
  static const char *const CATEGORIES[] = {"Heightmap", "Texture or Mask", "Image or Map",
                                           "3D Model",  "3D Print",        "Atari Image",
                                           "Atari 3D"};
  g_hash_table_remove_all(tooltips);
  MhWindow *window = gui_open_json("{'size': 33, 'appearance': {'contours': true}}");
  /* These make further options relevant. */
  GtkWindow *dialog = gui_open_export_dialog("Heightmap");
  gui_click_button(dialog, "Normal");
  gui_type_number(gui_open_export_dialog("3D Print"), "Tile count", "2");
  for (size_t i = 0; i < G_N_ELEMENTS(CATEGORIES); i++) {
    gui_open_export_dialog(CATEGORIES[i]);
    collect_tooltips(dialog);
    collect_for_each_choice(dialog, "Format");
    collect_for_each_choice(dialog, "View");
  }
  gui_close_export_dialog(window);
  gui_close_window(window);
  assert_rows_collected(mh_export_get_settings(), PALETTE_SETTINGS);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  tooltips = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_test_add_func("/setting-rows/tool-settings", test_tool_settings);
  g_test_add_func("/setting-rows/project-settings", test_project_settings);
  g_test_add_func("/setting-rows/export-options", test_export_options);
  return test_run_all();
}
