/* Times the generator and comparable libraries in one run. docs/performance.md has the method.
 *
 * Usage: bench [FASTSCAPELIB_PYTHON [RICHDEM_PYTHON]]
 * Each argument is the absolute path of a Python interpreter that has that library.
 */
#include "base/file.h"
#include "base/parallel.h"
#include "bench/timing.h"
#include "support/random-spec.h"
#include "terrain/generate/generator.h"
#include "terrain/layers/flow-layers.h"
#include "terrain/marks/registry.h"
#include "terrain/model/preset.h"
#include "terrain/model/region-parameters.h"

#include <stb/stb_perlin.h>
#include <sys/resource.h>

constexpr int RUN_COUNT = 7;

/* Six kinds of mark, which cover most of a 30 km map. */
static const char MARKED_SPEC_FORMAT[] =
    "{'size': %d, 'seed': %d, 'marks': ["
    "{'kind': 'sea', 'points': [[30000, 2000], [28500, 15000], [29000, 28000], [15000, 30000], [0, 28500]], 'radius': 3000},"
    "{'kind': 'peak', 'points': [[5000, 6000], [11000, 8000], [17000, 7000], [22000, 9000]], 'radius': 4000, 'height': 2800},"
    "{'kind': 'peak', 'points': [[19500, 19000]], 'radius': 3500, 'height': 2200},"
    "{'kind': 'lake', 'points': [[4500, 16000], [6000, 18000]], 'radius': 1000, 'height': 400},"
    "{'kind': 'valley', 'points': [[13000, 13000], [12000, 19000], [13500, 28000]], 'radius': 1400},"
    "{'kind': 'land', 'points': [[28500, 21000]], 'radius': 700},"
    "{'kind': 'plateau', 'points': [[6000, 23000]], 'radius': 700, 'height': 180}]}";

/* Four regions, one of them with an exemplar, that cover most of a map with six marks. */
static MhTerrainSpec *
create_region_spec(int resolution) {
  g_autoptr(GBytes) json = test_format_json(
      "{'marks': ["
      "{'kind': 'region', 'points': [[6000, 6000], [11000, 7000]], 'radius': 4500, 'preset': 'alpine'},"
      "{'kind': 'region', 'points': [[23000, 7000]], 'radius': 5000, 'preset': 'canyons'},"
      "{'kind': 'region', 'points': [[7000, 22000]], 'radius': 5000, 'preset': 'dunes'},"
      "{'kind': 'region', 'points': [[21000, 21000]], 'radius': 5000, 'exemplar': {'file': 'jacksboro.tif'}}]}");
  g_autoptr(MhProject) regions = mh_project_parse(json, SOURCE_DIR "/data/samples", nullptr);
  MhTerrainSpec *spec = test_parse_spec(MARKED_SPEC_FORMAT, resolution, 1);
  g_ptr_array_set_size(spec->marks, 6);
  for (guint i = 0; i < regions->spec->marks->len; i++)
    g_ptr_array_insert(spec->marks, (int)i, mh_mark_ref(regions->spec->marks->pdata[i]));
  return spec;
}

static double
time_generation(const MhTerrainSpec *spec, int run_count) {
  double min_seconds = INFINITY;
  for (int run = 0; run < run_count; run++) {
    double start = bench_get_time();
    MhTerrain *terrain = mh_terrain_generate(spec, nullptr);
    min_seconds = fmin(min_seconds, bench_get_time() - start);
    mh_terrain_unref(terrain);
  }
  return min_seconds;
}

static double
time_stb_perlin(int resolution) {
  g_autoptr(MhGrid) grid = mh_grid_new_filled(mh_grid_geometry_from_extent(1, 1, resolution), 0);
  double min_seconds = INFINITY;
  for (int run = 0; run < 3; run++) {
    double start = bench_get_time();
    for (int row = 0; row < resolution; row++)
      for (int column = 0; column < resolution; column++)
        mh_grid_get_row(grid, row)[column] =
            stb_perlin_fbm_noise3(4 * (float)column / (float)resolution,
                                  4 * (float)row / (float)resolution, 0.5F, 2, 0.5F, 8);
    min_seconds = fmin(min_seconds, bench_get_time() - start);
  }
  return min_seconds;
}

static double
time_fastscape(const char *python, int resolution) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'size': %d, 'method': 'diamond-square', 'extent': [10000, 10000], 'relief': 700}",
      resolution);
  bench_write_heights("start.r32", terrain->surface.heights);
  g_autofree char *seconds =
      test_capture_output("'%s' '%s/tests/bench/fastscape.py' start.r32", python, SOURCE_DIR);
  return g_ascii_strtod(seconds, nullptr);
}

static void
time_flow(gconstpointer python) {
  for (int resolution = 1025; resolution <= 4097; resolution = 4 * resolution - 3) {
    g_autoptr(MhTerrain) terrain = test_generate_terrain(
        "{'size': %d, 'method': 'diamond-square', 'extent': [10000, 10000], 'relief': 700, 'sea_level': null}",
        resolution);
    bench_write_heights("pits.r32", terrain->surface.heights);
    g_autofree char *command = g_strdup_printf("'%s' '%s/tests/bench/richdem_flow.py' pits.r32",
                                               python ? (const char *)python : "false", SOURCE_DIR);
    double seconds = 0;
    BENCH_MEASURE_MIN_TIME(seconds, 3, {
      g_autoptr(MhLayerCache) cache = mh_layer_cache_new(terrain, (MhClimateParams){});
      mh_grid_unref(mh_compute_flow_layer(cache));
    });
    bench_print_result("breach, accumulate flow", resolution, seconds, "RichDEM",
                       bench_run_peer(command, nullptr), 2);
  }
}

static void
render_preview(MhTerrain *preview, void *cancellable) {
  MhAppearance appearance = mh_appearance_get_default();
  g_autoptr(MhScene) scene = mh_scene_new_for_terrain(
      preview, &preview->surface, (MhSceneOptions){&appearance, NAN, MH_SHADOW_RESOLUTION_PREVIEW});
  bench_render_both_views(scene);
  g_cancellable_cancel(cancellable);
}

/* Times each new point of a stroke across the map, up to the rendered pixels of both views. */
static void
time_stroke(const MhTerrainSpec *spec, MhMarkKind kind, double radius) {
  constexpr int POINT_COUNT = 60;
  g_autoptr(MhLevelCache) cache = mh_level_cache_new();
  g_autoptr(MhTerrain) before =
      mh_terrain_generate(spec, &(MhGenerateOptions){.level_cache = cache});
  g_autoptr(MhTerrain) previous_terrain =
      mh_terrain_generate_at_resolution(before, MH_MAX_PREVIEW_RESOLUTION, nullptr);
  MhMarkPoint points[POINT_COUNT];
  double times_ms[POINT_COUNT];
  for (int i = 0; i < POINT_COUNT; i++) {
    points[i] = (MhMarkPoint){4000 + 360 * i, 15000 + 3000 * sin(i / 8.0), 1};
    double start = bench_get_time();
    g_autoptr(MhTerrainSpec) edited_spec = mh_terrain_spec_copy(spec);
    MhMark *mark = mh_mark_new_for_class(mh_get_mark_class(kind), points, i + 1);
    mark->radius = radius;
    mark->height = 2500;
    if (mark->mark_class->is_region)
      ((MhRegionParameters *)mark->parameters)->preset = MH_PRESET_CUSTOM + 2; /* Alpine. */
    g_ptr_array_add(edited_spec->marks, mark);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_assert_null(mh_terrain_generate(edited_spec, &(MhGenerateOptions){
                                                       .cancellable = cancellable,
                                                       .level_cache = cache,
                                                       .preview_func = render_preview,
                                                       .user_data = cancellable,
                                                       .previous_terrain = previous_terrain,
                                                   }));
    times_ms[i] = 1000 * (bench_get_time() - start);
  }
  g_print("%-6s stroke over %3u marks, %5d  median %.1f ms, worst %.1f ms (target 33)\n",
          mh_get_mark_class(kind)->name, spec->marks->len, spec->resolution,
          bench_compute_percentile(times_ms, POINT_COUNT, 0.5),
          bench_compute_percentile(times_ms, POINT_COUNT, 1));
}

static MhTerrainSpec *
create_dense_spec(int mark_count) {
  MhTerrainSpec *spec = test_parse_spec("{}");
  for (guint32 seed = 1; (int)spec->marks->len < mark_count; seed++) {
    g_autoptr(MhTerrainSpec) marked_spec = create_random_spec(seed);
    for (guint i = 0; mh_terrain_spec_get_max_extent(marked_spec) == 30000 &&
                      i < marked_spec->marks->len && (int)spec->marks->len < mark_count;
         i++)
      g_ptr_array_add(spec->marks, mh_mark_ref(marked_spec->marks->pdata[i]));
  }
  return spec;
}

static void
report_memory(void) {
  for (int has_regions = 0; has_regions <= 1; has_regions++) {
    g_autoptr(MhTerrainSpec) spec =
        has_regions ? create_region_spec(4097) : test_parse_spec(MARKED_SPEC_FORMAT, 4097, 1);
    time_generation(spec, 1);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    g_print("peak memory at 4097%s: %.1f bytes per sample (target 48)\n",
            has_regions ? ", 4 regions" : "", 1024.0 * (double)usage.ru_maxrss / (4097.0 * 4097));
  }
}

static void
time_fractals(void) {
  double perlin_seconds = time_stb_perlin(4097);
  for (int i = 0; i < 2; i++) {
    const char *method = i ? "midpoint" : "diamond-square";
    g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 4097, 'method': '%s'}", method);
    bench_print_result(method, 4097, time_generation(spec, RUN_COUNT), "stb_perlin", perlin_seconds,
                       30);
  }
}

static void
time_erosion(gconstpointer python) {
  for (int resolution = 1025; resolution <= 4097; resolution = 4 * resolution - 3) {
    int run_count = resolution > 1025 ? 3 : RUN_COUNT;
    double peer_seconds = python ? time_fastscape(python, resolution) : 0;
    g_autoptr(MhTerrainSpec) unmarked_spec = test_parse_spec("{'size': %d}", resolution);
    g_autoptr(MhTerrainSpec) marked_spec = test_parse_spec(MARKED_SPEC_FORMAT, resolution, 1);
    bench_print_result("eroded, no marks", resolution, time_generation(unmarked_spec, run_count),
                       "fastscapelib step", peer_seconds, 2);
    bench_print_result("eroded, 7 marks", resolution, time_generation(marked_spec, run_count),
                       "fastscapelib step", peer_seconds, resolution > 1025 ? 5 : 2);
    g_autoptr(MhTerrainSpec) region_spec = create_region_spec(resolution);
    bench_print_result("eroded, 4 regions, 6 marks", resolution,
                       time_generation(region_spec, run_count), "fastscapelib step", peer_seconds,
                       resolution > 1025 ? 3 : 1);
  }
}

static void
time_large_specs(void) {
  g_autoptr(MhTerrainSpec) largest_spec = test_parse_spec(MARKED_SPEC_FORMAT, 8193, 1);
  g_autoptr(MhTerrainSpec) dense_spec = create_dense_spec(100);
  bench_print_result("eroded, 7 marks", 8193, time_generation(largest_spec, 1), nullptr, 0, 0);
  bench_print_result("eroded, 100 marks", 1025, time_generation(dense_spec, 3), nullptr, 0, 0);
}

static void
time_strokes(void) {
  g_autoptr(MhTerrainSpec) marked_spec = test_parse_spec(MARKED_SPEC_FORMAT, 1025, 1);
  g_autoptr(MhTerrainSpec) large_spec = test_parse_spec(MARKED_SPEC_FORMAT, 4097, 1);
  g_autoptr(MhTerrainSpec) dense_spec = create_dense_spec(100);
  g_autoptr(MhTerrainSpec) region_spec = create_region_spec(1025);
  time_stroke(marked_spec, MH_MARK_PEAK, 3000);
  time_stroke(marked_spec, MH_MARK_SEA, 2100);
  time_stroke(marked_spec, MH_MARK_VALLEY, 1200);
  time_stroke(marked_spec, MH_MARK_REGION, 3000);
  time_stroke(region_spec, MH_MARK_REGION, 3000);
  time_stroke(region_spec, MH_MARK_PEAK, 3000);
  time_stroke(large_spec, MH_MARK_PEAK, 3000);
  time_stroke(dense_spec, MH_MARK_PEAK, 3000);
}

int
main(int argc, char **argv) {
  mh_grid_configure_allocator();
  test_init(&argc, &argv);
  g_autofree char *python = argc > 1 ? g_find_program_in_path(argv[1]) : nullptr;
  g_print("%d threads\n", mh_parallel_get_thread_count());
  /* First, so that no other benchmark has raised the peak memory. */
  g_test_add_func("/memory", report_memory);
  g_test_add_func("/fractals", time_fractals);
  g_test_add_data_func("/erosion", python, time_erosion);
  g_test_add_data_func("/flow", argc > 2 ? argv[2] : nullptr, time_flow);
  g_test_add_func("/large", time_large_specs);
  g_test_add_func("/strokes", time_strokes);
  return test_run_all();
}
