#include "base/error.h"

GQuark
mh_error_quark(void) {
  return g_quark_from_static_string("mh-error");
}

void
mh_error_prefix_path(GError **error, const char *path) {
  g_autofree char *name = g_filename_display_name(path);
  g_prefix_error(error, "%s: ", name);
}
