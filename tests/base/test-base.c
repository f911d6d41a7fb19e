#include "base/available-memory.h"
#include "base/min-heap.h"
#include "base/parallel.h"
#include "raster/resample.h"
#include "settings/export-request.h"
#include "support/support.h"

static void
count_visits(int first, int end, void *data) {
  for (int i = first; i < end; i++)
    g_atomic_int_inc((int *)data + i);
}

static void
test_parallel_visits_once(void) {
  for (int thread_count = 1; thread_count <= 5; thread_count++)
    for (int count = 0; count < 200; count += 37) {
      int visits[200] = {};
      mh_parallel_set_thread_count(thread_count);
      mh_parallel_for(count, 7, count_visits, visits);
      for (int i = 0; i < 200; i++)
        g_assert_cmpint(visits[i], ==, i < count);
    }
}

static void
test_heap_sorts(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_auto(MhMinHeap) heap = {};
  for (int i = 0; i < 1000; i++) {
    int value = g_rand_int_range(random, 0, 300);
    mh_min_heap_push(&heap, (float)value, value);
  }
  for (int i = 0, last = 0; i < 1000; i++) {
    int value = mh_min_heap_pop(&heap).index;
    g_assert_cmpint(value, >=, last);
    last = value;
  }
  g_assert_cmpint(heap.count, ==, 0);
}

static void
test_geometry_from_extent(void) {
  MhGridGeometry geometry = mh_grid_geometry_from_extent(600, 1000, 33);
  g_assert_cmpint(geometry.row_count, ==, 33);
  g_assert_cmpint(geometry.column_count, ==, 20);
  g_assert_cmpfloat(geometry.cell_size, ==, 31.25);
  g_assert_cmpint(mh_grid_geometry_from_extent(1000, 1, 33).row_count, ==, 2);
}

static float
get_plane_height(float x, float y) {
  return 3 * x - 2 * y;
}

static float
get_stripe_height(float x, float) {
  return (float)((int)x % 2) * 100;
}

static void
test_resampling_keeps_a_plane(void) {
  g_auto(MhSurface) plane =
      test_create_surface(mh_grid_geometry_from_extent(100, 80, 101), get_plane_height);
  for (int size = 21; size < 300; size += 46) {
    g_autoptr(MhGrid) resampled =
        mh_grid_resample(plane.heights, mh_grid_geometry_from_extent(100, 80, size));
    for (int x = 20; x < 80; x += 7)
      g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(resampled, (float)x, 41),
                                     get_plane_height((float)x, 41), 0.15);
  }
}

static void
test_downsampling_averages(void) {
  g_auto(MhSurface) striped =
      test_create_surface(mh_grid_geometry_from_extent(128, 128, 129), get_stripe_height);
  g_autoptr(MhGrid) downsampled =
      mh_grid_resample(striped.heights, mh_grid_geometry_from_extent(128, 128, 33));
  g_assert_cmpfloat_with_epsilon(mh_grid_sample_at_world(downsampled, 64, 64), 50, 0.01);
  g_autoptr(MhGrid) same = mh_grid_resample(striped.heights, striped.heights->geometry);
  assert_grids_equal(same, striped.heights);
}

static void
test_settings_parse(void) {
  static const char *const INVALID_VALUES[] = {"",      "32",  "8194",  "100.5",
                                               "1e999", "nan", "10 24", "1,025"};
  const MhSetting *size = mh_settings_find(mh_terrain_spec_settings, "size");
  double value = 0;
  g_assert_true(mh_setting_parse_value(size, " 513 ", &value, nullptr));
  g_assert_cmpfloat(value, ==, 513);
  for (size_t i = 0; i < G_N_ELEMENTS(INVALID_VALUES); i++) {
    g_autoptr(GError) error = nullptr;
    g_assert_false(mh_setting_parse_value(size, INVALID_VALUES[i], &value, &error));
    assert_contains(error->message, "size must be a whole number from 33 to 8193");
  }
  g_assert_true(mh_setting_parse_value(mh_settings_find(mh_terrain_spec_settings, "ground"),
                                       "Island", &value, nullptr));
  g_assert_cmpfloat(value, ==, MH_BASE_SHAPE_ISLAND);
  g_assert_true(mh_setting_parse_value(mh_settings_find(mh_terrain_spec_settings, "sea_level"),
                                       "none", &value, nullptr));
  g_assert_true(isnan(value));
}

static double
parse_export_setting(const char *name, const char *text) {
  double value = NAN;
  g_autoptr(GError) error = nullptr;
  (void)mh_setting_parse_value(mh_settings_find(mh_export_get_settings(), name), text, &value,
                               &error);
  g_assert_no_error(error);
  return value;
}

static void
test_azimuths_wrap(void) {
  g_assert_cmpfloat(parse_export_setting("rotation", "-30"), ==, 330);
  g_assert_cmpfloat(parse_export_setting("rotation", "360"), ==, 360);
  g_assert_cmpfloat(parse_export_setting("sun_bearing", "725.5"), ==, 5.5);
  g_assert_cmpfloat(parse_export_setting("camera_bearing", "-720"), ==, 0);
  g_assert_false(mh_setting_parse_value(mh_settings_find(mh_export_get_settings(), "sun_height"),
                                        "-30", &(double){}, nullptr));
}

static void
test_american_spelling(void) {
  g_assert_cmpfloat(parse_export_setting("style", "Gray"), ==,
                    parse_export_setting("style", "grey"));
  g_assert_cmpfloat(parse_export_setting("with", "color,slope"), ==,
                    parse_export_setting("with", "slope,colour"));
  g_assert_cmpstr(mh_settings_find(mh_export_get_settings(), "color_13")->name, ==, "colour_13");
  g_assert_null(mh_settings_find(mh_export_get_settings(), "color"));
  g_assert_null(mh_settings_find(mh_export_get_settings(), "color_133"));
}

/* `script` writes files under a root directory, with the shell function `put PATH TEXT`. The system
 * has 1000 KiB of memory and 100 KiB of swap available. */
static double
read_available_bytes_after(const char *script) {
  test_check_command(
      "rm -rf root; put() { mkdir -p \"root/${1%%/*}\" && printf \"$2\\n\" > \"root/$1\"; }; "
      "put proc/meminfo 'MemTotal: 9000 kB\\nMemAvailable: 1000 kB\\nSwapFree: 100 kB' && %s",
      script);
  return mh_memory_read_available_bytes("root");
}

static void
test_cgroup_v2_limits(void) {
  g_assert_cmpfloat(read_available_bytes_after(
                        "put proc/self/cgroup 0::/a && put sys/fs/cgroup/a/memory.max max"),
                    ==, 1100 * 1024);
  /* The parent has the tighter limit. */
  g_assert_cmpfloat(
      read_available_bytes_after(
          "a=sys/fs/cgroup/a && put proc/self/cgroup 0::/a/b && put $a/b/memory.max 90000 && "
          "put $a/memory.max 50000 && put $a/memory.current 20000 && put $a/memory.swap.max 700 && "
          "put $a/memory.stat 'inactive_file 30\\nactive_file 4'"),
      ==, 30734);
  g_assert_cmpfloat(
      read_available_bytes_after("put proc/self/cgroup 0::/ && put sys/fs/cgroup/memory.max 5000"),
      ==, 5000 + 100 * 1024);
}

static void
test_cgroup_v1_limits(void) {
  /* In a container, whose own cgroup is mounted as the root. */
  g_assert_cmpfloat(
      read_available_bytes_after(
          "m=sys/fs/cgroup/memory && put proc/self/cgroup '5:cpu:/\\n4:memory:/docker/1\\n0::/' && "
          "put $m/memory.limit_in_bytes 50000 && put $m/memory.usage_in_bytes 20000 && "
          "put $m/memory.memsw.limit_in_bytes 51000 && put $m/memory.memsw.usage_in_bytes 20000 && "
          "put $m/memory.stat 'active_file 9\\ntotal_inactive_file 30\\ntotal_active_file 4'"),
      ==, 31034);
  g_assert_true(isinf(mh_memory_read_available_bytes("missing")));
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/parallel/visits-once", test_parallel_visits_once);
  g_test_add_func("/heap/sorts", test_heap_sorts);
  g_test_add_func("/grid/geometry-from-extent", test_geometry_from_extent);
  g_test_add_func("/resample/keeps-a-plane", test_resampling_keeps_a_plane);
  g_test_add_func("/resample/downsampling-averages", test_downsampling_averages);
  g_test_add_func("/settings/parse", test_settings_parse);
  g_test_add_func("/settings/azimuths-wrap", test_azimuths_wrap);
  g_test_add_func("/settings/american-spelling", test_american_spelling);
  g_test_add_func("/memory/cgroup-v1-limits", test_cgroup_v1_limits);
  g_test_add_func("/memory/cgroup-v2-limits", test_cgroup_v2_limits);
  return test_run_all();
}
