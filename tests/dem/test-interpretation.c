/* Files that can be misread: what their values mean, and what is reported as guessed. */
#include "dem/fixtures.h"
#include "dem/state.h"
#include "formats/container/json.h"
#include "support/support.h"

/* The columns of inputs/expected.tsv. */
enum { FILES, COLUMN_COUNT, ROW_COUNT, MINIMUM, MAXIMUM, MEAN, EXTENT_X, NODATA_FRACTION, REFUSAL };

static void
assert_number(JsonObject *info, const char *key, const char *expected, double tolerance) {
  JsonNode *node = json_object_get_member(info, key);
  if (JSON_NODE_HOLDS_ARRAY(node))
    node = json_array_get_element(json_node_get_array(node), 0);
  if (!g_str_equal(expected, "NA"))
    g_assert_cmpfloat_with_epsilon(json_node_get_double(node), g_ascii_strtod(expected, nullptr),
                                   tolerance);
}

static void
test_info_matches_table(void) {
  g_autofree char *table = test_capture_output("tail -n +2 '%sexpected.tsv'", INPUT_DIRECTORY);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", 0);
  g_assert_cmpuint(g_strv_length(lines), ==, 42);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) row = g_strsplit(*line, "\t", 0);
    g_test_message("%s", row[FILES]);
    g_auto(TestCommandResult) result =
        test_run_command("cd '%s' && molehill-cli info --json %s", INPUT_DIRECTORY, row[FILES]);
    g_assert_cmpint(result.exit_status, ==, g_str_equal(row[REFUSAL], "required"));
    if (result.exit_status != 0) {
      assert_contains(result.stderr_text, "--encoding");
      continue;
    }
    g_autoptr(JsonObject) info = mh_json_parse(result.stdout_bytes, nullptr);
    assert_number(info, "columns", row[COLUMN_COUNT], 0.5);
    assert_number(info, "rows", row[ROW_COUNT], 0.5);
    assert_number(info, "min", row[MINIMUM], 0.006);
    assert_number(info, "max", row[MAXIMUM], 0.006);
    assert_number(info, "mean", row[MEAN], 0.06);
    assert_number(info, "extent", row[EXTENT_X], 2);
    assert_number(info, "void_share", row[NODATA_FRACTION], 0.001);
  }
}

static void
test_unscaled_values_are_kept(void) {
  run_python(
      "save_tiff('cm.tif', z * 100, gdal.GDT_Int32)\n"
      "save_tiff('int16.tif', (z - 500) * 95.9 - 32768, gdal.GDT_Int16)\n"
      "save_tiff('summit.tif', z + 28830, gdal.GDT_Float32)\n"
      "holed = z * 100; holed[5:9, 5:9] = -9999; save_tiff('holed.tif', holed, gdal.GDT_Int32)\n"
      "y, x = np.mgrid[:1500, :1500]\n"
      "save_tiff('large.tif', 100 + x % 7 + np.maximum(50000 - 400 * np.hypot(x - 250, y - 250), 0), gdal.GDT_UInt16)\n");
  MhDemScale scale = mh_dem_scale_get_default();
  scale.unit = MH_UNIT_CENTIMETRES;
  assert_imports_ramp("cm.tif", &scale, 0.001F);
  assert_imports_ramp("holed.tif", &scale, 3);
  scale = mh_dem_scale_get_default();
  scale.min_height = compute_ramp_height(0, 0);
  scale.max_height = compute_ramp_height(119, 89);
  for (const char *const *name =
           (const char *[]){"cm.tif", "int16.tif", "summit.tif", "large.tif", nullptr};
       *name; name++) {
    g_assert_cmpfloat(compute_statistics(*name).void_fraction, <, 1e-5);
    g_autofree char *info = test_capture_output("molehill-cli info %s", *name);
    assert_contains(info, "unstated       heights");
    assert_import_reports(*name, "taking --height-range");
    if (!g_str_equal(*name, "large.tif"))
      assert_imports_ramp(*name, &scale, 0.02F);
  }
  assert_command_fails("import cm.tif o.molehill --unit metres", "--height-range");
}

static void
test_height_range_uses_all_tiles_and_maxval(void) {
  run_python(
      "save_tiff('all.tif', z, gdal.GDT_Int16)\n"
      "gdal.Translate('west.tif', 'all.tif', srcWin=[0, 0, 60, 90])\n"
      "gdal.Translate('east.tif', 'all.tif', srcWin=[60, 0, 60, 90])\n"
      "open('m.pgm', 'wb').write(b'P5\\n# 7 7\\n120 90\\n4000\\n' + z.astype('>u2').tobytes())\n");
  MhDemScale scale = mh_dem_scale_get_default();
  scale.min_height = compute_ramp_height(0, 0);
  scale.max_height = compute_ramp_height(119, 89);
  assert_imports_ramp("west.tif|east.tif", &scale, 0.001F);
  scale = make_ramp_scale(4000);
  assert_imports_ramp("m.pgm", &scale, 0.001F);
  g_autofree char *info = test_capture_output(
      "molehill-cli info '%smaxval_1023.pgm' --height-range 20,820", INPUT_DIRECTORY);
  assert_contains(info, "max            820");
}

static void
test_padding_is_distinguished_from_sea(void) {
  run_python(
      "low = z - 470; inside = (x > 3 + y // 12) & (x < 108 + y // 12) & (y > 9 - x // 15) & (y < 86 - x // 15)\n"
      "save_tiff('zero.tif', np.where(inside, low, 0), gdal.GDT_Int16)\n"
      "save_tiff('minus.tif', np.where(inside, low, -1), gdal.GDT_Float32)\n"
      "save_tiff('island.tif', np.maximum(400 - 10 * np.hypot(x - 60, y - 45), 0), gdal.GDT_Int16)\n"
      "save_tiff('cliff.tif', np.where(x > 40, low, 0), gdal.GDT_Int16)\n");
  g_assert_cmpfloat(compute_statistics("zero.tif").min, >, 30);
  g_assert_cmpfloat(compute_statistics("minus.tif").min, >, 30);
  assert_import_reports("zero.tif", "0 as NoData");
  assert_import_reports("zero.tif --nodata -9999", "synthetic sea floor");
  assert_import_reports("island.tif", "synthetic sea floor");
  assert_import_reports("cliff.tif", "synthetic sea floor");
}

static void
test_interpolated_nodata_is_excluded(void) {
  run_python(
      "save_tiff('holed.tif', np.where(np.hypot(x - 60, y - 45) < 9, -9999, z), gdal.GDT_Float32)\n"
      "gdal.Warp('bilinear.tif', 'holed.tif', xRes=25, yRes=25, resampleAlg='bilinear')\n"
      "gdal.Warp('average.tif', 'holed.tif', xRes=50, yRes=50, resampleAlg='average')\n"
      "save_tiff('trench.tif', np.maximum(100 * np.hypot(x - 60, y - 45) - 10500, -9999), gdal.GDT_Int16)\n");
  g_assert_cmpfloat(compute_statistics("bilinear.tif").min, >=, 500);
  g_assert_cmpfloat(compute_statistics("average.tif").min, >=, 500);
  g_assert_cmpfloat(compute_statistics("bilinear.tif").void_fraction, <, 0.04);
  assert_import_reports("bilinear.tif", "as NoData");
  assert_import_reports("bilinear.tif --nodata -9999", "interpolated from -9999");
  test_check_command("molehill-cli info bilinear.tif --nodata -9999 | grep 'min *50[0-9]'");
  g_assert_cmpfloat(compute_statistics("trench.tif").void_fraction, ==, 0);
}

static void
test_fringe_of_high_or_shallow_nodata(void) {
  run_python(
      "distance = np.hypot(x - 60, y - 45)\n"
      "for level in -999, 9999:\n"
      "    save_tiff('holed.tif', np.where(distance < 9, level, z), gdal.GDT_Float32)\n"
      "    gdal.Warp(f'fringe{level}.tif', 'holed.tif', xRes=25, yRes=25, resampleAlg='bilinear')\n"
      "save_tiff('steep-coast.tif', np.clip(150 * (x - 60), -999, 20 + y), gdal.GDT_Int16)\n"
      "save_tiff('steep-peak.tif', np.clip(13000 - 500 * distance, 500 + y, 9999), gdal.GDT_Int16)\n");
  for (const char *const *name = (const char *[]){"fringe-999.tif", "fringe9999.tif", nullptr};
       *name; name++) {
    MhStatistics statistics = compute_statistics(*name);
    g_assert_cmpfloat_with_epsilon(statistics.min, compute_ramp_height(0, 0), 1);
    g_assert_cmpfloat_with_epsilon(statistics.max, compute_ramp_height(119, 89), 1);
    g_assert_cmpfloat(statistics.void_fraction, <, 0.04);
    assert_import_reports(*name, "as NoData");
  }
  g_assert_cmpfloat(compute_statistics("steep-coast.tif").min, <=, -900);
  g_assert_cmpfloat(compute_statistics("steep-peak.tif").max, >, 9500);
}

static void
test_fringe_is_independent_of_read_window(void) {
  run_python(
      "save_tiff('holed.tif', np.where(np.hypot(x - 60, y - 45) < 9, -9999, z), gdal.GDT_Float32)\n"
      "gdal.Warp('fringe.tif', 'holed.tif', xRes=25, yRes=25, resampleAlg='bilinear')\n");
  g_autoptr(MhDem) dem = open_dem("fringe.tif", nullptr);
  MhRasterSource *raster = dem->mosaic;
  g_autoptr(MhGrid) whole =
      mh_grid_new((MhGridGeometry){raster->column_count, raster->row_count, .cell_size = 1});
  g_assert_true(raster->read(raster, mh_grid_geometry_get_full_window(&whole->geometry), 1,
                             whole->samples, nullptr));
  for (int row = 0; row < raster->row_count; row++)
    for (int column = 0; column < raster->column_count; column++) {
      float height = 0;
      g_assert_true(raster->read(raster, (MhGridWindow){column, row, column + 1, row + 1}, 1,
                                 &height, nullptr));
      g_assert_true(mh_values_equal(height, mh_grid_get_row(whole, row)[column]));
    }
}

static void
test_flat_holes_are_detected(void) {
  run_python("hole = np.hypot(x - 60, y - 45) < 9\n"
             "for i, level in enumerate([-9999 * 0.3048, -1000, -99, -1]):\n"
             "    save_tiff(f'{i}.tif', np.where(hole, level, z), gdal.GDT_Float32)\n"
             "save_tiff('lake.tif', np.where(hole, 200, z), gdal.GDT_Int16)\n"
             "save_tiff('sea.tif', np.where(x < 40, -1000, z - 580), gdal.GDT_Int16)\n");
  for (const char *const *name = (const char *[]){"0.tif", "1.tif", "2.tif", "3.tif", nullptr};
       *name; name++) {
    g_assert_cmpfloat(compute_statistics(*name).min, ==, 500);
    assert_import_reports(*name, "as NoData");
  }
  g_assert_cmpfloat(compute_statistics("lake.tif").min, ==, 200);
  g_assert_cmpfloat(compute_statistics("sea.tif").min, ==, -1000);
  assert_import_reports("lake.tif", "give --nodata 200");
  assert_import_reports("sea.tif", "give --nodata -1000");
}

static void
test_full_32_bit_range_is_kept(void) {
  run_python("save_tiff('u32.tif', (z - 500) / 683 * (2**32 - 1), gdal.GDT_UInt32)\n");
  g_assert_cmpfloat(compute_statistics("u32.tif").void_fraction, ==, 0);
  MhDemScale scale = mh_dem_scale_get_default();
  scale.min_height = compute_ramp_height(0, 0);
  scale.max_height = compute_ramp_height(119, 89);
  assert_imports_ramp("u32.tif", &scale, 0.01F);
  scale.nodata = 12345;
  assert_imports_ramp("u32.tif", &scale, 0.01F);
}

static void
test_png_variants(void) {
  static const char *const NAMES[] = {"interlaced.png", "rgb.png", "rgba.png", "renamed.dat"};
  run_python(
      "v = (z * 10).astype('>u2')\n"
      "open('g.pgm', 'wb').write(b'P5 120 90 65535 ' + v.tobytes())\n"
      "open('c.ppm', 'wb').write(b'P6 120 90 65535 ' + v.repeat(3).tobytes())\n"
      "open('tint.ppm', 'wb').write(b'P6 120 90 65535 ' + np.dstack([x * 500, v, y * 700]).astype('>u2').tobytes())\n"
      "open('bits.pgm', 'wb').write(b'P5 120 90 15 ' + (x // 8).astype('u1').tobytes())\n"
      "open('tall.pgm', 'wb').write(b'P5 4 3000 65535 ' + np.arange(12000).astype('>u2').tobytes())\n");
  test_check_command("pnmtopng -interlace g.pgm > interlaced.png");
  test_check_command("pnmtopng -force c.ppm > rgb.png");
  test_check_command("pnmtopng -force -interlace -alpha g.pgm c.ppm > rgba.png");
  test_check_command("cp rgb.png renamed.dat");
  test_check_command("pnmtopng tint.ppm > tint.png");
  test_check_command("pnmtopng -force bits.pgm > bits.png");
  test_check_command("pnmtopng -transparent '#138813881388' g.pgm > key.png");
  MhDemScale scale = make_ramp_scale(6553.5);
  for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
    assert_imports_ramp(NAMES[i], &scale, 0.001F);
  assert_read_fails("tint.png", "--band");
  scale.band = 2;
  assert_imports_ramp("tint.png", &scale, 0.001F);
  g_assert_cmpfloat(compute_statistics("bits.png").max, ==, 14);
  g_assert_cmpfloat_with_epsilon(compute_statistics("key.png").void_fraction, 1.0 / (120 * 90),
                                 1e-9);
}

static void
test_exr_compressions_and_tiles(void) {
  static const char *const COMPRESSIONS[] = {"none", "rle", "zip", "piz", "pxr24"};
  test_write_ascii_grid("e.asc", UTM, compute_ramp_height);
  test_check_command("molehill-cli import e.asc e.molehill --size 120");
  test_check_command("molehill-cli export e.molehill e.exr");
  MhDemScale scale = make_ramp_scale(NAN);
  for (size_t i = 0; i < G_N_ELEMENTS(COMPRESSIONS); i++) {
    test_check_command("exrmaketiled %s -t 50 32 -z %s e.exr tiled.exr", i % 2 ? "-m" : "-o",
                       COMPRESSIONS[i]);
    assert_imports_ramp("tiled.exr", &scale, 0.02F);
  }
  test_check_command("exrmaketiled -z dwaa e.exr dwa.exr");
  test_check_command("head -c 30000 e.exr > cut.exr");
  test_check_command("exrmaketiled -z b44 e.exr b44.exr");
  assert_read_fails("b44.exr", "exrmaketiled");
  assert_read_fails("dwa.exr", "exrmaketiled");
  assert_read_fails("cut.exr", "truncated");
}

static void
test_raw_layouts(void) {
  static const struct {
    const char *array, *description;
    double max;
  } LAYOUTS[] = {
      {"b.repeat(3)", "first of 3 interleaved", 236},
      {"np.dstack([b, b, b, b * 0 + 255])", "first of 4 interleaved", 236},
      {"np.stack([b, b, b])", "first of 3 planes", 236},
      {"z.astype('<u2').repeat(3)", "120 × 90 samples of uint16", 1183},
      {"b.astype('<u2') * 257", "120 × 90 samples of uint16", 236 * 257},
      {"b[:, :90].repeat(2, 0).repeat(2, 1)", "180 × 180 samples of uint8", 224},
      {"(z << 21).astype('<u4')", "120 × 90 samples of uint32", 1183.0 * (1 << 21)},
      {"(z << 21).astype('>u4')", "120 × 90 samples of uint32-be", 1183.0 * (1 << 21)},
      {"(z - 700).astype('<i4')", "120 × 90 samples of int32", 483},
      {"np.where(x < 20, -3.4028235e38, z).astype('<f4')", "120 × 90 samples of float32", 1183},
      {"(z / 3).astype('<f8')", "120 × 90 samples of float64", 1183 / 3.0},
  };
  GString *code = g_string_new("b = (z // 5).astype('u1')\n");
  for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++)
    g_string_append_printf(code, "(%s).tofile('%zu.raw')\n", LAYOUTS[i].array, i);
  g_string_append(
      code,
      "np.random.default_rng(1).integers(0, 65535, (90, 121)).astype('<u2').tofile('noise.r16')\n");
  g_autofree char *script = g_string_free(code, false);
  run_python(script);
  for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++) {
    g_autofree char *name = g_strdup_printf("%zu.raw", i);
    g_autofree char *info = test_capture_output("molehill-cli info %s", name);
    assert_contains(info, LAYOUTS[i].description);
    g_assert_cmpfloat_with_epsilon(compute_statistics(name).max / LAYOUTS[i].max, 1, 1e-6);
  }
  assert_read_fails("noise.r16", "--columns");
  test_check_command(
      "molehill-cli info noise.r16 --columns 121 --sample-type uint16 | grep 'rows *90'");
}

static void
test_colour_encodings(void) {
  run_python("def save(name, v):\n"
             "    rgb = np.dstack([v >> 16, v >> 8 & 255, v & 255]).astype('u1')\n"
             "    open(name, 'wb').write(b'P6 120 90 255 ' + rgb.tobytes())\n"
             "hole = (x < 30) & (y < 30)\n"
             "save('low.ppm', (z - 450) * 100 + x)\n"
             "save('coast.ppm', np.where(hole, 0x800000, (z - 510) * 100 & 0xFFFFFF))\n"
             "save('either.ppm', z * 100)\n"
             "save('terrarium.ppm', np.where(hole, 25 << 8, (z + 32768) << 8))\n"
             "save('terrain-rgb.ppm', np.where(hole, 0, (z + 10000) * 10))\n"
             "save('olive.ppm', 128 << 16 | (x + 20) << 8 | x // 2 + 10)\n"
             "save('blues.ppm', (z - 500) // 3)\n"
             "save('classes.ppm', np.array([0x60A050, 0x909040, 0xA06030])[x // 40])\n");
  assert_import_reports("low.ppm", "“gsi”");
  assert_import_reports("terrarium.ppm", "“terrarium”");
  assert_import_reports("terrain-rgb.ppm", "“terrain-rgb”");
  for (const char *const *name = (const char *[]){"terrarium.ppm", "terrain-rgb.ppm", nullptr};
       *name; name++) {
    g_assert_cmpfloat_with_epsilon(compute_statistics(*name).void_fraction, 900.0 / (120 * 90),
                                   1e-9);
    g_assert_cmpfloat_with_epsilon(compute_statistics(*name).max, 1183, 0.01);
  }
  g_assert_cmpfloat_with_epsilon(compute_statistics("coast.ppm").max, 673, 0.01);
  g_assert_cmpfloat_with_epsilon(compute_statistics("coast.ppm").void_fraction, 900.0 / (120 * 90),
                                 1e-9);
  assert_read_fails("either.ppm", "as a GSI tile; give --encoding");
  MhDemScale scale = make_ramp_scale(NAN);
  scale.encoding = MH_ENCODING_GSI;
  assert_imports_ramp("either.ppm", &scale, 0.001F);
  assert_read_fails("olive.ppm", "colour image");
  assert_read_fails("blues.ppm", "colour image");
  assert_read_fails("classes.ppm", "colour image");
}

static void
test_bands_and_variables(void) {
  run_python(
      "import h5py\n"
      "def save_bands(name, titles):\n"
      "    tiff = gdal.GetDriverByName('GTiff').Create(name, 120, 90, 2, gdal.GDT_Float32)\n"
      "    tiff.SetGeoTransform((0, 30, 0, 0, 0, -30))\n"
      "    for i, values in enumerate([x, z * 4]):\n"
      "        band = tiff.GetRasterBand(i + 1); band.WriteArray(values); band.SetDescription(titles[i])\n"
      "    band.SetScale(0.25)\n"
      "save_bands('named.tif', ['uncertainty', 'surface']); save_bands('open.tif', ['before', 'after'])\n"
      "def save_netcdf(name, variables, transposed):\n"
      "    with h5py.File(name, 'w') as nc:\n"
      "        nc['x'] = 15.0 + 30 * np.arange(120); nc['y'] = 15.0 + 30 * np.arange(90)\n"
      "        for axis in 'xy': nc[axis].make_scale(axis); nc[axis].attrs['units'] = np.bytes_('m'); nc[axis].attrs['axis'] = np.bytes_(axis.upper())\n"
      "        for title, values in variables.items():\n"
      "            nc[title] = (values[::-1].T if transposed else values[::-1]).astype('f4')\n"
      "            for i, axis in enumerate('xy' if transposed else 'yx'): nc[title].dims[i].attach_scale(nc[axis])\n"
      "save_netcdf('transposed.nc', {'count': x, 'elevation': z}, True)\n"
      "save_netcdf('two.nc', {'bed': x, 'surface': z}, False)\n");
  assert_imports_ramp("named.tif", nullptr, 1e-6F);
  assert_imports_ramp("transposed.nc", nullptr, 1e-6F);
  assert_read_fails("open.tif", "1 “before”, 2 “after”; give --band");
  assert_read_fails("two.nc", "1 “bed”, 2 “surface”; give --band");
  MhDemScale scale = mh_dem_scale_get_default();
  scale.band = 2;
  assert_imports_ramp("open.tif", &scale, 1e-6F);
  assert_imports_ramp("two.nc", &scale, 1e-6F);
  assert_command_fails("info open.tif --band 3", "no band 3");
  assert_command_fails("info two.nc --band 3", "no band 3");
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/interpretation/info-matches-table", test_info_matches_table);
  g_test_add_func("/interpretation/unscaled-values-are-kept", test_unscaled_values_are_kept);
  g_test_add_func("/interpretation/height-range-uses-all-tiles-and-maxval",
                  test_height_range_uses_all_tiles_and_maxval);
  g_test_add_func("/interpretation/padding-is-distinguished-from-sea",
                  test_padding_is_distinguished_from_sea);
  g_test_add_func("/interpretation/interpolated-nodata-is-excluded",
                  test_interpolated_nodata_is_excluded);
  g_test_add_func("/interpretation/fringe-of-high-or-shallow-nodata",
                  test_fringe_of_high_or_shallow_nodata);
  g_test_add_func("/interpretation/fringe-is-independent-of-read-window",
                  test_fringe_is_independent_of_read_window);
  g_test_add_func("/interpretation/flat-holes-are-detected", test_flat_holes_are_detected);
  g_test_add_func("/interpretation/full-32-bit-range-is-kept", test_full_32_bit_range_is_kept);
  g_test_add_func("/interpretation/png-variants", test_png_variants);
  g_test_add_func("/interpretation/exr-compressions-and-tiles", test_exr_compressions_and_tiles);
  g_test_add_func("/interpretation/raw-layouts", test_raw_layouts);
  g_test_add_func("/interpretation/colour-encodings", test_colour_encodings);
  g_test_add_func("/interpretation/bands-and-variables", test_bands_and_variables);
  return test_run_all();
}
