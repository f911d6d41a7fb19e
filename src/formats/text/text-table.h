/* The layout of a table of numbers in a text file: its titles, header and delimiter. */
#pragma once

#include "formats/text/number-scanner.h"

typedef struct {
  MhScanner first_row;
  int column_count;
  bool *is_numeric; /* For each column: whether any of the first rows has a number in it. */
  GStrv names;      /* One for each column, or nullptr if no line names them. */
  /* Whether a line above the rows names x and y, and in which order. Its tokens may be too many or
   * too few for `names`. */
  MhAxisOrder axis_order;
  double height_unit; /* In m, from a line such as "# Vertical units: feet"; or NaN. */
} MhTextTable;

/* Returns false if no line near the start has three numbers. Borrows `text`. */
bool mh_text_table_find(GBytes *text, MhDecimalMark decimal_mark, MhTextTable *table);
void mh_text_table_clear(MhTextTable *table);

/* Fails unless a row of `value_count` values, on line `line`, fills the table's numeric columns and
 * has no others. */
[[nodiscard]] bool mh_text_table_check_row(const MhTextTable *table, int line, int value_count,
                                           GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhTextTable, mh_text_table_clear)
