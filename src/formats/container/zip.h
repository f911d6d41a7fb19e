/* Zip archives in memory. Members are stored uncompressed, because deflate gains little on heights.
 */
#pragma once

#include <glib.h>

/* Maps names to GBytes, and owns both. */
GHashTable *mh_zip_members_new(void);

[[nodiscard]] GBytes *mh_encode_zip(GHashTable *members, GError **error);

/* Fails if the members total more than `max_bytes`. */
[[nodiscard]] GHashTable *mh_decode_zip(GBytes *zip, size_t max_bytes, GError **error);
