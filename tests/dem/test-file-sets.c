/* Data sets of several files: headers, auxiliary files, tiles and archives. */
#include "dem/fixtures.h"
#include "support/support.h"

#include <gio/gio.h>

static void
test_gis_formats(void) {
  static const char *const FORMATS[][2] = {
      {"HFA", "erdas.img"},
      {"ENVI", "envi.dat"},
      {"SAGA", "saga.sdat"},
      {"ISIS3", "isis.cub"},
      {"GSAG", "ascii.grd"},
      {"GSBG", "six.grd"},
      {"GS7BG", "seven.grd"},
      {"RRASTER", "r.grd"},
      {"RST", "idrisi.rst"},
      {"ERS", "mapper.ers"},
      {"GPKG", "package.gpkg"},
      {"PDS4", "pds.xml"},
      {"HF2 -co COMPRESS=YES", "l3dt.hfz"},
      {"ZMap", "zmap.dat"},
      {"JP2OpenJPEG -ot Int16 -co REVERSIBLE=YES -co QUALITY=100", "wavelet.jp2"}};
  run_python(
      "save_tiff('f.tif', z, gdal.GDT_Float32)\n"
      "tiff = gdal.Open('f.tif', gdal.GA_Update); tiff.GetRasterBand(1).SetUnitType('m'); tiff = None\n");
  MhDemScale scale = make_ramp_scale(NAN);
  test_check_command("mkdir data");
  for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
    test_check_command("gdal_translate -q -of %s f.tif data/%s", FORMATS[i][0], FORMATS[i][1]);
  /* GDAL cannot read the Leveller files that it writes. */
  run_python(
      "import struct\n"
      "tags = {b'hf_w': struct.pack('<i', 120), b'hf_b': struct.pack('<i', 90), b'hf_worldspacing': struct.pack('<d', 30),\n"
      "        b'hf_worldspacinglabel': b'm', b'hf_data': (z / 30).astype('<f4').tobytes()}\n"
      "open('data/leveller.ter', 'wb').write(b'trrn\\6' + b''.join(bytes([len(k)]) + k + struct.pack('<I', len(v)) + v for k, v in tags.items()))\n");
  g_autofree char *before = test_capture_output("ls -lA --full-time data; stat -c %%y data");
  for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    g_autofree char *path = g_build_filename("data", FORMATS[i][1], nullptr);
    /* ISIS knows only spheres, which changes the extent. */
    assert_imports_ramp(path, g_str_has_suffix(path, ".cub") ? &scale : nullptr, 0.02F);
  }
  assert_imports_ramp("data/leveller.ter", nullptr, 0.001F);
  assert_imports_ramp("data/saga.sgrd", nullptr, 1e-6F);
  assert_imports_ramp("data/envi.hdr", nullptr, 1e-6F);
  assert_imports_ramp("data/r.gri", nullptr, 1e-6F);
  g_autofree char *after = test_capture_output("ls -lA --full-time data; stat -c %%y data");
  g_assert_cmpstr(before, ==, after);

  test_check_command(
      "cd data && truncate -s 30000 envi.dat saga.sdat erdas.img six.grd seven.grd r.gri idrisi.rst mapper leveller.ter && truncate -s -9000 isis.cub");
  for (const char *const *name =
           (const char *[]){"envi.dat", "saga.sdat", "erdas.img", "six.grd", "seven.grd", "r.grd",
                            "idrisi.rst", "mapper.ers", "leveller.ter", "isis.cub", nullptr};
       *name; name++) {
    g_autofree char *path = g_build_filename("data", *name, nullptr);
    assert_read_fails(path, "truncated");
  }
}

static void
test_arc_info_coverage(void) {
  run_python(
      "import os, struct\n"
      "os.mkdir('cover'); header = bytearray(308); header[:8] = b'GRID1.2\\0'\n"
      "struct.pack_into('>2i', header, 16, 2, 0); struct.pack_into('>2d', header, 256, 30, 30)\n"
      "struct.pack_into('>5i', header, 288, 1, 1, 120, 1, 90)\n"
      "words = 120 * 90 * 2\n"
      "def start(size): return b'\\0\\0\\x27\\x0a\\xff\\xff' + bytes(18) + struct.pack('>i', size) + bytes(72)\n"
      "files = {'hdr': header, 'sta': bytes(32), 'dblbnd': struct.pack('>4d', 500000, 3997300, 503600, 4000000),\n"
      "         'w001001': start(51 + words) + struct.pack('>H', words) + (z / 0.3048).astype('>f4').tobytes(),\n"
      "         'w001001x': start(54) + struct.pack('>2i', 50, words),\n"
      "         'prj': b'Projection UTM\\nZone 10\\nDatum WGS84\\nZunits FEET\\nUnits METERS\\n'}\n"
      "for name, contents in files.items(): open(f'cover/{name}.adf', 'wb').write(contents)\n");
  test_check_command("tar czf cover.tgz cover");
  for (const char *const *path =
           (const char *[]){"cover", "cover/hdr.adf", "cover/w001001.adf", "cover.tgz", nullptr};
       *path; path++)
    assert_imports_ramp(*path, nullptr, 0.001F);
}

static void
test_radiance(void) {
  run_python(
      "mantissa, exponent = np.frexp(z)\n"
      "pixels = np.dstack([mantissa * 256] * 3 + [exponent + 128]).astype('u1')\n"
      "head = b'#?RADIANCE\\nFORMAT=32-bit_rle_rgbe\\n\\n'\n"
      "open('flat.hdr', 'wb').write(head + b'+Y 90 +X 120\\n' + pixels[::-1].tobytes())\n"
      "import itertools\n"
      "def pack(values): return b''.join(bytes([128 + len(list(run)), v]) for v, run in itertools.groupby(values))\n"
      "rows = [b'\\2\\2\\0x' + b'x' + row[:, 0].tobytes() + b''.join(pack(row[:, c]) for c in (1, 2, 3)) for row in pixels]\n"
      "open('runs.hdr', 'wb').write(head + b'-Y 90 +X 120\\n' + b''.join(rows))\n"
      "open('cut.hdr', 'wb').write(head + b'-Y 90 +X 120\\n' + b''.join(rows[:80]))\n");
  MhDemScale scale = make_ramp_scale(NAN);
  assert_imports_ramp("flat.hdr", &scale, 8);
  assert_imports_ramp("runs.hdr", &scale, 8);
  assert_read_fails("cut.hdr", "truncated");
}

static void
test_unsupported_formats_name_a_converter(void) {
  static const char *const CASES[][3] = {
      {"a.vrt", "<?xml version='1.0'?>\n<VRTDataset rasterXSize='9' rasterYSize='9'/>",
       "gdal_translate"},
      {"a.laz", "LASF and more", "pdal translate"},
      {"a.pgm", "P2\n3 2\n9\n1 2 3\n4 5 6\n", "convert IN"},
      {"a.bin", "no known signature", "gdal_translate"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    test_write_file(CASES[i][0], CASES[i][1]);
    assert_read_fails(CASES[i][0], CASES[i][2]);
  }
}

static void
test_auxiliary_files_of_a_png(void) {
  run_python("gdal.SetConfigOption('GDAL_PAM_ENABLED', 'YES')\n"
             "save_tiff('s.tif', (z - 100) * 10, gdal.GDT_UInt16)\n"
             "gdal.Translate('scaled.png', 's.tif', options='-a_scale 0.1 -a_offset 100')\n");
  assert_imports_ramp("scaled.png", nullptr, 0.001F);
}

static void
test_header_references_are_not_followed(void) {
  g_autoptr(GSocket) socket =
      g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, nullptr);
  g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_assert_true(g_socket_bind(socket, any_port, false, nullptr) &&
                g_socket_listen(socket, nullptr));
  g_autoptr(GSocketAddress) address = g_socket_get_local_address(socket, nullptr);
  g_autofree char *code = g_strdup_printf(
      "import os\n"
      "save_tiff('f.tif', z, gdal.GDT_Float32); os.mkdir('labels')\n"
      "gdal.Translate('labels/own.lbl', 'f.tif', format='ISIS3', creationOptions=['DATA_LOCATION=EXTERNAL', 'ADD_GDAL_HISTORY=NO'])\n"
      "os.link('labels/own.cub', 'labels/private.cub'); os.link('labels/own.cub', 'private.cub')\n"
      "label = open('labels/own.lbl').read(); root = '../' * (os.getcwd().count('/') + 1)\n"
      "url = 'http://127.0.0.1:%d/x'\n"
      "for i, target in enumerate(['private.cub', '../private.cub', root + 'vsicurl/' + url, root + 'vsicurl?url=' + url]):\n"
      "    open(f'labels/{i}.lbl', 'w').write(label.replace('own.cub', f'\"{target}\"'))\n",
      g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address)));
  run_python(code);
  g_assert_cmpfloat(compute_statistics("labels/own.lbl").max, ==, compute_ramp_height(119, 89));
  test_check_command("gdalinfo -stats labels/0.lbl");
  test_check_command("gdalinfo -stats labels/1.lbl");
  for (int i = 0; i < 4; i++) {
    g_autofree char *path = g_strdup_printf("labels/%d.lbl", i);
    assert_read_fails(path, "other files");
  }
  g_assert_cmpint(g_socket_condition_check(socket, G_IO_IN) & G_IO_IN, ==, 0);
}

static void
test_own_tiles_read_back(void) {
  static const char *const EXPORTS[][2] = {{"png", "--with slope"},
                                           {"raw", "--for unity"},
                                           {"r16", "--for unreal"},
                                           {"exr", ""},
                                           {"tif", ""}};
  test_write_file("own.json",
                  "{'extent': [9000, 9000], 'size': 193, 'ground': 'coast', 'sea_level': 12}");
  for (size_t i = 0; i < G_N_ELEMENTS(EXPORTS); i++) {
    const char *extension = EXPORTS[i][0];
    test_check_command("molehill-cli export own.json t.%s --tiles 3 %s", extension, EXPORTS[i][1]);
    test_check_command(
        "tar cf tiles.tar t_*%s* && molehill-cli import tiles.tar zipped.molehill --size 33",
        extension);
    test_check_command("molehill-cli import $(ls -r t_x*.%s) joined.molehill --size 33", extension);
    g_autoptr(MhProject) project = test_load_project("joined.molehill");
    g_autoptr(MhProject) zipped = test_load_project("zipped.molehill");
    const MhGrid *heights = project->spec->base_dem->heights;
    assert_grids_equal(heights, zipped->spec->base_dem->heights);
    g_assert_cmpfloat_with_epsilon(project->spec->extent_x, 9000, 0.01);
    g_assert_cmpfloat(project->spec->sea_level, ==, 12);
    test_check_command("molehill-cli export own.json whole.tif --size %d",
                       heights->geometry.column_count);
    g_autoptr(MhGrid) whole = test_read_raster("whole.tif");
    for (size_t j = 0; j < mh_grid_geometry_count_samples(&whole->geometry); j++)
      g_assert_cmpfloat_with_epsilon(heights->samples[j], whole->samples[j], 0.02);
  }
  assert_read_fails("t_x0_y0.png|t_x1_y0.r16", "not tiles of one export");
}

static void
test_tiles_are_joined_by_name(void) {
  run_python(
      "def save(name, values):\n"
      "    open(name, 'wb').write(b'P5 %d %d 65535 ' % values.shape[::-1] + (values * 10).astype('>u2').tobytes())\n"
      "for i in range(2):\n"
      "    for j in range(2):\n"
      "        save(f'shared_x{i}_y{j}.pgm', z[45 * j:45 * j + 46, 60 * i:60 * i + 61])\n"
      "        save(f'Gaea_Y0{2 - j}_X0{i + 1}.pgm', z[45 * j:45 * j + 45, 60 * i:60 * i + 60])\n");
  MhDemScale scale = make_ramp_scale(6553.5);
  assert_imports_ramp("shared_x1_y1.pgm|shared_x0_y0.pgm|shared_x1_y0.pgm|shared_x0_y1.pgm", &scale,
                      0.001F);
  assert_imports_ramp("Gaea_Y01_X01.pgm|Gaea_Y01_X02.pgm|Gaea_Y02_X01.pgm|Gaea_Y02_X02.pgm", &scale,
                      0.001F);
  assert_read_fails("shared_x0_y0.pgm|Gaea_Y01_X02.pgm", "not tiles of one export");
}

static void
test_archive_names_in_any_locale(void) {
  run_python(
      "import zipfile, tarfile\n"
      "with zipfile.ZipFile('" INPUT_DIRECTORY
      "non_ascii_member.zip') as archive: first, second = map(archive.read, archive.namelist())\n"
      "with zipfile.ZipFile('dos.zip', 'w') as archive: archive.writestr('Bern.tif', first); archive.writestr('Z?rich.tif', second)\n"
      "dos = open('dos.zip', 'rb').read().replace(b'Z?rich', b'Z\\x81rich'); open('dos.zip', 'wb').write(dos)\n"
      "open('a.tif', 'wb').write(first); open('b.tif', 'wb').write(second)\n"
      "with tarfile.open('pax.tar', 'w') as archive: archive.add('a.tif'); archive.add('b.tif', '\\u6771\\u4eac.tif')\n"
      "with tarfile.open('mixed.tar', 'w') as archive: archive.add('a.tif', 'a_dem.tif'); archive.add('b.tif')\n");
  g_autofree char *expected = test_capture_output("molehill-cli info a.tif b.tif");
  for (const char *const *path =
           (const char *[]){INPUT_DIRECTORY "non_ascii_member.zip", "dos.zip", "pax.tar", nullptr};
       *path; path++) {
    g_autofree char *actual = test_capture_output("LC_ALL=C molehill-cli info '%s'", *path);
    g_assert_cmpstr(actual, ==, expected);
  }
  assert_import_reports("mixed.tar", "skipping 1 member of the archive");
}

static void
test_big_basin_matches_srtm(void) {
  g_autofree char *peerless = test_find_shared_file("atari/creation/BIGBASIN.DAT");
  g_autofree char *srtm = peerless ? test_find_shared_file("dem/N37W123.hgt") : nullptr;
  if (!srtm)
    return;
  test_check_command(
      "molehill-cli import '%s' b.molehill --size 122 && molehill-cli export b.molehill b.tif",
      peerless);
  test_check_command("gdal_create -q -if b.tif srtm.tif && gdalwarp -q -r cubic '%s' srtm.tif",
                     srtm);
  g_autoptr(MhGrid) imported = test_read_raster("b.tif");
  g_autoptr(MhGrid) reference = test_read_raster("srtm.tif");
  /* The radar saw the tops of the redwoods, so only the spread of the difference counts. */
  double mean = 0;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&imported->geometry); i++)
    mean += (reference->samples[i] - imported->samples[i]) /
            (double)mh_grid_geometry_count_samples(&imported->geometry);
  double deviation = sqrt(pow(test_compute_rms_difference(imported, reference), 2) - mean * mean);
  g_test_message("mean %.1f m, deviation %.1f m", mean, deviation);
  g_assert_cmpfloat(deviation, <, 20);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/file-sets/gis-formats", test_gis_formats);
  g_test_add_func("/file-sets/arc-info-coverage", test_arc_info_coverage);
  g_test_add_func("/file-sets/radiance", test_radiance);
  g_test_add_func("/file-sets/unsupported-formats-name-a-converter",
                  test_unsupported_formats_name_a_converter);
  g_test_add_func("/file-sets/auxiliary-files-of-a-png", test_auxiliary_files_of_a_png);
  g_test_add_func("/file-sets/header-references-are-not-followed",
                  test_header_references_are_not_followed);
  g_test_add_func("/file-sets/own-tiles-read-back", test_own_tiles_read_back);
  g_test_add_func("/file-sets/tiles-are-joined-by-name", test_tiles_are_joined_by_name);
  g_test_add_func("/file-sets/archive-names-in-any-locale", test_archive_names_in_any_locale);
  g_test_add_func("/file-sets/big-basin-matches-srtm", test_big_basin_matches_srtm);
  return test_run_all();
}
