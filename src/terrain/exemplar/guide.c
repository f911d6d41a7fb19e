#include "terrain/exemplar/guide.h"

#include "raster/filter.h"

/* Spectrum and histogram matching each disturb the other, and converge when they alternate. */
constexpr int ITERATION_COUNT = 3;

/* The octaves that match_spectrum() adjusts end at this many passes of blur. */
constexpr int MAX_BLUR_PASSES = 64;
constexpr float MAX_OCTAVE_GAIN = 2;

/* In reliefs: the lowest land, which leaves rivers room to descend to the base level. */
constexpr float MIN_HEIGHT = 0.07F;

/* Splits `grid` into the band that `pass_count` passes of blur remove, which it returns, and the
 * rest, which stays in `grid`. */
static MhGrid *
split_band(MhGrid *grid, int pass_count, float *mean_amplitude) {
  MhGrid *band = mh_grid_copy(grid);
  mh_grid_blur(grid, pass_count);
  size_t count = mh_grid_count_samples(grid);
  *mean_amplitude = 0;
  for (size_t i = 0; i < count; i++) {
    band->samples[i] -= grid->samples[i];
    *mean_amplitude += fabsf(band->samples[i]) / (float)count;
  }
  return band;
}

/* Gives the finest octaves of `heights` the amplitudes that they have in `layer`. */
static void
match_spectrum(MhGrid *heights, const MhGrid *layer, float height_factor) {
  g_autoptr(MhGrid) rest = mh_grid_copy(heights);
  g_autoptr(MhGrid) layer_rest = mh_grid_copy(layer);
  for (int pass_count = 1; pass_count <= MAX_BLUR_PASSES; pass_count *= 4) {
    float amplitude = 0;
    float layer_amplitude = 0;
    g_autoptr(MhGrid) band = split_band(rest, pass_count, &amplitude);
    mh_grid_unref(split_band(layer_rest, pass_count, &layer_amplitude));
    float gain = mh_min(height_factor * layer_amplitude / (amplitude + 1e-9F), MAX_OCTAVE_GAIN);
    for (size_t i = 0; i < mh_grid_count_samples(heights); i++)
      heights->samples[i] += (gain - 1) * band->samples[i];
  }
}

static int
compare_heights(gconstpointer a, gconstpointer b, gpointer heights) {
  return mh_compare_floats((float *)heights + *(const int *)a, (float *)heights + *(const int *)b);
}

/* Returns the indices of the samples above `sea_level`. */
static GArray *
list_land_samples(const MhGrid *heights, float sea_level) {
  GArray *indices = g_array_new(false, false, sizeof(int));
  for (int i = 0; i < (int)mh_grid_count_samples(heights); i++)
    if (heights->samples[i] > sea_level)
      g_array_append_val(indices, i);
  return indices;
}

static float
get_height_by_rank(const MhGrid *heights, const GArray *order, guint rank) {
  return heights->samples[g_array_index(order, int, MIN(rank, order->len - 1))];
}

void
mh_fit_guide_to_exemplar(const MhBuildContext *context, const MhGrid *layer, float height_factor,
                         MhGrid *heights) {
  const MhExemplar *exemplar = context->spec->exemplar;
  g_autoptr(GArray) layer_order = list_land_samples(layer, exemplar->sea_level);
  g_autoptr(GArray) order = list_land_samples(
      heights, context->clamp_to_base_level ? MH_NO_SEA_LEVEL : context->base_level);
  if (layer_order->len == 0)
    return;
  g_array_sort_with_data(layer_order, compare_heights, layer->samples);
  /* A small map spans only part of the exemplar's range of heights. */
  float range_factor = context->relief / exemplar->statistics.relief;
  for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    g_autoptr(MhGrid) filtered = mh_grid_copy(heights);
    match_spectrum(filtered, layer, height_factor);
    g_array_sort_with_data(order, compare_heights, filtered->samples);
    for (guint rank = 0; rank < order->len; rank++) {
      float position = ((float)rank + 0.5F) / (float)order->len * (float)(layer_order->len - 1);
      float height = mh_lerp(get_height_by_rank(layer, layer_order, (guint)position),
                             get_height_by_rank(layer, layer_order, (guint)position + 1),
                             position - floorf(position));
      heights->samples[g_array_index(order, int, rank)] =
          context->base_level + MIN_HEIGHT * context->relief +
          range_factor * mh_max(height - exemplar->statistics.base_height, 0);
    }
  }
}
