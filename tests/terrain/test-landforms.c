/* The character that the landform settings and presets give unpainted terrain. */
#include "raster/filter.h"
#include "raster/noise-field.h"
#include "raster/stencil.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/generate/level.h"
#include "terrain/model/landform-scale.h"
#include "terrain/model/preset.h"

#include <stdlib.h>

constexpr int PRESET_COUNT = 12;

static const char *
get_preset_name(int index) {
  return mh_preset_settings->enum_values[MH_PRESET_CUSTOM + 1 + index].name;
}

static float
compute_slope_percentile(const MhGrid *heights, double fraction) {
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(heights);
  size_t count = mh_grid_count_samples(slopes);
  qsort(slopes->samples, count, sizeof(float), mh_compare_floats);
  return slopes->samples[(size_t)(fraction * (double)count)];
}

typedef struct {
  double azimuth;   /* Of the crests, in degrees from 0 to 180. */
  double coherence; /* 0 for isotropic terrain, and 1 for parallel crests. */
} Orientation;

/* From the structure tensor of the whole grid. */
static Orientation
measure_orientation(const MhGrid *heights) {
  double difference = 0;
  double product = 0;
  double sum = 0;
  for (int row = 1; row < heights->geometry.row_count - 1; row++)
    for (int column = 1; column < heights->geometry.column_count - 1; column++) {
      MhDifferences gradient =
          mh_row_stencil_get_differences(mh_grid_get_row_stencil(heights, row), column);
      difference += mh_square(gradient.dx) - mh_square(gradient.dy);
      product += 2 * gradient.dx * gradient.dy;
      sum += mh_square(gradient.dx) + mh_square(gradient.dy);
    }
  return (Orientation){fmod(atan2(product, difference) * 90 / G_PI + 180, 180),
                       hypot(difference, product) / sum};
}

/* Counts the samples that are lower than all eight neighbours. */
static int
count_pits(const MhGrid *heights) {
  int pit_count = 0;
  for (int row = 1; row < heights->geometry.row_count - 1; row++)
    for (int column = 1; column < heights->geometry.column_count - 1; column++) {
      int higher_count = 0;
      for (int n = 0; n < 9; n++)
        higher_count += mh_grid_get_row(heights, row + n / 3 - 1)[column + n % 3 - 1] >
                        mh_grid_get_row(heights, row)[column];
      pit_count += higher_count == 8;
    }
  return pit_count;
}

/* Returns the rms height of the finest octave, over the cell size and the median slope. */
static double
measure_fine_roughness(const MhGrid *heights) {
  g_autoptr(MhGrid) blurred = mh_grid_copy(heights);
  mh_grid_blur(blurred, 2);
  return test_compute_rms_difference(heights, blurred) / heights->geometry.cell_size /
         compute_slope_percentile(heights, 0.5);
}

static void
test_presets_are_distinct(void) {
  constexpr int STATISTIC_COUNT = 6;
  double statistics[PRESET_COUNT][STATISTIC_COUNT];
  g_assert_null(get_preset_name(PRESET_COUNT));
  for (int i = 0; i < PRESET_COUNT; i++) {
    g_autoptr(MhTerrain) terrain =
        test_generate_terrain("{'size': 513, 'preset': '%s'}", get_preset_name(i));
    const MhGrid *heights = terrain->surface.heights;
    MhRange range = mh_grid_compute_range(heights);
    statistics[i][0] = compute_slope_percentile(heights, 0.25);
    statistics[i][1] = compute_slope_percentile(heights, 0.9);
    statistics[i][2] = range.max - range.min;
    statistics[i][3] = measure_fine_roughness(heights);
    statistics[i][4] = 0.1 + measure_orientation(heights).coherence;
    statistics[i][5] = 100 + count_pits(heights);
    for (int j = 0; j < i; j++) {
      double max_log_ratio = 0;
      for (int k = 0; k < STATISTIC_COUNT; k++)
        max_log_ratio = fmax(max_log_ratio, fabs(log(statistics[i][k] / statistics[j][k])));
      if (max_log_ratio < log(1.3))
        test_report_failure("%s resembles %s", get_preset_name(i), get_preset_name(j));
    }
  }
}

static void
test_direction_orients_crests(void) {
  static const char *const presets[] = {"dunes", "folded-ridges"};
  for (size_t i = 0; i < G_N_ELEMENTS(presets); i++)
    for (int direction = 30; direction < 180; direction += 55) {
      g_autoptr(MhTerrain) terrain =
          test_generate_terrain("{'size': 257, 'seed': %d, 'preset': '%s', 'direction': %d}",
                                direction, presets[i], direction);
      Orientation orientation = measure_orientation(terrain->surface.heights);
      g_assert_cmpfloat_with_epsilon(orientation.azimuth, direction, 20);
      g_assert_cmpfloat(orientation.coherence, >, 0.25);
    }
}

static void
test_dunes_and_karst_keep_depressions(void) {
  static const char format[] = "{'size': 513, 'preset': '%s'}";
  g_autoptr(MhTerrain) highlands = test_generate_terrain(format, "highlands");
  g_autoptr(MhTerrain) dunes = test_generate_terrain(format, "dunes");
  g_autoptr(MhTerrain) karst = test_generate_terrain(format, "karst");
  g_assert_cmpint(count_pits(highlands->surface.heights), ==, 0);
  g_assert_cmpint(count_pits(dunes->surface.heights), >, 100);
  g_assert_cmpint(count_pits(karst->surface.heights), >, 100);
}

/* At its natural size a small map has smooth hillslopes; compressed, it has whole valleys. */
static void
test_scale_sizes_landforms(void) {
  static const char format[] =
      "{'size': 513, 'extent': [1000, 1000], 'roughness': 0.4, 'landform_scale': %s}";
  g_autoptr(MhTerrain) natural = test_generate_terrain(format, "1");
  g_autoptr(MhTerrain) compressed = test_generate_terrain(format, "null");
  g_assert_cmpfloat(mh_terrain_spec_get_landform_scale(compressed->spec), <, 0.1);
  g_assert_cmpfloat(measure_fine_roughness(natural->surface.heights), <,
                    0.6 * measure_fine_roughness(compressed->surface.heights));
  g_autoptr(MhTerrainSpec) large = test_parse_spec("{}");
  g_assert_cmpfloat(mh_terrain_spec_get_landform_scale(large), ==, 1);
  g_assert_cmpfloat(mh_terrain_spec_get_relief(large), ==, 900);
}

static MhGridWindow
create_random_window(GRand *rng, const MhGridGeometry *geometry) {
  int column = g_rand_int_range(rng, 0, geometry->column_count - 3);
  int row = g_rand_int_range(rng, 0, geometry->row_count - 3);
  return (MhGridWindow){column, row, g_rand_int_range(rng, column + 3, geometry->column_count + 1),
                        g_rand_int_range(rng, row + 3, geometry->row_count + 1)};
}

static void
test_window_equals_crop_of_level(void) {
  g_autoptr(GRand) rng = g_rand_new_with_seed(1);
  for (int i = 0; i < PRESET_COUNT; i++) {
    g_autoptr(MhTerrain) terrain = test_generate_terrain(
        "{'size': 257, 'extent': [9000, 5000], 'preset': '%s'}", get_preset_name(i));
    g_autoptr(MhBuildContext) context = mh_build_context_new(terrain->spec);
    g_autoptr(MhGrid) whole =
        mh_refine_whole_level(context, terrain->level_heights, terrain->level + 1);
    MhGridWindow window = create_random_window(rng, &whole->geometry);
    g_autoptr(MhGrid) actual =
        mh_refine_level(context, terrain->level_heights, terrain->level + 1, window);
    g_autoptr(MhGrid) expected = mh_grid_crop(whole, window);
    assert_grids_equal(actual, expected);
  }
}

static void
test_noise_depends_only_on_position(void) {
  g_autoptr(GRand) rng = g_rand_new_with_seed(2);
  MhGridGeometry geometry = {61, 47, 2.5, -40, -17.5};
  for (uint32_t seed = 0; seed < 40; seed++) {
    MhNoiseField field = {seed, 3 + 4 * (float)seed, 2, (float)seed, (int)seed % 3};
    MhGridWindow window = create_random_window(rng, &geometry);
    MhGridGeometry cropped = mh_grid_geometry_crop(&geometry, window);
    g_autoptr(MhGrid) whole = mh_noise_field_rasterise(field, &geometry);
    g_autoptr(MhGrid) actual = mh_noise_field_rasterise(field, &cropped);
    g_autoptr(MhGrid) expected = mh_grid_crop(whole, window);
    g_assert_cmpfloat(mh_grid_compute_range(whole).max, >, mh_grid_compute_range(whole).min);
    assert_grids_equal(actual, expected);
  }
}

/* Every combination of extreme settings gives finite heights of a plausible size. */
static void
test_extreme_settings_give_bounded_heights(void) {
  g_autoptr(GRand) rng = g_rand_new_with_seed(3);
  for (int trial = 0; trial < (g_test_thorough() ? 600 : 24); trial++) {
    g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
    spec->resolution = trial % 6 == 0 ? 600 : 257;
    spec->extent_x = pow(10, g_rand_double_range(rng, 2, 6.3));
    spec->extent_y = spec->extent_x / 2;
    for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
      if ((setting->group & (MH_SPEC_GROUP_LANDFORM | MH_SPEC_GROUP_GEOLOGY) ||
           g_str_equal(setting->name, "landform_scale")) &&
          g_rand_boolean(rng))
        mh_setting_set_value(setting, spec, g_rand_boolean(rng) ? setting->min : setting->max);
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    const MhGrid *heights = terrain->surface.heights;
    double max_height = 1 + 8 * mh_terrain_spec_get_relief(spec);
    for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
      if (!(heights->samples[i] >= 0 && heights->samples[i] < max_height)) {
        test_report_failure("trial %d: height %g with relief %g", trial, heights->samples[i],
                            mh_terrain_spec_get_relief(spec));
        break;
      }
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/landforms/presets-are-distinct", test_presets_are_distinct);
  g_test_add_func("/landforms/direction-orients-crests", test_direction_orients_crests);
  g_test_add_func("/landforms/dunes-and-karst-keep-depressions",
                  test_dunes_and_karst_keep_depressions);
  g_test_add_func("/landforms/scale-sizes-landforms", test_scale_sizes_landforms);
  g_test_add_func("/landforms/window-equals-crop-of-level", test_window_equals_crop_of_level);
  g_test_add_func("/landforms/noise-depends-only-on-position", test_noise_depends_only_on_position);
  g_test_add_func("/landforms/extreme-settings-give-bounded-heights",
                  test_extreme_settings_give_bounded_heights);
  return test_run_all();
}
