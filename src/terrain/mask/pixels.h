/* Colour and morphology for the classification of a mask. A selection is a grid of 0 and 1 with one
 * sample for each pixel. */
#pragma once

#include "raster/connected-components.h"
#include "raster/image.h"

/* Pixel indices, from the top left. */
typedef struct {
  int x, y;
} MhPixelPosition;

/* Red, green and blue over a white background, and alpha, each in [0, 1]. */
typedef struct {
  float channels[4];
} MhMaskColour;

MH_INLINE MhMaskColour
mh_mask_get_colour(const MhImage *image, size_t index) {
  uint32_t pixel = image->pixels[index];
  uint32_t alpha = pixel >> 24;
  MhMaskColour colour = {.channels[3] = (float)alpha / 0xFF};
  for (int i = 0; i < 3; i++)
    colour.channels[i] = (float)((pixel >> (16 - 8 * i) & 0xFF) + 0xFF - alpha) / 0xFF;
  return colour;
}

/* The largest difference in one channel. */
MH_INLINE float
mh_mask_compare_colours(MhMaskColour a, MhMaskColour b) {
  float difference = 0;
  for (int i = 0; i < 4; i++)
    difference = mh_max(difference, fabsf(a.channels[i] - b.channels[i]));
  return difference;
}

/* Value and chroma are in [0, 1], and hue in degrees from red. */
typedef struct {
  float hue, chroma, value;
} MhHueChroma;

MhHueChroma mh_mask_convert_to_hue(MhMaskColour colour);

/* The mean over the pixels at which `selector` is within `range`; black if there are none. */
MhMaskColour mh_mask_compute_mean_colour(const MhImage *image, const MhGrid *selector,
                                         MhRange range);
MhMaskColour mh_mask_compute_component_colour(const MhImage *image, const MhComponent *component);

/* The fraction of the samples that are within `range`. */
double mh_mask_compute_fraction(const MhGrid *grid, MhRange range);

/* The distance in pixels from each sample to the nearest that is within `range`. */
MhGrid *mh_mask_compute_distances(const MhGrid *grid, MhRange range);
float mh_mask_compute_component_max(const MhGrid *grid, const MhComponent *component);

/* Half the width, in pixels, of the widest stroke that counts as a line or a letter. */
MH_INLINE float
mh_mask_get_stroke_radius(const MhImage *image) {
  return 0.012F * (float)MAX(image->width, image->height);
}

/* The range of distances from an area's boundary that occur only if it is wider than a stroke. */
MH_INLINE MhRange
mh_mask_get_interior_distance_range(const MhImage *image) {
  return (MhRange){mh_mask_get_stroke_radius(image) + 1, 2 * MH_UNBOUNDED};
}

/* A colour forms solid areas if at least this fraction of the pixels is in that distance range. */
constexpr double MH_MIN_SOLID_FRACTION = 0.002;

/* Below this chroma a colour is grey, as white paper is in a photograph. */
constexpr float MH_MAX_GREY_CHROMA = 0.15F;
constexpr float MH_MAX_BLACK_VALUE = 0.3F;

constexpr MhRange MH_SELECTED = {1, 1};
constexpr MhRange MH_UNSELECTED = {0, 0};
