#include "terrain/mask/pixels.h"

#include "raster/distance-transform.h"

MhHueChroma
mh_mask_convert_to_hue(MhMaskColour colour) {
  const float *rgb = colour.channels;
  int max_channel = rgb[0] >= mh_max(rgb[1], rgb[2]) ? 0 : rgb[1] >= rgb[2] ? 1 : 2;
  float chroma = rgb[max_channel] - mh_min(rgb[0], mh_min(rgb[1], rgb[2]));
  float hue = chroma > 0
                  ? 120 * (float)max_channel +
                        60 * (rgb[(max_channel + 1) % 3] - rgb[(max_channel + 2) % 3]) / chroma
                  : 0;
  return (MhHueChroma){
      .hue = hue < 0 ? hue + 360 : hue, .chroma = chroma, .value = rgb[max_channel]};
}

typedef struct {
  double channels[4];
  double count;
} ColourSum;

static void
add_colour(ColourSum *sum, MhMaskColour colour) {
  for (int i = 0; i < 4; i++)
    sum->channels[i] += colour.channels[i];
  sum->count++;
}

static MhMaskColour
get_mean(const ColourSum *sum) {
  MhMaskColour mean;
  for (int i = 0; i < 4; i++)
    mean.channels[i] = (float)(sum->channels[i] / fmax(sum->count, 1));
  return mean;
}

static bool
is_within(float value, MhRange range) {
  return value >= range.min && value <= range.max;
}

MhMaskColour
mh_mask_compute_mean_colour(const MhImage *image, const MhGrid *selector, MhRange range) {
  ColourSum sum = {};
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&selector->geometry); i++)
    if (is_within(selector->samples[i], range))
      add_colour(&sum, mh_mask_get_colour(image, i));
  return get_mean(&sum);
}

MhMaskColour
mh_mask_compute_component_colour(const MhImage *image, const MhComponent *component) {
  ColourSum sum = {};
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    for (int x = run->column; x < run->end_column; x++)
      add_colour(&sum,
                 mh_mask_get_colour(image, (size_t)run->row * (size_t)image->width + (size_t)x));
  return get_mean(&sum);
}

double
mh_mask_compute_fraction(const MhGrid *grid, MhRange range) {
  size_t count = 0;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&grid->geometry); i++)
    count += is_within(grid->samples[i], range);
  return (double)count / (double)mh_grid_geometry_count_samples(&grid->geometry);
}

MhGrid *
mh_mask_compute_distances(const MhGrid *grid, MhRange range) {
  MhGrid *distances = mh_grid_new(grid->geometry);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&grid->geometry); i++)
    distances->samples[i] = is_within(grid->samples[i], range) ? 0 : MH_UNBOUNDED;
  mh_grid_apply_distance_transform(distances);
  return distances;
}

float
mh_mask_compute_component_max(const MhGrid *grid, const MhComponent *component) {
  float max = -MH_UNBOUNDED;
  for (const MhRowRun *run = component->runs; run < component->runs + component->run_count; run++)
    for (int x = run->column; x < run->end_column; x++)
      max = mh_max(max, mh_grid_get_row(grid, run->row)[x]);
  return max;
}
