/* Archives: .zip, .7z and .tar, and a file or a .tar compressed as .gz, .bz2 or .xz. */
#pragma once

#include "base/progress.h"

/* Tests the signature, since file names are unreliable. */
bool mh_is_archive(GBytes *contents);

/* Extracts the regular files of the archive at `path` under `directory`, and adds their paths to
 * `files`. Skips links, hidden files and paths outside the directory. `remaining_bytes` is the size
 * limit, and is decreased. */
[[nodiscard]] bool mh_unpack_archive(const char *path, const char *directory, GPtrArray *files,
                                     gint64 *remaining_bytes, MhProgress *progress, GError **error);
