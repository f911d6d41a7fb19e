/* Private directories for unpacked archives, which are removed even when a signal ends the program.
 */
#pragma once

#include <gio/gio.h>

/* Returns the path, for mh_temporary_directory_free(). */
[[nodiscard]] char *mh_temporary_directory_new(GError **error);

/* Removes the directory with its contents, and frees `path`. */
void mh_temporary_directory_free(char *path);

/* Creates a file inside such a directory, with any parent directories. */
[[nodiscard]] GOutputStream *mh_temporary_file_create(const char *path, GError **error);

/* Removes every directory, and blocks other threads that would create or free one. For a program
 * that is ending. */
void mh_temporary_directories_remove_all(void);
