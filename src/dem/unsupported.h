/* Files that hold terrain in a form that Molehill does not read. */
#pragma once

#include <glib.h>

/* A translated message that names the format and the command that converts it, or nullptr if
 * `contents` has no such signature. */
const char *mh_describe_unsupported_format(GBytes *contents);
