#include "dem/tile-layout.h"

#include "base/error.h"
#include "base/i18n.h"

typedef struct {
  int x, y;
} TileIndex;

static MhRasterSource *
get_raster(const GPtrArray *tiles, guint index) {
  return tiles->pdata[index];
}

static MhGridWindow
make_window(const MhRasterSource *raster, int column, int row) {
  return (MhGridWindow){column, row, column + raster->column_count, row + raster->row_count};
}

static bool
lay_out_by_sidecars(const GPtrArray *tiles, MhGridWindow *windows, GError **error) {
  const MhSourceTile *first = tiles->pdata[0];
  double cell_size = first->sidecar.extent_x / (first->raster.column_count - 1);
  for (guint i = 0; i < tiles->len; i++) {
    const MhSourceTile *tile = tiles->pdata[i];
    const MhSidecar *sidecar = &tile->sidecar;
    if (!sidecar->is_from_export || sidecar->min_height != first->sidecar.min_height ||
        sidecar->max_height != first->sidecar.max_height ||
        fabs(sidecar->extent_x / (tile->raster.column_count - 1) / cell_size - 1) > 1e-6 ||
        !(fmax(fabs(sidecar->origin_x), fabs(sidecar->origin_y)) / cell_size <
          MH_MAX_RASTER_SIZE)) {
      mh_set_failure(error, _("%s and %s are not tiles of one export"), first->label, tile->label);
      return false;
    }
    windows[i] = make_window(&tile->raster, (int)lround(sidecar->origin_x / cell_size),
                             (int)lround(sidecar->origin_y / cell_size));
  }
  return true;
}

/* Reads "_x1_y0" or "_y0_x1", and returns the rest of the name, or nullptr if it has neither. */
static char *
parse_tile_name(const char *path, TileIndex *index) {
  g_autofree char *name = g_path_get_basename(path);
  g_autoptr(GRegex) pattern = g_regex_new("([xy])(\\d{1,4})[-_ ]?(?!\\1)[xy](\\d{1,4})(?!\\d)",
                                          G_REGEX_CASELESS | G_REGEX_RAW, 0, nullptr);
  g_auto(GStrv) parts = g_regex_split(pattern, name, 0);
  if (g_strv_length(parts) < 5)
    return nullptr;
  bool is_x_first = g_ascii_tolower(*parts[1]) == 'x';
  *index = (TileIndex){(int)g_ascii_strtoll(parts[is_x_first ? 2 : 3], nullptr, 10),
                       (int)g_ascii_strtoll(parts[is_x_first ? 3 : 2], nullptr, 10)};
  return g_strconcat(parts[0], parts[4], nullptr);
}

/* The sum of the differences between the last row or column of `before` and the first of `after`.
 * Infinite if they cannot be compared. */
static double
measure_seam(MhRasterSource *before, MhRasterSource *after, bool is_vertical) {
  int length = is_vertical ? before->row_count : before->column_count;
  g_autofree float *values = g_new0(float, 2 * (size_t)length);
  MhGridWindow last = make_window(before, 0, 0);
  MhGridWindow first = last;
  *(is_vertical ? &last.column : &last.row) =
      (is_vertical ? before->column_count : before->row_count) - 1;
  *(is_vertical ? &first.end_column : &first.end_row) = 1;
  if (length != (is_vertical ? after->row_count : after->column_count) ||
      !before->read(before, last, 1, values, nullptr) ||
      !after->read(after, first, 1, values + length, nullptr))
    return INFINITY;
  double sum = 0;
  for (int i = 0; i < length; i++)
    sum += mh_value_or(fabsf(values[i] - values[length + i]), 0);
  return sum;
}

typedef struct {
  double eastward, southward, northward; /* The mismatch if x or y counts in that direction. */
} SeamErrors;

static SeamErrors
measure_seams(const GPtrArray *tiles, const TileIndex *indices) {
  SeamErrors seam_errors = {};
  for (guint i = 0; i < tiles->len; i++)
    for (guint j = 0; j < tiles->len; j++)
      if (indices[j].x == indices[i].x + 1 && indices[j].y == indices[i].y) {
        seam_errors.eastward += measure_seam(get_raster(tiles, i), get_raster(tiles, j), true);
      } else if (indices[j].x == indices[i].x && indices[j].y == indices[i].y + 1) {
        seam_errors.southward += measure_seam(get_raster(tiles, i), get_raster(tiles, j), false);
        seam_errors.northward += measure_seam(get_raster(tiles, j), get_raster(tiles, i), false);
      }
  return seam_errors;
}

static bool
lay_out_by_names(const GPtrArray *tiles, const GArray *files, MhGridWindow *windows,
                 GError **error) {
  g_autofree TileIndex *indices = g_new0(TileIndex, tiles->len);
  g_autofree char *first_name =
      parse_tile_name(g_array_index(files, MhSourceFile, 0).path, indices);
  TileIndex size = {}; /* Samples in a whole tile. Those at the east and south may have fewer. */
  for (guint i = 0; i < tiles->len; i++) {
    g_autofree char *name =
        parse_tile_name(g_array_index(files, MhSourceFile, i).path, &indices[i]);
    const char *label = ((const MhSourceTile *)tiles->pdata[i])->label;
    if (!name)
      mh_set_failure(error, _("%s is not georeferenced, so it cannot be joined to other files"),
                     label);
    else if (g_strcmp0(name, first_name) != 0)
      mh_set_failure(error, _("%s and %s are not tiles of one export"),
                     ((const MhSourceTile *)tiles->pdata[0])->label, label);
    if (!name || g_strcmp0(name, first_name) != 0)
      return false;
    size = (TileIndex){MAX(size.x, get_raster(tiles, i)->column_count),
                       MAX(size.y, get_raster(tiles, i)->row_count)};
  }
  for (guint i = 0; i < tiles->len; i++)
    if (!mh_raster_check_size((indices[i].x + 1.0) * size.x, (indices[i].y + 1.0) * size.y,
                              INFINITY, error))
      return false;

  SeamErrors seam_errors = measure_seams(tiles, indices);
  bool counts_northward = seam_errors.northward < seam_errors.southward;
  int overlap = seam_errors.eastward + fmin(seam_errors.southward, seam_errors.northward) == 0;
  for (guint i = 0; i < tiles->len; i++) {
    const MhRasterSource *raster = get_raster(tiles, i);
    int row = indices[i].y * (size.y - overlap);
    windows[i] = make_window(raster, indices[i].x * (size.x - overlap),
                             counts_northward ? -row - raster->row_count : row);
  }
  mh_raster_add_assumption(
      get_raster(tiles, 0),
      overlap ? _("joining the tiles by their names; they share their edge samples")
              : _("joining the tiles by their names; they share no samples"));
  if (counts_northward)
    mh_raster_add_assumption(get_raster(tiles, 0),
                             _("the tiles' edges match with y counting from the south"));
  return true;
}

MhGridWindow *
mh_tile_layout_find(const GPtrArray *tiles, const GArray *files, GError **error) {
  g_autofree MhGridWindow *windows = g_new0(MhGridWindow, tiles->len);
  windows[0] = make_window(get_raster(tiles, 0), 0, 0);
  if (tiles->len > 1 && !(((const MhSourceTile *)tiles->pdata[0])->sidecar.is_from_export
                              ? lay_out_by_sidecars(tiles, windows, error)
                              : lay_out_by_names(tiles, files, windows, error)))
    return nullptr;
  int first_column = G_MAXINT;
  int first_row = G_MAXINT;
  for (guint i = 0; i < tiles->len; i++) {
    first_column = MIN(first_column, windows[i].column);
    first_row = MIN(first_row, windows[i].row);
    for (guint j = 0; j < i; j++)
      if (windows[j].column == windows[i].column && windows[j].row == windows[i].row) {
        mh_set_failure(error, _("%s and %s are not tiles of one export"),
                       ((const MhSourceTile *)tiles->pdata[j])->label,
                       ((const MhSourceTile *)tiles->pdata[i])->label);
        return nullptr;
      }
  }
  for (guint i = 0; i < tiles->len; i++)
    windows[i] = make_window(get_raster(tiles, i), windows[i].column - first_column,
                             windows[i].row - first_row);
  return g_steal_pointer(&windows);
}
