/* Out-of-memory checks and handling. */
#pragma once

#include <glib.h>

/* Fails if `required_bytes` exceeds the available memory or the address-space limit. Called before
 * a large job starts. */
[[nodiscard]] bool mh_memory_check_available(double required_bytes, GError **error);

/* Calls `handler`, on the failing thread, where GLib would abort on a failed allocation. It must
 * not return. */
void mh_memory_set_failure_handler(void (*handler)(void));
