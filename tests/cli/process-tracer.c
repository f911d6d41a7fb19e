#include "cli/process-tracer.h"

#include "support/support.h"

#include <fcntl.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

static void
wait_for_state_change(TracedProcess *process) {
  g_assert_cmpint(waitpid(process->pid, &process->wait_status, 0), ==, process->pid);
  process->has_exited = !WIFSTOPPED(process->wait_status);
}

static void
request_tracing(gpointer) {
  if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0)
    _exit(EXIT_FAILURE);
}

bool
traced_process_start(TracedProcess *process, const char *command, const char *log_path) {
  g_auto(GStrv) arguments = g_strsplit(command, " ", 0);
  /* LeakSanitizer does not work under ptrace. */
  g_auto(GStrv) environment =
      g_environ_setenv(g_get_environ(), "ASAN_OPTIONS", "detect_leaks=0", true);
  int log_fd = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  g_assert_no_errno(log_fd);
  *process = (TracedProcess){};
  g_assert_true(g_spawn_async_with_fds(
      nullptr, arguments, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
      request_tracing, nullptr, &process->pid, -1, log_fd, log_fd, nullptr));
  close(log_fd);
  wait_for_state_change(process);
  return !process->has_exited;
}

bool
traced_process_step(TracedProcess *process) {
  if (process->has_exited)
    return false;
  /* Any stop but SIGTRAP is a signal that must be passed on. */
  int stop_signal = WSTOPSIG(process->wait_status);
  ptrace(PTRACE_SYSCALL, process->pid, nullptr,
         GINT_TO_POINTER(stop_signal == SIGTRAP ? 0 : stop_signal));
  wait_for_state_change(process);
  return !process->has_exited;
}

static bool
has_runnable_thread(const char *task_directory) {
  g_autoptr(GDir) threads = g_dir_open(task_directory, 0, nullptr);
  for (const char *id; threads && (id = g_dir_read_name(threads));) {
    g_autofree char *path = g_build_filename(task_directory, id, "stat", nullptr);
    g_autofree char *fields = nullptr;
    /* The state follows the thread's name. D is a wait for the disk. */
    if (g_file_get_contents(path, &fields, nullptr, nullptr) &&
        (strstr(fields, ") R ") || strstr(fields, ") D ")))
      return true;
  }
  return false;
}

void
traced_process_wait_for_threads(const TracedProcess *process) {
  g_autofree char *task_directory = g_strdup_printf("/proc/%d/task", process->pid);
  TEST_WAIT_UNTIL(!has_runnable_thread(task_directory));
}

void
traced_process_kill(TracedProcess *process) {
  if (!process->has_exited)
    kill(process->pid, SIGKILL);
  while (!process->has_exited)
    wait_for_state_change(process);
}
