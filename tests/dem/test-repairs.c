/* What an import crops, repairs and resamples, and what it must leave unchanged. */
#include "dem/fixtures.h"
#include "dem/repair/outliers.h"
#include "raster/resample.h"
#include "support/support.h"

static MhRange
measure_project(const char *path) {
  g_autoptr(MhProject) project = test_load_project(path);
  return mh_grid_compute_range(project->terrain->surface.heights);
}

static void
test_only_a_thin_border_is_cropped(void) {
  g_autoptr(MhTerrainSpec) clipped_spec = import_dem(INPUT_DIRECTORY "clipped-to-outline.tif");
  g_assert_cmpfloat_with_epsilon(clipped_spec->extent_x, 128 * 30, 2);
  g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(clipped_spec->base_dem->heights).max,
                                 834.546, 0.01);
  assert_import_reports("'" INPUT_DIRECTORY "clipped-to-outline.tif'", "filling NoData, 4");
  assert_import_reports("'" INPUT_DIRECTORY "zero-border-undeclared.tif'", "cropping a border");
  g_auto(TestCommandResult) clean =
      test_run_command("molehill-cli import '%scontrol.tif' o.molehill --size 33", INPUT_DIRECTORY);
  g_assert_cmpint(clean.exit_status, ==, 0);
  g_assert_null(clean.stderr_text);
}

static void
test_outliers_are_repaired_and_counted(void) {
  assert_import_reports("'" INPUT_DIRECTORY "N42W072-spikes.hgt'",
                        "repairing 3 isolated outliers; see --keep-outliers");
  MhRange range = measure_project("o.molehill");
  g_assert_cmpfloat(range.min, >=, 0);
  g_assert_cmpfloat(range.max, <=, 60);
  test_check_command("molehill-cli import '%sN42W072-spikes.hgt' o.molehill --keep-outliers",
                     INPUT_DIRECTORY);
  g_assert_cmpfloat(measure_project("o.molehill").max, >, 2000);
}

static void
add_block(MhGrid *grid, int column, int row, int size, float height) {
  for (int y = row; y < MIN(row + size, grid->geometry.row_count); y++)
    for (int x = column; x < MIN(column + size, grid->geometry.column_count); x++)
      mh_grid_get_row(grid, y)[x] += height;
}

static void
test_towers_and_cliffs_are_not_outliers(void) {
  for (guint32 seed = 1; seed <= 50; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(MhGrid) terrain = mh_grid_new((MhGridGeometry){64, 64, .cell_size = 1});
    for (size_t i = 0; i < mh_grid_geometry_count_samples(&terrain->geometry); i++)
      terrain->samples[i] = (float)g_rand_double_range(random, 100, 130);
    add_block(terrain, 40, 0, 64, 1000);
    add_block(terrain, 5, 5, 1, 150);
    add_block(terrain, 15, 5, 2, 400);
    add_block(terrain, 25, 5, g_rand_int_range(random, 4, 8), 2000);
    g_autoptr(MhGrid) damaged = mh_grid_copy(terrain);
    int size = g_rand_int_range(random, 1, 3);
    add_block(damaged, g_rand_int_range(random, 0, 36), g_rand_int_range(random, 20, 62), size,
              (float)g_rand_double_range(random, 700, 9000) * (seed % 2 ? 1.0F : -1.0F));
    g_assert_cmpuint(mh_outliers_repair(damaged, 30), ==, (size_t)size * (size_t)size);
    for (size_t i = 0; i < mh_grid_geometry_count_samples(&terrain->geometry); i++)
      g_assert_cmpfloat_with_epsilon(damaged->samples[i], terrain->samples[i], 30);
  }
}

static void
assert_within_cliff(MhRange range) {
  g_assert_cmpfloat(range.min, ==, 5);
  g_assert_cmpfloat(range.max, ==, 505);
}

static void
test_cliff_has_no_overshoot(void) {
  test_check_command("molehill-cli import '%scliff-5-to-505.tif' c.molehill --size 300",
                     INPUT_DIRECTORY);
  assert_within_cliff(measure_project("c.molehill"));
  for (const int *size = (const int[]){33, 100, 777, 0}; *size; size++) {
    test_check_command("molehill-cli export c.molehill c.tif --size %d", *size);
    g_autoptr(MhGrid) heights = test_read_raster("c.tif");
    assert_within_cliff(mh_grid_compute_range(heights));
  }
}

/* Higher and lower terrain elsewhere must not hide a rim or a ditch. */
static void
test_resampling_is_bounded_locally(void) {
  g_autoptr(MhGrid) steps = mh_grid_new_filled((MhGridGeometry){80, 80, .cell_size = 1}, 0);
  for (int corner = 20; corner < 80; corner += 20)
    add_block(steps, corner, corner, 80, 100);
  for (int size = 21; size < 400; size += 37) {
    g_autoptr(MhGrid) resampled =
        mh_grid_resample_bounded(steps, mh_grid_geometry_from_extent(79, 79, size));
    const float *last_row = mh_grid_get_row(resampled, size - 1);
    for (int i = 1; i < size; i++)
      g_assert_cmpfloat(last_row[i], >=, last_row[i - 1] - 1);
  }
}

static void
test_bounds_are_enclosed_near_a_pole(void) {
  test_check_command(
      "molehill-cli import '%spolar.tif' p.molehill --bounds 42,-74.5,48,-73 --size 33",
      INPUT_DIRECTORY);
  g_autoptr(MhProject) project = test_load_project("p.molehill");
  g_assert_cmpfloat(project->spec->extent_x, >=, 187000);
  g_assert_cmpfloat(project->spec->extent_y, >=, 167000);
  g_assert_cmpfloat(project->spec->extent_x, <, 270000);
}

static void
test_bounds_wrap_around_a_global_file(void) {
  run_python(
      "def save(name, west, count, step):\n"
      "    lon = np.radians(west + step * (np.arange(count) + 0.5))\n"
      "    tiff = gdal.GetDriverByName('GTiff').Create(name, count, 180, 1, gdal.GDT_Float32)\n"
      "    tiff.SetGeoTransform((west, step, 0, 90, 0, -1)); tiff.SetProjection('EPSG:4326')\n"
      "    tiff.GetRasterBand(1).WriteArray(np.tile(2000 + 1000 * np.sin(lon), (180, 1)))\n"
      "save('east.tif', 0, 360, 1); save('centred.tif', -180, 720, 0.5); save('repeated.tif', -180.5, 361, 1)\n"
      "gdal.Warp('mercator.tif', 'centred.tif', dstSRS='EPSG:3857', width=720, height=360, resampleAlg='bilinear', outputBounds=[-20037508.34, -1e7, 20037508.34, 1e7])\n");
  static const char *const NAMES[] = {"east.tif", "centred.tif", "repeated.tif", "mercator.tif"};
  for (size_t i = 0; i < 2 * G_N_ELEMENTS(NAMES); i++) {
    int west = i % 2 ? 170 : -10;
    test_check_command("molehill-cli import %s g.molehill --size 33 --bounds %d,-5,%d,5",
                       NAMES[i / 2], west, i % 2 ? -170 : 10);
    g_autoptr(MhProject) project = test_load_project("g.molehill");
    const MhTerrainSpec *spec = project->spec;
    g_assert_cmpfloat_with_epsilon(spec->extent_x, 2226400, 5000);
    for (int degrees = 0; degrees <= 20; degrees++)
      g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(spec->base_dem->heights,
                                                             (float)(spec->extent_x * degrees / 20),
                                                             1000),
                                     2000 + 1000 * sin((west + degrees) * G_PI / 180), 3);
    g_autoptr(MhDem) dem = open_dem(NAMES[i / 2], nullptr);
    MhDemRegion region;
    g_assert_true(mh_dem_find_map_region(dem, spec, &region));
    g_assert_cmpfloat_with_epsilon(region.extent_x, spec->extent_x, 10000);
  }
}

/* The DEMs of real places have towers, cliffs and noise, but few outliers. */
static void
test_real_terrain_keeps_its_range(void) {
  g_autofree char *directory = test_find_shared_file("reference");
  g_autoptr(GDir) listing = directory ? g_dir_open(directory, 0, nullptr) : nullptr;
  for (const char *name = nullptr; listing && (name = g_dir_read_name(listing));) {
    if (!g_str_has_suffix(name, ".tif"))
      continue;
    g_autofree char *path = g_build_filename(directory, name, nullptr);
    g_autoptr(MhDem) dem = open_dem(path, nullptr);
    g_auto(MhDemOverview) overview = {};
    g_assert_true(mh_dem_analyse(dem, nullptr, nullptr, nullptr));
    g_assert_true(mh_dem_read_overview(dem, mh_dem_get_metadata(dem)->full_region, &overview,
                                       nullptr, nullptr));
    g_test_message("%s", name);
    g_assert_cmpuint(overview.changes.outlier_count, ==, 0);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/repairs/only-a-thin-border-is-cropped", test_only_a_thin_border_is_cropped);
  g_test_add_func("/repairs/outliers-are-repaired-and-counted",
                  test_outliers_are_repaired_and_counted);
  g_test_add_func("/repairs/towers-and-cliffs-are-not-outliers",
                  test_towers_and_cliffs_are_not_outliers);
  g_test_add_func("/repairs/cliff-has-no-overshoot", test_cliff_has_no_overshoot);
  g_test_add_func("/repairs/resampling-is-bounded-locally", test_resampling_is_bounded_locally);
  g_test_add_func("/repairs/bounds-are-enclosed-near-a-pole", test_bounds_are_enclosed_near_a_pole);
  g_test_add_func("/repairs/bounds-wrap-around-a-global-file",
                  test_bounds_wrap_around_a_global_file);
  g_test_add_func("/repairs/real-terrain-keeps-its-range", test_real_terrain_keeps_its_range);
  return test_run_all();
}
