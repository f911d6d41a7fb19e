/* Terrain from an exemplar. Run with -m thorough for many more seeds. */
#include "base/parallel.h"
#include "project/exemplar-import.h"
#include "raster/filter.h"
#include "raster/resample.h"
#include "support/mark-constraints.h"
#include "support/random-spec.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/generate/method.h"

static MhExemplar *jacksboro;

static guint32
get_seed_count(guint32 quick_count, guint32 thorough_count) {
  return g_test_thorough() ? thorough_count : quick_count;
}

static MhTerrain *
generate_with_exemplar(const MhExemplar *exemplar, MhTerrainSpec *owned_spec) {
  g_autoptr(MhTerrainSpec) spec = owned_spec;
  mh_terrain_spec_set_exemplar(spec, exemplar);
  return mh_terrain_generate(spec, nullptr);
}

/* Returns the mean distance in m between `heights` and a copy after `pass_count` passes of blur. */
static double
measure_detail(const MhGrid *heights, int pass_count) {
  g_autoptr(MhGrid) blurred = mh_grid_copy(heights);
  mh_grid_blur(blurred, pass_count);
  double sum = 0;
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
    sum += fabsf(heights->samples[i] - blurred->samples[i]);
  return sum / (double)mh_grid_count_samples(heights);
}

static void
test_terrain_has_the_spectrum_of_the_exemplar(void) {
  double extent = 384 * jacksboro->heights->geometry.cell_size;
  g_autoptr(MhGrid) expected =
      mh_grid_resample(jacksboro->heights, mh_grid_geometry_from_extent(extent, extent, 257));
  g_autoptr(MhTerrain) previous = nullptr;
  for (guint32 seed = 1; seed <= get_seed_count(2, 20); seed++) {
    g_autoptr(MhTerrain) terrain = generate_with_exemplar(
        jacksboro,
        test_parse_spec("{'extent': [%.0f, %.0f], 'size': 257, 'seed': %u}", extent, extent, seed));
    const MhGrid *heights = terrain->surface.heights;
    for (int pass_count = 1; pass_count <= 64; pass_count *= 4)
      g_assert_cmpfloat_with_epsilon(
          measure_detail(heights, pass_count) / measure_detail(expected, pass_count), 1, 0.3);
    if (previous)
      g_assert_cmpfloat(test_compute_rms_difference(heights, previous->surface.heights), >,
                        0.1 * jacksboro->statistics.relief);
    g_clear_pointer(&previous, mh_terrain_unref);
    previous = g_steal_pointer(&terrain);
  }
}

static void
test_landform_scale_shrinks_the_terrain(void) {
  static const char FORMAT[] = "{'extent': [%d, %d], 'size': 257, 'landform_scale': %g}";
  g_autoptr(MhTerrain) natural =
      generate_with_exemplar(jacksboro, test_parse_spec(FORMAT, 32000, 32000, 1.0));
  g_autoptr(MhTerrain) shrunk =
      generate_with_exemplar(jacksboro, test_parse_spec(FORMAT, 4000, 4000, 0.125));
  for (int pass_count = 1; pass_count <= 16; pass_count *= 16)
    g_assert_cmpfloat_with_epsilon(measure_detail(natural->surface.heights, pass_count) /
                                       measure_detail(shrunk->surface.heights, pass_count),
                                   8, 0.8);
}

/* Level 9 of the smaller map is the exemplar's finest. Level 11 of the larger keeps its parents. */
static void
test_window_equals_whole_level(void) {
  static const int CASES[][2] = {{30000, 6}, {30000, 9}, {120000, 11}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    int level = CASES[i][1];
    g_autoptr(MhTerrainSpec) spec =
        test_parse_spec("{'extent': [%d, 9000], 'landform_scale': 1}", CASES[i][0]);
    mh_terrain_spec_set_exemplar(spec, jacksboro);
    g_autoptr(MhBuildContext) context = mh_build_context_new(spec);
    g_autoptr(MhGrid) coarse = mh_grid_resample(
        jacksboro->heights, mh_build_context_get_level_geometry(context, level - 1));
    MhGridGeometry geometry = mh_build_context_get_level_geometry(context, level);
    g_autoptr(MhGrid) whole =
        mh_synthesise_level(context, coarse, level, mh_grid_geometry_get_full_window(&geometry));
    g_autoptr(GRand) rng = g_rand_new_with_seed((guint32)i);
    for (guint32 n = 0; n < get_seed_count(4, 100); n++) {
      int column = g_rand_int_range(rng, 0, MIN(geometry.column_count - 3, 400));
      int row = g_rand_int_range(rng, 0, geometry.row_count - 3);
      int size = g_rand_int_range(rng, 3, 90);
      MhGridWindow window =
          mh_grid_window_intersect((MhGridWindow){column, row, column + size, row + size},
                                   mh_grid_geometry_get_full_window(&geometry));
      g_autoptr(MhGrid) expected = mh_grid_crop(whole, window);
      g_autoptr(MhGrid) actual = mh_synthesise_level(context, coarse, level, window);
      assert_grids_equal(actual, expected);
    }
  }
}

static void
test_thread_count_changes_nothing(void) {
  int thread_count = mh_parallel_get_thread_count();
  mh_parallel_set_thread_count(1);
  g_autoptr(MhTerrain) serial = generate_with_exemplar(jacksboro, create_random_spec(3));
  mh_parallel_set_thread_count(5);
  g_autoptr(MhTerrain) parallel = generate_with_exemplar(jacksboro, create_random_spec(3));
  mh_parallel_set_thread_count(thread_count);
  assert_grids_equal(serial->surface.heights, parallel->surface.heights);
}

static void
test_marks_keep_their_guarantees(void) {
  for (guint32 seed = 1; seed <= get_seed_count(5, 100); seed++) {
    g_autoptr(MhTerrain) terrain = generate_with_exemplar(jacksboro, create_random_spec(seed));
    g_autofree char *violation = find_violated_constraint(terrain->spec, terrain->surface.heights);
    if (violation)
      test_report_failure("seed %u: %s", seed, violation);
  }
}

static void
test_new_peak_has_local_effect(void) {
  static const char FORMAT[] = "{'size': 513, 'seed': %u, 'marks': [%s]}";
  for (guint32 seed = 1; seed <= get_seed_count(1, 30); seed++) {
    g_autoptr(MhTerrain) before =
        generate_with_exemplar(jacksboro, test_parse_spec(FORMAT, seed, ""));
    g_autoptr(MhTerrain) after = generate_with_exemplar(
        jacksboro,
        test_parse_spec(
            FORMAT, seed,
            "{'kind': 'peak', 'points': [[12000, 14000]], 'radius': 2000, 'height': 1600}"));
    const MhGrid *heights = before->surface.heights;
    int distant_count = 0;
    int changed_count = 0;
    for (int row = 0; row < heights->geometry.row_count; row++)
      for (int column = 0; column < heights->geometry.column_count; column++)
        if (hypotf(mh_grid_geometry_get_x(&heights->geometry, column) - 12000,
                   mh_grid_geometry_get_y(&heights->geometry, row) - 14000) > 3 * 2000) {
          distant_count++;
          changed_count += fabsf(mh_grid_get_row(heights, row)[column] -
                                 mh_grid_get_row(after->surface.heights, row)[column]) >=
                           0.005F * jacksboro->statistics.relief;
        }
    if (changed_count > 0.05 * distant_count)
      test_report_failure("seed %u: %d of %d distant samples changed", seed, changed_count,
                          distant_count);
  }
}

/* Level 11 is procedural on the smallest map, and from the exemplar on the others. */
static void
test_higher_resolution_matches(void) {
  for (int extent = 30000; extent <= 1080000; extent *= 6) {
    g_autoptr(MhTerrain) original = generate_with_exemplar(
        jacksboro, test_parse_spec("{'extent': [%d, %d]}", extent, extent / 8));
    g_autoptr(MhTerrain) exported = mh_terrain_generate_at_resolution(original, 2049, nullptr);
    g_assert_cmpfloat(
        test_compute_rms_difference(original->surface.heights, exported->surface.heights), <,
        0.005 * mh_terrain_spec_get_relief(original->spec));
  }
}

/* Ridges that run north, 12 cells apart, on which pits alternate with summits. */
static float
get_dune_height(float x, float y) {
  return 8 * sinf(x / 19 + 0.8F * sinf(y / 70)) + 2 * sinf(y / 23 + x / 90);
}

static void
test_dunes_follow_the_direction(void) {
  g_auto(MhSurface) dunes = test_create_surface((MhGridGeometry){160, 160, 10}, get_dune_height);
  g_autoptr(MhExemplar) exemplar =
      mh_exemplar_new(dunes.heights, nullptr, MH_NO_SEA_LEVEL, "dunes", nullptr);
  g_assert_true(exemplar->statistics.has_closed_basins);
  g_assert_false(jacksboro->statistics.has_closed_basins);
  g_assert_false(jacksboro->statistics.is_oriented);
  for (int direction = -60; direction <= 30; direction += 90) {
    g_autoptr(MhTerrain) terrain = generate_with_exemplar(
        exemplar,
        test_parse_spec("{'extent': [2560, 2560], 'size': 257, 'direction': %d}", direction + 180));
    MhExemplarStatistics statistics =
        mh_compute_exemplar_statistics(terrain->surface.heights, MH_NO_SEA_LEVEL);
    g_assert_true(statistics.is_oriented);
    g_assert_cmpfloat_with_epsilon(statistics.crest_azimuth * 180 / G_PI, direction, 8);
  }
}

static void
test_detail_is_added_to_a_coarser_dem(void) {
  double extent = 384 * jacksboro->heights->geometry.cell_size;
  g_autoptr(MhGrid) expected =
      mh_grid_resample(jacksboro->heights, mh_grid_geometry_from_extent(extent, extent, 257));
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 257, 'erosion': 0, 'relief': 600}");
  spec->extent_x = spec->extent_y = extent;
  spec->base_dem =
      mh_base_dem_new(mh_grid_resample(expected, mh_grid_geometry_from_extent(extent, extent, 65)));
  g_autoptr(MhTerrain) smooth = generate_with_exemplar(jacksboro, mh_terrain_spec_copy(spec));
  spec->add_detail = true;
  g_autoptr(MhTerrain) detailed = generate_with_exemplar(jacksboro, mh_terrain_spec_copy(spec));
  /* The DEM is a coarse copy of the exemplar, so the synthesis should restore the original. */
  g_assert_cmpfloat(test_compute_rms_difference(expected, detailed->surface.heights), <,
                    0.6 * test_compute_rms_difference(expected, smooth->surface.heights));
}

static void
test_extreme_scales_give_finite_heights(void) {
  static const char *const SETTINGS[] = {
      "'extent': [1, 1]",        "'extent': [50000000, 50000000]",
      "'extent': [30000, 20]",   "'landform_scale': 100",
      "'landform_scale': 0.001", "'relief': 0",
      "'relief': 100000",        "'ground': 'archipelago', 'phases': 6"};
  for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
    g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 129, %s}", SETTINGS[i]);
    spec->exemplar = mh_exemplar_ref(jacksboro);
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    const MhGrid *heights = terrain->surface.heights;
    for (size_t n = 0; n < mh_grid_count_samples(heights); n++)
      g_assert_cmpfloat(fabsf(heights->samples[n]), <=, 3 * mh_terrain_spec_get_relief(spec) + 1);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  jacksboro = mh_exemplar_import_file(SOURCE_DIR "/data/samples/jacksboro.tif", nullptr, nullptr,
                                      nullptr, nullptr);
  g_test_add_func("/exemplar-synthesis/terrain-has-the-spectrum-of-the-exemplar",
                  test_terrain_has_the_spectrum_of_the_exemplar);
  g_test_add_func("/exemplar-synthesis/landform-scale-shrinks-the-terrain",
                  test_landform_scale_shrinks_the_terrain);
  g_test_add_func("/exemplar-synthesis/window-equals-whole-level", test_window_equals_whole_level);
  g_test_add_func("/exemplar-synthesis/thread-count-changes-nothing",
                  test_thread_count_changes_nothing);
  g_test_add_func("/exemplar-synthesis/marks-keep-their-guarantees",
                  test_marks_keep_their_guarantees);
  g_test_add_func("/exemplar-synthesis/new-peak-has-local-effect", test_new_peak_has_local_effect);
  g_test_add_func("/exemplar-synthesis/higher-resolution-matches", test_higher_resolution_matches);
  g_test_add_func("/exemplar-synthesis/dunes-follow-the-direction",
                  test_dunes_follow_the_direction);
  g_test_add_func("/exemplar-synthesis/detail-is-added-to-a-coarser-dem",
                  test_detail_is_added_to_a_coarser_dem);
  g_test_add_func("/exemplar-synthesis/extreme-scales-give-finite-heights",
                  test_extreme_scales_give_finite_heights);
  return test_run_all();
}
