/* Tests of the eroded method. Run with -m thorough for many more seeds. */
#include "raster/filter.h"
#include "support/mark-constraints.h"
#include "support/random-spec.h"
#include "support/support.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/registry.h"
#include "terrain/model/preset.h"

static guint32
get_seed_count(guint32 quick_count, guint32 thorough_count) {
  return g_test_thorough() ? thorough_count : quick_count;
}

static MhTerrainSpec *
copy_with_mark(const MhTerrainSpec *spec, MhMarkKind kind, MhMarkPoint point, double radius,
               double height) {
  MhTerrainSpec *copy = mh_terrain_spec_copy(spec);
  MhMark *mark = mh_mark_new_for_class(mh_get_mark_class(kind), &point, 1);
  mark->radius = radius;
  mark->height = height;
  g_ptr_array_add(copy->marks, mark);
  return copy;
}

/* Returns the fraction of the land beyond `min_distance_radii` of `mark` whose height has changed
 * by at least 0.5% of the relief. */
static double
compute_changed_fraction(const MhTerrain *before, const MhTerrain *after, const MhMark *mark,
                         double min_distance_radii) {
  const MhGrid *heights = before->surface.heights;
  int distant_count = 0;
  int changed_count = 0;
  for (int i = 0; i < (int)mh_grid_count_samples(heights); i++) {
    double distance =
        hypot(mh_grid_geometry_get_x(&heights->geometry, i % heights->geometry.column_count) -
                  mark->points[0].x,
              mh_grid_geometry_get_y(&heights->geometry, i / heights->geometry.column_count) -
                  mark->points[0].y);
    if (distance > min_distance_radii * mark->radius && heights->samples[i] > 0) {
      distant_count++;
      changed_count += fabsf(heights->samples[i] - after->surface.heights->samples[i]) >=
                       0.005 * mh_terrain_spec_get_relief(before->spec);
    }
  }
  return (double)changed_count / MAX(distant_count, 1);
}

static void
test_new_peak_has_local_effect(void) {
  for (guint32 seed = 1; seed <= get_seed_count(4, 200); seed++) {
    g_autoptr(GRand) rng = g_rand_new_with_seed(seed);
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    spec->resolution = 1025;
    g_autoptr(MhTerrain) before = mh_terrain_generate(spec, nullptr);
    MhMarkPoint point = {g_rand_double_range(rng, 0.1, 0.9) * spec->extent_x,
                         g_rand_double_range(rng, 0.1, 0.9) * spec->extent_y, 1};
    double radius = g_rand_double_range(rng, 0.03, 0.12) * MIN(spec->extent_x, spec->extent_y);
    double terrain_height =
        mh_max(mh_grid_sample_at_world(before->surface.heights, (float)point.x, (float)point.y), 0);
    double relief = mh_terrain_spec_get_relief(spec);
    g_autoptr(MhTerrainSpec) edited =
        copy_with_mark(spec, MH_MARK_PEAK, point, radius,
                       terrain_height + g_rand_double_range(rng, 0.8, 2.5) * relief);
    g_autoptr(MhTerrain) after = mh_terrain_generate(edited, nullptr);
    double changed_fraction =
        compute_changed_fraction(before, after, edited->marks->pdata[edited->marks->len - 1], 3);
    if (changed_fraction > 0.05)
      test_report_failure("seed %u: %.1f%% of distant land changed", seed, 100 * changed_fraction);
  }
}

/* Moving or removing a northern mark, or adding a lake, does not change terrain south of the
 * divide. */
static void
test_other_basins_are_unchanged(void) {
  static const char spec_format[] =
      "{'size': 513, 'seed': %u, 'marks': [%s"
      "{'kind': 'peak', 'points': [[1000, 17000], [29000, 16000]], 'radius': 2500, 'height': 2200},"
      "{'kind': 'lake', 'points': [[9000, 25000]], 'radius': 900, 'height': 300},"
      "{'kind': 'valley', 'points': [[20000, 21000], [21000, 30000]], 'radius': 900}]}";
  static const char *const north_marks[] = {
      "{'kind': 'peak', 'points': [[8000, 6000]], 'radius': 2500, 'height': 1900},",
      "{'kind': 'peak', 'points': [[11000, 5000]], 'radius': 2500, 'height': 1900},",
      "",
      "{'kind': 'peak', 'points': [[8000, 6000]], 'radius': 2500, 'height': 1900}, {'kind': 'lake', 'points': [[20000, 5000]], 'radius': 1200, 'height': 350},",
  };
  for (guint32 seed = 1; seed <= get_seed_count(2, 40); seed++) {
    g_autoptr(MhTerrain) before = test_generate_terrain(spec_format, seed, north_marks[0]);
    MhGridWindow south =
        mh_grid_geometry_get_window(&before->surface.heights->geometry, 0, 19000, 30000, 30000);
    g_autoptr(MhGrid) south_before = mh_grid_crop(before->surface.heights, south);
    for (size_t i = 1; i < G_N_ELEMENTS(north_marks); i++) {
      g_autoptr(MhTerrain) after = test_generate_terrain(spec_format, seed, north_marks[i]);
      g_autoptr(MhGrid) south_after = mh_grid_crop(after->surface.heights, south);
      g_assert_cmpfloat(test_compute_rms_difference(south_before, south_after), <, 0.005 * 900);
    }
  }
}

static void
test_higher_resolution_matches(void) {
  for (guint32 seed = 1; seed <= get_seed_count(2, 120); seed++) {
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    spec->resolution = 1025;
    mh_preset_apply(seed % 2 ? MH_PRESET_CUSTOM : (int)seed / 2 % 13, spec);
    g_autoptr(MhTerrain) original = mh_terrain_generate(spec, nullptr);
    g_autoptr(MhTerrain) exported = mh_terrain_generate_at_resolution(original, 2049, nullptr);
    double difference =
        test_compute_rms_difference(original->surface.heights, exported->surface.heights) /
        mh_terrain_spec_get_relief(spec);
    if (difference >= 0.005)
      test_report_failure("seed %u, %g m wide: the rms difference is %.2f%% of the relief", seed,
                          spec->extent_x, 100 * difference);
  }
}

static float
get_top_height(const MhSurface *surface, int column, int row) {
  return mh_max(mh_grid_get_row(surface->heights, row)[column],
                mh_surface_sample_water_at_cell(surface, (float)column, (float)row));
}

/* Flood fill from the sea and the boundary that never descends. Returns a mask of the cells
 * reached. */
static guint8 *
find_drained_cells(const MhSurface *surface) {
  const MhGridGeometry *geometry = &surface->heights->geometry;
  guint8 *drained = g_malloc0(mh_grid_geometry_count_samples(geometry));
  g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
  for (int i = 0; i < (int)mh_grid_geometry_count_samples(geometry); i++) {
    drained[i] = surface->heights->samples[i] < 0 ||
                 i % geometry->column_count % (geometry->column_count - 1) == 0 ||
                 i / geometry->column_count % (geometry->row_count - 1) == 0;
    if (drained[i])
      g_array_append_val(queue, i);
  }
  for (guint n = 0; n < queue->len; n++)
    for (int step = 0; step < 9; step++) {
      int from = g_array_index(queue, int, n);
      int column =
          CLAMP(from % geometry->column_count + step % 3 - 1, 0, geometry->column_count - 1);
      int row = CLAMP(from / geometry->column_count + step / 3 - 1, 0, geometry->row_count - 1);
      int to = row * geometry->column_count + column;
      /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the column and row are clamped. */
      if (!drained[to] && get_top_height(surface, column, row) >=
                              get_top_height(surface, from % geometry->column_count,
                                             from / geometry->column_count)) {
        drained[to] = true;
        g_array_append_val(queue, to);
      }
    }
  return drained;
}

/* Every river and lake cell has a non-ascending path to the sea or the boundary. */
static void
test_rivers_and_lakes_drain(void) {
  int total_water_cell_count = 0;
  for (guint32 seed = 1; seed <= get_seed_count(8, 300); seed++) {
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    const MhSurface *surface = &terrain->surface;
    g_autofree guint8 *drained = find_drained_cells(surface);
    int water_cell_count = 0;
    int undrained_count = 0;
    for (size_t i = 0; i < mh_grid_count_samples(surface->heights); i++)
      if (surface->river_coverage->samples[i] > 0.1F ||
          (surface->lake_levels &&
           surface->lake_levels->samples[i] > surface->heights->samples[i])) {
        water_cell_count++;
        undrained_count += !drained[i];
      }
    if (undrained_count > 0)
      test_report_failure("seed %u: %d of %d water cells do not drain", seed, undrained_count,
                          water_cell_count);
    total_water_cell_count += water_cell_count;
  }
  g_assert_cmpint(total_water_cell_count, >, 0);
}

static double
sum_samples(const MhGrid *grid) {
  double sum = 0;
  for (size_t i = 0; i < mh_grid_count_samples(grid); i++)
    sum += grid->samples[i];
  return sum;
}

static void
test_river_widens_downstream(void) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'size': 513, 'extent': [12000, 30000], 'marks': [{'kind': 'sea', 'points': [[0, 30000], [12000, 30000]], 'radius': 2000}, {'kind': 'valley', 'points': [[6000, 1000], [6000, 29000]], 'radius': 1500}]}");
  const MhGrid *rivers = terrain->surface.river_coverage;
  g_autoptr(MhGrid) upper =
      mh_grid_crop(rivers, mh_grid_geometry_get_window(&rivers->geometry, 5000, 3000, 7000, 8000));
  g_autoptr(MhGrid) lower = mh_grid_crop(
      rivers, mh_grid_geometry_get_window(&rivers->geometry, 5000, 20000, 7000, 25000));
  g_assert_cmpfloat(sum_samples(upper), >, 0);
  g_assert_cmpfloat(sum_samples(lower), >, 1.5 * sum_samples(upper));
}

/* Returns the fraction of the central square of the map that is steeper than `slope`, in m/m. */
static double
compute_steep_fraction(const char *settings, float slope) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain("{'size': 513, 'seed': 3, %s}", settings);
  g_autoptr(MhGrid) centre =
      mh_grid_crop(terrain->surface.heights, (MhGridWindow){128, 128, 384, 384});
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(centre);
  for (size_t i = 0; i < mh_grid_count_samples(centre); i++)
    slopes->samples[i] = slopes->samples[i] > slope ? 1.0F : 0;
  return sum_samples(slopes) / (double)mh_grid_count_samples(centre);
}

static void
test_settings_change_slopes(void) {
  static const char mark_format[] =
      "'marks': [{'kind': 'roughness', 'points': [[15000, 15000]], 'radius': 12000, 'amount': %d}]";
  g_autofree char *smoothed = g_strdup_printf(mark_format, 0);
  g_autofree char *roughened = g_strdup_printf(mark_format, 1);
  double default_fraction = compute_steep_fraction("'erosion': 0.75", 0.4F);
  g_assert_cmpfloat(compute_steep_fraction("'erosion': 0", 0.4F), <, default_fraction / 4);
  g_assert_cmpfloat(compute_steep_fraction("'roughness': 0.1", 0.4F), <, default_fraction / 2);
  g_assert_cmpfloat(compute_steep_fraction("'roughness': 0.9", 0.4F), >, 1.3 * default_fraction);
  g_assert_cmpfloat(compute_steep_fraction(smoothed, 0.4F), <, default_fraction / 4);
  g_assert_cmpfloat(compute_steep_fraction(roughened, 0.4F), >, 1.3 * default_fraction);
  g_assert_cmpfloat(1 - compute_steep_fraction("'sediment': 1", 0.06F), >,
                    2 * (1 - compute_steep_fraction("'sediment': 0", 0.06F)));
  g_assert_cmpfloat(compute_steep_fraction("'strata': 1", 1), >,
                    1.5 * compute_steep_fraction("'strata': 0", 1));
  g_assert_cmpfloat(1 - compute_steep_fraction("'strata': 1", 0.1F), >,
                    1.5 * (1 - compute_steep_fraction("'strata': 0", 0.1F)));
}

static void
test_glaciers_form_fjords(void) {
  double sea_counts[2] = {};
  for (int glaciers = 0; glaciers < 2; glaciers++) {
    g_autoptr(MhTerrain) terrain =
        test_generate_terrain("{'size': 257, 'preset': 'fjords', 'glaciers': %d}", glaciers);
    for (size_t i = 0; i < mh_grid_count_samples(terrain->surface.heights); i++)
      sea_counts[glaciers] += terrain->surface.heights->samples[i] < 0;
  }
  g_assert_cmpfloat(sea_counts[1], >, 1.1 * sea_counts[0]);
}

static void
test_presets_satisfy_constraints(void) {
  for (guint32 seed = 1; seed <= get_seed_count(12, 300); seed++) {
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    int preset = MH_PRESET_CUSTOM + 1 + (int)seed % 12;
    mh_preset_apply(preset, spec);
    g_assert_cmpint(mh_preset_find_matching(spec), ==, preset);
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    g_autofree char *violation = find_violated_constraint(spec, terrain->surface.heights);
    if (violation)
      test_report_failure("seed %u: %s", seed, violation);
  }
}

static void
test_cache_does_not_change_result(void) {
  g_autoptr(MhLevelCache) cache = mh_level_cache_new();
  g_autoptr(MhTerrainSpec) spec = create_random_spec(3);
  spec->resolution = 257;
  for (guint edit = 0; edit < 6; edit++) {
    g_autoptr(MhTerrainSpec) edited = copy_with_mark(
        spec, (MhMarkKind)edit, (MhMarkPoint){0.3 * spec->extent_x, 0.4 * spec->extent_y, 1},
        0.06 * spec->extent_x, 20);
    if (edit % 3 == 2)
      g_ptr_array_remove_index(edited->marks, edit / 2);
    edited->seed += edit == 4;
    g_autoptr(MhTerrain) cached =
        mh_terrain_generate(edited, &(MhGenerateOptions){.level_cache = cache});
    g_autoptr(MhTerrain) uncached = mh_terrain_generate(edited, nullptr);
    assert_grids_equal(cached->surface.heights, uncached->surface.heights);
  }
}

static void
store_preview(MhTerrain *preview, void *previews) {
  g_ptr_array_add(previews, mh_terrain_ref(preview));
}

static void
test_previews_retain_unchanged_terrain(void) {
  g_autoptr(MhTerrain) before = test_generate_terrain("{'seed': 5}");
  g_autoptr(MhTerrainSpec) edited =
      copy_with_mark(before->spec, MH_MARK_PEAK, (MhMarkPoint){9000, 9000, 1}, 3000, 2400);
  g_autoptr(GPtrArray) previews = g_ptr_array_new_with_free_func((GDestroyNotify)mh_terrain_unref);
  g_autoptr(MhTerrain) after =
      mh_terrain_generate(edited, &(MhGenerateOptions){.preview_func = store_preview,
                                                       .user_data = previews,
                                                       .previous_terrain = before});
  g_assert_cmpuint(previews->len, ==, 2);
  for (guint i = 0; i < previews->len; i++) {
    const MhTerrain *preview = previews->pdata[i];
    g_assert_cmpfloat(compute_changed_fraction(before, preview, edited->marks->pdata[0], 2.5), ==,
                      0);
    g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(preview->surface.heights, 9000, 9000),
                                   2400, 100);
    g_assert_cmpfloat(test_compute_rms_difference(preview->surface.heights, after->surface.heights),
                      <, 0.05 * 900);
  }
}

static void
test_conflicts_are_reported(void) {
  static const char spec_format[] = "{'size': 385, 'marks': [%s, %s]}";
  static const char peak[] =
      "{'kind': 'peak', 'points': [[15000, 15000]], 'radius': 3000, 'height': 2000}";
  static const char valley[] =
      "{'kind': 'valley', 'points': [[15000, 4000], [15200, 26000]], 'radius': 1000}";
  static const char lake[] =
      "{'kind': 'lake', 'points': [[4000, 4000]], 'radius': 1000, 'height': 200}";
  static const struct {
    const char *first, *second;
    guint conflict_count;
  } cases[] = {{peak, valley, 1}, {valley, peak, 1}, {peak, lake, 0}, {peak, peak, 0}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MhTerrain) terrain =
        test_generate_terrain(spec_format, cases[i].first, cases[i].second);
    g_autoptr(GArray) conflicts = mh_terrain_spec_find_conflicts(terrain->spec);
    g_assert_cmpuint(conflicts->len, ==, cases[i].conflict_count);
    g_autoptr(MhTerrainSpec) reduced_spec = mh_terrain_spec_copy(terrain->spec);
    if (conflicts->len > 0)
      g_ptr_array_remove_index(reduced_spec->marks,
                               (guint)g_array_index(conflicts, MhConflict, 0).overridden_index);
    g_autofree char *violation = find_violated_constraint(reduced_spec, terrain->surface.heights);
    g_assert_cmpstr(violation, ==, nullptr);
  }
}

static void
test_realism(void) {
  g_autofree char *checker = test_find_shared_file("tools/realism");
  test_write_file("default.json", "{}");
  for (guint32 seed = 1; checker && seed <= get_seed_count(2, 40); seed++) {
    test_check_command("molehill-cli export default.json default.tif --seed %u --ground %s", seed,
                       seed % 2 ? "inland" : "coast");
    test_check_command("'%s' --check default.tif", checker);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/eroded-method/new-peak-has-local-effect", test_new_peak_has_local_effect);
  g_test_add_func("/eroded-method/other-basins-are-unchanged", test_other_basins_are_unchanged);
  g_test_add_func("/eroded-method/higher-resolution-matches", test_higher_resolution_matches);
  g_test_add_func("/eroded-method/rivers-and-lakes-drain", test_rivers_and_lakes_drain);
  g_test_add_func("/eroded-method/river-widens-downstream", test_river_widens_downstream);
  g_test_add_func("/eroded-method/settings-change-slopes", test_settings_change_slopes);
  g_test_add_func("/eroded-method/glaciers-form-fjords", test_glaciers_form_fjords);
  g_test_add_func("/eroded-method/presets-satisfy-constraints", test_presets_satisfy_constraints);
  g_test_add_func("/eroded-method/cache-does-not-change-result", test_cache_does_not_change_result);
  g_test_add_func("/eroded-method/previews-retain-unchanged-terrain",
                  test_previews_retain_unchanged_terrain);
  g_test_add_func("/eroded-method/conflicts-are-reported", test_conflicts_are_reported);
  g_test_add_func("/eroded-method/realism", test_realism);
  return test_run_all();
}
