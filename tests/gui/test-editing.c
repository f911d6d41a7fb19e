/* Each kind of tool, the keyboard shortcuts, and the undo entries that they create. */
#include "app/tools/tool-table.h"
#include "gui/window-driver.h"
#include "support/mark-constraints.h"

static MhWindow *
open_small_map(const char *marks_json) {
  g_autofree char *json = g_strdup_printf("{'size': 257, 'marks': [%s]}", marks_json);
  return gui_open_json(json);
}

static const MhToolSettings *
get_tool_settings(MhWindow *window) {
  return mh_tool_manager_get_settings(mh_window_get_tool_manager(window));
}

static double
sample_forest_density(MhWindow *window, float x, float y) {
  const MhPackedChannels *cover =
      &mh_document_get_scene(mh_window_get_document(window))->land_cover;
  uint32_t pixel =
      cover->image->pixels[mh_grid_geometry_find_nearest_index(&cover->geometry, x, y)];
  return (pixel >> MH_SHIFT_FOREST & 0xFF) / 255.0;
}

static void
assert_brush_applies(MhWindow *window, MhMapView *view, const MhToolInfo *tool) {
  g_test_message("%s", tool->name);
  g_autoptr(MhGrid) before = mh_grid_copy(gui_get_surface(window)->heights);
  gui_select_tool(window, tool);
  float y = tool->kind == MH_TOOL_SCULPT ? 22000 : 8000;
  GUI_DRAW_STROKE(view, 8000, y, 12000, y);
  g_assert_cmpstr(gui_get_undo_name(window), ==, tool->undo_label);
  double difference = test_compute_rms_difference(before, gui_get_surface(window)->heights);
  if (tool->mark_class && tool->mark_class->kind == MH_MARK_FOREST) {
    g_assert_cmpfloat(difference, <=, 0.01);
    g_assert_cmpfloat(sample_forest_density(window, 10000, y), ==, tool->default_settings.amount);
  } else {
    g_assert_cmpfloat(difference, >, 0.01);
  }
  if (tool->mark_class && tool->mark_class->kind == MH_MARK_PEAK)
    g_assert_cmpfloat_with_epsilon(gui_get_mark(window, 0)->points[0].x, 8000, 900);
}

static void
test_every_brush_applies_in_both_views(void) {
  MhWindow *window = open_small_map("");
  for (int i = 0; i < mh_tool_table_get_count(); i++)
    if (mh_tool_table_get_tool(i)->kind == MH_TOOL_SCULPT)
      assert_brush_applies(window, gui_get_top_view(window), mh_tool_table_get_tool(i));
  for (int i = 0; i < mh_tool_table_get_count(); i++)
    if (mh_tool_table_get_tool(i)->default_settings.radius > 0)
      assert_brush_applies(window, gui_get_isometric_view(window), mh_tool_table_get_tool(i));
  gui_close_window(window);
}

/* Unlike gui_sample_height() this does not wait, since a held brush is never idle. */
static float
sample_current_height(MhWindow *window, float x, float y) {
  return mh_grid_sample_at_world(
      mh_document_get_scene(mh_window_get_document(window))->surface.heights, x, y);
}

static void
test_held_inverted_and_cancelled_stroke(void) {
  MhWindow *window = open_small_map("");
  float initial_height = gui_sample_height(window, 9000, 9000);
  gui_send_shortcuts("1");
  double initial_radius = get_tool_settings(window)->radius;
  gui_send_shortcuts("bracketright");
  g_assert_cmpfloat(get_tool_settings(window)->radius, >, initial_radius);
  gui_move_to_map_point(gui_get_top_view(window), 9000, 9000);
  x_press_key("ctrl");
  x_press_button(X_BUTTON_LEFT);
  gui_process_events();
  float first_height = sample_current_height(window, 9000, 9000);
  g_assert_cmpfloat(first_height, <, initial_height);
  TEST_WAIT_UNTIL(sample_current_height(window, 9000, 9000) < first_height - 20);
  x_release_key("ctrl");
  x_send_shortcuts("Escape");
  x_release_button(X_BUTTON_LEFT);
  gui_process_events();
  g_assert_cmpfloat(gui_sample_height(window, 9000, 9000), ==, initial_height);
  g_assert_null(gui_get_undo_name(window));

  /* Ctrl+click with Flatten samples the target height. */
  x_send_shortcuts("4");
  x_press_key("ctrl");
  x_click_button(X_BUTTON_LEFT);
  x_release_key("ctrl");
  gui_process_events();
  g_assert_cmpfloat_with_epsilon(get_tool_settings(window)->height, initial_height, 30);
  GUI_DRAW_STROKE(gui_get_top_view(window), 20000, 20000);
  g_assert_cmpfloat_with_epsilon(gui_sample_height(window, 20000, 20000),
                                 get_tool_settings(window)->height, 0.01);
  gui_close_window(window);
}

/* The motions arrive together, so all but the last are in the event's history. */
static void
test_fast_stroke_during_generation(void) {
  MhWindow *window = gui_open_json("{'size': 2049}");
  MhMapView *top_view = gui_get_top_view(window);
  gui_send_shortcuts("4");
  gui_type_number(window, "Height", "33");
  gui_move_to_map_point(top_view, 5000, 5000);
  x_click_button(X_BUTTON_MIDDLE); /* takes the focus from the number entry */
  x_send_shortcuts("n");
  x_press_button(X_BUTTON_LEFT);
  x_move_pointer_by(200, 0);
  x_move_pointer_by(0, 200);
  x_move_pointer_by(-200, 0);
  x_release_button(X_BUTTON_LEFT);
  gui_process_events();
  double pixel_size = mh_map_view_unproject_point(top_view, 0, 0).metres_per_pixel;
  g_assert_cmpfloat_with_epsilon(
      gui_sample_height(window, 5000 + 200 * pixel_size, 5000 + 100 * pixel_size), 33, 0.01);
  g_assert_cmpstr(gui_get_undo_name(window), ==, "Flatten Terrain");
  gui_close_window(window);
}

static void
test_marks_stay_editable(void) {
  MhWindow *window = open_small_map(
      "{'kind': 'peak', 'points': [[6000, 8000], [22000, 8000]], 'radius': 2000, 'height': 2000}");
  MhMapView *top_view = gui_get_top_view(window);
  gui_send_shortcuts("period");
  gui_type_number(window, "Height", "2600");
  g_assert_cmpfloat(gui_get_mark(window, 0)->height, ==, 2600);
  GUI_DRAW_STROKE(top_view, 22000, 8000, 22000, 12000);
  g_assert_cmpstr(gui_get_undo_name(window), ==, "Reshape Mark");
  const MhMark *reshaped = gui_get_mark(window, 0);
  g_assert_cmpfloat(reshaped->points[0].y, ==, 8000);
  g_assert_cmpfloat_with_epsilon(reshaped->points[reshaped->point_count - 1].y, 12000, 150);
  gui_move_to_map_point(top_view, 9000, 8000);
  x_press_key("shift");
  x_press_button(X_BUTTON_LEFT);
  x_move_pointer_by(0, -30);
  x_release_button(X_BUTTON_LEFT);
  x_release_key("shift");
  gui_process_events();
  g_assert_cmpfloat(gui_get_mark(window, 0)->height, ==, 2900);
  gui_send_shortcuts("shift+Down");
  g_assert_cmpfloat(gui_get_mark(window, 0)->points[0].y, ==, 8150);
  gui_send_shortcuts("Delete");
  g_assert_cmpuint(gui_get_spec(window)->marks->len, ==, 0);

  float bed_height = gui_sample_height(window, 8000, 20000);
  gui_send_shortcuts("l");
  GUI_DRAW_STROKE(top_view, 8000, 20000, 20000, 20000, 20000, 27000, 8000, 27000, 8000, 20000);
  g_assert_cmpfloat_with_epsilon(gui_get_mark(window, 0)->height, bed_height, 40);
  gui_send_shortcuts("b");
  GUI_DRAW_STROKE(top_view, 14000, 23500);
  g_assert_cmpfloat(gui_sample_height(window, 14000, 23500), <,
                    mh_surface_sample_water_at_world(gui_get_surface(window), 14000, 23500));
  gui_close_window(window);
}

static void
test_undo_restores_terrain_of_older_generator(void) {
  MhWindow *window = gui_open_window(SOURCE_DIR "/tests/project/version-1.molehill");
  g_autoptr(MhGrid) stored = mh_grid_copy(gui_get_surface(window)->heights);
  gui_click_button(window, "Peak");
  GUI_DRAW_STROKE(gui_get_top_view(window), 3500, 600, 3600, 600);
  gui_wait_for_text(window, "generates different terrain\\. Undo ");
  gui_assert_undo_and_redo(window, stored);
  gui_close_window(window);
}

static void
test_slider_drag_is_one_undo_entry(void) {
  /* Longer than the interval within which changes by the keyboard are merged. */
  constexpr double HOLD_SECONDS = 0.7;
  MhWindow *window = open_small_map("");
  GtkWidget *slider = gui_find_widget(window, GTK_TYPE_SCALE, "Erosion");
  for (int drag = 0; drag < 2; drag++) {
    gui_move_to_widget(slider, 0.6 - 0.2 * drag, 0.5);
    x_press_button(X_BUTTON_LEFT);
    gui_move_to_widget(slider, 0.5 - 0.2 * drag, 0.5);
    if (drag == 0)
      gui_run_main_loop(HOLD_SECONDS);
    gui_move_to_widget(slider, 0.45 - 0.2 * drag, 0.5);
    x_release_button(X_BUTTON_LEFT);
  }
  gui_send_shortcuts("ctrl+z");
  g_assert_cmpstr(gui_get_undo_name(window), ==, "Change Erosion");
  gui_send_shortcuts("ctrl+z");
  g_assert_null(gui_get_undo_name(window));
  gui_close_window(window);
}

static void
test_seed_dialog_and_measure_tool(void) {
  MhWindow *window = open_small_map(
      "{'kind': 'peak', 'points': [[15000, 15000]], 'radius': 3000, 'height': 3000}");
  gui_send_shortcuts("shift+n");
  GtkFlowBox *thumbnails =
      gui_get_widget_by_type(gui_focus_window("Choose a Seed"), GTK_TYPE_FLOW_BOX);
  gui_double_click_widget(gtk_flow_box_get_child_at_index(thumbnails, 4));
  gui_set_focus(window);
  g_assert_cmpint(gui_get_spec(window)->seed, !=, 1);
  const MhGrid *heights = gui_get_surface(window)->heights;
  g_assert_null(find_violated_constraint(gui_get_spec(window), heights));

  gui_send_shortcuts("m");
  GUI_DRAW_STROKE(gui_get_top_view(window), -300, 15000, 30300, 15000);
  gui_wait_for_text(gui_get_widget_by_id(window, "inspector"),
                    "(?s)Distance 30 km.*(highest|maximum) (29..|3000) m");
  gui_close_window(window);
}

static double
get_pixel_size(MhMapView *view) {
  return mh_map_view_unproject_point(view, 0, 0).metres_per_pixel;
}

static void
test_shortcuts(void) {
  MhWindow *window = open_small_map("");
  MhMapView *top_view = gui_get_top_view(window);
  GtkWidget *isometric_view = GTK_WIDGET(gui_get_isometric_view(window));
  GUI_DRAW_STROKE(top_view, 4000, 8000, 11000, 9500);
  g_assert_cmpuint(gui_get_spec(window)->marks->len, ==, 1);

  /* A drag beside the terrain rotates the isometric view instead of using the tool. */
  double rotation = mh_document_get_viewpoint(mh_window_get_document(window))->rotation;
  gui_move_to_widget(isometric_view, 0.25, 0.875);
  x_press_button(X_BUTTON_LEFT);
  x_move_pointer_by(100, 0);
  x_release_button(X_BUTTON_LEFT);
  gui_process_events();
  g_assert_cmpfloat_with_epsilon(
      mh_document_get_viewpoint(mh_window_get_document(window))->rotation, rotation + 40, 0.5);
  g_assert_cmpuint(gui_get_spec(window)->marks->len, ==, 1);

  gui_send_shortcuts("n");
  g_assert_cmpint(gui_get_spec(window)->seed, !=, 1);
  gui_send_shortcuts("l");
  g_assert_cmpstr(gui_get_active_tool(window)->name, ==, "lake");
  double radius = get_tool_settings(window)->radius;
  gui_send_shortcuts("bracketright");
  g_assert_cmpfloat(get_tool_settings(window)->radius, >, radius);
  gui_send_shortcuts("ctrl+1");
  g_assert_false(gtk_widget_get_mapped(isometric_view));
  double pixel_size = get_pixel_size(top_view);
  gui_send_shortcuts("ctrl+plus");
  g_assert_cmpfloat(get_pixel_size(top_view), <, pixel_size);
  gui_send_shortcuts("ctrl+0");
  g_assert_cmpfloat(get_pixel_size(top_view), ==, pixel_size);
  gui_send_shortcuts("ctrl+2");
  g_assert_true(gtk_widget_get_mapped(isometric_view));

  gui_send_shortcuts("ctrl+z");
  g_assert_cmpint(gui_get_spec(window)->seed, ==, 1);
  gui_send_shortcuts("ctrl+z");
  g_assert_cmpuint(gui_get_spec(window)->marks->len, ==, 0);
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/editing/every-brush-applies-in-both-views",
                  test_every_brush_applies_in_both_views);
  g_test_add_func("/editing/held-inverted-and-cancelled-stroke",
                  test_held_inverted_and_cancelled_stroke);
  g_test_add_func("/editing/fast-stroke-during-generation", test_fast_stroke_during_generation);
  g_test_add_func("/editing/marks-stay-editable", test_marks_stay_editable);
  g_test_add_func("/editing/undo-restores-terrain-of-older-generator",
                  test_undo_restores_terrain_of_older_generator);
  g_test_add_func("/editing/slider-drag-is-one-undo-entry", test_slider_drag_is_one_undo_entry);
  g_test_add_func("/editing/seed-dialog-and-measure-tool", test_seed_dialog_and_measure_tool);
  g_test_add_func("/editing/shortcuts", test_shortcuts);
  return test_run_all();
}
