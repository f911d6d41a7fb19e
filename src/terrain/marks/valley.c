/* The valley mark: a channel that never rises downstream, between higher banks. */
#include "base/i18n.h"
#include "base/noise.h"
#include "raster/least-cost-path.h"
#include "raster/radial-edit.h"
#include "terrain/marks/bounds-tile.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/lake.h"
#include "terrain/marks/shape.h"

/* Lateral displacement of the floor from the centre line, in radii. */
constexpr float BEND_AMPLITUDE = 0.3F;

/* Distance in radii from the centre line within which the channel runs. */
constexpr float CORRIDOR_RADIUS = 0.46F;

/* Minimum height in m of a channel above sea level; otherwise the sea would follow it inland. */
constexpr float MIN_HEIGHT_ABOVE_SEA = 0.0005F;

/* Water depth in m that remains where a channel fills a depression beside a lake. */
constexpr float FILLED_DEPRESSION_DEPTH = 0.2F;

/* Minimum depth in m of water that connects a depression to a lake. */
constexpr float MIN_CONNECTING_DEPTH = 0.55F;

/* Shape. */

/* Heights are in m. */
typedef struct {
  MhDisc disc;
  float surface_height; /* The water level, or the nearby minimum so that streams drain into it. */
  float min_height;     /* A lower floor would drain a lake or admit the sea. */
  float floor_height;
} CrossSection;

typedef struct {
  const MhBuildContext *context;
  const MhFeature *valley;
  float *heights;
  MhGrid *weighted_floors, *weights; /* Sums over the cross sections. */
} ValleyShape;

static bool
is_in_sea_mark(const MhBuildContext *context, MhDisc disc) {
  MhFeatureList nearby = mh_find_nearby_features(context, disc.x, disc.y);
  for (int i = 0; i < nearby.count; i++)
    if (nearby.features[i]->mark_class->is_sea &&
        mh_feature_is_within(nearby.features[i], disc.x, disc.y, 1))
      return true;
  return false;
}

/* The minimum within `radius_factor` times the radius of `disc`. */
static float
find_min_height(const MhGrid *heights, MhDisc disc, float radius_factor) {
  disc.radius *= radius_factor;
  return heights->samples[mh_grid_find_extremum(heights, disc, -1)];
}

static CrossSection
measure_cross_section(const MhBuildContext *context, const MhGrid *heights, MhDisc disc) {
  CrossSection section = {.disc = disc, .min_height = context->base_level};
  const MhFeature *lake = mh_find_lake(context, disc.x, disc.y, MH_LAKE_SHORE_BAND_START, nullptr);
  if (lake)
    section.surface_height = section.min_height = lake->height;
  else if (is_in_sea_mark(context, disc))
    section.surface_height = context->base_level;
  else
    section.surface_height = mh_max(find_min_height(heights, disc, 1.7F), context->base_level);
  return section;
}

/* Returns CrossSection from the source to the mouth, on a concave profile like a river's. */
static GArray *
compute_long_profile(const MhBuildContext *context, const MhFeature *valley,
                     const MhGrid *heights) {
  g_autoptr(GArray) path = mh_mark_geometry_sample_path(valley->geometry, 0.4F);
  const MhPathSample *samples = (const MhPathSample *)path->data;
  int last = (int)path->len - 1;
  bool is_reversed = measure_cross_section(context, heights, samples[0].disc).surface_height <
                     measure_cross_section(context, heights, samples[last].disc).surface_height;
  GArray *profile = g_array_set_size(g_array_new(false, false, sizeof(CrossSection)), path->len);
  CrossSection *sections = (CrossSection *)profile->data;
  for (int i = 0; i <= last; i++)
    sections[i] = measure_cross_section(context, heights, samples[is_reversed ? last - i : i].disc);

  float segment_count = (float)MAX(last, 1);
  float mouth_height = sections[last].surface_height;
  float source_height =
      mh_max(mh_lerp(mouth_height, sections[0].surface_height, 0.75F), sections[0].min_height);
  float upstream_min = source_height;
  for (int i = 0; i <= last; i++) {
    upstream_min = mh_min(upstream_min, sections[i].surface_height);
    float fraction = powf((float)(last - i) / segment_count, 1.5F);
    sections[i].floor_height = mh_min(upstream_min, mh_lerp(mouth_height, source_height, fraction));
  }
  float min_descent =
      mh_min(0.004F * valley->geometry->length, 0.06F * context->height_scale) / segment_count;
  sections[last].floor_height = mouth_height;
  for (int i = last - 1; i >= 0; i--) {
    bool is_water = sections[i].surface_height == sections[i].min_height;
    sections[i].floor_height = mh_max(mh_max(sections[i].floor_height, sections[i].min_height),
                                      sections[i + 1].floor_height + (is_water ? 0 : min_descent));
  }
  return profile;
}

/* Inverse-distance weighting, which leaves no step where the nearest section changes. */
static void
accumulate_floor(const ValleyShape *shape, const CrossSection *section) {
  const MhGridGeometry *grid_geometry = &shape->weights->geometry;
  MhDisc disc = {section->disc.x, section->disc.y,
                 (MH_MAX_INFLUENCE_RADIUS + 0.5F) * shape->valley->radius};
  MhGridWindow window = mh_disc_get_window(grid_geometry, disc);
  for (int row = window.row; row < window.end_row; row++)
    for (int column = window.column; column < window.end_column; column++) {
      float squared_distance =
          mh_square((mh_grid_geometry_get_x(grid_geometry, column) - disc.x) / disc.radius) +
          mh_square((mh_grid_geometry_get_y(grid_geometry, row) - disc.y) / disc.radius);
      float weight = mh_square(mh_max(1 - squared_distance, 0) / (squared_distance + 0.01F));
      mh_grid_get_row(shape->weighted_floors, row)[column] += weight * section->floor_height;
      mh_grid_get_row(shape->weights, row)[column] += weight;
    }
}

/* The distance in radii from the centre line after domain warping. */
static float
get_warped_distance(const ValleyShape *shape, const MhCellSample *cell) {
  const MhFeature *valley = shape->valley;
  uint32_t seed = mh_build_context_get_seed(shape->context, MH_NOISE_BEND, 0);
  float u = 0.5F * cell->x / valley->radius;
  float v = 0.5F * cell->y / valley->radius;
  float amplitude = BEND_AMPLITUDE * valley->radius *
                    mh_linearstep(MH_MAX_INFLUENCE_RADIUS, 1, cell->normalised_distance);
  return mh_mark_geometry_get_distance(
      valley->geometry, cell->x + amplitude * mh_sample_perlin_noise(seed, u, v),
      cell->y + amplitude * mh_sample_perlin_noise(seed + 1, u, v), MH_MAX_INFLUENCE_RADIUS);
}

static void
shape_sample(const MhCellSample *cell, void *user_data) {
  const ValleyShape *shape = user_data;
  const MhBuildContext *context = shape->context;
  float *height = &shape->heights[cell->index];
  int index = mh_grid_geometry_find_nearest_index(&shape->weights->geometry, cell->x, cell->y);
  if (shape->weights->samples[index] == 0 || *height < context->base_level)
    return;
  float floor_height = shape->weighted_floors->samples[index] / shape->weights->samples[index];
  float distance = get_warped_distance(shape, cell);

  /* Hills are scaled towards the floor instead of clamped, so that they descend to it as spurs. */
  float relief_fraction = 1 - powf(mh_linearstep(MH_MAX_INFLUENCE_RADIUS, 0.25F, distance), 2);
  float lowered = mh_min(*height, mh_lerp(floor_height, *height, relief_fraction));
  float wall_height =
      floor_height + mh_min(0.1F * context->height_scale, 0.08F * shape->valley->radius) *
                         mh_clamp(distance * distance, 0.2F * distance, 1.1F);
  float land_weight =
      mh_smoothstep(0, 0.02F * context->height_scale, *height - context->base_level);
  *height = mh_lerp(lowered, mh_max(lowered, wall_height),
                    land_weight * mh_smoothstep(2.6F, 1.1F, distance));
}

static void
apply_shape(const MhBuildContext *context, const MhFeature *valley, const MhGrid *heights,
            MhGrid *output) {
  MhGridGeometry cropped = mh_grid_geometry_crop(
      &output->geometry,
      mh_mark_geometry_get_window(valley->geometry, &output->geometry, MH_MAX_INFLUENCE_RADIUS));
  g_autoptr(MhGrid) weighted_floors = mh_grid_new_filled(cropped, 0);
  g_autoptr(MhGrid) weights = mh_grid_new_filled(cropped, 0);
  g_autoptr(GArray) profile = compute_long_profile(context, valley, heights);
  ValleyShape shape = {.context = context,
                       .valley = valley,
                       .heights = output->samples,
                       .weighted_floors = weighted_floors,
                       .weights = weights};
  for (guint i = 0; i < profile->len; i++)
    accumulate_floor(&shape, &g_array_index(profile, CrossSection, i));
  mh_mark_geometry_foreach_cell(valley->geometry, &output->geometry, MH_MAX_INFLUENCE_RADIUS,
                                shape_sample, &shape);
}

/* A sea or lake that the valley enters determines its floor. */
static bool
flows_into(const MhFeature *valley, const MhFeature *water) {
  constexpr float MAX_DISTANCE = MH_LAKE_SHORE_BAND_START;
  if ((!water->mark_class->is_sea && !water->mark_class->is_lake) ||
      mh_mark_geometry_estimate_gap(valley->geometry, water->geometry) >
          MAX_DISTANCE * water->radius)
    return false;
  g_autoptr(GArray) path = mh_mark_geometry_sample_path(valley->geometry, 0.5F);
  for (guint i = 0; i < path->len; i++) {
    MhDisc disc = g_array_index(path, MhPathSample, i).disc;
    if (mh_mark_geometry_get_distance(water->geometry, disc.x, disc.y, MAX_DISTANCE) <=
        MAX_DISTANCE)
      return true;
  }
  return false;
}

/* Banks. */

static void
raise_banks(const MhBuildContext *context, const MhFeature *valley, MhGrid *heights, int) {
  constexpr float MAX_CORRECTION_CELLS = 24;
  float max_radius = MAX_CORRECTION_CELLS * (float)heights->geometry.cell_size;
  float bank_height = 0.8F + mh_min(0.01F * valley->radius, 0.015F * context->height_scale);
  g_autoptr(GArray) path = mh_mark_geometry_sample_path(valley->geometry, 0.2F);
  for (guint i = 0; i < path->len; i++) {
    MhPathSample sample = g_array_index(path, MhPathSample, i);
    /* No banks under the sea. The small radius keeps them up to the last dry cross section. */
    if (find_min_height(heights, sample.disc, 0.25F) < context->base_level)
      continue;
    float floor_height =
        mh_max(find_min_height(heights, sample.disc, CORRIDOR_RADIUS), context->base_level);
    for (int side = -1; side <= 1; side += 2) {
      float offset = (float)side * sample.disc.radius;
      MhDisc bank = {sample.disc.x + offset * sample.normal_x,
                     sample.disc.y + offset * sample.normal_y,
                     mh_min(0.5F * sample.disc.radius, max_radius)};
      float deficit = floor_height + bank_height - mh_grid_sample_at_world(heights, bank.x, bank.y);
      if (deficit > 0 && mh_mark_geometry_get_distance(valley->geometry, bank.x, bank.y, 1) > 0.8F)
        mh_grid_add_radial_bump(heights, bank, deficit);
    }
  }
}

/* The bounds of earlier marks must not lower the banks. */
static void
apply_bounds(const MhBuildContext *, const MhFeature *, MhBoundsTile *tile) {
  mh_bounds_tile_undo_lowering(tile, MH_DEFAULT_OVERRIDE_RANGE);
}

/* Channel. */

typedef struct {
  const MhBuildContext *context;
  const MhFeature *valley;
  MhGrid *heights;
  MhDisc mouth;
} Channel;

typedef struct {
  float surface_height; /* Of the terrain or the water on it, in m. */
  float min_height;     /* Limit on carving here and anywhere downstream, in m. */
  float lake_distance;  /* In radii of the lake, or MH_UNBOUNDED. */
  bool is_in_lake;
  bool is_overridden; /* By a later mark. The channel restarts beyond it. */
} ChannelSample;

static bool
can_override_valley(const MhMarkClass *mark_class) {
  return mark_class->raises_summit || mark_class->has_level_top;
}

static ChannelSample
measure_channel_sample(const Channel *channel, int index) {
  const MhBuildContext *context = channel->context;
  float height = channel->heights->samples[index];
  MhDisc position = mh_disc_from_index(&channel->heights->geometry, index, 0);
  ChannelSample sample = {
      .surface_height = mh_max(height, context->base_level),
      .min_height = context->base_level + MIN_HEIGHT_ABOVE_SEA,
      .lake_distance = MH_UNBOUNDED,
      .is_overridden = mh_feature_is_overridden_at(context, channel->valley, position, 0.9F,
                                                   can_override_valley),
  };
  const MhFeature *lake =
      mh_find_lake(context, position.x, position.y, MH_LAKE_SHORE_BAND_END, &sample.lake_distance);
  if (lake) {
    sample.surface_height = mh_max(height, lake->height);
    sample.min_height = lake->height;
    sample.is_in_lake = height < lake->height && sample.lake_distance < MH_GUARANTEE_RADIUS;
  }
  return sample;
}

static float
get_channel_cost(int index, void *user_data) {
  const Channel *channel = user_data;
  MhDisc position = mh_disc_from_index(&channel->heights->geometry, index, 0);
  float distance = mh_mark_geometry_get_distance(channel->valley->geometry, position.x, position.y,
                                                 CORRIDOR_RADIUS);
  if (distance > CORRIDOR_RADIUS)
    return MH_PATH_COST_IMPASSABLE;
  if (mh_hypot(position.x - channel->mouth.x, position.y - channel->mouth.y) <
      0.6F * channel->mouth.radius)
    return MH_PATH_COST_GOAL;
  /* A channel along the corridor's edge would be a visible artefact, so that has a penalty. */
  return channel->heights->samples[index] +
         0.02F * channel->context->height_scale * mh_linearstep(0.3F, CORRIDOR_RADIUS, distance);
}

/* Water that is connected along the channel to the interior of a lake belongs to that lake. */
static void
propagate_lakes(const Channel *channel, const int *path, ChannelSample *samples, int count) {
  for (int step = 1; step >= -1; step -= 2)
    for (int i = step > 0 ? 1 : count - 2; i >= 0 && i < count; i += step)
      samples[i].is_in_lake |=
          samples[i - step].is_in_lake && samples[i].lake_distance < MH_UNBOUNDED &&
          channel->heights->samples[path[i]] < samples[i].surface_height - MIN_CONNECTING_DEPTH;
}

/* `path` holds `count` sample indices, from the source to the mouth. */
static void
carve_path(const Channel *channel, const int *path, int count) {
  g_autofree ChannelSample *samples = g_new(ChannelSample, count);
  for (int i = 0; i < count; i++)
    samples[i] = measure_channel_sample(channel, path[i]);
  propagate_lakes(channel, path, samples, count);
  for (int i = count - 2; i >= 0; i--)
    if (!samples[i + 1].is_overridden)
      samples[i].min_height = mh_max(samples[i].min_height, samples[i + 1].min_height);

  float base_level = channel->context->base_level;
  float water_level = MH_UNBOUNDED;
  for (int i = 0; i < count; i++) {
    const ChannelSample *sample = &samples[i];
    if (sample->is_overridden) {
      water_level = MH_UNBOUNDED;
      continue;
    }
    /* The water is level with a lake, or differs from it by at least MIN_CONNECTING_DEPTH. */
    if (i > 0 && samples[i - 1].lake_distance < MH_UNBOUNDED &&
        sample->lake_distance == MH_UNBOUNDED)
      water_level -= MIN_CONNECTING_DEPTH;
    water_level = mh_max(mh_min(water_level, sample->surface_height), sample->min_height);
    if (sample->min_height > base_level + MIN_HEIGHT_ABOVE_SEA &&
        water_level < sample->min_height + MIN_CONNECTING_DEPTH)
      water_level = sample->min_height;

    float *height = &channel->heights->samples[path[i]];
    bool is_in_sea = *height < base_level && water_level <= base_level + MIN_HEIGHT_ABOVE_SEA;
    bool is_flooded = *height < water_level && water_level == sample->surface_height &&
                      sample->lake_distance < MH_LAKE_SHORE_BAND_START;
    if (!is_in_sea && !(is_flooded && sample->is_in_lake))
      *height = is_flooded ? water_level - FILLED_DEPRESSION_DEPTH : water_level;
  }
}

static void
carve_channel(const MhBuildContext *context, const MhFeature *valley, MhGrid *heights, int) {
  const MhMarkGeometry *geometry = valley->geometry;
  Channel channel = {.context = context, .valley = valley, .heights = heights};
  MhDisc ends[] = {geometry->vertices[0], geometry->vertices[geometry->vertex_count - 1]};
  int lowest_indices[2];
  for (int i = 0; i < 2; i++) {
    ends[i].radius *= 0.5F;
    lowest_indices[i] = mh_grid_find_extremum(heights, ends[i], -1);
  }
  int source = measure_channel_sample(&channel, lowest_indices[1]).surface_height >
               measure_channel_sample(&channel, lowest_indices[0]).surface_height;
  channel.mouth = ends[1 - source];
  g_autoptr(GArray) path = mh_find_least_cost_path(
      &heights->geometry, mh_mark_geometry_get_window(geometry, &heights->geometry, 0.5F),
      lowest_indices[source], get_channel_cost, &channel);
  carve_path(&channel, (const int *)path->data, (int)path->len);
}

/* Conflicts. */

static bool
is_overridden_by(const MhBuildContext *, const MhFeature *, MhDisc disc, const MhFeature *later,
                 float distance) {
  if (later->mark_class->raises_summit)
    return distance < 0.5F * later->radius;
  return later->mark_class->has_level_top &&
         distance + 0.4F * disc.radius < MH_GUARANTEE_RADIUS * later->radius;
}

static const MhMarkToolInfo tools[] = {
    {.name = "valley",
     .key = "v",
     .label = N_("Valley"),
     .undo_label = N_("Paint Valley"),
     .hint = N_("Drag along the course of a river to carve its valley."),
     .radius_fraction = 0.04,
     .amount = 1},
    {},
};

const MhMarkClass mh_valley_class = {
    .kind = MH_MARK_VALLEY,
    .name = "valley",
    .label = N_("Valley"),
    .geometry_type = MH_MARK_GEOMETRY_LINE,
    .tools = tools,
    .colour = {0.62F, 0.95F, 0.9F},
    .carves_channel = true,
    .influence_radius = MH_MAX_INFLUENCE_RADIUS,
    .apply_shape = apply_shape,
    .depends_on = flows_into,
    .apply_constraint = raise_banks,
    .apply_bounds = apply_bounds,
    .carve_channel = carve_channel,
    .only_releases_bounds = true,
    .is_overridden_by = is_overridden_by,
};
