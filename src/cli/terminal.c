#include "cli/terminal.h"

#include <errno.h>
#include <unistd.h>

static constexpr gint64 PROGRESS_DELAY_US = G_USEC_PER_SEC;
static constexpr gint64 REDRAW_INTERVAL_US = G_USEC_PER_SEC / 5;

static MhProgress *progress;
static int stdout_errno; /* of the first failed write, or 0 */

static struct {
  GMutex mutex; /* guards these fields and the terminal */
  gint64 start_time, last_write_time;
  int width; /* of the visible line in characters, or 0 */
  bool is_stopped;
} line;

/* With spaces rather than an escape sequence, so that it works on any terminal. */
static void
erase_line(void) {
  if (line.width > 0)
    (void)fprintf(stderr, "\r%*s\r", line.width, "");
  line.width = 0;
}

static void
draw_line(gint64 now) {
  static constexpr char BAR[] = "####################";
  constexpr int BAR_WIDTH = sizeof BAR - 1;
  double fraction = mh_progress_get_fraction(progress);
  int seconds = (int)((now - line.start_time) / G_USEC_PER_SEC);
  line.width = fprintf(stderr, "\r[%-*.*s] %3d%% %d:%02d", BAR_WIDTH, (int)(fraction * BAR_WIDTH),
                       BAR, (int)(fraction * 100), seconds / 60, seconds % 60);
}

/* A background job must not draw over the shell's prompt. The call fails for a terminal that is
 * not the controlling one, which has no job control. */
static bool
is_in_foreground(void) {
  pid_t foreground_group = tcgetpgrp(STDERR_FILENO);
  return foreground_group < 0 || foreground_group == getpgrp();
}

static gpointer
run_redraw_loop(gpointer) {
  for (bool is_stopped = false; !is_stopped;) {
    g_usleep(REDRAW_INTERVAL_US);
    [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&line.mutex);
    gint64 now = g_get_monotonic_time();
    is_stopped = line.is_stopped;
    if (!is_stopped && now - line.last_write_time >= PROGRESS_DELAY_US && is_in_foreground())
      draw_line(now);
  }
  return nullptr;
}

static void
write_stdout(const char *text) {
  mh_terminal_write(stdout, text);
}

void
mh_terminal_open(void) {
  g_set_print_handler(write_stdout);
  if (!isatty(STDERR_FILENO))
    return;
  progress = mh_progress_new();
  line.start_time = line.last_write_time = g_get_monotonic_time();
  g_thread_unref(g_thread_new("progress", run_redraw_loop, nullptr));
}

MhProgress *
mh_terminal_get_progress(void) {
  return progress;
}

void
mh_terminal_write(FILE *stream, const char *text) {
  g_mutex_lock(&line.mutex);
  erase_line();
  line.last_write_time = g_get_monotonic_time();
  g_mutex_unlock(&line.mutex);
  /* Unlocked: a full pipe blocks here, and a signal must still be able to stop the command. */
  if ((fputs(text, stream) == EOF || fflush(stream) == EOF) && stream == stdout && !stdout_errno)
    stdout_errno = errno;
}

void
mh_terminal_stop_progress(void) {
  [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&line.mutex);
  erase_line();
  line.is_stopped = true;
}

int
mh_terminal_get_stdout_errno(void) {
  return stdout_errno;
}

/* A file name or a quoted value may hold a line break or a terminal's escape. */
static void
print_line(FILE *stream, const char *label, const char *value) {
  g_autofree char *text = g_strjoin(": ", label, value, nullptr);
  g_autofree char *valid_text = g_utf8_make_valid(text, -1);
  for (char *c = valid_text; *c; c++)
    if (g_ascii_iscntrl(*c))
      *c = ' ';
  g_autofree char *terminated_line = g_strconcat(valid_text, "\n", nullptr);
  mh_terminal_write(stream, terminated_line);
}

void
mh_cli_print_error(const char *message) {
  print_line(stderr, "molehill-cli", message);
}

void
mh_cli_print_line(const char *label, const char *value) {
  print_line(stdout, label, value);
}
