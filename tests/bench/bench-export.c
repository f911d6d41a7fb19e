/* Times meshing and PNG encoding beside their peers, in one run. See docs/performance.md. */
#include "base/atomic-writer.h"
#include "bench/timing.h"
#include "formats/image/png-writer.h"
#include "mesh/tin.h"

static const char *const METHODS[] = {"eroded", "diamond-square"};

static MhTerrain *
generate_terrain(const char *method, int resolution) {
  return test_generate_terrain(
      "{'size': %d, 'method': '%s', 'extent': [10000, 10000], 'relief': %d}", resolution, method,
      method == METHODS[0] ? 1000 : 500);
}

static void
time_meshes(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++)
    for (int resolution = 1025; resolution <= 4097; resolution = 4 * resolution - 3) {
      g_autoptr(MhTerrain) terrain = generate_terrain(METHODS[i], resolution);
      bench_write_heights("mesh.r32", terrain->surface.heights);
      double peer_face_count = 0;
      double peer_seconds = bench_run_peer(
          "node '" SOURCE_DIR "/tests/bench/delatin.mjs' mesh.r32 5", &peer_face_count);
      int face_count = 0;
      double seconds = 0;
      BENCH_MEASURE_MIN_TIME(seconds, 3, {
        g_autoptr(MhMesh) mesh = mh_mesh_new_tin(
            terrain->surface.heights, (MhTinLimits){5, G_MAXINT}, &(float){0}, nullptr, nullptr);
        face_count = mesh->face_count;
      });
      g_autofree char *name = g_strdup_printf("mesh to 5 m, %s", METHODS[i]);
      bench_print_result(name, resolution, seconds, "delatin", peer_seconds, 4);
      g_print("    %d triangles, %+.1f%% (target +5%%)\n", face_count,
              100 * (face_count / peer_face_count - 1));
    }
}

static void
time_png(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++) {
    g_autoptr(MhTerrain) terrain = generate_terrain(METHODS[i], 4097);
    const MhGrid *heights = terrain->surface.heights;
    g_autoptr(GBytes) png = nullptr;
    double seconds = 0;
    BENCH_MEASURE_MIN_TIME(seconds, 5, {
      g_clear_pointer(&png, g_bytes_unref);
      png = mh_encode_png_heights(heights, mh_grid_compute_range(heights), nullptr, nullptr);
      g_assert_true(mh_file_write("ours.png", png, nullptr));
    });
    /* vips reads its own uncompressed format, so that decoding is not timed. */
    double peer_byte_count = bench_run_peer(
        "vips copy ours.png in.v && vips pngsave in.v theirs.png --compression 1 --filter paeth && stat -c %s theirs.png",
        nullptr);
    double peer_seconds = 0;
    if (peer_byte_count > 0)
      BENCH_MEASURE_MIN_TIME(
          peer_seconds, 5,
          test_check_command("vips pngsave in.v theirs.png --compression 1 --filter paeth"));
    g_autofree char *name = g_strdup_printf("16-bit PNG, %s", METHODS[i]);
    bench_print_result(name, 4097, seconds, "vips", peer_seconds, 2);
    g_print("    %zu bytes, %+.1f%% (target +5%%)\n", g_bytes_get_size(png),
            100 * ((double)g_bytes_get_size(png) / peer_byte_count - 1));
  }
}

int
main(int argc, char **argv) {
  mh_grid_configure_allocator();
  test_init(&argc, &argv);
  g_test_add_func("/meshes", time_meshes);
  g_test_add_func("/png", time_png);
  return test_run_all();
}
