#include "terrain/generate/region-shape.h"

#include "base/noise.h"
#include "raster/distance-transform.h"
#include "raster/filter.h"
#include "raster/resample.h"
#include "terrain/context/region-blend.h"
#include "terrain/context/region.h"
#include "terrain/generate/method.h"
#include "terrain/generate/region-mosaic.h"

/* Limits in m/m on the mean slope that a region adds at its border or at the coast, between which
 * noise varies. Where it lowers the terrain, gentler ones would leave mountains far inside it. */
constexpr MhRange RAISED_SLOPES = {0.22F, 0.42F};
constexpr MhRange LOWERED_SLOPES = {0.36F, 0.6F};

/* The largest distance by which noise sets a mountain front back from the border, relative to the
 * height of the mountains and to the radius of the region. */
constexpr float SETBACK_PER_HEIGHT = 2.6F;
constexpr float SETBACK_PER_RADIUS = 0.22F;

/* Weights below this count as outside the region. */
constexpr float MIN_WEIGHT = 0.03F;

/* Cells around a region in which its terrain is also generated. */
constexpr int HALO_CELLS = 4;

MhGrid *
mh_region_feature_rasterise_weight(const MhBuildContext *context, const MhFeature *feature,
                                   const MhGridGeometry *geometry) {
  MhGrid *weights = mh_region_rasterise_weight(feature->region, geometry);
  for (int n = 0; weights && n < context->feature_count; n++) {
    const MhFeature *later = &context->features[n];
    if (later->region && later->mark_index > feature->mark_index &&
        later->first_level < feature->first_level &&
        mh_mark_geometry_estimate_gap(feature->geometry, later->geometry) <
            MH_REGION_INFLUENCE_RADIUS * (feature->radius + later->radius))
      mh_region_blend_value(later->region, 0, weights);
  }
  if (weights && mh_grid_compute_range(weights).max < MIN_WEIGHT)
    g_clear_pointer(&weights, mh_grid_unref);
  return weights;
}

/* Returns the first level of `feature` on a map with only its spec. Away from the feature, it has
 * no more detail than MH_FIRST_LEVEL. */
static MhGrid *
generate_unmarked_terrain(const MhBuildContext *full_context, const MhFeature *feature) {
  g_autoptr(MhBuildContext) unmarked = mh_build_context_new_subset(full_context, nullptr, 0);
  MhBuildContext context = mh_build_context_derive_for_region(unmarked, feature->region);
  if (context.spec->base_dem)
    return mh_grid_resample_bounded(
        context.spec->base_dem->heights,
        mh_build_context_get_level_geometry(&context, feature->first_level));
  MhGrid *heights = mh_synthesise_first_level(&context);
  for (int level = MH_FIRST_LEVEL + 1; level <= feature->first_level; level++) {
    g_autoptr(MhGrid) coarse = heights;
    heights = mh_grid_resample(coarse, mh_build_context_get_level_geometry(&context, level));
    MhGridWindow window = mh_grid_window_intersect(
        mh_grid_window_dilate(mh_mark_geometry_get_window(feature->geometry, &heights->geometry,
                                                          MH_REGION_INFLUENCE_RADIUS),
                              HALO_CELLS),
        mh_grid_geometry_get_full_window(&heights->geometry));
    g_autoptr(MhGrid) refined = mh_synthesise_level(&context, coarse, level, window);
    if (refined)
      mh_grid_paste(heights, refined, window);
  }
  return heights;
}

/* Each later mark around a region applies it again, so its terrain is kept. Threads that race
 * compute the same grid. */
static const MhGrid *
get_unmarked_terrain(const MhBuildContext *context, const MhFeature *feature) {
  MhGrid **cached = &((MhRegion *)feature->region)->unmarked_terrain;
  if (!g_atomic_pointer_get(cached)) {
    MhGrid *terrain = generate_unmarked_terrain(context, feature);
    if (!g_atomic_pointer_compare_and_exchange(cached, nullptr, terrain))
      mh_grid_unref(terrain);
  }
  return g_atomic_pointer_get(cached);
}

/* Returns the height in m of the main valleys of `terrain` inside the region. With the minimum, the
 * rivers that enter it would cut through most of it. */
static float
estimate_valley_height(const MhGrid *terrain, const MhGrid *weights) {
  float min_weight = 0.8F * mh_grid_compute_range(weights).max;
  float min_height = MH_UNBOUNDED;
  float sum = 0;
  float count = 0;
  for (size_t i = 0; i < mh_grid_count_samples(terrain); i++)
    if (weights->samples[i] >= min_weight) {
      min_height = mh_min(min_height, terrain->samples[i]);
      sum += terrain->samples[i];
      count++;
    }
  return mh_lerp(min_height, sum / count, 0.4F);
}

/* Returns the height in m by which `terrain` must rise to drain across the border of the region.
 * Otherwise a plain among mountains would be a pit, and its outlet a gorge across the map. */
static float
compute_outlet_offset(const MhBuildContext *context, const MhRegion *region, const MhGrid *terrain,
                      const MhGrid *heights, const MhGrid *weights) {
  const MhGridGeometry *geometry = &heights->geometry;
  float valley_height = mh_max(estimate_valley_height(terrain, weights), context->base_level);
  /* Sediment comes after the rivers that enter have cut their way, so only part of it counts. */
  float floor_shift = context->floor_shift * (context->floor_shift > 0 ? 0.4F : 1);
  float offset = MH_UNBOUNDED;
  for (int index = 0; index < (int)mh_grid_count_samples(heights); index++) {
    MhDisc point = mh_disc_from_index(geometry, index, 0);
    float height = heights->samples[index];
    if (weights->samples[index] == 0 ||
        (weights->samples[index] >= 0.5F && height >= context->base_level &&
         mh_build_context_contains_point(context, point.x, point.y)))
      continue;
    const MhRegion *neighbour = mh_find_dominant_region(context, point.x, point.y);
    /* Adjoining strokes with the same settings continue one terrain. */
    if (neighbour && mh_terrain_spec_equal_ignoring_marks(&neighbour->spec, &region->spec))
      offset = mh_min(offset, height - terrain->samples[index]);
    else
      offset = mh_min(offset, height - valley_height +
                                  mh_min(floor_shift, mh_max(height - context->base_level, 0)));
  }
  return offset == MH_UNBOUNDED ? 0 : mh_max(offset, 0);
}

/* Returns the distance in cells from the nearest sample that is sea or outside the region. */
static MhGrid *
compute_border_distances(const MhGrid *heights, const MhGrid *weights, float sea_level) {
  MhGrid *distances = mh_grid_new(heights->geometry);
  for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
    distances->samples[i] =
        weights->samples[i] < MIN_WEIGHT || heights->samples[i] < sea_level ? 0 : MH_UNBOUNDED;
  mh_grid_apply_distance_transform(distances);
  return distances;
}

/* Returns what remains at `weight` of `height` above the lower terrain, among ridges of
 * `ridge_height`. Mostly it sinks, so valleys become bays of the lowland between spurs that keep
 * their slopes. The rest flattens, into foothills. */
static float
fade_mountains(float height, float ridge_height, float weight) {
  return mh_lerp(mh_max(height - (1 - weight) * ridge_height, 0), height * weight * weight * weight,
                 0.25F);
}

static void
blend_terrain(const MhBuildContext *context, const MhRegion *region, const MhGrid *terrain,
              const MhGrid *weights, MhGrid *heights) {
  size_t count = mh_grid_count_samples(heights);
  float sea_level = (float)mh_value_or(context->spec->sea_level, MH_NO_SEA_LEVEL);
  float offset = compute_outlet_offset(context, region, terrain, heights, weights);
  g_autoptr(MhGrid) distances = compute_border_distances(heights, weights, sea_level);
  g_autoptr(MhGrid) deltas = mh_grid_new(heights->geometry);
  for (size_t i = 0; i < count; i++) {
    /* Where only the region's own coast is further inland, the land stays dry. */
    float min_height = mh_lerp(context->base_level, heights->samples[i], 0.02F);
    deltas->samples[i] = mh_max(terrain->samples[i] + offset, min_height) - heights->samples[i];
  }
  g_autoptr(MhGrid) mean_deltas = mh_grid_copy(deltas);
  mh_grid_blur(mean_deltas, 8);
  float cell_size = (float)heights->geometry.cell_size;
  float radius = mh_min(mh_grid_compute_range(distances).max * cell_size, context->max_extent);
  float frequency = 1 / mh_max(1.6F * region->transition_width, 0.45F * radius);
  uint32_t seed = mh_build_context_get_seed(context, MH_NOISE_EDGE, MH_MARK_REGION);
  for (size_t i = 0; i < count; i++) {
    if (distances->samples[i] == 0)
      continue;
    MhDisc point = mh_disc_from_index(&heights->geometry, (int)i, 0);
    float noise = mh_smoothstep(
        -0.6F, 0.6F, mh_sample_fractal_noise(seed, frequency * point.x, frequency * point.y));
    float delta = deltas->samples[i];
    float ridge_height = mh_max(1.4F * fabsf(mean_deltas->samples[i]), fabsf(delta)) + 1e-6F;
    float distance = distances->samples[i] * cell_size;
    MhRange slopes = delta > 0 ? RAISED_SLOPES : LOWERED_SLOPES;
    if (delta > 0)
      distance -=
          (1 - noise) * mh_min(SETBACK_PER_HEIGHT * ridge_height, SETBACK_PER_RADIUS * radius);
    float weight = mh_min(weights->samples[i],
                          mh_lerp(slopes.min, slopes.max, noise) * distance / ridge_height);
    if (weight > 0)
      heights->samples[i] += delta > 0 ? fade_mountains(delta, ridge_height, weight)
                                       : delta + fade_mountains(-delta, ridge_height, 1 - weight);
  }
}

/* Raises the terrain of a volcanic island map, as wide as the region, at its innermost sample. */
static void
add_cone(const MhFeature *feature, const MhGrid *weights, MhGrid *heights) {
  const MhGridGeometry *geometry = &heights->geometry;
  g_autoptr(MhGrid) distances = compute_border_distances(heights, weights, MH_NO_SEA_LEVEL);
  const MhMarkBounds *bounds = &feature->geometry->bounds;
  MhDisc base = {};
  float best_score = 0;
  for (int i = 0; i < (int)mh_grid_count_samples(heights); i++) {
    MhDisc disc =
        mh_disc_from_index(geometry, i, distances->samples[i] * (float)geometry->cell_size);
    disc.radius =
        mh_min(disc.radius, (float)mh_terrain_spec_get_max_extent(&feature->region->spec));
    /* Prefers the middle of the mark, since the noisy outline displaces the innermost sample. */
    float score = disc.radius - 0.9F * mh_hypot(disc.x - (bounds->min_x + bounds->max_x) / 2,
                                                disc.y - (bounds->min_y + bounds->max_y) / 2);
    if (disc.radius > 0 && (base.radius == 0 || score > best_score)) {
      best_score = score;
      base = disc;
    }
  }
  if (base.radius == 0)
    return;

  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_copy(&feature->region->spec);
  g_ptr_array_set_size(spec->marks, 0);
  mh_terrain_spec_set_mask(spec, nullptr);
  spec->base_shape = MH_BASE_SHAPE_VOLCANO;
  spec->extent_x = spec->extent_y = 2.3 * base.radius;
  g_autoptr(MhBuildContext) context = mh_build_context_new(spec);
  g_autoptr(MhGrid) island = mh_synthesise_first_level(context);
  int centre_index = mh_grid_geometry_find_nearest_index(geometry, base.x, base.y);
  float foot_height = mh_max(heights->samples[centre_index] - context->base_level, 0);
  float half_extent = (float)spec->extent_x / 2;
  for (int i = 0; i < (int)mh_grid_count_samples(heights); i++) {
    MhDisc point = mh_disc_from_index(geometry, i, 0);
    float height = mh_grid_sample_at_world(island, point.x - base.x + half_extent,
                                           point.y - base.y + half_extent);
    float weight = mh_smoothstep(half_extent, 0.7F * half_extent,
                                 mh_hypot(point.x - base.x, point.y - base.y)) *
                   mh_linearstep(0, 0.3F, weights->samples[i]);
    heights->samples[i] += weight * mh_max(height + 0.7F * foot_height - heights->samples[i], 0);
  }
}

void
mh_region_feature_apply_shape(const MhBuildContext *context, const MhFeature *feature,
                              const MhGrid *weights, MhGrid *heights) {
  g_autoptr(MhGrid) terrain = mh_grid_copy(get_unmarked_terrain(context, feature));
  bool has_cone =
      mh_preset_has_cone(((const MhRegionParameters *)feature->mark->parameters)->preset);
  for (size_t i = 0; has_cone && i < mh_grid_count_samples(terrain); i++)
    terrain->samples[i] = mh_lerp(context->base_level, terrain->samples[i], 0.25F);
  blend_terrain(context, feature->region, terrain, weights, heights);
  if (has_cone)
    add_cone(feature, weights, heights);
}
