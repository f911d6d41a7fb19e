#include "base/parallel.h"
#include "support/random-spec.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/registry.h"

static float
get_nearest_height(const MhTerrain *terrain, float x, float y) {
  return terrain->surface.heights
      ->samples[mh_grid_geometry_find_nearest_index(&terrain->surface.heights->geometry, x, y)];
}

static void
test_independent_of_thread_count(void) {
  for (guint32 seed = 0; seed < 6; seed++) {
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    spec->method = (MhMethod)(seed % MH_METHOD_COUNT);
    mh_parallel_set_thread_count(1);
    g_autoptr(MhTerrain) serial = mh_terrain_generate(spec, nullptr);
    mh_parallel_set_thread_count(2 + (int)seed);
    g_autoptr(MhTerrain) parallel = mh_terrain_generate(spec, nullptr);
    assert_grids_equal(serial->surface.heights, parallel->surface.heights);
  }
}

/* Overlapping marks of every size, which threads must apply in order. */
static void
test_overlapping_marks_independent_of_thread_count(void) {
  g_autoptr(GRand) rng = g_rand_new_with_seed(4);
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 513}");
  for (int i = 0; i < 80; i++) {
    MhMark *mark = mh_mark_new_for_class(mh_get_mark_class((MhMarkKind)(i % MH_MARK_KIND_COUNT)),
                                         &(MhMarkPoint){g_rand_double_range(rng, 9000, 21000),
                                                        g_rand_double_range(rng, 9000, 21000), 1},
                                         1);
    mark->radius = 200 * pow(12, g_rand_double(rng));
    mark->height = g_rand_double_range(rng, 100, 1500);
    g_ptr_array_add(spec->marks, mark);
  }
  mh_parallel_set_thread_count(1);
  g_autoptr(MhTerrain) serial = mh_terrain_generate(spec, nullptr);
  mh_parallel_set_thread_count(6);
  g_autoptr(MhTerrain) parallel = mh_terrain_generate(spec, nullptr);
  assert_grids_equal(serial->surface.heights, parallel->surface.heights);
}

static void
test_continuation_equals_direct_result(void) {
  for (guint32 seed = 0; seed < MH_METHOD_COUNT; seed++) {
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    spec->method = (MhMethod)seed;
    spec->resolution = 100;
    g_autoptr(MhTerrain) low_resolution = mh_terrain_generate(spec, nullptr);
    g_autoptr(MhTerrain) continued =
        mh_terrain_generate_at_resolution(low_resolution, 400, nullptr);
    g_autoptr(MhTerrainSpec) larger = mh_terrain_spec_copy(spec);
    larger->resolution = 400;
    g_autoptr(MhTerrain) direct = mh_terrain_generate(larger, nullptr);
    assert_grids_equal(continued->surface.heights, direct->surface.heights);
  }
}

/* Returns the mean absolute difference in m between the last level's new samples and the mean of
 * their two neighbours in the row. */
static double
compute_mean_residual(const MhTerrain *terrain) {
  const MhGrid *heights = terrain->surface.heights;
  double sum = 0;
  for (int row = 0; row < heights->geometry.row_count; row++)
    for (const float *z = mh_grid_get_row(heights, row) + 1;
         z < mh_grid_get_row(heights, row + 1) - 1; z += 2)
      sum += fabsf(z[0] - (z[-1] + z[1]) / 2);
  return 2 * sum / (double)mh_grid_count_samples(heights);
}

static void
test_fractal_roughness(void) {
  for (int i = 0; i < 2; i++) {
    const char *method = i ? "midpoint" : "diamond-square";
    g_autoptr(MhTerrain) smooth =
        test_generate_terrain("{'size': 257, 'method': '%s', 'roughness': 0.2}", method);
    g_autoptr(MhTerrain) rough =
        test_generate_terrain("{'size': 257, 'method': '%s', 'roughness': 0.8}", method);
    g_assert_cmpfloat(compute_mean_residual(rough), >, 2 * compute_mean_residual(smooth));
  }
}

/* Beyond the level limit, midpoint displacement interpolates linearly. */
static void
test_detail_level_limit(void) {
  g_autoptr(MhTerrain) limited =
      test_generate_terrain("{'size': 257, 'method': 'midpoint', 'ground': 'island', 'phases': 7}");
  g_autoptr(MhTerrain) full =
      test_generate_terrain("{'size': 257, 'method': 'midpoint', 'ground': 'island', 'phases': 8}");
  g_assert_cmpfloat(compute_mean_residual(limited), <, 1e-3);
  g_assert_cmpfloat(compute_mean_residual(full), >, 0.5);
}

static double
compute_sea_fraction(const MhGrid *heights, bool is_boundary_only) {
  const MhGridGeometry *geometry = &heights->geometry;
  int sample_count = 0;
  int sea_count = 0;
  for (int row = 0; row < geometry->row_count; row++)
    for (int column = 0; column < geometry->column_count; column++)
      if (!is_boundary_only || row == 0 || column == 0 || row == geometry->row_count - 1 ||
          column == geometry->column_count - 1) {
        sample_count++;
        sea_count += mh_grid_get_row(heights, row)[column] < 0;
      }
  return (double)sea_count / sample_count;
}

static void
test_base_shapes(void) {
  static const struct {
    const char *name;
    double min_sea, max_sea, min_boundary_sea, max_boundary_sea;
  } shapes[] = {{"inland", 0, 0, 0, 0},
                {"coast", 0.1, 0.55, 0.15, 0.65},
                {"island", 0.35, 0.8, 1, 1},
                {"archipelago", 0.4, 0.9, 1, 1}};
  const MhEnumValue *methods = mh_settings_find(mh_terrain_spec_settings, "method")->enum_values;
  for (int seed = 0; seed < 36; seed++) {
    int shape_index = seed % 4;
    g_autoptr(MhTerrain) terrain = test_generate_terrain(
        "{'size': 129, 'extent': [30000, %d], 'seed': %d, 'ground': '%s', 'method': '%s'}",
        15000 + 500 * seed, seed, shapes[shape_index].name,
        methods[seed / 4 % MH_METHOD_COUNT].name);
    g_assert_cmpfloat(compute_sea_fraction(terrain->surface.heights, false), >=,
                      shapes[shape_index].min_sea);
    g_assert_cmpfloat(compute_sea_fraction(terrain->surface.heights, false), <=,
                      shapes[shape_index].max_sea);
    g_assert_cmpfloat(compute_sea_fraction(terrain->surface.heights, true), >=,
                      shapes[shape_index].min_boundary_sea);
    g_assert_cmpfloat(compute_sea_fraction(terrain->surface.heights, true), <=,
                      shapes[shape_index].max_boundary_sea);
  }
}

static void
test_closed_outline(void) {
  static const char spec_format[] =
      "{'size': 257, 'marks': [{'kind': 'sea', 'radius': 500, 'closed': %s, 'points': [[5000, 5000], [25000, 5000], [25000, 25000], [5000, 25000]]}]}";
  g_autoptr(MhTerrain) open = test_generate_terrain(spec_format, "false");
  g_autoptr(MhTerrain) closed = test_generate_terrain(spec_format, "true");
  for (int x = 7000; x < 24000; x += 1000) {
    g_assert_cmpfloat(get_nearest_height(open, (float)x, 15000), >, 0);
    g_assert_cmpfloat(get_nearest_height(closed, (float)x, 15000), <, 0);
  }
  g_assert_cmpfloat(get_nearest_height(closed, 2000, 15000), >, 0);
}

static void
test_pressure(void) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'size': 257, 'marks': [{'kind': 'sea', 'radius': 3000, 'points': [[5000, 15000, 0.2], [25000, 15000, 1]]}]}");
  g_assert_cmpfloat(get_nearest_height(terrain, 5000, 17000), >, 0);
  g_assert_cmpfloat(get_nearest_height(terrain, 25000, 17000), <, 0);
}

static void
test_later_mark_overrides(void) {
  static const char peak[] =
      "{'kind': 'peak', 'radius': 2500, 'height': 1800, 'points': [[15000, 15000]]}";
  static const char sea[] = "{'kind': 'sea', 'radius': 6000, 'points': [[14000, 15000]]}";
  g_autoptr(MhTerrain) submerged =
      test_generate_terrain("{'size': 257, 'marks': [%s, %s]}", peak, sea);
  g_autoptr(MhTerrain) island =
      test_generate_terrain("{'size': 257, 'marks': [%s, %s]}", sea, peak);
  g_assert_cmpfloat(get_nearest_height(submerged, 15000, 15000), <, 0);
  g_assert_cmpfloat_with_epsilon(get_nearest_height(island, 15000, 15000), 1800, 0.5);
  g_assert_cmpfloat(get_nearest_height(island, 10500, 15000), <, 0);
}

static void
test_lakes_of_equal_height_merge(void) {
  static const char lake[] = "'kind': 'lake', 'radius': 1500, 'height': 300";
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'size': 257, 'marks': [{%s, 'points': [[14000, 15000]]}, {%s, 'points': [[16000, 15000]]}]}",
      lake, lake);
  for (int x = 13000; x <= 17000; x += 100) {
    g_assert_cmpfloat(get_nearest_height(terrain, (float)x, 15000), <, 300);
    g_assert_cmpfloat(mh_surface_sample_water_at_world(&terrain->surface, (float)x, 15000), ==,
                      300);
  }
  g_assert_cmpfloat(mh_surface_sample_water_at_world(&terrain->surface, 15000, 19000), ==, 0);
}

static void
test_zero_shoreline_noise(void) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'size': 257, 'shore_freedom': 0, 'marks': [{'kind': 'sea', 'radius': 6000, 'points': [[15000, 15000]]}]}");
  for (int i = 0; i < 60; i++) {
    g_assert_cmpfloat(
        get_nearest_height(terrain, 15000 + 5650 * cosf((float)i), 15000 + 5650 * sinf((float)i)),
        <, 0);
    g_assert_cmpfloat(
        get_nearest_height(terrain, 15000 + 6350 * cosf((float)i), 15000 + 6350 * sinf((float)i)),
        >, 0);
  }
}

/* Marks that overlap, lie off the map or have extreme radii, on maps with extreme proportions. */
static void
test_extreme_marks_give_bounded_heights(void) {
  g_autoptr(GRand) rng = g_rand_new_with_seed(5);
  for (int iteration = 0; iteration < (g_test_thorough() ? 60 : 20); iteration++) {
    g_autoptr(MhTerrainSpec) spec =
        test_parse_spec("{'size': %d, 'extent': [1000, %d], 'relief': %d}", 33 + 3 * iteration,
                        iteration % 4 ? 1000 : 1 + iteration, iteration % 5 * 40);
    spec->method = (MhMethod)(iteration % MH_METHOD_COUNT);
    for (int i = 0; i < 10; i++) {
      MhMarkPoint points[3];
      for (int j = 0; j < 3; j++)
        points[j] = (MhMarkPoint){g_rand_int_range(rng, -2, 8) * 200,
                                  g_rand_int_range(rng, -2, 8) * 200, g_rand_int_range(rng, 0, 3)};
      MhMark *mark = mh_mark_new_for_class(
          mh_get_mark_class((MhMarkKind)g_rand_int_range(rng, 0, MH_MARK_KIND_COUNT)), points,
          g_rand_int_range(rng, 1, 4));
      mark->radius = pow(10, g_rand_double_range(rng, -1, 3.5));
      mark->height = g_rand_int_range(rng, -2, 6) * 100;
      mark->is_closed = g_rand_boolean(rng);
      g_ptr_array_add(spec->marks, mark);
    }
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    for (size_t i = 0; i < mh_grid_count_samples(terrain->surface.heights); i++)
      g_assert_cmpfloat(fabsf(terrain->surface.heights->samples[i]), <, 1500);
  }
}

static void
cancel_on_preview(MhTerrain *preview, void *cancellable) {
  g_assert_cmpint(preview->surface.heights->geometry.column_count, ==, 257);
  g_cancellable_cancel(cancellable);
}

static void
test_preview_and_cancel(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{}");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_assert_null(mh_terrain_generate(spec, &(MhGenerateOptions){.cancellable = cancellable,
                                                               .preview_func = cancel_on_preview,
                                                               .user_data = cancellable}));
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/generator/independent-of-thread-count", test_independent_of_thread_count);
  g_test_add_func("/generator/overlapping-marks-independent-of-thread-count",
                  test_overlapping_marks_independent_of_thread_count);
  g_test_add_func("/generator/continuation-equals-direct-result",
                  test_continuation_equals_direct_result);
  g_test_add_func("/generator/fractal-roughness", test_fractal_roughness);
  g_test_add_func("/generator/detail-level-limit", test_detail_level_limit);
  g_test_add_func("/generator/base-shapes", test_base_shapes);
  g_test_add_func("/generator/preview-and-cancel", test_preview_and_cancel);
  g_test_add_func("/marks/closed-outline", test_closed_outline);
  g_test_add_func("/marks/pressure", test_pressure);
  g_test_add_func("/marks/later-mark-overrides", test_later_mark_overrides);
  g_test_add_func("/marks/lakes-of-equal-height-merge", test_lakes_of_equal_height_merge);
  g_test_add_func("/marks/zero-shoreline-noise", test_zero_shoreline_noise);
  g_test_add_func("/marks/extreme-marks-give-bounded-heights",
                  test_extreme_marks_give_bounded_heights);
  return test_run_all();
}
