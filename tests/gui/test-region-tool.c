/* The Region tool, and presets in the editor. */
#include "app/tools/region-overlay.h"
#include "gui/window-driver.h"
#include "terrain/model/preset.h"
#include "terrain/model/region-parameters.h"

static gpointer
get_tool_options(MhWindow *window) {
  return gui_get_widget_by_id(window, "tool_options");
}

static gpointer
get_map_settings(MhWindow *window) {
  return gui_get_widget_by_id(window, "base_group");
}

static const MhRegionParameters *
get_parameters(MhWindow *window, guint index) {
  return gui_get_mark(window, index)->parameters;
}

static const char *
get_preset_name(MhWindow *window, guint index) {
  return mh_preset_settings->enum_values[get_parameters(window, index)->preset].name;
}

static const char *
get_selected_choice(gpointer root, const char *label) {
  return gtk_string_object_get_string(
      adw_combo_row_get_selected_item(gui_find_widget(root, ADW_TYPE_COMBO_ROW, label)));
}

static const char *
get_selected_preset(gpointer root) {
  return get_selected_choice(root, "Preset");
}

static void
click_thumbnail(GtkWindow *dialog, const char *label) {
  gui_click_widget(gui_find_widget(dialog, GTK_TYPE_FLOW_BOX_CHILD, label), 0.5, 0.5);
}

static MhClimateKind
get_climate(MhWindow *window) {
  return mh_document_get_edit_state(mh_window_get_document(window))->appearance.climate;
}

static void
test_strokes_take_the_tool_options(void) {
  MhWindow *window = gui_open_json("{'size': 65}");
  g_autoptr(MhGrid) heights = mh_grid_copy(gui_get_surface(window)->heights);
  gui_send_shortcuts("o");
  GUI_DRAW_STROKE(gui_get_top_view(window), 6000, 6000, 12000, 7000);
  g_assert_cmpstr(get_preset_name(window, 0), ==, "alpine");
  g_assert_false(gui_get_mark(window, 0)->is_closed);
  gui_assert_undo_and_redo(window, heights);

  gui_select_choice(get_tool_options(window), "Preset", "Dunes");
  gui_type_number(window, "Feather", "2200");
  GUI_DRAW_STROKE(gui_get_top_view(window), 10000, 16000, 24000, 16000, 18000, 27000, 10500, 16500);
  g_assert_cmpstr(get_preset_name(window, 0), ==, "alpine");
  g_assert_cmpstr(get_preset_name(window, 1), ==, "dunes");
  g_assert_cmpfloat(get_parameters(window, 1)->feather, ==, 2200);
  g_assert_true(gui_get_mark(window, 1)->is_closed);

  g_autoptr(MhGrid) before_climate = mh_grid_copy(gui_get_surface(window)->heights);
  gui_select_choice(get_tool_options(window), "Preset", "Same as map");
  gui_select_choice(get_tool_options(window), "Climate", "Arctic");
  GUI_DRAW_STROKE(gui_get_top_view(window), 15000, 12000);
  g_assert_cmpint(get_parameters(window, 2)->climate, ==, 1 + MH_CLIMATE_ARCTIC);
  assert_grids_equal(gui_get_surface(window)->heights, before_climate);
  gui_close_window(window);
}

static void
test_selected_region_is_editable(void) {
  MhWindow *window = gui_open_json(
      "{'size': 65, 'marks': ["
      "{'kind': 'peak', 'points': [[14000, 15000]], 'radius': 2000, 'height': 900},"
      "{'kind': 'region', 'points': [[15000, 15000]], 'radius': 8000, 'preset': 'karst'}]}");
  gui_send_shortcuts("a");
  GUI_DRAW_STROKE(gui_get_top_view(window), 15000, 15000);
  gui_wait_for_text(window, "^Peak \\(mark 1\\)");
  GUI_DRAW_STROKE(gui_get_top_view(window), 20000, 15000);
  gpointer options = get_tool_options(window);
  g_assert_cmpstr(get_selected_preset(options), ==, "Karst");
  gui_select_choice(options, "Preset", "Canyons");
  g_assert_cmpstr(get_preset_name(window, 1), ==, "canyons");

  g_autoptr(MhGrid) heights = mh_grid_copy(gui_get_surface(window)->heights);
  adw_expander_row_set_expanded(gui_find_widget(options, ADW_TYPE_EXPANDER_ROW, "Region settings"),
                                true);
  gui_type_number(options, "Relief", "321");
  MhTerrainSpec spec = mh_region_mark_resolve_spec(gui_get_mark(window, 1), gui_get_spec(window));
  g_assert_cmpfloat(spec.relief, ==, 321);
  g_assert_true(isnan(gui_get_spec(window)->relief));
  g_assert_cmpstr(get_selected_preset(options), ==, "Custom");
  g_autofree char *label = mh_region_overlay_format_label(gui_get_mark(window, 1));
  g_assert_cmpstr(label, ==, "Canyons");
  g_assert_cmpstr(gui_get_undo_name(window), ==, "Change Relief");
  gui_activate_action(window, "undo");
  assert_grids_equal(gui_get_surface(window)->heights, heights);
  g_assert_cmpstr(get_selected_preset(options), ==, "Canyons");
  gui_close_window(window);
}

static void
test_preset_sets_the_climate_in_one_step(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  gui_select_choice(window, "Preset", "Dunes");
  g_assert_cmpint(get_climate(window), ==, MH_CLIMATE_ARID);
  gui_send_shortcuts("ctrl+z");
  g_assert_cmpint(get_climate(window), ==, MH_CLIMATE_TEMPERATE);
  g_assert_cmpstr(get_selected_preset(window), ==, "Highlands");

  gui_send_shortcuts("ctrl+n");
  GtkWindow *dialog = gui_focus_window("New Map");
  gui_type_number(dialog, "Resolution", "33");
  click_thumbnail(dialog, "Karst");
  gui_click_button(dialog, "Create");
  TEST_WAIT_UNTIL(get_climate(window) == MH_CLIMATE_TROPICAL);
  gui_close_window(window);
}

static void
test_new_map_has_the_displayed_base_shape(void) {
  MhWindow *window = gui_open_json("{'size': 65}");
  gui_send_shortcuts("ctrl+n");
  GtkWindow *dialog = gui_focus_window("New Map");
  gui_type_number(dialog, "Resolution", "33");
  click_thumbnail(dialog, "Volcanic island");
  g_assert_cmpstr(get_selected_choice(dialog, "Base shape"), ==, "Volcano");
  click_thumbnail(dialog, "Alpine");
  g_assert_cmpstr(get_selected_choice(dialog, "Base shape"), ==, "Coast");
  click_thumbnail(dialog, "Fjords");
  gui_select_choice(dialog, "Base shape", "Island");
  gui_click_button(dialog, "Create");
  TEST_WAIT_UNTIL(gui_get_spec(window)->resolution == 33);
  g_assert_cmpint(gui_get_spec(window)->base_shape, ==, MH_BASE_SHAPE_ISLAND);
  gui_close_window(window);
}

static void
test_saved_preset_serves_maps_and_regions(void) {
  static const char NAME[] = "<b>Ice & rock";
  MhWindow *window =
      gui_open_json("{'size': 33, 'relief': 777, 'appearance': {'climate': 'arctic'}}");
  gui_click_button(window, "Save Preset");
  gui_focus_window("Save Preset");
  gui_type_text(NAME);
  gui_send_shortcuts("Return");
  TEST_WAIT_UNTIL(!gui_lookup_window("Save Preset"));
  gui_set_focus(window);
  g_assert_cmpstr(get_selected_preset(window), ==, NAME);
  gui_select_choice(window, "Preset", "Dunes");
  gui_select_choice(window, "Preset", NAME);
  g_assert_cmpfloat(gui_get_spec(window)->relief, ==, 777);
  g_assert_cmpint(get_climate(window), ==, MH_CLIMATE_ARCTIC);

  gui_send_shortcuts("o");
  gui_select_choice(get_tool_options(window), "Preset", NAME);
  GUI_DRAW_STROKE(gui_get_top_view(window), 9000, 9000);
  gui_click_button(get_map_settings(window), "Delete Preset");
  gui_click_button(gui_focus_window("Delete Preset?"), "Delete");
  TEST_WAIT_UNTIL(test_count_files(".config/molehill/presets", "*") == 0);
  g_assert_cmpstr(get_selected_preset(get_map_settings(window)), ==, "Custom");
  g_assert_cmpstr(get_selected_preset(get_tool_options(window)), ==, "Custom");
  g_autoptr(MhTerrainSpec) other_map = mh_terrain_spec_new();
  g_assert_cmpfloat(mh_region_mark_resolve_spec(gui_get_mark(window, 0), other_map).relief, ==,
                    777);
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/region-tool/strokes-take-the-tool-options", test_strokes_take_the_tool_options);
  g_test_add_func("/region-tool/selected-region-is-editable", test_selected_region_is_editable);
  g_test_add_func("/region-tool/preset-sets-the-climate-in-one-step",
                  test_preset_sets_the_climate_in_one_step);
  g_test_add_func("/region-tool/saved-preset-serves-maps-and-regions",
                  test_saved_preset_serves_maps_and_regions);
  g_test_add_func("/region-tool/new-map-has-the-displayed-base-shape",
                  test_new_map_has_the_displayed_base_shape);
  return test_run_all();
}
