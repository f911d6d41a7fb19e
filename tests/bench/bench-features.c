/* Times every feature, from the command line and in the editor, on worst-case maps. The
 * arguments are the resolutions. Prints the tables of docs/performance.md. */
#include "app/application.h"
#include "bench/timing.h"
#include "gui/window-driver.h"

#include <sys/resource.h>
#include <unistd.h>

constexpr int MAP_EXTENT = 30000; /* metres */
constexpr size_t MAX_RESOLUTION_COUNT = 8;

static void
append_many_marks(GString *json, GRand *generator) {
  static const char *const KINDS[] = {"peak", "peak", "valley", "lake", "plateau", "roughness"};
  g_string_append(json, "'ground': 'coast', 'marks': [");
  for (int i = 0; i < 500; i++) {
    int x = g_rand_int_range(generator, 1000, MAP_EXTENT - 1000);
    int y = g_rand_int_range(generator, 1000, MAP_EXTENT - 1000);
    int radius = g_rand_int_range(generator, 150, 600);
    int step = g_rand_int_range(generator, -900, 900);
    g_string_append_printf(json, "%s{'kind': '%s', 'radius': %d, 'points': [[%d, %d], [%d, %d]]",
                           i ? ", " : "", KINDS[i % 6], radius, x, y, x + step, y + radius);
    g_string_append_printf(json, i % 6 == 2 || i % 6 == 5 ? "}" : ", 'height': %d}",
                           i % 6 < 2 ? 600 + radius : radius);
  }
  g_string_append(json, "]");
}

static void
append_scribbled_coast(GString *json, GRand *generator) {
  g_string_append(json, "'marks': [{'kind': 'sea', 'radius': 700, 'points': [");
  for (int i = 0; i < 10000; i++)
    g_string_append_printf(json, "%s[%d, %d]", i ? ", " : "",
                           (int)(6000 + 5000 * sin(i / 37.0) * cos(i / 410.0)) +
                               g_rand_int_range(generator, -40, 40),
                           i * 3 + (int)(900 * sin(i / 23.0)));
  g_string_append(json, "]}]");
}

static void
append_flat_settings(GString *json, GRand *) {
  g_string_append(json, "'relief': 0, 'sea_level': null");
}

static void
append_wide_extent(GString *json, GRand *) {
  g_string_append(json, "'extent': [90000, 30000], 'preset': 'fjords'");
}

static const struct {
  const char *name;
  void (*append_json)(GString *json, GRand *generator);
} MAPS[] = {{"500 marks", append_many_marks},
            {"scribbled coast", append_scribbled_coast},
            {"flat", append_flat_settings},
            {"3:1", append_wide_extent}};

static const char *const COMMANDS[] = {
    "new m.molehill --from m.json",
    "export m.molehill out.png",
    "export m.molehill out.exr",
    "export m.molehill out.tif",
    "import out.tif real.molehill",
    "export m.molehill out.png --layer splat",
    "export m.molehill out.svg",
    "export m.molehill out.png --view isometric",
    "export m.molehill out.png --view perspective",
    "export m.molehill out.pi1 --palette best",
    "export m.molehill out.3d2",
    "export m.molehill out.glb",
    "export m.molehill out.stl",
};

static MhWindow *window;
static double longest_stall;

static void
activate_action(const char *detailed_name) {
  gui_activate_action(window, detailed_name);
}

static void
open_map(const char *path) {
  mh_window_open_paths(window, (const char *[]){path, nullptr});
}

static gboolean
send_next_stroke_event(gpointer data) {
  int *event_index = data;
  if (*event_index < 2)
    x_move_pointer_by(40, *event_index == 0 ? 20 : -10);
  else
    x_release_button(X_BUTTON_LEFT);
  return ++*event_index <= 2;
}

/* Returns after the press, so that the window works while the pointer moves. */
static void
start_stroke(const char *tool_action) {
  constexpr guint EVENT_INTERVAL_MILLISECONDS = 20;
  activate_action(tool_action);
  XArea view = gui_get_screen_area(gui_get_top_view(window));
  x_move_pointer((XPosition){view.x + view.width / 3, view.y + view.height / 2});
  x_press_button(X_BUTTON_LEFT);
  g_timeout_add_full(G_PRIORITY_HIGH, EVENT_INTERVAL_MILLISECONDS, send_next_stroke_event,
                     g_new0(int, 1), g_free);
}

static const struct {
  const char *name;
  void (*start)(const char *argument);
  const char *argument;
} OPERATIONS[] = {
    {"Open", open_map, "m.molehill"},
    {"Paint a ridge", start_stroke, "tool::peak"},
    {"Undo", activate_action, "undo"},
    {"Sculpt", start_stroke, "tool::raise"},
    {"New seed", activate_action, "new-seed"},
    {"Contours", activate_action, "contours"},
    {"3D view, without OpenGL", activate_action, "layout::flight"},
    {"Atari screen", activate_action, "layout::atari"},
    {"Both views", activate_action, "layout::both"},
    {"Export dialog", activate_action, "export"},
    {"Nine seeds", activate_action, "choose-seed"},
    {"Save", activate_action, "save"},
};

static double
get_cpu_time(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

/* Runs the main loop until all threads have been idle for 0.5 s. Returns the time at which the
 * work ended. */
static double
run_until_idle(void) {
  double last_busy_time = bench_get_time();
  while (bench_get_time() < last_busy_time + 0.5) {
    double start = bench_get_time();
    double start_cpu_time = get_cpu_time();
    while (bench_get_time() < start + 0.01) {
      double before = bench_get_time();
      bool has_dispatched = g_main_context_iteration(nullptr, false);
      longest_stall = fmax(longest_stall, bench_get_time() - before);
      if (!has_dispatched)
        g_usleep(1000);
    }
    if (get_cpu_time() - start_cpu_time > 0.004 || mh_window_has_running_tasks(window) ||
        mh_document_is_generating(mh_window_get_document(window)))
      last_busy_time = bench_get_time();
  }
  return last_busy_time;
}

static void
close_dialogs(void) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (const GList *other = windows; other; other = other->next)
    if (other->data != window)
      gtk_window_close(other->data);
}

typedef struct {
  double seconds, max_stall;
  const char *map_name; /* the name of the slowest map */
} WorstCase;

static void
record_time(WorstCase *worst, const char *operation_name, const char *map, double seconds) {
  g_printerr("%s, %s: %.2f s, stall %.0f ms\n", map, operation_name, seconds, 1000 * longest_stall);
  if (seconds > worst->seconds)
    *worst = (WorstCase){seconds, worst->max_stall, map};
  worst->max_stall = fmax(worst->max_stall, longest_stall);
}

static void
time_map(size_t map, const char *resolution, WorstCase *command_results,
         WorstCase *operation_results) {
  g_autoptr(GRand) generator = g_rand_new_with_seed(8);
  g_autoptr(GString) json = g_string_new(nullptr);
  g_string_printf(json, "{'size': %s, ", resolution);
  MAPS[map].append_json(json, generator);
  g_string_append(json, "}");
  test_write_file("m.json", json->str);
  longest_stall = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
    double start = bench_get_time();
    test_check_command("molehill-cli %s", COMMANDS[i]);
    record_time(&command_results[i], COMMANDS[i], MAPS[map].name, bench_get_time() - start);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(OPERATIONS); i++) {
    double start = bench_get_time();
    OPERATIONS[i].start(OPERATIONS[i].argument);
    longest_stall = bench_get_time() - start;
    record_time(&operation_results[i], OPERATIONS[i].name, MAPS[map].name,
                run_until_idle() - start);
    close_dialogs();
  }
}

static void
print_row(const char *name, const WorstCase *cells, size_t stride, size_t resolution_count) {
  double max_stall = 0;
  g_print("| %s |", name);
  for (size_t i = 0; i < resolution_count; i++) {
    g_print(" %.2f |", cells[i * stride].seconds);
    max_stall = fmax(max_stall, cells[i * stride].max_stall);
  }
  g_print(max_stall > 0 ? " %s | %.0f ms |\n" : " %s |\n",
          cells[(resolution_count - 1) * stride].map_name, 1000 * max_stall);
}

static void
exit_when_painted_cb(void) {
  if (mh_map_view_has_frame(gui_get_top_view(window)) &&
      mh_map_view_has_frame(gui_get_isometric_view(window)))
    _exit(EXIT_SUCCESS);
}

/* This program links the same libraries as the editor, so its start-up time is representative. */
static void
show_first_frame(void) {
  g_autoptr(AdwApplication) application = mh_application_new();
  g_assert_true(g_application_register(G_APPLICATION(application), nullptr, nullptr));
  window = mh_window_new(GTK_APPLICATION(application), nullptr);
  gtk_window_present(GTK_WINDOW(window));
  g_signal_connect(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                   exit_when_painted_cb, nullptr);
  for (;;)
    g_main_context_iteration(nullptr, true);
}

static void
time_start_up_and_idle(const char *program) {
  double seconds = 0;
  BENCH_MEASURE_MIN_TIME(seconds, 5, test_check_command("'%s' --start", program));
  g_print("Start to the first frame: %.2f s\n", seconds);
  g_autoptr(GMainLoop) loop = g_main_loop_new(nullptr, false);
  run_until_idle();
  double start_cpu_time = get_cpu_time();
  g_timeout_add_once(5000, (GSourceOnceFunc)g_main_loop_quit, loop);
  g_main_loop_run(loop);
  g_print("Processor time in 5 idle seconds: %.1f ms\n\n",
          1000 * (get_cpu_time() - start_cpu_time));
}

int
main(int argc, char **argv) {
  mh_grid_configure_allocator();
  if (g_strcmp0(argv[1], "--start") == 0)
    show_first_frame();
  g_autofree char *program = g_canonicalize_filename(argv[0], nullptr);
  test_init(&argc, &argv);
  const char *const *resolutions =
      argc > 1 ? (const char *const *)argv + 1 : (const char *[]){"257", "1025", "4097", "8193"};
  size_t resolution_count = argc > 1 ? MIN((size_t)argc - 1, MAX_RESOLUTION_COUNT) : 4;
  gui_start_application((GuiOptions){});
  window = gui_open_window(nullptr);
  time_start_up_and_idle(program);

  static WorstCase command_results[MAX_RESOLUTION_COUNT][G_N_ELEMENTS(COMMANDS)];
  static WorstCase operation_results[MAX_RESOLUTION_COUNT][G_N_ELEMENTS(OPERATIONS)];
  for (size_t i = 0; i < resolution_count; i++)
    for (size_t map = 0; map < G_N_ELEMENTS(MAPS); map++)
      time_map(map, resolutions[i], command_results[i], operation_results[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    print_row(COMMANDS[i], &command_results[0][i], G_N_ELEMENTS(COMMANDS), resolution_count);
  for (size_t i = 0; i < G_N_ELEMENTS(OPERATIONS); i++)
    print_row(OPERATIONS[i].name, &operation_results[0][i], G_N_ELEMENTS(OPERATIONS),
              resolution_count);
  gui_close_window(window);
  return test_run_all();
}
