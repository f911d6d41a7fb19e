/* Finding the sea in drawings and colour maps. */
#include "base/atomic-writer.h"
#include "formats/image/png-writer.h"
#include "project/mask-import.h"
#include "support/support.h"

constexpr int WIDTH = 600;
constexpr int HEIGHT = 400;
constexpr uint32_t BLACK = 0xFF000000;
constexpr uint32_t WHITE = 0xFFFFFFFF;
constexpr uint32_t GREEN = 0xFF22B14C;
constexpr uint32_t BLUE = 0xFF00A2E8;
constexpr uint32_t NAVY = 0xFF000078;
constexpr uint32_t PARCHMENT = 0xFFE8D8B0;
constexpr uint32_t SEPIA = 0xFF50321E;

/* Colours are premultiplied ARGB. Only `sea` and `land` are required. */
typedef struct {
  const char *name;
  uint32_t sea, land, snow, outline, lettering;
  int noise;    /* amplitude, out of 255 */
  bool has_gap; /* in the outline */
  bool is_ambiguous;
} MapStyle;

/* The approximate distance in pixels from the coast of two islands: positive on land. */
static double
compute_inland_distance(int x, int y) {
  double radius = 125 + 18 * sin(5 * atan2(y - 180, x - 200));
  return fmax(radius - hypot(x - 200, y - 180), 30 - hypot(x - 500, y - 90));
}

/* One line of text on the land, and one in the sea. */
static bool
is_lettering(const MhGrid *text, int x, int y) {
  bool is_upper = y < 250;
  int column = (x - (is_upper ? 110 : 350)) / 2;
  int row = (y - (is_upper ? 120 : 300)) / 2;
  return column >= 0 && row >= 0 && column < text->geometry.column_count &&
         row < text->geometry.row_count && mh_grid_get_row(text, row)[column] == 0;
}

static uint32_t
compute_pixel(const MapStyle *style, const MhGrid *text, int x, int y) {
  double shore_distance = compute_inland_distance(x, y);
  if (style->lettering && is_lettering(text, x, y))
    return style->lettering;
  if (style->outline && fabs(shore_distance) < 1 && !(style->has_gap && abs(y - 180) < 5))
    return style->outline;
  if (style->snow && shore_distance > 65)
    return style->snow;
  return shore_distance > 0 ? style->land : style->sea;
}

static void
write_map(const MapStyle *style, const char *path) {
  test_check_command(
      "pbmtext -nomargins 'Old Sea of Bo' | pamdepth -quiet 255 | pnmtopng -force > text.png");
  g_autoptr(MhGrid) text = test_read_raster("text.png");
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(MhImage) image = mh_image_new(WIDTH, HEIGHT);
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    uint32_t darkening = (uint32_t)g_rand_int_range(random, 0, style->noise + 1);
    image->pixels[i] = compute_pixel(style, text, i % WIDTH, i / WIDTH) - darkening * 0x010101;
  }
  g_autoptr(GBytes) png =
      mh_encode_png_image(image, MH_PIXEL_FORMAT_RGBA_PREMULTIPLIED, nullptr, nullptr);
  g_assert_true(mh_file_write(path, png, nullptr));
}

static MhWaterMask *
import_mask(const char *path, const GArray *sea_points, GError **error) {
  g_autoptr(GBytes) contents = test_read_file(path);
  return mh_water_mask_import(contents, nullptr, sea_points, error);
}

/* Counts the misclassified pixels that are further than `tolerance` pixels from the coast. */
static int
count_misclassified_pixels(const MhWaterMask *mask, double tolerance) {
  int count = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    double shore_distance = compute_inland_distance(i % WIDTH, i / WIDTH);
    count += fabs(shore_distance) > tolerance &&
             (shore_distance > 0) != (mask->signed_distances->samples[i] > 0);
  }
  return count;
}

static void
check_map(const MapStyle *style, const char *path, double tolerance) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(MhWaterMask) guessed = import_mask(path, nullptr, &error);
  if (g_error_matches(error, MH_MASK_ERROR, MH_MASK_ERROR_AMBIGUOUS) != style->is_ambiguous)
    test_report_failure("%s in %s: expected is_ambiguous = %d", style->name, path,
                        style->is_ambiguous);
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(double));
  g_array_append_vals(points, (double[]){420, 220}, 2);
  g_autoptr(MhWaterMask) seeded = import_mask(path, points, nullptr);
  int guessed_count = guessed ? count_misclassified_pixels(guessed, tolerance) : 0;
  int seeded_count = seeded ? count_misclassified_pixels(seeded, tolerance) : WIDTH * HEIGHT;
  if (guessed_count + seeded_count > 0)
    test_report_failure("%s in %s: %d misclassified pixels without a sea point, and %d with one",
                        style->name, path, guessed_count, seeded_count);
}

static void
test_map_styles(void) {
  static const MapStyle styles[] = {
      {"black and white", BLACK, WHITE},
      {"grey", 0xFF606060, 0xFFC0C0C0},
      {"ink on parchment", 0xFF202020, PARCHMENT, .noise = 20},
      {"black on transparent", BLACK, 0},
      {"light blue sea", 0xFF1E90FF, 0xFF228B22},
      {"equal lightness", BLUE, GREEN},
      {"turquoise sea", 0xFF40E0D0, PARCHMENT},
      {"snow", NAVY, 0xFF288228, .snow = WHITE},
      {"bluish snow", NAVY, GREEN, .snow = 0xFFF0F4FC},
      {"street map", 0xFFAAD3DF, 0xFFF2EFE9, .lettering = 0xFF303030},
      {"black lettering", BLUE, GREEN, .outline = BLACK, .lettering = BLACK},
      {"white lettering", NAVY, GREEN, .lettering = WHITE},
      {"blue lettering", BLUE, PARCHMENT, .lettering = NAVY},
      {"white lettering and land", BLUE, WHITE, .lettering = WHITE},
      {"blue on transparent", BLUE, 0},
      {"green on transparent", 0, GREEN, .is_ambiguous = true},
      {"white on transparent", 0, WHITE, .is_ambiguous = true},
      {"green on white", WHITE, GREEN, .is_ambiguous = true},
      {"two blues", NAVY, BLUE, .is_ambiguous = true},
      {"outline", WHITE, WHITE, .outline = BLACK, .is_ambiguous = true},
      {"outline in blue ink", WHITE, WHITE, .outline = NAVY, .is_ambiguous = true},
      {"outline on black", BLACK, BLACK, .outline = WHITE, .is_ambiguous = true},
      {"outline on transparent", 0, 0, .outline = BLACK, .is_ambiguous = true},
      {"outline with gaps", WHITE, WHITE, .outline = BLACK, .has_gap = true, .is_ambiguous = true},
      {"lettered outline", PARCHMENT, PARCHMENT, .outline = SEPIA, .lettering = SEPIA, .noise = 25,
       .is_ambiguous = true},
      {"two parchments", PARCHMENT, 0xFFC8AA78, .lettering = SEPIA, .noise = 15,
       .is_ambiguous = true},
  };
  for (const MapStyle *style = styles; style < styles + G_N_ELEMENTS(styles); style++) {
    write_map(style, "map.png");
    check_map(style, "map.png", style->outline || style->lettering ? 3 : 0.5);
    if (!style->sea || !style->land)
      continue;
    test_check_command("pngtopnm map.png | pnmtojpeg -quality 70 > map.jpg");
    check_map(style, "map.jpg", 6);
  }
}

static void
test_grey_and_stored_masks_are_read_by_lightness(void) {
  write_map(&(MapStyle){.sea = BLACK, .land = WHITE, .lettering = 0xFF404040}, "grey.png");
  g_autoptr(GBytes) grey = test_read_file("grey.png");
  g_autoptr(MhWaterMask) expected = mh_water_mask_decode(grey, nullptr);
  g_autoptr(MhWaterMask) imported = mh_water_mask_import(grey, nullptr, nullptr, nullptr);
  assert_grids_equal(imported->signed_distances, expected->signed_distances);

  write_map(&(MapStyle){.sea = 0xFF228B22, .land = 0xFF1E90FF}, "mask.png");
  test_write_file("project.json", "{'size': 33, 'marks': [{'kind': 'mask', 'image': 'mask.png'}]}");
  test_check_command("python3 -m zipfile -c stored.molehill project.json mask.png");
  g_autoptr(MhProject) stored = test_load_project("stored.molehill");
  g_assert_cmpint(count_misclassified_pixels(stored->spec->mask, 0), ==, 0);
}

static void
test_sea_point_in_a_corner_behind_lettering(void) {
  write_map(&(MapStyle){.sea = WHITE, .land = WHITE, .outline = BLACK}, "outline.png");
  test_check_command("pngtopnm outline.png | ppmtopgm > outline.pgm");
  test_check_command("pgmmake 0 40 2 | pnmpaste - 6 40 outline.pgm > one.pgm");
  test_check_command("pgmmake 0 2 26 | pnmpaste - 44 6 one.pgm | pnmtopng > corner.png");
  g_autoptr(GArray) points = g_array_new(false, false, sizeof(double));
  g_array_append_vals(points, (double[]){20, 20}, 2);
  g_autoptr(MhWaterMask) mask = import_mask("corner.png", points, nullptr);
  g_assert_cmpint(count_misclassified_pixels(mask, 2), ==, 0);
}

static void
assert_cli_fails(const char *arguments, int status, const char *message) {
  g_auto(TestCommandResult) result =
      test_run_command("molehill-cli new a.molehill --size 33 %s", arguments);
  g_assert_cmpint(result.exit_status, ==, status);
  assert_contains(result.stderr_text, message);
}

static void
test_sea_points_in_scripts(void) {
  write_map(&(MapStyle){.sea = WHITE, .land = WHITE, .outline = BLACK}, "outline.png");
  test_write_file("bare.json", "{'marks': [{'kind': 'mask', 'image': 'outline.png'}]}");
  test_write_file("flat.json",
                  "{'marks': [{'kind': 'mask', 'image': 'outline.png', 'sea_points': [1, 2]}]}");
  assert_cli_fails("--mask outline.png", 1, "--sea-point X,Y");
  assert_cli_fails("--from bare.json", 1, "sea_points");
  assert_cli_fails("--from flat.json", 1, "sea_points must be");
  assert_cli_fails("--mask outline.png --sea-point 600,0", 1, "600 × 400 pixels");
  assert_cli_fails("--sea-point 1,1", 2, "needs --mask");

  test_write_file("points.json",
                  "{'marks': [{'kind': 'mask', 'image': 'outline.png', 'sea_points': [[0, 0]]}]}");
  test_check_command("molehill-cli new json.molehill --size 33 --from points.json");
  test_check_command(
      "molehill-cli new two.molehill --size 33 --mask outline.png --sea-point 0,0 --sea-point 500,90");
  g_autoptr(MhProject) from_json = test_load_project("json.molehill");
  g_autoptr(MhProject) two_points = test_load_project("two.molehill");
  g_assert_cmpint(count_misclassified_pixels(from_json->spec->mask, 2), ==, 0);
  g_assert_cmpfloat(mh_grid_get_row(two_points->spec->mask->signed_distances, 90)[500], <, 0);
  g_assert_cmpfloat(mh_grid_get_row(two_points->spec->mask->signed_distances, 180)[200], >, 0);
}

static void
test_export_never_replaces_a_classified_image(void) {
  write_map(&(MapStyle){.sea = BLUE, .land = GREEN}, "source.png");
  test_check_command("cp source.png copy");
  test_check_command("molehill-cli new a.molehill --size 33 --mask source.png 2>/dev/null");
  g_auto(TestCommandResult) result = test_run_command("molehill-cli export a.molehill source.png");
  assert_contains(result.stderr_text, "mask image");
  test_check_command("cmp source.png copy");
}

static void
test_guess_is_reported(void) {
  write_map(&(MapStyle){.sea = BLUE, .land = GREEN}, "colour.png");
  g_auto(TestCommandResult) result =
      test_run_command("molehill-cli new a.molehill --size 33 --mask colour.png");
  g_assert_cmpint(result.exit_status, ==, 0);
  assert_contains(result.stderr_text, "Blue was taken as sea, which leaves 22% land");
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/mask-import/map-styles", test_map_styles);
  g_test_add_func("/mask-import/grey-and-stored-masks-are-read-by-lightness",
                  test_grey_and_stored_masks_are_read_by_lightness);
  g_test_add_func("/mask-import/sea-point-in-a-corner-behind-lettering",
                  test_sea_point_in_a_corner_behind_lettering);
  g_test_add_func("/mask-import/sea-points-in-scripts", test_sea_points_in_scripts);
  g_test_add_func("/mask-import/export-never-replaces-a-classified-image",
                  test_export_never_replaces_a_classified_image);
  g_test_add_func("/mask-import/guess-is-reported", test_guess_is_reported);
  return test_run_all();
}
