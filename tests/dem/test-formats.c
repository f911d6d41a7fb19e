/* Each kind of file, as it is downloaded, renamed and damaged. */
#include "dem/fixtures.h"
#include "support/support.h"

#include <gio/gio.h>

static void
write_geotiff(const char *path) {
  test_write_ascii_grid("f.asc", UTM, compute_ramp_height);
  test_check_command("gdal_translate -q -a_srs EPSG:32610 f.asc %s", path);
}

static void
test_dem_formats(void) {
  static const char *const formats[][2] = {
      {"GTiff -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16", "misnamed.dem"},
      {"EHdr -ot Int16", "f.bil"},
      {"EHdr", "G.FLT"},
      {"BT", "f.bt"},
      {"XYZ", "f.xyz"},
      {"AAIGrid", "g.asc"},
      {"netCDF", "f.nc"},
      {"netCDF -co FORMAT=NC4", "f4.nc"},
      {"USGSDEM", "f.dem"}};
  write_geotiff("f.tif");
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    test_check_command("gdal_translate -q -of %s f.tif %s", formats[i][0], formats[i][1]);
    assert_imports_ramp(formats[i][1], nullptr, 1e-6F);
  }
  assert_imports_ramp("f.hdr", nullptr, 1e-6F);
  test_check_command("fold -b -w 1024 f.dem | sed 's/$/\\r/' > windows.dem");
  assert_imports_ramp("windows.dem", nullptr, 1e-6F);
}

static void
test_prj_georeferences_a_text_grid(void) {
  write_geotiff("p.tif");
  test_check_command("gdal_translate -q -of AAIGrid p.tif p.asc");
  g_autoptr(MhDem) dem = open_dem("p.asc", nullptr);
  MhGeoBounds bounds;
  g_assert_true(
      mh_dem_convert_region_to_bounds(dem, mh_dem_get_metadata(dem)->full_region, &bounds));
  g_assert_cmpfloat_with_epsilon(bounds.west, -123, 0.001);
}

static void
test_bag(void) {
  run_python(
      "save_tiff('f.tif', z, gdal.GDT_Float32)\n"
      "gdal.Translate('f.bag', 'f.tif', format='BAG')\n"
      "gdal.Translate('depth-crs.bag', 'f.tif', format='BAG', outputSRS='EPSG:32610+5866')\n");
  assert_imports_ramp("f.bag", nullptr, 1e-6F);
  assert_imports_ramp("depth-crs.bag", nullptr, 1e-6F);
  g_autoptr(MhTerrainSpec) spec = import_dem("f.bag");
  assert_contains(spec->base_dem->crs, "UTM");
}

static void
test_terragen(void) {
  run_python("import struct\n"
             "head = b'TERRAGENTERRAIN SIZE' + struct.pack('<h2x', 89) + b'XPTS'\n"
             "head += struct.pack('<h2x', 120) + b'YPTS' + struct.pack('<h2x', 90) + b'SCAL'\n"
             "head += struct.pack('<3f', 30, 30, 30) + b'ALTW' + struct.pack('<hh', 128, 0)\n"
             "rows = np.round(z[::-1] / 30 * 512).astype('<i2')\n"
             "open('f.ter', 'wb').write(head + rows.tobytes() + b'EOF ')\n");
  assert_imports_ramp("f.ter", nullptr, 0.05F);
}

/* Any file of the transfer opens it. */
static void
test_sdts(void) {
  test_check_command("/usr/bin/python3 '%s/tests/dem/write_sdts.py'", SOURCE_DIR);
  assert_imports_ramp("1234CATD.DDF", nullptr, 1e-6F);
  assert_imports_ramp("1234CEL0.DDF", nullptr, 1e-6F);
  test_check_command("tar czf sdts.tar.gz 1234*.DDF");
  assert_imports_ramp("sdts.tar.gz", nullptr, 1e-6F);
}

static void
write_srtm(const char *name, int first_column) {
  g_autofree char *code = g_strdup_printf(
      "y, x = np.mgrid[:121, %d:%d]\n(500 + 2 * x + 5 * y).astype('>i2').tofile('%s')",
      first_column, first_column + 121, name);
  run_python(code);
}

static void
assert_bounds(const char *paths, MhGeoBounds expected) {
  g_autoptr(MhDem) dem = open_dem(paths, nullptr);
  MhGeoBounds bounds;
  g_assert_true(
      mh_dem_convert_region_to_bounds(dem, mh_dem_get_metadata(dem)->full_region, &bounds));
  g_assert_cmpfloat_with_epsilon(bounds.west, expected.west, 1e-6);
  g_assert_cmpfloat_with_epsilon(bounds.south, expected.south, 1e-6);
  g_assert_cmpfloat_with_epsilon(bounds.east, expected.east, 1e-6);
  g_assert_cmpfloat_with_epsilon(bounds.north, expected.north, 1e-6);
}

static void
test_srtm_and_dted(void) {
  static const char *const names[] = {"S29W072.hgt", "S29W072 (1).hgt",
                                      "Chile s29w072.SRTMGL3.HGT"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    write_srtm(names[i], 0);
    assert_bounds(names[i], (MhGeoBounds){-72, -29, -71, -28});
    g_assert_cmpfloat(compute_statistics(names[i]).max, ==, compute_ramp_height(120, 120));
  }
  test_check_command(
      "cp S29W072.hgt chile.hgt && gdal_translate -q -of EHdr -a_srs EPSG:4326 -a_ullr -72.00416667 -27.99583333 -70.99583333 -29.00416667 $(printf 'NROWS 121\\nNCOLS 121\\nNBITS 16\\nBYTEORDER M\\nPIXELTYPE SIGNEDINT\\n' > c.hdr; cp chile.hgt c.bil; echo c.bil) d.bil && gdal_translate -q -of DTED d.bil d.dt0");
  assert_bounds("d.dt0", (MhGeoBounds){-72, -29, -71, -28});
  g_autoptr(MhTerrainSpec) spec = import_dem("d.dt0");
  g_assert_cmpfloat_with_epsilon(spec->base_dem->heights->samples[0], compute_ramp_height(0, 0),
                                 0.5);
  g_autoptr(MhDem) unnamed = open_dem("chile.hgt", nullptr);
  g_assert_true(mh_dem_get_metadata(unnamed)->missing.extent);
  g_assert_false(mh_dem_get_metadata(unnamed)->missing.heights);
}

static void
test_mosaic(void) {
  write_srtm("N10E179.hgt", 0);
  write_srtm("N10W180.hgt", 120);
  assert_bounds("N10W180.hgt|N10E179.hgt", (MhGeoBounds){179, 10, -179, 11});
  test_check_command(
      "molehill-cli import N10E179.hgt N10W180.hgt m.molehill --bounds 179.75,10.25,-179.75,10.75");
  g_autoptr(MhProject) project = test_load_project("m.molehill");
  const MhTerrainSpec *spec = project->spec;
  for (int i = 1; i < 20; i++)
    g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(spec->base_dem->heights,
                                                           (float)(spec->extent_x * i / 20),
                                                           (float)spec->extent_y / 2),
                                   compute_ramp_height(90 + 3 * i, 60), 1);

  write_geotiff("all.tif");
  test_check_command("gdal_translate -q -srcwin 0 0 70 90 all.tif west.tif");
  test_check_command(
      "gdal_translate -q -srcwin 60 0 60 90 -r average -outsize 30 45 all.tif coarse.tif");
  test_check_command("gdalwarp -q -t_srs EPSG:32611 all.tif other.tif");
  assert_imports_ramp("coarse.tif|west.tif", nullptr, 4);
  assert_read_fails("west.tif|other.tif", "different projections");
}

static void
test_archives(void) {
  write_geotiff("a_dem.tif");
  test_check_command(
      "mkdir -p box/sub tmp && cp a_dem.tif box/sub && gdal_translate -q -scale 0 1 0 0 a_dem.tif box/sub/a_num.tif && echo hello | tee box/NOTES > box/README && gdal_translate -q -of EHdr a_dem.tif b.bil && gzip -k f.asc && tar czf a.tar.gz box && tar cJf b.txz b.bil b.hdr b.prj && /usr/bin/python3 -m zipfile -c 'a (1).ZIP' box && /usr/bin/python3 -m zipfile -c nested.zip f.asc.gz && /usr/bin/python3 -m zipfile -c none.zip box/README box/NOTES && head -c 300 a.tar.gz > cut.tar.gz");
  static const char *const archives[] = {"f.asc.gz", "a.tar.gz", "b.txz", "a (1).ZIP",
                                         "nested.zip"};
  for (size_t i = 0; i < G_N_ELEMENTS(archives); i++)
    assert_imports_ramp(archives[i], nullptr, 1e-6F);
  assert_read_fails("none.zip", "holds no elevation file");
  assert_read_fails("cut.tar.gz", "truncated");
  test_check_command("TMPDIR=$PWD/tmp molehill-cli info a.tar.gz");
  test_check_command("rmdir tmp");
}

static void
test_heightmaps(void) {
  static const char *const names[] = {"h.png", "h.tif", "h.pgm", "h.r16", "h.raw", "mac.raw"};
  run_python("z = (z * 10).astype('<u2')\n"
             "z.tofile('h.r16'); z.tofile('h.raw'); z.astype('>u2').tofile('mac.raw')\n"
             "open('h.pgm', 'wb').write(b'P5 120 90 65535 ' + z.astype('>u2').tobytes())\n"
             "gdal.Translate('h.png', 'h.pgm'); gdal.Translate('h.tif', 'h.pgm')\n"
             "(z / 10).astype('<f4').tofile('metres.r32')\n"
             "(z / 65535).astype('<f4').tofile('unit.r32')\n"
             "open('cut.r16', 'wb').write(z.tobytes()[:2 * 10007])\n");
  MhDemScale scale = make_ramp_scale(6553.5);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    assert_imports_ramp(names[i], &scale, 0.001F);
    g_assert_cmpfloat(compute_statistics(names[i]).min, ==, 5000);
  }
  assert_imports_ramp("unit.r32", &scale, 0.001F);
  scale.min_height = scale.max_height = NAN;
  assert_imports_ramp("metres.r32", &scale, 0.001F);
  assert_read_fails("cut.r16", "truncated");

  g_auto(TestCommandResult) guessed = test_run_command("molehill-cli import h.png h.molehill");
  g_assert_cmpint(guessed.exit_status, ==, 0);
  assert_contains(guessed.stderr_text, "taking --extent 3570,2670");
}

static void
test_eight_bit_heights_are_dequantised(void) {
  run_python("z = np.round(20 + x / 17 + y / 29).astype('u1'); z.tofile('steps.raw')\n"
             "open('s.ppm', 'wb').write(b'P6 120 90 255 ' + z.repeat(3).tobytes())\n"
             "gdal.Translate('steps.png', 's.ppm')\n");
  MhDemScale scale = make_ramp_scale(255);
  for (int i = 0; i < 2; i++) {
    g_autoptr(MhTerrainSpec) spec = import_scaled_dem(i ? "steps.raw" : "steps.png", &scale);
    for (int row = 20; row < 70; row++)
      for (int column = 20; column < 100; column++) {
        const float *z = mh_grid_get_row(spec->base_dem->heights, row) + column;
        g_assert_cmpfloat_with_epsilon(z[0], round(20 + column / 17.0 + row / 29.0), 0.5001);
        g_assert_cmpfloat_with_epsilon(z[1] - z[0], 1.0 / 17, 0.03);
      }
  }
}

static void
test_bmp_with_later_header(void) {
  run_python(
      "import struct\n"
      "grey = (x + y).astype('u4')\n"
      "def save(name, header_size, bits, pixels, masks=(0, 0, 0, 0), palette=b'', step=-1):\n"
      "    header = struct.pack('<IiiHHI20x4I', header_size, 120, -90 * step, 1, bits, 3 * (bits == 32), *masks).ljust(header_size, bytes(1))\n"
      "    start = b'BM' + struct.pack('<8xI', 14 + header_size + len(palette))\n"
      "    open(name, 'wb').write(start + header + palette + pixels[::step].tobytes())\n"
      "save('rgb.bmp', 108, 24, grey.astype('u1').repeat(3, 1))\n"
      "save('palette.bmp', 124, 8, (255 - grey).astype('u1'), palette=np.arange(255, -1, -1).astype('u1').repeat(4).tobytes())\n"
      "save('rgbx.bmp', 124, 32, grey * np.uint32(0x01010100), (0xFF000000, 0xFF0000, 0xFF00, 0))\n"
      "for name, step in ('alpha.bmp', -1), ('top-down.bmp', 1):\n"
      "    save(name, 124, 32, (grey * 0x010101 + (y >= 9) * 0xFF000000).astype('<u4'), (0xFF0000, 0xFF00, 0xFF, 0xFF000000), step=step)\n"
      "open('cut.bmp', 'wb').write(open('alpha.bmp', 'rb').read()[:30000])\n");
  static const struct {
    const char *name;
    int transparent_row_count;
  } CASES[] = {{"rgb.bmp"}, {"palette.bmp"}, {"rgbx.bmp"}, {"alpha.bmp", 9}, {"top-down.bmp", 9}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    MhStatistics statistics = compute_statistics(CASES[i].name);
    g_assert_cmpfloat(statistics.min, ==, CASES[i].transparent_row_count);
    g_assert_cmpfloat(statistics.max, ==, 119 + 89);
    g_assert_cmpfloat_with_epsilon(statistics.void_fraction, CASES[i].transparent_row_count / 90.0,
                                   1e-9);
  }
  assert_read_fails("cut.bmp", "truncated");
}

static void
test_colour_tiles(void) {
  run_python("def save(name, v):\n"
             "    rgb = np.dstack([v >> 16, v >> 8 & 255, v & 255]).astype('u1')\n"
             "    open('c.ppm', 'wb').write(b'P6 %d 90 255 ' % v.shape[1] + rgb.tobytes())\n"
             "    gdal.Translate(name, 'c.ppm')\n"
             "save('terrarium.png', (z + 32768) * 256); save('rgb.png', (z + 10000) * 10)\n"
             "save('8-128-127.png', (z[:, :90] + 32768) * 256)\n"
             "save('photo.png', x * 2 * 65536 + y * 256)\n");
  MhDemScale scale = make_ramp_scale(NAN);
  assert_imports_ramp("terrarium.png", &scale, 0.001F);
  assert_imports_ramp("rgb.png", &scale, 0.001F);
  assert_read_fails("photo.png", "colour image");
  g_autofree char *forced =
      test_capture_output("molehill-cli info photo.png --encoding grey | grep max");
  assert_contains(forced, " 238");
  g_autoptr(MhDem) tile = open_dem("8-128-127.png", nullptr);
  g_assert_cmpfloat_with_epsilon(mh_dem_get_metadata(tile)->extent_x, 40075017.0 / 256, 30);
}

static void
test_own_exports_read_back(void) {
  static const char *const names[] = {"own.png", "own.r32", "own.tif"};
  test_write_file("own.json",
                  "{'extent': [9000, 6000], 'size': 193, 'ground': 'coast', 'sea_level': 12}");
  g_autoptr(MhProject) project = test_load_project("own.json");
  g_assert_true(mh_project_ensure_terrain(project, nullptr, nullptr));
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    test_check_command("molehill-cli export own.json %s", names[i]);
    g_autoptr(MhTerrainSpec) spec = import_dem(names[i]);
    g_assert_cmpfloat(spec->extent_x, ==, 9000);
    g_assert_cmpfloat(spec->extent_y, ==, 6000);
    g_assert_cmpfloat(spec->sea_level, ==, 12);
    g_assert_cmpfloat(
        test_compute_rms_difference(spec->base_dem->heights, project->terrain->surface.heights), <,
        0.01);
  }
  test_write_file("own.png.json", "{'min': 0}");
  assert_read_fails("own.png", "sidecar needs");
}

static void
test_peerless(void) {
  run_python(
      "import struct\n"
      "def save(name, profiles, x_count, y_count, tail):\n"
      "    head = struct.pack('<144x3i6h772x', 500015, 3997315, 0, y_count, x_count, 30, 10, 500, 1183)\n"
      "    padded = np.full((len(profiles), 470), -999, '<i2')\n"
      "    padded[:, :profiles.shape[1]] = profiles\n"
      "    open(name, 'wb').write(head + padded.tobytes() + tail)\n"
      "profiles = z[::-1].T.copy()\n"
      "save('FULL.DAT', profiles, 120, 90, b'')\n"
      "save('reduced.dat', profiles[:90], 120, 90, b'spare')\n"
      "save('cut.dat', profiles[:50], 120, 90, b'')\n"
      "profiles[5, 7] = -999; save('void.dat', profiles, 120, 90, b'')\n");
  assert_imports_ramp("FULL.DAT", nullptr, 1e-6F);
  g_autoptr(MhTerrainSpec) spec = import_dem("FULL.DAT");
  g_assert_cmpstr(spec->base_dem->crs, ==, "EPSG:26710");
  g_assert_cmpfloat(spec->base_dem->geotransform[0], ==, 500015);
  g_assert_cmpfloat(spec->base_dem->geotransform[3], ==, 3999985);
  g_assert_cmpfloat(compute_statistics("reduced.dat").max, ==, compute_ramp_height(89, 89));
  g_assert_cmpfloat_with_epsilon(compute_statistics("void.dat").void_fraction, 1.0 / (120 * 90),
                                 1e-9);
  assert_read_fails("cut.dat", "50 of 90 records");
}

static void
test_damaged_files(void) {
  static const char *const formats[][2] = {{"GTiff", "tif"}, {"netCDF", "nc"},
                                           {"EHdr", "bil"},  {"USGSDEM", "dem"},
                                           {"BT", "bt"},     {"PNG -ot UInt16", "png"}};
  write_geotiff("b.tif");
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autofree char *name = g_strconcat("cut.", formats[i][1], nullptr);
    test_check_command(
        "gdal_translate -q -of %s b.tif %s && truncate -s $(($(wc -c < %s) * 3 / 4)) %s",
        formats[i][0], name, name, name);
    assert_read_fails(name, "truncated");
  }
  test_check_command("touch empty.tif");
  test_check_command("cp b.tif N01E001.hgt");
  test_check_command("cp b.tif lonely.bil");
  test_check_command(
      "gdal_create -q -outsize 200000 200000 -co SPARSE_OK=YES -co TILED=YES -co BIGTIFF=YES huge.tif");
  assert_read_fails("missing.tif", "No such file");
  assert_read_fails("empty.tif", "empty");
  assert_read_fails(".", "directory");
  assert_read_fails("N01E001.hgt", "truncated");
  assert_read_fails("lonely.bil", ".hdr");
  assert_read_fails("huge.tif", "the limit is 10000 million");
}

static void
test_external_references_are_not_followed(void) {
  g_autoptr(GSocket) socket =
      g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, nullptr);
  g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_assert_true(g_socket_bind(socket, any_port, false, nullptr) &&
                g_socket_listen(socket, nullptr));
  g_autoptr(GSocketAddress) address = g_socket_get_local_address(socket, nullptr);
  write_geotiff("b.tif");
  g_autofree char *code = g_strdup_printf(
      "big = gdal.Translate('quiet/overview.tif', 'b.tif', width=6000, height=4500, outputType=gdal.GDT_Int16, creationOptions=['COMPRESS=DEFLATE'])\n"
      "big.SetMetadataItem('OVERVIEW_FILE', '/vsicurl/http://127.0.0.1:%d/x.tif', 'OVERVIEWS')\n"
      "big = None\n"
      "gdal.Translate('indirect.tif', 'b.tif', format='VRT')\n"
      "import h5py, tarfile\n"
      "with h5py.File('outside.nc', 'w') as nc: nc.create_dataset('z', (9, 9), 'i2', external=[('b.tif', 0, 162)])\n"
      "with tarfile.open('escape.tar', 'w') as tar: tar.add('b.tif', '../../escaped.tif')\n",
      g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address)));
  test_check_command("mkdir quiet");
  run_python(code);
  g_autoptr(MhDem) dem = open_dem("quiet/overview.tif", nullptr);
  g_assert_true(mh_dem_analyse(dem, nullptr, nullptr, nullptr));
  g_assert_cmpint(g_socket_condition_check(socket, G_IO_IN) & G_IO_IN, ==, 0);
  test_check_command("test \"$(ls -A quiet)\" = overview.tif");
  assert_read_fails("indirect.tif", "gdal_translate");
  assert_read_fails("outside.nc", "from other files");
  assert_read_fails("escape.tar", "holds no elevation file");
}

static void
test_netcdf_with_plain_coordinates(void) {
  run_python(
      "import h5py\n"
      "def save_netcdf(name, values, step=1, axes='yx', unit='m', metres=1, is_x_first=False, **attributes):\n"
      "    with h5py.File(name, 'w') as nc:\n"
      "        nc['z'] = (values[::step].T if is_x_first else values[::step]).astype('f8')\n"
      "        nc['z'].attrs.update({k: np.bytes_(v) for k, v in attributes.items()})\n"
      "        for i, c in enumerate([4e6 - 30 * y[::step, 0], 5e5 + 30 * x[0]]):\n"
      "            nc[axes[i]] = c / metres\n"
      "            nc[axes[i]].attrs['units'] = np.bytes_(unit)\n"
      "            nc[axes[i]].make_scale(axes[i])\n"
      "            nc['z'].dims[i ^ is_x_first].attach_scale(nc[axes[i]])\n"
      "save_netcdf('descending.nc', z)\n"
      "save_netcdf('ascending.nc', z, -1)\n"
      "save_netcdf('km.nc', z, 1, ('northing', 'easting'), 'km', 1000)\n"
      "save_netcdf('xy-km.nc', z, -1, 'yx', 'km', 1000, True)\n"
      "save_netcdf('xy-feet.nc', z, 1, 'yx', 'ft', 0.3048, True)\n"
      "save_netcdf('xy-utm.nc', z, 1, 'yx', 'km', 1000, True, grid_mapping='crs')\n"
      "with h5py.File('xy-utm.nc', 'a') as nc:\n"
      "    nc['crs'] = 0\n"
      "    nc['crs'].attrs.update(grid_mapping_name=np.bytes_('transverse_mercator'), false_easting=500., longitude_of_central_meridian=-123., scale_factor_at_central_meridian=0.9996)\n"
      "save_netcdf('geopotential.nc', z * 9.80665, units='m**2 s**-2')\n"
      "save_netcdf('depth.nc', z, standard_name='sea_floor_depth_below_geoid')\n"
      "save_netcdf('negative.nc', -z, standard_name='sea_floor_depth_below_geoid')\n");
  assert_imports_ramp("descending.nc", nullptr, 0.001F);
  assert_imports_ramp("ascending.nc", nullptr, 0.001F);
  assert_imports_ramp("km.nc", nullptr, 0.001F);
  assert_imports_ramp("xy-km.nc", nullptr, 0.001F);
  assert_imports_ramp("xy-feet.nc", nullptr, 0.001F);
  assert_imports_ramp("xy-utm.nc", nullptr, 0.2F);
  test_check_command("molehill-cli info xy-utm.nc | grep 'bounds *-123 36.1'");
  assert_imports_ramp("geopotential.nc", nullptr, 0.001F);
  g_assert_cmpfloat(compute_statistics("depth.nc").max, ==, -500);
  g_assert_cmpfloat(compute_statistics("negative.nc").max, ==, -500);
  assert_import_reports("depth.nc", "as depths");
}

static void
test_stated_height_units(void) {
  run_python("for name in 'feet', 'cubits', 'unstated':\n"
             "    save_tiff(name + '.tif', z / 0.3048, gdal.GDT_Float32)\n"
             "for name in 'feet', 'cubits':\n"
             "    tiff = gdal.Open(name + '.tif', gdal.GA_Update)\n"
             "    tiff.GetRasterBand(1).SetMetadataItem('units', name)\n"
             "    tiff = None\n"
             "gdal.Translate('header.flt', 'unstated.tif', format='EHdr')\n"
             "open('header.hdr', 'a').write('zunits feet\\n')\n");
  assert_imports_ramp("feet.tif", nullptr, 0.001F);
  assert_imports_ramp("header.flt", nullptr, 0.001F);
  assert_import_reports("cubits.tif", "unknown height unit");
  assert_import_reports("feet.tif unstated.tif", "0.3048 m; see --unit");
  assert_import_reports("unstated.tif feet.tif", "0.3048 m; see --unit");
}

static void
test_reference_radius_is_subtracted(void) {
  write_geotiff("f.tif");
  test_check_command(
      "gdal_translate -q -a_srs '+proj=eqc +R=1737400' -a_ullr 0 0 3600 -2700 -a_offset 1737400 f.tif moon.tif");
  assert_imports_ramp("moon.tif", nullptr, 0.001F);
  assert_import_reports("moon.tif", "radius of 1737400 m");
}

static void
test_tiff_orientation(void) {
  run_python(
      "import struct\n"
      "stored = [z, z[:, ::-1], z[::-1, ::-1], z[::-1], z.T, z.T[::-1], z.T[::-1, ::-1], z.T[:, ::-1]]\n"
      "for orientation, values in enumerate(stored, 1):\n"
      "    order = '<>'[orientation % 2]\n"
      "    tags = {256: values.shape[1], 257: len(values), 258: 16, 262: 1, 273: 200, 274: orientation, 279: 2 * z.size}\n"
      "    header = (b'II', b'MM')[orientation % 2] + struct.pack(order + 'HIH', 42, 8, len(tags))\n"
      "    header += b''.join(struct.pack(order + 'HHIH2x', k, 3, 1, v) for k, v in tags.items())\n"
      "    open(f'{orientation}.tif', 'wb').write(header.ljust(200, b'\\0') + (values * 10).astype(order + 'u2').tobytes())\n");
  MhDemScale scale = make_ramp_scale(6553.5);
  for (int orientation = 1; orientation <= 8; orientation++) {
    g_autofree char *name = g_strdup_printf("%d.tif", orientation);
    assert_imports_ramp(name, &scale, 0.001F);
  }
}

static void
test_north_is_up_for_any_axis_direction(void) {
  run_python(
      "def save(name, values, crs, transform):\n"
      "    save_tiff(name, values, gdal.GDT_Float32)\n"
      "    tiff = gdal.Open(name, gdal.GA_Update)\n"
      "    tiff.SetProjection(crs); tiff.SetGeoTransform(transform)\n"
      "save('lo.tif', z, 'EPSG:2053', (1800, -30, 0, 2900000, 0, 30))\n"
      "save('lo-stored-rotated.tif', z[::-1, ::-1], 'EPSG:2053', (-1800, 30, 0, 2902700, 0, -30))\n"
      "save('krovak.tif', z, 'EPSG:5513', (1100000, 0, 30, 700000, -30, 0))\n"
      "save('polar.tif', z, 'EPSG:3031', (0, 30, 0, -2080000, 0, -30))\n");
  for (const char *const *name =
           (const char *[]){"lo.tif", "lo-stored-rotated.tif", "krovak.tif", "polar.tif", nullptr};
       *name; name++) {
    assert_imports_ramp(*name, nullptr, 0.2F);
    g_autoptr(MhTerrainSpec) spec = import_dem(*name);
    g_assert_cmpfloat_with_epsilon(spec->base_dem->latitudes[0] - spec->base_dem->latitudes[1],
                                   g_str_equal(*name, "polar.tif") ? -0.024 : 0.024, 0.001);
  }
  test_check_command(
      "molehill-cli import lo.tif lo.molehill --size 120 && molehill-cli export lo.molehill exported.tif");
  g_autofree char *height =
      test_capture_output("gdallocationinfo -valonly -geoloc exported.tif 1485 2900615");
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(height, nullptr), compute_ramp_height(10, 20), 0.5);
}

static void
test_ground_control_points(void) {
  run_python(
      "save_tiff('f.tif', z[::-1], gdal.GDT_Float32)\n"
      "options = '-a_srs EPSG:32610 -gcp 0 0 500000 3997300 -gcp 120 0 503600 3997300 -gcp 0 90 500000 4000000'\n"
      "gdal.Translate('affine.tif', 'f.tif', options=options)\n"
      "gdal.Translate('warped.tif', 'f.tif', options=options + ' -gcp 120 90 504000 4000500')\n");
  assert_imports_ramp("affine.tif", nullptr, 0.001F);
  assert_read_fails("warped.tif", "gdalwarp");
}

static void
test_prj_names(void) {
  write_geotiff("p.tif");
  test_check_command(
      "gdal_translate -q -of AAIGrid p.tif p.asc && gzip -c p.asc > a.asc.gz && cp p.prj a.prj && cp p.asc b.asc && cp p.prj b.asc.prj");
  for (int i = 0; i < 2; i++) {
    g_autoptr(MhTerrainSpec) spec = import_dem(i ? "a.asc.gz" : "b.asc");
    assert_contains(spec->base_dem->crs, "UTM");
  }
}

static void
test_wrong_crs_is_diagnosed(void) {
  write_geotiff("utm.tif");
  test_check_command(
      "gdal_translate -q -a_srs EPSG:4326 utm.tif metres.tif && gdal_translate -q -a_ullr 10 47 10.04 46.97 utm.tif degrees.tif");
  assert_read_fails("metres.tif", "not a latitude");
  assert_read_fails("degrees.tif", "seem to be degrees");
  test_write_ascii_grid("no-crs.asc", UTM, compute_ramp_height);
  assert_read_fails("no-crs.asc|utm.tif", "names no CRS, but utm.tif does");
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/formats/dem-formats", test_dem_formats);
  g_test_add_func("/formats/prj-georeferences-a-text-grid", test_prj_georeferences_a_text_grid);
  g_test_add_func("/formats/bag", test_bag);
  g_test_add_func("/formats/terragen", test_terragen);
  g_test_add_func("/formats/sdts", test_sdts);
  g_test_add_func("/formats/srtm-and-dted", test_srtm_and_dted);
  g_test_add_func("/formats/mosaic", test_mosaic);
  g_test_add_func("/formats/archives", test_archives);
  g_test_add_func("/formats/heightmaps", test_heightmaps);
  g_test_add_func("/formats/eight-bit-heights-are-dequantised",
                  test_eight_bit_heights_are_dequantised);
  g_test_add_func("/formats/bmp-with-later-header", test_bmp_with_later_header);
  g_test_add_func("/formats/colour-tiles", test_colour_tiles);
  g_test_add_func("/formats/own-exports-read-back", test_own_exports_read_back);
  g_test_add_func("/formats/peerless", test_peerless);
  g_test_add_func("/formats/damaged-files", test_damaged_files);
  g_test_add_func("/formats/external-references-are-not-followed",
                  test_external_references_are_not_followed);
  g_test_add_func("/formats/netcdf-with-plain-coordinates", test_netcdf_with_plain_coordinates);
  g_test_add_func("/formats/stated-height-units", test_stated_height_units);
  g_test_add_func("/formats/reference-radius-is-subtracted", test_reference_radius_is_subtracted);
  g_test_add_func("/formats/tiff-orientation", test_tiff_orientation);
  g_test_add_func("/formats/north-is-up-for-any-axis-direction",
                  test_north_is_up_for_any_axis_direction);
  g_test_add_func("/formats/ground-control-points", test_ground_control_points);
  g_test_add_func("/formats/prj-names", test_prj_names);
  g_test_add_func("/formats/wrong-crs-is-diagnosed", test_wrong_crs_is_diagnosed);
  return test_run_all();
}
