/* Tiles and import parameters, assembled by the rules of each engine's importer. */
#include "export/asymmetric-fixture.h"

#include <string.h>

static JsonObject *
read_engine_parameters(const char *heightmap_path, const char *engine) {
  g_autofree char *path = g_strconcat(heightmap_path, ".json", nullptr);
  g_autoptr(JsonObject) sidecar = test_read_json(path);
  return json_object_ref(json_object_get_object_member(sidecar, engine));
}

static void
paste_tile(MhGrid *mosaic, const MhGrid *tile, int column, int row) {
  g_assert_cmpint(column + tile->geometry.column_count, <=, mosaic->geometry.column_count);
  g_assert_cmpint(row + tile->geometry.row_count, <=, mosaic->geometry.row_count);
  for (int i = 0; i < tile->geometry.row_count; i++)
    memcpy(mh_grid_get_row(mosaic, row + i) + column, mh_grid_get_row(tile, i),
           (size_t)tile->geometry.column_count * sizeof(float));
}

/* Unreal joins equal tiles end to end. */
static MhGrid *
join_unreal_tiles(const char *stem, int tile_size) {
  MhGrid *mosaic = mh_grid_new((MhGridGeometry){2 * tile_size, 2 * tile_size, 1});
  for (int i = 0; i < 4; i++) {
    g_autofree char *path = g_strdup_printf("%s_x%d_y%d.png", stem, i % 2, i / 2);
    g_autoptr(MhGrid) tile = test_read_raster(path);
    g_assert_cmpint(tile->geometry.column_count, ==, tile_size);
    g_assert_cmpint(tile->geometry.row_count, ==, tile_size);
    paste_tile(mosaic, tile, i % 2 * tile_size, i / 2 * tile_size);
  }
  return mosaic;
}

static void
test_unreal_tiles_are_disjoint(void) {
  test_check_command(
      "molehill-cli export f.molehill u.png --for unreal --size 253 --tiles 2 --with slope");
  test_check_command("molehill-cli export f.molehill whole.png --size 256 --layer slope");
  g_autoptr(MhGrid) mosaic = join_unreal_tiles("u", 128);
  g_autoptr(JsonObject) unreal = read_engine_parameters("u_x1_y1.png", "unreal");
  double step = test_get_json_number(unreal, "scale", 2) / 128 / 100;
  double cell_size = test_get_json_number(unreal, "scale", 0) / 100;
  g_assert_cmpfloat_with_epsilon(255 * cell_size, FIXTURE_EXTENT_X, 1e-3);
  fixture_assert_landmarks(mosaic, cell_size,
                           test_get_json_number(unreal, "location_z", -1) / 100 - 32768 * step,
                           step, 1.5);
  g_autoptr(JsonObject) sidecar = test_read_json("u_x1_y1.png.json");
  g_assert_cmpfloat_with_epsilon(test_get_json_number(sidecar, "origin", 1), 128 * cell_size, 1e-3);
  g_assert_cmpfloat_with_epsilon(test_get_json_number(sidecar, "extent", 0), 127 * cell_size, 1e-3);

  g_autoptr(MhGrid) slope = join_unreal_tiles("u_png_slope", 128);
  g_autoptr(MhGrid) whole = test_read_raster("whole.png");
  g_autoptr(MhGrid) expected =
      mh_grid_crop(whole, mh_grid_geometry_get_full_window(&slope->geometry));
  assert_grids_equal(slope, expected);
}

static void
test_unreal_totals_are_valid(void) {
  static const int tile_counts[] = {2, 3, 4, 5, 8, 32};
  test_write_file("tall.json", "{'extent': [1000, 4000], 'size': 65, 'method': 'midpoint'}");
  for (size_t i = 0; i < G_N_ELEMENTS(tile_counts); i++) {
    g_autofree char *output = test_capture_output(
        "molehill-cli export tall.json tall.r16 --for unreal --size 1009 --tiles %d",
        tile_counts[i]);
    g_autoptr(JsonObject) descriptor = test_read_json("tall_x0_y0.json");
    int column_count = (int)test_count_files(".", "tall_x*_y0.r16");
    int tile_size = (int)test_get_json_number(descriptor, "width", -1);
    int quad_count = (int)test_parse_number_after(output, "quads\\):");
    g_assert_true(quad_count >= 7 && quad_count <= 255 && (quad_count & (quad_count + 1)) == 0);
    g_assert_cmpint((tile_size * tile_counts[i] - 1) % quad_count, ==, 0);
    g_assert_cmpint((tile_size * column_count - 1) % quad_count, ==, 0);
    g_assert_cmpfloat_with_epsilon(tile_size * tile_counts[i], 1009, 60);
  }
}

static void
test_unreal_raw_has_its_json(void) {
  test_check_command("molehill-cli export f.molehill r.raw --for unreal --size 127");
  g_autoptr(JsonObject) descriptor = test_read_json("r.json");
  g_assert_cmpfloat(test_get_json_number(descriptor, "bpp", -1), ==, 16);
  g_autoptr(MhGrid) heights =
      test_read_raw_grid("r.raw", (int)test_get_json_number(descriptor, "width", -1),
                         (int)test_get_json_number(descriptor, "height", -1), false);
  g_assert_cmpint(heights->geometry.column_count, ==, 127);
  test_check_command("molehill-cli export f.molehill r.raw --for unreal --size 253");
  test_check_command("grep 253 r.json");

  assert_cli_fails("export coast.json coast.r16 --for unreal", 1, "coast.json: the export would");
  assert_cli_fails("export coast.molehill coast.raw --for unreal", 1,
                   "coast.json: the export would");
  test_check_command("grep marks coast.json");
  g_assert_false(test_file_exists("coast.r16"));
  g_assert_false(test_file_exists("coast.raw"));
}

/* Unity's batch import sorts the names, and fills each column toward +Z, which is north. */
static void
check_unity_batch(int tile_count, int tile_size) {
  int stride = tile_size - 1;
  g_autofree char *output =
      test_capture_output("molehill-cli export f.molehill b.raw --for unity --tiles %d --size %d",
                          tile_count, tile_count * stride + 1);
  g_autofree char *listing = test_list_files(".", "b_x*.raw");
  g_auto(GStrv) names = g_strsplit(listing, " ", 0);
  int row_count = (int)g_strv_length(names) / tile_count;
  g_autoptr(MhGrid) mosaic =
      mh_grid_new((MhGridGeometry){tile_count * stride + 1, row_count * stride + 1, 1});
  g_autoptr(JsonObject) first = read_engine_parameters(names[0], "unity");
  double tile_extent = test_get_json_number(first, "terrain_size", 0);
  for (int i = 0; names[i]; i++) {
    int tile_x = i / row_count;
    int tile_z = i % row_count;
    g_autoptr(GBytes) contents = test_read_file(names[i]);
    const guint16 *values = g_bytes_get_data(contents, nullptr);
    for (int n = 0; n < tile_size * tile_size; n++)
      mh_grid_get_row(mosaic, (row_count - tile_z) * stride -
                                  n / tile_size)[tile_x * stride + n % tile_size] =
          GUINT16_FROM_LE(values[n]);
    g_autoptr(JsonObject) unity = read_engine_parameters(names[i], "unity");
    g_assert_cmpfloat_with_epsilon(test_get_json_number(unity, "position", 0), tile_x * tile_extent,
                                   1e-3);
    g_assert_cmpfloat_with_epsilon(test_get_json_number(unity, "position", 2), tile_z * tile_extent,
                                   1e-3);
    assert_contains(output, names[i]);
  }
  fixture_assert_landmarks(mosaic, tile_extent / stride,
                           test_get_json_number(first, "position_y", -1),
                           test_get_json_number(first, "terrain_size", 1) / 65536, 1.5);
}

static void
test_unity_tiles_count_from_the_south(void) {
  check_unity_batch(2, 129);
  check_unity_batch(12, 33);
  test_check_command(
      "molehill-cli export f.molehill n.raw --for unity --tiles 2 --size 257 --with slope");
  test_check_command("molehill-cli export f.molehill plain.png --tiles 2 --size 257 --layer slope");
  g_assert_true(test_are_files_equal("n_raw_slope_x0_y1.png", "plain_x0_y0.png"));
  g_autoptr(JsonObject) north_tile = test_read_json("n_x0_y1.raw.json");
  g_assert_cmpfloat(test_get_json_number(north_tile, "origin", 1), ==, 0);
}

static void
test_parameters_stay_within_engine_limits(void) {
  static const double widths[] = {20, 8000, 900'000, 40'000'000};
  for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
    test_check_command("molehill-cli new s.molehill --extent %.0f,%.0f --size 65", widths[i],
                       widths[i]);
    test_check_command("molehill-cli export s.molehill s.exr --for godot");
    test_check_command("molehill-cli export s.molehill s.raw --for unity");
    g_autoptr(JsonObject) godot = read_engine_parameters("s.exr", "godot");
    double spacing = test_get_json_number(godot, "vertex_spacing", -1);
    g_assert_true(spacing >= 0.25 && spacing <= 100);
    g_assert_cmpfloat_with_epsilon(
        255 * spacing / test_get_json_number(godot, "import_scale", -1) / widths[i], 1, 1e-5);

    g_autoptr(JsonObject) unity = read_engine_parameters("s.raw", "unity");
    g_autoptr(JsonObject) sidecar = test_read_json("s.raw.json");
    double width = test_get_json_number(unity, "terrain_size", 0);
    double range =
        test_get_json_number(sidecar, "max", -1) - test_get_json_number(sidecar, "min", -1);
    g_assert_cmpfloat(width, <=, 100'000);
    g_assert_cmpfloat_with_epsilon(
        test_get_json_number(unity, "terrain_size", 1) / width / (range / widths[i]), 1, 1e-4);
  }
}

static void
test_godot_regions_hold_a_large_map(void) {
  test_write_file("strip.json", "{'extent': [9000, 900], 'size': 65, 'method': 'midpoint'}");
  test_check_command("molehill-cli export strip.json strip.r16 --for godot --size 4400");
  g_autoptr(JsonObject) godot = read_engine_parameters("strip.r16", "godot");
  double region = test_get_json_number(godot, "region_size", -1);
  for (int axis = 0; axis < 2; axis++) {
    g_assert_cmpfloat(test_get_json_number(godot, "import_position", axis), ==, 0);
    g_assert_cmpfloat(test_get_json_number(godot, "r16_size", axis), <=, 16 * region);
    g_assert_cmpfloat(fmod(test_get_json_number(godot, "r16_size", axis), region), ==, 0);
  }
  g_assert_cmpfloat(test_get_json_number(godot, "r16_size", 0), >, 4096);
}

/* Terrain3D rounds a position down to a region. */
static void
test_godot_tiles_fill_whole_regions(void) {
  test_check_command("molehill-cli export f.molehill g.r16 --for godot --size 512 --tiles 2");
  g_autoptr(MhGrid) mosaic = mh_grid_new((MhGridGeometry){512, 512, 1});
  g_autoptr(JsonObject) first = read_engine_parameters("g_x0_y0.r16", "godot");
  double spacing = test_get_json_number(first, "vertex_spacing", -1);
  for (int i = 0; i < 4; i++) {
    g_autofree char *path = g_strdup_printf("g_x%d_y%d.r16", i % 2, i / 2);
    g_autoptr(JsonObject) godot = read_engine_parameters(path, "godot");
    g_autoptr(MhGrid) tile = test_read_raw_grid(path, 256, 256, false);
    int corner[2];
    for (int axis = 0; axis < 2; axis++)
      corner[axis] =
          256 *
          (1 + (int)floor(test_get_json_number(godot, "import_position", axis) / spacing / 256));
    paste_tile(mosaic, tile, corner[0], corner[1]);
  }
  double min_height = test_get_json_number(first, "r16_range", 0);
  fixture_assert_landmarks(mosaic, spacing, min_height,
                           (test_get_json_number(first, "r16_range", 1) - min_height) / 65535, 1.5);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  fixture_write_projects();
  g_test_add_func("/engines/unreal-tiles-are-disjoint", test_unreal_tiles_are_disjoint);
  g_test_add_func("/engines/unreal-totals-are-valid", test_unreal_totals_are_valid);
  g_test_add_func("/engines/unreal-raw-has-its-json", test_unreal_raw_has_its_json);
  g_test_add_func("/engines/unity-tiles-count-from-the-south",
                  test_unity_tiles_count_from_the_south);
  g_test_add_func("/engines/parameters-stay-within-engine-limits",
                  test_parameters_stay_within_engine_limits);
  g_test_add_func("/engines/godot-regions-hold-a-large-map", test_godot_regions_hold_a_large_map);
  g_test_add_func("/engines/godot-tiles-fill-whole-regions", test_godot_tiles_fill_whole_regions);
  return test_run_all();
}
