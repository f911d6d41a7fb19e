/* The commands of molehill-cli. `argv` starts with the command's name. */
#pragma once

#include "cli/terminal.h"

[[nodiscard]] bool mh_cli_run_new(char **argv, GError **error);
[[nodiscard]] bool mh_cli_run_import(char **argv, GError **error);
[[nodiscard]] bool mh_cli_run_export(char **argv, GError **error);
[[nodiscard]] bool mh_cli_run_rebuild(char **argv, GError **error);
[[nodiscard]] bool mh_cli_run_info(char **argv, GError **error);
