#include "cli/signals.h"

#include "base/atomic-writer.h"
#include "base/i18n.h"
#include "base/memory-check.h"
#include "cli/terminal.h"
#include "formats/container/temporary-directory.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* Allocated in advance, since it is needed when allocation fails. */
static char *out_of_memory_message;

static sigset_t termination_signals;

static void
clean_up(void) {
  mh_atomic_writers_discard_all();
  mh_temporary_directories_remove_all();
  mh_terminal_stop_progress();
}

static void
exit_out_of_memory(void) {
  clean_up();
  (void)fputs(out_of_memory_message, stderr);
  _exit(EXIT_FAILURE);
}

static gpointer
wait_for_signal(gpointer) {
  int signal_number = 0;
  sigwait(&termination_signals, &signal_number);
  clean_up();
  (void)fprintf(stderr, "molehill-cli: %s\n", _("stopped; no file was left half written"));
  pthread_sigmask(SIG_UNBLOCK, &termination_signals, nullptr);
  (void)raise(signal_number);
  return nullptr;
}

void
mh_cli_install_signal_handlers(const char *path) {
  g_autofree char *name =
      path ? g_strdelimit(g_filename_display_name(path), "\r\n\033", ' ') : nullptr;
  out_of_memory_message = g_strconcat("molehill-cli: ", name ? name : "", name ? ": " : "",
                                      _("there is not enough memory"), "\n", nullptr);
  mh_memory_set_failure_handler(exit_out_of_memory);
  /* So that the write fails instead, and the command can clean up. */
  (void)signal(SIGXFSZ, SIG_IGN);
  (void)signal(SIGPIPE, SIG_IGN);
  sigemptyset(&termination_signals);
  for (const int *signal_number =
           (const int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2, 0};
       *signal_number; signal_number++) {
    struct sigaction action;
    if (sigaction(*signal_number, nullptr, &action) == 0 &&
        action.sa_handler != SIG_IGN) /* Ignored signals stay ignored, as under nohup. */
      sigaddset(&termination_signals, *signal_number);
  }
  pthread_sigmask(SIG_BLOCK, &termination_signals, nullptr);
  g_thread_unref(g_thread_new("signals", wait_for_signal, nullptr));
}
