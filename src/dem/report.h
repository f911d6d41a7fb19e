/* What an import guessed, repaired, cropped or synthesised, as messages for the user. */
#pragma once

#include "dem/dataset.h"

/* One translated message for each assumption and each of `changes`. `is_default_region` adds the
 * border that was trimmed, and `names_options` the command-line options that prevent a change. */
GStrv mh_dem_format_report(const MhDem *dem, const MhDemChanges *changes, bool is_default_region,
                           bool names_options);
