/* Atari ST images, read back by netpbm, and CAD-3D meshes. */
#include "atari/screen.h"
#include "export/asymmetric-fixture.h"
#include "formats/atari/cad3d.h"
#include "formats/atari/st-image.h"
#include "raster/pixel.h"

#include <string.h>

constexpr int PIXEL_COUNT = 320 * 200;

static void
test_ffp(void) {
  static const float values[] = {0, -0.0F, 0.5F, 1, -1, 25, -40, 45};
  static const uint32_t bits[] = {0,          0,          0x80000040, 0x80000041,
                                  0x800000C1, 0xC8000045, 0xA00000C6, 0xB4000046};
  for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
    g_assert_cmphex(mh_encode_ffp(values[i]), ==, bits[i]);
}

static int
read_uint16_be(const guint8 *bytes) {
  return bytes[0] << 8 | bytes[1];
}

static float
read_coordinate(const guint8 *file, int vertex_count, int axis, int vertex) {
  const guint8 *cursor = file + 45 + 4 * (size_t)(axis * vertex_count + vertex);
  return ldexpf((float)(read_uint16_be(cursor) << 8 | cursor[2]), (cursor[3] & 0x7F) - 88) *
         (cursor[3] & 0x80 ? -1.0F : 1.0F);
}

/* Reads the 320 × 200 PNM, with any maxval, that `command` prints. */
static MhImage *
read_pnm(const char *command) {
  g_auto(TestCommandResult) decoded = test_run_command("%s | pamdepth 255 | ppmtoppm", command);
  static const char header[] = "P6\n320 200\n255\n";
  g_assert_cmpuint(g_bytes_get_size(decoded.stdout_bytes), ==,
                   strlen(header) + (size_t)3 * PIXEL_COUNT);
  const guint8 *rgb =
      (const guint8 *)g_bytes_get_data(decoded.stdout_bytes, nullptr) + strlen(header);
  MhImage *image = mh_image_new(320, 200);
  for (int i = 0; i < PIXEL_COUNT; i++, rgb += 3)
    image->pixels[i] = MH_OPAQUE_ALPHA | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
  return image;
}

static int
get_degas_index(const guint8 *file, size_t x, size_t y) {
  size_t pixel = 320 * y + x;
  int index = 0;
  for (size_t plane = 0; plane < 4; plane++)
    index |= (read_uint16_be(file + 34 + pixel / 16 * 8 + 2 * plane) >> (15 - pixel % 16) & 1)
             << plane;
  return index;
}

/* Reads the palette of a .PI1, and returns a mask of the indices that its pixels use. */
static unsigned
read_degas(const char *path, int palette[16]) {
  g_autoptr(GBytes) bytes = test_read_file(path);
  const guint8 *file = g_bytes_get_data(bytes, nullptr);
  unsigned used_mask = 0;
  for (size_t i = 0; i < 16; i++)
    palette[i] = read_uint16_be(file + 2 + 2 * i);
  for (size_t i = 0; i < PIXEL_COUNT; i++)
    used_mask |= 1U << get_degas_index(file, i % 320, i / 320);
  return used_mask;
}

static void
assert_runs_stay_within_bitplanes(const char *path) {
  g_autoptr(GBytes) bytes = test_read_file(path);
  const guint8 *file = g_bytes_get_data(bytes, nullptr);
  size_t cursor = 34;
  for (int line = 0; line < 4 * 200; line++) {
    int filled = 0;
    for (; filled < 40; cursor += file[cursor] < 128 ? file[cursor] + 2U : 2)
      filled += file[cursor] < 128 ? file[cursor] + 1 : 257 - file[cursor];
    g_assert_cmpint(filled, ==, 40);
  }
  g_assert_cmpuint(cursor + 32, ==, g_bytes_get_size(bytes));
}

static void
test_three_formats_hold_the_screen(void) {
  g_autoptr(MhProject) project = test_load_project("coast.molehill");
  g_autoptr(MhScene) scene = mh_scene_new_for_terrain(
      project->terrain, &project->terrain->surface,
      (MhSceneOptions){&project->edit_state.appearance, NAN, MH_SHADOW_RESOLUTION_EDITOR});
  for (int i = 0; i < 6; i++) {
    MhAtariSettings settings = project->edit_state.atari;
    settings.palette_mode = (MhAtariPaletteMode)(i / 3);
    settings.dither = i == 5 ? MH_DITHER_ERROR_DIFFUSION : MH_DITHER_NONE;
    for (const char *const *extension = (const char *[]){"PI1", "pc1", "neo", nullptr}; *extension;
         extension++)
      test_check_command(
          "molehill-cli export coast.molehill st.%s --view %s --palette %s --dither %s", *extension,
          mh_view_kinds[i % 3].name, i < 3 ? "creation" : "best", i == 5 ? "diffused" : "none");
    assert_file_size("st.PI1", 32034);
    assert_file_size("st.neo", 32128);
    MhCamera camera = mh_create_camera(scene, (MhViewKind)(i % 3), &project->viewpoint, 320, 200);
    g_auto(MhAtariScreen) screen = mh_render_atari_screen(scene, &camera, &settings);
    g_autoptr(MhImage) expected = mh_atari_screen_dup_image(&screen, 0);
    for (const char *const *reader =
             (const char *[]){"pi1toppm st.PI1", "pc1toppm st.pc1", "neotoppm st.neo", nullptr};
         *reader; reader++) {
      g_autoptr(MhImage) actual = read_pnm(*reader);
      g_assert_cmpmem(actual->pixels, PIXEL_COUNT * sizeof(uint32_t), expected->pixels,
                      PIXEL_COUNT * sizeof(uint32_t));
    }
    assert_runs_stay_within_bitplanes("st.pc1");
    int palette[16];
    unsigned used_mask = read_degas("st.PI1", palette);
    for (int entry = 0; entry < 16; entry++)
      g_assert_cmphex(palette[entry] & 0xF888, ==, 0);
    if (i < 2)
      g_assert_cmphex(used_mask, ==, i == MH_VIEW_TOP ? 0xFFF9 : 0xFFFF);
  }
}

static void
test_look_1988_layout(void) {
  test_check_command("molehill-cli export square.json top.pi1 --look 1988 --view top");
  test_check_command("molehill-cli export square.json iso.pi1 --look 1988");
  g_autoptr(MhImage) top = read_pnm("pi1toppm top.pi1");
  g_autoptr(MhImage) iso = read_pnm("pi1toppm iso.pi1");
  for (int i = 0; i < PIXEL_COUNT; i++)
    g_assert_cmpint(top->pixels[i] != MH_OPAQUE_ALPHA, ==,
                    i % 320 >= 80 && i % 320 < 240 && i / 320 >= 20 && i / 320 < 180);
  g_assert_cmphex(top->pixels[100 * 320 + 82], ==, 0xFF0000FF);
  g_assert_cmphex(top->pixels[59 * 320 + 200], ==, 0xFFFFFFFF);
  /* The cell (0, 80) is sea, with the left wall under it. */
  g_assert_cmphex(iso->pixels[110 * 320 + 80], ==, 0xFF0000FF);
  for (int y = 111; y <= 121; y++)
    g_assert_cmphex(iso->pixels[y * 320 + 80], ==, y <= 120 ? 0xFF494949 : MH_OPAQUE_ALPHA);
  g_assert_cmphex(iso->pixels[199 * 320 + 250], ==, 0xFF929292);
  g_assert_cmphex(iso->pixels[(39 + 30 - 25) * 320 + 120 + 39], ==, 0xFFFFFFFF);
}

static GBytes *
read_creation_file(const char *directory, const char *name) {
  g_autofree char *path = g_build_filename(directory, name, nullptr);
  return test_read_file(path);
}

static const guint8 *big_basin_file;

/* BIGBASIN.DAT as Creation! held it, with north to the right, on a grid of 257 samples. */
static float
get_big_basin_height(float x, float y) {
  constexpr int FIRST_VALID_INDEX = 2;
  constexpr int VALID_WIDTH = 121;
  /* The header's highest elevation is above every sample. No cell lies on column 2. */
  if (x == 2 && y == 2)
    return 817;
  int cell_x = ((int)x * 5 + 7) / 8;
  int cell_y = MAX(159 - ((256 - (int)y) * 5 + 7) / 8, 0);
  int value_index = FIRST_VALID_INDEX + cell_x * 8 / 5 * VALID_WIDTH / 256;
  int record_index = FIRST_VALID_INDEX + cell_y * 8 / 5 * VALID_WIDTH / 256;
  const guint8 *value = big_basin_file + 940L * (record_index + 1) + 2L * value_index;
  return (float)(gint16)(value[0] | value[1] << 8);
}

static void
test_look_1988_reproduces_creation_images(void) {
  g_autofree char *directory = test_find_shared_file("atari/creation");
  if (!directory)
    return;
  g_autoptr(GBytes) source = read_creation_file(directory, "BIGBASIN.DAT");
  big_basin_file = g_bytes_get_data(source, nullptr);
  g_auto(MhSurface) surface =
      test_create_surface(mh_grid_geometry_from_extent(256, 256, 257), get_big_basin_height);
  g_autoptr(MhScene) scene = mh_scene_new(&surface, 500);
  MhAtariSettings settings;
  mh_settings_reset(mh_atari_settings, &settings);
  settings.layout = MH_ATARI_LAYOUT_1988;
  for (int is_top = 0; is_top < 2; is_top++) {
    g_auto(MhAtariScreen) screen = mh_render_atari_screen(
        scene, &(MhCamera){.kind = is_top ? MH_VIEW_TOP : MH_VIEW_ISOMETRIC}, &settings);
    g_autoptr(GBytes) actual = mh_encode_degas(screen.indices, screen.palette, screen.cycle);
    g_autoptr(GBytes) expected = read_creation_file(directory, is_top ? "BBTOP.PI1" : "BBPERS.PI1");
    g_assert_true(g_bytes_equal(actual, expected));
  }
}

static void
assert_object_matches_creation(const char *directory, int grid_resolution) {
  test_check_command("molehill-cli export basin.molehill basin.3d --look 1988 --grid %d",
                     grid_resolution);
  g_autofree char *name = g_strdup_printf("BB%d.3D", grid_resolution);
  g_autoptr(GBytes) expected_bytes = read_creation_file(directory, name);
  g_autoptr(GBytes) actual_bytes = test_read_file("basin.3d");
  const guint8 *expected = g_bytes_get_data(expected_bytes, nullptr);
  const guint8 *actual = g_bytes_get_data(actual_bytes, nullptr);
  int vertex_count = grid_resolution * grid_resolution;
  size_t z_offset = 45 + 8 * (size_t)vertex_count;
  size_t face_offset = 45 + 12 * (size_t)vertex_count;
  g_assert_cmpmem(actual, z_offset, expected, z_offset);
  g_assert_cmpmem(actual + face_offset, g_bytes_get_size(actual_bytes) - face_offset,
                  expected + face_offset, g_bytes_get_size(expected_bytes) - face_offset);
  int mismatch_count = 0;
  for (int i = 0; i < vertex_count; i++) {
    int rotated_index =
        (grid_resolution - 1 - i % grid_resolution) * grid_resolution + i / grid_resolution;
    float difference = read_coordinate(actual, vertex_count, 2, i) -
                       read_coordinate(expected, vertex_count, 2, rotated_index);
    g_assert_cmpfloat(fabsf(difference), <=, 1);
    mismatch_count += difference != 0;
  }
  g_assert_cmpint(mismatch_count, <=, vertex_count * 3 / 100);
}

/* Creation! scaled by the header's 817 m, and a project knows only its highest sample, 816 m. */
static void
test_look_1988_matches_creation(void) {
  g_autofree char *directory = test_find_shared_file("atari/creation");
  if (!directory)
    return;
  test_check_command("molehill-cli import '%s/BIGBASIN.DAT' basin.molehill", directory);
  test_check_command("molehill-cli export basin.molehill basin.pi1 --look 1988 --view top");
  g_autoptr(GBytes) expected = read_creation_file(directory, "BBTOP.PI1");
  g_autoptr(GBytes) actual = test_read_file("basin.pi1");
  int mismatch_count = 0;
  for (size_t y = 0; y < 160; y++)
    for (size_t x = 0; x < 160; x++) {
      int difference = get_degas_index(g_bytes_get_data(actual, nullptr), 80 + x, 20 + y) -
                       get_degas_index(g_bytes_get_data(expected, nullptr), 80 + 159 - y, 20 + x);
      g_assert_cmpint(abs(difference), <=, 1);
      mismatch_count += difference != 0;
    }
  g_assert_cmpint(mismatch_count, <=, 160 * 160 * 2 / 100);
  for (int grid_resolution = 20; grid_resolution <= 80; grid_resolution *= 2)
    assert_object_matches_creation(directory, grid_resolution);
}

/* From 89 to 601 m toward the east, so that Creation!'s height is just under half of that. */
static float
get_ramp_height(int column, int) {
  return (float)(89 + 2 * column);
}

static int
compute_ramp_creation_height(int cell_x) {
  return (int)get_ramp_height(cell_x * 8 / 5, 0) * 300 / 601;
}

static void
test_look_1988_height_scale(void) {
  test_write_ascii_grid("ramp.asc", mh_grid_geometry_from_extent(2560, 1280, 257), get_ramp_height);
  test_check_command("molehill-cli import ramp.asc ramp.molehill --size 257");
  test_check_command("molehill-cli export ramp.molehill ramp.pi1 --look 1988 --view top");
  test_check_command("molehill-cli export ramp.molehill ramp.3d --look 1988 --grid 40");
  g_autoptr(GBytes) image = test_read_file("ramp.pi1");
  for (int x = 0; x < 160; x++)
    g_assert_cmpint(get_degas_index(g_bytes_get_data(image, nullptr), 80 + (size_t)x, 50), ==,
                    CLAMP(compute_ramp_creation_height(x) / 24 + 3, 4, 15));
  g_autoptr(GBytes) object = test_read_file("ramp.3d");
  const guint8 *file = g_bytes_get_data(object, nullptr);
  constexpr int ROW_COUNT = 21;
  constexpr int VERTEX_COUNT = 40 * ROW_COUNT;
  g_assert_cmpint(read_uint16_be(file + 43), ==, VERTEX_COUNT);
  for (int i = 0; i < VERTEX_COUNT; i++) {
    int column = i / ROW_COUNT;
    int expected_z = compute_ramp_creation_height(4 * column) / 12;
    g_assert_cmpfloat(read_coordinate(file, VERTEX_COUNT, 0, i), ==, -40 + 2 * column);
    g_assert_cmpfloat(read_coordinate(file, VERTEX_COUNT, 2, i), ==, expected_z);
  }
}

static void
test_look_1988_object_options(void) {
  test_check_command("molehill-cli export square.json sea.3d --look 1988 --grid 20");
  g_autoptr(GBytes) object = test_read_file("sea.3d");
  const guint8 *file = g_bytes_get_data(object, nullptr);
  g_assert_cmpfloat(read_coordinate(file, 400, 2, 0), ==, 0);
  g_assert_cmphex(read_uint16_be(file + 47 + 12L * 400 + 6), ==, 0x060E);
  assert_cli_fails("export square.json o.3d --look 1988 --triangles 500", 2, "give --grid");
  g_autofree char *checker = test_find_shared_file("tools/check-cad3d");
  static const char *const options[] = {"--grid 2", "--grid 33 --exaggeration 50"};
  for (size_t i = 0; checker && i < G_N_ELEMENTS(options); i++) {
    test_check_command("molehill-cli export coast.molehill o.3d2 --look 1988 --closed-base %s",
                       options[i]);
    test_check_command("'%s' o.3d2 --obj solid.obj", checker);
    test_check_command("assimp export solid.obj solid.stl");
    g_autofree char *solid = test_capture_output("admesh solid.stl");
    g_assert_cmpfloat(test_parse_number_after(solid, "Total disconnected facets *:"), ==, 0);
    g_assert_cmpfloat(test_parse_number_after(solid, "Facets reversed *:"), ==, 0);
  }
}

static void
test_pc1_size_limit(void) {
  g_autoptr(MhImage) noise = mh_image_new(320, 200);
  for (int i = 0; i < PIXEL_COUNT; i++)
    noise->pixels[i] = (uint32_t)g_test_rand_int_range(0, 16);
  g_autoptr(GError) error = nullptr;
  g_assert_null(mh_encode_degas_packed(noise, (const uint16_t[16]){}, (MhSpan){}, &error));
  assert_contains(error->message, "use .pi1");

  test_write_file("wide.json", "{'extent': [32000, 20000], 'roughness': 1}");
  assert_cli_fails(
      "export wide.json wide.pc1 --view top --palette best --dither ordered --size 513", 1,
      "use .pi1");
  g_assert_false(test_file_exists("wide.pc1"));
}

static double
compute_rms_colour_error(const MhImage *source, const char *command) {
  g_autoptr(MhImage) image = read_pnm(command);
  double sum = 0;
  for (int i = 0; i < PIXEL_COUNT; i++)
    for (int shift = 0; shift <= 16; shift += 8)
      sum += mh_square(mh_unpack_channel(image->pixels[i], shift) -
                       mh_unpack_channel(source->pixels[i], shift));
  return sqrt(sum / (3.0 * PIXEL_COUNT));
}

static void
test_best_palette_beats_pnmquant(void) {
  static const char *const VIEW_OPTIONS[] = {
      "--view perspective", "--view top --size 321 --climate arid",
      "--view perspective --climate arctic --sun-height 12", "--view isometric --style bands"};
  for (size_t i = 0; i < G_N_ELEMENTS(VIEW_OPTIONS); i++) {
    test_check_command("molehill-cli export coast.molehill full.png %s --width 320 --height 200",
                       VIEW_OPTIONS[i]);
    test_check_command("pngtopam -mix -background black full.png > full.ppm");
    test_check_command("molehill-cli export coast.molehill best.pi1 %s --palette best",
                       VIEW_OPTIONS[i]);
    g_autoptr(MhImage) source = read_pnm("cat full.ppm");
    double actual_error = compute_rms_colour_error(source, "pi1toppm best.pi1");
    double reference_error = compute_rms_colour_error(source, "pnmquant 16 full.ppm | pamdepth 7");
    g_test_message("%s: %.1f against %.1f", VIEW_OPTIONS[i], actual_error, reference_error);
    g_assert_cmpfloat(actual_error, <, reference_error);
  }
}

static void
test_locked_and_reserved_entries(void) {
  static const char *const palettes[] = {"creation", "best", "best-ste"};
  for (int i = 0; i < 9; i++) {
    test_check_command(
        "molehill-cli export coast.molehill l.pi1 --palette %s --dither %s --reserve 2,14,15 --colour-15 '$707' --colour-9 123 --cycle-water %s",
        palettes[i % 3], (const char *[]){"none", "ordered", "diffused"}[i / 3],
        i % 2 ? "true" : "false");
    int palette[16];
    g_assert_cmphex(read_degas("l.pi1", palette) & 0xC005, ==, 1);
    g_assert_cmphex(palette[0], ==, 0);
    g_assert_cmphex(palette[9], ==, 0x123);
    g_assert_cmphex(palette[15], ==, 0x707);
    int bits = 0;
    for (int entry = 0; entry < 16; entry++)
      bits |= palette[entry];
    g_assert_cmpint((bits & 0xF888) != 0, ==, i % 3 == 2);
  }
  assert_cli_fails("export coast.molehill l.pi1 --colour-1 F00", 2, "only the STE");
  assert_cli_fails("export coast.molehill l.pi1 --reserve 0,1,2,3,4,5,6,7,8,9,10,11", 2,
                   "too many entries");
  assert_cli_fails("export coast.molehill l.pi1 --reserve 3,6,9,12,15 --cycle-water true", 2,
                   "three entries in a row");
  assert_cli_fails("export coast.molehill l.pi1 --reserve 16", 2, "--reserve must be");
}

static void
test_only_water_cycles(void) {
  test_check_command("molehill-cli export coast.molehill w.pi1 --cycle-water true --view top");
  test_check_command("molehill-cli export coast.molehill w.neo --cycle-water true --view top");
  test_check_command("molehill-cli export coast.molehill still.pi1 --view top");
  g_autoptr(GBytes) degas = test_read_file("w.pi1");
  g_autoptr(GBytes) neo = test_read_file("w.neo");
  const guint8 *trailer = (const guint8 *)g_bytes_get_data(degas, nullptr) + 32034;
  g_assert_cmpuint(g_bytes_get_size(degas), ==, 32066);
  g_assert_cmpmem(((int[]){read_uint16_be(trailer), read_uint16_be(trailer + 8),
                           read_uint16_be(trailer + 16), read_uint16_be(trailer + 18)}),
                  4 * sizeof(int), ((int[]){3, 5, 2, 1}), 4 * sizeof(int));
  g_assert_cmphex(read_uint16_be((const guint8 *)g_bytes_get_data(neo, nullptr) + 48), ==, 0x8035);
  g_assert_cmpint(read_uint16_be((const guint8 *)g_bytes_get_data(neo, nullptr) + 52), ==, 30);
  int palette[16];
  g_assert_cmphex(read_degas("w.pi1", palette) & 0x38, ==, 0x38);
  g_autoptr(MhImage) waves = read_pnm("pi1toppm w.pi1");
  g_autoptr(MhImage) still = read_pnm("pi1toppm still.pi1");
  for (int i = 0; i < PIXEL_COUNT; i++) {
    bool is_cycled = false;
    for (int entry = 3; entry <= 5; entry++)
      is_cycled |= waves->pixels[i] == mh_atari_colour_to_pixel((unsigned)palette[entry], false);
    g_assert_cmpint(is_cycled, ==, still->pixels[i] == 0xFF0000FF);
  }
}

static void
test_byte_heightmap(void) {
  test_check_command("molehill-cli export f.molehill v.r8");
  test_check_command("rawtopgm 256 256 v.r8 > v.pgm");
  test_check_command("rawtopgm 256 256 v_r8_colours.bin > c.pgm");
  assert_file_size("v_r8_palette.pal", 32);
  g_autoptr(JsonObject) sidecar = test_read_json("v.r8.json");
  g_autoptr(MhGrid) heights = test_read_raster("v.pgm");
  g_autoptr(MhGrid) colours = test_read_raster("c.pgm");
  double min_height = test_get_json_number(sidecar, "min", -1);
  fixture_assert_landmarks(heights, test_get_json_number(sidecar, "extent", 0) / 255, min_height,
                           (test_get_json_number(sidecar, "max", -1) - min_height) / 255, 4);
  g_assert_cmpfloat(mh_grid_sample_at_world(colours, 175, 45), >=, 14);
  g_assert_cmpfloat(mh_grid_sample_at_world(colours, 2, 2), <=, 5);
}

static void
check_object(int grid_resolution, const char *exaggeration, float min_top_z, float max_top_z) {
  test_check_command("molehill-cli export coast.molehill object.3D --grid %d --exaggeration %s",
                     grid_resolution, exaggeration);
  g_autoptr(GBytes) bytes = test_read_file("object.3D");
  const guint8 *file = g_bytes_get_data(bytes, nullptr);
  int row_count = (int)lround(0.75 * (grid_resolution - 1)) + 1;
  int vertex_count = read_uint16_be(file + 43);
  const guint8 *face = file + 47 + 12 * (size_t)vertex_count;
  int face_count = read_uint16_be(face - 2);
  g_assert_cmpint(vertex_count, ==, (long)grid_resolution * row_count);
  g_assert_cmpint(face_count, ==, 2L * (grid_resolution - 1) * (row_count - 1));
  g_assert_cmpuint(g_bytes_get_size(bytes), ==, 47 + 12 * vertex_count + 8 * face_count);
  g_assert_cmpfloat(read_coordinate(file, vertex_count, 0, 0), ==, -40);

  int top = 0;
  for (int i = 0; i < vertex_count; i++)
    top = read_coordinate(file, vertex_count, 2, i) > read_coordinate(file, vertex_count, 2, top)
              ? i
              : top;
  g_assert_cmpfloat_with_epsilon(read_coordinate(file, vertex_count, 0, top), 20, 4);
  g_assert_cmpfloat_with_epsilon(read_coordinate(file, vertex_count, 1, top), 15, 4);
  g_assert_cmpfloat(read_coordinate(file, vertex_count, 2, top), >=, min_top_z);
  g_assert_cmpfloat(read_coordinate(file, vertex_count, 2, top), <=, max_top_z);

  g_assert_cmpint(face[7], ==, 14);
  for (int i = 0; i < face_count; i++, face += 8) {
    float corner[3][3];
    for (size_t n = 0; n < 9; n++)
      corner[n / 3][n % 3] =
          read_coordinate(file, vertex_count, (int)(n % 3), read_uint16_be(face + n / 3 * 2));
    g_assert_cmpfloat((corner[1][0] - corner[0][0]) * (corner[2][1] - corner[0][1]), >,
                      (corner[1][1] - corner[0][1]) * (corner[2][0] - corner[0][0]));
    g_assert_true(face[7] == 7 || (face[7] == 14 && corner[0][2] == corner[1][2] &&
                                   (corner[0][2] == 0) == (corner[0][0] < -15)));
  }
}

static void
test_cad3d(void) {
  check_object(20, "auto", 7, 10);
  check_object(40, "2", 16, 20);
  check_object(80, "100", 44.99F, 45);
}

static void
test_cad3d_limits(void) {
  assert_cli_fails("export square.json o.3d --grid 81", 2, "allows 6400 and 12482");
  assert_cli_fails("export square.json o.3d2 --grid 123", 2, "allows 15000 and 30000");
  assert_cli_fails("export square.json o.3d --triangles 20000", 2, "from 2 to 12482");
  g_autofree char *output = test_capture_output("molehill-cli export square.json o.3d2 --grid 122");
  assert_file_size("o.3d2", 256 + 13 + 6 * 14884 + 8 * 29282);
  g_assert_cmpfloat(test_parse_number_after(output, "Faces:"), ==, 29282);
}

static void
test_cad3d_checker(void) {
  static const char *const MESH_OPTIONS[] = {"--grid 20", "--grid 40", "--grid 80",
                                             "--triangles 500", "--triangles 12482"};
  g_autofree char *checker = test_find_shared_file("tools/check-cad3d");
  for (size_t i = 0; checker && i < 2 * G_N_ELEMENTS(MESH_OPTIONS); i++) {
    const char *extension = i % 2 ? "3d2" : "3d";
    test_check_command("molehill-cli export f.molehill o.%s %s", extension, MESH_OPTIONS[i / 2]);
    g_autofree char *summary = test_capture_output("'%s' o.%s --obj open.obj", checker, extension);
    assert_contains(summary, "x=-40.00..40.00 y=-30.00..30.00");
    assert_contains(summary, "up=100.00%");
    g_assert_cmpfloat_with_epsilon(test_parse_number_after(summary, "z=[-.0-9]+?\\.\\."), 9.5, 1.1);
    /* The highest corner is the south-east, and the long arm of the F is in the north. */
    test_check_command(
        "awk '$1 == \"v\" && $2 * $2 == 1600 && $3 * $3 == 900 { print $4, $2, $3 }' open.obj | sort -g | tail -1 | grep ' 40 -30$'");
    test_check_command("awk '$1 == \"v\" && $4 > 7 && $2 > 12 && $3 < 0 { exit 1 }' open.obj");
    test_check_command("molehill-cli export coast.molehill o.%s %s --closed-base true", extension,
                       MESH_OPTIONS[i / 2]);
    g_autofree char *solid_summary =
        test_capture_output("'%s' o.%s --obj solid.obj", checker, extension);
    test_check_command("assimp export solid.obj solid.stl");
    g_autofree char *solid = test_capture_output("admesh solid.stl");
    g_assert_cmpfloat(test_parse_number_after(solid, "Total disconnected facets *:"), ==, 0);
    g_assert_cmpfloat(test_parse_number_after(solid, "Facets reversed *:"), ==, 0);
    if (i >= 6)
      g_assert_cmpfloat(test_parse_number_after(solid_summary, "faces="), <=,
                        test_parse_number_after(MESH_OPTIONS[i / 2], "triangles"));
  }
  if (!checker)
    return;
  test_check_command("molehill-cli export square.json o.3d2 --triangles 30000");
  test_check_command("'%s' o.3d2", checker);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  fixture_write_projects();
  test_write_file(
      "square.json",
      "{'extent': [8000, 8000], 'size': 161, 'marks': [{'kind': 'sea', 'points': [[0, 0], [0, 8000]], 'radius': 1200},"
      "{'kind': 'peak', 'points': [[6000, 2000]], 'radius': 1500, 'height': 1200}]}");
  g_test_add_func("/atari/three-formats-hold-the-screen", test_three_formats_hold_the_screen);
  g_test_add_func("/atari/look-1988-layout", test_look_1988_layout);
  g_test_add_func("/atari/look-1988-reproduces-creation-images",
                  test_look_1988_reproduces_creation_images);
  g_test_add_func("/atari/look-1988-matches-creation", test_look_1988_matches_creation);
  g_test_add_func("/atari/look-1988-height-scale", test_look_1988_height_scale);
  g_test_add_func("/atari/look-1988-object-options", test_look_1988_object_options);
  g_test_add_func("/atari/pc1-size-limit", test_pc1_size_limit);
  g_test_add_func("/atari/best-palette-beats-pnmquant", test_best_palette_beats_pnmquant);
  g_test_add_func("/atari/locked-and-reserved-entries", test_locked_and_reserved_entries);
  g_test_add_func("/atari/only-water-cycles", test_only_water_cycles);
  g_test_add_func("/atari/byte-heightmap", test_byte_heightmap);
  g_test_add_func("/atari/ffp", test_ffp);
  g_test_add_func("/atari/cad3d", test_cad3d);
  g_test_add_func("/atari/cad3d-limits", test_cad3d_limits);
  g_test_add_func("/atari/cad3d-checker", test_cad3d_checker);
  return test_run_all();
}
