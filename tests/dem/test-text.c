/* ASCII grids and XYZ, as programs, people and spreadsheets write them. */
#include "dem/fixtures.h"
#include "support/support.h"

#define ESRI "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 30\n"

static void
assert_reads(const char *name, const char *text, const float expected[6]) {
  g_test_message("%s", text);
  test_write_file(name, text);
  g_autoptr(MhTerrainSpec) spec = import_dem(name);
  g_assert_cmpfloat(spec->extent_x, ==, 60);
  g_assert_cmpfloat(spec->extent_y, ==, 30);
  g_assert_cmpfloat(spec->base_dem->geotransform[0], ==, 1015);
  g_assert_cmpfloat(spec->base_dem->geotransform[3], ==, 2045);
  g_assert_cmpmem(spec->base_dem->heights->samples, 6 * sizeof(float), expected, 6 * sizeof(float));
}

static const float HEIGHTS[] = {1141.5F, 987, 900, 800, 700.25F, -5};

static void
test_grids(void) {
  static const char *const texts[] = {
      ESRI "1141.5 987 900\n800 700.25 -5\n",
      "\xEF\xBB\xBF" ESRI "\n1141,5\t987\t900 \r\n\r\n800\t700,25\t-5\r\n\x1A",
      ESRI "1,141.5 987 900 800\r700.25 −5",
      ESRI "1.141,5 9,87E+02 ,9e3\n800 700,25 -5\n",
      "ncols,3,\nnrows,2,\nxllcorner,1000,\nyllcorner,2000,\ncellsize,30,\n1141.5,987,900\n800,700.25,-5\n",
      "NCOLS 3\nNROWS 2\nXLLCENTER 1015,0\nYLLCENTER 2015\nDX 30\nDY 30\n1141.5 987 900\n800 700.25 -5\n",
      "north: 2060\nsouth: 2000\neast: 1090\nwest:1000\nrows: 2\ncols: 3\nmultiplier: 0.25\n4566 3948 3600\n3200 2801 -20\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_reads("g.asc", texts[i], HEIGHTS);
  test_check_command("iconv -t UTF-16 g.asc > wide.txt");
  g_assert_cmpfloat(compute_statistics("wide.txt").max, ==, 1141.5);
}

static void
test_grass_voids_and_degrees(void) {
  test_write_file(
      "g.txt",
      "north: 37:30N\nsouth: 37:29:30N\neast: 121:59:15W\nwest: 122W\nrows: 2\ncols: 3\n5 * 7\n8 9 10\n");
  g_assert_cmpfloat(compute_statistics("g.txt").min, ==, 5);
  g_assert_cmpfloat_with_epsilon(compute_statistics("g.txt").void_fraction, 1.0 / 6, 1e-9);
  g_autoptr(MhDem) dem = open_dem("g.txt", nullptr);
  g_assert_cmpfloat_with_epsilon(mh_dem_get_metadata(dem)->extent_x, 1105, 2);
}

static void
test_points(void) {
  static const char *const texts[] = {
      "1015 2045 1141.5\n1045 2045 987\n1075 2045 900\n1015 2015 800\n1045 2015 700.25\n1075 2015 -5\n",
      "Survey of 3 May\n\n'X';'Y';'Z'\n1075;2015;-5\n1015;2045;1141,5\n;;\n1045;2015;700,25\n1045;2045;987\n1075;2045;900\n1015;2015;800",
      "id,Northing (m),Easting (m),Elevation (m)\r1,2045,1015,'1,141.5'\r2,2045,1045,987\r3,2045,1075,900\r4,2015,1015,800\r5,2015,1045,700.25\r6,2015,1075,-5\r",
      "# made by hand\n1015, 2015, 800\n1045, 2015, 700.25\n1075, 2015, -5\n1015, 2045, 1141.5\n1045, 2045, 987\n1075, 2045, 900\n1075, 2045, 900\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_reads(i % 2 ? "p.csv" : "p.xyz", texts[i], HEIGHTS);
}

static void
test_columns_are_found(void) {
  /* A header, then a Python format for the index i and the values e, n and h. */
  static const char *const TABLES[][2] = {
      {",x,y,z", "{i},{e},{n},{h}"},
      {"\"x\" \"y\" \"z\"", "\"{i}\" {e} {n} {h}"},
      {"", "{i} {e} {n} {h}"},
      {"", "{e}\t\t{n}\t\t{h}\t7"},
      {"# y x z", "{n} {e} {h}"},
      {"Name,Type,Note,POINT_Y,POINT_X,OBJECTID,RASTERVALU", "Point A,grid,,{n},{e},{i},{h}"},
      {"Höhe;Rechtswert;Hochwert;", "{h};{e};{n};"},
      {"x,y,z\\nm,m,cm", "{e},{n},{h}00"},
      {"X Y Elevation [dm]", "{e} {n} {h}0"},
      {"x,y,depth_m,z_mm", "{e},{n},1,{h}000"},
      {"x;y;z\\xabmm\\xbb", "{e // 1000} {e % 1000:03};{n};{h}000,0"},
      {"x,y,ElevFt", "{e},{n},{h / 0.3048}"},
      {"x,y,ELEVFT", "{e},{n},{h / 0.3048}"},
      {"x,y,altitude (pieds)", "{e},{n},{h / 0.3048}"},
      {"x,y,cota_pies", "{e},{n},{h / 0.3048}"},
      {"x,y,Höhe [Fuß]", "{e},{n},{h / 0.3048}"},
      {"# Vertical units: feet\\n# Horizontal units: metres\\nx,y,z", "{e},{n},{h / 0.3048}"},
      {",,x,y,z", ",,{e},{n},{h}"},
  };
  g_autoptr(GString) code = g_string_new(nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
    g_string_append_printf(
        code,
        "open('%zu.csv', 'w', encoding='latin1').write('%s\\n' + ''.join(f'%s\\n' for i, (e, n, h) in "
        "enumerate(zip(500015 + 30 * x.ravel(), 3999985 - 30 * y.ravel(), z.ravel()))))\n",
        i, TABLES[i][0], TABLES[i][1]);
  run_python(code->str);
  for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
    g_autofree char *name = g_strdup_printf("%zu.csv", i);
    assert_imports_ramp(name, nullptr, 0.001F);
  }
}

static void
test_matrices(void) {
  run_python(
      "def save(name, rows, mark): open(name, 'w').write(''.join(mark.join(map(str, row)) + chr(10) for row in rows))\n"
      "rows = z.tolist(); save('plain.txt', rows, ' '); save('small.csv', z[:7, :9].tolist(), ',')\n"
      "save('pandas.csv', [['', *range(120)]] + [[j, *row] for j, row in enumerate(rows)], ',')\n"
      "save('header.csv', [range(120)] + rows, ',')\n"
      "save('r.csv', [['', *(f'V{i}' for i in range(120))]] + [[j + 1, *row] for j, row in enumerate(rows)], ';')\n"
      "save('axes.csv', [['y/x', *range(15, 3600, 30)]] + [[15 + 30 * j, *row] for j, row in enumerate(rows[::-1])], ',')\n"
      "save('zero.csv', [[0, *range(15, 3600, 30)]] + [[15 + 30 * j, *row] for j, row in enumerate(rows[::-1])], ',')\n"
      "save('plane.csv', (z - 500).tolist(), ',')\n"
      "rows[40][60] = rows[50][0] = ''; save('holes.csv', [row + [''] for row in rows], ';')\n"
      "rows[9].pop(); save('ragged.csv', rows, ',')\n");
  MhDemScale scale = make_ramp_scale(NAN);
  for (const char *const *name =
           (const char *[]){"plain.txt", "pandas.csv", "header.csv", "r.csv", "holes.csv", nullptr};
       *name; name++)
    assert_imports_ramp(*name, &scale, g_str_equal(*name, "holes.csv") ? 2 : 1e-6F);
  assert_imports_ramp("axes.csv", nullptr, 1e-6F);
  assert_imports_ramp("zero.csv", nullptr, 1e-6F);
  g_assert_cmpfloat(compute_statistics("plane.csv").min, ==, 0);
  g_assert_cmpfloat_with_epsilon(compute_statistics("holes.csv").void_fraction, 2.0 / (120 * 90),
                                 1e-9);
  g_assert_cmpfloat(compute_statistics("small.csv").max, ==, compute_ramp_height(8, 6));
  assert_read_fails("ragged.csv", "line 10 has 119 values");
}

static void
test_options_resolve_ambiguity(void) {
  test_write_file("two.csv", "x,y,bed,top\n0,0,1,5\n9,0,2,6\n0,9,3,7\n9,9,4,8\n");
  assert_read_fails("two.csv", "3 “bed”, 4 “top”; give --band");
  test_check_command("molehill-cli info two.csv --band 4 | grep 'max *8'");
  test_write_file("comma.asc", ESRI "1,141 987 900\n800 700 5\n");
  assert_read_fails("comma.asc", "give --decimal-mark");
  test_check_command("molehill-cli info comma.asc --decimal-mark point | grep 'max *1141'");
  test_check_command("molehill-cli info comma.asc --decimal-mark comma | grep 'min *1.141'");
  test_write_file(
      "alps.csv",
      "46.5,8,900\n46.5,8.001,901\n46.5,8.002,902\n46.501,8,903\n46.501,8.001,904\n46.501,8.002,905\n");
  assert_import_reports("alps.csv", "from columns 1, 2 and 3");
  test_check_command(
      "molehill-cli info alps.csv --axis-order yx | grep 'bounds *8 46.5 8.002 46.501'");
  test_write_file("depth.csv", "lon,lat,depth\n8,54,10\n9,54,20\n8,55,30\n9,55,40\n");
  g_assert_cmpfloat(compute_statistics("depth.csv").min, ==, -40);
}

static void
test_height_names_are_interpreted(void) {
  test_write_file("depth.csv", "x,y,DepthM\n0,0,1\n9,0,2\n0,9,3\n9,9,4\n");
  g_assert_cmpfloat(compute_statistics("depth.csv").min, ==, -4);
  test_write_file("sounding.csv", "x,y,sounding\n0,0,1\n9,0,2\n0,9,3\n9,9,4\n");
  g_assert_cmpfloat(compute_statistics("sounding.csv").min, ==, -4);
  test_write_file("unit.csv", "x,y,z (cubits)\n0,0,1\n90,0,2\n0,90,3\n90,90,4\n");
  assert_import_reports("unit.csv", "names no known unit");
}

static void
test_orientation_is_reported(void) {
  run_python(
      "def save(name, header, *columns): np.savetxt(name, np.dstack(columns).reshape(-1, 3), '%.10g', ',', header=header, comments='')\n"
      "save('bare.csv', '', 3999985 - 30 * y, 500015 + 30 * x, z)\n"
      "save('indices.csv', 'row,col,height', y, x, z)\n"
      "save('west.csv', 'Latitude (S),Longitude (W),elev', 47 + y / 1000, 110 - x / 1000, z)\n"
      "save('signed.csv', 'Latitude (S),Longitude (W),elev', -47 - y / 1000, x / 1000 - 110, z)\n");
  assert_import_reports("bare.csv", "--axis-order xy");
  MhDemScale scale = make_ramp_scale(NAN);
  assert_imports_ramp("indices.csv", &scale, 1e-6F);
  assert_import_reports("indices.csv", "rows from the north");
  assert_import_reports("west.csv", "positive to the west");
  test_check_command("molehill-cli info west.csv | grep 'bounds *-110 -47.089 -109.881 -47'");
  test_check_command("molehill-cli info signed.csv | grep 'bounds *-110 -47.089 -109.881 -47'");
}

static void
test_longitudes_that_wrap(void) {
  run_python(
      "def save(name, header, *columns): np.savetxt(name, np.dstack(columns).reshape(-1, 3), '%.10g', ',', header=header, comments='')\n"
      "east = (x - 50) / 1000\n"
      "save('antimeridian.csv', 'lon,lat,z', (east + 360) % 360 - 180, 47 - y / 1000, z)\n"
      "save('latitude-first.csv', '', 47 - y / 1000, (east + 360) % 360 - 180, z)\n"
      "save('greenwich.csv', 'lon,lat,z', east % 360, 47 - y / 1000, z)\n");
  test_check_command(
      "molehill-cli info antimeridian.csv | grep 'bounds *179.95 46.911 -179.931 47'");
  test_check_command(
      "molehill-cli info latitude-first.csv | grep 'bounds *179.95 46.911 -179.931 47'");
  test_check_command("molehill-cli info greenwich.csv | grep 'bounds *-0.05 46.911 0.069 47'");
  g_autoptr(MhTerrainSpec) spec = import_dem("antimeridian.csv");
  g_assert_cmpfloat_with_epsilon(spec->base_dem->heights->samples[0], compute_ramp_height(0, 0),
                                 0.5);
  g_assert_cmpfloat(compute_statistics("antimeridian.csv").void_fraction, ==, 0);
}

static void
test_shuffled_points_with_gaps(void) {
  run_python("lines = ['%d %d %d' % (500015 + 30 * i, 3999985 - 30 * j, z[j, i])\n"
             "         for j in range(90) for i in range(120) if i != 50 and (i, j) != (7, 7)]\n"
             "np.random.default_rng(1).shuffle(lines)\n"
             "open('gaps.xyz', 'w').write(chr(10).join(lines))\n");
  g_assert_cmpfloat_with_epsilon(compute_statistics("gaps.xyz").void_fraction, 91.0 / (120 * 90),
                                 1e-9);
  assert_imports_ramp("gaps.xyz", nullptr, 3);
}

static void
test_errors_are_named(void) {
  static const char *const cases[][3] = {
      {"f.asc", ESRI "1 2 3\n4 5\n", "has 5"},
      {"f.asc", ESRI "1 2 3\n4 5 6 7\n", "has 7"},
      {"f.asc", ESRI "1 2 3\n4 5O 6\n", "line 7: “5O”"},
      {"f.asc", ESRI "1.5 2 3\n4 5,5 6\n", "line 7: “5,5”"},
      {"f.asc", ESRI "1,141 987 900\n800 700 5\n", "decimals or thousands"},
      {"f.asc", "ncols 3\nnrows 2\ncellsize 30\n1 2 3\n4 5 6\n", "corner"},
      {"f.asc", "ncols 2000000\nnrows 3\n1 2 3\n", "from 2 to 1000000"},
      {"f.asc", "ncols 9000\nnrows 9000\n1 2 3\n", "truncated"},
      {"f.xyz", "0 0 1\n9 0 2\n0 9 3\n9 9\n", "line 4 lacks"},
      {"f.xyz", "0 0 1\n9 0 2\n0 9 3\n9 9 4 5\n", "line 4 has 4 values"},
      {"f.csv", "x,y,z\n0,0,?\n9,0,2\n0,9,3\n9,9,4\n", "line 2: “?”"},
      {"f.xyz", "0 0 1\n9 0 2\n0 9 3\n0 9 4\n", "line 4 gives a second"},
      {"f.xyz", "0 0 1\n10 13 2\n14 20 3\n31 23 4\n47 59 1\n", "regular grid"},
      {"f.csv", "#DIV/0!,2,7,4,5\n2,3,9,4,1\n7,5,2,2,8\n", "line 1: “#DIV/0!”"},
      {"f.xyz", "no numbers here\n", "no line holds"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    test_write_file(cases[i][0], cases[i][1]);
    assert_read_fails(cases[i][0], cases[i][2]);
  }
}

/* After any mutation of a valid file, reading gives heights or an error. */
static void
test_mutated_text(void) {
  static const char *const texts[] = {ESRI "1141.5 987 900\n800 700.25 -5\n",
                                      "x,y,z\n0,0,1\n9,0,2.5\n0,9,3\n9,9,4e1\n"};
  static const char mutations[] = "0123456789,.;-e \n\r\"*#:N";
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int iteration = 0; iteration < 600; iteration++) {
    g_autofree char *text = g_strdup(texts[iteration % 2]);
    for (int i = 0; i < 2; i++)
      text[g_rand_int_range(random, 0, (int)strlen(text))] =
          mutations[g_rand_int_range(random, 0, (int)strlen(mutations))];
    test_write_file("m.txt", text);
    g_autoptr(GError) error = nullptr;
    g_autoptr(MhDem) dem =
        mh_dem_open((const char *[]){"m.txt", nullptr}, nullptr, nullptr, &error);
    MhStatistics heights = {};
    if (dem && mh_dem_compute_statistics(dem, &heights, nullptr, &error))
      g_assert_true(isfinite(heights.mean));
    else
      g_assert_true(g_utf8_validate(error->message, -1, nullptr));
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/text/grids", test_grids);
  g_test_add_func("/text/grass-voids-and-degrees", test_grass_voids_and_degrees);
  g_test_add_func("/text/points", test_points);
  g_test_add_func("/text/longitudes-that-wrap", test_longitudes_that_wrap);
  g_test_add_func("/text/shuffled-points-with-gaps", test_shuffled_points_with_gaps);
  g_test_add_func("/text/columns-are-found", test_columns_are_found);
  g_test_add_func("/text/height-names-are-interpreted", test_height_names_are_interpreted);
  g_test_add_func("/text/orientation-is-reported", test_orientation_is_reported);
  g_test_add_func("/text/matrices", test_matrices);
  g_test_add_func("/text/options-resolve-ambiguity", test_options_resolve_ambiguity);
  g_test_add_func("/text/errors-are-named", test_errors_are_named);
  g_test_add_func("/text/mutated-text", test_mutated_text);
  return test_run_all();
}
