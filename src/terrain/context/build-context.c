#include "terrain/context/build-context.h"

#include "terrain/context/region.h"
#include "terrain/model/limits.h"

/* Cells that a radius must span before a level can resolve the shape of a mark. */
constexpr float MIN_RADIUS_CELLS = 3.5F;

/* Cells that the transition of a region must span before a level can resolve it. */
constexpr float MIN_TRANSITION_CELLS = 4;

static MhFeature
create_region_feature(const MhBuildContext *context, const MhMark *mark, int mark_index) {
  MhRegion *region = mh_region_new(context->spec, mark);
  g_ptr_array_add(context->owned_regions, region);
  float level = ceilf(log2f(MIN_TRANSITION_CELLS * context->max_extent / region->transition_width));
  return (MhFeature){
      .mark_class = mark->mark_class,
      .mark = mark,
      .mark_index = mark_index,
      .geometry = region->geometry,
      .region = region,
      .radius = region->geometry->bounds.max_radius,
      .height = context->base_level,
      /* Below the base level, so that the drainage stages there shape every region. */
      .first_level = (int)mh_clamp(level, MH_FIRST_LEVEL, MH_BASE_LEVEL - 1),
  };
}

static MhFeature
create_feature(const MhBuildContext *context, const MhMark *mark, int mark_index) {
  MhMarkGeometry *geometry =
      mh_mark_geometry_new(mark, context->max_extent / MH_MAX_EXPORT_RESOLUTION);
  g_ptr_array_add(context->mark_geometries, geometry);
  float radius = geometry->bounds.max_radius;
  /* The interior of a closed mark is wider than its radius, so a coarser level resolves it. */
  float half_width =
      geometry->is_closed ? mh_clamp(geometry->length / 40, radius, 4 * radius) : radius;
  int level = (int)ceilf(log2f(MIN_RADIUS_CELLS * context->max_extent / half_width));
  /* A mark without a shape takes effect only in the refinement that follows its first level. */
  if (!mark->mark_class->apply_shape)
    level--;
  return (MhFeature){
      .mark_class = mark->mark_class,
      .mark = mark,
      .mark_index = mark_index,
      .geometry = geometry,
      .radius = radius,
      .height = mark->mark_class->has_height ? (float)mark->height : context->base_level,
      .first_level = MAX(level, MH_FIRST_LEVEL),
  };
}

static bool
can_conflict(const MhFeature *a, const MhFeature *b) {
  return a->mark_class->is_overridden_by && b->mark_class->is_overridden_by &&
         mh_mark_geometry_estimate_gap(a->geometry, b->geometry) < 2 * (a->radius + b->radius);
}

/* Returns the first of `candidates` that overrides `feature` at `disc`, or nullptr. */
static const MhFeature *
find_overriding_feature(const MhBuildContext *context, const MhFeature *feature, MhDisc disc,
                        const GPtrArray *candidates) {
  for (guint i = 0; i < candidates->len; i++) {
    const MhFeature *later = candidates->pdata[i];
    float max_distance = 2 * (disc.radius + later->radius) / later->radius;
    float distance = mh_mark_geometry_get_distance(later->geometry, disc.x, disc.y, max_distance);
    if (feature->mark_class->is_overridden_by(context, feature, disc, later,
                                              distance * later->radius))
      return later;
  }
  return nullptr;
}

/* Whether `feature` precedes the water mask, and `disc` is on the wrong side of its coast. */
static bool
contradicts_mask(const MhTerrainSpec *spec, const MhFeature *feature, MhDisc disc) {
  MhMaskSide side = feature->mark_class->mask_side;
  return spec->mask && feature->mark->is_under_mask && side != MH_MASK_SIDE_ANY &&
         (mh_terrain_spec_sample_shore_distance(spec, disc.x, disc.y) > 0) ==
             (side == MH_MASK_SIDE_SEA);
}

/* Finds what overrides `feature`, and its summit among the remaining positions. */
static void
resolve_conflicts(MhBuildContext *context, MhFeature *feature) {
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  for (MhFeature *later = feature + 1; later < context->features + context->feature_count; later++)
    if (can_conflict(feature, later))
      g_ptr_array_add(candidates, later);

  g_autoptr(GArray) samples = mh_mark_geometry_sample_path(feature->geometry, 0.2F);
  float best_score = 0;
  feature->overridden_by = nullptr;
  feature->has_summit = false;
  for (guint i = 0; i < samples->len; i++) {
    MhDisc disc = g_array_index(samples, MhPathSample, i).disc;
    const MhFeature *overriding = find_overriding_feature(context, feature, disc, candidates);
    if (contradicts_mask(context->spec, feature, disc)) {
      feature->is_overridden_by_mask = true;
    } else if (overriding) {
      feature->overridden_by = overriding;
    } else if (feature->mark_class->get_summit_score &&
               mh_build_context_contains_point(context, disc.x, disc.y)) {
      float score = feature->mark_class->get_summit_score(context, feature, disc.x, disc.y);
      if (score > best_score) {
        best_score = score;
        feature->summit = disc;
        feature->has_summit = true;
      }
    }
  }
}

static void
index_and_resolve_features(MhBuildContext *context) {
  context->feature_index =
      mh_feature_index_new(context->features, context->feature_count, context->max_extent);
  context->regions = g_new(const MhRegion *, context->feature_count);
  context->region_count = 0;
  for (int i = 0; i < context->feature_count; i++) {
    resolve_conflicts(context, &context->features[i]);
    if (context->features[i].region)
      context->regions[context->region_count++] = context->features[i].region;
  }
}

static float
get_base_level(const MhTerrainSpec *spec) {
  if (!isnan(spec->sea_level))
    return (float)spec->sea_level;
  return spec->base_dem ? mh_grid_compute_range(spec->base_dem->heights).min : 0;
}

/* Sets the members that a region can change. */
static void
set_spec(MhBuildContext *context, const MhTerrainSpec *spec) {
  float reference_relief = (float)MH_DEFAULT_RELIEF_RATIO * context->max_extent;
  context->spec = spec;
  context->relief = (float)mh_terrain_spec_get_relief(spec);
  context->height_scale = mh_max(context->relief, mh_min(0.005F * context->max_extent, 200));
  context->relief_ratio =
      mh_min(mh_max(context->relief, 0.1F * context->height_scale) / reference_relief, 1);
}

MhBuildContext *
mh_build_context_new(const MhTerrainSpec *spec) {
  float max_extent = (float)mh_terrain_spec_get_max_extent(spec);
  MhBuildContext *context = g_new(MhBuildContext, 1);
  *context = (MhBuildContext){
      .map_spec = spec,
      .max_extent = max_extent,
      .base_level = get_base_level(spec),
      .continent_weight = mh_linearstep(0, 4, log2f(max_extent / 50000)),
      .clamp_to_base_level =
          spec->base_shape == MH_BASE_SHAPE_INLAND && !spec->base_dem && !spec->mask,
      .features = g_new(MhFeature, spec->marks->len),
      .mark_geometries = g_ptr_array_new_with_free_func((GDestroyNotify)mh_mark_geometry_free),
      .owned_regions = g_ptr_array_new_with_free_func((GDestroyNotify)mh_region_free),
  };
  set_spec(context, spec);
  for (int i = 0; i < (int)spec->marks->len; i++) {
    const MhMark *mark = spec->marks->pdata[i];
    if (mh_mark_affects_heights(mark))
      context->features[context->feature_count++] = mark->mark_class->is_region
                                                        ? create_region_feature(context, mark, i)
                                                        : create_feature(context, mark, i);
  }
  index_and_resolve_features(context);
  return context;
}

MhBuildContext *
mh_build_context_new_subset(const MhBuildContext *context, const MhFeature *features,
                            int feature_count) {
  MhBuildContext *subset = g_memdup2(context, sizeof *context);
  subset->features = g_memdup2(features, (size_t)feature_count * sizeof *features);
  subset->feature_count = feature_count;
  g_ptr_array_ref(subset->mark_geometries);
  g_ptr_array_ref(subset->owned_regions);
  index_and_resolve_features(subset);
  return subset;
}

void
mh_build_context_free(MhBuildContext *context) {
  mh_feature_index_free(context->feature_index);
  g_ptr_array_unref(context->mark_geometries);
  g_ptr_array_unref(context->owned_regions);
  g_free(context->regions);
  g_free(context->features);
  g_free(context);
}

MhBuildContext
mh_build_context_derive_for_region(const MhBuildContext *context, const MhRegion *region) {
  MhBuildContext derived = *context;
  set_spec(&derived, region ? &region->spec : context->map_spec);
  return derived;
}

uint32_t
mh_build_context_get_seed(const MhBuildContext *context, MhNoiseUse use, int variant) {
  return mh_terrain_spec_get_noise_seed(context->spec, use, variant);
}

/* Cells outside the map, so that its boundary looks like a crop of a larger terrain. */
static int
get_padding(const MhTerrainSpec *spec, int level) {
  return spec->method == MH_METHOD_ERODED ? MIN(4 << MAX(level - MH_FIRST_LEVEL, 0), 16) : 0;
}

MhGridGeometry
mh_terrain_spec_get_level_geometry(const MhTerrainSpec *spec, int level) {
  double cell_size = ldexp(mh_terrain_spec_get_max_extent(spec), -level);
  int padding = get_padding(spec, level);
  return (MhGridGeometry){
      .column_count = (int)ceil(spec->extent_x / cell_size) + 1 + 2 * padding,
      .row_count = (int)ceil(spec->extent_y / cell_size) + 1 + 2 * padding,
      .cell_size = cell_size,
      .origin_x = -padding * cell_size,
      .origin_y = -padding * cell_size,
  };
}

MhGridGeometry
mh_build_context_get_level_geometry(const MhBuildContext *context, int level) {
  return mh_terrain_spec_get_level_geometry(context->spec, level);
}

int
mh_get_level_for_resolution(int resolution) {
  return MAX((int)g_bit_storage((gulong)resolution - 2), MH_BASE_LEVEL);
}
