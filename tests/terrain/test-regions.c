/* The guarantees of the region mark. No test depends on particular heights. */
#include "base/parallel.h"
#include "raster/filter.h"
#include "support/mark-constraints.h"
#include "support/random-spec.h"
#include "support/support.h"
#include "terrain/context/region-blend.h"
#include "terrain/context/region.h"
#include "terrain/edit/mark-erase.h"
#include "terrain/edit/mark-fill.h"
#include "terrain/generate/generator.h"
#include "terrain/marks/registry.h"
#include "terrain/model/preset.h"

/* A disc in the middle of the default map, and the keys that complete it. */
#define REGION(keys) "{'kind': 'region', 'points': [[15000, 15000]], 'radius': 8000, " keys "}"

constexpr MhDisc INTERIOR = {15000, 15000, 5500};
constexpr MhDisc WHOLE_MAP = {.radius = MH_UNBOUNDED};

static guint32
get_seed_count(guint32 quick_count, guint32 thorough_count) {
  return g_test_thorough() ? thorough_count : quick_count;
}

#define EXEMPLAR "'exemplar': {'file': '" SOURCE_DIR "/data/samples/jacksboro.tif'}"

static MhTerrainSpec *
load_spec(const char *json) {
  test_write_file("spec.json", json);
  g_autoptr(MhProject) project = test_load_project("spec.json");
  return mh_terrain_spec_ref(project->spec);
}

static MhExemplar *
dup_sample_exemplar(void) {
  static MhTerrainSpec *spec;
  spec = spec ? spec : load_spec("{" EXEMPLAR "}");
  return mh_exemplar_ref(spec->exemplar);
}

static MhMark *
create_random_region(GRand *random, const MhTerrainSpec *spec) {
  double size = MIN(spec->extent_x, spec->extent_y);
  MhMarkPoint centre = {g_rand_double(random) * spec->extent_x,
                        g_rand_double(random) * spec->extent_y, 1};
  MhMarkPoint points[3];
  for (int i = 0; i < 3; i++)
    points[i] = (MhMarkPoint){centre.x + g_rand_double_range(random, -0.15, 0.15) * size,
                              centre.y + g_rand_double_range(random, -0.15, 0.15) * size, 1};
  MhMark *mark = mh_mark_new_for_class(mh_get_mark_class(MH_MARK_REGION), points,
                                       g_rand_int_range(random, 1, 4));
  mark->radius = g_rand_double_range(random, 0.03, 0.15) * size;
  mark->is_closed = g_rand_boolean(random);
  MhRegionParameters *parameters = mark->parameters;
  parameters->feather = g_rand_double(random) * mark->radius;
  int preset_count = 0;
  while (mh_preset_settings->enum_values[preset_count].name)
    preset_count++;
  parameters->preset = g_rand_int_range(random, MH_PRESET_CUSTOM + 1, preset_count);
  if (g_rand_int_range(random, 0, 4) == 0)
    mark->exemplar = dup_sample_exemplar();
  return mark;
}

/* Returns random marks, with three regions at random positions in their order. */
static MhTerrainSpec *
create_spec_with_regions(guint32 seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  MhTerrainSpec *spec = create_random_spec(seed);
  for (int i = 0; i < 3; i++)
    g_ptr_array_insert(spec->marks, g_rand_int_range(random, 0, (int)spec->marks->len + 1),
                       create_random_region(random, spec));
  return spec;
}

static double
get_max_relief(const MhTerrainSpec *spec) {
  g_autoptr(GPtrArray) regions = mh_terrain_spec_list_regions(spec);
  double relief = mh_terrain_spec_get_relief(spec);
  for (guint i = 0; i < regions->len; i++)
    relief = MAX(relief, mh_terrain_spec_get_relief(&((MhRegion *)regions->pdata[i])->spec));
  return relief;
}

/* Over the samples within `disc`. */
static double
compute_slope_percentile(const MhTerrain *terrain, MhDisc disc, double fraction) {
  g_autoptr(MhGrid) slopes = mh_grid_compute_slope(terrain->surface.heights);
  size_t count = 0;
  for (int i = 0; i < (int)mh_grid_count_samples(slopes); i++) {
    MhDisc point = mh_disc_from_index(&slopes->geometry, i, 0);
    if (mh_hypot(point.x - disc.x, point.y - disc.y) < disc.radius)
      slopes->samples[count++] = slopes->samples[i];
  }
  qsort(slopes->samples, count, sizeof(float), mh_compare_floats);
  return slopes->samples[(size_t)(fraction * (double)count)];
}

static double
compute_median_slope(const MhTerrain *terrain, MhDisc disc) {
  return compute_slope_percentile(terrain, disc, 0.5);
}

/* The slopes of `actual` in `disc` are like those of `expected` there or on the whole map. A map
 * has flatter and steeper parts, and the rivers that cross a region move them. */
static void
assert_similar_slopes(const MhTerrain *actual, const MhTerrain *expected, MhDisc disc) {
  double local_slope = compute_median_slope(expected, disc);
  double map_slope = compute_median_slope(expected, WHOLE_MAP);
  g_assert_cmpfloat(compute_median_slope(actual, disc), >, 0.65 * MIN(local_slope, map_slope));
  g_assert_cmpfloat(compute_median_slope(actual, disc), <, 1.5 * MAX(local_slope, map_slope));
}

static void
test_interior_has_the_character_of_a_whole_map(void) {
  static const char *const PAIRS[][2] = {
      {"'preset': 'floodplain'", "'preset': 'alpine'"},
      {"'preset': 'alpine'", "'preset': 'rolling-hills'"},
      {"'method': 'diamond-square'", "'relief': 2500, 'roughness': 0.7"},
      {"'method': 'midpoint'", "'relief': 200"},
  };
  for (int i = 0; i < (int)G_N_ELEMENTS(PAIRS); i++) {
    g_autoptr(MhTerrain) actual = test_generate_terrain(
        "{'size': 257, 'seed': %d, %s, 'marks': [" REGION("%s") "]}", i, PAIRS[i][0], PAIRS[i][1]);
    g_autoptr(MhTerrain) expected =
        test_generate_terrain("{'size': 257, 'seed': %d, %s, %s}", i,
                              i < 2 ? "'method': 'eroded'" : PAIRS[i][0], PAIRS[i][1]);
    assert_similar_slopes(actual, expected, INTERIOR);
  }
}

static void
test_later_region_covers_an_earlier_one(void) {
  g_autoptr(MhTerrain) actual = test_generate_terrain(
      "{'size': 257, 'marks': [{'kind': 'region', 'points': [[15000, 15000]], 'radius': 1200,"
      "'relief': 5000}, " REGION("'preset': 'alpine'") "," REGION("'preset': 'floodplain'") "]}");
  g_autoptr(MhTerrain) covered = test_generate_terrain("{'size': 257, 'preset': 'alpine'}");
  double max_slope = 0.3 * compute_median_slope(covered, INTERIOR);
  g_assert_cmpfloat(compute_median_slope(actual, INTERIOR), <, max_slope);
  g_assert_cmpfloat(compute_median_slope(actual, (MhDisc){15000, 15000, 1500}), <, max_slope);
}

static void
test_climate_changes_no_height(void) {
  g_autoptr(MhTerrain) expected =
      test_generate_terrain("{'size': 257, 'marks': [" REGION("'preset': 'alpine'") "]}");
  g_autoptr(MhTerrain) actual = test_generate_terrain("{'size': 257, 'marks': [" REGION(
      "'preset': 'alpine', 'climate': 'arctic'") "," REGION("'climate': 'arid'") "]}");
  assert_grids_equal(actual->surface.heights, expected->surface.heights);
}

static void
test_marks_keep_their_guarantees(void) {
  for (guint32 seed = 1; seed <= get_seed_count(9, 200); seed++) {
    g_autoptr(MhTerrainSpec) spec = create_spec_with_regions(seed);
    spec->method = seed % 5 ? MH_METHOD_ERODED : (MhMethod)(1 + seed % 2);
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    g_autofree char *violation = find_violated_constraint(spec, terrain->surface.heights);
    if (violation)
      test_report_failure("seed %u: %s", seed, violation);
  }
}

static void
test_new_region_has_local_effect(void) {
  for (guint32 seed = 1; seed <= get_seed_count(4, 60); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(MhTerrainSpec) spec = create_random_spec(seed);
    spec->resolution = 513;
    g_autoptr(MhTerrain) before = mh_terrain_generate(spec, nullptr);
    g_autoptr(MhTerrainSpec) edited = mh_terrain_spec_copy(spec);
    MhMark *mark = create_random_region(random, spec);
    g_ptr_array_add(edited->marks, mark);
    g_autoptr(MhTerrain) after = mh_terrain_generate(edited, nullptr);

    const MhGrid *heights = after->surface.heights;
    g_autoptr(MhGrid) is_distant = mh_grid_new_filled(heights->geometry, 1);
    g_autoptr(MhMarkGeometry) geometry = mh_mark_geometry_new(mark, 0);
    mh_mark_geometry_fill_grid(geometry, is_distant,
                               (float)(2 + mh_region_mark_get_feather(mark) / mark->radius), 0);
    double tolerance = 0.005 * mh_terrain_spec_get_relief(spec);
    double distant_count = 0;
    double changed_count = 0;
    for (size_t i = 0; i < mh_grid_count_samples(heights); i++) {
      distant_count += is_distant->samples[i];
      if (fabsf(heights->samples[i] - before->surface.heights->samples[i]) >= tolerance)
        changed_count += is_distant->samples[i];
    }
    if (changed_count > 0.05 * distant_count)
      test_report_failure("seed %u: %.1f%% of distant samples changed", seed,
                          100 * changed_count / distant_count);
  }
}

/* Even without a feather, the border is no steeper than the mountains themselves. */
static void
test_border_is_no_step(void) {
  static const char *const PRESETS[] = {"alpine", "floodplain"};
  for (guint32 seed = 1; seed <= get_seed_count(2, 20); seed++) {
    g_autoptr(MhTerrain) mountains =
        test_generate_terrain("{'size': 257, 'seed': %u, 'preset': 'alpine'}", seed);
    g_autoptr(MhTerrain) mixed = test_generate_terrain(
        "{'size': 257, 'seed': %u, 'preset': '%s', 'marks': [{'kind': 'region', 'closed': true,"
        "'points': [[8000, 8000], [22000, 8000], [22000, 22000], [8000, 22000]], 'radius': 200,"
        "'feather': 0, 'preset': '%s'}]}",
        seed, PRESETS[seed % 2], PRESETS[1 - seed % 2]);
    double ratio = compute_slope_percentile(mixed, WHOLE_MAP, 0.999) /
                   compute_slope_percentile(mountains, WHOLE_MAP, 0.999);
    if (ratio >= 1.25)
      test_report_failure("seed %u: the steepest slopes are %.2f times those of the mountains",
                          seed, ratio);
  }
}

static void
test_outline_is_not_that_of_the_brush(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'extent': [60000, 60000], 'marks': [{'kind': 'region', 'radius': 4000,"
      "'points': [[5000, 30000], [55000, 30000]], 'feather': 3000, 'relief': 10}]}");
  g_autoptr(MhRegion) region = mh_region_new(spec, spec->marks->pdata[0]);
  MhRange edge_distances = {MH_UNBOUNDED, 0};
  for (int x = 5000; x <= 55000; x += 500) {
    g_assert_cmpfloat(mh_region_sample_weight(region, (float)x, 30000 + 2500), ==, 1);
    g_assert_cmpfloat(mh_region_sample_weight(region, (float)x, 30000 + 11000), ==, 0);
    float distance = 0;
    while (mh_region_sample_weight(region, (float)x, 30000 + distance) > 0.5F)
      distance += 50;
    edge_distances = mh_range_union(edge_distances, (MhRange){distance, distance});
  }
  g_assert_cmpfloat(edge_distances.max - edge_distances.min, >, 1500);
}

static bool
is_pit(const MhGrid *heights, int column, int row) {
  for (int y = row - 1; y <= row + 1; y++)
    for (int x = column - 1; x <= column + 1; x++)
      if ((x != column || y != row) &&
          mh_grid_get_row(heights, y)[x] <= mh_grid_get_row(heights, row)[column])
        return false;
  return true;
}

static void
test_rivers_cross_the_border(void) {
  for (guint32 seed = 1; seed <= get_seed_count(2, 20); seed++) {
    g_autoptr(MhTerrain) terrain =
        test_generate_terrain("{'size': 257, 'seed': %u, 'marks': [" REGION("'preset': '%s'") "]}",
                              seed, seed % 2 ? "alpine" : "floodplain");
    const MhSurface *surface = &terrain->surface;
    const MhGridGeometry *geometry = &surface->heights->geometry;
    g_autoptr(MhRegion) region = mh_region_new(terrain->spec, terrain->spec->marks->pdata[0]);
    g_autoptr(MhGrid) weights = mh_region_rasterise_weight(region, geometry);
    int crossing_count = 0;
    for (int row = 1; row < geometry->row_count - 1; row++)
      for (int i = 1; i < geometry->column_count - 1; i++) {
        g_assert_false(is_pit(surface->heights, i, row) &&
                       mh_grid_get_row(surface->heights, row)[i] > 1);
        crossing_count += fabsf(mh_grid_get_row(weights, row)[i] - 0.5F) < 0.1F &&
                          mh_grid_get_row(surface->river_coverage, row)[i] > 0;
      }
    g_assert_cmpint(crossing_count, >, 5);
  }
}

static void
test_coast_stays(void) {
  for (int seed = 1; seed <= 3; seed++) {
    g_autoptr(MhTerrain) before =
        test_generate_terrain("{'size': 129, 'seed': %d, 'ground': 'island'}", seed);
    g_autoptr(MhTerrain) after = test_generate_terrain(
        "{'size': 129, 'seed': %d, 'ground': 'island', 'marks': [{'kind': 'region',"
        "'points': [[15000, 15000]], 'radius': 30000, 'relief': %d}]}",
        seed, seed % 2 ? 100 : 2500);
    size_t sample_count = mh_grid_count_samples(after->surface.heights);
    size_t changed_count = 0;
    for (size_t i = 0; i < sample_count; i++)
      changed_count +=
          (before->surface.heights->samples[i] < 0) != (after->surface.heights->samples[i] < 0);
    g_assert_cmpuint(changed_count, <, sample_count / 15);
  }
}

static void
test_volcano_has_a_cone(void) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'size': 129, 'relief': 50, 'marks': [" REGION("'preset': 'volcanic-island'") "]}");
  const MhGrid *heights = terrain->surface.heights;
  float summit_height = mh_grid_compute_range(heights).max;
  g_assert_cmpfloat(summit_height, >, 800);
  for (int i = 0; i < (int)mh_grid_count_samples(heights); i++) {
    MhDisc point = mh_disc_from_index(&heights->geometry, i, 0);
    if (heights->samples[i] > 0.7F * summit_height)
      g_assert_cmpfloat(mh_hypot(point.x - INTERIOR.x, point.y - INTERIOR.y), <, INTERIOR.radius);
  }
}

static void
test_higher_resolution_matches(void) {
  for (guint32 seed = 1; seed <= get_seed_count(3, 30); seed++) {
    g_autoptr(MhTerrainSpec) spec = create_spec_with_regions(seed);
    /* On a continent, the next level of an exemplar adds whole valleys, with or without regions. */
    if (mh_terrain_spec_get_max_extent(spec) > 200000)
      continue;
    spec->resolution = 1025;
    g_autoptr(MhTerrain) original = mh_terrain_generate(spec, nullptr);
    g_autoptr(MhTerrain) exported = mh_terrain_generate_at_resolution(original, 2049, nullptr);
    g_assert_cmpfloat(
        test_compute_rms_difference(original->surface.heights, exported->surface.heights), <,
        0.005 * get_max_relief(spec));
  }
}

static void
test_independent_of_threads_and_cache(void) {
  int thread_count = mh_parallel_get_thread_count();
  for (guint32 seed = 1; seed <= get_seed_count(2, 30); seed++) {
    g_autoptr(MhTerrainSpec) spec = create_spec_with_regions(seed);
    mh_parallel_set_thread_count(1);
    g_autoptr(MhTerrain) serial = mh_terrain_generate(spec, nullptr);
    mh_parallel_set_thread_count(5);
    g_autoptr(MhLevelCache) cache = mh_level_cache_new();
    g_autoptr(MhTerrainSpec) earlier_spec = mh_terrain_spec_copy(spec);
    g_ptr_array_set_size(earlier_spec->marks, (int)spec->marks->len / 2);
    mh_terrain_unref(mh_terrain_generate(earlier_spec, &(MhGenerateOptions){.level_cache = cache}));
    g_autoptr(MhTerrain) parallel =
        mh_terrain_generate(spec, &(MhGenerateOptions){.level_cache = cache});
    assert_grids_equal(serial->surface.heights, parallel->surface.heights);
  }
  mh_parallel_set_thread_count(thread_count);
}

static void
test_extreme_regions_give_bounded_heights(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint32 i = 0; i < get_seed_count(12, 100); i++) {
    g_autoptr(MhTerrainSpec) spec = test_parse_spec(
        "{'size': 33, 'extent': [1000, %d], 'relief': %u}", i % 4 ? 1000 : 3, i % 5 * 40);
    spec->method = (MhMethod)(i % MH_METHOD_COUNT);
    for (int j = 0; j < 3; j++) {
      MhMark *mark = create_random_region(random, spec);
      mark->points[0].x *= g_rand_int_range(random, -3, 4);
      mark->points[0].pressure = g_rand_int_range(random, 0, 3);
      mark->radius = pow(10, g_rand_int_range(random, -3, 8));
      ((MhRegionParameters *)mark->parameters)->feather = pow(10, g_rand_int_range(random, -3, 8));
      g_ptr_array_add(spec->marks, mark);
    }
    g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
    for (size_t j = 0; j < mh_grid_count_samples(terrain->surface.heights); j++)
      g_assert_cmpfloat(fabsf(terrain->surface.heights->samples[j]), <, 3000);
  }
}

static void
test_region_replaces_part_of_a_dem(void) {
  test_check_command("molehill-cli import '%s/data/samples/jacksboro.tif' dem.molehill --size 257",
                     SOURCE_DIR);
  g_autoptr(MhProject) project = test_load_project("dem.molehill");
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(project->spec);
  MhDisc disc = {(float)spec->extent_x / 3, (float)spec->extent_y / 2, (float)spec->extent_x / 8};
  g_autoptr(MhTerrainSpec) source = test_parse_spec(
      "{'marks': [{'kind': 'region', 'points': [[%.0f, %.0f]], 'radius': %.0f, 'preset': 'floodplain'}]}",
      disc.x, disc.y, 1.3 * disc.radius);
  g_ptr_array_add(spec->marks, mh_mark_ref(source->marks->pdata[0]));
  g_autoptr(MhTerrain) terrain = mh_terrain_generate(spec, nullptr);
  g_assert_cmpfloat(compute_median_slope(terrain, disc), <,
                    0.4 * compute_median_slope(project->terrain, disc));
  for (int row = 0; row < terrain->surface.heights->geometry.row_count; row++) {
    int column = terrain->surface.heights->geometry.column_count * 9 / 10;
    g_assert_cmpfloat_with_epsilon(mh_grid_get_row(terrain->surface.heights, row)[column],
                                   mh_grid_get_row(project->terrain->surface.heights, row)[column],
                                   0.01);
  }
}

static void
test_exemplar_gives_a_region_its_character(void) {
  g_autoptr(MhTerrainSpec) whole_spec = load_spec("{'size': 257, " EXEMPLAR "}");
  g_autoptr(MhTerrainSpec) spec =
      load_spec("{'size': 257, 'preset': 'floodplain', 'marks': [" REGION(EXEMPLAR) "]}");
  g_autoptr(MhTerrain) expected = mh_terrain_generate(whole_spec, nullptr);
  g_autoptr(MhTerrain) actual = mh_terrain_generate(spec, nullptr);
  assert_similar_slopes(actual, expected, INTERIOR);

  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  g_autoptr(GBytes) zip = mh_project_encode(project, nullptr, nullptr);
  g_autoptr(MhProject) loaded = mh_project_decode(zip, nullptr, nullptr);
  g_autoptr(MhTerrain) regenerated = mh_terrain_generate(loaded->spec, nullptr);
  assert_grids_equal(regenerated->surface.heights, actual->surface.heights);
}

static float
get_roughness(const MhTerrainSpec *spec) {
  return (float)spec->roughness;
}

static float
sample_roughness(const MhTerrainSpec *spec, float x, float y) {
  g_autoptr(MhBuildContext) context = mh_build_context_new(spec);
  MhGridGeometry geometry = {
      .column_count = 2, .row_count = 2, .cell_size = 1, .origin_x = x, .origin_y = y};
  g_autoptr(MhGrid) values = mh_rasterise_spec_value(context, &geometry, get_roughness);
  float value = mh_sample_spec_value(context, x, y, get_roughness);
  g_assert_cmpfloat_with_epsilon(values ? values->samples[0] : spec->roughness, value, 1e-6);
  return value;
}

static void
test_eraser_and_fill(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'marks': [{'kind': 'region', 'points': [[15000, 15000]], 'radius': 30000, 'roughness': 0},"
      "{'kind': 'region', 'radius': 1000, 'roughness': 1, 'points': [[5000, 5000], [25000, 5000],"
      "[25000, 25000], [5000, 25000], [5000, 5000]]}]}");
  g_assert_cmpfloat(sample_roughness(spec, 15000, 15000), ==, 0);
  mh_terrain_spec_add_mark(spec, mh_terrain_spec_create_fill_mark(spec, 15000, 15000));
  g_assert_cmpfloat(sample_roughness(spec, 15000, 15000), ==, 1);

  g_autoptr(MhMark) eraser = mh_mark_new_for_class(nullptr, &(MhMarkPoint){15000, 15000, 1}, 1);
  eraser->radius = 2000;
  mh_terrain_spec_erase_marks(spec, eraser);
  g_assert_cmpfloat(sample_roughness(spec, 16000, 15000), ==, 0.5);
  g_assert_cmpfloat(sample_roughness(spec, 21000, 15000), ==, 1);
}

static void
test_region_does_not_bound_the_fill_of_a_sea(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'marks': [{'kind': 'sea', 'radius': 800, 'points': [[9000, 9000], [21000, 9000],"
      "[15000, 22000], [9000, 9000]]}, " REGION("'preset': 'dunes'") "]}");
  g_autoptr(MhMark) fill = mh_terrain_spec_create_fill_mark(spec, 15000, 14000);
  g_assert_true(fill->mark_class->is_sea);
}

static void
test_settings_are_saved_and_inherited(void) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'relief': 700, 'erosion': 0.2, 'marks': [" REGION("'relief': 'auto', 'feather': 300") "," REGION(
          "'preset': 'dunes', 'direction': 95") "," REGION("'climate': 'arctic'") "]}");
  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  g_autoptr(GBytes) zip = mh_project_encode(project, nullptr, nullptr);
  g_autoptr(MhProject) loaded = mh_project_decode(zip, nullptr, nullptr);
  g_autoptr(GPtrArray) list = mh_terrain_spec_list_regions(loaded->spec);
  const MhRegion *const *regions = (const MhRegion *const *)list->pdata;
  g_assert_true(isnan(regions[0]->spec.relief) && !regions[0]->sets_climate);
  g_assert_cmpfloat(regions[0]->spec.erosion, ==, 0.2);
  g_assert_cmpfloat(mh_region_mark_get_feather(regions[0]->mark), ==, 300);
  g_assert_cmpfloat(regions[1]->spec.dunes, >, 0);
  g_assert_cmpfloat(regions[1]->spec.direction, ==, 95);
  g_assert_cmpint(regions[1]->climate, ==, MH_CLIMATE_ARID);
  g_assert_false(regions[2]->sets_terrain);
  g_assert_cmpint(regions[2]->climate, ==, MH_CLIMATE_ARCTIC);
}

static void
test_invalid_settings_are_rejected(void) {
  static const char *const CASES[][2] = {
      {"'sea_level': 5", "mark 1: sea_level applies to the whole map"},
      {"'ground': 'island'", "ground applies to the whole map"},
      {"'erosion': 2", "erosion must be a number from 0 to 1"},
      {"'feather': -1", "feather must be"},
      {"'climate': 'wet'", "climate must be one of temperate"},
      {"'preset': 'moon'", "preset must be one of"},
      {"'relif': 5", "no setting called “relif”"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GBytes) json = test_format_json("{'marks': [" REGION("%s") "]}", CASES[i][0]);
    g_autoptr(GError) error = nullptr;
    g_assert_null(mh_project_parse(json, nullptr, &error));
    assert_contains(error->message, CASES[i][1]);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/regions/interior-has-the-character-of-a-whole-map",
                  test_interior_has_the_character_of_a_whole_map);
  g_test_add_func("/regions/later-region-covers-an-earlier-one",
                  test_later_region_covers_an_earlier_one);
  g_test_add_func("/regions/climate-changes-no-height", test_climate_changes_no_height);
  g_test_add_func("/regions/marks-keep-their-guarantees", test_marks_keep_their_guarantees);
  g_test_add_func("/regions/new-region-has-local-effect", test_new_region_has_local_effect);
  g_test_add_func("/regions/border-is-no-step", test_border_is_no_step);
  g_test_add_func("/regions/outline-is-not-that-of-the-brush",
                  test_outline_is_not_that_of_the_brush);
  g_test_add_func("/regions/rivers-cross-the-border", test_rivers_cross_the_border);
  g_test_add_func("/regions/coast-stays", test_coast_stays);
  g_test_add_func("/regions/volcano-has-a-cone", test_volcano_has_a_cone);
  g_test_add_func("/regions/higher-resolution-matches", test_higher_resolution_matches);
  g_test_add_func("/regions/independent-of-threads-and-cache",
                  test_independent_of_threads_and_cache);
  g_test_add_func("/regions/extreme-regions-give-bounded-heights",
                  test_extreme_regions_give_bounded_heights);
  g_test_add_func("/regions/region-replaces-part-of-a-dem", test_region_replaces_part_of_a_dem);
  g_test_add_func("/regions/exemplar-gives-a-region-its-character",
                  test_exemplar_gives_a_region_its_character);
  g_test_add_func("/regions/eraser-and-fill", test_eraser_and_fill);
  g_test_add_func("/regions/region-does-not-bound-the-fill-of-a-sea",
                  test_region_does_not_bound_the_fill_of_a_sea);
  g_test_add_func("/regions/settings-are-saved-and-inherited",
                  test_settings_are_saved_and_inherited);
  g_test_add_func("/regions/invalid-settings-are-rejected", test_invalid_settings_are_rejected);
  return test_run_all();
}
