#include "terrain/stages/base-terrain.h"

#include "base/noise.h"
#include "terrain/landforms/karst.h"
#include "terrain/marks/mask-constraint.h"
#include "terrain/marks/shape.h"

/* Returns the shore distance for mh_apply_shore_profile() at (x, y) in m. (u, v) is the same
 * position in [-1, 1] across the map. */
static float
compute_shore_distance(const MhBuildContext *context, float u, float v, float x, float y) {
  uint32_t seed = mh_build_context_get_seed(context, MH_NOISE_BASE_TERRAIN, 0);
  /* From the map's area, so that a long map has more islands rather than stretched ones. */
  float frequency = 1 / sqrtf((float)(context->spec->extent_x * context->spec->extent_y));
  float shore_noise = mh_sample_fractal_noise(seed, 3.4F * x * frequency, 3.4F * y * frequency);
  /* Ensures sea at the edge of the map, for any noise value. */
  float edge_distance = mh_min((1 - fabsf(u)) * (float)context->spec->extent_x,
                               (1 - fabsf(v)) * (float)context->spec->extent_y) /
                        2;
  float edge_shore_distance =
      edge_distance / mh_min(0.07F * context->max_extent,
                             0.2F * (float)MIN(context->spec->extent_x, context->spec->extent_y)) -
      1.1F;

  switch (context->spec->base_shape) {
  case MH_BASE_SHAPE_COAST: {
    float sea_angle = (float)G_PI * mh_sample_white_noise(seed, 0, 0);
    return 2 * (0.4F - u * cosf(sea_angle) - v * sinf(sea_angle)) + 0.65F * shore_noise;
  }
  case MH_BASE_SHAPE_ISLAND:
    return -mh_smooth_max(2.4F * (mh_hypot(u, v) - 0.74F) - 0.7F * shore_noise,
                          -edge_shore_distance, 0.3F);
  case MH_BASE_SHAPE_VOLCANO:
    return -mh_smooth_max(3.2F * (mh_hypot(u, v) - 0.78F) - 0.4F * shore_noise,
                          -edge_shore_distance, 0.3F);
  case MH_BASE_SHAPE_ARCHIPELAGO:
    return -mh_smooth_max(
        0.2F - 1.8F * mh_sample_fractal_noise(seed, 5.2F * x * frequency, 5.2F * y * frequency),
        -edge_shore_distance, 0.3F);
  default:
    return 1;
  }
}

MhGrid *
mh_generate_perlin_base_noise(const MhBuildContext *context) {
  MhGrid *noise = mh_grid_new(mh_build_context_get_level_geometry(context, MH_FIRST_LEVEL));
  uint32_t seed = mh_build_context_get_seed(context, MH_NOISE_BASE_TERRAIN, 1);
  /* Without a sea, rivers need a regional tilt. */
  float tilt = context->spec->base_shape == MH_BASE_SHAPE_INLAND ? 0.45F : 0;
  MhLandformParams landforms = mh_landform_params_from_context(context);
  /* A small map lies within one massif, and a continent is mostly lowland. */
  float mean = mh_lerp(0.15F, -0.2F, context->continent_weight);
  float amplitude = mh_lerp(0.38F, 0.72F, context->continent_weight) * (1 - 0.6F * landforms.mesas);
  float centre_u = (float)context->spec->extent_x / 2 / context->max_extent;
  float centre_v = (float)context->spec->extent_y / 2 / context->max_extent;
  float tilt_angle = (float)G_PI * mh_sample_white_noise(seed, -99, 0);
  /* Basins between parallel ranges can drain only along the strike. */
  if (landforms.faults + landforms.folds > 0.5F) {
    tilt_angle = landforms.azimuth + copysignf((float)G_PI_2, tilt_angle);
    tilt *= 2;
  }
  for (int row = 0; row < noise->geometry.row_count; row++)
    for (int column = 0; column < noise->geometry.column_count; column++) {
      float u = mh_grid_geometry_get_x(&noise->geometry, column) / context->max_extent;
      float v = mh_grid_geometry_get_y(&noise->geometry, row) / context->max_extent;
      mh_grid_get_row(noise, row)[column] =
          mean + amplitude * mh_sample_fractal_noise(seed, 2.2F * u, 2.2F * v) +
          0.04F * mh_sample_white_noise(seed, column, row) +
          tilt * ((u - centre_u) * cosf(tilt_angle) + (v - centre_v) * sinf(tilt_angle));
    }
  return noise;
}

/* Returns a fraction of the relief. */
static float
convert_noise_to_height(float noise) {
  return mh_smooth_max(0.5F + 1.1F * noise, 0.1F, 0.3F);
}

/* Maps [0, extent] to [-1, 1]. */
static float
normalise_coordinate(float coordinate, double extent) {
  return 2 * coordinate / (float)extent - 1;
}

/* Returns the shore distance of each sample, for mh_apply_shore_profile(). */
static MhGrid *
compute_shore_distances(const MhBuildContext *context, const MhGridGeometry *geometry) {
  const MhTerrainSpec *spec = context->spec;
  MhGrid *shore_distances =
      spec->mask ? mh_compute_shore_distances(context, geometry) : mh_grid_new(*geometry);
  for (int row = 0; row < geometry->row_count; row++)
    for (int column = 0; column < geometry->column_count; column++) {
      float *distance = mh_grid_get_row(shore_distances, row) + column;
      float x = mh_grid_geometry_get_x(geometry, column);
      float y = mh_grid_geometry_get_y(geometry, row);
      *distance = spec->mask
                      ? 0.2F + *distance / (0.11F * context->max_extent)
                      : compute_shore_distance(context, normalise_coordinate(x, spec->extent_x),
                                               normalise_coordinate(y, spec->extent_y), x, y);
    }
  return shore_distances;
}

/* Returns the factor that limits the mean height of the land, which some seeds make high
 * everywhere. */
static float
compute_height_factor(const MhGrid *noise, const MhGrid *shore_distances) {
  constexpr float MAX_MEAN_HEIGHT = 0.42F;
  float sum = 0;
  float land_count = 0;
  for (size_t i = 0; i < mh_grid_count_samples(noise); i++) {
    float is_land = shore_distances->samples[i] > 0 ? 1 : 0;
    sum += is_land * convert_noise_to_height(noise->samples[i]);
    land_count += is_land;
  }
  return sum > MAX_MEAN_HEIGHT * land_count ? MAX_MEAN_HEIGHT * land_count / sum : 1;
}

void
mh_apply_base_shape(const MhStageInput *input) {
  const MhBuildContext *context = input->context;
  MhGrid *noise = input->heights;
  const MhTerrainSpec *spec = context->spec;
  const MhGridGeometry *geometry = &noise->geometry;
  g_autoptr(MhGrid) shore_distances = compute_shore_distances(context, geometry);
  MhLandformParams landforms = mh_landform_params_from_context(context);
  g_autoptr(MhGrid) limestone = mh_compute_limestone_cover(&landforms, geometry);
  float height_factor =
      mh_lerp(1, compute_height_factor(noise, shore_distances), context->continent_weight);
  for (int row = 0; row < geometry->row_count; row++)
    for (int column = 0; column < geometry->column_count; column++) {
      float *height = mh_grid_get_row(noise, row) + column;
      float centre_distance =
          mh_hypot(normalise_coordinate(mh_grid_geometry_get_x(geometry, column), spec->extent_x),
                   normalise_coordinate(mh_grid_geometry_get_y(geometry, row), spec->extent_y));
      /* A continent is mostly lowland, with a few high ranges. */
      float relative_height = height_factor * convert_noise_to_height(*height);
      relative_height *= mh_lerp(1, 0.25F + 1.3F * relative_height, context->continent_weight);
      /* Faults, folds and karst supply their own relief. */
      relative_height *= 1 - mh_max(mh_max(0.85F * landforms.faults, 0.7F * landforms.folds),
                                    0.75F * mh_grid_get_row(limestone, row)[column]);
      if (spec->base_shape == MH_BASE_SHAPE_VOLCANO && !spec->mask)
        relative_height =
            0.2F * relative_height +
            3.2F * powf(mh_linearstep(1, 0, centre_distance * (1 - 0.25F * *height)), 2.2F);
      *height = mh_apply_shore_profile(context->base_level + context->relief * relative_height,
                                       context->base_level, 0.4F * context->height_scale,
                                       mh_grid_get_row(shore_distances, row)[column]);
    }
}
