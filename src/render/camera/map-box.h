/* The map as a box with four walls, for the isometric and perspective views. */
#pragma once

#include "render/scene/hit-buffer.h"
#include "render/scene/scene.h"

/* Returns the height in m of the bottom of the walls. It is below any sea that can be painted, so
 * the box keeps its size during editing. */
MH_INLINE float
mh_scene_get_box_base_height(const MhScene *scene, float exaggeration) {
  constexpr float BASE_THICKNESS = 0.02F; /* Fraction of the map's longer side. */
  float ramp_span = mh_scene_get_ramp_span(scene);
  return mh_min(scene->height_range.min, scene->colour_ramp_range.min - 0.1F * ramp_span) -
         BASE_THICKNESS * mh_scene_get_max_extent(scene) / exaggeration;
}

/* The range of a ray's parameter over the map; empty if `near` > `far`. */
typedef struct {
  float near, far;
  MhHitKind entry_wall; /* MH_HIT_NONE if the ray starts inside the box. */
} MhRayInterval;

MH_INLINE void
mh_ray_interval_clip_to_slab(MhRayInterval *interval, float origin, float direction, float extent,
                             MhHitKind wall) {
  if (fabsf(direction) < 1e-6F) {
    interval->far = origin >= 0 && origin <= extent ? interval->far : -MH_UNBOUNDED;
    return;
  }
  float near = mh_min(-origin / direction, (extent - origin) / direction);
  interval->entry_wall = near > interval->near ? wall : interval->entry_wall;
  interval->near = mh_max(interval->near, near);
  interval->far = mh_min(interval->far, mh_max(-origin / direction, (extent - origin) / direction));
}

/* Intersects the ray (x + t dx, y + t dy), t >= `min_distance`, with the map's rectangle. */
MH_INLINE MhRayInterval
mh_intersect_map_box(const MhScene *scene, float x, float y, float dx, float dy,
                     float min_distance) {
  MhRayInterval interval = {min_distance, MH_UNBOUNDED};
  mh_ray_interval_clip_to_slab(&interval, x, dx, scene->extent_x, MH_HIT_LIT_WALL);
  mh_ray_interval_clip_to_slab(&interval, y, dy, scene->extent_y, MH_HIT_SHADED_WALL);
  return interval;
}
