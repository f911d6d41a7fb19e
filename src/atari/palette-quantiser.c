#include "atari/palette-quantiser.h"

#include "raster/pixel.h"

/* Oklab L, a and b. */
typedef MhColour Lab;

/* Multiplier of a and b. With so few colours, hue errors are more visible than Oklab predicts. */
static constexpr float HUE_WEIGHT = 1.4F;

static constexpr int HISTOGRAM_BIN_COUNT = 1 << 15; /* 5 bits per channel. */
static constexpr int ATARI_COLOUR_COUNT = 1 << 12;
static constexpr int MAX_PASS_COUNT = 20;

static Lab
convert_to_lab(MhColour colour) {
  float linear[3];
  for (int i = 0; i < 3; i++)
    linear[i] =
        colour[i] <= 10.3F ? colour[i] / 3294.6F : powf((colour[i] + 14.025F) / 269.025F, 2.4F);
  float l = cbrtf(0.4122215F * linear[0] + 0.5363325F * linear[1] + 0.0514460F * linear[2]);
  float m = cbrtf(0.2119035F * linear[0] + 0.6806995F * linear[1] + 0.1073970F * linear[2]);
  float s = cbrtf(0.0883025F * linear[0] + 0.2817188F * linear[1] + 0.6299787F * linear[2]);
  return (Lab){0.2104543F * l + 0.7936178F * m - 0.0040720F * s,
               HUE_WEIGHT * (1.9779985F * l - 2.4285922F * m + 0.4505937F * s),
               HUE_WEIGHT * (0.0259040F * l + 0.7827718F * m - 0.8086758F * s)};
}

static Lab
convert_atari_colour_to_lab(unsigned colour, bool is_ste) {
  return convert_to_lab(mh_colour_unpack(mh_atari_colour_to_pixel(colour, is_ste)));
}

MH_INLINE float
compute_dot_product(Lab a, Lab b) {
  Lab products = a * b;
  return products[0] + products[1] + products[2];
}

/* The squared error of representing each non-empty histogram bin by each candidate colour, weighted
 * by the bin's pixel count. */
typedef struct {
  int bin_count, candidate_count;
  uint16_t candidates[ATARI_COLOUR_COUNT];
  float *costs; /* One row of `bin_count` values per candidate. */
} CostTable;

static void
add_candidate(CostTable *table, bool *is_candidate, uint16_t colour) {
  if (!is_candidate[colour])
    table->candidates[table->candidate_count++] = colour;
  is_candidate[colour] = true;
}

/* The first candidates are the locked colours, in order. The rest are the Atari colours adjacent to
 * each bin's mean. */
static void
init_cost_table(CostTable *table, const MhAtariPalette *palette, const MhImage *image) {
  g_autofree MhColour *bins = g_new0(MhColour, HISTOGRAM_BIN_COUNT);
  for (int i = 0; i < image->width * image->height; i++) {
    uint32_t pixel = image->pixels[i];
    bins[(pixel >> 9 & 0x7C00) | (pixel >> 6 & 0x3E0) | (pixel >> 3 & 0x1F)] +=
        mh_colour_unpack(pixel);
  }
  bool is_candidate[ATARI_COLOUR_COUNT] = {};
  for (int i = 0; i < palette->count; i++)
    if (palette->is_locked[i]) {
      is_candidate[palette->colours[i]] = false;
      add_candidate(table, is_candidate, palette->colours[i]);
    }
  float half_step = palette->is_ste ? 8.5F : 18.2F;
  for (int bin = 0; bin < HISTOGRAM_BIN_COUNT; bin++) {
    float count = bins[bin][3] / 255;
    MhColour mean = bins[bin] / mh_max(count, 1);
    for (int corner = 0; count > 0 && corner < 8; corner++) {
      MhColour neighbour = {};
      for (int i = 0; i < 3; i++)
        neighbour[i] = mh_max(mean[i] + (corner >> i & 1 ? half_step : -half_step), 0);
      add_candidate(table, is_candidate,
                    mh_pixel_to_atari_colour(mh_colour_pack(neighbour), palette->is_ste));
    }
    if (count > 0) {
      bins[table->bin_count] = convert_to_lab(mean);
      bins[table->bin_count++][3] = count;
    }
  }
  for (uint16_t grey_level = 0; table->candidate_count < MH_ATARI_PALETTE_SIZE; grey_level++)
    add_candidate(table, is_candidate,
                  mh_pixel_to_atari_colour(0x111111U * grey_level + 0x000011 * (grey_level % 2U),
                                           palette->is_ste));

  size_t cost_count = (size_t)table->candidate_count * (size_t)table->bin_count;
  float *cost = table->costs = g_new0(float, cost_count + 1);
  for (int candidate = 0; candidate < table->candidate_count; candidate++) {
    Lab candidate_lab = convert_atari_colour_to_lab(table->candidates[candidate], palette->is_ste);
    for (int i = 0; i < table->bin_count; i++)
      *cost++ = bins[i][3] * compute_dot_product(bins[i] - candidate_lab, bins[i] - candidate_lab);
  }
}

MH_VECTORISED static float
sum_min_costs(const float *costs, const float *other_costs, int count) {
  float sums[8] =
      {}; /* One per SIMD lane, so that the summation order is the same on every processor. */
  int vector_end = count / 8 * 8;
  for (int first = 0; first < vector_end; first += 8)
    for (int lane = 0; lane < 8; lane++)
      sums[lane] += mh_min(costs[first + lane], other_costs[first + lane]);
  float total = 0;
  for (int i = vector_end; i < count; i++)
    total += mh_min(costs[i], other_costs[i]);
  for (int lane = 0; lane < 8; lane++)
    total += sums[lane];
  return total;
}

/* Returns the candidate for `slot` that minimises the total cost, given the others of the first
 * `count` in `selected`. */
static int
find_best_candidate(const CostTable *table, const int *selected, int count, int slot) {
  size_t bin_count = (size_t)table->bin_count;
  g_autofree float *other_costs = g_new0(float, bin_count + 1);
  g_autofree bool *is_selected = g_new0(bool, table->candidate_count);
  for (size_t i = 0; i < bin_count; i++)
    other_costs[i] = MH_UNBOUNDED;
  for (int other = 0; other < count; other++) {
    is_selected[selected[other]] |= other != slot;
    for (size_t i = 0; other != slot && i < bin_count; i++)
      other_costs[i] =
          mh_min(other_costs[i], table->costs[(size_t)selected[other] * bin_count + i]);
  }
  int best = 0;
  float min_cost = INFINITY;
  for (int candidate = 0; candidate < table->candidate_count; candidate++) {
    float cost = is_selected[candidate]
                     ? INFINITY
                     : sum_min_costs(table->costs + (size_t)candidate * bin_count, other_costs,
                                     table->bin_count);
    best = cost < min_cost ? candidate : best;
    min_cost = mh_min(cost, min_cost);
  }
  return best;
}

static float
get_sort_key(uint16_t colour, bool is_ste) {
  Lab lab = convert_atari_colour_to_lab(colour, is_ste);
  return lab[0] - (lab[2] < -0.03F ? 2.0F : 0);
}

static int
compare_colours(gconstpointer a, gconstpointer b, gpointer palette) {
  bool is_ste = ((const MhAtariPalette *)palette)->is_ste;
  float difference =
      get_sort_key(*(const uint16_t *)a, is_ste) - get_sort_key(*(const uint16_t *)b, is_ste);
  return (difference > 0) - (difference < 0);
}

/* Partitioning around medoids: the first pass adds colours greedily, and later passes replace each
 * by the best one given the others. All candidates are Atari colours, so no later rounding can
 * merge two entries. */
void
mh_atari_palette_optimise(MhAtariPalette *palette, const MhImage *image) {
  g_autofree CostTable *table = g_new0(CostTable, 1);
  init_cost_table(table, palette, image);
  int selected[MH_ATARI_PALETTE_SIZE] = {};
  int locked_count = 0;
  for (int i = 0; i < palette->count; i++) {
    selected[i] = i;
    locked_count += palette->is_locked[i];
  }
  for (int pass = 0, change_count = 1; change_count > 0 && pass < MAX_PASS_COUNT; pass++) {
    change_count = pass == 0;
    for (int slot = locked_count; slot < palette->count; slot++) {
      int previous = selected[slot];
      selected[slot] =
          find_best_candidate(table, selected, pass == 0 ? slot : palette->count, slot);
      change_count += selected[slot] != previous;
    }
  }
  uint16_t chosen[MH_ATARI_PALETTE_SIZE] = {};
  for (int slot = locked_count; slot < palette->count; slot++)
    chosen[slot - locked_count] = table->candidates[selected[slot]];
  g_qsort_with_data(chosen, palette->count - locked_count, sizeof *chosen, compare_colours,
                    palette);
  for (int i = 0, next = 0; i < palette->count; i++)
    palette->colours[i] = palette->is_locked[i] ? palette->colours[i] : chosen[next++];
  g_free(table->costs);
}

float
mh_get_bayer_threshold(int x, int y) {
  static constexpr guint8 BAYER[4][4] = {
      {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  return ((float)BAYER[y % 4][x % 4] + 0.5F) / 16;
}

static int
find_nearest_index(const Lab *labs, int count, Lab target) {
  int best = 0;
  for (int i = 1; i < count; i++)
    best = compute_dot_product(labs[i] - target, labs[i] - target) <
                   compute_dot_product(labs[best] - target, labs[best] - target)
               ? i
               : best;
  return best;
}

/* Dithers between the nearest colour and the second colour that minimises the error plus a penalty
 * for visible noise. */
static int
select_dithered_index(const Lab *labs, int count, Lab target, float threshold) {
  constexpr float NOISE_PENALTY = 0.12F;
  int nearest = find_nearest_index(labs, count, target);
  Lab residual = target - labs[nearest];
  int index = nearest;
  float min_cost = compute_dot_product(residual, residual);
  for (int i = 0; i < count; i++) {
    Lab segment = labs[i] - labs[nearest];
    float fraction = mh_clamp(compute_dot_product(residual, segment) /
                                  (compute_dot_product(segment, segment) + 1e-9F),
                              0, 1);
    float cost = compute_dot_product(residual - segment * fraction, residual - segment * fraction) +
                 NOISE_PENALTY * fraction * (1 - fraction) * compute_dot_product(segment, segment) *
                     (1 + 60 * compute_dot_product(segment, segment));
    if (cost < min_cost)
      index = fraction > (i > nearest ? threshold : 1 - threshold) ? i : nearest;
    min_cost = mh_min(cost, min_cost);
  }
  return index;
}

MhImage *
mh_atari_palette_dither_image(const MhAtariPalette *palette, const MhImage *image,
                              MhDither dither) {
  /* Diffusing the full error would scatter distant colours where the target is outside the
   * palette's gamut. */
  float diffusion_weight = dither == MH_DITHER_ERROR_DIFFUSION ? 0.85F / 16 : 0;
  Lab labs[MH_ATARI_PALETTE_SIZE] = {};
  for (int i = 0; i < palette->count; i++)
    labs[i] = convert_atari_colour_to_lab(palette->colours[i], palette->is_ste);
  int width = image->width;
  MhImage *indices = mh_image_new(width, image->height);
  g_autofree Lab *errors = g_new0(Lab, (size_t)(width + 2) * (size_t)(image->height + 1));
  for (int y = 0; y < image->height; y++)
    for (int n = 0, direction = y % 2 ? -1 : 1; n < width; n++) {
      int x = direction > 0 ? n : width - 1 - n;
      uint32_t pixel = image->pixels[y * width + x];
      if (!pixel)
        continue;
      Lab *cell_error = &errors[y * (width + 2) + x + 1];
      Lab target = convert_to_lab(mh_colour_unpack(pixel)) + *cell_error;
      int index = dither == MH_DITHER_ORDERED ? select_dithered_index(labs, palette->count, target,
                                                                      mh_get_bayer_threshold(x, y))
                                              : find_nearest_index(labs, palette->count, target);
      indices->pixels[y * width + x] = (uint32_t)index;
      /* Floyd-Steinberg weights. */
      Lab error = (target - labs[index]) * diffusion_weight;
      cell_error[direction] += 7 * error;
      cell_error[width + 2 - direction] += 3 * error;
      cell_error[width + 2] += 5 * error;
      cell_error[width + 2 + direction] += error;
    }
  return indices;
}
