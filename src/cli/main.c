#include "base/error.h"
#include "base/i18n.h"
#include "cli/commands.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "raster/grid.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

constexpr int EXIT_USAGE = 2;

static const struct {
  const char *name;
  bool (*run)(char **argv, GError **error);
} COMMANDS[] = {{"new", mh_cli_run_new},
                {"import", mh_cli_run_import},
                {"info", mh_cli_run_info},
                {"export", mh_cli_run_export},
                {"rebuild", mh_cli_run_rebuild}};

static bool
is_help_argument(const char *argument) {
  return argument && g_strv_contains((const char *[]){"help", "--help", "-h", nullptr}, argument);
}

static bool
run_command(char **argv, GError **error) {
  char help_option[] = "--help";
  char *help_argv[] = {is_help_argument(argv[0]) ? argv[1] : nullptr, help_option, nullptr};
  if (help_argv[0])
    argv = help_argv;
  for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    if (g_strcmp0(argv[0], COMMANDS[i].name) == 0)
      return COMMANDS[i].run(argv, error);

  if (g_strcmp0(argv[0], "--version") == 0) {
    g_print("molehill-cli %s\n", MH_VERSION);
  } else if (is_help_argument(argv[0])) {
    g_print(_("Usage:\n"
              "  molehill-cli new OUT.molehill               Generate terrain as a project\n"
              "  molehill-cli import ELEVATION OUT.molehill  Make a project from a DEM\n"
              "  molehill-cli info FILE                      Describe a project or a DEM\n"
              "  molehill-cli export PROJECT OUT             Write heights, an image or a mesh\n"
              "  molehill-cli rebuild PROJECT                Re-export its saved exports\n"
              "\nAdd --help to a command to see its options.\n"));
  } else {
    mh_set_usage_error(
        error,
        _("the command must be new, import, info, export or rebuild; see molehill-cli --help"));
    return false;
  }
  return true;
}

/* At exit, because GOption exits by itself after --help. A reader that closes its pipe early, such
 * as head, needs no message. */
static void
check_stdout(void) {
  int write_errno = mh_terminal_get_stdout_errno();
  if (write_errno == 0)
    return;
  g_autofree char *message =
      g_strdup_printf(_("cannot write to standard output: %s"), g_strerror(write_errno));
  if (write_errno != EPIPE)
    mh_cli_print_error(message);
  _exit(EXIT_FAILURE);
}

int
main(int argc, char **argv) {
  mh_i18n_init();
  mh_grid_configure_allocator();
  g_set_prgname("molehill-cli");
  mh_cli_install_signal_handlers(argc > 2 && argv[2][0] != '-' ? argv[2] : nullptr);
  g_autoptr(GError) error = nullptr;
  mh_terminal_open();
  (void)atexit(check_stdout);
  bool has_succeeded = run_command(argv + MIN(argc, 1), &error);
  mh_terminal_stop_progress();
  if (has_succeeded)
    return EXIT_SUCCESS;
  mh_cli_print_error(error->message);
  return g_error_matches(error, MH_ERROR, MH_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
