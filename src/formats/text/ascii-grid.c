#include "formats/text/ascii-grid.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/setting.h"
#include "formats/text/number-scanner.h"

#include <string.h>

typedef enum {
  COLUMNS,
  ROWS,
  WEST,
  SOUTH,
  EAST,
  NORTH,
  FIRST_X,
  LAST_Y,
  CELL_SIZE,
  CELL_SIZE_X,
  CELL_SIZE_Y,
  NODATA,
  MULTIPLIER,
  IGNORED,
  FIELD_COUNT,
} Field;

static const char *const KEYS[FIELD_COUNT][5] = {
    [COLUMNS] = {"ncols", "cols"},
    [ROWS] = {"nrows", "rows"},
    [WEST] = {"xllcorner", "west"},
    [SOUTH] = {"yllcorner", "south"},
    [EAST] = {"east"},
    [NORTH] = {"north"},
    [FIRST_X] = {"xllcenter", "xllcentre"},
    [LAST_Y] = {"yllcenter", "yllcentre"},
    [CELL_SIZE] = {"cellsize"},
    [CELL_SIZE_X] = {"dx"},
    [CELL_SIZE_Y] = {"dy"},
    [NODATA] = {"nodata_value", "nodata", "null"},
    [MULTIPLIER] = {"multiplier"},
    [IGNORED] = {"type", "proj", "zone", "byteorder"},
};

typedef struct {
  double fields[FIELD_COUNT]; /* NaN where absent */
  bool is_in_degrees;
  char null_token[32]; /* GRASS lets any token stand for a void */
} Header;

/* Leaves the scanner after the key, or where it was if the line has none. */
static Field
read_key(MhScanner *scanner) {
  MhScanner key = *scanner;
  for (key.token = key.cursor;
       key.cursor < key.end && (g_ascii_isalpha(*key.cursor) || *key.cursor == '_');)
    key.cursor++;
  key.token_length = (int)MIN(key.cursor - key.token, G_MAXINT);
  for (Field field = 0; field < FIELD_COUNT; field++)
    if (mh_scanner_match_token(&key, KEYS[field])) {
      key.cursor += key.cursor < key.end && *key.cursor == ',';
      while (key.cursor < key.end && *key.cursor && strchr(" \t:=", *key.cursor))
        key.cursor++;
      *scanner = key;
      return field;
    }
  return FIELD_COUNT;
}

/* Moves to the line before the header, past any title. Two keys make a header, since one may be the
 * name of a column. */
static bool
find_header(MhScanner *scanner) {
  constexpr int MAX_TITLE_LINE_COUNT = 20;
  MhScanner start = *scanner;
  start.end = MIN(start.end, start.cursor + 8192);
  for (; start.line <= MAX_TITLE_LINE_COUNT && start.cursor < start.end;
       mh_scanner_read_line(&start)) {
    MhScanner line = start;
    if (mh_scanner_read_line(&line) && read_key(&line) != FIELD_COUNT &&
        mh_scanner_read_line(&line) && read_key(&line) != FIELD_COUNT) {
      start.end = scanner->end;
      *scanner = start;
      return true;
    }
  }
  return false;
}

bool
mh_is_ascii_grid(GBytes *text) {
  MhScanner scanner = mh_scanner_from_bytes(text);
  return find_header(&scanner);
}

/* A number, or degrees as GRASS writes them: 37:30:15N. */
static bool
parse_value(char *text, double *value, bool *is_in_degrees) {
  size_t length = strlen(text);
  int hemisphere = length > 1 ? g_ascii_toupper(text[length - 1]) : ' ';
  if (!strchr("NSEW", hemisphere))
    return mh_parse_number(text, value);
  text[length - 1] = '\0';
  g_auto(GStrv) parts = g_strsplit(text, ":", 3);
  *value = 0;
  for (int i = 0; parts[i]; i++) {
    double part = 0;
    if (!mh_parse_number(parts[i], &part))
      return false;
    *value += (strchr("SW", hemisphere) ? -part : part) / pow(60, i);
  }
  return *is_in_degrees = true;
}

static bool
read_field(MhScanner *scanner, Field field, Header *header, GError **error) {
  g_autofree char *token = mh_scanner_read_token(scanner)
                               ? g_utf8_make_valid(scanner->token, MIN(scanner->token_length, 400))
                               : g_strdup("");
  /* A spreadsheet pads every line with commas. Any other one here marks decimals. */
  while (g_str_has_suffix(token, ","))
    token[strlen(token) - 1] = '\0';
  g_autofree char *text = g_strdelimit(g_strdup(token), ",", '.');
  if (field == IGNORED || parse_value(text, &header->fields[field], &header->is_in_degrees))
    return true;
  if (field == NODATA) {
    header->fields[NODATA] = NAN;
    g_strlcpy(header->null_token, token, sizeof header->null_token);
    return true;
  }
  mh_set_failure(error, _("line %d: %s must be a number, not “%.40s”"), scanner->line,
                 KEYS[field][0], token);
  return false;
}

/* Leaves the scanner at the first height. */
static bool
read_header(MhScanner *scanner, Header *header, GError **error) {
  *header = (Header){.null_token = "*"};
  for (Field field = 0; field < FIELD_COUNT; field++)
    header->fields[field] = NAN;
  while (mh_scanner_read_line(scanner)) {
    Field field = read_key(scanner);
    if (field == FIELD_COUNT)
      break;
    if (!read_field(scanner, field, header, error))
      return false;
  }
  return true;
}

static bool
set_georeference(MhRasterSource *raster, const Header *header, GError **error) {
  const double *f = header->fields;
  double east = f[EAST] + (header->is_in_degrees && f[EAST] <= f[WEST] ? 360 : 0);
  double cell_size_x =
      mh_value_or(f[CELL_SIZE_X], mh_value_or(f[CELL_SIZE], (east - f[WEST]) / f[COLUMNS]));
  double cell_size_y =
      mh_value_or(f[CELL_SIZE_Y], mh_value_or(f[CELL_SIZE], (f[NORTH] - f[SOUTH]) / f[ROWS]));
  double west = mh_value_or(f[WEST], f[FIRST_X] - cell_size_x / 2);
  double south = mh_value_or(f[SOUTH], f[LAST_Y] - cell_size_y / 2);
  if (!(cell_size_x > 0 && cell_size_y > 0) || isnan(west + south)) {
    mh_set_failure(error, _("the header lacks the grid's corner, or a cell size above 0"));
    return false;
  }
  mh_raster_set_geotransform(raster, west, south + f[ROWS] * cell_size_y, cell_size_x, cell_size_y);
  raster->crs = g_strdup(header->is_in_degrees ? "EPSG:4326" : nullptr);
  raster->nodata = f[NODATA];
  raster->scale = mh_value_or(f[MULTIPLIER], 1);
  return true;
}

static bool
read_heights(MhScanner *scanner, const Header *header, MhGrid *grid, MhProgress *progress,
             GError **error) {
  size_t expected_count = mh_grid_geometry_count_samples(&grid->geometry);
  size_t count = 0;
  do {
    for (double height = 0; mh_scanner_read_token(scanner); count++) {
      if (!mh_scanner_get_number(scanner, &height, nullptr) &&
          !mh_scanner_match_token(scanner, (const char *[]){header->null_token, nullptr}))
        return mh_scanner_get_number(scanner, &height, error);
      if (count < expected_count)
        grid->samples[count] = (float)height;
    }
    if (!mh_progress_report(progress, (double)count / (double)expected_count, error))
      return false;
  } while (mh_scanner_read_line(scanner));
  if (count != expected_count)
    mh_set_failure(error, _("the header declares %d × %d heights, but the file has %zu"),
                   grid->geometry.column_count, grid->geometry.row_count, count);
  return count == expected_count;
}

MhRasterSource *
mh_decode_ascii_grid(GBytes *text, const MhReadOptions *options, MhProgress *progress,
                     GError **error) {
  MhScanner scanner = mh_scanner_from_bytes(text);
  Header header;
  find_header(&scanner);
  if (!read_header(&scanner, &header, error))
    return nullptr;
  double column_count = header.fields[COLUMNS];
  double row_count = header.fields[ROWS];
  if (isnan(column_count + row_count)) {
    mh_set_failure(error, _("the header ends at line %d without the number of columns and rows"),
                   scanner.line);
    return nullptr;
  }
  if (!mh_raster_check_size(column_count, row_count, MH_MAX_TEXT_SAMPLE_COUNT, error))
    return nullptr;
  if (column_count * row_count > (double)g_bytes_get_size(text)) {
    mh_set_failure(error, _("the file is damaged or truncated"));
    return nullptr;
  }
  MhGrid *grid = mh_grid_new((MhGridGeometry){(int)column_count, (int)row_count, .cell_size = 1});
  g_autoptr(MhRasterSource) raster = mh_raster_source_new_for_grid(grid);
  mh_scanner_detect_separators(&scanner, options->decimal_mark);
  mh_scanner_report_separators(&scanner, raster);
  return read_heights(&scanner, &header, grid, progress, error) &&
                 set_georeference(raster, &header, error)
             ? g_steal_pointer(&raster)
             : nullptr;
}
