#include "terrain/mask/lettering.h"

/* Hues in degrees, from sand to green. */
constexpr MhRange LAND_HUES = {35, 160};

/* Colours that differ by less in every channel count as the same fill. */
constexpr float MAX_FILL_DIFFERENCE = 0.25F;

/* Minimum ratio of a stroke's area to its squared half width. That of a disc is pi. */
constexpr float MIN_STROKE_ELONGATION = 9;

/* A connected component that is no wider than a stroke. */
typedef struct {
  const MhComponent *component;
  float half_width;     /* In pixels. */
  bool has_fill_colour; /* That of the wide areas of its class. */
} Glyph;

static bool
has_land_hue(MhMaskColour colour) {
  MhHueChroma hcv = mh_mask_convert_to_hue(colour);
  return hcv.chroma >= MH_MAX_GREY_CHROMA && hcv.value > MH_MAX_BLACK_VALUE &&
         hcv.hue >= LAND_HUES.min && hcv.hue <= LAND_HUES.max;
}

static int
compare_baselines(gconstpointer a, gconstpointer b) {
  return ((const Glyph *)a)->component->bounds.end_row -
         ((const Glyph *)b)->component->bounds.end_row;
}

/* Returns an array of Glyph, sorted by baseline. Excludes land components that have a land hue. */
static GArray *
find_glyphs(const MhImage *image, const MhGrid *sea, const MhComponents *components, bool is_sea) {
  MhRange interior_range = mh_mask_get_interior_distance_range(image);
  g_autoptr(MhGrid) interior_distances =
      mh_mask_compute_distances(sea, is_sea ? MH_UNSELECTED : MH_SELECTED);
  MhMaskColour fill_colour = mh_mask_compute_mean_colour(image, interior_distances, interior_range);
  GArray *glyphs = g_array_new(false, false, sizeof(Glyph));
  for (const MhComponent *component = components->items;
       component < components->items + components->count; component++) {
    MhMaskColour colour = mh_mask_compute_component_colour(image, component);
    Glyph glyph = {.component = component,
                   .half_width = mh_mask_compute_component_max(interior_distances, component),
                   .has_fill_colour =
                       mh_mask_compare_colours(colour, fill_colour) < MAX_FILL_DIFFERENCE};
    if (glyph.half_width < interior_range.min && (is_sea || !has_land_hue(colour)))
      g_array_append_val(glyphs, glyph);
  }
  g_array_sort(glyphs, compare_baselines);
  return glyphs;
}

/* Whether two other glyphs of a similar height are near the one at `index`, on its baseline. */
static bool
is_in_text_line(const GArray *glyphs, int index) {
  constexpr int MIN_LETTER_HEIGHT = 5; /* pixels */
  MhGridWindow bounds = g_array_index(glyphs, Glyph, index).component->bounds;
  int height = bounds.end_row - bounds.row;
  int neighbour_count = 0;
  for (int step = -1; step <= 1 && height >= MIN_LETTER_HEIGHT; step += 2)
    for (int i = index + step; i >= 0 && i < (int)glyphs->len; i += step) {
      MhGridWindow other = g_array_index(glyphs, Glyph, i).component->bounds;
      int other_height = other.end_row - other.row;
      if (abs(other.end_row - bounds.end_row) > 1 + height / 20)
        break;
      neighbour_count +=
          MAX(height, other_height) < 2 * MIN(height, other_height) &&
          MAX(other.column - bounds.end_column, bounds.column - other.end_column) < 2 * height;
    }
  return neighbour_count >= 2;
}

static void
remove_glyphs(const MhImage *image, MhGrid *sea, bool is_sea) {
  g_autoptr(MhComponents) components =
      mh_grid_find_components(sea, is_sea ? MH_SELECTED : MH_UNSELECTED);
  g_autoptr(GArray) glyphs = find_glyphs(image, sea, components, is_sea);
  g_autoptr(MhGrid) letters = mh_grid_new_filled(sea->geometry, 0);
  for (int i = 0; i < (int)glyphs->len; i++) {
    Glyph glyph = g_array_index(glyphs, Glyph, i);
    /* A letter in the fill colour differs from an islet or a lake only by being in a text line. */
    bool is_letter = (float)glyph.component->sample_count >
                         MIN_STROKE_ELONGATION * glyph.half_width * glyph.half_width &&
                     (!glyph.has_fill_colour || is_in_text_line(glyphs, i));
    mh_component_fill_samples(glyph.component, letters, is_letter);
  }
  /* Removes the letters with their adjacent dots and fragments, and speckle noise anywhere. */
  g_autoptr(MhGrid) distances_to_letters = mh_mask_compute_distances(letters, MH_SELECTED);
  for (guint i = 0; i < glyphs->len; i++) {
    Glyph glyph = g_array_index(glyphs, Glyph, i);
    if (glyph.half_width < 1.5F ||
        mh_mask_compute_component_max(distances_to_letters, glyph.component) <
            3 * mh_mask_get_interior_distance_range(image).min)
      mh_component_fill_samples(glyph.component, sea, is_sea ? 0 : 1);
  }
}

void
mh_mask_remove_isolated_letters(const MhImage *image, MhGrid *sea) {
  remove_glyphs(image, sea, false);
  remove_glyphs(image, sea, true);
}

void
mh_mask_remove_strokes_from_sea(const MhImage *image, MhGrid *sea) {
  MhRange interior_range = mh_mask_get_interior_distance_range(image);
  g_autoptr(MhGrid) interior_distances = mh_mask_compute_distances(sea, MH_SELECTED);
  if (mh_mask_compute_fraction(interior_distances, interior_range) < MH_MIN_SOLID_FRACTION)
    return;
  MhMaskColour land_colour = mh_mask_compute_mean_colour(image, interior_distances, interior_range);
  g_autoptr(MhGrid) distances_to_interior =
      mh_mask_compute_distances(interior_distances, interior_range);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&sea->geometry); i++) {
    if (sea->samples[i] > 0 || distances_to_interior->samples[i] <= interior_range.min + 1)
      continue;
    MhMaskColour colour = mh_mask_get_colour(image, i);
    if (!has_land_hue(colour) && mh_mask_compare_colours(colour, land_colour) > MAX_FILL_DIFFERENCE)
      sea->samples[i] = 1;
  }
}
