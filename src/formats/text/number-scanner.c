#include "formats/text/number-scanner.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>
#include <string.h>

/* The number of tokens from which the decimal mark is detected. A later one that differs is an
 * error. */
constexpr int MAX_SAMPLED_TOKEN_COUNT = 200000;

constexpr int DIGITS_PER_GROUP = 3; /* digits between thousands marks */

MhScanner
mh_scanner_from_bytes(GBytes *text) {
  size_t length = 0;
  const char *data = g_bytes_get_data(text, &length);
  return (MhScanner){data, data + length, .decimal_mark = '.'};
}

static bool
is_at_line_end(const MhScanner *scanner) {
  return scanner->cursor == scanner->end || *scanner->cursor == '\n' || *scanner->cursor == '\r';
}

static bool
is_at_separator(const MhScanner *scanner) {
  char c = *scanner->cursor;
  /* 0x1A ends the text files of DOS. */
  return c == ' ' || c == '\t' || c == ';' || c == '|' || c == '\x1A' ||
         (c == ',' && scanner->is_comma_separated);
}

/* A spreadsheet's errors, such as #N/A and #DIV/0!, start with the same sign. */
static bool
is_at_comment(const MhScanner *scanner) {
  if (is_at_line_end(scanner) || *scanner->cursor != '#')
    return false;
  g_autofree char *start =
      g_strndup(scanner->cursor, (gsize)MIN(scanner->end - scanner->cursor, 16));
  return !g_regex_match_simple("^#(N/?[AV]|[A-Z/0]+[!?]|#+[,;])", start, G_REGEX_RAW, 0);
}

bool
mh_scanner_read_line(MhScanner *scanner) {
  for (;;) {
    while (scanner->line > 0 && !is_at_line_end(scanner))
      scanner->cursor++;
    if (scanner->cursor == scanner->end)
      return false;
    if (scanner->line++ > 0)
      scanner->cursor +=
          scanner->end - scanner->cursor > 1 && memcmp(scanner->cursor, "\r\n", 2) == 0 ? 2 : 1;
    scanner->line_start = scanner->cursor;
    while (!is_at_line_end(scanner) &&
           (is_at_separator(scanner) || *scanner->cursor == ',' || *scanner->cursor == '"'))
      scanner->cursor++;
    bool is_comment = is_at_comment(scanner);
    if (!is_at_line_end(scanner) && (!is_comment || scanner->keeps_comments)) {
      scanner->line_start = is_comment ? scanner->cursor + 1 : scanner->line_start;
      mh_scanner_rewind_line(scanner);
      return true;
    }
  }
}

void
mh_scanner_rewind_line(MhScanner *scanner) {
  scanner->cursor = scanner->line_start;
  scanner->has_next_field = true;
  while (!scanner->delimiter && !is_at_line_end(scanner) && is_at_separator(scanner))
    scanner->cursor++;
}

static bool
is_at_token_end(const MhScanner *scanner) {
  return scanner->delimiter ? *scanner->cursor == scanner->delimiter : is_at_separator(scanner);
}

bool
mh_scanner_read_token(MhScanner *scanner) {
  while (!is_at_line_end(scanner) && is_at_separator(scanner) &&
         *scanner->cursor != scanner->delimiter)
    scanner->cursor++;
  if (scanner->delimiter ? !scanner->has_next_field : is_at_line_end(scanner))
    return false;
  bool is_quoted = scanner->is_quoted = !is_at_line_end(scanner) && *scanner->cursor == '"';
  scanner->token = scanner->cursor += is_quoted;
  while (!is_at_line_end(scanner) &&
         (is_quoted ? *scanner->cursor != '"' : !is_at_token_end(scanner)))
    scanner->cursor++;
  scanner->token_length = (int)MIN(scanner->cursor - scanner->token, G_MAXINT);
  scanner->cursor += is_quoted && !is_at_line_end(scanner);
  if (!scanner->delimiter)
    return true;
  while (scanner->token_length > 0 && (guchar)scanner->token[scanner->token_length - 1] <= ' ')
    scanner->token_length--;
  while (!is_at_line_end(scanner) && !is_at_token_end(scanner))
    scanner->cursor++;
  scanner->has_next_field = !is_at_line_end(scanner);
  scanner->cursor += scanner->has_next_field;
  return true;
}

bool
mh_scanner_match_token(const MhScanner *scanner, const char *const *names) {
  for (; *names; names++)
    if (strlen(*names) == (size_t)scanner->token_length &&
        g_ascii_strncasecmp(*names, scanner->token, (gsize)scanner->token_length) == 0)
      return true;
  return false;
}

/* The bytes of the thousands mark at `cursor`, or 0 if there is none. */
static size_t
measure_thousands_mark(const char *cursor, const char *end) {
  static const char *const MARKS[] = {".", ",", "'", " ", "\u00A0", "\u202F", "\xA0"};
  for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++)
    if ((size_t)(end - cursor) >= strlen(MARKS[i]) &&
        memcmp(cursor, MARKS[i], strlen(MARKS[i])) == 0)
      return strlen(MARKS[i]);
  return 0;
}

/* Faster than strtod(), and exact to the last digit or two of a double. */
static bool
parse_number(const char *cursor, const char *end, char decimal_mark, double *number) {
  static const char MINUS_SIGN[] = "−";
  double sign = 1;
  if (end - cursor > 3 && memcmp(cursor, MINUS_SIGN, 3) == 0) {
    sign = -1;
    cursor += 3;
  } else if (cursor < end && (*cursor == '-' || *cursor == '+')) {
    sign = *cursor++ == '-' ? -1 : 1;
  }

  double digits = 0;
  double divisor = 1;
  int count = 0;
  int group_start = -1; /* the count at the last thousands mark */
  for (; cursor < end && *cursor != decimal_mark && (*cursor | 0x20) != 'e'; cursor++) {
    if (g_ascii_isdigit(*cursor)) {
      digits = 10 * digits + (*cursor - '0');
      count++;
    } else if (measure_thousands_mark(cursor, end) > 0 && count > 0 &&
               (group_start < 0 ? count <= DIGITS_PER_GROUP
                                : count == group_start + DIGITS_PER_GROUP)) {
      group_start = count;
      cursor += measure_thousands_mark(cursor, end) - 1;
    } else {
      return false;
    }
  }
  if (group_start >= 0 && count != group_start + DIGITS_PER_GROUP)
    return false;
  if (cursor < end && *cursor == decimal_mark)
    for (cursor++; cursor < end && g_ascii_isdigit(*cursor); cursor++, count++) {
      digits = 10 * digits + (*cursor - '0');
      divisor *= 10;
    }
  *number = sign * digits / divisor;
  if (count == 0 || cursor == end || (*cursor | 0x20) != 'e')
    return count > 0 && cursor == end;

  g_autofree char *text = g_strndup(cursor + 1, (gsize)(end - cursor - 1));
  gint64 exponent = 0;
  bool is_valid = g_ascii_string_to_signed(text, 10, -400, 400, &exponent, nullptr);
  *number *= pow(10, (double)exponent);
  return is_valid;
}

static bool
parse_token(const MhScanner *scanner, char decimal_mark, double *number) {
  return parse_number(scanner->token, scanner->token + scanner->token_length, decimal_mark, number);
}

static bool
line_has_separating_commas(MhScanner scanner) {
  double number = 0;
  int token_count = 0;
  bool has_list = false;
  for (scanner.is_comma_separated = false; mh_scanner_read_token(&scanner); token_count++) {
    const char *comma = memchr(scanner.token, ',', (size_t)scanner.token_length);
    if (!comma || scanner.is_quoted)
      continue;
    if (scanner.token[scanner.token_length - 1] == ',')
      has_list = true;
    else if (!parse_token(&scanner, '.', &number) && !parse_token(&scanner, ',', &number))
      has_list |= token_count == 0 || comma == scanner.token ||
                  memchr(comma + 1, ',',
                         (size_t)(scanner.token + scanner.token_length - comma - 1)) != nullptr;
    else /* 100,200,300 is a list if it stands alone, and otherwise one number. */
      has_list |=
          token_count == 0 && is_at_line_end(&scanner) && !parse_token(&scanner, ',', &number);
  }
  return has_list;
}

void
mh_scanner_detect_separators(MhScanner *scanner, MhDecimalMark stated_mark) {
  /* Read with thousands marks, such a token would be higher than any mountain. */
  constexpr double MIN_IMPLAUSIBLE_HEIGHT = 10000;
  scanner->is_comma_separated = line_has_separating_commas(*scanner);
  scanner->decimal_mark = stated_mark == MH_DECIMAL_MARK_COMMA ? ',' : '.';
  if (stated_mark != MH_DECIMAL_MARK_AUTO)
    return;
  MhScanner lookahead = *scanner;
  MhScanner ambiguous = {};
  bool must_be_decimal = false;
  int token_count = 0;
  do {
    for (; token_count < MAX_SAMPLED_TOKEN_COUNT && mh_scanner_read_token(&lookahead);
         token_count++) {
      double with_point = 0;
      double with_comma = 0;
      bool is_valid_with_point = parse_token(&lookahead, '.', &with_point);
      if (is_valid_with_point != parse_token(&lookahead, ',', &with_comma)) {
        scanner->decimal_mark = is_valid_with_point ? '.' : ',';
        return;
      }
      if (is_valid_with_point && fabs(with_point) > fabs(with_comma)) {
        ambiguous = ambiguous.token ? ambiguous : lookahead;
        must_be_decimal |= fabs(with_point) >= MIN_IMPLAUSIBLE_HEIGHT;
      }
    }
  } while (token_count < MAX_SAMPLED_TOKEN_COUNT && mh_scanner_read_line(&lookahead));

  scanner->decimal_mark = must_be_decimal ? ',' : '.';
  scanner->ambiguous_token = ambiguous.token;
  scanner->ambiguous_length = ambiguous.token_length;
  scanner->ambiguous_line = ambiguous.line;
}

void
mh_scanner_report_separators(const MhScanner *scanner, MhRasterSource *raster) {
  if (!scanner->ambiguous_token)
    return;
  raster->relevant_options.decimal_mark = true;
  if (scanner->decimal_mark == ',')
    mh_raster_add_assumption(raster, _("line %d: taking the comma in “%.*s” as a decimal mark"),
                             scanner->ambiguous_line, scanner->ambiguous_length,
                             scanner->ambiguous_token);
  else
    mh_raster_set_ambiguity(raster, "--decimal-mark point|comma",
                            _("line %d: the comma in “%.*s” may mark decimals or thousands"),
                            scanner->ambiguous_line, scanner->ambiguous_length,
                            scanner->ambiguous_token);
}

bool
mh_scanner_get_number(const MhScanner *scanner, double *number, GError **error) {
  static const char *const NODATA_TOKENS[] = {"",    "*",    "nan",  "-nan", "na",
                                              "n/a", "#n/a", "null", nullptr};
  if (parse_token(scanner, scanner->decimal_mark, number))
    return true;
  *number = NAN;
  if (mh_scanner_match_token(scanner, NODATA_TOKENS))
    return true;
  if (error) {
    g_autofree char *token = g_utf8_make_valid(scanner->token, MIN(scanner->token_length, 40));
    mh_set_failure(error, _("line %d: “%s” is not a number like the others"), scanner->line, token);
  }
  return false;
}
