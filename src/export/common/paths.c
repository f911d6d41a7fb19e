#include "export/common/paths.h"

#include "base/file.h"

#include <string.h>

/* The extension stays in the name, or the layers of hills.raw would replace those of hills.png. */
char *
mh_export_build_auxiliary_path(const char *path, const char *suffix) {
  g_autofree char *full_suffix = g_strconcat("_", strrchr(path, '.') + 1, "_", suffix, nullptr);
  return mh_path_replace_extension(path, full_suffix);
}

char *
mh_export_build_layer_path(const char *path, const char *layer_name) {
  g_autofree char *suffix = g_strconcat(layer_name, ".png", nullptr);
  return mh_export_build_auxiliary_path(path, suffix);
}

char *
mh_export_build_tile_path(const char *path, int tile_x, int tile_y, int digit_count) {
  g_autofree char *suffix = g_strdup_printf("_x%0*d_y%0*d%s", digit_count, tile_x, digit_count,
                                            tile_y, strrchr(path, '.'));
  return mh_path_replace_extension(path, suffix);
}
