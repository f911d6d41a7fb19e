/* A tokeniser for columns of numbers as programs and spreadsheets write them: separated by blanks,
 * commas, semicolons or bars; with a decimal point or comma, thousands marks and quotes. */
#pragma once

#include "formats/source/raster-source.h"

typedef struct {
  const char *cursor, *end;
  int line;                /* from 1; 0 before the first */
  bool is_comma_separated; /* outside quotes */
  char decimal_mark;
  const char *token; /* the last one found, which is not NUL-terminated */
  int token_length;
  bool is_quoted;
  bool keeps_comments; /* Lines that start with # are read, without that sign. */

  /* If not 0, this character alone separates the tokens, and a token may be empty. */
  char delimiter;
  const char *line_start;
  bool has_next_field;

  /* The first token whose comma could mark decimals or thousands, if no other token decides. */
  const char *ambiguous_token;
  int ambiguous_length, ambiguous_line;
} MhScanner;

/* Borrows the text. */
MhScanner mh_scanner_from_bytes(GBytes *text);

/* Moves to the next line that is neither empty nor a # comment. */
bool mh_scanner_read_line(MhScanner *scanner);

/* Returns false at the end of the line. */
bool mh_scanner_read_token(MhScanner *scanner);

/* In either letter case. `names` ends with nullptr. */
bool mh_scanner_match_token(const MhScanner *scanner, const char *const *names);

/* Goes back to the start of the current line. */
void mh_scanner_rewind_line(MhScanner *scanner);

/* Detects from the remaining lines what commas and points mean. */
void mh_scanner_detect_separators(MhScanner *scanner, MhDecimalMark stated_mark);

/* Records in `raster` what mh_scanner_detect_separators() had to guess. */
void mh_scanner_report_separators(const MhScanner *scanner, MhRasterSource *raster);

/* The token as a number, or NaN for an empty one or one such as * or NA. `error` names the line. */
[[nodiscard]] bool mh_scanner_get_number(const MhScanner *scanner, double *number, GError **error);
