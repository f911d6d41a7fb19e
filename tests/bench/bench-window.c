/* Times the opening of a DEM in the editor. docs/performance.md describes the method. */
#include "bench/timing.h"
#include "gui/window-driver.h"

constexpr int RUN_COUNT = 7;

/* Lets the background work of one run finish before the next is timed. */
constexpr double COOL_DOWN_SECONDS = 0.3;

static void
set_flag(bool *flag) {
  *flag = true;
}

/* Seconds from choosing the file to the end of the first frame that shows it. */
static double
time_import_dialog(MhWindow *window, const char *path) {
  double start_time = bench_get_time();
  mh_window_open_paths(window, (const char *[]){path, nullptr});
  GtkWindow *dialog = nullptr;
  while (!(dialog = gui_lookup_window("Import DEM")))
    g_main_context_iteration(nullptr, true);
  MhMapView *view = gui_get_top_view(dialog);
  while (!mh_map_view_has_frame(view))
    g_main_context_iteration(nullptr, true);
  bool is_painted = false;
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(dialog));
  gulong handler_id =
      g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &is_painted);
  while (!is_painted)
    g_main_context_iteration(nullptr, true);
  double seconds = bench_get_time() - start_time;
  g_signal_handler_disconnect(clock, handler_id);
  gtk_window_close(dialog);
  gui_run_main_loop(COOL_DOWN_SECONDS);
  return seconds;
}

static double
time_gdalinfo(const char *path) {
  double seconds = 0;
  BENCH_MEASURE_MIN_TIME(seconds, RUN_COUNT,
                         test_check_command("GDAL_PAM_ENABLED=NO gdalinfo -stats '%s'", path));
  return seconds;
}

static void
time_tiles(MhWindow *window) {
  static const char *const TILE_NAMES[] = {"N37W123.hgt", "deflated.tif"};
  test_check_command("molehill-cli new coast.molehill --ground coast --size 3601");
  test_check_command("molehill-cli export coast.molehill coast.tif");
  test_check_command(
      "gdal_calc.py --quiet -A coast.tif --calc 'maximum(A, 0)' --type Int16 --outfile whole.tif");
  test_check_command(
      "gdal_translate -q -a_srs EPSG:4326 -a_ullr -123.00014 38.00014 -121.99986 36.99986 -co TILED=YES -co COMPRESS=DEFLATE whole.tif deflated.tif");
  test_check_command("gdal_translate -q -of SRTMHGT deflated.tif N37W123.hgt");
  for (size_t i = 0; i < G_N_ELEMENTS(TILE_NAMES); i++) {
    double first_seconds = time_import_dialog(window, TILE_NAMES[i]);
    double min_seconds = first_seconds;
    for (int run = 1; run < RUN_COUNT; run++)
      min_seconds = fmin(min_seconds, time_import_dialog(window, TILE_NAMES[i]));
    double peer_seconds = time_gdalinfo(TILE_NAMES[i]);
    g_print(
        "3601 tile %-13s first %.3f s, best %.3f s; gdalinfo -stats %.3f s; ratios %.2f, %.2f\n",
        TILE_NAMES[i], first_seconds, min_seconds, peer_seconds, first_seconds / peer_seconds,
        min_seconds / peer_seconds);
  }
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  mh_grid_configure_allocator();
  gui_start_application((GuiOptions){});
  MhWindow *window = gui_open_window(nullptr);
  gui_run_main_loop(3 * COOL_DOWN_SECONDS);
  time_tiles(window);
  gui_close_window(window);
  return test_run_all();
}
