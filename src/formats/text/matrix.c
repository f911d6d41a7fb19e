#include "formats/text/matrix.h"

#include "base/error.h"
#include "base/i18n.h"

/* The values along a row or a column. */
typedef struct {
  double first, step;
  bool is_uniform;
} Progression;

typedef struct {
  GArray *heights;      /* float: every cell of the table. */
  GArray *first_row;    /* double, for the precision that coordinates need. */
  GArray *first_column; /* double */
  int column_count;
} Cells;

static bool
read_cells(const MhTextTable *table, int first_column, Cells *cells, MhProgress *progress,
           GError **error) {
  MhScanner row = table->first_row;
  do {
    int column = 0;
    for (; mh_scanner_read_token(&row); column++) {
      double value = NAN;
      bool is_corner = cells->heights->len == 0;
      if (column < first_column || column >= first_column + cells->column_count)
        continue;
      if (!mh_scanner_get_number(&row, &value, is_corner ? nullptr : error) && !is_corner)
        return false;
      g_array_append_vals(cells->heights, &(float){(float)value}, 1);
      if (column == first_column)
        g_array_append_val(cells->first_column, value);
      if (cells->first_column->len == 1)
        g_array_append_val(cells->first_row, value);
    }
    double completed_fraction = (double)(row.cursor - table->first_row.cursor) /
                                (double)(row.end - table->first_row.cursor);
    if (column < first_column + cells->column_count)
      mh_set_failure(error, _("line %d has %d values, but line %d has %d"), row.line, column,
                     table->first_row.line, table->column_count);
    if (column < first_column + cells->column_count ||
        !mh_text_table_check_row(table, row.line, column, error) ||
        !mh_raster_check_size(cells->column_count, MAX(cells->first_column->len, 2),
                              MH_MAX_TEXT_SAMPLE_COUNT, error) ||
        !mh_progress_report(progress, completed_fraction, error))
      return false;
  } while (mh_scanner_read_line(&row));
  return true;
}

/* Excludes the corner cell. */
static Progression
measure_progression(const GArray *array) {
  constexpr double TOLERANCE = 0.02; /* Steps. */
  const double *values = (const double *)array->data + 1;
  int count = (int)array->len - 1;
  if (count < 2)
    return (Progression){};
  Progression progression = {values[0], (values[count - 1] - values[0]) / (count - 1), true};
  for (int i = 0; i < count; i++)
    progression.is_uniform &=
        fabs(values[i] - values[0] - i * progression.step) < TOLERANCE * fabs(progression.step);
  return progression;
}

/* 0, 1, 2… or 1, 2, 3…, with or without the corner cell. */
static bool
is_index(Progression progression) {
  return progression.is_uniform && progression.step == 1 && progression.first >= 0 &&
         progression.first <= 2;
}

/* Whether the second row, or the second column, rises by `increment` at each step. */
static bool
is_ramp(const MhGrid *grid, bool is_row, double increment) {
  int count = is_row ? grid->geometry.column_count : grid->geometry.row_count;
  const float *values = mh_grid_get_row(grid, 1) + 1;
  ptrdiff_t step = is_row ? 1 : grid->geometry.column_count;
  for (ptrdiff_t i = 1; i < count - 1; i++)
    if (values[i * step] != values[0] + (float)((double)i * increment))
      return false;
  return true;
}

/* Whether `x` and `y`, the first row and column, are coordinates. In a grid of heights they can be
 * uniform too, but then the corner cell continues both. */
static bool
has_coordinate_axes(const MhGrid *grid, Progression x, Progression y) {
  float corner = grid->samples[0];
  /* A header row or an index column alone is no axis. */
  if (!isnan(corner) && is_index(x) != is_index(y))
    return false;
  bool is_continuous = fabs(x.first - x.step - corner) < fabs(x.step) / 2 &&
                       fabs(y.first - y.step - corner) < fabs(y.step) / 2;
  return x.is_uniform && y.is_uniform &&
         (!is_continuous || (corner == 0 && !is_ramp(grid, true, x.step)));
}

/* Excludes the columns at either side that are empty or text throughout. */
static void
find_used_columns(const MhTextTable *table, int *first_column, int *end_column) {
  *first_column = table->column_count;
  *end_column = 0;
  for (int column = 0; column < table->column_count; column++)
    if (table->is_numeric[column]) {
      *first_column = MIN(*first_column, column);
      *end_column = column + 1;
    }
  /* Cells further down than the sampled rows may use more. */
  MhScanner row = table->first_row;
  double number = 0;
  while (*end_column - *first_column < table->column_count && mh_scanner_read_line(&row))
    for (int column = 0; column < table->column_count && mh_scanner_read_token(&row); column++)
      if (row.token_length > 0 && mh_scanner_get_number(&row, &number, nullptr)) {
        *first_column = MIN(*first_column, column);
        *end_column = MAX(*end_column, column + 1);
      }
}

MhRasterSource *
mh_decode_matrix(const MhTextTable *table, MhProgress *progress, GError **error) {
  int first_column = 0;
  int end_column = 0;
  find_used_columns(table, &first_column, &end_column);
  g_autoptr(GArray) heights = g_array_new(false, false, sizeof(float));
  g_autoptr(GArray) top = g_array_new(false, false, sizeof(double));
  g_autoptr(GArray) left = g_array_new(false, false, sizeof(double));
  Cells cells = {.heights = heights,
                 .first_row = top,
                 .first_column = left,
                 .column_count = end_column - first_column};
  if (!mh_raster_check_size(cells.column_count, 2, MH_MAX_TEXT_SAMPLE_COUNT, error) ||
      !read_cells(table, first_column, &cells, progress, error) ||
      !mh_raster_check_size(cells.column_count, left->len, MH_MAX_TEXT_SAMPLE_COUNT, error))
    return nullptr;

  const MhGrid full_grid = {{cells.column_count, (int)left->len, .cell_size = 1},
                            (float *)heights->data};
  Progression x = measure_progression(top);
  Progression y = measure_progression(left);
  bool has_axes = has_coordinate_axes(&full_grid, x, y);
  /* Only a table with axes has a title in its corner. */
  MhScanner corner = table->first_row;
  for (int column = 0; column <= first_column; column++)
    mh_scanner_read_token(&corner);
  if (!has_axes && !mh_scanner_get_number(&corner, &(double){}, error))
    return nullptr;
  bool has_header_row = has_axes || (is_index(x) && !is_ramp(&full_grid, true, 1));
  bool has_header_column = has_axes || (is_index(y) && !is_ramp(&full_grid, false, 1));
  g_autoptr(MhRasterSource) raster = mh_raster_source_new_for_grid(mh_grid_crop(
      &full_grid, (MhGridWindow){has_header_column, has_header_row, full_grid.geometry.column_count,
                                 full_grid.geometry.row_count}));
  raster->metres_per_unit = table->height_unit;
  mh_scanner_report_separators(&table->first_row, raster);
  mh_raster_add_assumption(raster, _("reading the table as a grid of %d × %d heights"),
                           raster->column_count, raster->row_count);
  if (has_axes && !(is_index(x) && is_index(y)))
    mh_raster_set_geotransform(raster, x.first - x.step / 2, y.first - y.step / 2, x.step, -y.step);
  return g_steal_pointer(&raster);
}
