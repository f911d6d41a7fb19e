/* What the commands that read or write a project share. */
#pragma once

#include "cli/arguments.h"
#include "project/project.h"

[[nodiscard]] bool mh_cli_check_project_name(const char *path, GError **error);

void mh_cli_add_spec_options(MhArguments *arguments);

/* Keeps the stored terrain unless an option changes the spec. */
[[nodiscard]] bool mh_cli_apply_spec_options(const MhArguments *arguments, MhProject *project,
                                             GError **error);

/* Likewise, without the options that read a DEM. */
[[nodiscard]] bool mh_cli_apply_spec_settings(const MhArguments *arguments, MhProject *project,
                                              GError **error);

/* Also says how a water mask was interpreted, if that was a guess. Call it only after success,
 * since a failure prints one line and no more. Returns true. */
bool mh_cli_warn_of_conflicts(const MhProject *project, const char *path);
