#include "dem/fixtures.h"

#include "support/support.h"

const MhGridGeometry UTM = {120, 90, 30, 500000, 4000000};

float
compute_ramp_height(int column, int row) {
  return 500 + 2 * (float)column + 5 * (float)row;
}

MhDem *
open_dem(const char *paths, const MhDemScale *scale) {
  g_autoptr(GError) error = nullptr;
  g_auto(GStrv) list = g_strsplit(paths, "|", 0);
  MhDem *dem = mh_dem_open((const char *const *)list, scale, nullptr, &error);
  g_assert_no_error(error);
  return dem;
}

MhStatistics
compute_statistics(const char *paths) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(MhDem) dem = open_dem(paths, nullptr);
  MhStatistics statistics = {};
  (void)mh_dem_compute_statistics(dem, &statistics, nullptr, &error);
  g_assert_no_error(error);
  return statistics;
}

MhTerrainSpec *
import_scaled_dem(const char *paths, const MhDemScale *scale) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(MhDem) dem = open_dem(paths, scale);
  MhTerrainSpec *spec = mh_dem_analyse(dem, nullptr, nullptr, &error)
                            ? mh_dem_import_region(dem, mh_dem_get_metadata(dem)->default_region,
                                                   nullptr, nullptr, nullptr, &error)
                            : nullptr;
  g_assert_no_error(error);
  return spec;
}

MhTerrainSpec *
import_dem(const char *paths) {
  return import_scaled_dem(paths, nullptr);
}

void
assert_imports_ramp(const char *paths, const MhDemScale *scale, float tolerance) {
  g_test_message("%s", paths);
  g_autoptr(MhTerrainSpec) spec = import_scaled_dem(paths, scale);
  const MhGrid *heights = spec->base_dem->heights;
  g_assert_cmpfloat_with_epsilon(spec->extent_x, 119 * 30, 3);
  g_assert_cmpfloat_with_epsilon(spec->extent_y, 89 * 30, 3);
  g_assert_true(isnan(spec->sea_level));
  for (int row = 0; row < UTM.row_count; row++)
    for (int column = 0; column < UTM.column_count; column++)
      g_assert_cmpfloat_with_epsilon(mh_grid_get_row(heights, row)[column],
                                     compute_ramp_height(column, row), tolerance);
}

void
assert_read_fails(const char *paths, const char *cause) {
  g_test_message("%s", paths);
  g_autoptr(GError) error = nullptr;
  g_auto(GStrv) list = g_strsplit(paths, "|", 0);
  g_autoptr(MhDem) dem = mh_dem_open((const char *const *)list, nullptr, nullptr, &error);
  g_assert_false(dem && mh_dem_compute_statistics(dem, &(MhStatistics){}, nullptr, &error));
  g_assert_true(g_str_has_prefix(error->message, list[0]));
  assert_contains(error->message, cause);
}

MhDemScale
make_ramp_scale(double max_height) {
  MhDemScale scale = mh_dem_scale_get_default();
  scale.extent_x = 119 * 30;
  scale.min_height = 0;
  scale.max_height = max_height;
  return scale;
}

void
assert_import_reports(const char *arguments, const char *message) {
  g_auto(TestCommandResult) result =
      test_run_command("molehill-cli import %s o.molehill --size 129", arguments);
  assert_contains(result.stderr_text, message);
  g_assert_cmpint(result.exit_status, ==, 0);
}

void
assert_command_fails(const char *arguments, const char *message) {
  g_auto(TestCommandResult) result = test_run_command("molehill-cli %s", arguments);
  assert_contains(result.stderr_text, message);
  g_assert_cmpint(result.exit_status, ==, 1);
}

void
run_python(const char *code) {
  g_autofree char *script = g_strconcat(
      "import numpy as np\n"
      "from osgeo import gdal\n"
      "gdal.UseExceptions()\n"
      "y, x = np.mgrid[:90, :120]\n"
      "z = 500 + 2 * x + 5 * y\n"
      "def save_tiff(name, values, kind):\n"
      "    tiff = gdal.GetDriverByName('GTiff').Create(name, *values.shape[::-1], 1, kind)\n"
      "    tiff.SetGeoTransform((500000, 30, 0, 4000000, 0, -30))\n"
      "    tiff.SetProjection('EPSG:32610')\n"
      "    tiff.GetRasterBand(1).WriteArray(values)\n",
      code, nullptr);
  g_assert_true(g_file_set_contents("script.py", script, -1, nullptr));
  test_check_command("/usr/bin/python3 script.py");
}
