#include "terrain/mask/classifier.h"

#include "base/error.h"
#include "base/i18n.h"
#include "terrain/mask/flood-fill.h"
#include "terrain/mask/lettering.h"

/* Hues in degrees, from turquoise to indigo. */
constexpr MhRange BLUE_HUES = {168, 262};

/* Range of the chroma threshold for blue pixels. The threshold increases with the sea's chroma,
 * which JPEG compression bleeds onto the shore. */
constexpr MhRange MIN_BLUE_CHROMA = {0.06F, 0.12F};

/* An image with a smaller fraction of land pixels has no coast. */
constexpr double MIN_LAND_FRACTION = 0.002;

G_DEFINE_QUARK(mh - mask - error - quark, mh_mask_error)

typedef bool (*ColourPredicate)(MhMaskColour colour, float threshold);

static MhGrid *
select_pixels(const MhImage *image, ColourPredicate predicate, float threshold) {
  MhGrid *selection = mh_grid_new(
      (MhGridGeometry){.column_count = image->width, .row_count = image->height, .cell_size = 1});
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&selection->geometry); i++)
    selection->samples[i] = predicate(mh_mask_get_colour(image, i), threshold);
  return selection;
}

static bool
is_blue(MhMaskColour colour, float min_chroma) {
  MhHueChroma hcv = mh_mask_convert_to_hue(colour);
  return hcv.chroma >= min_chroma && hcv.hue >= BLUE_HUES.min && hcv.hue <= BLUE_HUES.max;
}

static bool
is_chromatic(MhMaskColour colour, float min_chroma) {
  return mh_mask_convert_to_hue(colour).chroma >= min_chroma;
}

static bool
is_black(MhMaskColour colour, float max_value) {
  MhHueChroma hcv = mh_mask_convert_to_hue(colour);
  return hcv.value <= max_value && hcv.chroma < MH_MAX_GREY_CHROMA;
}

static bool
is_transparent(MhMaskColour colour, float max_alpha) {
  return colour.channels[3] <= max_alpha;
}

/* Whether the samples of `selection` within `range` form areas that are wider than a stroke. */
static bool
has_solid_areas(const MhImage *image, const MhGrid *selection, MhRange range) {
  g_autoptr(MhGrid) distances =
      mh_mask_compute_distances(selection, range.min > 0 ? MH_UNSELECTED : MH_SELECTED);
  MhRange interior_range = mh_mask_get_interior_distance_range(image);
  /* An image of a few pixels has no strokes. */
  interior_range.min = interior_range.min < 1.5F ? 1 : interior_range.min;
  return mh_mask_compute_fraction(distances, interior_range) >= MH_MIN_SOLID_FRACTION;
}

static bool
has_solid_colour(const MhImage *image, ColourPredicate predicate, float threshold) {
  g_autoptr(MhGrid) selection = select_pixels(image, predicate, threshold);
  return has_solid_areas(image, selection, MH_SELECTED);
}

/* Whether the samples of `selection` within `range` are lines, not areas or small islands. */
static bool
is_line_art(const MhImage *image, const MhGrid *selection, MhRange range) {
  constexpr double MIN_LINE_LENGTH = 0.2; /* Fraction of the image's longer side. */
  if (has_solid_areas(image, selection, range))
    return false;
  /* Dilation by one pixel connects the pixels of a diagonal line. */
  g_autoptr(MhGrid) distances = mh_mask_compute_distances(selection, range);
  g_autoptr(MhComponents) lines = mh_grid_find_components(distances, (MhRange){0, 1});
  for (const MhComponent *line = lines->items; line < lines->items + lines->count; line++)
    if (MAX(line->bounds.end_column - line->bounds.column,
            line->bounds.end_row - line->bounds.row) >
        MIN_LINE_LENGTH * MAX(image->width, image->height))
      return true;
  return false;
}

static bool
has_coast(const MhGrid *sea) {
  double land_fraction = mh_mask_compute_fraction(sea, MH_UNSELECTED);
  return land_fraction >= MIN_LAND_FRACTION && land_fraction < 1;
}

/* Returns nullptr unless the image has both blue and non-blue areas. */
static MhGrid *
select_blue_sea(const MhImage *image) {
  g_autoptr(MhGrid) tinted = select_pixels(image, is_blue, MIN_BLUE_CHROMA.min);
  if (!has_solid_areas(image, tinted, MH_SELECTED))
    return nullptr;
  float chroma =
      mh_mask_convert_to_hue(mh_mask_compute_mean_colour(image, tinted, MH_SELECTED)).chroma;
  g_clear_pointer(&tinted, mh_grid_unref);
  g_autoptr(MhGrid) sea =
      select_pixels(image, is_blue, mh_clamp(chroma / 4, MIN_BLUE_CHROMA.min, MIN_BLUE_CHROMA.max));
  mh_mask_remove_strokes_from_sea(image, sea);
  mh_mask_remove_isolated_letters(image, sea);
  return has_coast(sea) ? g_steal_pointer(&sea) : nullptr;
}

/* Whether a transparent area could be the sea: one exists, as does opaque land outside `sea`. */
static bool
has_transparent_background(const MhImage *image, const MhGrid *sea) {
  g_autoptr(MhGrid) covered = select_pixels(image, is_transparent, 0.5F);
  if (!has_solid_areas(image, covered, MH_SELECTED))
    return false;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&sea->geometry); i++)
    covered->samples[i] = mh_max(covered->samples[i], sea->samples[i]);
  return has_solid_areas(image, covered, MH_UNSELECTED);
}

/* Whether the dark pixels are black or grey: in a grey image, or as ink on tinted paper. */
static bool
is_dark_neutral(const MhImage *image, const MhGrid *dark) {
  constexpr double MAX_CHROMATIC_FRACTION = 0.1;
  g_autoptr(MhGrid) chromatic = select_pixels(image, is_chromatic, MH_MAX_GREY_CHROMA);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&dark->geometry); i++)
    chromatic->samples[i] *= dark->samples[i];
  return mh_mask_compute_fraction(chromatic, MH_SELECTED) <=
             MAX_CHROMATIC_FRACTION * mh_mask_compute_fraction(dark, MH_SELECTED) &&
         (is_black(mh_mask_compute_mean_colour(image, dark, MH_SELECTED), MH_MAX_BLACK_VALUE) ||
          !has_solid_colour(image, is_chromatic, MH_MAX_GREY_CHROMA));
}

static bool
are_all_selected(const MhGrid *selection, const MhPixelPosition *points, int point_count) {
  for (int i = 0; i < point_count; i++)
    if (mh_grid_get_row(selection, points[i].y)[points[i].x] == 0)
      return false;
  return true;
}

static bool
has_contrast(const MhImage *image) {
  constexpr float MIN_CONTRAST = 0.06F;
  MhMaskColour first = mh_mask_get_colour(image, 0);
  for (size_t i = 1; i < (size_t)image->width * (size_t)image->height; i++)
    if (mh_mask_compare_colours(first, mh_mask_get_colour(image, i)) > MIN_CONTRAST)
      return true;
  return false;
}

/* Whether `image` is classified by lightness, with dark pixels as sea. */
static bool
is_lightness_mask(const MhImage *image, const MhPixelPosition *sea_points, int sea_point_count) {
  g_autoptr(MhGrid) dark = mh_compute_relative_lightness(image);
  if (!dark)
    return false;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&dark->geometry); i++)
    dark->samples[i] = dark->samples[i] <= 0 ? 1 : 0;
  if (!is_dark_neutral(image, dark))
    return false;
  /* A sea point on a dark line classifies the lines as water, as in a mask of rivers. */
  if (sea_point_count > 0)
    return are_all_selected(dark, sea_points, sea_point_count) &&
           is_line_art(image, dark, MH_SELECTED);
  return !is_line_art(image, dark, MH_SELECTED) && !is_line_art(image, dark, MH_UNSELECTED);
}

/* `blue_sea` may be nullptr. It is included only if it contains one of `points`. */
static MhGrid *
select_sea_from_points(const MhImage *image, const MhGrid *blue_sea, const MhPixelPosition *points,
                       int point_count) {
  g_autofree MhPixelPosition *other_points = g_new(MhPixelPosition, (guint)point_count);
  int other_count = 0;
  for (int i = 0; i < point_count; i++)
    if (!blue_sea || !are_all_selected(blue_sea, &points[i], 1))
      other_points[other_count++] = points[i];
  if (other_count == 0)
    return mh_grid_ref(blue_sea);
  MhGrid *sea = mh_mask_flood_fill(image, other_points, other_count);
  mh_mask_remove_isolated_letters(image, sea);
  for (size_t i = 0;
       other_count < point_count && i < mh_grid_geometry_count_samples(&sea->geometry); i++)
    sea->samples[i] = mh_max(sea->samples[i], blue_sea->samples[i]);
  return sea;
}

static MhImage *
render_selection(const MhGrid *sea) {
  MhImage *image = mh_image_new_uninitialised(sea->geometry.column_count, sea->geometry.row_count);
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&sea->geometry); i++)
    image->pixels[i] = sea->samples[i] > 0 ? 0xFF000000 : 0xFFFFFFFF;
  return image;
}

MhImage *
mh_mask_classify(const MhImage *image, const MhPixelPosition *sea_points, int sea_point_count,
                 MhMaskMethod *method, GError **error) {
  if (!has_contrast(image)) {
    mh_set_failure(error, _("the image has no contrast, so it shows no coast"));
    return nullptr;
  }
  g_autoptr(MhGrid) blue_sea = select_blue_sea(image);
  /* Black ink and white paper may both have a blue cast, which is not a sea. */
  bool is_colour_cast = blue_sea && !has_solid_colour(image, is_chromatic, MH_MAX_GREY_CHROMA) &&
                        has_solid_colour(image, is_black, MH_MAX_BLACK_VALUE / 2);
  if ((!blue_sea || is_colour_cast) && is_lightness_mask(image, sea_points, sea_point_count)) {
    *method = MH_MASK_BY_LIGHTNESS;
    return mh_image_crop(image, (MhGridWindow){0, 0, image->width, image->height});
  }
  if (sea_point_count == 0 && blue_sea && !has_transparent_background(image, blue_sea)) {
    *method = MH_MASK_BY_COLOUR;
    return render_selection(blue_sea);
  }
  if (sea_point_count == 0) {
    g_set_error_literal(
        error, MH_MASK_ERROR, MH_MASK_ERROR_AMBIGUOUS,
        blue_sea
            ? _("either the blue or the transparent part could be the sea")
            : _("the image has no blue or black area, so either side of its coast could be the sea"));
    return nullptr;
  }
  *method = MH_MASK_BY_SEA_POINTS;
  g_autoptr(MhGrid) sea = select_sea_from_points(image, blue_sea, sea_points, sea_point_count);
  if (has_coast(sea))
    return render_selection(sea);
  mh_set_failure(error, _("no coast encloses the sea points; close the gaps in the outline"));
  return nullptr;
}
