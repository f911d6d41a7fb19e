/* Per-user records about files on this computer. They are never stored in a project. */
#pragma once

#include <glib.h>

/* Returns the record of `key`, which need not be UTF-8; nullptr if it is missing or not of `type`.
 */
GVariant *mh_user_state_read(const char *category, const char *key, const char *type);

/* Returns every record in `category` that is of `type`, as an array of GVariant. */
GPtrArray *mh_user_state_read_all(const char *category, const char *type);

/* Consumes a floating `record`. Errors are ignored, because saving and exporting must work with a
 * read-only home directory, and every reader handles a missing record. */
void mh_user_state_write(const char *category, const char *key, GVariant *record);
