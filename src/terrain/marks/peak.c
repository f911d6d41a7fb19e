/* The peak mark: a summit, or a ridge whose crest contains one. */
#include "base/i18n.h"
#include "base/min-heap.h"
#include "base/noise.h"
#include "raster/least-cost-path.h"
#include "raster/radial-edit.h"
#include "terrain/marks/bounds-tile.h"
#include "terrain/marks/conflict.h"
#include "terrain/marks/shape.h"
#include "terrain/model/limits.h"

/* Distance in radii at which the slopes end. */
constexpr float FOOT_RADIUS = 2.05F;

/* Radii of corrections, in cells. They are small, since a level only has to undo its own noise. */
constexpr float CORRECTION_CELLS = 14;
constexpr float WARP_CELLS = 3;

/* Distance in radii within which spurs are kept below the summit, while a radius spans few cells.
 */
constexpr float SPUR_RADIUS = 1.5F;

/* Fractions of the height above the base level, slightly above the guaranteed ones. */
constexpr float MIN_SADDLE_FRACTION = 0.68F;
constexpr float MIN_SHOULDER_FRACTION = 0.53F;

/* Shape. */

/* The target height of a ridge's crest at (x, y), as a fraction of the peak's height. */
static float
get_crest_fraction(const MhBuildContext *context, const MhFeature *peak, float x, float y) {
  if (peak->geometry->length == 0)
    return 1;
  float scale = 0.9F / peak->radius;
  uint32_t seed = mh_build_context_get_seed(context, MH_NOISE_CREST, 0);
  const MhMarkGeometry *geometry = peak->geometry;
  MhDisc start = geometry->vertices[0];
  MhDisc end = geometry->vertices[geometry->vertex_count - 1];
  /* A range is highest in its middle, and tapers toward its ends. */
  float end_distance = mh_min(mh_hypot(x - start.x, y - start.y), mh_hypot(x - end.x, y - end.y));
  float taper =
      geometry->is_closed ? 0 : 0.16F * mh_smoothstep(0.35F * geometry->length, 0, end_distance);
  return 0.92F - taper + 0.12F * mh_sample_perlin_noise(seed, x * scale, y * scale);
}

static float
get_shape_height(const MhShape *shape, const MhShapeSample *sample) {
  const MhBuildContext *context = shape->context;
  const MhFeature *peak = shape->feature;
  float height = sample->height;
  if (sample->distance >= FOOT_RADIUS)
    return height;
  float relief = mh_max(peak->height - context->base_level, 0);
  float noisy_distance =
      sample->distance *
      (1 + 0.4F * sample->outline_noise * mh_smoothstep(FOOT_RADIUS, 1, sample->distance));

  /* The base of the mountain is below the summit and above the sea. */
  float max_base_height = peak->height - mh_min(0.4F * relief, 0.25F * peak->radius);
  height = mh_lerp(height, mh_min(height, max_base_height),
                   mh_smoothstep(FOOT_RADIUS, 0.6F, sample->distance));
  height = mh_lerp(height, mh_max(height, context->base_level),
                   mh_smoothstep(1.5F, 0.5F, noisy_distance));

  float crest_height =
      peak->height - (1 - get_crest_fraction(context, peak, sample->x, sample->y)) *
                         mh_max(peak->height - height, 0.5F * relief);
  float profile = powf(mh_linearstep(FOOT_RADIUS, 0, noisy_distance), 2.7F);
  /* Ridged noise gives the branches of a range, which end in foothills. */
  float branch = 0.5F - 2 * mh_min(fabsf(sample->detail_noise), 0.7F);
  profile *= 1 + mh_smoothstep(0, 0.7F, sample->distance) * branch *
                     (mh_build_context_is_eroded(context) ? 0.6F : 1);
  profile += 0.2F * mh_max(branch, 0) * mh_smoothstep(0.6F, 1.2F, sample->distance) *
             mh_smoothstep(FOOT_RADIUS, 1.3F, sample->distance);
  float uplift_weight =
      mh_max(mh_get_uplift_weight(context, height), mh_smoothstep(1.15F, 0.25F, noisy_distance));
  return mh_lerp(height, crest_height, mh_max(profile, 0) * uplift_weight);
}

static void
apply_shape(const MhBuildContext *context, const MhFeature *peak, const MhGrid *, MhGrid *output) {
  MhShape shape = {.context = context,
                   .feature = peak,
                   .get_height = get_shape_height,
                   .outline_frequency = 0.9F,
                   .detail_frequency = 0.7F};
  mh_shape_apply_to_grid(&shape, output);
}

/* Constraint. */

typedef struct {
  const MhBuildContext *context;
  const MhFeature *peak;
  MhGrid *heights;
  int level;
  float radius_cells;     /* Of a correction, before clamping. */
  bool is_first_pass;     /* The later passes make minimal corrections. */
  float radius;           /* Of a correction, in m. */
  float min_summit_slope; /* Required descent from the summit, in m/m. */
  MhDisc summit;          /* At the summit's sample. */
  MhMinHeap high_samples; /* Those above get_max_height(), keyed by negated height. */
  int shoulder_count, low_shoulder_count;
} PeakConstraint;

static bool
can_override_peak(const MhMarkClass *mark_class) {
  return !mark_class->is_dry_land;
}

static bool
is_overridden_at(const PeakConstraint *self, MhDisc disc) {
  return mh_feature_is_overridden_at(self->context, self->peak, disc, 1.4F, can_override_peak);
}

static float
get_height_at_fraction(const PeakConstraint *self, float fraction) {
  return mh_lerp(self->context->base_level, self->peak->height, fraction);
}

static float
get_summit_distance(const PeakConstraint *self, float x, float y) {
  return mh_hypot(x - self->summit.x, y - self->summit.y);
}

static float
get_max_height(const PeakConstraint *self, float x, float y) {
  float max_distance = WARP_CELLS * (float)self->heights->geometry.cell_size;
  return self->peak->height -
         self->min_summit_slope * mh_min(get_summit_distance(self, x, y), max_distance);
}

static void
classify_sample(const MhCellSample *cell, void *user_data) {
  PeakConstraint *self = user_data;
  float height = self->heights->samples[cell->index];
  if (height > get_max_height(self, cell->x, cell->y) &&
      get_summit_distance(self, cell->x, cell->y) > 0)
    mh_min_heap_push(&self->high_samples, -height, cell->index);
  if (cell->normalised_distance <= 0.25F) {
    self->shoulder_count++;
    self->low_shoulder_count += height < get_height_at_fraction(self, MIN_SHOULDER_FRACTION);
  }
}

/* Lowers each with its neighbourhood, highest first; a clamp would leave a flat top. */
static void
lower_high_samples(PeakConstraint *self) {
  while (self->high_samples.count > 0) {
    int index = mh_min_heap_pop(&self->high_samples).index;
    MhDisc disc = mh_disc_from_index(&self->heights->geometry, index, 0);
    float excess = self->heights->samples[index] - get_max_height(self, disc.x, disc.y);
    disc.radius = mh_min(self->radius, get_summit_distance(self, disc.x, disc.y));
    if (excess > 0 && !is_overridden_at(self, disc))
      mh_grid_add_radial_bump(self->heights, disc, -excess);
  }
}

/* No guarantee forbids a spur as high as the summit, but it would look like the summit. */
static float
get_max_spur_height(const PeakConstraint *self, const MhCellSample *cell) {
  return get_height_at_fraction(self, 1 - 0.3F * mh_linearstep(0.3F, 1, cell->normalised_distance));
}

static bool
is_near_higher_mark(const PeakConstraint *self, const MhCellSample *cell) {
  MhFeatureList nearby = mh_find_nearby_features(self->context, cell->x, cell->y);
  for (int i = 0; i < nearby.count; i++) {
    const MhFeature *other = nearby.features[i];
    if (other != self->peak && other->mark_class->has_height &&
        other->height > get_max_spur_height(self, cell) &&
        mh_feature_is_within(other, cell->x, cell->y, SPUR_RADIUS))
      return true;
  }
  return false;
}

static void
lower_spur(const MhCellSample *cell, void *user_data) {
  const PeakConstraint *self = user_data;
  float distance = cell->normalised_distance;
  float excess = self->heights->samples[cell->index] - get_max_spur_height(self, cell);
  if (distance > 0.5F && excess > 0 && !is_near_higher_mark(self, cell))
    mh_grid_add_radial_bump(self->heights,
                            (MhDisc){cell->x, cell->y, mh_min(distance, 0.7F) * self->peak->radius},
                            -excess * mh_smoothstep(SPUR_RADIUS, 1.1F, distance));
}

static void
raise_shoulder(const MhCellSample *cell, void *user_data) {
  const PeakConstraint *self = user_data;
  float *height = &self->heights->samples[cell->index];
  *height += 0.12F * mh_smoothstep(0.8F, 0.2F, cell->normalised_distance) *
             mh_max(self->peak->height - *height, 0);
}

/* Keeps the nearby terrain below the summit, and enough of it high that the peak is no spike. */
static void
constrain_surroundings(PeakConstraint *self) {
  constexpr int MAX_ITERATIONS = 8;
  const MhMarkGeometry *geometry = self->peak->geometry;
  for (int i = 0; i < MAX_ITERATIONS; i++) {
    self->shoulder_count = self->low_shoulder_count = 0;
    mh_mark_geometry_foreach_cell(geometry, &self->heights->geometry, 0.53F, classify_sample, self);
    lower_high_samples(self);
    if ((float)self->low_shoulder_count <=
            mh_get_level_tolerance(self->level) * (float)self->shoulder_count ||
        !self->is_first_pass || self->peak->overridden_by)
      break;
    mh_mark_geometry_foreach_cell(geometry, &self->heights->geometry, 0.8F, raise_shoulder, self);
  }
  mh_min_heap_clear(&self->high_samples);
}

static float
get_saddle_deficit(const PeakConstraint *self, int index) {
  return get_height_at_fraction(self, MIN_SADDLE_FRACTION) - self->heights->samples[index];
}

/* Any path above the minimum saddle height is acceptable, so there the search is greedy. */
static float
get_crest_cost(int index, void *user_data) {
  const PeakConstraint *self = user_data;
  const MhMarkGeometry *geometry = self->peak->geometry;
  MhDisc end = geometry->vertices[geometry->vertex_count - 1];
  MhDisc position = mh_disc_from_index(&self->heights->geometry, index, 0);
  if (mh_mark_geometry_get_distance(geometry, position.x, position.y, 0.45F) > 0.45F)
    return MH_PATH_COST_IMPASSABLE;
  float end_distance = mh_hypot(position.x - end.x, position.y - end.y) / end.radius;
  if (end_distance < 0.3F)
    return MH_PATH_COST_GOAL;
  float deficit = get_saddle_deficit(self, index);
  return deficit > 0 ? deficit : -1 / end_distance;
}

static void
raise_saddles(PeakConstraint *self) {
  const MhMarkGeometry *geometry = self->peak->geometry;
  const MhGridGeometry *grid_geometry = &self->heights->geometry;
  MhDisc start = geometry->vertices[0];
  start.radius *= 0.3F;
  g_autoptr(GArray) crest = mh_find_least_cost_path(
      grid_geometry, mh_mark_geometry_get_window(geometry, grid_geometry, 0.5F),
      mh_grid_find_extremum(self->heights, start, 1), get_crest_cost, self);
  for (guint i = 0; i < crest->len; i++) {
    int index = g_array_index(crest, int, i);
    float deficit = get_saddle_deficit(self, index);
    MhDisc disc = mh_disc_from_index(grid_geometry, index, self->radius / 2);
    if (deficit > 0 && !is_overridden_at(self, disc))
      mh_grid_add_radial_bump(self->heights, disc, deficit);
  }
}

/* Returns the height error before the correction, in m. */
static float
constrain_summit(PeakConstraint *self) {
  MhGrid *heights = self->heights;
  MhDisc target = self->peak->summit;
  int index = mh_grid_geometry_find_nearest_index(&heights->geometry, target.x, target.y);
  float search_radius =
      mh_min(WARP_CELLS * (float)heights->geometry.cell_size, 0.4F * target.radius);
  self->summit = mh_disc_from_index(&heights->geometry, index, search_radius);
  /* Moves the existing summit to the target instead of raising a second one. */
  if (self->is_first_pass)
    mh_grid_warp_radial(heights, mh_grid_find_extremum(heights, self->summit, 1), index);
  self->summit.radius = self->radius;
  float error = self->peak->height - heights->samples[index];
  mh_grid_add_radial_bump(heights, self->summit, error);
  return fabsf(error);
}

/* Returns the height error of the summit before the correction, in m. */
static float
constrain_peak(PeakConstraint *self) {
  const MhFeature *peak = self->peak;
  if (peak->overridden_by && !peak->has_summit)
    return 0;
  bool is_ridge = peak->geometry->length > 0;
  float cell_size = (float)self->heights->geometry.cell_size;
  self->radius =
      mh_clamp(self->radius_cells * cell_size, cell_size, mh_max(1.2F * peak->radius, cell_size));
  if (self->is_first_pass) {
    self->min_summit_slope = (is_ridge ? 0.1F : 0.35F) *
                             mh_max(peak->height - self->context->base_level, 1) /
                             mh_max(peak->radius, cell_size);
    if (peak->radius < CORRECTION_CELLS * cell_size && !self->context->spec->base_dem)
      mh_mark_geometry_foreach_cell(peak->geometry, &self->heights->geometry, SPUR_RADIUS,
                                    lower_spur, self);
  }
  if (is_ridge)
    raise_saddles(self);
  float error = peak->has_summit ? constrain_summit(self) : 0;
  constrain_surroundings(self);
  return error;
}

static void
apply_constraint(const MhBuildContext *context, const MhFeature *peak, MhGrid *heights, int level) {
  constrain_peak(&(PeakConstraint){.context = context,
                                   .peak = peak,
                                   .heights = heights,
                                   .level = level,
                                   .radius_cells = CORRECTION_CELLS,
                                   .is_first_pass = true});
}

static float
reapply_constraint(const MhBuildContext *context, const MhFeature *peak, MhGrid *heights, int level,
                   float radius_cells) {
  return constrain_peak(&(PeakConstraint){.context = context,
                                          .peak = peak,
                                          .heights = heights,
                                          .level = level,
                                          .radius_cells = radius_cells});
}

static void
apply_bounds(const MhBuildContext *, const MhFeature *, MhBoundsTile *tile) {
  mh_bounds_tile_release_bounds(tile, (MhRange){0.7F, 1.1F});
}

/* Conflicts. */

static bool
is_overridden_by(const MhBuildContext *context, const MhFeature *peak, MhDisc disc,
                 const MhFeature *later, float distance) {
  bool is_inside_later = distance < 0.5F * later->radius + 0.1F * disc.radius;
  bool later_is_higher = later->height > peak->height + MH_CONFLICT_HEIGHT_TOLERANCE;
  if (later->mark_class->carves_channel)
    return is_inside_later;
  if (!later->mark_class->raises_summit)
    return peak->height > mh_feature_get_max_height(context, later, distance / later->radius) ||
           (mh_mark_class_holds_level(later->mark_class) && later_is_higher &&
            distance < 0.5F * disc.radius + later->radius);
  if (later_is_higher)
    return distance < 0.5F * disc.radius + 0.15F * later->radius;
  return later->height < peak->height - MH_CONFLICT_HEIGHT_TOLERANCE && is_inside_later;
}

/* Only a peak with a vertex in the sea moves the coast. */
static MhMaskOverride
get_mask_override(const MhBuildContext *context, const MhFeature *peak) {
  bool is_in_sea = false;
  for (int i = 0; i < peak->geometry->vertex_count && !is_in_sea; i++) {
    MhDisc vertex = peak->geometry->vertices[i];
    is_in_sea = mh_terrain_spec_sample_shore_distance(context->spec, vertex.x, vertex.y) < 0;
  }
  return (MhMaskOverride){.range = {1, 1.5F}, .allows_higher = is_in_sea};
}

/* Editor. */

static double
get_default_height(double surface_height, double radius, double relief) {
  double prominence = fmax(fmin(0.55 * radius, 2.2 * fmax(relief, 1)), 1);
  return fmin(round(surface_height + prominence), MH_MAX_HEIGHT);
}

static const MhMarkToolInfo tools[] = {
    {.name = "peak",
     .key = "p",
     .label = N_("Peak"),
     .undo_label = N_("Paint Peak"),
     .hint = N_(
         "Click to raise a peak, or drag for a ridge. Shift and a drag up or down set its height."),
     .radius_fraction = 0.1,
     .amount = 1},
    {},
};

const MhMarkClass mh_peak_class = {
    .kind = MH_MARK_PEAK,
    .name = "peak",
    .label = N_("Peak"),
    .geometry_type = MH_MARK_GEOMETRY_LINE,
    .has_height = true,
    .is_closable = true,
    .tools = tools,
    .colour = {1, 1, 1},
    .get_default_height = get_default_height,
    .raises_summit = true,
    .influence_radius = 2.45F,
    .apply_shape = apply_shape,
    .apply_constraint = apply_constraint,
    .apply_bounds = apply_bounds,
    .reapply_constraint = reapply_constraint,
    .only_releases_bounds = true,
    .is_overridden_by = is_overridden_by,
    .get_summit_score = get_crest_fraction,
    .mask_side = MH_MASK_SIDE_LAND,
    .get_mask_override = get_mask_override,
};
