#include "editor/task.h"
#include "support/support.h"

typedef struct {
  MhTask task;
  GString *log; /* Written only in the main loop. */
  GThread *main_thread;
} LoggingTask;

static void
append_to_log(MhTask *task, gpointer text) {
  const LoggingTask *self = (const LoggingTask *)task;
  g_assert_true(g_thread_self() == self->main_thread);
  g_string_append(self->log, text);
}

static void
post_two_results(MhTask *task) {
  g_assert_true(g_thread_self() != ((LoggingTask *)task)->main_thread);
  mh_task_post_result(task, append_to_log, (gpointer) "first ");
  mh_task_post_result(task, append_to_log, (gpointer) "second ");
}

static void
log_finish(MhTask *task, gpointer) {
  append_to_log(task, (gpointer)(mh_task_is_cancelled(task) ? "cancelled " : "finish "));
}

static void
log_clear(MhTask *task) {
  append_to_log(task, (gpointer) "clear");
}

static MhProgress *
start_logging_task(gpointer owner, GString *log) {
  LoggingTask task = {.task = {.run = post_two_results, .finish = log_finish, .clear = log_clear},
                      .log = log,
                      .main_thread = g_thread_self()};
  return mh_task_start(owner, &task.task, sizeof task);
}

static void
test_callback_order(void) {
  for (int i = 0; i < 20; i++) {
    g_autoptr(GString) log = g_string_new(nullptr);
    mh_progress_unref(start_logging_task(nullptr, log));
    TEST_WAIT_UNTIL(g_str_has_suffix(log->str, "clear"));
    g_assert_cmpstr(log->str, ==, "first second finish clear");
  }
}

static void
test_cancellation(void) {
  g_autoptr(GString) log = g_string_new(nullptr);
  mh_task_cancel_and_unref(start_logging_task(nullptr, log));
  TEST_WAIT_UNTIL(g_str_has_suffix(log->str, "clear"));
  g_assert_cmpstr(log->str, ==, "first second cancelled clear");
}

static void
test_owner_lifetime(void) {
  g_autoptr(GString) log = g_string_new(nullptr);
  static gpointer owner;
  owner = g_object_new(G_TYPE_OBJECT, nullptr);
  g_object_add_weak_pointer(owner, &owner);
  mh_progress_unref(start_logging_task(owner, log));
  g_object_unref(owner);
  TEST_WAIT_UNTIL(!owner);
  g_assert_cmpstr(log->str, ==, "first second finish clear");
}

int
main(int argc, char **argv) {
  test_init(&argc, &argv);
  g_test_add_func("/task/results-arrive-in-order-before-finish", test_callback_order);
  g_test_add_func("/task/cancellation-reaches-finish", test_cancellation);
  g_test_add_func("/task/owner-outlives-task", test_owner_lifetime);
  return test_run_all();
}
