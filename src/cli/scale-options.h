/* The options that give a scale to an elevation file that states none. */
#pragma once

#include "cli/arguments.h"
#include "terrain/model/base-dem.h"

void mh_cli_add_scale_options(MhArguments *arguments);
[[nodiscard]] bool mh_cli_apply_scale_options(const MhArguments *arguments, MhDemScale *scale,
                                              GError **error);

/* Leaves `extent` unchanged if --extent was not given. */
[[nodiscard]] bool mh_cli_get_extent(const MhArguments *arguments, double extent[2],
                                     GError **error);
