/* A project refers to a directory outside its own by a random ID, which each user's state maps to a
 * path. */
#pragma once

#include <glib.h>

/* Returns the absolute path for this user, or nullptr if `id` is unknown. */
char *mh_directory_id_resolve(const char *id, const char *project_directory);

/* Returns an ID that resolves to `directory`: `current_id` (nullable), unless it resolves to
 * another directory for this user. */
char *mh_directory_id_assign(const char *current_id, const char *directory,
                             const char *project_directory);
