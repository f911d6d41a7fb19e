#include "formats/source/raster-source.h"

#include "base/error.h"
#include "base/i18n.h"

#include <string.h>

typedef struct {
  MhRasterSource raster;
  MhGrid *grid;
} GridRaster;

gpointer
mh_raster_source_new(size_t size, int column_count, int row_count) {
  MhRasterSource *raster = g_malloc0(size);
  *raster = (MhRasterSource){.column_count = column_count,
                             .row_count = row_count,
                             .scale = 1,
                             .metres_per_unit = NAN,
                             .nodata = NAN,
                             .sea_level = NAN,
                             .band_count = 1,
                             .assumptions = g_ptr_array_new_with_free_func(g_free)};
  return raster;
}

void
mh_raster_source_free(MhRasterSource *raster) {
  if (raster->clear)
    raster->clear(raster);
  g_free(raster->crs);
  g_strfreev(raster->band_names);
  g_ptr_array_unref(raster->assumptions);
  g_free(raster->ambiguity);
  g_free(raster);
}

static bool
read_grid(MhRasterSource *raster, MhGridWindow window, int stride, float *values, GError **) {
  for (int row = window.row; row < window.end_row; row += stride)
    for (int column = window.column; column < window.end_column; column += stride)
      *values++ = mh_grid_get_row(((GridRaster *)raster)->grid, row)[column];
  return true;
}

static void
clear_grid(MhRasterSource *raster) {
  g_clear_pointer(&((GridRaster *)raster)->grid, mh_grid_unref);
}

MhRasterSource *
mh_raster_source_new_for_grid(MhGrid *grid) {
  MhRasterSource *raster = mh_raster_source_new(sizeof(GridRaster), 0, 0);
  raster->read = read_grid;
  raster->clear = clear_grid;
  if (grid)
    mh_raster_set_grid(raster, grid);
  return raster;
}

void
mh_raster_set_grid(MhRasterSource *raster, MhGrid *grid) {
  clear_grid(raster);
  ((GridRaster *)raster)->grid = grid;
  raster->column_count = grid->geometry.column_count;
  raster->row_count = grid->geometry.row_count;
}

void
mh_raster_set_geotransform(MhRasterSource *raster, double west, double north, double cell_size_x,
                           double cell_size_y) {
  memcpy(raster->geotransform, (double[]){west, cell_size_x, 0, north, 0, -cell_size_y},
         sizeof raster->geotransform);
  raster->is_georeferenced = true;
}

bool
mh_raster_check_size(double column_count, double row_count, double max_sample_count,
                     GError **error) {
  if (!(column_count >= 2 && row_count >= 2 && column_count <= MH_MAX_RASTER_SIZE &&
        row_count <= MH_MAX_RASTER_SIZE) ||
      column_count != floor(column_count) || row_count != floor(row_count))
    mh_set_failure(error, _("the data has %.10g × %.10g samples; each side must have from 2 to %d"),
                   column_count, row_count, MH_MAX_RASTER_SIZE);
  else if (column_count * row_count > max_sample_count)
    mh_set_failure(error, _("the data has %.0f × %.0f samples; the limit is %.0f million"),
                   column_count, row_count, max_sample_count / 1e6);
  else
    return true;
  return false;
}

void
mh_raster_add_assumption(MhRasterSource *raster, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(raster->assumptions, g_utf8_make_valid(message, -1));
}

void
mh_raster_set_ambiguity(MhRasterSource *raster, const char *option, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (raster->ambiguity)
    return;
  raster->ambiguity = g_utf8_make_valid(message, -1);
  raster->resolving_option = option;
}

bool
mh_raster_is_likely_in_degrees(const MhRasterSource *raster, double relief) {
  /* In m. No DEM has finer cells. */
  constexpr double MIN_CELL_SIZE = 0.005;
  const double *t = raster->geotransform;
  double cell_size = fabs(t[1]);
  double width = cell_size * raster->column_count;
  double south = fmin(t[3], t[3] + t[5] * raster->row_count);
  double north = fmax(t[3], t[3] + t[5] * raster->row_count);
  if (t[0] < -360 - cell_size || t[0] + width > 360 + cell_size || south < -90 - cell_size ||
      north > 90 + cell_size)
    return false;
  if (cell_size < MIN_CELL_SIZE || (fabs(width - 360) < 2 * cell_size && south < -45))
    return true;
  bool starts_at_zero = fabs(t[0]) < cell_size && MIN(fabs(south), fabs(north)) < cell_size;
  /* Read as metres, such terrain would be higher than it is wide. */
  return cell_size < 1 && !starts_at_zero && !(relief < width);
}

void
mh_geotransform_apply(const double transform[6], double *x, double *y) {
  double column = *x;
  *x = transform[0] + column * transform[1] + *y * transform[2];
  *y = transform[3] + column * transform[4] + *y * transform[5];
}

void
mh_geotransform_compose(const double first[6], const double second[6], double result[6]) {
  double t[6];
  for (int i = 0; i < 3; i++) {
    t[i] = (i == 0 ? second[0] : 0) + first[i] * second[1] + first[3 + i] * second[2];
    t[3 + i] = (i == 0 ? second[3] : 0) + first[i] * second[4] + first[3 + i] * second[5];
  }
  memcpy(result, t, sizeof t);
}

bool
mh_geotransform_invert(const double transform[6], double inverse[6]) {
  const double *t = transform;
  double determinant = t[1] * t[5] - t[2] * t[4];
  inverse[1] = t[5] / determinant;
  inverse[2] = -t[2] / determinant;
  inverse[4] = -t[4] / determinant;
  inverse[5] = t[1] / determinant;
  inverse[0] = -t[0] * inverse[1] - t[3] * inverse[2];
  inverse[3] = -t[0] * inverse[4] - t[3] * inverse[5];
  return isnormal(determinant) && isfinite(inverse[0] + inverse[3]);
}
