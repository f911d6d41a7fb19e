/* Heightmaps, layers, images and saved exports, read back by other programs. */
#include "export/asymmetric-fixture.h"
#include "export/runner.h"

#include <openexr.h>
#include <string.h>

/* Reads one channel with OpenEXR's own decoder. */
static MhGrid *
read_exr(const char *path, int channel) {
  exr_context_t file = nullptr;
  exr_attr_box2i_t box;
  g_assert_cmpint(exr_start_read(&file, path, nullptr), ==, EXR_ERR_SUCCESS);
  exr_get_data_window(file, 0, &box);
  MhGrid *grid = mh_grid_new((MhGridGeometry){box.max.x + 1, box.max.y + 1, 1});
  for (int row = 0; row < grid->geometry.row_count; row++) {
    exr_chunk_info_t chunk;
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_read_scanline_chunk_info(file, 0, row, &chunk);
    exr_decoding_initialize(file, 0, &chunk, &decoder);
    g_autofree float *other_channels = g_new0(float, grid->geometry.column_count);
    for (int i = 0; i < decoder.channel_count; i++) {
      decoder.channels[i].decode_to_ptr =
          (uint8_t *)(i == channel ? mh_grid_get_row(grid, row) : other_channels);
      decoder.channels[i].user_pixel_stride = sizeof(float);
      decoder.channels[i].user_line_stride = grid->geometry.column_count * (int)sizeof(float);
    }
    exr_decoding_choose_default_routines(file, 0, &decoder);
    g_assert_cmpint(exr_decoding_run(file, 0, &decoder), ==, EXR_ERR_SUCCESS);
    exr_decoding_destroy(file, &decoder);
  }
  exr_finish(&file);
  return grid;
}

static MhGrid *
read_band(const char *path, int band) {
  test_check_command("gdal_translate -q -b %d '%s' band.tif", band, path);
  return test_read_raster("band.tif");
}

static void
test_heightmap_formats(void) {
  for (const char *const *extension =
           (const char *[]){"r32", "tif", "png", "r16", "RAW", "exr", nullptr};
       *extension; extension++)
    test_check_command("molehill-cli export f.molehill h.%s", *extension);
  g_autoptr(MhProject) project = test_load_project("f.molehill");
  const MhGrid *heights = project->terrain->surface.heights;
  g_autoptr(MhGrid) floats = test_read_raw_grid("h.r32", 161, 121, true);
  g_autoptr(MhGrid) tiff = test_read_raster("h.tif");
  g_autoptr(MhGrid) exr = read_exr("h.exr", 1);
  fixture_assert_landmarks(floats, 50, 0, 1, 0.01);
  assert_grids_equal(floats, heights);
  assert_grids_equal(tiff, heights);
  assert_grids_equal(exr, heights);

  g_autoptr(MhGrid) png = test_read_raster("h.png");
  g_autoptr(MhGrid) raw_values = test_read_raw_grid("h.r16", 161, 121, false);
  g_autoptr(JsonObject) sidecar = test_read_json("h.png.json");
  double min_height = test_get_json_number(sidecar, "min", -1);
  double step = (test_get_json_number(sidecar, "max", -1) - min_height) / 65535;
  assert_grids_equal(raw_values, png);
  g_assert_cmpfloat(test_get_json_number(sidecar, "extent", 1), ==, 6000);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&png->geometry); i++)
    g_assert_cmpfloat_with_epsilon(min_height + png->samples[i] * step, heights->samples[i],
                                   0.51 * step);
  g_assert_true(test_are_files_equal("h.r16", "h.RAW"));
  test_check_command("molehill-cli export coast.molehill c.tif");
  g_autofree char *summit =
      test_capture_output("gdallocationinfo -valonly -geoloc c.tif 6000 4500");
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(summit, nullptr), 1000, 0.5);
}

/* Each engine test applies the importer's formula to the reported parameters. */
static void
test_unity(void) {
  g_autofree char *output =
      test_capture_output("molehill-cli export f.molehill u.raw --for unity --size 240");
  g_autoptr(JsonObject) sidecar = test_read_json("u.raw.json");
  JsonObject *unity = json_object_get_object_member(sidecar, "unity");
  g_autoptr(MhGrid) stored = test_read_raw_grid("u.raw", 257, 257, false);
  g_autoptr(MhGrid) north_up = mh_grid_new(stored->geometry);
  for (int i = 0; i < 257 * 257; i++)
    north_up->samples[i] = mh_grid_get_row(stored, 256 - i / 257)[i % 257];
  g_assert_cmpfloat(test_parse_number_after(output, "Resolution:"), ==, 257);
  g_assert_cmpfloat(test_get_json_number(unity, "terrain_size", 2), ==, 8000);
  fixture_assert_landmarks(north_up, test_get_json_number(unity, "terrain_size", 0) / 256,
                           test_get_json_number(unity, "position_y", -1),
                           test_get_json_number(unity, "terrain_size", 1) / 65536, 1.5);
  g_assert_cmpfloat(mh_grid_get_row(north_up, 256)[40], ==, mh_grid_get_row(north_up, 192)[40]);
  g_autofree char *unity_output =
      test_capture_output("molehill-cli export f.molehill u.exr --for unity");
  assert_contains(unity_output, "importer requires .raw");
  g_autofree char *plain_output = test_capture_output("molehill-cli export f.molehill u.exr");
  g_assert_null(strstr(plain_output, "importer"));
  assert_cli_fails("export f.molehill u.png --for unity", 2, "use .raw");
  assert_cli_fails("export f.molehill u.raw --for unity --size 8193", 2, "needs --tiles 2");
}

static void
test_unreal(void) {
  test_check_command("molehill-cli export f.molehill u.png --for unreal --size 260");
  g_autoptr(JsonObject) sidecar = test_read_json("u.png.json");
  JsonObject *unreal = json_object_get_object_member(sidecar, "unreal");
  g_autoptr(MhGrid) stored = test_read_raster("u.png");
  double step = test_get_json_number(unreal, "scale", 2) / 128 / 100;
  g_assert_cmpint(stored->geometry.column_count, ==, 253);
  g_assert_cmpint(stored->geometry.row_count, ==, 253);
  fixture_assert_landmarks(stored, test_get_json_number(unreal, "scale", 0) / 100,
                           test_get_json_number(unreal, "location_z", -1) / 100 - 32768 * step,
                           step, 1.5);

  test_write_file("island.json", "{'extent': [4032, 4032], 'size': 65}");
  g_autofree char *output = test_capture_output(
      "molehill-cli export island.json i.r16 --for unreal --size 505 --min-height -50 --max-height 550");
  assert_contains(output, "Scale X, Y, Z: 800, 800, 117.1875\nLocation Z: 25000\n");
  assert_cli_fails("export f.molehill u.png --max-height 900", 1, "outside the range");
}

static void
test_godot(void) {
  test_check_command("molehill-cli export f.molehill g.exr --for godot --size 1000");
  test_check_command("exrmaketiled g.exr tiled.exr");
  g_autofree char *header = test_capture_output("exrheader g.exr");
  g_autoptr(JsonObject) sidecar = test_read_json("g.exr.json");
  assert_contains(header, "(0 0) - (1023 767)");
  g_assert_true(g_regex_match_simple(
      "chlist\\):\\s+B, 32-bit.*\\s+G, 32-bit.*\\s+R, 32-bit.*\\s+compression", header, 0, 0));
  g_autoptr(MhGrid) red = read_exr("g.exr", 2);
  fixture_assert_landmarks(
      red,
      test_get_json_number(json_object_get_object_member(sidecar, "godot"), "vertex_spacing", -1),
      0, 1, 1.5);
}

static void
test_exports_read_back(void) {
  static const char *const CASES[][2] = {
      {"b.raw", "--for unity"}, {"b.exr", ""}, {"b.r16", "--for godot"}, {"b.r8", ""}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    test_check_command("molehill-cli export f.molehill %s %s", CASES[i][0], CASES[i][1]);
    test_check_command("molehill-cli import %s back.molehill --add-detail false", CASES[i][0]);
    g_autoptr(MhProject) imported = test_load_project("back.molehill");
    fixture_assert_landmarks(imported->terrain->surface.heights,
                             imported->terrain->surface.heights->geometry.cell_size, 0, 1, 5);
  }
  test_check_command("head -c 9000 b.exr > cut.exr");
  assert_cli_fails("info cut.exr", 1, "cut.exr: the file is damaged");
}

static void
test_tiles_share_their_edges(void) {
  test_check_command("molehill-cli export coast.molehill whole.png --size 301");
  test_check_command("molehill-cli export coast.molehill t.png --size 300 --tiles 3 --with slope");
  test_check_command("molehill-cli export coast.molehill t.tif --size 301 --tiles 3");
  test_check_command("gdalbuildvrt -q t.vrt t_x*.tif");
  test_check_command("molehill-cli export coast.molehill whole.tif --size 301");
  g_autoptr(MhGrid) whole = test_read_raster("whole.png");
  for (int tile = 0; tile < 9; tile++) {
    g_autofree char *name = g_strdup_printf("t_x%d_y%d.png", tile % 3, tile / 3);
    g_autoptr(MhGrid) actual = test_read_raster(name);
    g_autoptr(MhGrid) expected =
        mh_grid_crop(whole, (MhGridWindow){tile % 3 * 100, tile / 3 * 100, tile % 3 * 100 + 101,
                                           MIN(tile / 3 * 100 + 101, 226)});
    assert_grids_equal(actual, expected);
  }
  g_assert_true(test_file_exists("t_png_slope_x2_y2.png"));
  g_autoptr(MhGrid) mosaic = test_read_raster("t.vrt");
  g_autoptr(MhGrid) whole_tiff = test_read_raster("whole.tif");
  assert_grids_equal(mosaic, whole_tiff);
}

static void
test_slope_and_normals(void) {
  test_check_command("molehill-cli export f.molehill s.png --layer slope");
  test_check_command("molehill-cli export f.molehill up.png --layer normal");
  test_check_command("molehill-cli export f.molehill down.png --layer normal --green down");
  test_check_command("molehill-cli export f.molehill unreal.png --layer normal --for unreal");
  g_autoptr(MhGrid) slope = test_read_raster("s.png");
  g_autoptr(MhGrid) red = read_band("up.png", 1);
  g_autoptr(MhGrid) up = read_band("up.png", 2);
  g_autoptr(MhGrid) down = read_band("down.png", 2);
  g_autoptr(MhGrid) unreal = read_band("unreal.png", 2);
  g_assert_cmpfloat(mh_grid_sample_at_world(slope, 140, 100), ==,
                    roundf(atanf(mh_hypot(1 / 80.0F, 1 / 30.0F)) * 510 / (float)G_PI));
  g_assert_cmpfloat(mh_grid_sample_at_world(slope, 100, 28), ==, 0);
  g_assert_cmpfloat(mh_grid_sample_at_world(red, 40, 80), <, 10);  /* the west face of the stem */
  g_assert_cmpfloat(mh_grid_sample_at_world(up, 100, 20), >, 245); /* the north face of the arm */
  g_assert_cmpfloat(mh_grid_sample_at_world(down, 100, 20), <, 10);
  g_assert_cmpfloat(mh_grid_sample_at_world(unreal, 79, 16), <, 20);
}

static void
test_layers(void) {
  test_check_command(
      "molehill-cli export coast.molehill m.r32 --with colour,slope,flow,water,sediment,occlusion,splat,forest --snow-line 700");
  g_autoptr(MhGrid) water = test_read_raster("m_r32_water.png");
  g_autoptr(MhGrid) flow = test_read_raster("m_r32_flow.png");
  g_autoptr(MhGrid) slope = test_read_raster("m_r32_slope.png");
  g_autoptr(MhGrid) sediment = test_read_raster("m_r32_sediment.png");
  g_autoptr(MhGrid) occlusion = test_read_raster("m_r32_occlusion.png");
  g_autoptr(MhGrid) blue = read_band("m_r32_colour.png", 3);
  g_autoptr(MhGrid) red = read_band("m_r32_colour.png", 1);
  g_assert_cmpfloat(mh_grid_sample_at_world(water, 2, 60), ==, 255);
  g_assert_cmpfloat(mh_grid_sample_at_world(water, 100, 92), ==, 255);
  g_assert_cmpfloat(mh_grid_sample_at_world(water, 120, 30), ==, 0);
  g_assert_cmpfloat(mh_grid_sample_at_world(blue, 2, 60), >,
                    2 * mh_grid_sample_at_world(red, 2, 60));
  g_assert_cmpfloat(mh_grid_sample_at_world(occlusion, 120, 30), >, 245);
  g_assert_cmpfloat(mh_grid_compute_range(occlusion).min, <, 190);
  g_assert_cmpfloat(mh_grid_sample_at_world(flow, 120, 30), <, 60);

  MhGrid *weights[4];
  for (int band = 0; band < 4; band++)
    weights[band] = read_band("m_r32_splat.png", band + 1);
  double sums[2][3] = {}; /* samples, flow and slope, where the sediment is thin and thick */
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&water->geometry); i++) {
    g_assert_cmpfloat(weights[0]->samples[i] + weights[1]->samples[i] + weights[2]->samples[i] +
                          weights[3]->samples[i],
                      ==, 255);
    for (int n = 0; water->samples[i] < 255 && n < 3; n++)
      sums[sediment->samples[i] > 100][n] += n == 0   ? 1
                                             : n == 1 ? flow->samples[i]
                                                      : slope->samples[i];
  }
  g_assert_cmpfloat(sums[1][1] / sums[1][0], >, 1.3 * sums[0][1] / sums[0][0]);
  g_assert_cmpfloat(sums[1][2] / sums[1][0], <, 0.8 * sums[0][2] / sums[0][0]);
  g_assert_cmpfloat(mh_grid_sample_at_world(weights[2], 2, 60), ==, 255);
  g_assert_cmpfloat(mh_grid_sample_at_world(weights[1], 120, 30) +
                        mh_grid_sample_at_world(weights[3], 120, 30),
                    >, 250);
  for (int band = 0; band < 4; band++)
    mh_grid_unref(weights[band]);
}

static void
test_svg(void) {
  test_check_command("molehill-cli export coast.molehill c.svg --contour-interval 100");
  test_check_command("xmllint --noout c.svg");
  test_check_command("rsvg-convert -w 800 c.svg > c-svg.png");
  g_autoptr(MhGrid) red = test_read_raster("c-svg.png");
  g_assert_cmpint(red->geometry.row_count, ==, 600);
  g_assert_cmpfloat(mh_grid_sample_at_world(red, 10, 300), ==, 0xC4);
  g_assert_cmpfloat(mh_grid_sample_at_world(red, 500, 460), ==, 0xC4);
  g_autofree char *counts = test_capture_output(
      "for layer in rivers coasts; do xmllint --xpath \"count(//*[@id='$layer']/*)\" c.svg; done");
  g_assert_true(g_regex_match_simple("^[1-9]\\d+\n[2-9]\n$", counts, 0, 0));

  g_autoptr(MhProject) project = test_load_project("coast.molehill");
  g_autofree char *path_data =
      test_capture_output("xmllint --xpath \"string(//*[@data-height='700']/@d)\" c.svg");
  g_auto(GStrv) numbers = g_strsplit_set(path_data + 1, "L, Z", 0);
  g_assert_cmpuint(g_strv_length(numbers), >, 20);
  for (GStrv pair = numbers; pair[0] && pair[1] && *pair[1]; pair += 2)
    g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(project->terrain->surface.heights,
                                                           (float)g_ascii_strtod(pair[0], nullptr),
                                                           (float)g_ascii_strtod(pair[1], nullptr)),
                                   700, 1);
  assert_cli_fails("export coast.molehill c.svg --contour-interval 0.01", 1, "the limit is 2000");
}

static void
test_large_image_raises_resolution(void) {
  test_check_command("molehill-cli export coast.molehill wide.png --view top --width 401");
  test_check_command(
      "molehill-cli export coast.molehill fine.png --view top --width 401 --size 401");
  test_check_command(
      "molehill-cli export coast.molehill blurred.png --view top --width 401 --size 161");
  g_assert_true(test_are_files_equal("wide.png", "fine.png"));
  g_assert_false(test_are_files_equal("wide.png", "blurred.png"));
}

static void
test_images(void) {
  test_check_command("molehill-cli export coast.molehill iso.png --view isometric");
  test_check_command(
      "molehill-cli export coast.molehill top.png --view top --style bands --shadows false");
  test_check_command(
      "molehill-cli export coast.molehill eye.png --view perspective --width 320 --camera-x 6000 --camera-y 5900 --camera-height 900 --camera-bearing 0 --camera-tilt 0");
  g_autofree char *corner = test_capture_output(
      "gdallocationinfo -valonly iso.png 0 0; gdallocationinfo -valonly -b 4 iso.png 400 280");
  g_assert_cmpstr(corner, ==, "0\n0\n0\n0\n255\n");
  g_autoptr(MhGrid) red = test_read_raster("top.png");
  g_assert_cmpint(red->geometry.column_count, ==, 161);
  g_assert_cmpint(red->geometry.row_count, ==, 121);
  g_assert_cmpfloat(mh_grid_sample_at_world(red, 2, 60), <, 100);
  g_assert_cmpfloat(mh_grid_sample_at_world(red, 118, 28), >, 150);
  g_autoptr(MhGrid) blue = read_band("eye.png", 3);
  g_assert_cmpint(blue->geometry.row_count, ==, 180);
  g_assert_cmpfloat(mh_grid_sample_at_world(blue, 160, 88), <,
                    mh_grid_sample_at_world(blue, 160, 76) - 20); /* the summit, under the sky */
}

static void
test_saved_exports(void) {
  test_check_command("mkdir -p work/out");
  test_check_command("cp coast.molehill work/p.molehill");
  test_check_command_in(
      "work",
      "molehill-cli export p.molehill 'out/a b.raw' --for unity --with slope,flow --remember");
  test_check_command_in("work",
                        "molehill-cli export p.molehill st.pi1 --dither ordered --remember");
  test_check_command_in(
      "work", "molehill-cli export p.molehill st.pi1 --reserve 14,15 --colour-15 700 --remember");
  test_check_command_in("work", "unzip -p p.molehill project.json | (! grep -F \"$PWD\")");
  test_check_command("cp -r work moved");
  test_check_command("rm moved/out/* moved/st.pi1");
  test_check_command("molehill-cli rebuild moved/p.molehill");
  test_check_command("diff -r work moved");
  g_autofree char *list =
      test_capture_output("molehill-cli rebuild moved/p.molehill --list | sed 's,.*/moved/,,'");
  g_assert_cmpstr(
      list, ==,
      "out/a b.raw: --for unity --with slope,flow\nst.pi1: --reserve 14,15 --colour-15 700\n");
  test_check_command("molehill-cli new work/p.molehill --from work/p.molehill --seed 5");
  test_check_command("molehill-cli rebuild work/p.molehill --forget work/st.pi1");
  test_check_command("molehill-cli rebuild work/p.molehill");
  g_assert_true(test_are_files_equal("work/st.pi1", "moved/st.pi1"));
  g_assert_false(test_are_files_equal("work/out/a b.raw", "moved/out/a b.raw"));
  assert_cli_fails("rebuild coast.molehill", 1, "has no saved export");
  assert_cli_fails("export work/p.molehill x.png --seed 2 --remember", 2, "no terrain setting");
}

static void
test_rebuild_stays_in_its_directory(void) {
  test_check_command("mkdir received");
  test_check_command("echo original > photo.png");
  test_check_command("ln -s .. received/link");
  for (int i = 0; i < 2; i++) {
    test_write_file("received/p.json", i ? "{'size': 33, 'exports': [{'file': 'link/photo.png'}]}"
                                         : "{'size': 33, 'exports': [{'file': '../photo.png'}]}");
    assert_cli_fails("rebuild received/p.json", 1,
                     "photo.png: this is outside the project's directory");
  }
  test_check_command("grep original photo.png");
  test_check_command("molehill-cli rebuild received/p.json --anywhere");
  test_check_command("pngtopam photo.png > /dev/null");
  test_write_file("received/p.json", "{'exports': [{'file': 'a.png', 'tiles': 0}]}");
  assert_cli_fails("rebuild received/p.json", 1, "export 1: tiles must be");
}

static void
test_cancel_and_preview_write_nothing(void) {
  g_autoptr(MhProject) project = test_load_project("coast.molehill");
  test_check_command("mkdir empty");
  for (const MhExportFormat *format = mh_export_formats; format->extension; format++) {
    g_autofree char *path = g_strconcat("empty/x", format->extension, nullptr);
    g_autoptr(MhExportRequest) request = mh_export_request_new(path);
    if (format->selector_option)
      mh_export_request_set_option(request, format->selector_option, 1);
    g_auto(MhExportReport) preview = {};
    g_assert_true(mh_export_run_preview(project, request, &preview, nullptr, nullptr));
    g_assert_nonnull(preview.preview_image);
    g_assert_cmpuint(preview.entries->len, >, 0);

    g_auto(MhExportReport) report = {};
    g_autoptr(MhProgress) progress = mh_progress_new();
    g_autoptr(GError) error = nullptr;
    mh_progress_cancel(progress);
    g_assert_false(mh_export_run(project, request, &report, progress, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  }
  test_check_command("rmdir empty");
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  fixture_write_projects();
  g_test_add_func("/export/heightmap-formats", test_heightmap_formats);
  g_test_add_func("/export/unity", test_unity);
  g_test_add_func("/export/unreal", test_unreal);
  g_test_add_func("/export/godot", test_godot);
  g_test_add_func("/export/exports-read-back", test_exports_read_back);
  g_test_add_func("/export/tiles-share-their-edges", test_tiles_share_their_edges);
  g_test_add_func("/export/slope-and-normals", test_slope_and_normals);
  g_test_add_func("/export/layers", test_layers);
  g_test_add_func("/export/svg", test_svg);
  g_test_add_func("/export/images", test_images);
  g_test_add_func("/export/large-image-raises-resolution", test_large_image_raises_resolution);
  g_test_add_func("/export/saved-exports", test_saved_exports);
  g_test_add_func("/export/rebuild-stays-in-its-directory", test_rebuild_stays_in_its_directory);
  g_test_add_func("/export/cancel-and-preview-write-nothing",
                  test_cancel_and_preview_write_nothing);
  return test_run_all();
}
