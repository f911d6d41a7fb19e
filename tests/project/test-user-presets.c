#include "project/user-presets.h"
#include "support/support.h"
#include "terrain/model/preset.h"

#define DIRECTORY ".config/molehill/presets"

static void
save_preset(const char *name, const char *json, MhClimateKind climate) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("%s", json);
  MhRegionParameters values =
      mh_preset_values_from_spec(spec, climate, spec->base_shape == MH_BASE_SHAPE_VOLCANO);
  g_assert_true(mh_user_preset_save(name, &values, nullptr));
}

static void
delete_all_presets(void) {
  g_autoptr(GPtrArray) presets = mh_user_presets_load_all();
  for (guint i = 0; i < presets->len; i++)
    g_assert_true(mh_user_preset_delete(((MhUserPreset *)presets->pdata[i])->path, nullptr));
}

static void
test_saved_preset_restores_settings_and_climate(void) {
  static const char *const SPECS[] = {"{'preset': 'canyons', 'direction': 75, 'relief': 333}",
                                      "{'preset': 'volcanic-island', 'erosion': 0.11}"};
  for (size_t i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    save_preset("Mine", SPECS[i], MH_CLIMATE_ARCTIC);
    g_autoptr(MhTerrainSpec) expected = test_parse_spec("%s", SPECS[i]);
    g_autoptr(MhTerrainSpec) actual = test_parse_spec("{'preset': 'karst', 'landform_scale': 2}");
    MhAppearance appearance = mh_appearance_get_default();
    g_assert_true(mh_preset_apply_by_name("Mine", actual, &appearance, nullptr));
    g_assert_true(mh_terrain_spec_equal(actual, expected));
    g_assert_cmpint(appearance.climate, ==, MH_CLIMATE_ARCTIC);
    assert_file_list(DIRECTORY, "*", "Mine.json");
  }
  delete_all_presets();
  assert_file_list(DIRECTORY, "*", "");
}

static void
test_names_are_text(void) {
  static const char *const NAMES[] = {"../../escape", "<b>A & B</b>", "100%25 %s", "..",
                                      "Höhen 山"};
  for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
    save_preset(NAMES[i], "{}", MH_CLIMATE_ARID);
    g_assert_cmpuint(test_count_files(DIRECTORY, "*.json"), ==, 1);
    g_autoptr(GPtrArray) presets = mh_user_presets_load_all();
    g_assert_cmpstr(((MhUserPreset *)presets->pdata[0])->name, ==, NAMES[i]);
    delete_all_presets();
  }
  g_autofree char *long_name = g_strnfill(MH_MAX_PRESET_NAME_LENGTH + 1, 'a');
  const char *const invalid_names[] = {"", "two\nlines", "Alpine", "\xff", long_name};
  for (size_t i = 0; i < G_N_ELEMENTS(invalid_names); i++)
    g_assert_false(mh_user_preset_save(invalid_names[i], &(MhRegionParameters){}, nullptr));
}

static void
test_invalid_file_is_skipped_and_explained(void) {
  save_preset("Valid", "{}", MH_CLIMATE_ARID);
  test_write_file(DIRECTORY "/Broken.json", "{'erosion': 7}");
  g_autoptr(GPtrArray) presets = mh_user_presets_load_all();
  g_assert_cmpuint(presets->len, ==, 1);
  static const char *const CASES[][2] = {{"Broken", "Broken.json: erosion must be"},
                                         {"Missing", "floodplain, Valid, not “Missing”"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
    g_autoptr(GError) error = nullptr;
    g_assert_false(mh_preset_apply_by_name(CASES[i][0], spec, &(MhAppearance){}, &error));
    assert_contains(error->message, CASES[i][1]);
  }
  g_assert_true(mh_user_preset_delete(DIRECTORY "/Broken.json", nullptr));
  delete_all_presets();
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/user-presets/saved-preset-restores-settings-and-climate",
                  test_saved_preset_restores_settings_and_climate);
  g_test_add_func("/user-presets/names-are-text", test_names_are_text);
  g_test_add_func("/user-presets/invalid-file-is-skipped-and-explained",
                  test_invalid_file_is_skipped_and_explained);
  return test_run_all();
}
