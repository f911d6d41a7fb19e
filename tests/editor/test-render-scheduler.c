#include "editor/render-scheduler.h"

constexpr int FINAL_DELAY_MS = 5;

/* A view whose renders block until the test releases them. */
typedef struct {
  MhScene *scene;
  MhRenderScheduler *scheduler;
  GAsyncQueue *release_tokens;
  GString *log; /* For each presented request: its quality, its revision, and "!" if cancelled. */
  int revision;
  int prepare_count, clear_count;
  bool is_hidden, needs_final;
} Fixture;

typedef struct {
  MhRenderRequest base;
  Fixture *fixture;
  int revision;
  bool was_cancelled;
} Request;

static bool
can_lock_for_writing(MhScene *scene) {
  bool is_locked = g_rw_lock_writer_trylock(&scene->lock);
  if (is_locked)
    g_rw_lock_writer_unlock(&scene->lock);
  return is_locked;
}

static const MhScene *
prepare_request(MhRenderRequest *base, void *user_data) {
  Fixture *fixture = user_data;
  if (fixture->is_hidden)
    return nullptr;
  ((Request *)base)->fixture = fixture;
  ((Request *)base)->revision = fixture->revision;
  fixture->prepare_count++;
  return fixture->scene;
}

static void
render_request(MhRenderRequest *base) {
  Request *request = (Request *)base;
  g_assert_false(can_lock_for_writing(base->scene));
  g_async_queue_pop(request->fixture->release_tokens);
  request->was_cancelled = !mh_progress_report(base->progress, 0, nullptr);
}

static void
post_process_request(MhRenderRequest *base) {
  g_assert_true(can_lock_for_writing(base->scene));
}

static void
present_request(MhRenderRequest *base, void *user_data) {
  const Request *request = (const Request *)base;
  g_string_append_printf(((Fixture *)user_data)->log, "%s%d%s ", base->is_final ? "final" : "draft",
                         request->revision, request->was_cancelled ? "!" : "");
}

static void
clear_request(MhRenderRequest *base) {
  ((Request *)base)->fixture->clear_count++;
}

static bool
needs_final(void *user_data) {
  return ((Fixture *)user_data)->needs_final;
}

static const MhRenderCallbacks CALLBACKS = {
    .request_size = sizeof(Request),
    .final_delay_ms = FINAL_DELAY_MS,
    .is_interactive = true,
    .prepare = prepare_request,
    .render = render_request,
    .post_process = post_process_request,
    .present = present_request,
    .clear = clear_request,
    .needs_final = needs_final,
};

static void
set_up_fixture(Fixture *fixture, gconstpointer) {
  g_auto(MhSurface) surface = {.heights = mh_grid_new(mh_grid_geometry_from_extent(100, 100, 33)),
                               .sea_level = MH_NO_SEA_LEVEL};
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&surface.heights->geometry); i++)
    surface.heights->samples[i] = 0;
  *fixture = (Fixture){.scene = mh_scene_new(&surface, 0),
                       .scheduler = mh_render_scheduler_new(&CALLBACKS, fixture),
                       .release_tokens = g_async_queue_new(),
                       .log = g_string_new(""),
                       .needs_final = true};
}

static void
tear_down_fixture(Fixture *fixture, gconstpointer) {
  g_assert_cmpint(fixture->clear_count, ==, fixture->prepare_count);
  g_clear_pointer(&fixture->scheduler, mh_render_scheduler_free);
  mh_scene_unref(fixture->scene);
  g_async_queue_unref(fixture->release_tokens);
  g_string_free(fixture->log, true);
}

static void
edit_scene(Fixture *fixture) {
  fixture->revision++;
  mh_render_scheduler_invalidate(fixture->scheduler);
}

/* Releases the running render, or the next one, and waits until it has been cleared. */
static void
complete_render(Fixture *fixture) {
  int expected_count = fixture->clear_count + 1;
  g_async_queue_push(fixture->release_tokens, fixture);
  while (fixture->clear_count < expected_count)
    g_main_context_iteration(nullptr, true);
}

static void
wait_for_render_start(Fixture *fixture) {
  while (fixture->prepare_count == fixture->clear_count)
    g_main_context_iteration(nullptr, true);
}

static void
test_draft_then_final(Fixture *fixture, gconstpointer) {
  g_assert_false(mh_render_scheduler_is_busy(fixture->scheduler));
  edit_scene(fixture);
  complete_render(fixture);
  g_assert_true(mh_render_scheduler_is_busy(fixture->scheduler));
  complete_render(fixture);
  g_assert_cmpstr(fixture->log->str, ==, "draft1 final1 ");
  g_assert_false(mh_render_scheduler_is_busy(fixture->scheduler));
}

static void
test_invalidations_coalesce(Fixture *fixture, gconstpointer) {
  fixture->needs_final = false;
  for (int i = 0; i < 4; i++)
    edit_scene(fixture);
  g_assert_cmpint(fixture->prepare_count, ==, 1);
  complete_render(fixture);
  complete_render(fixture);
  g_assert_cmpstr(fixture->log->str, ==, "draft1 draft4 ");
  g_assert_false(mh_render_scheduler_is_busy(fixture->scheduler));
}

static void
test_invalidation_drops_scheduled_final(Fixture *fixture, gconstpointer) {
  edit_scene(fixture);
  complete_render(fixture);
  edit_scene(fixture);
  complete_render(fixture);
  complete_render(fixture);
  g_assert_cmpstr(fixture->log->str, ==, "draft1 draft2 final2 ");
}

static void
test_invalidation_cancels_running_final(Fixture *fixture, gconstpointer) {
  edit_scene(fixture);
  complete_render(fixture);
  wait_for_render_start(fixture);
  edit_scene(fixture);
  for (int i = 0; i < 3; i++)
    complete_render(fixture);
  g_assert_cmpstr(fixture->log->str, ==, "draft1 final1! draft2 final2 ");
}

static void
test_declined_draft_is_postponed(Fixture *fixture, gconstpointer) {
  fixture->is_hidden = true;
  edit_scene(fixture);
  g_assert_true(mh_render_scheduler_is_postponed(fixture->scheduler));
  g_assert_false(mh_render_scheduler_is_busy(fixture->scheduler));
  fixture->is_hidden = false;
  mh_render_scheduler_invalidate(fixture->scheduler);
  g_assert_false(mh_render_scheduler_is_postponed(fixture->scheduler));
  complete_render(fixture);
  g_assert_cmpstr(fixture->log->str, ==, "draft1 ");
}

static void
test_free_during_render(Fixture *fixture, gconstpointer) {
  edit_scene(fixture);
  edit_scene(fixture);
  g_clear_pointer(&fixture->scheduler, mh_render_scheduler_free);
  complete_render(fixture);
  g_assert_cmpstr(fixture->log->str, ==, "");
  g_assert_cmpint(fixture->prepare_count, ==, 1);
}

static void
add_test(const char *name, void (*test_func)(Fixture *, gconstpointer)) {
  g_autofree char *path = g_strconcat("/render-scheduler/", name, nullptr);
  g_test_add(path, Fixture, nullptr, set_up_fixture, test_func, tear_down_fixture);
}

int
main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  add_test("draft-then-final", test_draft_then_final);
  add_test("invalidations-coalesce", test_invalidations_coalesce);
  add_test("invalidation-drops-scheduled-final", test_invalidation_drops_scheduled_final);
  add_test("invalidation-cancels-running-final", test_invalidation_cancels_running_final);
  add_test("declined-draft-is-postponed", test_declined_draft_is_postponed);
  add_test("free-during-render", test_free_during_render);
  return g_test_run();
}
