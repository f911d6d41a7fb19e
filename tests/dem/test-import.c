/* What is done to the data once it has been read. */
#include "dem/fixtures.h"
#include "raster/filter.h"
#include "raster/resample.h"
#include "support/mark-constraints.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/registry.h"

static float
compute_flipped_feet(int column, int row) {
  return (compute_ramp_height(column, UTM.row_count - 1 - row) / 0.3048F - 1000) / 0.5F;
}

static void
test_units_and_row_order(void) {
  test_write_ascii_grid("u.asc", UTM, compute_flipped_feet);
  test_check_command(
      "gdal_translate -q -a_srs EPSG:32610+8228 -a_scale 0.5 -a_offset 1000 -a_ullr 500000 0 503600 2700 u.asc u.tif");
  assert_imports_ramp("u.tif", nullptr, 0.01F);
}

static void
test_bt_scale_and_undeclared_feet(void) {
  test_write_ascii_grid("b.asc", UTM, compute_ramp_height);
  test_check_command("gdal_translate -q -a_srs EPSG:32610 -scale 0 1 0 4 -of BT b.asc b.bt");
  test_check_command("printf '\\0\\0\\200\\76' | dd of=b.bt bs=1 seek=62 conv=notrunc");
  test_check_command("gdal_translate -q -scale 0 0.3048 0 1 -ot Float32 b.asc feet.tif");
  assert_imports_ramp("b.bt", nullptr, 1e-6F);
  MhDemScale scale = mh_dem_scale_get_default();
  scale.unit = MH_UNIT_FEET;
  assert_imports_ramp("feet.tif", &scale, 0.001F);
}

static void
test_rotated_grid_becomes_north_up(void) {
  run_python(
      "c, s = 30 * np.cos(0.4), 30 * np.sin(0.4)\n"
      "tiff = gdal.GetDriverByName('GTiff').Create('rotated.tif', 120, 90, 1, gdal.GDT_Float32)\n"
      "tiff.SetGeoTransform((5000, c, s, 9000, s, -c))\n"
      "tiff.GetRasterBand(1).WriteArray(900 + (x * s - y * c) / 10)\n"
      "tiff = None\n");
  g_autoptr(MhTerrainSpec) spec = import_dem("rotated.tif");
  const MhGrid *heights = spec->base_dem->heights;
  g_assert_cmpfloat(spec->extent_x * spec->extent_y, >, 3600 * 2700);
  for (int x = 1200; x < 3000; x += 200)
    g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(heights, (float)x, 2300),
                                   mh_grid_sample_at_world(heights, 2000, 1600) - 70, 0.1);
}

static float nodata_value;

static float
compute_height_with_void(int column, int row) {
  return abs(column - 60) < 9 && abs(row - 40) < 6 ? nodata_value
                                                   : compute_ramp_height(column, row);
}

static void
test_voids_are_counted_and_filled(void) {
  static const float NODATA_VALUES[] = {NAN, -32767, -32000, -999, -500, 9999, 65535, -3.4e38F, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(NODATA_VALUES); i++) {
    nodata_value = NODATA_VALUES[i];
    test_write_ascii_grid("v.asc", UTM, compute_height_with_void);
    test_check_command("gdal_translate -q -ot Float32 -a_nodata none v.asc v.tif");
    MhStatistics heights = compute_statistics("v.tif");
    g_assert_cmpfloat(heights.min, ==, 500);
    g_assert_cmpfloat_with_epsilon(heights.void_fraction, 17.0 * 11 / (120 * 90), 1e-9);
    assert_imports_ramp("v.tif", nullptr, 3);
  }
}

static double
measure_slope(const MhGrid *heights, MhGridWindow window) {
  g_autoptr(MhGrid) part = mh_grid_crop(heights, window);
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(part);
  g_autoptr(MhGrid) flat = mh_grid_new_filled(part->geometry, 0);
  return test_compute_rms_difference(slopes, flat);
}

static void
test_filled_void_matches_terrain_roughness(void) {
  for (int seed = 1; seed <= 4; seed++) {
    test_check_command(
        "molehill-cli new r.molehill --size 257 --seed %d && molehill-cli export r.molehill r.tif",
        seed);
    g_autoptr(MhTerrainSpec) whole = import_dem("r.tif");
    run_python("tiff = gdal.Open('r.tif', gdal.GA_Update)\n"
               "tiff.GetRasterBand(1).WriteArray(np.full((50, 50), np.nan), 100, 100)\n"
               "tiff = None\n");
    g_autoptr(MhTerrainSpec) filled = import_dem("r.tif");
    MhGridWindow void_area = {100, 100, 150, 150};
    g_assert_cmpfloat_with_epsilon(measure_slope(filled->base_dem->heights, void_area) /
                                       measure_slope(whole->base_dem->heights, void_area),
                                   1.1, 0.4);
  }
}

static void
test_downsampling_averages(void) {
  run_python(
      "y, x = np.mgrid[:60, :12000]\n"
      "tiff = gdal.GetDriverByName('GTiff').Create('long.tif', 12000, 60, 1, gdal.GDT_Int16)\n"
      "tiff.SetGeoTransform((0, 10, 0, 0, 0, -10))\n"
      "tiff.GetRasterBand(1).WriteArray(300 + 900 * (x % 3 == 0))\n"
      "tiff = None\n");
  g_autoptr(MhTerrainSpec) spec = import_dem("long.tif");
  MhRange range = mh_grid_compute_range(spec->base_dem->heights);
  g_assert_cmpint(spec->base_dem->heights->geometry.column_count, ==, 4097);
  g_assert_cmpfloat_with_epsilon(range.min, 600, 0.01);
  g_assert_cmpfloat_with_epsilon(range.max, 600, 0.01);
}

static float
compute_height_with_nodata_border(int column, int row) {
  return column < row / 15 ? NAN : compute_ramp_height(column, row);
}

static void
test_nodata_border_is_cropped(void) {
  test_write_ascii_grid("r.asc", UTM, compute_height_with_nodata_border);
  g_autoptr(MhTerrainSpec) spec = import_dem("r.asc");
  g_assert_cmpfloat(spec->extent_x, ==, 114 * 30);
  g_assert_cmpfloat(spec->base_dem->heights->samples[0], ==, compute_ramp_height(5, 0));
}

static void
test_degrees_become_ground_metres(void) {
  test_write_ascii_grid("d.asc", (MhGridGeometry){120, 90, 1.0 / 1200, 10, 60.0375},
                        compute_ramp_height);
  g_autoptr(MhTerrainSpec) spec = import_dem("d.asc");
  g_assert_cmpfloat_with_epsilon(spec->extent_x, 119 * 46.5, 6);
  g_assert_cmpfloat_with_epsilon(spec->extent_y, 89 * 92.84, 8);
  g_assert_cmpfloat_with_epsilon(
      mh_grid_sample_at_world(spec->base_dem->heights, 46.5F * 30, 92.84F * 70),
      compute_ramp_height(30, 70), 0.5);
}

static float
compute_zero_sea_height(int column, int) {
  return mh_max(3 * (float)(column - 40), 0);
}

static float
compute_void_sea_height(int column, int row) {
  return column <= 40 ? NAN : compute_zero_sea_height(column, row);
}

static void
test_sea(void) {
  for (int i = 0; i < 2; i++) {
    test_write_ascii_grid("s.asc", UTM, i ? compute_void_sea_height : compute_zero_sea_height);
    g_autoptr(MhTerrainSpec) spec = import_dem("s.asc");
    g_assert_cmpfloat(spec->sea_level, ==, 0);
    g_assert_cmpfloat(mh_grid_sample_at_world(spec->base_dem->heights, 40 * 30, 900), <, 0);
    g_assert_cmpfloat(mh_grid_get_row(spec->base_dem->heights, 30)[41], ==, 3);
  }
}

/* A sea in the west, a ridge, and behind it land that is lower than the sea. */
static float
compute_depression_height(int column, int) {
  return column <= 40 ? 0.0F : column < 50 ? 4.0F : -6.0F;
}

static bool
is_under_water(const MhTerrain *terrain, float x, float y) {
  return mh_grid_sample_at_world(terrain->surface.heights, x, y) <
         mh_surface_sample_water_at_world(&terrain->surface, x, y);
}

static void
test_land_below_the_sea_stays_dry(void) {
  test_write_ascii_grid("p.asc", UTM, compute_depression_height);
  test_check_command("molehill-cli import p.asc p.molehill --size 257");
  g_autoptr(MhProject) project = test_load_project("p.molehill");
  g_autoptr(MhTerrain) larger = mh_terrain_generate_at_resolution(project->terrain, 700, nullptr);
  for (int x = 0; x < 3570; x += 5)
    if (abs(x - 1215) > 30)
      g_assert_cmpint(is_under_water(larger, (float)x, 900), ==, x < 1215);
  g_assert_cmpfloat(mh_grid_sample_at_world(larger->surface.heights, 2400, 900), ==, -6);

  g_autoptr(MhTerrainSpec) breached = mh_terrain_spec_copy(project->spec);
  MhMark *sea =
      mh_mark_new_for_class(mh_get_mark_class(MH_MARK_SEA), &(MhMarkPoint){2400, 900, 1}, 1);
  sea->radius = 100;
  g_ptr_array_add(breached->marks, sea);
  g_autoptr(MhTerrain) flooded = mh_terrain_generate(breached, nullptr);
  g_assert_true(is_under_water(flooded, 3000, 2000));
}

static float
compute_basin_height(int column, int) {
  return 3 * (float)(column - 30) + 0.5F;
}

static void
test_sea_floor_is_distinguished_from_a_depression(void) {
  static const struct {
    const char *crs;
    double west, north;
    bool has_sea;
  } locations[] = {{"EPSG:4326", -122.5, 37, true},
                   {"EPSG:4326", -116.9, 36.3, false}, /* Death Valley */
                   {"IAU_2015:30100", -122.5, 37, false}};
  for (size_t i = 0; i < G_N_ELEMENTS(locations); i++) {
    test_write_ascii_grid("d.asc",
                          (MhGridGeometry){120, 90, 0.001, locations[i].west, locations[i].north},
                          compute_basin_height);
    test_check_command("gdal_translate -q -a_srs %s d.asc d.tif", locations[i].crs);
    g_autoptr(MhTerrainSpec) spec = import_dem("d.tif");
    g_assert_cmpint(!isnan(spec->sea_level), ==, locations[i].has_sea);
  }
}

static double
read_height_with_gdal(const char *path, const char *crs, double x, double y) {
  g_autofree char *height =
      test_capture_output("gdallocationinfo -valonly -l_srs %s %s %f %f", crs, path, x, y);
  return g_ascii_strtod(height, nullptr);
}

static void
test_region_keeps_its_georeference(void) {
  test_write_ascii_grid("p.asc", UTM, compute_ramp_height);
  test_check_command("gdal_translate -q -a_srs EPSG:32610 p.asc p.tif");
  test_check_command("molehill-cli import p.tif p.molehill --region 615,315,1200,900 --size 41");
  test_check_command("molehill-cli export p.molehill out.tif");
  g_autoptr(MhGrid) heights = test_read_raster("out.tif");
  g_assert_cmpint(heights->geometry.row_count, ==, 31);
  g_assert_cmpfloat_with_epsilon(heights->samples[0], compute_ramp_height(20, 10), 0.1);
  g_assert_cmpfloat_with_epsilon(
      read_height_with_gdal("out.tif", "EPSG:32610", 500015 + 30 * 45, 3999985 - 30 * 25),
      compute_ramp_height(45, 25), 0.1);
}

static void
test_region_has_the_scale_of_its_own_latitude(void) {
  test_write_ascii_grid("w.asc", (MhGridGeometry){120, 90, 0.5, 10, 75}, compute_ramp_height);
  test_check_command("molehill-cli import w.asc w.molehill --bounds 20,69,30,71");
  test_check_command("molehill-cli export w.molehill w.tif");
  test_check_command("gdalwarp -q -s_srs EPSG:4326 -t_srs EPSG:3857 w.asc m.tif");
  test_check_command("molehill-cli import m.tif m.molehill --bounds 20,69,30,71");
  for (int i = 0; i < 2; i++) {
    g_autoptr(MhProject) project = test_load_project(i ? "m.molehill" : "w.molehill");
    g_assert_cmpfloat_with_epsilon(project->spec->extent_x, 381870, 600);
    g_assert_cmpfloat_with_epsilon(project->spec->extent_y, 223124, 200);
  }
  g_assert_cmpfloat_with_epsilon(read_height_with_gdal("w.tif", "EPSG:4326", 25.25, 70.25),
                                 compute_ramp_height(30, 9), 0.1);
  g_auto(TestCommandResult) outside =
      test_run_command("molehill-cli import w.asc w.molehill --bounds 0,69,30,71");
  g_assert_cmpint(outside.exit_status, ==, 1);
  assert_contains(outside.stderr_text, "west 10.25");
}

static void
test_marks_keep_their_geographic_position(void) {
  test_write_ascii_grid("k.asc", UTM, compute_ramp_height);
  test_check_command("gdal_translate -q -a_srs EPSG:32610 k.asc k.tif");
  test_check_command("gdalwarp -q -t_srs EPSG:4326 k.tif degrees.tif");
  test_check_command("molehill-cli import k.tif k.molehill --region 615,315,1200,900");
  g_autoptr(MhProject) project = test_load_project("k.molehill");
  g_autoptr(MhTerrainSpec) marked = mh_terrain_spec_copy(project->spec);
  MhMark *land_mark =
      mh_mark_new_for_class(mh_get_mark_class(MH_MARK_LAND), &(MhMarkPoint){300, 600, 1}, 1);
  land_mark->radius = 100;
  g_ptr_array_add(marked->marks, land_mark);
  mh_project_set_spec(project, marked);
  g_assert_true(mh_project_save(project, "k.molehill", nullptr));
  for (int i = 0; i < 2; i++) {
    test_check_command("molehill-cli import %s again.molehill --from k.molehill",
                       i ? "k.tif" : "degrees.tif");
    g_autoptr(MhProject) reimported = test_load_project("again.molehill");
    const MhMark *moved = reimported->spec->marks->pdata[0];
    g_assert_cmpfloat_with_epsilon(moved->points[0].x, 900, i ? 1 : 30);
    g_assert_cmpfloat_with_epsilon(moved->points[0].y, 900, i ? 1 : 30);
    g_assert_cmpfloat_with_epsilon(moved->radius, 100, 1);
  }
}

/* One block in the far south is corrupt, so reading the whole file fails. */
static void
test_reads_only_the_region(void) {
  test_check_command(
      "gdal_create -q -outsize 6000 6000 -burn 7 -a_ullr 0 60000 60000 0 -co TILED=YES -co COMPRESS=DEFLATE big.tif");
  run_python("tiff = gdal.Open('big.tif')\n"
             "at = tiff.GetRasterBand(1).GetMetadataItem('BLOCK_OFFSET_3_21', 'TIFF')\n"
             "with open('big.tif', 'r+b') as file: file.seek(int(at)); file.write(bytes(20))\n");
  test_check_command("molehill-cli import big.tif big.molehill --region 0,0,3000,3000");
  assert_read_fails("big.tif", "truncated");
  g_autoptr(MhDem) dem = open_dem("big.tif", nullptr);
  g_autoptr(MhProgress) progress = mh_progress_new();
  g_autoptr(GError) error = nullptr;
  mh_progress_cancel(progress);
  g_assert_false(mh_dem_analyse(dem, nullptr, progress, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_marks_do_not_change_distant_data(void) {
  test_write_ascii_grid("m.asc", UTM, compute_ramp_height);
  g_autoptr(MhTerrainSpec) unmarked = import_dem("m.asc");
  unmarked->resolution = 513;
  g_autoptr(MhTerrainSpec) marked = mh_terrain_spec_copy(unmarked);
  MhMark *peak =
      mh_mark_new_for_class(mh_get_mark_class(MH_MARK_PEAK), &(MhMarkPoint){800, 800, 1}, 1);
  peak->radius = 300;
  peak->height = 950;
  g_ptr_array_add(marked->marks, peak);
  g_autoptr(MhTerrain) before = mh_terrain_generate(unmarked, nullptr);
  g_autoptr(MhTerrain) after = mh_terrain_generate(marked, nullptr);
  g_assert_null(find_violated_constraint(marked, after->surface.heights));
  const MhGridGeometry *geometry = &after->surface.heights->geometry;
  for (int i = 0; i < (int)mh_grid_geometry_count_samples(geometry); i++)
    if (mh_hypot(mh_grid_geometry_get_x(geometry, i % geometry->column_count) - 800,
                 mh_grid_geometry_get_y(geometry, i / geometry->column_count) - 800) >
        4 * peak->radius)
      g_assert_cmpfloat(after->surface.heights->samples[i], ==,
                        before->surface.heights->samples[i]);
}

static float
compute_hill_height(int column, int row) {
  return 600 + 80 * sinf((float)column / 9) * cosf((float)row / 7) + 2 * (float)row;
}

/* The RMS difference in m between a spec's base DEM and its terrain. */
static double
measure_deviation(const MhTerrainSpec *spec) {
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
  g_autoptr(MhGrid) dem_heights =
      mh_grid_resample_bounded(spec->base_dem->heights, terrain->surface.heights->geometry);
  return test_compute_rms_difference(terrain->surface.heights, dem_heights);
}

static void
test_data_changes_only_on_request(void) {
  test_write_ascii_grid("h.asc", UTM, compute_hill_height);
  g_autoptr(MhTerrainSpec) spec = import_dem("h.asc");
  spec->resolution = 513;
  g_assert_cmpfloat(measure_deviation(spec), ==, 0);
  spec->add_detail = true;
  double detail = measure_deviation(spec);
  g_assert_cmpfloat(detail, >, 0.5);
  g_assert_cmpfloat(detail, <, 8);
  spec->erosion = 0.8;
  g_assert_cmpfloat(measure_deviation(spec), >, 1.5 * detail);
}

/* Each row of the table has a file's name and then, among others, these columns. */
enum {
  COLUMNS = 4,
  ROWS,
  EXTENT_X = 7,
  EXTENT_Y,
  MIN_HEIGHT = 10,
  MAX_HEIGHT,
  MEAN,
  VOID_FRACTION
};

static void
check_real_file(const char *path, GStrv row) {
  double expected[VOID_FRACTION + 1];
  for (int i = COLUMNS; i <= VOID_FRACTION; i++)
    expected[i] = g_ascii_strtod(row[i], nullptr);
  g_test_message("%s", row[0]);
  g_autoptr(MhDem) dem = open_dem(path, nullptr);
  const MhDemMetadata *metadata = mh_dem_get_metadata(dem);
  MhStatistics heights = compute_statistics(path);
  g_assert_true(metadata->column_count == expected[COLUMNS] &&
                metadata->row_count == expected[ROWS]);
  g_assert_true(metadata->missing.extent ||
                (fabs(metadata->extent_x / expected[EXTENT_X] - 1) < 0.01 &&
                 fabs(metadata->extent_y / expected[EXTENT_Y] - 1) < 0.01));
  g_assert_cmpfloat_with_epsilon(heights.min, expected[MIN_HEIGHT], 0.011);
  g_assert_cmpfloat_with_epsilon(heights.max, expected[MAX_HEIGHT], 0.011);
  g_assert_cmpfloat_with_epsilon(heights.mean, expected[MEAN], 0.011);
  g_assert_cmpfloat_with_epsilon(heights.void_fraction, expected[VOID_FRACTION], 1e-6);
}

static void
test_real_files(void) {
  g_autofree char *directory = test_find_shared_file("dem");
  if (!directory)
    return;
  g_autofree char *table = test_capture_output("tail -n +2 '%s/expected.tsv'", directory);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", 0);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) row = g_strsplit(*line, "\t", 0);
    g_autofree char *path = g_build_filename(directory, row[0], nullptr);
    if (g_str_equal(row[MIN_HEIGHT], "NA"))
      assert_read_fails(path, "truncated");
    else
      check_real_file(path, row);
  }
}

static void
test_sample(void) {
  g_autoptr(MhTerrainSpec) spec = import_dem(SOURCE_DIR "/data/samples/jacksboro.tif");
  const double *latitudes = spec->base_dem->latitudes;
  g_assert_true(36 < latitudes[1] && latitudes[1] < latitudes[0] && latitudes[0] < 37);
  g_assert_cmpfloat_with_epsilon(spec->extent_x, 30000, 100);
  g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(spec->base_dem->heights).max, 1076, 3);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/import/units-and-row-order", test_units_and_row_order);
  g_test_add_func("/import/bt-scale-and-undeclared-feet", test_bt_scale_and_undeclared_feet);
  g_test_add_func("/import/rotated-grid-becomes-north-up", test_rotated_grid_becomes_north_up);
  g_test_add_func("/import/voids-are-counted-and-filled", test_voids_are_counted_and_filled);
  g_test_add_func("/import/filled-void-matches-terrain-roughness",
                  test_filled_void_matches_terrain_roughness);
  g_test_add_func("/import/downsampling-averages", test_downsampling_averages);
  g_test_add_func("/import/nodata-border-is-cropped", test_nodata_border_is_cropped);
  g_test_add_func("/import/degrees-become-ground-metres", test_degrees_become_ground_metres);
  g_test_add_func("/import/sea", test_sea);
  g_test_add_func("/import/land-below-the-sea-stays-dry", test_land_below_the_sea_stays_dry);
  g_test_add_func("/import/sea-floor-is-distinguished-from-a-depression",
                  test_sea_floor_is_distinguished_from_a_depression);
  g_test_add_func("/import/region-keeps-its-georeference", test_region_keeps_its_georeference);
  g_test_add_func("/import/region-has-the-scale-of-its-own-latitude",
                  test_region_has_the_scale_of_its_own_latitude);
  g_test_add_func("/import/marks-keep-their-geographic-position",
                  test_marks_keep_their_geographic_position);
  g_test_add_func("/import/reads-only-the-region", test_reads_only_the_region);
  g_test_add_func("/import/marks-do-not-change-distant-data",
                  test_marks_do_not_change_distant_data);
  g_test_add_func("/import/data-changes-only-on-request", test_data_changes_only_on_request);
  g_test_add_func("/import/real-files", test_real_files);
  g_test_add_func("/import/sample", test_sample);
  return test_run_all();
}
