#include "bench/timing.h"

#include "base/atomic-writer.h"
#include "formats/heightmap/raw-writer.h"

enum { VIEW_WIDTH = 600, VIEW_HEIGHT = 750 };

double
bench_get_time(void) {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static int
compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double
bench_compute_percentile(double *seconds, size_t count, double fraction) {
  qsort(seconds, count, sizeof *seconds, compare_times);
  return seconds[MIN((size_t)(fraction * (double)count), count - 1)];
}

void
bench_print_result(const char *operation_name, int resolution, double own_seconds,
                   const char *peer_name, double peer_seconds, double target_ratio) {
  g_print("%-28s %5d  %8.4f s", operation_name, resolution, own_seconds);
  if (peer_seconds > 0)
    g_print("   %s %.3f s   %.1f times faster (target %.0f)", peer_name, peer_seconds,
            peer_seconds / own_seconds, target_ratio);
  else if (peer_name)
    g_print("   %s is not installed", peer_name);
  g_print("\n");
}

double
bench_run_peer(const char *command, double *second_value) {
  g_auto(TestCommandResult) result = test_run_command("%s", command);
  g_autofree char *text = g_strndup(g_bytes_get_data(result.stdout_bytes, nullptr),
                                    g_bytes_get_size(result.stdout_bytes));
  char *end = nullptr;
  double first_value = result.exit_status == 0 && text ? g_ascii_strtod(text, &end) : 0;
  if (second_value)
    *second_value = end ? g_ascii_strtod(end, nullptr) : 0;
  return first_value;
}

void
bench_write_heights(const char *path, const MhGrid *heights) {
  g_autoptr(GBytes) bytes = mh_encode_r32(heights);
  g_assert_true(mh_file_write(path, bytes, nullptr));
}

void
bench_render_both_views(const MhScene *scene) {
  MhCamera top_camera = mh_create_camera(scene, MH_VIEW_TOP, nullptr, VIEW_WIDTH, VIEW_HEIGHT);
  MhCamera isometric_camera = {MH_VIEW_ISOMETRIC,
                               .iso = mh_iso_camera_fit_scene(scene, &(MhViewpoint){45, NAN},
                                                              VIEW_WIDTH, VIEW_HEIGHT, true)};
  mh_image_free(mh_render_scene(scene, &top_camera, BENCH_DRAFT_OPTIONS));
  mh_image_free(mh_render_scene(scene, &isometric_camera, BENCH_DRAFT_OPTIONS));
}
