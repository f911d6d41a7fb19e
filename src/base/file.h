/* Whole-file reading and path manipulation. Errors give the cause, and the caller adds the path. */
#pragma once

#include "base/data-path.h"

#include <glib.h>

/* Fails unless `path` is a regular file that has content. */
[[nodiscard]] GBytes *mh_file_read(const char *path, GError **error);

/* Identifies the contents of a file, as text that may be stored. {} stands for no file. */
typedef struct {
  char checksum[33];
} MhFileStamp;

MhFileStamp mh_file_stamp_compute(GBytes *contents);

/* Whether `path` has contents other than those of `stamp`. A missing file has none to lose. */
bool mh_file_has_changed(const char *path, const MhFileStamp *stamp);

/* Text without its byte order mark. If that says UTF-16, the text is converted. */
GBytes *mh_text_convert_to_utf8(GBytes *text);

/* `extension` includes its dot, and matches in either letter case. */
bool mh_path_has_extension(const char *path, const char *extension);

/* `path` with `suffix` in place of its extension. */
char *mh_path_replace_extension(const char *path, const char *suffix);

/* `path` relative to `directory`. Both are absolute. */
char *mh_path_dup_relative(const char *path, const char *directory);

/* The absolute path with every symbolic link resolved, as far as the path exists. */
char *mh_path_dup_resolved(const char *path);

/* Whether `path` is `directory` or lies under it, once both are resolved. */
bool mh_path_is_within(const char *path, const char *directory);

/* Whether two paths are equal once they are resolved. */
bool mh_path_is_same_file(const char *a, const char *b);

/* The absolute path of the directory that contains `path`. */
char *mh_path_dup_directory(const char *path);

/* The display name of the file, without directory and extension. */
char *mh_path_dup_stem(const char *path);
