#include "formats/text/xyz.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/source/field-names.h"
#include "formats/source/length-unit.h"
#include "formats/text/matrix.h"

#include <string.h>

enum { X, Y, Z, AXIS_COUNT };

/* A grid may have this many samples for each point. More means that the points are scattered. */
constexpr int MAX_SPARSENESS = 20;

/* Cells by which a rounded coordinate may miss its grid line. */
constexpr double MAX_ROUNDING_ERROR = 0.2;

/* Degrees. Coordinates that are further apart are not taken as longitudes that wrap. */
constexpr double MAX_ANGULAR_STEP = 0.9;

typedef struct {
  const MhTextTable *text;
  int column_indices[AXIS_COUNT]; /* which token of a line holds each */
  bool is_reversed[AXIS_COUNT];   /* Whether the values increase to the west or south. */
} PointTable;

/* The grid lines along one axis. */
typedef struct {
  double min, step, count;
  double wrap_centre; /* Longitudes are taken within 180 degrees of this; NaN for other axes. */
} GridAxis;

bool
mh_is_xyz(GBytes *text) {
  g_autoptr(GBytes) start = g_bytes_new_from_bytes(text, 0, MIN(g_bytes_get_size(text), 1 << 18));
  g_auto(MhTextTable) table = {};
  return !memchr(g_bytes_get_data(start, nullptr), '\0', g_bytes_get_size(start)) &&
         mh_text_table_find(start, MH_DECIMAL_MARK_AUTO, &table) &&
         mh_scanner_read_line(&table.first_row);
}

static bool
read_point(MhScanner *line, const PointTable *table, double point[AXIS_COUNT], GError **error) {
  int index = 0;
  int value_count = 0;
  while (mh_scanner_read_token(line)) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
      if (index == table->column_indices[axis] && !mh_scanner_get_number(line, &point[axis], error))
        return false;
    index++;
    /* A spreadsheet may pad a row with empty cells. */
    value_count =
        line->token_length > 0 || index <= table->text->column_count ? index : value_count;
  }
  for (int axis = X; axis <= Y; axis++)
    point[axis] = table->is_reversed[axis] ? 0 - point[axis] : point[axis];
  if (index >= AXIS_COUNT && isfinite(point[X] + point[Y]))
    return mh_text_table_check_row(table->text, line->line, value_count, error);
  mh_set_failure(error, _("line %d lacks x, y or the height"), line->line);
  return false;
}

typedef bool (*PointFunc)(const double point[AXIS_COUNT], int line, void *data, GError **error);

static bool
foreach_point(const PointTable *table, PointFunc func, void *data, MhProgress *progress,
              GError **error) {
  const MhScanner *first = &table->text->first_row;
  MhScanner line = *first;
  do {
    double point[AXIS_COUNT] = {NAN, NAN, NAN};
    double completed_fraction =
        (double)(line.cursor - first->cursor) / (double)(line.end - first->cursor);
    if (!read_point(&line, table, point, error) || !func(point, line.line, data, error) ||
        !mh_progress_report(progress, completed_fraction, error))
      return false;
  } while (mh_scanner_read_line(&line));
  return true;
}

typedef struct {
  GHashTable *coordinates[2]; /* the distinct x and y */
  double point_count;
} PointStatistics;

static bool
report_irregular_points(GError **error) {
  mh_set_failure(error, _("the points do not lie on a regular grid; make one with gdal_grid"));
  return false;
}

static bool
count_point(const double point[AXIS_COUNT], int, void *data, GError **error) {
  PointStatistics *statistics = data;
  statistics->point_count++;
  for (int axis = X; axis <= Y; axis++) {
    if (!g_hash_table_contains(statistics->coordinates[axis], &point[axis]))
      g_hash_table_add(statistics->coordinates[axis], g_memdup2(&point[axis], sizeof(double)));
    if (g_hash_table_size(statistics->coordinates[axis]) > MH_MAX_RASTER_SIZE)
      return report_irregular_points(error);
  }
  return true;
}

static int
compare_doubles(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts `coordinates`. The median gap is the step. Each gap is rounded separately, so errors do not
 * accumulate. */
static GridAxis
fit_grid_axis(GArray *coordinates, double *max_gap) {
  g_array_sort(coordinates, compare_doubles);
  const double *sorted = &g_array_index(coordinates, double, 0);
  g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(double));
  for (guint i = 1; i < coordinates->len; i++)
    g_array_append_vals(gaps, &(double){sorted[i] - sorted[i - 1]}, 1);
  GridAxis axis = {sorted[0], 1, 1, NAN};
  if (gaps->len == 0)
    return axis;
  g_array_sort(gaps, compare_doubles);
  for (guint i = 0; i < gaps->len; i++)
    axis.count +=
        round(g_array_index(gaps, double, i) / g_array_index(gaps, double, (gaps->len - 1) / 2));
  axis.step = (sorted[gaps->len] - axis.min) / (axis.count - 1);
  *max_gap = g_array_index(gaps, double, gaps->len - 1);
  return axis;
}

static double
unwrap_longitude(double coordinate, double wrap_centre) {
  return isnan(wrap_centre) ? coordinate
                            : coordinate - 360 * round((coordinate - wrap_centre) / 360);
}

/* Longitudes that jump from 180 to -180, or from 360 to 0, are made continuous. */
static GridAxis
find_grid_axis(GHashTable *distinct_coordinates) {
  g_autoptr(GArray) coordinates = g_array_new(false, false, sizeof(double));
  g_autoptr(GList) keys = g_hash_table_get_keys(distinct_coordinates);
  for (const GList *link = keys; link; link = link->next)
    g_array_append_vals(coordinates, link->data, 1);
  double max_gap = 0;
  GridAxis axis = fit_grid_axis(coordinates, &max_gap);
  double max = g_array_index(coordinates, double, coordinates->len - 1);
  if (max_gap <= 180 || axis.step > MAX_ANGULAR_STEP || axis.min < -181 || max > 361 ||
      fabs(axis.min + 360 - max) > 1.5 * axis.step)
    return axis;
  double wrap_centre = axis.min < -90 ? 180 : 0;
  for (guint i = 0; i < coordinates->len; i++)
    g_array_index(coordinates, double, i) =
        unwrap_longitude(g_array_index(coordinates, double, i), wrap_centre);
  axis = fit_grid_axis(coordinates, &max_gap);
  axis.wrap_centre = wrap_centre;
  return axis;
}

static double
convert_to_grid_position(GridAxis axis, double coordinate) {
  return (unwrap_longitude(coordinate, axis.wrap_centre) - axis.min) / axis.step;
}

typedef struct {
  GridAxis axes[2];
  MhGrid *grid;
} PointGrid;

static bool
store_point(const double point[AXIS_COUNT], int line, void *data, GError **error) {
  const PointGrid *point_grid = data;
  double column = convert_to_grid_position(point_grid->axes[X], point[X]);
  double row = convert_to_grid_position(point_grid->axes[Y], point[Y]);
  if (!(fabs(column - round(column)) <= MAX_ROUNDING_ERROR &&
        fabs(row - round(row)) <= MAX_ROUNDING_ERROR))
    return report_irregular_points(error);
  float *height = &mh_grid_get_row(point_grid->grid, point_grid->grid->geometry.row_count - 1 -
                                                         (int)lround(row))[lround(column)];
  if (!isnan(*height) && *height != (float)point[Z]) {
    mh_set_failure(error, _("line %d gives a second, different height for the same point"), line);
    return false;
  }
  *height = (float)point[Z];
  return true;
}

static bool
find_point_grid(const PointTable *table, PointGrid *point_grid, MhProgress *progress,
                GError **error) {
  g_autoptr(GHashTable) xs = g_hash_table_new_full(g_double_hash, g_double_equal, g_free, nullptr);
  g_autoptr(GHashTable) ys = g_hash_table_new_full(g_double_hash, g_double_equal, g_free, nullptr);
  PointStatistics statistics = {{xs, ys}};
  if (!foreach_point(table, count_point, &statistics, progress, error))
    return false;
  *point_grid = (PointGrid){{find_grid_axis(xs), find_grid_axis(ys)}};
  /* Points on a grid share their coordinates. An index or a row of heights does not repeat so. */
  if (point_grid->axes[X].count * point_grid->axes[Y].count >
          MAX_SPARSENESS * statistics.point_count ||
      1.5 * MAX(g_hash_table_size(xs), g_hash_table_size(ys)) > statistics.point_count)
    return report_irregular_points(error);
  return mh_raster_check_size(point_grid->axes[X].count, point_grid->axes[Y].count,
                              MH_MAX_TEXT_SAMPLE_COUNT, error);
}

static bool
read_grid(const PointTable *table, MhRasterSource *raster, MhRange *range, MhProgress *progress,
          GError **error) {
  PointGrid point_grid = {};
  if (!find_point_grid(table, &point_grid, progress, error))
    return false;
  GridAxis x = point_grid.axes[X];
  GridAxis y = point_grid.axes[Y];
  point_grid.grid =
      mh_grid_new_filled((MhGridGeometry){(int)x.count, (int)y.count, .cell_size = 1}, NAN);
  mh_raster_set_grid(raster, point_grid.grid);
  mh_raster_set_geotransform(raster, x.min - x.step / 2, y.min + (y.count - 0.5) * y.step, x.step,
                             y.step);
  bool is_read = foreach_point(table, store_point, &point_grid, progress, error);
  *range = mh_grid_compute_range(point_grid.grid);
  return is_read;
}

static int
find_named_column(const MhTextTable *text, MhFieldRole role) {
  for (int column = 0; text->names && text->names[column]; column++)
    if (mh_get_field_role(text->names[column]) == role)
      return column;
  return -1;
}

static int
find_matching_column(const MhTextTable *text, const char *pattern) {
  for (int column = 0; text->names && text->names[column]; column++)
    if (g_regex_match_simple(pattern, text->names[column], G_REGEX_CASELESS | G_REGEX_RAW, 0))
      return column;
  return -1;
}

/* Takes the columns named "col" and "row" as x and y, if both exist. */
static bool
select_index_columns(PointTable *table) {
  int x_column = find_matching_column(table->text, "^col(umn)?s?[ _]?(id|idx|index)?$");
  int y_column = find_matching_column(table->text, "^rows?[ _]?(id|idx|index)?$");
  if (x_column < 0 || y_column < 0)
    return false;
  *table = (PointTable){table->text, {x_column, y_column, -1}, .is_reversed = {[Y] = true}};
  return true;
}

/* Reverses each axis that is named in degrees west or south, unless its values in `raster` are
 * negative already. Returns whether there is one. */
static bool
reverse_named_axes(PointTable *table, MhRasterSource *raster) {
  const double *t = raster->geotransform;
  const double centre[] = {t[0] + t[1] * raster->column_count / 2,
                           t[3] + t[5] * raster->row_count / 2};
  for (int axis = X; axis <= Y; axis++) {
    const char *name = table->text->names[table->column_indices[axis]];
    table->is_reversed[axis] = centre[axis] > 0 && mh_is_reversed_field(name);
    if (table->is_reversed[axis])
      mh_raster_add_assumption(raster, _("taking “%.40s” as positive to the west or south"), name);
  }
  return table->is_reversed[X] || table->is_reversed[Y];
}

/* The first three numeric columns after `skipped_count` of them, if there are as many. */
static void
select_columns_by_position(PointTable *table, int skipped_count) {
  const MhTextTable *text = table->text;
  PointTable selected = *table;
  int count = -skipped_count;
  for (int column = 0; column < text->column_count && count < AXIS_COUNT; column++)
    if (text->is_numeric[column] && count++ >= 0)
      selected.column_indices[count - 1] = column;
  if (count == AXIS_COUNT)
    *table = selected;
}

static void
select_height_by_name(PointTable *table, MhRasterSource *raster) {
  const MhTextTable *text = table->text;
  g_autofree const char **names = g_new0(const char *, text->column_count + 1);
  int candidate_count = 0;
  for (int column = 0; column < text->column_count; column++) {
    bool is_candidate =
        column != table->column_indices[X] && column != table->column_indices[Y] &&
        *text->names[column] &&
        (text->is_numeric[column] || mh_get_field_role(text->names[column]) == MH_FIELD_HEIGHT);
    names[column] = is_candidate ? text->names[column] : "x";
    candidate_count += is_candidate;
    table->column_indices[Z] = is_candidate ? column : table->column_indices[Z];
  }
  if (candidate_count > 1)
    table->column_indices[Z] = mh_select_height_field(names, 0, raster);
}

/* Applies what the names say: units, degrees, and depths. */
static void
describe_from_names(const PointTable *table, MhRange range, MhRasterSource *raster) {
  char *const *names = table->text->names;
  raster->metres_per_unit = table->text->height_unit;
  if (!names)
    return;
  const char *height_name = names[table->column_indices[Z]];
  raster->metres_per_unit = mh_value_or(mh_get_field_unit(height_name), raster->metres_per_unit);
  if (isnan(raster->metres_per_unit) && strpbrk(height_name, "(["))
    mh_raster_add_assumption(
        raster, _("“%.40s” names no known unit; give --unit unless the heights are in metres"),
        height_name);
  if (mh_get_field_role(height_name) == MH_FIELD_DEPTH && range.max > -range.min) {
    raster->scale = -1;
    mh_raster_add_assumption(raster, _("taking “%.40s” as positive downward"), height_name);
  }
  double unit = mh_get_field_unit(names[table->column_indices[X]]);
  double north = raster->geotransform[3];
  if (mh_is_geographic_field(names[table->column_indices[X]]) &&
      fmax(north, -north - raster->row_count * raster->geotransform[5]) <=
          90 - raster->geotransform[5])
    raster->crs = g_strdup("EPSG:4326");
  else
    raster->crs = mh_dup_local_crs(unit);
}

static void
swap_axes(PointTable *table) {
  *table = (PointTable){
      table->text, {table->column_indices[Y], table->column_indices[X], table->column_indices[Z]}};
}

/* Whether only the other order of the axes gives longitudes and latitudes. */
static bool
has_latitude_first(const MhRasterSource *raster, double relief) {
  const double *t = raster->geotransform;
  MhRasterSource swapped = {.column_count = raster->row_count, .row_count = raster->column_count};
  mh_raster_set_geotransform(&swapped, t[3] + raster->row_count * t[5],
                             t[0] + raster->column_count * t[1], -t[5], t[1]);
  return !mh_raster_is_likely_in_degrees(raster, relief) &&
         mh_raster_is_likely_in_degrees(&swapped, relief);
}

/* `skipped_count` numeric columns come before the coordinates, unless names say otherwise. */
static MhRasterSource *
decode_points(const MhTextTable *text, const MhReadOptions *options, int skipped_count,
              MhProgress *progress, GError **error) {
  g_autoptr(MhRasterSource) raster = mh_raster_source_new_for_grid(nullptr);
  mh_scanner_report_separators(&text->first_row, raster);
  PointTable table = {text, {X, Y, Z}};
  select_columns_by_position(&table, skipped_count);
  int x_column = find_named_column(text, MH_FIELD_X);
  int y_column = find_named_column(text, MH_FIELD_Y);
  bool has_names = x_column >= 0 && y_column >= 0;
  MhAxisOrder axis_order = options->axis_order ? options->axis_order : text->axis_order;
  if (has_names)
    table = (PointTable){text, {MIN(x_column, y_column), MAX(x_column, y_column), -1}};
  if (axis_order == MH_AXIS_ORDER_YX)
    swap_axes(&table);
  bool has_indices = !has_names && axis_order == MH_AXIS_ORDER_AUTO && select_index_columns(&table);
  if (options->band)
    table.column_indices[Z] = options->band - 1;
  else if (has_names || has_indices || find_named_column(text, MH_FIELD_HEIGHT) >= 0)
    select_height_by_name(&table, raster);
  if (table.column_indices[Z] < 0 || table.column_indices[Z] >= text->column_count) {
    mh_set_failure(error, _("no line holds x, y and a height"));
    return nullptr;
  }
  MhRange range = {};
  if (!read_grid(&table, raster, &range, progress, error))
    return nullptr;
  if (has_names && reverse_named_axes(&table, raster) &&
      !read_grid(&table, raster, &range, progress, error))
    return nullptr;
  bool is_order_guessed = axis_order == MH_AXIS_ORDER_AUTO && !has_indices;
  if (is_order_guessed && has_latitude_first(raster, range.max - range.min)) {
    swap_axes(&table);
    if (!read_grid(&table, raster, &range, progress, error))
      return nullptr;
  }
  describe_from_names(&table, range, raster);
  raster->relevant_options.band |= options->band || text->column_count > AXIS_COUNT;
  raster->selected_field = table.column_indices[Z] + 1;
  raster->relevant_options.axis_order = !has_names;
  /* Indices give no cell size. */
  raster->is_georeferenced = !has_indices;
  if (has_indices)
    mh_raster_add_assumption(raster, _("counting rows from the north and columns from the west"));
  if (is_order_guessed)
    mh_raster_add_assumption(raster, _("taking --axis-order %s, because no header names x and y"),
                             table.column_indices[X] < table.column_indices[Y] ? "xy" : "yx");
  if (!has_names &&
      (text->column_count > AXIS_COUNT ||
       (!options->axis_order && mh_raster_is_likely_in_degrees(raster, range.max - range.min))))
    mh_raster_add_assumption(raster, _("taking x, y and the height from columns %d, %d and %d"),
                             table.column_indices[X] + 1, table.column_indices[Y] + 1,
                             table.column_indices[Z] + 1);
  return g_steal_pointer(&raster);
}

static int
count_rows(MhScanner row) {
  int count = 1;
  while (mh_scanner_read_line(&row))
    count++;
  return count;
}

MhRasterSource *
mh_decode_xyz(GBytes *text, const MhReadOptions *options, MhProgress *progress, GError **error) {
  /* No table of points has the first number of columns. From the second on, a table that is not
   * much longer than it is wide is a matrix unless it holds points. */
  constexpr int CERTAIN_MATRIX_COLUMN_COUNT = 16;
  constexpr int MIN_MATRIX_COLUMN_COUNT = 5;
  g_auto(MhTextTable) table = {};
  if (!mh_text_table_find(text, options->decimal_mark, &table)) {
    mh_set_failure(error, _("no line holds x, y and a height"));
    return nullptr;
  }
  bool is_unnamed = table.axis_order == MH_AXIS_ORDER_AUTO;
  int numeric_count = 0;
  for (int column = 0; column < table.column_count; column++)
    numeric_count += table.is_numeric[column];
  if (is_unnamed && numeric_count >= CERTAIN_MATRIX_COLUMN_COUNT && !options->band)
    return mh_decode_matrix(&table, progress, error);

  g_autoptr(GError) cause = nullptr;
  MhRasterSource *raster = decode_points(&table, options, 0, progress, &cause);
  /* The first column may be an index. */
  if (!raster && find_named_column(&table, MH_FIELD_X) < 0 && numeric_count > AXIS_COUNT)
    raster = decode_points(&table, options, 1, progress, nullptr);
  if (!raster && is_unnamed && numeric_count >= MIN_MATRIX_COLUMN_COUNT &&
      count_rows(table.first_row) <= 4 * numeric_count)
    return mh_decode_matrix(&table, progress, error);
  if (!raster)
    g_propagate_error(error, g_steal_pointer(&cause));
  return raster;
}
