/* The perspective view, with Mesa's software OpenGL if the argument is "opengl" and otherwise with
 * the ray caster. */
#include "app/views/perspective-view.h"
#include "gui/window-driver.h"
#include "raster/pixel.h"
#include "render/renderer.h"

static bool has_opengl;

static GtkWidget *
get_viewport(MhWindow *window) {
  return gui_get_widget_by_id(window, "viewport");
}

/* The mean absolute difference of a channel between the screen and a ray-cast image. */
static double
compute_image_difference(MhWindow *window) {
  g_autoptr(MhImage) actual = gui_capture_widget(get_viewport(window));
  const MhScene *scene = mh_document_get_scene(mh_window_get_document(window));
  MhCamera camera = mh_create_camera(scene, MH_VIEW_PERSPECTIVE,
                                     mh_document_get_viewpoint(mh_window_get_document(window)),
                                     actual->width, actual->height);
  g_autoptr(MhImage) expected =
      mh_render_scene(scene, &camera, &(MhRenderOptions){mh_shade_lit, .has_atmosphere = true});
  double sum = 0;
  int first_index = 60 * actual->width; /* below the overlaid buttons */
  for (int i = first_index; i < actual->width * actual->height; i++)
    for (int shift = 0; shift <= 16; shift += 8)
      sum += fabsf(mh_unpack_channel(actual->pixels[i], shift) -
                   mh_unpack_channel(expected->pixels[i], shift));
  return sum / (3.0 * (actual->width * actual->height - first_index));
}

static void
wait_for_matching_image(MhWindow *window) {
  MhPerspectiveView *view = gui_get_widget_by_type(window, MH_TYPE_PERSPECTIVE_VIEW);
  gui_move_to_widget(get_viewport(window), 0.5, 0.5); /* hides any tooltip */
  gui_wait_until_idle(window);
  TEST_WAIT_UNTIL(!mh_perspective_view_is_busy(view));
  gui_process_events();
  TEST_WAIT_UNTIL(compute_image_difference(window) < 3);
  g_assert_cmpint(mh_perspective_view_get_triangle_count(view) > 1000, ==, has_opengl);
}

static void
test_navigation_and_updates(void) {
  test_write_file(
      "isle.json",
      "{'extent': [4000, 4000], 'size': 257, 'ground': 'island', 'appearance': {'style': 'bands'}}");
  MhWindow *window = gui_open_window("isle.json");
  gui_send_shortcuts("ctrl+4");
  wait_for_matching_image(window);

  gui_move_to_widget(get_viewport(window), 0.3, 0.5);
  x_press_button(X_BUTTON_LEFT);
  x_move_pointer_by(20, 0);
  gui_process_events();
  x_move_pointer_by(180, 40);
  gui_process_events();
  x_release_button(X_BUTTON_LEFT);
  gui_process_events();
  MhViewpoint orbited = *mh_document_get_viewpoint(mh_window_get_document(window));
  g_assert_cmpfloat_with_epsilon(orbited.camera_azimuth, 80, 1);
  g_assert_cmpfloat(orbited.camera_x, <, 500);
  wait_for_matching_image(window);

  /* The view shows an edit within the field of view. */
  g_autoptr(MhImage) before = gui_capture_widget(get_viewport(window));
  gui_type_number(window, "Height", "900");
  GUI_DRAW_STROKE(gui_get_top_view(window), 1800, 2000, 2200, 2000);
  wait_for_matching_image(window);
  g_autoptr(MhImage) after = gui_capture_widget(get_viewport(window));
  int changed_count = 0;
  for (int i = 0; i < after->width * after->height; i++)
    changed_count += fabsf(mh_unpack_channel(after->pixels[i], 0) -
                           mh_unpack_channel(before->pixels[i], 0)) > 30;
  g_assert_cmpint(changed_count, >, 10000);

  gui_move_to_widget(get_viewport(window), 0.5, 0.5);
  x_click_button(X_BUTTON_LEFT);
  x_press_key("w");
  x_press_key("q");
  TEST_WAIT_UNTIL(mh_document_get_viewpoint(mh_window_get_document(window))->camera_x >
                  orbited.camera_x + 900);
  x_release_key("w");
  x_release_key("q");
  gui_process_events();
  MhViewpoint moved = *mh_document_get_viewpoint(mh_window_get_document(window));
  g_assert_cmpstr(gui_get_active_tool(window)->name, ==, "peak");
  g_assert_cmpfloat(moved.camera_height, >,
                    mh_grid_sample_at_world(
                        mh_document_get_scene(mh_window_get_document(window))->surface.heights,
                        (float)moved.camera_x, (float)moved.camera_y));

  gui_send_shortcuts("ctrl+s");
  gui_choose_file(window, "Save As", "moved");
  g_autoptr(MhProject) saved = test_load_project("moved.molehill");
  g_assert_true(mh_settings_equal(mh_viewpoint_settings, &saved->viewpoint, &moved));
  gui_click_button(window, "Reset the Camera");
  wait_for_matching_image(window);

  /* The view shows an edit that was made while it was hidden. */
  gui_send_shortcuts("ctrl+2");
  gui_send_shortcuts("ctrl+z");
  gui_wait_until_idle(window);
  gui_send_shortcuts("ctrl+4");
  wait_for_matching_image(window);
  if (has_opengl) {
    gui_click_button(window, "Wireframe");
    TEST_WAIT_UNTIL(compute_image_difference(window) > 6);
  }
  gui_close_window(window);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  has_opengl = g_strcmp0(argv[1], "opengl") == 0;
  gui_start_application((GuiOptions){.has_opengl = has_opengl});
  g_test_add_func(has_opengl ? "/perspective-view/with-opengl" : "/perspective-view/without-opengl",
                  test_navigation_and_updates);
  return test_run_all();
}
