#include "formats/heightmap/peerless.h"

#include "base/error.h"
#include "base/i18n.h"

constexpr int RECORD_BYTES = 940;
constexpr int HEIGHTS_PER_RECORD = RECORD_BYTES / 2;
constexpr int NO_DATA = -999;

/* Offsets in the first record. */
enum {
  EASTING = 144,
  NORTHING = 148,
  Y_COUNT = 156,
  X_COUNT = 158,
  INTERVAL = 160,
  ZONE = 162,
  MIN_HEIGHT = 164,
  MAX_HEIGHT = 166
};

/* Metres. That of the USGS quadrangles that the files were made from. */
constexpr int DEFAULT_CELL_SIZE = 30;

static int
read_int16(const guint8 *data, size_t offset) {
  return (gint16)(data[offset] | data[offset + 1] << 8);
}

static double
read_int32(const guint8 *data, size_t offset) {
  return read_int16(data, offset + 2) * 65536.0 + (guint16)read_int16(data, offset);
}

/* The header has the UTM coordinates of the south-west sample, on NAD27 like the USGS data. */
static void
set_georeference(MhRasterSource *raster, const guint8 *header) {
  constexpr int NAD27_UTM_EPSG_BASE = 26700;
  constexpr int MAX_NAD27_ZONE = 22;
  double cell_size =
      read_int16(header, INTERVAL) > 0 ? read_int16(header, INTERVAL) : DEFAULT_CELL_SIZE;
  double easting = read_int32(header, EASTING);
  double northing = read_int32(header, NORTHING);
  int zone = read_int16(header, ZONE);
  bool is_utm = zone >= 1 && zone <= MAX_NAD27_ZONE && easting > 1e5 && easting < 9e5 &&
                northing > 0 && northing < 1e7;
  mh_raster_set_geotransform(raster, is_utm ? easting - cell_size / 2 : 0,
                             (is_utm ? northing - cell_size / 2 : 0) +
                                 raster->row_count * cell_size,
                             cell_size, cell_size);
  raster->crs =
      is_utm ? g_strdup_printf("EPSG:%d", NAD27_UTM_EPSG_BASE + zone) : g_strdup(MH_LOCAL_CRS);
  if (read_int16(header, INTERVAL) <= 0)
    mh_raster_add_assumption(raster, _("the header has no cell size; taking %d m"),
                             DEFAULT_CELL_SIZE);
}

MhRasterSource *
mh_decode_peerless(GBytes *contents, GError **error) {
  size_t size = 0;
  const guint8 *data = g_bytes_get_data(contents, &size);
  if (size < RECORD_BYTES || MIN(read_int16(data, X_COUNT), read_int16(data, Y_COUNT)) < 2 ||
      read_int16(data, MAX_HEIGHT) < read_int16(data, MIN_HEIGHT) ||
      read_int16(data, MAX_HEIGHT) > 30000) {
    mh_set_failure(error, _("the file does not start with a Peerless map header"));
    return nullptr;
  }
  int column_count = read_int16(data, X_COUNT);
  int row_count = MIN(read_int16(data, Y_COUNT), HEIGHTS_PER_RECORD);
  size_t record_count = size / RECORD_BYTES - 1;
  /* Unless there is a record for each X, only the square that Creation! read is certain. */
  if (record_count < (size_t)column_count ||
      (column_count < row_count && record_count >= (size_t)row_count))
    column_count = row_count = MIN(column_count, row_count);
  if (record_count < (size_t)column_count) {
    mh_set_failure(error, _("the Peerless map is truncated: it has %zu of %d records"),
                   record_count, column_count);
    return nullptr;
  }

  /* A record is a profile from south to north, and they run from west to east. */
  MhGrid *grid = mh_grid_new((MhGridGeometry){column_count, row_count, .cell_size = 1});
  for (int column = 0; column < column_count; column++)
    for (int row = 0; row < row_count; row++)
      mh_grid_get_row(grid, row_count - 1 - row)[column] =
          (float)read_int16(data, (size_t)(column + 1) * RECORD_BYTES + 2 * (size_t)row);
  MhRasterSource *raster = mh_raster_source_new_for_grid(grid);
  set_georeference(raster, data);
  raster->nodata = NO_DATA;
  return raster;
}
