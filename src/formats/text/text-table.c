#include "formats/text/text-table.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/source/field-names.h"

#include <string.h>

/* Titles and notes that may stand above the rows. */
constexpr int MAX_HEADER_LINE_COUNT = 100;

/* Rows from which the delimiter and the numeric columns are found. */
constexpr int SAMPLE_ROW_COUNT = 2000;

/* Bytes of a line that are examined to distinguish a title from a row. */
constexpr ptrdiff_t SNIFF_LENGTH = 4096;

static int
count_tokens(MhScanner line) {
  int count = 0;
  while (mh_scanner_read_token(&line))
    count++;
  return count;
}

/* 0 if no more than half of the tokens are numbers, unless `allows_text`. */
static int
count_numbers(MhScanner line, bool allows_text) {
  line.end = line.cursor + MIN(line.end - line.cursor, SNIFF_LENGTH);
  mh_scanner_detect_separators(&line, MH_DECIMAL_MARK_AUTO);
  int number_count = 0;
  int token_count = 0;
  for (double number = 0; mh_scanner_read_token(&line); token_count++)
    number_count += mh_scanner_get_number(&line, &number, nullptr);
  return allows_text || 2 * number_count > token_count ? number_count : 0;
}

static MhScanner
split_by(MhScanner line, char delimiter) {
  line.delimiter = delimiter;
  mh_scanner_rewind_line(&line);
  return line;
}

/* Without a delimiter, a unit in brackets is part of the name before it. */
static GStrv
split_names(MhScanner line, char delimiter) {
  line.is_comma_separated = true;
  line.end = line.cursor + MIN(line.end - line.cursor, 256 * SNIFF_LENGTH);
  line = split_by(line, count_tokens(split_by(line, delimiter)) > 1 ? delimiter : '\0');
  GPtrArray *names = g_ptr_array_new_null_terminated(1, nullptr, true);
  while (mh_scanner_read_token(&line)) {
    g_autofree char *token = g_strndup(line.token, (gsize)line.token_length);
    bool is_unit = !line.delimiter && names->len > 0 && (*token == '(' || *token == '[');
    g_autofree char *name = is_unit ? g_ptr_array_steal_index(names, names->len - 1) : nullptr;
    g_ptr_array_add(names, name ? g_strjoin(" ", name, token, nullptr) : g_steal_pointer(&token));
  }
  return (GStrv)g_ptr_array_free(names, false);
}

static MhAxisOrder
find_axis_order(MhScanner line) {
  line.end = line.cursor + MIN(line.end - line.cursor, SNIFF_LENGTH);
  g_auto(GStrv) names = split_names(line, '\0');
  int indices[] = {[MH_FIELD_X] = -1, [MH_FIELD_Y] = -1};
  for (int i = 0; names[i]; i++) {
    MhFieldRole role = mh_get_field_role(names[i]);
    if (role <= MH_FIELD_Y && indices[role] < 0)
      indices[role] = i;
  }
  if (MIN(indices[MH_FIELD_X], indices[MH_FIELD_Y]) < 0)
    return MH_AXIS_ORDER_AUTO;
  return indices[MH_FIELD_X] < indices[MH_FIELD_Y] ? MH_AXIS_ORDER_XY : MH_AXIS_ORDER_YX;
}

/* Tabs may align columns rather than delimit them, and their number then varies. */
static bool
has_constant_width(MhScanner row) {
  int column_count = count_tokens(row);
  for (int i = 0; i < SAMPLE_ROW_COUNT && mh_scanner_read_line(&row); i++)
    if (count_tokens(row) != column_count)
      return false;
  return true;
}

static char
find_delimiter(MhScanner row) {
  for (const char *delimiter = ";|,\t"; *delimiter; delimiter++)
    if ((*delimiter != ',' || row.is_comma_separated) &&
        count_tokens(split_by(row, *delimiter)) >= 3 &&
        (*delimiter != '\t' || has_constant_width(split_by(row, *delimiter))))
      return *delimiter;
  return '\0';
}

static void
find_numeric_columns(MhTextTable *table) {
  MhScanner row = table->first_row;
  table->column_count = count_tokens(row);
  table->is_numeric = g_new0(bool, table->column_count);
  int row_count = 0;
  do {
    double number = 0;
    for (int column = 0; column < table->column_count && mh_scanner_read_token(&row); column++)
      table->is_numeric[column] |=
          row.token_length > 0 && mh_scanner_get_number(&row, &number, nullptr);
  } while (++row_count < SAMPLE_ROW_COUNT && mh_scanner_read_line(&row));
}

/* R leaves out the name of its index column. */
static GStrv
read_names(MhScanner header, const MhTextTable *table) {
  g_auto(GStrv) names = split_names(header, table->first_row.delimiter);
  int name_count = (int)g_strv_length(names);
  MhScanner row = table->first_row;
  int offset =
      name_count == table->column_count - 1 && mh_scanner_read_token(&row) && row.is_quoted;
  int used_count = table->column_count;
  /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `name_count` is never negative. */
  while (used_count > name_count + offset && !table->is_numeric[used_count - 1])
    used_count--;
  while (name_count + offset > used_count && !*names[name_count - 1])
    name_count--;
  if (name_count + offset != used_count)
    return nullptr;
  GStrv aligned = g_new0(char *, table->column_count + 1);
  for (int i = 0; i < table->column_count; i++)
    aligned[i] = g_strdup(i >= offset && i < used_count ? names[i - offset] : "");
  return aligned;
}

/* A line below the names may hold their units, as in "m,m,ft". */
static void
append_units(MhTextTable *table, MhScanner line) {
  g_auto(GStrv) units = read_names(line, table);
  for (int i = 0; units && units[i]; i++) {
    g_autofree char *name = table->names[i];
    table->names[i] = isnan(mh_get_field_unit(units[i]))
                          ? g_steal_pointer(&name)
                          : g_strdup_printf("%s (%s)", name, units[i]);
  }
}

/* The unit in a line such as "Vertical units: feet", in m; or NaN. */
static double
parse_height_unit(MhScanner line) {
  g_autofree char *text = g_strndup(line.cursor, (gsize)MIN(line.end - line.cursor, SNIFF_LENGTH));
  text[strcspn(text, "\r\n")] = '\0';
  g_auto(GStrv) parts = g_regex_split_simple(
      "(?:^\\W*|\\b(?:vertical|height|elevation|depth|z)[ _-]?)units?(?:\\s*[:=]|\\s)([^,;]*)|"
      "\\b(?:height|elevation|depth)s? (?:are )?in ([^,;]*)",
      text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  double unit = NAN;
  for (guint i = 1; i + 1 < g_strv_length(parts); i++)
    unit = mh_value_or(unit, mh_get_field_unit(parts[i]));
  return unit;
}

/* The last line above the rows that names x and y, or else the last of all. */
static void
read_header(GBytes *text, MhTextTable *table) {
  MhScanner header = {};
  MhScanner last = {};
  MhScanner line = mh_scanner_from_bytes(text);
  line.keeps_comments = true;
  while (mh_scanner_read_line(&line) && line.line < table->first_row.line) {
    MhAxisOrder axis_order = find_axis_order(line);
    header =
        axis_order != MH_AXIS_ORDER_AUTO || table->axis_order == MH_AXIS_ORDER_AUTO ? line : header;
    table->axis_order = axis_order != MH_AXIS_ORDER_AUTO ? axis_order : table->axis_order;
    table->height_unit = mh_value_or(parse_height_unit(line), table->height_unit);
    last = line;
  }
  table->names = header.line ? read_names(header, table) : nullptr;
  if (table->names && last.line != header.line)
    append_units(table, last);
}

bool
mh_text_table_find(GBytes *text, MhDecimalMark decimal_mark, MhTextTable *table) {
  *table = (MhTextTable){.height_unit = NAN};
  bool follows_names = false;
  int number_count = 0;
  for (MhScanner line = mh_scanner_from_bytes(text);
       number_count < 3 && mh_scanner_read_line(&line) && line.line <= MAX_HEADER_LINE_COUNT;) {
    number_count = count_numbers(line, follows_names);
    /* An invalid row must not be skipped as if it were a title. */
    if (table->first_row.line == 0 && number_count >= 2)
      table->first_row = line;
    if (number_count < 2 && find_axis_order(line) != MH_AXIS_ORDER_AUTO) {
      follows_names = true;
      table->first_row.line = 0;
    }
  }
  if (number_count < 3 && !(follows_names && table->first_row.line))
    return false;
  mh_scanner_detect_separators(&table->first_row, decimal_mark);
  table->first_row = split_by(table->first_row, find_delimiter(table->first_row));
  find_numeric_columns(table);
  read_header(text, table);
  return true;
}

void
mh_text_table_clear(MhTextTable *table) {
  g_clear_pointer(&table->is_numeric, g_free);
  g_clear_pointer(&table->names, g_strfreev);
}

bool
mh_text_table_check_row(const MhTextTable *table, int line, int value_count, GError **error) {
  bool is_complete = value_count <= table->column_count;
  for (int column = value_count; column < table->column_count; column++)
    is_complete &= !table->is_numeric[column];
  if (!is_complete)
    mh_set_failure(error, _("line %d has %d values, but line %d has %d"), line, value_count,
                   table->first_row.line, table->column_count);
  return is_complete;
}
