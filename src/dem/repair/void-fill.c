#include "dem/repair/void-fill.h"

#include "raster/connected-components.h"

/* In samples. Interpolation alone is enough for a smaller void. */
constexpr int MIN_TEXTURED_AREA = 12;

/* The width, in samples, of the border around a void on which donors are compared. */
constexpr int BORDER_WIDTH = 4;

/* Downsamples by 2, averaging the valid samples. */
static MhGrid *
downsample_valid_samples(const MhGrid *grid) {
  const MhGridGeometry *geometry = &grid->geometry;
  MhGrid *half =
      mh_grid_new((MhGridGeometry){MAX((geometry->column_count + 1) / 2, 2),
                                   MAX((geometry->row_count + 1) / 2, 2), .cell_size = 1});
  for (int row = 0; row < half->geometry.row_count; row++)
    for (int column = 0; column < half->geometry.column_count; column++) {
      float sum = 0;
      float count = 0;
      for (int i = 0; i < 4; i++) {
        float height = mh_grid_get_row(
            grid, MIN(2 * row + i / 2, geometry->row_count -
                                           1))[MIN(2 * column + i % 2, geometry->column_count - 1)];
        sum += isnan(height) ? 0 : height;
        count += (float)!isnan(height);
      }
      mh_grid_get_row(half, row)[column] = count > 0 ? sum / count : NAN;
    }
  return half;
}

static void
relax_voids(MhGrid *grid, const GArray *voids) {
  constexpr int SWEEP_COUNT = 12;
  int column_count = grid->geometry.column_count;
  int count = (int)mh_grid_geometry_count_samples(&grid->geometry);
  for (int sweep = 0; sweep < SWEEP_COUNT; sweep++)
    for (guint i = 0; i < voids->len; i++) {
      int index = g_array_index(voids, int, i);
      float *z = grid->samples + index;
      *z = (z[index % column_count > 0 ? -1 : 0] + z[index % column_count < column_count - 1] +
            z[index >= column_count ? -column_count : 0] +
            z[index + column_count < count ? column_count : 0]) /
           4;
    }
}

/* Multigrid: each void starts from the same grid filled at half the resolution. The depth of the
 * recursion is the logarithm of the size. */
bool
mh_voids_interpolate(MhGrid *grid) { // NOLINT(misc-no-recursion)
  const MhGridGeometry *geometry = &grid->geometry;
  g_autoptr(GArray) voids = g_array_new(false, false, sizeof(int));
  for (int i = 0; i < (int)mh_grid_geometry_count_samples(geometry); i++)
    if (isnan(grid->samples[i]))
      g_array_append_val(voids, i);
  if (voids->len == 0 || voids->len == mh_grid_geometry_count_samples(geometry))
    return voids->len == 0;

  g_autoptr(MhGrid) half =
      geometry->column_count > 2 || geometry->row_count > 2
          ? downsample_valid_samples(grid)
          : mh_grid_new_filled((MhGridGeometry){2, 2}, mh_grid_compute_range(grid).min);
  mh_voids_interpolate(half);
  for (guint i = 0; i < voids->len; i++) {
    int index = g_array_index(voids, int, i);
    int row = index / geometry->column_count;
    grid->samples[index] = mh_grid_sample_at_cell(
        half, ((float)(index % geometry->column_count) - 0.5F) / 2, ((float)row - 0.5F) / 2);
  }
  relax_voids(grid, voids);
  return true;
}

typedef struct {
  int x, y;
} Shift;

typedef struct {
  MhGrid *grid;    /* With its voids interpolated. */
  guint8 *is_void; /* in the data */
  MhRange range;
} FillContext;

/* Mirrored at the edges. */
static size_t
get_shifted_index(const MhGridGeometry *geometry, int column, int row, Shift shift) {
  int x = abs(column + shift.x) % (2 * geometry->column_count - 2);
  int y = abs(row + shift.y) % (2 * geometry->row_count - 2);
  return (size_t)MIN(y, 2 * geometry->row_count - 2 - y) * (size_t)geometry->column_count +
         (size_t)MIN(x, 2 * geometry->column_count - 2 - x);
}

static double
measure_roughness(const MhGrid *grid, int column, int row, Shift shift) {
  const float *z = grid->samples;
  return fabsf(z[get_shifted_index(&grid->geometry, column + 1, row, shift)] +
               z[get_shifted_index(&grid->geometry, column - 1, row, shift)] -
               z[get_shifted_index(&grid->geometry, column, row + 1, shift)] -
               z[get_shifted_index(&grid->geometry, column, row - 1, shift)]);
}

/* A good donor matches the shape of the terrain around the void, and its roughness. Lower is
 * better. */
static double
compute_donor_cost(const FillContext *context, MhGridWindow window, Shift shift) {
  constexpr int SAMPLES_PER_SIDE = 24;
  const MhGrid *grid = context->grid;
  double sum = 0;
  double squared_sum = 0;
  double donor_void_count = 0;    /* where the donor is a void too, and so has no texture */
  double counts[] = {1e-9, 1e-9}; /* around the void, and in it */
  double roughness[] = {1e-9, 1e-9};
  for (int row = window.row; row < window.end_row;
       row += (window.end_row - window.row) / SAMPLES_PER_SIDE + 1)
    for (int column = window.column; column < window.end_column;
         column += (window.end_column - window.column) / SAMPLES_PER_SIDE + 1) {
      size_t index = get_shifted_index(&grid->geometry, column, row, (Shift){});
      int is_inside = context->is_void[index];
      double difference =
          is_inside ? 0
                    : grid->samples[index] -
                          grid->samples[get_shifted_index(&grid->geometry, column, row, shift)];
      sum += difference;
      squared_sum += difference * difference;
      counts[is_inside]++;
      donor_void_count +=
          is_inside && context->is_void[get_shifted_index(&grid->geometry, column, row, shift)];
      roughness[is_inside] += measure_roughness(grid, column, row, is_inside ? shift : (Shift){});
    }
  double variance = squared_sum / counts[0] - pow(sum / counts[0], 2);
  double ratio = roughness[1] / counts[1] / (roughness[0] / counts[0]);
  return (variance + 1e-6) * pow(fmax(ratio, 1 / ratio), 4) *
         (1 + 100 * donor_void_count / counts[1]);
}

static Shift
choose_donor(const FillContext *context, const MhComponent *void_area, MhGridWindow window) {
  constexpr int CANDIDATE_COUNT = 48;
  constexpr double GOLDEN_ANGLE = 2.39996;
  double diameter = sqrt((double)void_area->sample_count) + BORDER_WIDTH;
  Shift best = {};
  double min_cost = INFINITY;
  for (int i = 0; i < CANDIDATE_COUNT; i++) {
    double distance = diameter * (1 + 2.0 * i / CANDIDATE_COUNT);
    Shift shift = {(int)(distance * cos(i * GOLDEN_ANGLE)),
                   (int)(distance * sin(i * GOLDEN_ANGLE))};
    double cost = compute_donor_cost(context, window, shift);
    best = cost < min_cost ? shift : best;
    min_cost = fmin(min_cost, cost);
  }
  return best;
}

/* Delta surface fill, with the DEM itself as the second source: the donor's heights plus an offset
 * that is interpolated from the void's border. */
static void
fill_from_donor(const FillContext *context, const MhComponent *void_area) {
  MhGrid *grid = context->grid;
  MhGridWindow window = {
      MAX(void_area->bounds.column - BORDER_WIDTH, 0), MAX(void_area->bounds.row - BORDER_WIDTH, 0),
      MIN(void_area->bounds.end_column + BORDER_WIDTH, grid->geometry.column_count),
      MIN(void_area->bounds.end_row + BORDER_WIDTH, grid->geometry.row_count)};
  Shift shift = choose_donor(context, void_area, window);
  g_autoptr(MhGrid) delta = mh_grid_crop(grid, window);
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++)
      mh_grid_get_row(delta, row - window.row)[column - window.column] -=
          grid->samples[get_shifted_index(&grid->geometry, column, row, shift)];
  const MhRowRun *end = void_area->runs + void_area->run_count;
  for (const MhRowRun *run = void_area->runs; run < end; run++)
    for (int column = run->column; column < run->end_column; column++)
      mh_grid_get_row(delta, run->row - window.row)[column - window.column] = NAN;
  mh_voids_interpolate(delta);

  /* In two passes, since the donor may overlap the void. */
  for (int pass = 0; pass < 2; pass++)
    for (const MhRowRun *run = void_area->runs; run < end; run++)
      for (int column = run->column; column < run->end_column; column++) {
        float *height = &mh_grid_get_row(delta, run->row - window.row)[column - window.column];
        if (pass == 0)
          *height += grid->samples[get_shifted_index(&grid->geometry, column, run->row, shift)];
        else
          mh_grid_get_row(grid, run->row)[column] =
              mh_clamp(*height, context->range.min, context->range.max);
      }
}

bool
mh_voids_fill(MhGrid *grid) {
  g_autoptr(MhComponents) voids = mh_grid_find_components(grid, MH_NODATA_RANGE);
  if (voids->count == 0)
    return true;
  size_t count = mh_grid_geometry_count_samples(&grid->geometry);
  g_autofree guint8 *is_void = g_malloc(count);
  for (size_t i = 0; i < count; i++)
    is_void[i] = isnan(grid->samples[i]) != 0;
  FillContext context = {grid, is_void, mh_grid_compute_range(grid)};
  if (!mh_voids_interpolate(grid))
    return false;
  for (const MhComponent *void_area = voids->items; void_area < voids->items + voids->count;
       void_area++)
    if (void_area->sample_count >= MIN_TEXTURED_AREA)
      fill_from_donor(&context, void_area);
  return true;
}

/* 1 on the voids that run along an edge to a corner, as the wedges around a quadrangle do. */
static MhGrid *
find_border(const MhGrid *grid) {
  const MhGridGeometry *geometry = &grid->geometry;
  g_autoptr(MhComponents) voids = mh_grid_find_components(grid, MH_NODATA_RANGE);
  MhGrid *border = mh_grid_new_filled(*geometry, 0);
  for (const MhComponent *void_area = voids->items; void_area < voids->items + voids->count;
       void_area++)
    for (int corner = 0; corner < 4; corner++)
      if (mh_component_count_boundary_samples(void_area, geometry) >
              MIN(geometry->column_count, geometry->row_count) / 4 &&
          mh_component_contains_sample(void_area, (corner & 1) * (geometry->column_count - 1),
                                       (corner >> 1) * (geometry->row_count - 1)))
        mh_component_fill_samples(void_area, border, 1);
  return border;
}

static double
compute_mean(const MhGrid *grid, MhGridWindow line) {
  double sum = 0;
  for (int row = line.row; row < line.end_row; row++)
    for (int column = line.column; column < line.end_column; column++)
      sum += mh_grid_get_row(grid, row)[column];
  return sum / ((line.end_row - line.row) * (line.end_column - line.column));
}

double
mh_count_valid_samples(const MhGrid *grid, MhGridWindow window) {
  double count = 0;
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++)
      count += !isnan(mh_grid_get_row(grid, row)[column]);
  return count;
}

MhGridWindow
mh_voids_trim_border(const MhGrid *grid) {
  /* The NoData fraction of a side at which trimming stops. */
  constexpr double MAX_VOID_FRACTION = 0.02;
  /* The wedges around a USGS quadrangle take up to 7% of its data. */
  constexpr double MIN_KEPT_FRACTION = 0.9;
  g_autoptr(MhGrid) border = find_border(grid);
  MhGridWindow full_window = mh_grid_geometry_get_full_window(&grid->geometry);
  for (MhGridWindow inner = full_window;
       inner.end_column - inner.column > MAX(full_window.end_column / 3, 2) &&
       inner.end_row - inner.row > MAX(full_window.end_row / 3, 2);) {
    double west = compute_mean(
        border, (MhGridWindow){inner.column, inner.row, inner.column + 1, inner.end_row});
    double north = compute_mean(
        border, (MhGridWindow){inner.column, inner.row, inner.end_column, inner.row + 1});
    double east = compute_mean(
        border, (MhGridWindow){inner.end_column - 1, inner.row, inner.end_column, inner.end_row});
    double south = compute_mean(
        border, (MhGridWindow){inner.column, inner.end_row - 1, inner.end_column, inner.end_row});
    double max_fraction = fmax(fmax(west, east), fmax(north, south));
    if (max_fraction < MAX_VOID_FRACTION)
      return mh_count_valid_samples(grid, inner) >=
                     MIN_KEPT_FRACTION * mh_count_valid_samples(grid, full_window)
                 ? inner
                 : full_window;
    inner = (MhGridWindow){
        inner.column + (west == max_fraction), inner.row + (north == max_fraction),
        inner.end_column - (east == max_fraction), inner.end_row - (south == max_fraction)};
  }
  return full_window;
}
