#include "terrain/model/water-mask.h"

#include "base/error.h"
#include "base/i18n.h"
#include "raster/distance-transform.h"
#include "raster/filter.h"
#include "terrain/model/limits.h"
#include "terrain/model/mark.h"

/* Range of lightness, in [0, 1], below which an image is only noise such as paper texture. */
constexpr float MIN_CONTRAST = 0.1F;

static MhGrid *
compute_lightness(const MhImage *image) {
  MhGrid *grid = mh_grid_new(
      (MhGridGeometry){.column_count = image->width, .row_count = image->height, .cell_size = 1});
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&grid->geometry); i++) {
    uint32_t pixel = image->pixels[i];
    grid->samples[i] = (0.3F * (float)(pixel >> 16 & 0xFF) + 0.59F * (float)(pixel >> 8 & 0xFF) +
                        0.11F * (float)(pixel & 0xFF) + (float)(0xFF - (pixel >> 24))) /
                       0xFF;
  }
  return grid;
}

/* Isodata threshold: midway between the means of dark and light, so robust against outliers. */
static float
find_threshold(const MhGrid *lightness, MhRange range) {
  float threshold = (range.min + range.max) / 2;
  for (int iteration = 0; iteration < 3; iteration++) {
    double sums[2] = {};
    double counts[2] = {};
    for (size_t i = 0; i < mh_grid_geometry_count_samples(&lightness->geometry); i++) {
      sums[lightness->samples[i] > threshold] += lightness->samples[i];
      counts[lightness->samples[i] > threshold]++;
    }
    threshold = (float)(sums[0] / counts[0] + sums[1] / counts[1]) / 2;
  }
  return threshold;
}

/* `lightness` is positive on the light side. Antialiased pixels give the coast subpixel positions.
 */
static MhGrid *
compute_signed_distances(const MhGrid *lightness) {
  const MhGridGeometry *geometry = &lightness->geometry;
  MhGrid *distances = mh_grid_new_filled(*geometry, MH_UNBOUNDED);
  int count = (int)mh_grid_geometry_count_samples(geometry);
  for (int index = 0; index < count; index++) {
    int neighbours[] = {(index + 1) % geometry->column_count ? index + 1 : index,
                        index + geometry->column_count < count ? index + geometry->column_count
                                                               : index};
    for (int i = 0; i < 2; i++) {
      float a = lightness->samples[index];
      float b = lightness->samples[neighbours[i]];
      if ((a > 0) == (b > 0))
        continue;
      distances->samples[index] = mh_min(distances->samples[index], a / (a - b));
      distances->samples[neighbours[i]] = mh_min(distances->samples[neighbours[i]], b / (b - a));
    }
  }
  mh_grid_apply_distance_transform(distances);
  for (int i = 0; i < count; i++)
    distances->samples[i] *= lightness->samples[i] > 0 ? 1 : -1;
  /* Smooths the pixel steps, but keeps the sign of each pixel. */
  mh_grid_blur(distances, 1);
  for (int i = 0; i < count; i++)
    distances->samples[i] = lightness->samples[i] > 0 ? mh_max(distances->samples[i], 0.15F)
                                                      : mh_min(distances->samples[i], -0.15F);
  return distances;
}

MhGrid *
mh_compute_relative_lightness(const MhImage *image) {
  g_autoptr(MhGrid) lightness = compute_lightness(image);
  MhRange range = mh_grid_compute_range(lightness);
  if (range.max - range.min < MIN_CONTRAST)
    return nullptr;
  float threshold = find_threshold(lightness, range);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&lightness->geometry); i++)
    lightness->samples[i] -= threshold;
  return g_steal_pointer(&lightness);
}

MhWaterMask *
mh_water_mask_new(const MhImage *image, GBytes *png, GError **error) {
  g_autoptr(MhGrid) lightness = mh_compute_relative_lightness(image);
  if (!lightness) {
    mh_set_failure(error, _("the image has no contrast, so it shows no coast"));
    return nullptr;
  }
  MhWaterMask *mask = g_atomic_rc_box_new(MhWaterMask);
  *mask = (MhWaterMask){.png = g_bytes_ref(png),
                        .signed_distances = compute_signed_distances(lightness),
                        .holes = mh_mark_array_copy(nullptr)};
  return mask;
}

MhWaterMask *
mh_water_mask_copy(const MhWaterMask *mask) {
  MhWaterMask *copy = g_atomic_rc_box_new(MhWaterMask);
  *copy = *mask;
  g_bytes_ref(copy->png);
  mh_grid_ref(copy->signed_distances);
  copy->holes = mh_mark_array_copy(mask->holes);
  return copy;
}

MhWaterMask *
mh_water_mask_ref(const MhWaterMask *mask) {
  return g_atomic_rc_box_acquire((MhWaterMask *)mask);
}

static void
clear_mask(void *data) {
  MhWaterMask *mask = data;
  g_bytes_unref(mask->png);
  mh_grid_unref(mask->signed_distances);
  g_ptr_array_unref(mask->holes);
}

void
mh_water_mask_unref(MhWaterMask *mask) {
  g_atomic_rc_box_release_full(mask, clear_mask);
}

char *
mh_water_mask_describe(const MhWaterMask *mask) {
  size_t count = mh_grid_count_samples(mask->signed_distances);
  size_t light_count = 0;
  for (size_t i = 0; i < count; i++)
    light_count += mask->signed_distances->samples[i] >= 0;
  double light_fraction = (double)light_count / (double)count;
  double percent = 100 * (mask->is_inverted ? 1 - light_fraction : light_fraction);
  if (mask->is_inverted)
    return g_strdup_printf(_("The mask is inverted, and has %.0f%% land"), percent);
  if (mask->method == MH_MASK_BY_COLOUR)
    return g_strdup_printf(_("Blue was taken as sea, which leaves %.0f%% land"), percent);
  if (mask->method == MH_MASK_BY_SEA_POINTS)
    return g_strdup_printf(_("The sea was filled from the sea points, which leaves %.0f%% land"),
                           percent);
  return g_strdup_printf(_("Dark was taken as sea, which leaves %.0f%% land"), percent);
}

double
mh_water_mask_get_aspect_ratio(const MhWaterMask *mask) {
  return mh_grid_geometry_get_extent_x(&mask->signed_distances->geometry) /
         mh_grid_geometry_get_extent_y(&mask->signed_distances->geometry);
}

double
mh_water_mask_compute_extent_y(const MhWaterMask *mask, double extent_x) {
  /* Rounded, because the ratio between pixel centres is slightly off values such as 3:2. */
  return mh_round_to_digits(
      CLAMP(extent_x / mh_water_mask_get_aspect_ratio(mask), MH_MIN_EXTENT, MH_MAX_EXTENT), 3);
}

MhShoreSampler
mh_water_mask_get_sampler(const MhWaterMask *mask, double extent_x, double extent_y) {
  const MhGridGeometry *geometry = &mask->signed_distances->geometry;
  float scale_x = (float)(mh_grid_geometry_get_extent_x(geometry) / extent_x);
  float scale_y = (float)(mh_grid_geometry_get_extent_y(geometry) / extent_y);
  return (MhShoreSampler){.signed_distances = *mask->signed_distances,
                          .scale_x = scale_x,
                          .scale_y = scale_y,
                          .distance_scale =
                              (mask->is_inverted ? -1.0F : 1.0F) / sqrtf(scale_x * scale_y)};
}
