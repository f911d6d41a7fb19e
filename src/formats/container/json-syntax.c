/* JSON-GLib reads 010 as 8 and too long an integer as -1, drops the backslash of an unknown escape,
 * ends a string at \u0000, keeps only the last of several documents, and overflows its stack on
 * deep nesting. */
#include "formats/container/json-syntax.h"

#include "base/error.h"
#include "base/i18n.h"

#include <string.h>

constexpr int MAX_DEPTH = 32;
constexpr int MAX_INTEGER_DIGITS = 18;

/* Limit on the length of a token that a message quotes, in characters. */
constexpr int MAX_QUOTED_LENGTH = 40;

typedef struct {
  const char *start, *cursor, *end;
  GError **error;
} Scanner;

void
mh_json_set_syntax_error(GError **error, unsigned line, const char *cause) {
  mh_set_failure(error, _("invalid JSON at line %u: %s"), line, cause);
}

/* Takes ownership of `cause`, and returns false. */
static bool
report_error(const Scanner *scanner, char *cause) {
  unsigned line = 1;
  for (const char *c = scanner->start; c < scanner->cursor; c++)
    line += *c == '\n';
  mh_json_set_syntax_error(scanner->error, line, cause);
  g_free(cause);
  return false;
}

/* Returns 0 past the end of the text. */
static char
peek_char(const Scanner *scanner, ptrdiff_t offset) {
  return offset < scanner->end - scanner->cursor ? scanner->cursor[offset] : '\0';
}

static bool
skip_any_of(Scanner *scanner, const char *characters) {
  bool is_found = peek_char(scanner, 0) && strchr(characters, peek_char(scanner, 0));
  scanner->cursor += is_found;
  return is_found;
}

static bool
skip_literal(Scanner *scanner, const char *literal) {
  size_t length = strlen(literal);
  bool is_found = length <= (size_t)(scanner->end - scanner->cursor) &&
                  memcmp(scanner->cursor, literal, length) == 0;
  scanner->cursor += is_found ? length : 0;
  return is_found;
}

static int
skip_digits(Scanner *scanner) {
  int count = 0;
  for (; g_ascii_isdigit(peek_char(scanner, 0)); count++)
    scanner->cursor++;
  return count;
}

/* Returns the UTF-16 code unit of a \u escape, or 0 if the cursor is not at one. */
static unsigned
read_code_unit(Scanner *scanner) {
  if (!skip_literal(scanner, "\\u"))
    return 0;
  unsigned unit = 0;
  for (int i = 0; i < 4; i++, scanner->cursor++) {
    if (!g_ascii_isxdigit(peek_char(scanner, 0)))
      return 0;
    unit = 16 * unit + (unsigned)g_ascii_xdigit_value(*scanner->cursor);
  }
  return unit;
}

static bool
skip_escape(Scanner *scanner) {
  constexpr unsigned SURROGATE_MASK = 0xFC00;
  constexpr unsigned HIGH_SURROGATE = 0xD800;
  constexpr unsigned LOW_SURROGATE = 0xDC00;
  if (peek_char(scanner, 1) != 'u')
    return skip_literal(scanner, "\\") && skip_any_of(scanner, "\"\\/bfnrt");
  unsigned unit = read_code_unit(scanner);
  if ((unit & SURROGATE_MASK) == HIGH_SURROGATE)
    return (read_code_unit(scanner) & SURROGATE_MASK) == LOW_SURROGATE;
  return unit != 0 && (unit & SURROGATE_MASK) != LOW_SURROGATE;
}

static bool
check_string(Scanner *scanner) {
  char quote = *scanner->cursor++;
  while (peek_char(scanner, 0) != quote) {
    if (peek_char(scanner, 0) == '\0' || peek_char(scanner, 0) == '\n')
      return report_error(scanner, g_strdup(_("a string has no closing quote")));
    if (quote != '"' || *scanner->cursor != '\\')
      scanner->cursor++;
    else if (!skip_escape(scanner))
      return report_error(scanner,
                          g_strdup(_("a string has an invalid escape; write a backslash as \\\\")));
  }
  scanner->cursor++;
  return true;
}

/* The grammar of RFC 8259, section 6. */
static bool
skip_number(Scanner *scanner) {
  skip_any_of(scanner, "-");
  if (!skip_any_of(scanner, "0") && skip_digits(scanner) == 0)
    return false;
  if (skip_any_of(scanner, ".") && skip_digits(scanner) == 0)
    return false;
  if (!skip_any_of(scanner, "eE"))
    return true;
  skip_any_of(scanner, "+-");
  return skip_digits(scanner) > 0;
}

/* A token outside quotes: a number, true, false or null. */
static bool
check_bare_token(Scanner *scanner) {
  Scanner token = *scanner;
  token.end = token.cursor + 1;
  while (token.end < scanner->end && !strchr(" \t\r\n,:[]{}\"/", *token.end))
    token.end++;
  Scanner integer = token;
  skip_any_of(&integer, "-");
  bool starts_with_zero = peek_char(&integer, 0) == '0';
  int digit_count = skip_digits(&integer);
  if (digit_count > MAX_INTEGER_DIGITS)
    return report_error(scanner,
                        g_strdup_printf(_("a number has more than %d digits"), MAX_INTEGER_DIGITS));
  if ((skip_literal(&token, "true") || skip_literal(&token, "false") ||
       skip_literal(&token, "null") || skip_number(&token)) &&
      token.cursor == token.end) {
    scanner->cursor = token.end;
    return true;
  }
  g_autofree char *text = g_strndup(scanner->cursor, (size_t)(token.end - scanner->cursor));
  g_autofree char *quoted =
      g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_QUOTED_LENGTH));
  return report_error(
      scanner, starts_with_zero && digit_count > 1
                   ? g_strdup_printf(_("the number %s has a leading zero"), quoted)
                   : g_strdup_printf(_("“%s” is not a JSON number or a quoted string"), quoted));
}

bool
mh_json_check_syntax(const char *text, size_t length, GError **error) {
  Scanner scanner = {.start = text, .cursor = text, .end = text + length, .error = error};
  int depth = 0;
  bool follows_value = false;
  for (;;) {
    while (skip_any_of(&scanner, " \t\r\n"))
      continue;
    if (scanner.cursor == scanner.end)
      return true;
    if (skip_any_of(&scanner, "/#"))
      return report_error(&scanner, g_strdup(_("JSON does not allow comments")));
    if (depth == 0 && follows_value)
      return report_error(&scanner, g_strdup(_("the JSON must be one object, in braces")));
    if (skip_any_of(&scanner, ",:")) {
      follows_value = false;
    } else if (skip_any_of(&scanner, "]}")) {
      depth = MAX(depth - 1, 0);
      follows_value = true;
    } else if (follows_value) {
      return report_error(&scanner, g_strdup(_("a comma or a colon is missing")));
    } else if (skip_any_of(&scanner, "[{")) {
      if (++depth > MAX_DEPTH)
        return report_error(&scanner,
                            g_strdup_printf(_("the JSON is nested more than %d deep"), MAX_DEPTH));
    } else {
      bool is_string = *scanner.cursor == '"' || *scanner.cursor == '\'';
      if (!(is_string ? check_string(&scanner) : check_bare_token(&scanner)))
        return false;
      follows_value = true;
    }
  }
}
