/* An image that defines the sea. It is scaled to cover the whole map. */
#pragma once

#include "raster/grid.h"
#include "raster/image.h"

/* How the sea was found in the user's image. */
typedef enum {
  MH_MASK_BY_LIGHTNESS,
  MH_MASK_BY_COLOUR,
  MH_MASK_BY_SEA_POINTS,
} MhMaskMethod;

/* Reference-counted, and immutable once it is in a spec. */
typedef struct {
  GBytes *png;              /* The image, as the project stores it. */
  MhGrid *signed_distances; /* From the coast, in pixels; positive on the light side. */
  bool is_inverted;         /* Light is sea. */
  GPtrArray *holes;         /* MhMark: eraser strokes, which turn sea into land. */
  MhMaskMethod method;      /* Not saved, since `png` is the result. */
} MhWaterMask;

/* Thresholds the lightness of `image`, with transparent as white. Fails if it has no contrast. */
[[nodiscard]] MhWaterMask *mh_water_mask_new(const MhImage *image, GBytes *png, GError **error);
MhWaterMask *mh_water_mask_copy(const MhWaterMask *mask);
MhWaterMask *mh_water_mask_ref(const MhWaterMask *mask);
void mh_water_mask_unref(MhWaterMask *mask);

/* Returns the lightness of each pixel minus the threshold, or nullptr if there is no contrast. */
MhGrid *mh_compute_relative_lightness(const MhImage *image);

/* Returns a translated sentence with the classification method and the percentage of land. */
char *mh_water_mask_describe(const MhWaterMask *mask);

/* Width divided by height. */
double mh_water_mask_get_aspect_ratio(const MhWaterMask *mask);

/* The extent_y in m at which a map has the aspect ratio of `mask`. */
double mh_water_mask_compute_extent_y(const MhWaterMask *mask, double extent_x);

/* Samples a mask in map coordinates. */
typedef struct {
  MhGrid signed_distances; /* Borrowed. */
  float scale_x, scale_y;  /* Pixels per m. */
  float distance_scale;    /* m per pixel; negative if the mask is inverted. */
} MhShoreSampler;

MhShoreSampler mh_water_mask_get_sampler(const MhWaterMask *mask, double extent_x, double extent_y);

/* The distance in m from (x, y) to the coast, positive on land. Ignores the mask's holes. */
MH_INLINE float
mh_shore_sampler_get_distance(const MhShoreSampler *sampler, float x, float y) {
  return sampler->distance_scale * mh_grid_sample_at_cell(&sampler->signed_distances,
                                                          x * sampler->scale_x,
                                                          y * sampler->scale_y);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhWaterMask, mh_water_mask_unref)
