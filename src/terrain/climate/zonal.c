#include "terrain/climate/zonal.h"

#include "base/noise.h"
#include "raster/filter.h"

/* The humidity of flat land in moist air, every 10 degrees from the equator: rain at the equator,
 * subsiding air near 25 degrees, and westerly storms beyond. */
static constexpr float BELT_HUMIDITIES[] = {2.1F, 1.45F, 0.34F, 0.2F, 1,
                                            1.6F, 2.2F,  2.2F,  1.5F, 1.5F};

/* The rise in m over which air loses 63% of its vapour. */
static constexpr float VAPOUR_SCALE_HEIGHT = 4000;

/* One column of air. */
typedef struct {
  float vapour;         /* 1 over the open sea. */
  float barrier_height; /* In m; the highest terrain that it has crossed, decaying downwind. */
  float uplift;         /* In m; its recent rise, decaying downwind. */
} Air;

/* The change of Air over one step, as fractions. */
typedef struct {
  float drying, recharge, barrier_decay, uplift_decay;
} StepRates;

static Air
mix_air(Air a, Air b, float t) {
  return (Air){mh_lerp(a.vapour, b.vapour, t), mh_lerp(a.barrier_height, b.barrier_height, t),
               mh_lerp(a.uplift, b.uplift, t)};
}

static Air
advance_air(Air air, float altitude, const StepRates *rates) {
  float height = mh_max(altitude, 0);
  float rise = mh_max(height - air.barrier_height, 0);
  return (Air){
      .vapour = altitude < 0 ? mh_lerp(air.vapour, 1, rates->recharge)
                             : air.vapour * (1 - rates->drying) / (1 + rise / VAPOUR_SCALE_HEIGHT),
      .barrier_height = mh_max(height, mh_lerp(air.barrier_height, height, rates->barrier_decay)),
      .uplift = air.uplift * (1 - rates->uplift_decay) + rise};
}

/* Carries air across the map, one line of samples at a time. Writes to `supplies` the rain relative
 * to that of a flat coast, and to `uplifts` the rain that windward slopes add in any belt. */
static void
advect_air(const MhGrid *altitudes, const MhClimateParams *params, MhGrid *supplies,
           MhGrid *uplifts) {
  const MhGridGeometry *geometry = &altitudes->geometry;
  float wind_x = -(float)sin(params->wind_azimuth * G_PI / 180);
  float wind_y = (float)cos(params->wind_azimuth * G_PI / 180);
  bool is_along_x = fabsf(wind_x) >= fabsf(wind_y);
  float along = is_along_x ? wind_x : wind_y;
  float drift = (is_along_x ? wind_y : wind_x) / fabsf(along); /* In cells per step. */
  int step_count = is_along_x ? geometry->column_count : geometry->row_count;
  int lane_count = is_along_x ? geometry->row_count : geometry->column_count;
  int step_stride = is_along_x ? 1 : geometry->column_count;
  int lane_stride = is_along_x ? geometry->column_count : 1;

  /* Distances are stretched as the latitudes are. */
  float step_length = mh_max((float)geometry->cell_size,
                             (float)fabs(params->latitude_north - params->latitude_south) *
                                 MH_METRES_PER_DEGREE / (float)geometry->row_count) /
                      fabsf(along);
  float step_fraction = 1 / (fabsf(along) * (float)MAX(step_count, lane_count));
  const StepRates rates = {.drying = -expm1f(-step_length / 1.6e7F),
                           .recharge = -expm1f(-step_length / 8e5F),
                           .barrier_decay = -expm1f(-step_fraction / 0.13F),
                           .uplift_decay = -expm1f(-step_fraction / 0.03F)};

  g_autofree Air *storage = g_new(Air, 2 * (size_t)lane_count);
  for (int step = 0; step < step_count; step++) {
    Air *line = storage + (ptrdiff_t)(step % 2) * lane_count;
    const Air *upwind_line = storage + (ptrdiff_t)(1 - step % 2) * lane_count;
    int first_index = (along > 0 ? step : step_count - 1 - step) * step_stride;
    for (int lane = 0; lane < lane_count; lane++) {
      int index = first_index + lane * lane_stride;
      float altitude = altitudes->samples[index];
      Air air = {1, mh_max(altitude, 0)};
      /* The wind varies, so a shadow spreads sideways. */
      if (step > 0)
        air = mix_air(upwind_line[lane],
                      mix_air(upwind_line[MAX(lane - 2, 0)],
                              upwind_line[MIN(lane + 2, lane_count - 1)],
                              0.5F - 0.25F * drift / (0.6F + 0.4F * fabsf(drift))),
                      0.6F + 0.4F * fabsf(drift));
      air = line[lane] = advance_air(air, altitude, &rates);
      float descent = air.barrier_height - mh_max(altitude, 0);
      supplies->samples[index] = (0.5F + 0.5F * air.vapour) / (1 + descent / 1100);
      uplifts->samples[index] = air.vapour * mh_soft_limit(air.uplift / 900, 1.2F);
    }
  }
}

MH_VECTORISED static void
compute_row(const MhClimateParams *params, uint32_t seed, const MhGridGeometry geometry, int row,
            const float *uplifts, float *restrict temperatures, float *restrict humidities) {
  float span = (float)(params->latitude_south - params->latitude_north);
  float row_latitude =
      (float)params->latitude_north + span * (float)row / (float)(geometry.row_count - 1);
  /* Currents and air masses bend the belts. In degrees. */
  float warp = mh_min(0.12F * fabsf(span), 9);
  float frequency = 3.5F / (float)MAX(geometry.column_count, geometry.row_count);
  float y = frequency * (float)row;
#pragma omp simd
  for (int i = 0; i < geometry.column_count; i++) {
    float x = frequency * (float)i;
    float thermal_noise = mh_sample_fractal_noise(seed, x, y);
    float rain_noise = mh_sample_fractal_noise(seed + 3, 1.2F * x, 0.8F * y) +
                       0.2F * mh_sample_perlin_noise(seed + 6, 7 * x, 7 * y);
    float supply = humidities[i];
    /* Dry interiors have hotter summers. */
    temperatures[i] = mh_get_zonal_temperature(row_latitude + 0.75F * warp * thermal_noise) +
                      0.4F * warp * (0.7F - supply);
    float position =
        mh_min(fabsf(row_latitude + warp * (rain_noise + 0.5F * thermal_noise)) / 10, 8.99F);
    int belt = (int)position;
    humidities[i] =
        mh_lerp(BELT_HUMIDITIES[belt], BELT_HUMIDITIES[belt + 1], position - (float)belt) * supply *
            (1 + 0.045F * warp * rain_noise) +
        0.6F * uplifts[i];
  }
}

void
mh_compute_zonal_climate(const MhGrid *altitudes, const MhClimateParams *params, uint32_t seed,
                         MhGrid *temperatures, MhGrid *humidities) {
  g_autoptr(MhGrid) uplifts = mh_grid_new(altitudes->geometry);
  advect_air(altitudes, params, humidities, uplifts);
  mh_grid_blur(humidities, 2);
  mh_grid_blur(uplifts, 4);
  for (int row = 0; row < altitudes->geometry.row_count; row++)
    compute_row(params, seed, altitudes->geometry, row, mh_grid_get_row(uplifts, row),
                mh_grid_get_row(temperatures, row), mh_grid_get_row(humidities, row));
}
