/* Benchmarks of the views, trees and ROAM. See docs/performance.md. */
#include "bench/timing.h"
#include "mesh/roam.h"
#include "terrain/generate/generator.h"

static constexpr int FRAME_COUNT = 120;

static MhTerrain *
generate_terrain(int resolution) {
  g_autoptr(MhProject) project = test_load_project(SOURCE_DIR "/data/samples/coastal-range.json");
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(project->spec);
  spec->resolution = resolution;
  return mh_terrain_generate(spec, nullptr);
}

static MhScene *
create_scene(const MhTerrain *terrain, MhAppearance appearance,
             MhShadowResolution shadow_resolution) {
  return mh_scene_new_for_terrain(terrain, &terrain->surface,
                                  (MhSceneOptions){&appearance, NAN, shadow_resolution});
}

static void
time_shading(void) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain(
      "{'size': 4097, 'method': 'diamond-square', 'extent': [10000, 10000], 'relief': 500}");
  bench_write_heights("shade.r32", terrain->surface.heights);
  double peer_time = bench_run_peer(
      "/usr/bin/python3 '" SOURCE_DIR "/tests/bench/gdal_relief.py' shade.r32", nullptr);
  double time = 0;
  BENCH_MEASURE_MIN_TIME(time, 7, {
    g_autoptr(MhScene) scene =
        create_scene(terrain, mh_appearance_get_minimal(), MH_SHADOW_RESOLUTION_MAP);
    mh_image_free(mh_render_map(scene, MH_BASIC_RENDER_OPTIONS(mh_shade_lit)));
  });
  bench_print_result("shade and colour in bands", 4097, time, "GDAL", peer_time, 2);
}

static void
print_frame_times(const char *label, int resolution, double *times, double target) {
  g_print("%-28s %5d  median %.1f ms, 99th percentile %.1f ms (target %.0f)\n", label, resolution,
          1000 * bench_compute_percentile(times, FRAME_COUNT, 0.5),
          1000 * bench_compute_percentile(times, FRAME_COUNT, 0.99), target);
}

/* Zooms in until the terrain fills the image, which is the worst case. */
static void
time_frames(const MhScene *scene, int resolution, MhViewKind kind) {
  double times[FRAME_COUNT];
  for (int i = 0; i < FRAME_COUNT; i++) {
    double start = bench_get_time();
    MhCamera camera = mh_create_camera(scene, kind, &(MhViewpoint){3.0 * i, NAN}, 1200, 800);
    double zoom = 1 + i % 4;
    if (kind == MH_VIEW_TOP)
      camera.top = (MhTopCamera){.width = 1200,
                                 .height = 800,
                                 .x = camera.top.x + 30 * i,
                                 .y = camera.top.y,
                                 .pixel_size = camera.top.pixel_size / zoom};
    else
      mh_iso_camera_zoom(&camera.iso, (float)zoom, 600, 400);
    mh_image_free(mh_render_scene(scene, &camera, BENCH_DRAFT_OPTIONS));
    times[i] = bench_get_time() - start;
  }
  print_frame_times(kind == MH_VIEW_TOP ? "top view, panning" : "isometric view, rotating",
                    resolution, times, 16);
}

static void
time_views(void) {
  for (int resolution = 1025; resolution <= 4097; resolution = 4 * resolution - 3) {
    g_autoptr(MhTerrain) terrain = generate_terrain(resolution);
    g_autoptr(MhScene) scene =
        create_scene(terrain, mh_appearance_get_default(), MH_SHADOW_RESOLUTION_EDITOR);
    time_frames(scene, resolution, MH_VIEW_TOP);
    time_frames(scene, resolution, MH_VIEW_ISOMETRIC);
    MhViewpoint viewpoint = mh_viewpoint_get_default();
    MhCamera camera = mh_create_camera(scene, MH_VIEW_PERSPECTIVE, &viewpoint, 1920, 1080);
    double time = 0;
    BENCH_MEASURE_MIN_TIME(
        time, 5,
        mh_image_free(mh_render_scene(scene, &camera,
                                      &(MhRenderOptions){.shade_func = mh_shade_lit,
                                                         .has_trees = true,
                                                         .has_atmosphere = true})));
    bench_print_result("perspective (target 0.25 s)", resolution, time, nullptr, 0, 0);
    BENCH_MEASURE_MIN_TIME(time, 3,
                           mh_image_free(mh_render_scene(scene, &camera, MH_FINAL_RENDER_OPTIONS)));
    bench_print_result("the same, anti-aliased", resolution, time, nullptr, 0, 0);
    BENCH_MEASURE_MIN_TIME(time, 3,
                           mh_scene_unref(create_scene(terrain, mh_appearance_get_default(),
                                                       MH_SHADOW_RESOLUTION_STILL)));
    bench_print_result("light and cover for a still", resolution, time, nullptr, 0, 0);
  }
}

static double
time_command(const char *options, double *megabytes) {
  g_autofree char *command = g_strconcat(
      "/usr/bin/time -f '%e %M' molehill-cli export woods.molehill woods.png --view isometric --width 3840 --height 2160 ",
      options, " 2>&1 >/dev/null", nullptr);
  double seconds = bench_run_peer(command, megabytes);
  *megabytes /= 1000;
  return seconds;
}

static void
time_forest(void) {
  test_check_command("molehill-cli new woods.molehill --relief 500");
  double tree_count = bench_run_peer(
      "molehill-cli export woods.molehill woods.csv --forests 1 --tree-height 50 | sed 's/.*: //'",
      nullptr);
  double bare_megabytes = 0;
  double forest_megabytes = 0;
  double bare_time = time_command("--forests 0", &bare_megabytes);
  double time = time_command("--forests 1 --tree-height 50", &forest_megabytes);
  g_print("%.0f trees at 3840 x 2160: %.2f s (bare %.2f s, target 5), %+.0f MB (target 100)\n",
          tree_count, time, bare_time, forest_megabytes - bare_megabytes);
}

static void
time_roam(void) {
  g_autoptr(MhTerrain) terrain = generate_terrain(1025);
  g_autoptr(MhRoam) roam = mh_roam_new(mh_roam_errors_new(terrain->surface.heights, 1024, 1.2F));
  double times[FRAME_COUNT];
  int min_triangle_count = G_MAXINT;
  for (int i = -FRAME_COUNT; i < FRAME_COUNT; i++) {
    MhDirection direction = mh_direction_from_angles(0.4 * i, -15);
    MhLodView view = {
        .eye = {15000 - 11000 * direction.east, 15000 - 11000 * direction.south, 4500},
        .forward = {direction.east, direction.south, direction.up},
        .focal_length = 1663,
        .half_diagonal = 1101,
        .error_tolerance = 0.1F,
        .max_triangles = 100000};
    double start = bench_get_time();
    const MhRoamMesh *mesh = mh_roam_update(roam, &view, 1.0F / 60);
    times[MAX(i, 0)] = bench_get_time() - start;
    min_triangle_count = i < 0 ? min_triangle_count : MIN(min_triangle_count, mesh->triangle_count);
  }
  print_frame_times("bintree in flight", 1025, times, 4);
  g_print("    at least %d triangles\n", min_triangle_count);
}

int
main(int argc, char **argv) {
  mh_grid_configure_allocator();
  test_init(&argc, &argv);
  g_test_add_func("/shading", time_shading);
  g_test_add_func("/views", time_views);
  g_test_add_func("/forest", time_forest);
  g_test_add_func("/bintree", time_roam);
  return test_run_all();
}
