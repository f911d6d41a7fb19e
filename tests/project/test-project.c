#include "base/atomic-writer.h"
#include "base/file.h"
#include "formats/container/zip.h"

#include "support/random-spec.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/registry.h"

static void
assert_marks_equal(const GPtrArray *a, const GPtrArray *b) {
  g_assert_cmpuint(a->len, ==, b->len);
  for (guint i = 0; i < a->len; i++) {
    const MhMark *expected = a->pdata[i];
    const MhMark *actual = b->pdata[i];
    g_assert_true(mh_settings_equal(mh_mark_settings, expected, actual));
    g_assert_cmpmem(expected->points, expected->point_count * sizeof *expected->points,
                    actual->points, actual->point_count * sizeof *actual->points);
  }
}

static void
test_round_trip(void) {
  for (guint32 seed = 1; seed <= 4; seed++) {
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    spec->resolution = 150;
    spec->seed = (G_GINT64_CONSTANT(1) << 52) + seed;
    g_autoptr(MhProject) saved = mh_project_new(spec, nullptr);
    g_assert_true(mh_project_save(saved, "é p.MOLEHILL", nullptr));

    g_autoptr(MhProject) opened = test_load_project("é p.MOLEHILL");
    g_assert_true(mh_settings_equal(mh_terrain_spec_settings, spec, opened->spec));
    assert_marks_equal(spec->marks, opened->spec->marks);
    assert_grids_equal(saved->terrain->surface.heights, opened->terrain->surface.heights);
    if (saved->terrain->surface.lake_levels)
      assert_grids_equal(saved->terrain->surface.lake_levels, opened->terrain->surface.lake_levels);
    assert_grids_equal(saved->terrain->surface.river_coverage,
                       opened->terrain->surface.river_coverage);
    g_autoptr(MhTerrain) larger = mh_terrain_generate_at_resolution(saved->terrain, 300, nullptr);
    g_autoptr(MhTerrain) reopened_larger =
        mh_terrain_generate_at_resolution(opened->terrain, 300, nullptr);
    assert_grids_equal(larger->surface.heights, reopened_larger->surface.heights);
  }
}

static void
randomise_settings(const MhSetting *table, void *values, GRand *generator) {
  for (const MhSetting *setting = table; setting->name; setting++) {
    int value_count = 0;
    while (setting->enum_values && setting->enum_values[value_count].name)
      value_count++;
    double value = g_rand_double_range(generator, setting->min, setting->max);
    if (setting->type == MH_SETTING_ENUM || setting->type == MH_SETTING_FLAGS)
      value = g_rand_int_range(generator, 0, value_count);
    else if (setting->type == MH_SETTING_BOOL || setting->type == MH_SETTING_COLOUR)
      value = g_rand_int_range(generator, 0, 2);
    mh_setting_set_value(setting, values, setting->type == MH_SETTING_REAL ? value : round(value));
  }
}

static void
test_every_setting_is_saved(void) {
  for (guint32 seed = 1; seed <= 20; seed++) {
    g_autoptr(GRand) generator = g_rand_new_with_seed(seed);
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    randomise_settings(mh_terrain_spec_settings, spec, generator);
    spec->resolution = 40;
    g_autoptr(MhProject) saved = mh_project_new(spec, nullptr);
    randomise_settings(mh_viewpoint_settings, &saved->viewpoint, generator);
    randomise_settings(mh_appearance_settings, &saved->edit_state.appearance, generator);
    randomise_settings(mh_atari_settings, &saved->edit_state.atari, generator);
    g_assert_true(mh_project_save(saved, "all.molehill", nullptr));

    g_autoptr(MhProject) opened = test_load_project("all.molehill");
    g_assert_true(mh_settings_equal(mh_terrain_spec_settings, spec, opened->spec));
    g_assert_true(mh_settings_equal(mh_viewpoint_settings, &saved->viewpoint, &opened->viewpoint));
    g_assert_true(mh_edit_state_equal(&saved->edit_state, &opened->edit_state));
  }
}

static void
test_out_of_range_values_reopen(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 40}");
  MhMark *mark =
      mh_mark_new_for_class(mh_get_mark_class(MH_MARK_SEA), &(MhMarkPoint){-1e12, 5, 1}, 1);
  mark->radius = 1e10;
  g_ptr_array_add(spec->marks, mark);
  g_autoptr(MhProject) saved = mh_project_new(spec, nullptr);
  saved->viewpoint.camera_height = 1e15;
  g_assert_true(mh_project_save(saved, "far.molehill", nullptr));
  g_autoptr(MhProject) opened = test_load_project("far.molehill");
  g_assert_cmpuint(opened->spec->marks->len, ==, 1);
  assert_grids_equal(saved->terrain->surface.heights, opened->terrain->surface.heights);
}

static void
save_with_member(const char *path, const char *name, const char *text) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 40}");
  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  g_assert_true(mh_project_save(project, path, nullptr));
  g_autoptr(GBytes) zip = test_read_file(path);
  g_autoptr(GHashTable) members = mh_decode_zip(zip, G_MAXINT, nullptr);
  g_hash_table_insert(members, g_strdup(name), test_format_json("%s", text));
  g_autoptr(GBytes) edited = mh_encode_zip(members, nullptr);
  g_assert_true(mh_file_write(path, edited, nullptr));
}

static void
test_edited_spec_discards_the_terrain(void) {
  save_with_member("edited.molehill", "project.json", "{'size': 40, 'seed': 2}");
  g_autoptr(MhProject) project = test_load_project("edited.molehill");
  g_assert_null(project->terrain);
}

static void
assert_load_fails(const char *path, const char *expected_message) {
  g_autoptr(GError) error = nullptr;
  g_assert_null(mh_project_load(path, &error));
  g_assert_true(g_str_has_prefix(error->message, path));
  assert_contains(error->message, expected_message);
}

static void
test_damaged_files(void) {
  save_with_member("short.molehill", "heights.r32", "1234");
  assert_load_fails("short.molehill", "heights.r32 in the project is damaged");
  save_with_member("good.molehill", "notes.txt", "kept by someone");
  test_check_command("unzip -tq good.molehill");
  test_check_command("head -c 3000 good.molehill > cut.molehill");
  test_check_command("cp good.molehill flipped.molehill");
  test_check_command("printf xx | dd of=flipped.molehill bs=1 seek=2000 conv=notrunc");
  assert_load_fails("cut.molehill", "truncated");
  assert_load_fails("flipped.molehill", "damaged");
  g_autoptr(GBytes) zip = test_read_file("good.molehill");
  g_assert_null(mh_decode_zip(zip, 1000, nullptr));
}

static void
test_bad_json(void) {
  static const char *const cases[][2] = {
      {"{\n'seed': 1,,\n}", "line 2"},
      {"{'seed': 1,\n}", "line 1: a comma is not followed by a value"},
      {"{'seed', 1}", "a key is not followed by a colon"},
      {"{'seed': [1}", "line 1: unexpected token or end of text near column 11"},
      {"[1]", "one object"},
      {"{'seed': 1} {'seed': 2}", "one object"},
      {"{'sead': 1}", "no setting called “sead”"},
      {"{'seed': 1.5}", "seed must be a whole number"},
      {"{'seed': 99999999999999999999}", "digits"},
      {"{'relief': 1e999}", "relief must be"},
      {"{'method': 'perlin'}", "diamond-square"},
      {"{'version': 3, 'new': 1}", "newer Molehill"},
      {"{'extent': [0, 5]}", "extent must be"},
      {"{'marks': [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested"},
      {"{'marks': [{'kind': 'peak', 'points': [[1, 2]], 'radius': 5}]}",
       "mark 1: a peak needs a height"},
      {"{'marks': [{'kind': 'sea', 'points': [[1, 2], [3]], 'radius': 5}]}", "mark 1: point 2"},
      {"{'marks': [{'kind': 'sea', 'points': [[1, 2]], 'radius': -5}]}", "radius must be"},
      {"{'elevation': {}}", "elevation"},
      {"{'marks': [{'kind': 'sea', 'points': [[1, 2]], 'radius': 5, 'holes': {}}]}",
       "holes must be"},
      {"{'marks': [], 'size': 33,\n'marks': []}", "line 2: the key “marks” occurs twice"},
      {"{'seed': 1, 's\\u0065ed': 2}", "“seed” occurs twice"},
      {"{'view': {'rotation': 1, 'rotation': 2}}", "“rotation” occurs twice"},
      {"{\n'seed': 010}", "line 2: the number 010 has a leading zero"},
      {"{'atari': {'color_3': '700', 'colour_3': '070'}}", "“colour_3” occurs twice"},
      {"{'seed': -010}", "leading zero"},
      {"{'extent': [30,000, 30,000]}", "leading zero"},
      {"{'seed': 1 // five\n}", "comments"},
      {"{'seed': 0x10}", "“0x10” is not a JSON number"},
      {"{'seed': 1-2}", "not a JSON number"},
      {"{'relief': 1.2.3}", "not a JSON number"},
      {"{'relief': NaN}", "not a JSON number"},
      {"{'extent': [100 200]}", "comma"},
      {"{'seed': 1 'size': 33}", "comma"},
      {"{'seed': 1} 2", "one object"},
      {"{'seed': 1}, 'size': 33}", "one object"},
      {"{'seed\\u0000s': 1}", "invalid escape"},
      {"{'ground': '\\coast'}", "invalid escape"},
      {"{'ground': '\\ud800'}", "invalid escape"},
      {"{'ground': 'coast}", "closing quote"},
      {"{'seed': 1, 'size': 33", "line 1"},
      {"{'sculpt': [33, 33], 'sculpt_bases': []}", "sculpt.bin"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    test_write_file("bad.json", cases[i][0]);
    assert_load_fails("bad.json", cases[i][1]);
  }
}

static void
test_preset_and_latitude_set_the_appearance(void) {
  test_write_file("zonal.json",
                  "{'size': 33, 'preset': 'dunes', 'appearance': {'latitude': [40, null]}}");
  test_check_command("molehill-cli new arid.molehill --from zonal.json && "
                     "molehill-cli new tropical.molehill --from zonal.json --preset karst");
  g_autoptr(MhProject) arid = test_load_project("arid.molehill");
  g_autoptr(MhProject) tropical = test_load_project("tropical.molehill");
  g_assert_cmpint(arid->edit_state.appearance.climate, ==, MH_CLIMATE_ARID);
  g_assert_cmpint(tropical->edit_state.appearance.climate, ==, MH_CLIMATE_TROPICAL);
  g_assert_cmpfloat(arid->edit_state.appearance.latitude_north, ==, 40);
  g_assert_true(isnan(arid->edit_state.appearance.latitude_south));

  test_check_command("molehill-cli export arid.molehill pair.png --view top --climate zonal "
                     "--latitude 80,70 && molehill-cli export arid.molehill single.png --view top "
                     "--climate zonal --latitude-north 80 --latitude-south 70");
  g_assert_true(test_are_files_equal("pair.png", "single.png"));
}

static void
assert_heights_checksum(const MhTerrain *terrain, const char *expected) {
  const MhGrid *heights = terrain->surface.heights;
  g_autofree char *checksum =
      g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)heights->samples,
                                  mh_grid_count_samples(heights) * sizeof(float));
  g_assert_cmpstr(checksum, ==, expected);
}

/* Never regenerate this file: it represents the projects that users already have. */
static void
test_format_version_1(void) {
  g_autoptr(MhProject) project = test_load_project(SOURCE_DIR "/tests/project/version-1.molehill");
  const MhSurface *surface = &project->terrain->surface;
  assert_heights_checksum(project->terrain, "00a1398e2f60183bb67286e863d7409c");
  g_assert_cmpuint(project->spec->marks->len, ==, 3);
  g_assert_cmpfloat(mh_surface_sample_water_at_world(surface, 5000, 600), ==, 80);
  g_assert_nonnull(surface->river_coverage);
  g_autoptr(MhTerrain) larger = mh_terrain_generate_at_resolution(project->terrain, 513, nullptr);
  g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(larger->surface.heights).max, 600, 0.5);
}

/* Likewise. */
static void
test_format_version_2(void) {
  g_autoptr(MhProject) project = test_load_project(SOURCE_DIR "/tests/project/version-2.molehill");
  assert_heights_checksum(project->terrain, "cac91cc7292a1c6b26c282bf71aa7bc2");
  const MhTerrainSpec *spec = project->spec;
  g_assert_cmpuint(spec->marks->len, ==, 3);
  g_assert_cmpfloat(spec->landform_scale, ==, 0.5);
  g_assert_cmpfloat_with_epsilon(mh_exemplar_get_max_extent(spec->exemplar), 5000, 100);
  g_assert_true(((const MhMark *)spec->marks->pdata[1])->exemplar == spec->exemplar);
  g_assert_cmpfloat(project->edit_state.appearance.latitude_south, ==, 40);
  g_autoptr(MhTerrain) larger = mh_terrain_generate_at_resolution(project->terrain, 513, nullptr);
  g_assert_cmpfloat_with_epsilon(mh_grid_compute_range(larger->surface.heights).max, 600, 0.5);
}

static void
test_json_with_bom_and_crlf(void) {
  test_write_file(
      "windows.JSON",
      "\xEF\xBB\xBF{\r\n'seed': 7.0, 'version': '1', 'ground': ' Coast ',\r\n'sea_level': null, 'roughness': 0.30000000000000000004\r\n}\r\n");
  g_autoptr(MhProject) project = test_load_project("windows.JSON");
  g_assert_cmpint(project->spec->seed, ==, 7);
  g_assert_true(isnan(project->spec->sea_level));
}

static void
test_json_spellings_that_are_unambiguous(void) {
  g_autoptr(MhTerrainSpec) spec =
      test_parse_spec("{'\\u0073eed': -10, 'relief': 1.5E+2, 'sea_level': -0.5e-1}\n");
  g_assert_cmpint(spec->seed, ==, -10);
  g_assert_cmpfloat(spec->relief, ==, 150);
  g_assert_cmpfloat(spec->sea_level, ==, -0.05);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/project/round-trip", test_round_trip);
  g_test_add_func("/project/every-setting-is-saved", test_every_setting_is_saved);
  g_test_add_func("/project/out-of-range-values-reopen", test_out_of_range_values_reopen);
  g_test_add_func("/project/edited-spec-discards-the-terrain",
                  test_edited_spec_discards_the_terrain);
  g_test_add_func("/project/damaged-files", test_damaged_files);
  g_test_add_func("/project/preset-and-latitude-set-the-appearance",
                  test_preset_and_latitude_set_the_appearance);
  g_test_add_func("/project/format-version-1", test_format_version_1);
  g_test_add_func("/project/format-version-2", test_format_version_2);
  g_test_add_func("/project/bad-json", test_bad_json);
  g_test_add_func("/project/json-with-bom-and-crlf", test_json_with_bom_and_crlf);
  g_test_add_func("/project/json-spellings-that-are-unambiguous",
                  test_json_spellings_that_are_unambiguous);
  return test_run_all();
}
