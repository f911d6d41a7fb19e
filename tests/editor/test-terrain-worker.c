#include "editor/terrain-worker.h"
#include "support/support.h"
#include "terrain/generate/generator.h"

typedef struct {
  MhTerrainWorker *worker;
  MhTerrainResult last_result;
  int preview_count, final_count;
} Fixture;

static void
result_cb(MhTerrainResult result, void *user_data) {
  Fixture *fixture = user_data;
  mh_terrain_result_clear(&fixture->last_result);
  fixture->last_result = result;
  if (result.sculpt_scene->is_final)
    fixture->final_count++;
  else
    fixture->preview_count++;
}

static void
set_up_fixture(Fixture *fixture, gconstpointer) {
  *fixture = (Fixture){.worker = mh_terrain_worker_new(result_cb, fixture)};
}

static void
tear_down_fixture(Fixture *fixture, gconstpointer) {
  g_clear_pointer(&fixture->worker, mh_terrain_worker_free);
  mh_terrain_result_clear(&fixture->last_result);
}

static void
request_terrain(MhTerrainWorker *worker, const MhTerrainSpec *spec, const MhTerrain *terrain) {
  g_autoptr(MhProject) project = mh_project_new(spec, nullptr);
  mh_terrain_worker_request_terrain(worker, spec, terrain, &project->edit_state);
}

static const MhTerrain *
wait_for_terrain(Fixture *fixture) {
  TEST_WAIT_UNTIL(!mh_terrain_worker_is_busy(fixture->worker));
  g_assert_true(fixture->last_result.sculpt_scene->is_final);
  return fixture->last_result.sculpt_scene->terrain;
}

static void
test_previews_precede_result(Fixture *fixture, gconstpointer) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 513}");
  g_assert_false(mh_terrain_worker_is_busy(fixture->worker));
  request_terrain(fixture->worker, spec, nullptr);
  g_assert_true(mh_terrain_worker_is_busy(fixture->worker));
  g_autoptr(MhTerrain) expected = mh_terrain_generate(spec, nullptr);
  assert_grids_equal(wait_for_terrain(fixture)->surface.heights, expected->surface.heights);
  g_assert_cmpint(fixture->preview_count, >, 0);
  g_assert_cmpint(fixture->final_count, ==, 1);
  g_assert_no_error(fixture->last_result.memory_error);
}

/* The first request still delivers one result, and those in between are never started. */
static void
test_last_request_wins(Fixture *fixture, gconstpointer resolution) {
  constexpr int REQUEST_COUNT = 20;
  for (int seed = 1; seed <= REQUEST_COUNT; seed++) {
    g_autoptr(MhTerrainSpec) spec =
        test_parse_spec("{'size': %d, 'seed': %d}", GPOINTER_TO_INT(resolution), seed);
    request_terrain(fixture->worker, spec, nullptr);
  }
  while (!fixture->last_result.sculpt_scene)
    g_main_context_iteration(nullptr, true);
  g_assert_cmpint(fixture->last_result.sculpt_scene->terrain->spec->seed, ==, 1);
  g_assert_cmpint(wait_for_terrain(fixture)->spec->seed, ==, REQUEST_COUNT);
  g_assert_cmpint(fixture->final_count, <=, 2);
}

static void
test_known_terrain(Fixture *fixture, gconstpointer) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain("{'size': 513}");
  request_terrain(fixture->worker, terrain->spec, terrain);
  g_assert_true(wait_for_terrain(fixture) == terrain);
  g_assert_cmpint(fixture->preview_count, ==, 0);
}

static void
test_land_cover_change(Fixture *fixture, gconstpointer) {
  g_autoptr(MhTerrain) terrain = test_generate_terrain("{'size': 513}");
  request_terrain(fixture->worker, terrain->spec, terrain);
  wait_for_terrain(fixture);
  g_autoptr(MhTerrainSpec) spec = test_parse_spec(
      "{'size': 513, 'marks': [{'kind': 'forest', 'points': [[9000, 9000]], 'radius': 900}]}");
  request_terrain(fixture->worker, spec, nullptr);
  const MhTerrain *result = wait_for_terrain(fixture);
  g_assert_true(result->spec == spec);
  assert_grids_equal(result->surface.heights, terrain->surface.heights);
  g_assert_cmpint(fixture->preview_count, ==, 0);
}

static void
test_free_while_busy(Fixture *fixture, gconstpointer) {
  g_autoptr(MhTerrainSpec) spec = test_parse_spec("{'size': 513}");
  Fixture freed = {.worker = mh_terrain_worker_new(result_cb, &freed)};
  request_terrain(freed.worker, spec, nullptr);
  request_terrain(freed.worker, spec, nullptr);
  mh_terrain_worker_free(freed.worker);
  /* A full generation takes longer than the cancelled one. */
  request_terrain(fixture->worker, spec, nullptr);
  wait_for_terrain(fixture);
  g_assert_null(freed.last_result.sculpt_scene);
}

static void
add_test(const char *path, void (*test_func)(Fixture *, gconstpointer), int parameter) {
  g_test_add(path, Fixture, GINT_TO_POINTER(parameter), set_up_fixture, test_func,
             tear_down_fixture);
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  add_test("/terrain-worker/previews-precede-result", test_previews_precede_result, 0);
  add_test("/terrain-worker/last-request-wins/without-previews", test_last_request_wins, 257);
  add_test("/terrain-worker/last-request-wins/with-previews", test_last_request_wins, 513);
  add_test("/terrain-worker/known-terrain-is-not-regenerated", test_known_terrain, 0);
  add_test("/terrain-worker/land-cover-change-reuses-heights", test_land_cover_change, 0);
  add_test("/terrain-worker/no-result-after-free", test_free_while_busy, 0);
  return test_run_all();
}
