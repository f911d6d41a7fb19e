/* Shared code for MhMarkClass.apply_shape. Later levels add detail to the shape. */
#pragma once

#include "terrain/context/build-context.h"

/* The largest MhMarkClass.influence_radius. */
constexpr float MH_MAX_INFLUENCE_RADIUS = 3.2F;

typedef struct {
  float x, y, height;                /* In m. */
  float distance;                    /* From the centre line, in radii. */
  float outline_noise, detail_noise; /* In [-1, 1]. */
} MhShapeSample;

typedef struct MhShape MhShape;

/* A shape in which each new height depends only on the old height at that sample. */
struct MhShape {
  const MhBuildContext *context;
  const MhFeature *feature;
  float (*get_height)(const MhShape *shape, const MhShapeSample *sample);
  float outline_frequency, detail_frequency; /* Per radius. At 0, detail_noise is 0. */
  float rim_height;                          /* For mh_shape_shift_surroundings(), in m. */
};

/* Replaces the heights within the influence radius with the results of shape->get_height. */
void mh_shape_apply_to_grid(const MhShape *shape, MhGrid *heights);

/* The distance in radii, scaled by noise so that no outline follows the brush. */
MH_INLINE float
mh_shape_get_noisy_distance(const MhShape *shape, const MhShapeSample *sample) {
  return sample->distance *
         (1 + 0.45F * (float)shape->context->spec->shoreline_noise * sample->outline_noise);
}

/* The `shore_distance` argument of mh_apply_shore_profile(), for a shore at `shore_radius` radii.
 */
float mh_shape_get_shore_distance(const MhShape *shape, const MhShapeSample *sample,
                                  float shore_radius);

/* Returns a low percentile, in m, of the dry heights around `feature`. */
float mh_feature_measure_rim_height(const MhBuildContext *context, const MhFeature *feature,
                                    const MhGrid *heights);

/* Returns the height after moving the surroundings from shape->rim_height to `target_height`.
 * Raising only a lake's shore would build a dam, and lowering only its bed would dig a pit. */
float mh_shape_shift_surroundings(const MhShape *shape, const MhShapeSample *sample,
                                  float target_height);

/* The fraction of an uplift that applies to terrain at `height`: 0 below the base level. */
MH_INLINE float
mh_get_uplift_weight(const MhBuildContext *context, float height) {
  return mh_smoothstep(0, 0.12F * context->height_scale, height - context->base_level);
}

/* Lowers `height` towards `water_level`. At a `shore_distance` of -1 the water is `depth` m deep,
 * and at 1 the height is unchanged. The shore is near 0: hills form headlands, and lowland bays. */
MH_INLINE float
mh_apply_shore_profile(float height, float water_level, float depth, float shore_distance) {
  float above_water =
      mh_max(height - water_level, 0) * mh_square(mh_smoothstep(-0.6F, 1, shore_distance));
  return mh_min(height, water_level - depth * mh_smoothstep(0.35F, -1.2F, shore_distance)) +
         above_water;
}

/* In radii. */
MH_INLINE float
mh_feature_get_influence_radius(const MhFeature *feature) {
  return feature->mark_class->influence_radius;
}

/* Calls MhMarkClass.apply_shape, if the kind has one. */
void mh_feature_apply_shape(const MhBuildContext *context, const MhFeature *feature,
                            const MhGrid *heights, MhGrid *output);
