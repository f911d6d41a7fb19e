/* Checks of JSON text that JSON-GLib omits. */
#pragma once

#include <glib.h>

/* Fails, with the line number, for text that JSON-GLib would misread or crash on. Single quotes,
 * which it reads correctly, are accepted. `text` must be valid UTF-8. */
[[nodiscard]] bool mh_json_check_syntax(const char *text, size_t length, GError **error);

/* Sets `error` for a syntax error at `line`, which is counted from 1. */
void mh_json_set_syntax_error(GError **error, unsigned line, const char *cause);
