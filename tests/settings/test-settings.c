/* The metadata of the settings tables, export requests and the layer registry. */
#include "export/format-table.h"
#include "settings/export-layers.h"
#include "support/support.h"
#include "terrain/layers/layer-registry.h"
#include "terrain/model/spec-settings.h"

static void
test_each_setting_has_one_group(void) {
  const MhSetting *const tables[] = {mh_terrain_spec_settings, mh_appearance_settings,
                                     mh_export_get_settings()};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const MhSetting *setting = tables[i]; setting->name; setting++)
      if (__builtin_popcountll(setting->group) != 1)
        test_report_failure("%s does not have exactly one group", setting->name);
}

static void
test_each_export_option_has_a_format(void) {
  uint64_t groups = 0;
  for (const MhExportFormat *format = mh_export_formats; format->extension; format++)
    groups |= format->groups;
  for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++)
    if (!(setting->group & groups))
      test_report_failure("no format accepts %s", setting->name);
}

static void
test_primary_settings_are_listed_first(void) {
  g_autoptr(GPtrArray) rows = mh_settings_list_groups(mh_terrain_spec_settings, MH_SPEC_GROUP_BASE);
  static const char *const EXPECTED_NAMES[] = {"ground", "add_detail", "seed", "relief"};
  g_assert_cmpuint(rows->len, >=, G_N_ELEMENTS(EXPECTED_NAMES));
  for (size_t i = 0; i < G_N_ELEMENTS(EXPECTED_NAMES); i++)
    g_assert_cmpstr(((const MhSetting *)rows->pdata[i])->name, ==, EXPECTED_NAMES[i]);
}

static void
test_changes_invalidate_derived_data(void) {
  const MhAppearance original = mh_appearance_get_default();
  MhAppearance changed = original;
  changed.fog_density = 1;
  g_assert_cmphex(mh_settings_get_invalidated(mh_appearance_settings, &original, &changed), ==, 0);
  changed.sun_azimuth = 10;
  g_assert_cmphex(mh_settings_get_invalidated(mh_appearance_settings, &original, &changed), ==,
                  MH_INVALIDATES_SHADOWS);
  changed.snow_line = 900;
  g_assert_cmphex(mh_settings_get_invalidated(mh_appearance_settings, &original, &changed), ==,
                  MH_INVALIDATES_SHADOWS | MH_INVALIDATES_LAND_COVER);
}

static void
test_relevance_reads_the_nested_struct(void) {
  MhExportOptions options = {};
  mh_settings_reset(mh_export_get_settings(), &options);
  const MhExportFormat *model = mh_export_find_format_for_path("a.glb");
  g_assert_true(mh_export_format_uses_option(model, &options, "snow_line"));
  options.appearance.style = MH_STYLE_HILLSHADE;
  g_assert_false(mh_export_format_uses_option(model, &options, "snow_line"));
  /* A tree list always uses the natural style. */
  g_assert_true(
      mh_export_format_uses_option(mh_export_find_format_for_path("a.csv"), &options, "snow_line"));
}

static void
test_request_copies_are_independent(void) {
  g_autoptr(MhExportRequest) request = mh_export_request_new("a.raw");
  mh_export_request_set_option(request, "size", 257);
  mh_export_request_set_option(request, "for", MH_ENGINE_UNITY);
  g_autoptr(MhExportRequest) copy = mh_export_request_copy(request, "b.raw");
  mh_export_request_unset_option(request, "size");
  mh_export_request_set_option(request, "for", MH_ENGINE_GODOT);
  g_autofree char *arguments = mh_export_request_format_arguments(copy);
  g_assert_cmpstr(arguments, ==, "--for unity --size 257");
  g_assert_false(mh_export_request_has_option(request, "size"));
}

static void
test_each_layer_is_exported_and_cached(void) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain("{'size': 33}");
  MhAppearance appearance = mh_appearance_get_default();
  g_autoptr(MhLayerCache) cache =
      mh_layer_cache_new(terrain, mh_appearance_get_climate_params(&appearance));
  const MhSetting *option = mh_settings_find(mh_export_get_settings(), "layer");
  for (const MhLayer *layer = mh_layers; layer->name; layer++) {
    double index = 0;
    g_assert_true(mh_setting_parse_value(option, layer->name, &index, nullptr));
    g_assert_true(mh_export_get_layers()[(int)index].float_layer == layer);
    const MhGrid *grid = mh_layer_cache_get_grid(cache, layer);
    g_assert_true(mh_grid_geometry_equal(&grid->geometry, &terrain->surface.heights->geometry));
    g_assert_true(mh_layer_cache_get_grid(cache, layer) == grid);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/settings/each-setting-has-one-group", test_each_setting_has_one_group);
  g_test_add_func("/settings/each-export-option-has-a-format",
                  test_each_export_option_has_a_format);
  g_test_add_func("/settings/primary-settings-are-listed-first",
                  test_primary_settings_are_listed_first);
  g_test_add_func("/settings/changes-invalidate-derived-data",
                  test_changes_invalidate_derived_data);
  g_test_add_func("/settings/relevance-reads-the-nested-struct",
                  test_relevance_reads_the_nested_struct);
  g_test_add_func("/settings/request-copies-are-independent", test_request_copies_are_independent);
  g_test_add_func("/settings/each-layer-is-exported-and-cached",
                  test_each_layer_is_exported_and_cached);
  return test_run_all();
}
