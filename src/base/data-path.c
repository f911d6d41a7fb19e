#include "base/data-path.h"

#include <glib.h>

char *
mh_dup_data_path(const char *relative) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
  g_autofree char *path =
      g_build_filename(program ? program : "", "../../share", relative, nullptr);
  return g_canonicalize_filename(path, nullptr);
}
