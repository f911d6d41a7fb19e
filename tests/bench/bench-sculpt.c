/* Times sculpting, from the strokes in strokes.txt. docs/performance.md explains the method. */
#include "bench/timing.h"
#include "project/history.h"
#include "render/scene/sculpt-scene.h"
#include "terrain/sculpt/brush-stroke.h"

constexpr int RESOLUTION = 4097;
constexpr int BRUSH_DIAMETER_CELLS = 1024;
constexpr gulong STROKE_INTERVAL_US = 250000;
constexpr double FRAME_SECONDS = 1.0 / 60;

static const MhHistoryLimits HISTORY_LIMITS = {(size_t)1 << 30, 0};
static const char *const BRUSH_NAMES[] = {"raise",   "lower", "smooth", "flatten", "roughen",
                                          "terrace", "erode", "ramp",   "stamp",   "erase"};

typedef struct {
  MhProject *project;
  MhSculptScene *sculpt_scene;
  MhHistory *history;
  GPtrArray *strokes; /* Each is a GArray of MhStrokeSample. */
} Fixture;

static GPtrArray *
read_strokes(double extent) {
  g_autofree char *text =
      test_capture_output("grep -v '^#' '%s/tests/bench/strokes.txt'", SOURCE_DIR);
  g_auto(GStrv) paragraphs = g_strsplit(g_strchomp(text), "\n\n", 0);
  GPtrArray *strokes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (char **paragraph = paragraphs; *paragraph; paragraph++) {
    GArray *samples = g_array_new(false, false, sizeof(MhStrokeSample));
    for (char *rest = *paragraph; *rest;) {
      MhStrokeSample sample = {.time = g_ascii_strtod(rest, &rest)};
      sample.x = extent * g_ascii_strtod(rest, &rest);
      sample.y = extent * g_ascii_strtod(rest, &rest);
      sample.pressure = g_ascii_strtod(rest, &rest);
      g_array_append_val(samples, sample);
    }
    g_ptr_array_add(strokes, samples);
  }
  return strokes;
}

/* Updates all tiles, whereas the editor would defer part of a large change. */
static void
update_scene(const Fixture *fixture, const MhSculptLayer *layer) {
  g_assert_cmpint(mh_sculpt_scene_update(fixture->sculpt_scene, layer, G_MAXINT), ==,
                  MH_UPDATE_COMPLETE);
}

/* Appends each frame's time in ms to `frame_times` (nullable), and pushes an undo entry. */
static void
replay_stroke(const Fixture *fixture, MhSculptBrush brush, const MhStrokeSample *samples,
              guint sample_count, GArray *frame_times) {
  MhEditState edit_state = *mh_history_get_edit_state(fixture->history);
  double start = 1000 * bench_get_time();
  g_autoptr(MhBrushStroke) stroke =
      mh_brush_stroke_new(fixture->project->spec, &fixture->sculpt_scene->base,
                          edit_state.sculpt_layer, brush, samples[0]);
  for (guint next = 1, frame = 0; next < sample_count; frame++) {
    for (; next < sample_count && samples[next].time <= frame * FRAME_SECONDS; next++)
      mh_brush_stroke_add_sample(stroke, samples[next]);
    edit_state.sculpt_layer = (MhSculptLayer *)mh_brush_stroke_flush(stroke, G_MAXINT);
    update_scene(fixture, edit_state.sculpt_layer);
    if (frame_times) {
      bench_render_both_views(fixture->sculpt_scene->scene);
      g_array_append_vals(frame_times, &(double){1000 * bench_get_time() - start}, 1);
      start = 1000 * bench_get_time();
    }
  }
  mh_history_push(fixture->history, "stroke", fixture->project->spec, &edit_state, false);
}

static double
get_percentile(GArray *times, double fraction) {
  return bench_compute_percentile((double *)times->data, times->len, fraction);
}

static double
time_undo(const Fixture *fixture) {
  double start = 1000 * bench_get_time();
  mh_history_undo(fixture->history);
  update_scene(fixture, mh_history_get_edit_state(fixture->history)->sculpt_layer);
  double elapsed_ms = 1000 * bench_get_time() - start;
  mh_history_redo(fixture->history);
  update_scene(fixture, mh_history_get_edit_state(fixture->history)->sculpt_layer);
  return elapsed_ms;
}

/* Each brush is applied over the result of the earlier ones. */
static void
time_brushes(const Fixture *fixture) {
  const MhGrid *heights = fixture->sculpt_scene->base.heights;
  g_autoptr(MhGrid) stamp = mh_grid_new_filled((MhGridGeometry){1025, 1025, .cell_size = 1}, 0.5F);
  mh_sculpt_tile_reserve(G_MAXINT); /* As the editor does when a brush is selected. */
  g_usleep(STROKE_INTERVAL_US);
  for (MhBrushKind kind = 0; kind < MH_BRUSH_KIND_COUNT; kind++) {
    g_autoptr(GArray) frame_times = g_array_new(false, false, sizeof(double));
    double undo = 0;
    MhSculptBrush brush = {.kind = kind,
                           .radius = (float)heights->geometry.cell_size * BRUSH_DIAMETER_CELLS / 2,
                           .strength = 0.4F,
                           .falloff = 0.7F,
                           .height = NAN,
                           .stamp = stamp};
    for (guint i = 0; i < fixture->strokes->len; i++) {
      const GArray *samples = fixture->strokes->pdata[i];
      replay_stroke(fixture, brush, (const MhStrokeSample *)samples->data, samples->len,
                    frame_times);
      g_usleep(STROKE_INTERVAL_US);
      undo = fmax(undo, time_undo(fixture));
    }
    g_print(
        "%-8s %u frames: median %4.1f ms, 99th percentile %4.1f ms, worst %4.1f ms; worst undo %4.1f ms\n",
        BRUSH_NAMES[kind], frame_times->len, get_percentile(frame_times, 0.5),
        get_percentile(frame_times, 0.99), get_percentile(frame_times, 1), undo);
  }
}

/* Times the same short stroke before and after 4900 others. The terrain is sculpted first, because
 * an empty channel costs less. */
static void
time_long_session(const Fixture *fixture) {
  constexpr int STROKE_COUNT = 5000;
  constexpr int TIMED_COUNT = 50;
  g_autoptr(GRand) generator = g_rand_new_with_seed(1);
  g_autoptr(GArray) early = g_array_new(false, false, sizeof(double));
  g_autoptr(GArray) late = g_array_new(false, false, sizeof(double));
  replay_stroke(
      fixture,
      (MhSculptBrush){
          .kind = MH_BRUSH_FLATTEN, .radius = 3000, .strength = 0.1F, .falloff = 1, .height = NAN},
      (MhStrokeSample[]){{15000, 15000, 1}, {16000, 15000, 1}}, 2, nullptr);
  for (int i = 0; i < STROKE_COUNT; i++) {
    bool is_timed = i < TIMED_COUNT || i >= STROKE_COUNT - TIMED_COUNT;
    double x = is_timed ? 15000 : g_rand_double_range(generator, 0, 30000);
    double y = is_timed ? 15000 : g_rand_double_range(generator, 0, 30000);
    MhStrokeSample samples[] = {{x, y, 1, 0}, {x + 600, y, 1, 0.05}, {x + 1200, y + 400, 1, 0.1}};
    MhBrushKind kind = is_timed ? MH_BRUSH_SMOOTH : (MhBrushKind)(i % MH_BRUSH_RAMP);
    double start = 1000 * bench_get_time();
    replay_stroke(
        fixture,
        (MhSculptBrush){
            .kind = kind, .radius = 700, .strength = 0.3F, .falloff = 0.7F, .height = NAN},
        samples, G_N_ELEMENTS(samples), nullptr);
    if (is_timed)
      g_array_append_vals(i < TIMED_COUNT ? early : late,
                          &(double){1000 * bench_get_time() - start}, 1);
  }
  g_print("median of the first %d strokes %.2f ms, and of the last of %d %.2f ms\n", TIMED_COUNT,
          get_percentile(early, 0.5), STROKE_COUNT, get_percentile(late, 0.5));
}

int
main(int argc, char **argv) {
  mh_grid_configure_allocator();
  test_init(&argc, &argv);
  g_autoptr(MhTerrain) terrain =
      test_generate_terrain("{'size': %d, 'ground': 'coast', 'seed': 20}", RESOLUTION);
  g_autoptr(MhProject) project = mh_project_new(terrain->spec, terrain);
  g_autoptr(GPtrArray) strokes = read_strokes(terrain->spec->extent_x);
  for (int part = 0; part < 2; part++) {
    MhAppearance appearance = mh_appearance_get_default();
    g_autoptr(MhSculptScene) sculpt_scene =
        mh_sculpt_scene_new(terrain, nullptr, &appearance, true);
    g_autoptr(MhHistory) history = mh_history_new(project, HISTORY_LIMITS);
    (part == 0 ? time_brushes : time_long_session)(&(Fixture){
        .project = project, .sculpt_scene = sculpt_scene, .history = history, .strokes = strokes});
  }
  return test_run_all();
}
