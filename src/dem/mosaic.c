#include "dem/mosaic.h"

/* The maximum misalignment, in samples, at which a tile is copied without resampling. */
constexpr double ALIGNMENT_TOLERANCE = 0.05;

/* The side, in samples, of the blocks in which other tiles are resampled. */
constexpr int WARP_BLOCK_SIZE = 256;

typedef struct {
  MhRasterSource *tile;
  double to_tile[6]; /* from the mosaic's columns and rows to the tile's */
  MhGridWindow footprint;
  bool is_aligned; /* though its rows may run from the south */
} MosaicTile;

typedef struct {
  MhRasterSource raster;
  int wrap_period;
  int tile_count;
  MosaicTile mosaic_tiles[];
} Mosaic;

/* One read: every `stride`th sample of `window`, into `output`. */
typedef struct {
  MhGridWindow window;
  int stride;
  MhGrid output;
} ReadRequest;

typedef struct {
  double min_x, min_y, max_x, max_y;
} BoundingBox;

static BoundingBox
transform_box(const double transform[6], BoundingBox box) {
  BoundingBox result = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (int corner = 0; corner < 4; corner++) {
    double x = corner & 1 ? box.max_x : box.min_x;
    double y = corner & 2 ? box.max_y : box.min_y;
    mh_geotransform_apply(transform, &x, &y);
    result = (BoundingBox){fmin(result.min_x, x), fmin(result.min_y, y), fmax(result.max_x, x),
                           fmax(result.max_y, y)};
  }
  return result;
}

/* The bounding box, in the tile, of the centres of the output samples in `block`. */
static BoundingBox
get_bounds_in_tile(const MosaicTile *mosaic_tile, const ReadRequest *request, MhGridWindow block) {
  double left = request->window.column + 0.5;
  double top = request->window.row + 0.5;
  double stride = request->stride;
  return transform_box(mosaic_tile->to_tile,
                       (BoundingBox){left + block.column * stride, top + block.row * stride,
                                     left + (block.end_column - 1) * stride,
                                     top + (block.end_row - 1) * stride});
}

static MhGrid *
read_tile_window(const MosaicTile *mosaic_tile, BoundingBox box, int margin, int stride,
                 MhGridWindow *window, GError **error) {
  *window =
      (MhGridWindow){MAX((int)floor(box.min_x) - margin, 0), MAX((int)floor(box.min_y) - margin, 0),
                     MIN((int)floor(box.max_x) + margin + 1, mosaic_tile->tile->column_count),
                     MIN((int)floor(box.max_y) + margin + 1, mosaic_tile->tile->row_count)};
  g_autoptr(MhGrid) grid = mh_grid_new((MhGridGeometry){
      MAX(mh_count_strided_samples(window->column, window->end_column, stride), 0),
      MAX(mh_count_strided_samples(window->row, window->end_row, stride), 0), .cell_size = 1});
  return !mh_grid_window_has_min_size(*window, 1) ||
                 mosaic_tile->tile->read(mosaic_tile->tile, *window, stride, grid->samples, error)
             ? g_steal_pointer(&grid)
             : nullptr;
}

static bool
copy_block(const MosaicTile *mosaic_tile, const ReadRequest *request, MhGridWindow block,
           GError **error) {
  MhGridWindow window;
  g_autoptr(MhGrid) grid =
      read_tile_window(mosaic_tile, get_bounds_in_tile(mosaic_tile, request, block), 0,
                       request->stride, &window, error);
  for (int row = 0; grid && row < grid->geometry.row_count; row++) {
    const float *source = mh_grid_get_row(
        grid, mosaic_tile->to_tile[5] > 0 ? row : grid->geometry.row_count - 1 - row);
    float *target = mh_grid_get_row(&request->output, block.row + row) + block.column;
    for (int i = 0; i < grid->geometry.column_count; i++)
      target[i] = isnan(target[i]) ? source[i] : target[i];
  }
  return grid != nullptr;
}

/* Cubic without overshoot, or beside a void the nearest sample, so that no void spreads. */
static float
sample_bicubic(const MhGrid *grid, float x, float y) {
  int column = mh_floor_to_int(x);
  int row = mh_floor_to_int(y);
  int last_column = grid->geometry.column_count - 1;
  int last_row = grid->geometry.row_count - 1;
  float row_values[4];
  MhRange range = {INFINITY, -INFINITY};
  for (int j = 0; j < 4; j++) {
    const float *z = mh_grid_get_row(grid, CLAMP(row + j - 1, 0, last_row));
    float taps[4];
    for (int i = 0; i < 4; i++) {
      taps[i] = z[CLAMP(column + i - 1, 0, last_column)];
      range = mh_range_union(range, (MhRange){taps[i], taps[i]});
    }
    row_values[j] =
        mh_interpolate_catmull_rom(taps[0], taps[1], taps[2], taps[3], x - (float)column);
  }
  float value = mh_interpolate_catmull_rom(row_values[0], row_values[1], row_values[2],
                                           row_values[3], y - (float)row);
  return isnan(value) ? grid->samples[mh_grid_geometry_find_nearest_index(&grid->geometry, x, y)]
                      : mh_clamp(value, range.min, range.max);
}

static bool
warp_block(const MosaicTile *mosaic_tile, const ReadRequest *request, MhGridWindow block,
           GError **error) {
  int stride = request->stride;
  MhGridWindow window;
  g_autoptr(MhGrid) grid =
      read_tile_window(mosaic_tile, get_bounds_in_tile(mosaic_tile, request, block), 2 * stride,
                       stride, &window, error);
  for (int row = block.row; grid && mh_grid_window_has_min_size(window, 1) && row < block.end_row;
       row++)
    for (int column = block.column; column < block.end_column; column++) {
      float *target = &mh_grid_get_row(&request->output, row)[column];
      double x = request->window.column + column * stride + 0.5;
      double y = request->window.row + row * stride + 0.5;
      mh_geotransform_apply(mosaic_tile->to_tile, &x, &y);
      if (isnan(*target) && x >= 0 && y >= 0 && x <= mosaic_tile->tile->column_count &&
          y <= mosaic_tile->tile->row_count)
        *target = sample_bicubic(grid, (float)((x - 0.5 - window.column) / stride),
                                 (float)((y - 0.5 - window.row) / stride));
    }
  return grid != nullptr;
}

static bool
composite_tile(const MosaicTile *mosaic_tile, const ReadRequest *request, GError **error) {
  MhGridGeometry geometry = request->output.geometry;
  MhGridWindow overlap = mh_grid_geometry_get_window(
      &geometry, mosaic_tile->footprint.column, mosaic_tile->footprint.row,
      mosaic_tile->footprint.end_column - 1, mosaic_tile->footprint.end_row - 1);
  if (!mh_grid_window_has_min_size(overlap, 1))
    return true;
  if (mosaic_tile->is_aligned)
    return copy_block(mosaic_tile, request, overlap, error);
  for (int row = overlap.row; row < overlap.end_row; row += WARP_BLOCK_SIZE)
    for (int column = overlap.column; column < overlap.end_column; column += WARP_BLOCK_SIZE)
      if (!warp_block(mosaic_tile, request,
                      (MhGridWindow){column, row, MIN(column + WARP_BLOCK_SIZE, overlap.end_column),
                                     MIN(row + WARP_BLOCK_SIZE, overlap.end_row)},
                      error))
        return false;
  return true;
}

static bool
read_mosaic(MhRasterSource *raster, MhGridWindow window, int stride, float *values,
            GError **error) {
  const Mosaic *mosaic = (const Mosaic *)raster;
  const MosaicTile *first = mosaic->mosaic_tiles;
  if (mosaic->tile_count == 1 && first->is_aligned && first->to_tile[5] > 0 &&
      window.end_column <= raster->column_count)
    return first->tile->read(first->tile, window, stride, values, error);

  MhGridGeometry geometry = {mh_count_strided_samples(window.column, window.end_column, stride),
                             mh_count_strided_samples(window.row, window.end_row, stride), stride,
                             window.column, window.row};
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&geometry); i++)
    values[i] = NAN;
  for (int period_index = 0; period_index < (window.end_column > raster->column_count ? 2 : 1);
       period_index++) {
    ReadRequest request = {window, stride, {geometry, values}};
    request.window.column -= period_index * mosaic->wrap_period;
    request.output.geometry.origin_x = request.window.column;
    for (const MosaicTile *mosaic_tile = first; mosaic_tile < first + mosaic->tile_count;
         mosaic_tile++)
      if (!composite_tile(mosaic_tile, &request, error))
        return false;
  }
  return true;
}

void
mh_mosaic_set_wrap_period(MhRasterSource *mosaic, int period) {
  ((Mosaic *)mosaic)->wrap_period = period;
}

/* The grid of the finest tile, extended to cover all tiles. */
static bool
compute_geometry(MhRasterSource *raster, const GPtrArray *tiles, const double to_east_north[6],
                 GError **error) {
  BoundingBox total_bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  BoundingBox anchor = {};
  double cell_size_x = INFINITY;
  double cell_size_y = INFINITY;
  for (guint i = 0; i < tiles->len; i++) {
    const MhRasterSource *tile = tiles->pdata[i];
    double t[6];
    mh_geotransform_compose(tile->geotransform, to_east_north, t);
    BoundingBox box = transform_box(t, (BoundingBox){0, 0, tile->column_count, tile->row_count});
    total_bounds =
        (BoundingBox){fmin(total_bounds.min_x, box.min_x), fmin(total_bounds.min_y, box.min_y),
                      fmax(total_bounds.max_x, box.max_x), fmax(total_bounds.max_y, box.max_y)};
    if (hypot(t[1], t[4]) < 0.999 * cell_size_x || hypot(t[2], t[5]) < 0.999 * cell_size_y) {
      cell_size_x = fmin(cell_size_x, hypot(t[1], t[4]));
      cell_size_y = fmin(cell_size_y, hypot(t[2], t[5]));
      anchor = box;
    }
    raster->is_tiled |= tile->is_tiled || t[2] != 0;
  }
  double west =
      anchor.min_x - round((anchor.min_x - total_bounds.min_x) / cell_size_x) * cell_size_x;
  double north =
      anchor.max_y + round((total_bounds.max_y - anchor.max_y) / cell_size_y) * cell_size_y;
  double column_count = round((total_bounds.max_x - west) / cell_size_x);
  double row_count = round((north - total_bounds.min_y) / cell_size_y);
  if (!mh_raster_check_size(column_count, row_count, MH_MAX_SAMPLE_COUNT, error))
    return false;
  raster->column_count = (int)column_count;
  raster->row_count = (int)row_count;
  mh_raster_set_geotransform(raster, west, north, cell_size_x, cell_size_y);
  double to_crs[6];
  mh_geotransform_invert(to_east_north, to_crs);
  mh_geotransform_compose(raster->geotransform, to_crs, raster->geotransform);
  return true;
}

static MosaicTile
compute_mosaic_tile(const MhRasterSource *mosaic, MhRasterSource *tile) {
  MosaicTile mosaic_tile = {tile};
  double *t = mosaic_tile.to_tile;
  double inverse[6];
  mh_geotransform_invert(tile->geotransform, inverse);
  mh_geotransform_compose(mosaic->geotransform, inverse, t);
  mh_geotransform_invert(t, inverse);
  BoundingBox box =
      transform_box(inverse, (BoundingBox){0, 0, tile->column_count, tile->row_count});
  mosaic_tile.footprint = (MhGridWindow){(int)lround(box.min_x), (int)lround(box.min_y),
                                         (int)lround(box.max_x), (int)lround(box.max_y)};
  mosaic_tile.is_aligned =
      t[1] > 0 &&
      (fabs(t[2]) + fabs(t[4])) * (tile->column_count + tile->row_count) < ALIGNMENT_TOLERANCE &&
      fabs(box.min_x - mosaic_tile.footprint.column) < ALIGNMENT_TOLERANCE &&
      fabs(box.min_y - mosaic_tile.footprint.row) < ALIGNMENT_TOLERANCE &&
      fabs(box.max_x - box.min_x - tile->column_count) < ALIGNMENT_TOLERANCE &&
      fabs(box.max_y - box.min_y - tile->row_count) < ALIGNMENT_TOLERANCE;
  return mosaic_tile;
}

MhRasterSource *
mh_mosaic_new(const GPtrArray *tiles, const double to_east_north[6], GError **error) {
  Mosaic *mosaic = mh_raster_source_new(sizeof *mosaic + tiles->len * sizeof(MosaicTile), 0, 0);
  g_autoptr(MhRasterSource) raster = &mosaic->raster;
  raster->read = read_mosaic;
  raster->crs = g_strdup(((const MhRasterSource *)tiles->pdata[0])->crs);
  if (!compute_geometry(raster, tiles, to_east_north, error))
    return nullptr;
  for (guint i = 0; i < tiles->len; i++)
    mosaic->mosaic_tiles[mosaic->tile_count++] = compute_mosaic_tile(raster, tiles->pdata[i]);
  return g_steal_pointer(&raster);
}
