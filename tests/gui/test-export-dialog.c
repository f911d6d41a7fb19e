/* Exports through the dialog, compared with those of molehill-cli. */
#include "app/widgets/image-view.h"
#include "export/asymmetric-fixture.h"
#include "gui/export-driver.h"
#include "raster/pixel.h"

#include <string.h>

/* The command that the dialog shows must write the same bytes to `name`. */
static void
assert_command_reproduces(GtkWindow *dialog, const char *name) {
  g_autofree char *reproduced_path = g_build_filename("reproduced", name, nullptr);
  test_check_command("mkdir reproduced");
  test_check_command("cp *.molehill reproduced");
  test_check_command("cd reproduced; %s", gui_get_label_text(dialog, "command_label"));
  g_assert_true(test_are_files_equal(name, reproduced_path));
  test_check_command("rm -r reproduced");
}

/* Asserts that `directory` has `expected_count` files, each equal to the file of the same name in
 * the working directory, or each different. */
static void
assert_copies_match(const char *directory, guint expected_count, bool expects_equal) {
  g_autofree char *listing = test_list_files(directory, "*");
  g_auto(GStrv) names = g_strsplit(listing, " ", 0);
  g_assert_cmpuint(g_strv_length(names), ==, expected_count);
  for (GStrv name = names; *name; name++) {
    g_autofree char *copy_path = g_build_filename(directory, *name, nullptr);
    if (test_are_files_equal(*name, copy_path) != expects_equal)
      test_report_failure("%s %s %s", *name, expects_equal ? "differs from" : "equals", copy_path);
  }
}

static void
test_heightmaps_for_three_engines(void) {
  test_check_command(
      "molehill-cli new island.molehill --from '%s/data/samples/island.json' --size 257",
      SOURCE_DIR);
  MhWindow *window = gui_open_window("island.molehill");
  GtkWindow *dialog = gui_open_export_dialog("Heightmap");
  gui_click_button(dialog, "Slope");
  gui_click_button(dialog, "Flow accumulation");
  gui_click_button(dialog, "Water");
  gui_select_choice(dialog, "Target engine", "Unreal");
  g_assert_true(g_str_has_prefix(gui_get_report_value(dialog, "Scale X, Y, Z"), "1600, 1600, "));
  gui_export_file(dialog, "unreal");
  gui_select_choice(dialog, "Target engine", "Unity");
  g_assert_cmpstr(gui_get_report_value(dialog, "Resolution"), ==, "257");
  gui_export_file(dialog, "unity");
  assert_command_reproduces(dialog, "unity.raw");
  gui_select_choice(dialog, "Target engine", "Godot (Terrain3D)");
  gui_export_file(dialog, "godot");
  g_assert_cmpfloat_with_epsilon(
      g_ascii_strtod(gui_get_report_value(dialog, "Vertex Spacing"), nullptr), 4032.0 / 255, 1e-5);
  gui_open_export_dialog("Saved Exports");
  gui_find_widget(dialog, GTK_TYPE_LABEL, "--for unity --with slope,flow,water");
  gui_close_export_dialog(window);
  gui_send_shortcuts("ctrl+s");
  gui_close_window(window);
  test_check_command("mkdir old");
  test_check_command("cp unreal.png unity.raw godot.exr *_slope.png *_flow.png *_water.png old");

  window = gui_open_window("island.molehill");
  const GPtrArray *marks = gui_get_spec(window)->marks;
  const MhMark *plateau = nullptr;
  for (guint i = 0; i < marks->len; i++)
    plateau = ((MhMark *)marks->pdata[i])->mark_class->kind == MH_MARK_PLATEAU ? marks->pdata[i]
                                                                               : plateau;
  g_assert_nonnull(plateau);
  gui_send_shortcuts("a");
  GUI_DRAW_STROKE(gui_get_top_view(window), plateau->points[0].x, plateau->points[0].y,
                  plateau->points[0].x - 300, plateau->points[0].y - 200);
  gui_send_shortcuts("ctrl+shift+e");
  gui_wait_until_idle(window);
  assert_copies_match("old", 12, false);
  gui_close_window(window);
}

static void
test_shaded_map_with_contours(void) {
  test_check_command(
      "molehill-cli new continent.molehill --from '%s/data/samples/continent.json' --size 257",
      SOURCE_DIR);
  MhWindow *window = gui_open_window("continent.molehill");
  gui_send_shortcuts("c");
  GtkWindow *dialog = gui_open_export_dialog("Image or Map");
  gui_select_choice(dialog, "View", "Top");
  gui_type_number(dialog, "Width", "4096");
  assert_contains(gui_get_report_value(dialog, "Pixels"), "4096 × 27");
  gui_type_number(dialog, "Width", "600");
  gui_export_file(dialog, "map");
  test_check_command(
      "molehill-cli export continent.molehill same.png --view top --width 600 --contours true");
  g_assert_true(test_are_files_equal("same.png", "map.png"));

  /* A cancelled export leaves neither its output nor a temporary file. */
  gui_type_number(dialog, "Resolution", "8193");
  gui_start_export(dialog, "large.png");
  gui_set_focus(dialog);
  gui_click_button(gui_get_widget_by_id(dialog, "progress_row"), "Cancel");
  gui_wait_for_export_dialog(dialog);
  assert_file_list(".", "large*", "");
  assert_file_list(".", ".molehill*", "");
  gui_close_export_dialog(window);
  gui_close_window(window);
}

static float
compute_cone_height_with_voids(int column, int row) {
  float distance = mh_hypot((float)column - 110, (float)row - 90);
  return column / 6 == 20 && row / 6 == 12 ? NAN : mh_max(1800 - 22 * distance, 0);
}

static void
test_tiled_3d_print(void) {
  test_write_ascii_grid("mountain.asc", (MhGridGeometry){200, 200, 50},
                        compute_cone_height_with_voids);
  test_check_command(
      "molehill-cli import mountain.asc mountain.molehill --region 500,0,9000,9000 --size 181");
  MhWindow *window = gui_open_window("mountain.molehill");
  GtkWindow *dialog = gui_open_export_dialog("3D Print");
  gui_type_number(dialog, "Width", "180");
  gui_type_number(dialog, "Exaggeration", "1.5");
  gui_type_number(dialog, "Base", "3");
  gui_type_number(dialog, "Water step", "0.6");
  double height = g_ascii_strtod(gui_get_report_value(dialog, "Height"), nullptr);
  g_assert_cmpfloat_with_epsilon(height, 3 + 0.6 + 1800 * 0.03, 0.5);
  gui_export_file(dialog, "whole");
  assert_command_reproduces(dialog, "whole.stl");
  gui_type_number(dialog, "Tile count", "2");
  g_assert_cmpstr(gui_get_report_value(dialog, "Each tile"), ==, "90.0 × 90.0 mm");
  gui_export_file(dialog, "part");
  for (int tile = 0; tile < 4; tile++) {
    g_autofree char *tile_report =
        test_capture_output("admesh part_x%d_y%d.stl", tile % 2, tile / 2);
    g_assert_cmpfloat(test_parse_number_after(tile_report, "Total disconnected facets *:"), ==, 0);
  }
  g_autofree char *report = test_capture_output("admesh whole.stl");
  g_assert_cmpfloat_with_epsilon(test_parse_number_after(report, "Max Z ="), height, 0.06);
  gui_close_export_dialog(window);
  gui_close_window(window);
}

/* `ppm` is a 320 × 200 binary PPM with a maximum value of 255. */
static bool
is_showing_image(GtkWidget *atari_view, GBytes *ppm) {
  cairo_surface_t *surface =
      mh_image_view_get_surface(gui_get_widget_by_type(atari_view, MH_TYPE_IMAGE_VIEW));
  const guint8 *rgb = (const guint8 *)g_bytes_get_data(ppm, nullptr) + strlen("P6\n320 200\n255\n");
  const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(surface);
  for (int i = 0; i < 320 * 200; i++, rgb += 3)
    if (pixels[i] != (MH_OPAQUE_ALPHA | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2])))
      return false;
  return true;
}

static void
wait_for_decoded_image(GtkWidget *atari_view, const char *decoder, const char *path) {
  g_auto(TestCommandResult) decoded = test_run_command("%s %s | pamdepth 255", decoder, path);
  g_assert_cmpint(decoded.exit_status, ==, 0);
  TEST_WAIT_UNTIL_DESCRIBED(is_showing_image(atari_view, decoded.stdout_bytes), path);
}

static void
export_atari_screen(MhWindow *window, GtkWidget *atari_view, const char *view) {
  g_autofree char *degas_path = g_strconcat(view, ".pi1", nullptr);
  g_autofree char *neo_path = g_strconcat(view, ".neo", nullptr);
  gui_select_choice(atari_view, "View", view);
  GtkWindow *dialog = gui_open_export_dialog("Atari Image");
  g_assert_cmpstr(gui_get_report_value(dialog, "Colours used"), ==, "13");
  gui_export_file(dialog, degas_path);
  gui_export_file(dialog, neo_path);
  gui_close_export_dialog(window);
  wait_for_decoded_image(atari_view, "pi1toppm", degas_path);
  wait_for_decoded_image(atari_view, "neotoppm", neo_path);
}

static void
test_atari_images_and_models(void) {
  test_check_command(
      "molehill-cli new fjord.molehill --from '%s/data/samples/fjord.json' --size 257", SOURCE_DIR);
  MhWindow *window = gui_open_window("fjord.molehill");
  GtkWidget *atari_view = gui_get_widget_by_id(window, "atari_view");
  gui_send_shortcuts("ctrl+5 1");
  GUI_DRAW_STROKE(gui_get_top_view(window), 3000, 3000, 5000, 4000);
  gui_select_choice(atari_view, "Palette", "Best of 512 (ST)");
  gui_select_choice(atari_view, "Dither", "Ordered");
  for (const char *const *entry = (const char *[]){"Colour 13", "Colour 14", "Colour 15", nullptr};
       *entry; entry++) {
    gui_click_button(atari_view, *entry);
    gui_click_button(atari_view, "Reserved");
  }
  gui_click_widget(
      gui_find_widget(
          atari_view, GTK_TYPE_ENTRY,
          "Type digits for red, green and blue, then Enter, to lock the entry to that colour"),
      0.5, 0.5);
  x_send_shortcuts("ctrl+a");
  gui_type_text("700");
  /* A new image arrives between the digits and Enter. */
  mh_document_undo(mh_window_get_document(window));
  mh_document_redo(mh_window_get_document(window));
  gui_wait_until_idle(window);
  gui_send_shortcuts("Return");
  g_assert_cmpfloat(
      mh_document_get_edit_state(mh_window_get_document(window))->atari.locked_colours[15], ==,
      0x700);
  gui_wait_until_idle(window);
  export_atari_screen(window, atari_view, "Isometric");
  export_atari_screen(window, atari_view, "Top");

  GtkWindow *dialog = gui_open_export_dialog("Atari 3D");
  for (int resolution = 20; resolution <= 80; resolution *= 2) {
    g_autofree char *resolution_text = g_strdup_printf("%d", resolution);
    g_autofree char *name =
        g_strconcat(resolution_text, resolution == 40 ? ".3d2" : ".3d", nullptr);
    gui_type_number(dialog, "Grid resolution", resolution_text);
    gint64 face_count = g_ascii_strtoll(gui_get_report_value(dialog, "Faces"), nullptr, 10);
    gint64 vertex_count = g_ascii_strtoll(gui_get_report_value(dialog, "Vertices"), nullptr, 10);
    gui_export_file(dialog, name);
    g_autoptr(GBytes) file = test_read_file(name);
    g_assert_cmpint((gint64)g_bytes_get_size(file), ==,
                    8 * face_count +
                        (resolution == 40 ? 269 + 6 * vertex_count : 47 + 12 * vertex_count));
  }
  gui_select_choice(dialog, "Format", "Byte heightmap (.r8)");
  gui_export_file(dialog, "voxels");
  gui_close_export_dialog(window);
  gui_send_shortcuts("ctrl+s ctrl+2");
  gui_close_window(window);
  g_autoptr(GBytes) voxels = test_read_file("voxels.r8");
  g_assert_cmpuint(g_bytes_get_size(voxels), ==, 65536);

  test_check_command("mkdir rebuilt");
  test_check_command("cp fjord.molehill rebuilt");
  test_write_file("Makefile", "all:\n\tmolehill-cli rebuild fjord.molehill\n");
  test_check_command("make -s -C rebuilt -f ../Makefile");
  assert_copies_match("rebuilt", 12, true);
}

static void
test_export_outside_project_needs_confirmation(void) {
  test_check_command("mkdir foreign");
  test_write_file("photo.png", "original");
  test_write_file("foreign/p.json", "{'size': 65, 'exports': [{'file': '../photo.png'}]}");
  MhWindow *window = gui_open_window("foreign/p.json");
  gui_send_shortcuts("ctrl+shift+e");
  gui_click_button(gui_focus_window("Folder?"), "Cancel");
  gui_set_focus(window);
  test_check_command("grep original photo.png");
  gui_send_shortcuts("ctrl+shift+e");
  gui_click_button(gui_focus_window("Folder?"), "Replace");
  gui_close_window(window);
  test_check_command("pngtopam photo.png > /dev/null");
}

static void
test_replacing_tiles_needs_confirmation(void) {
  test_check_command("molehill-cli new tiled.molehill --size 65");
  test_check_command("molehill-cli export tiled.molehill t.png --tiles 3");
  test_write_file("t_x1_y1.png", "original");
  MhWindow *window = gui_open_window("tiled.molehill");
  GtkWindow *dialog = gui_open_export_dialog("Heightmap");
  gui_type_number(dialog, "Tile count", "2");
  gui_start_export(dialog, "t.png");
  GtkWindow *alert = gui_focus_window("Replace Files?");
  gui_wait_for_text(alert, "(?m)^t_x1_y1\\.png$");
  gui_wait_for_text(alert, "t_x2_y0\\.png \\(to be removed\\)");
  gui_click_button(alert, "Cancel");
  gui_set_focus(dialog);
  test_check_command("grep original t_x1_y1.png");
  g_assert_true(test_file_exists("t_x2_y0.png"));

  gui_start_export(dialog, "t.png");
  gui_click_button(gui_focus_window("Replace Files?"), "Replace");
  TEST_WAIT_UNTIL(mh_document_get_export_requests(mh_window_get_document(window)));
  test_check_command("pngtopam t_x1_y1.png > /dev/null");
  assert_file_list(".", "t_x*.png", "t_x0_y0.png t_x0_y1.png t_x1_y0.png t_x1_y1.png");
  gui_close_export_dialog(window);
  gui_send_shortcuts("ctrl+s");
  gui_close_window(window);
}

static void
start_export_over_input(GtkWindow *dialog, const char *response) {
  gui_start_export(dialog, "survey");
  gui_click_button(gui_focus_window("Replace File?"), "Replace");
  GtkWindow *alert = gui_focus_window("Replace Files?");
  gui_wait_for_text(alert, "^survey\\.png \\(input of another project\\)$");
  gui_click_button(alert, response);
  gui_set_focus(dialog);
  gui_wait_for_export_dialog(dialog);
}

static void
test_replacing_input_of_another_project_needs_confirmation(void) {
  test_write_ascii_grid("survey.asc", (MhGridGeometry){160, 120, 50},
                        compute_cone_height_with_voids);
  test_check_command(
      "gdal_translate -q -ot UInt16 survey.asc survey.png && cp survey.png original.png");
  test_check_command("molehill-cli import survey.png other.molehill --size 65");
  MhWindow *window = gui_open_json("{'size': 65}");
  GtkWindow *dialog = gui_open_export_dialog("Heightmap");
  start_export_over_input(dialog, "Cancel");
  g_assert_true(test_are_files_equal("survey.png", "original.png"));
  g_assert_null(mh_document_get_export_requests(mh_window_get_document(window)));

  start_export_over_input(dialog, "Replace");
  test_check_command("molehill-cli info survey.png | grep 'columns *65$'");
  gui_close_export_dialog(window);
  gui_close_window(window);
}

static void
test_project_is_never_replaced(void) {
  test_write_file("hills.png.json", "{'size': 65}");
  MhWindow *window = gui_open_window("hills.png.json");
  GtkWindow *dialog = gui_open_export_dialog("Heightmap");
  gui_start_export(dialog, "hills.png");
  gui_click_button(gui_focus_window("Could Not Export"), "Close");
  test_check_command("grep size hills.png.json");
  g_assert_false(test_file_exists("hills.png"));
  gui_close_export_dialog(window);
  gui_close_window(window);
}

static void
test_reexport_from_copy_needs_confirmation(void) {
  test_check_command("molehill-cli new first.molehill --size 65");
  test_check_command("molehill-cli export first.molehill shared.r32 --remember");
  test_write_file("shared.r32", "original");
  MhWindow *window = gui_open_window("first.molehill");
  gui_send_shortcuts("ctrl+shift+s");
  gui_choose_file(window, "Save As", "second.molehill");
  gui_send_shortcuts("ctrl+shift+e");
  gui_click_button(gui_focus_window("Exports?"), "Cancel");
  gui_set_focus(window);
  test_check_command("grep original shared.r32");
  gui_send_shortcuts("ctrl+shift+e");
  gui_click_button(gui_focus_window("Exports?"), "Replace");
  gui_close_window(window);
  test_check_command("! grep -q original shared.r32");
  test_check_command("molehill-cli rebuild second.molehill");
}

static void
test_automatic_snow_line_has_a_number(void) {
  test_check_command("molehill-cli new snow.molehill --size 65");
  MhWindow *window = gui_open_window("snow.molehill");
  for (const char *const *category = (const char *[]){"Texture or Mask", "3D Model", nullptr};
       *category; category++) {
    GtkWindow *dialog = gui_open_export_dialog(*category);
    g_assert_cmpfloat(gtk_spin_button_get_value(GTK_SPIN_BUTTON(
                          gui_find_widget(dialog, GTK_TYPE_SPIN_BUTTON, "Snow line"))),
                      >=, 1000);
  }
  gui_close_export_dialog(window);
  gui_close_window(window);
}

/* The reference stands for that of a preview task, which can outlast both windows. */
static void
test_dialog_can_outlive_its_parent(void) {
  MhWindow *window = gui_open_json("{'size': 33}");
  g_autoptr(GtkWindow) dialog = g_object_ref(gui_open_export_dialog("Heightmap"));
  gui_close_export_dialog(window);
  gui_close_window(window);
  g_assert_null(gtk_window_get_transient_for(dialog));
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  gui_start_application((GuiOptions){});
  g_test_add_func("/export-dialog/heightmaps-for-three-engines", test_heightmaps_for_three_engines);
  g_test_add_func("/export-dialog/shaded-map-with-contours", test_shaded_map_with_contours);
  g_test_add_func("/export-dialog/tiled-3d-print", test_tiled_3d_print);
  g_test_add_func("/export-dialog/atari-images-and-models", test_atari_images_and_models);
  g_test_add_func("/export-dialog/export-outside-project-needs-confirmation",
                  test_export_outside_project_needs_confirmation);
  g_test_add_func("/export-dialog/replacing-tiles-needs-confirmation",
                  test_replacing_tiles_needs_confirmation);
  g_test_add_func("/export-dialog/replacing-input-of-another-project-needs-confirmation",
                  test_replacing_input_of_another_project_needs_confirmation);
  g_test_add_func("/export-dialog/project-is-never-replaced", test_project_is_never_replaced);
  g_test_add_func("/export-dialog/reexport-from-copy-needs-confirmation",
                  test_reexport_from_copy_needs_confirmation);
  g_test_add_func("/export-dialog/automatic-snow-line-has-a-number",
                  test_automatic_snow_line_has_a_number);
  g_test_add_func("/export-dialog/dialog-can-outlive-its-parent",
                  test_dialog_can_outlive_its_parent);
  return test_run_all();
}
