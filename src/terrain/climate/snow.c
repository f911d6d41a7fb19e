/* Snow survives below the snow line in gullies and on shaded and lee slopes. Above it, the wind
 * strips ridges, and steep faces shed their snow. */
#include "terrain/climate/snow.h"

#include "base/noise.h"
#include "base/parallel.h"

static constexpr uint32_t SNOW_SEED = 0x5107;

/* The most by which shelter lowers the snow line, in transition heights. */
static constexpr float MAX_SHELTER = 2.6F;

/* Gullies are measured over the map's longer side divided by GULLY_RESOLUTION, but at least over
 * MIN_GULLY_RADIUS m times the landform scale. */
static constexpr int GULLY_RESOLUTION = 256;
static constexpr float MIN_GULLY_RADIUS = 25;
static constexpr float MAX_GULLY_CELLS = 64;

typedef struct {
  const MhClimateField *field;
  const MhGrid *heights;
  float transition_height; /* In m; the scale of the snow line's local variation. */
  int radius;              /* Of the curvature stencil, in cells. */
  MhGrid *depths;
} SnowTaskData;

typedef struct {
  float slope_x[MH_MAX_BATCH_SIZE], slope_y[MH_MAX_BATCH_SIZE]; /* In m/m. */
  float curvature[MH_MAX_BATCH_SIZE]; /* In [-1, 1]; positive in a gully. */
} Shape;

/* Copies `count` samples of `row` from `column` on, and repeats the edges of the grid. */
MH_INLINE void
load_clamped(const MhGrid *grid, int column, int row, int count, float *restrict values) {
  const float *samples = mh_grid_get_row(grid, CLAMP(row, 0, grid->geometry.row_count - 1));
  int last_column = grid->geometry.column_count - 1;
  int first = MIN(MAX(-column, 0), count);
  int end = MAX(MIN(last_column + 1 - column, count), first);
  for (int i = 0; i < first; i++)
    values[i] = samples[0];
  for (int i = first; i < end; i++)
    values[i] = samples[column + i];
  for (int i = end; i < count; i++)
    values[i] = samples[last_column];
}

MH_INLINE void
measure_shape(const SnowTaskData *task, int column, int row, int count, Shape *restrict shape) {
  const MhGrid *grid = task->heights;
  const float *centre = mh_grid_get_row(grid, row) + column;
  float west[MH_MAX_BATCH_SIZE];
  float east[MH_MAX_BATCH_SIZE];
  float north[MH_MAX_BATCH_SIZE];
  float south[MH_MAX_BATCH_SIZE];
  /* The change of slope across a typical gully. It is less on a map that is flat for its size. */
  float gully_bend = mh_min(
      22 * task->transition_height / mh_climate_site_get_max_extent(&task->field->site) + 0.06F,
      0.25F);
  for (int pass = 0; pass < 2; pass++) {
    int radius = pass == 0 ? 1 : task->radius;
    double distance = radius * grid->geometry.cell_size;
    float scale =
        mh_climate_site_get_slope_factor(&task->field->site, distance) / (float)(2 * distance);
    load_clamped(grid, column - radius, row, count, west);
    load_clamped(grid, column + radius, row, count, east);
    load_clamped(grid, column, row - radius, count, north);
    load_clamped(grid, column, row + radius, count, south);
    if (pass == 0)
#pragma omp simd
      for (int i = 0; i < count; i++) {
        shape->slope_x[i] = scale * (east[i] - west[i]);
        shape->slope_y[i] = scale * (south[i] - north[i]);
      }
    else
#pragma omp simd
      for (int i = 0; i < count; i++) {
        float bend = scale * (west[i] + east[i] + north[i] + south[i] - 4 * centre[i]);
        shape->curvature[i] = bend / (fabsf(bend) + gully_bend);
      }
  }
}

MH_VECTORISED static void
compute_batch(const SnowTaskData *task, int column, int row) {
  const MhClimateField *field = task->field;
  const MhGridGeometry *geometry = &task->heights->geometry;
  float storage[2 * MH_MAX_BATCH_SIZE];
  const MhPositionBatch batch = mh_get_row_batch(geometry, column, row, storage);
  const float *heights = mh_grid_get_row(task->heights, row) + column;
  float *depths = mh_grid_get_row(task->depths, row) + column;
  float inverse_height = 1 / task->transition_height;
  float excesses[MH_MAX_BATCH_SIZE]; /* Above the snow line, in transition heights. */
  mh_scalar_field_sample_batch(&field->channels[MH_FIELD_SNOW_LINE], batch, excesses);
  int candidate_count = 0;
#pragma omp simd reduction(+ : candidate_count)
  for (int i = 0; i < batch.count; i++) {
    excesses[i] = (heights[i] - excesses[i]) * inverse_height;
    candidate_count += excesses[i] > -MAX_SHELTER;
    depths[i] = 0;
  }
  if (candidate_count == 0)
    return;

  Shape shape;
  float mean_heights[MH_MAX_BATCH_SIZE];
  measure_shape(task, column, row, batch.count, &shape);
  mh_scalar_field_sample_batch(&field->channels[MH_FIELD_MEAN_HEIGHT], batch, mean_heights);
  float latitude = mh_lerp((float)field->params.latitude_north, (float)field->params.latitude_south,
                           (float)row / (float)(geometry->row_count - 1));
  /* A slope that rises toward the equator is shaded. */
  float shade_y = field->params.kind == MH_CLIMATE_ZONAL ? mh_clamp(latitude / 25, -1, 1)
                  : latitude < -10                       ? -1.0F
                                                         : 1.0F;
  /* One that rises toward the wind is in its lee. */
  float lee_x = (float)sin(field->params.wind_azimuth * G_PI / 180);
  float lee_y = -(float)cos(field->params.wind_azimuth * G_PI / 180);
  float frequency = 40 / mh_climate_site_get_max_extent(&field->site);
#pragma omp simd
  for (int i = 0; i < batch.count; i++) {
    float slope = mh_hypot(shape.slope_x[i], shape.slope_y[i]);
    float aspect_scale = 1 / (slope + 0.2F);
    float lee = aspect_scale * (lee_x * shape.slope_x[i] + lee_y * shape.slope_y[i]);
    float shelter =
        1.2F * shape.curvature[i] +
        0.7F * mh_clamp(2 * (mean_heights[i] - heights[i]) * inverse_height, -1, 1) +
        0.9F * aspect_scale * shade_y * shape.slope_y[i] + 0.5F * lee +
        0.5F * mh_sample_fractal_noise(SNOW_SEED, frequency * batch.x[i], frequency * batch.y[i]);
    float accumulation = mh_max(excesses[i] + mh_min(shelter, MAX_SHELTER), 0);
    float retention = mh_smoothstep(1.15F, 0.65F,
                                    slope - 0.42F * shape.curvature[i] - 0.1F * lee -
                                        0.1F * mh_min(accumulation, 5));
    depths[i] =
        retention * mh_soft_limit(3 * accumulation * (1 + 0.6F * shape.curvature[i] + 0.3F * lee),
                                  MH_MAX_SNOW_DEPTH);
  }
}

static void
compute_rows(int first, int end, void *data) {
  const SnowTaskData *task = data;
  for (int row = first; row < end; row++)
    for (int column = 0; column < task->heights->geometry.column_count; column += MH_MAX_BATCH_SIZE)
      compute_batch(task, column, row);
}

MhGrid *
mh_compute_snow_depths(const MhClimateField *field, const MhGrid *heights) {
  const MhGridGeometry *geometry = &heights->geometry;
  const MhScalarField *snow_line = &field->channels[MH_FIELD_SNOW_LINE];
  float transition_height = mh_min(0.075F * (field->site.ramp.max - field->site.ramp.min), 280);
  if (mh_grid_compute_range(heights).max + MAX_SHELTER * transition_height <
      (snow_line->grid ? mh_grid_compute_range(snow_line->grid).min : snow_line->constant))
    return nullptr;
  float gully_radius = mh_max(mh_climate_site_get_max_extent(&field->site) / GULLY_RESOLUTION,
                              MIN_GULLY_RADIUS * mh_climate_site_get_landform_scale(&field->site));
  SnowTaskData task = {.field = field,
                       .heights = heights,
                       .transition_height = transition_height,
                       .radius = (int)mh_clamp(gully_radius / (float)geometry->cell_size + 0.25F, 1,
                                               MAX_GULLY_CELLS),
                       .depths = mh_grid_new(*geometry)};
  mh_parallel_for_rows(geometry->row_count, geometry->column_count, compute_rows, &task);
  return task.depths;
}
