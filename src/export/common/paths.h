/* The names of the files that an export writes beside its main `path`. */
#pragma once

/* Returns hills_raw_slope.png for hills.raw and the suffix "slope.png". */
char *mh_export_build_auxiliary_path(const char *path, const char *suffix);

char *mh_export_build_layer_path(const char *path, const char *layer_name);

/* Returns a name such as hills_x1_y0.raw, with at least `digit_count` digits in each index. */
char *mh_export_build_tile_path(const char *path, int tile_x, int tile_y, int digit_count);
