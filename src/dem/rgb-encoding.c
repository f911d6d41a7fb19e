#include "dem/rgb-encoding.h"

#include "base/i18n.h"
#include "dem/nodata.h"

#include <stdlib.h>

/* Metres along the equator of the Web Mercator projection. */
constexpr double EQUATOR_LENGTH = 40075016.68557849;

/* The maximum difference between the channels of a grey image, which compression causes. */
constexpr int GREY_TOLERANCE = 8;

/* The colour for NoData in the tiles of Japan's GSI. Higher ones are negative heights. */
constexpr int GSI_NODATA = 0x800000;

/* Height in metres = offset + scale * 0xRRGGBB. */
static const struct {
  double scale, offset;
} FORMULAS[] = {
    [MH_ENCODING_GREY] = {1, 0},
    [MH_ENCODING_TERRARIUM] = {1.0 / 256, -32768},
    [MH_ENCODING_TERRAIN_RGB] = {0.1, -10000},
    [MH_ENCODING_GSI] = {0.01, 0},
};

void
mh_rgb_unpack_values(MhEncoding encoding, int channel_index, float *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    int colour = isnan(values[i]) ? -1 : (int)values[i];
    if (encoding == MH_ENCODING_GREY && colour >= 0)
      values[i] = (float)(colour >> (16 - 8 * channel_index) & 0xFF);
    else if (encoding == MH_ENCODING_GSI && colour >= GSI_NODATA)
      values[i] = colour == GSI_NODATA ? NAN : (float)(colour - 2 * GSI_NODATA);
    else if (encoding != MH_ENCODING_GSI && colour == 0) /* Below any sea floor. */
      values[i] = NAN;
  }
}

static bool
is_grey(const MhGrid *colours) {
  size_t valid_count = 0;
  size_t coloured_count = 0;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&colours->geometry); i++) {
    int colour = isnan(colours->samples[i]) ? 0 : (int)colours->samples[i];
    int red = colour >> 16;
    valid_count += colour != 0;
    coloured_count +=
        MAX(abs(red - (colour >> 8 & 0xFF)), abs(red - (colour & 0xFF))) > GREY_TOLERANCE;
  }
  return coloured_count <= valid_count / 100;
}

/* Whether the channels above bit `shift` count the overflows of the one below it: where they step
 * by 1, it often jumps in the opposite direction. In a hypsometric tint or a photograph all
 * channels change gradually. */
static bool
has_carries(const MhGrid *values, int shift, bool is_lower_channel_optional) {
  constexpr int MIN_JUMP = 64;
  size_t change_count = 0;
  size_t step_count = 0;
  size_t carry_count = 0;
  bool is_lower_channel_used = false;
  for (size_t i = 0; i < mh_grid_geometry_count_samples(&values->geometry); i++)
    for (int axis = 0; axis < 2; axis++) {
      size_t distance = axis ? (size_t)values->geometry.column_count : 1;
      if (i < distance || isnan(values->samples[i] + values->samples[i - distance]))
        continue;
      int value = (int)values->samples[i];
      int previous_value = (int)values->samples[i - distance];
      int step = (value >> shift) - (previous_value >> shift);
      int lower_step = (value >> (shift - 8) & 0xFF) - (previous_value >> (shift - 8) & 0xFF);
      change_count += step != 0;
      step_count += abs(step) == 1;
      carry_count += abs(step) <= 1 && step * lower_step <= 0 && abs(lower_step) >= MIN_JUMP;
      is_lower_channel_used |= (value >> (shift - 8) & 0xFF) != 0;
    }
  return change_count == 0 || (is_lower_channel_optional && !is_lower_channel_used) ||
         5 * carry_count > step_count;
}

/* The heights that an encoding gives, without the extreme 1% at either end, which may be NoData.
 * NaN if the colours do not vary as such numbers do. */
static MhRange
measure_heights(const MhGrid *colours, MhEncoding encoding) {
  constexpr size_t MAX_SORTED_COUNT = 20000;
  size_t count = mh_grid_geometry_count_samples(&colours->geometry);
  g_autoptr(MhGrid) values = mh_grid_copy(colours);
  mh_rgb_unpack_values(encoding, 0, values->samples, count);
  bool has_nodata = false;
  for (size_t i = 0; i < count; i++) {
    double height = FORMULAS[encoding].offset + FORMULAS[encoding].scale * values->samples[i];
    if (height < MH_PLAUSIBLE_HEIGHTS.min || height > MH_PLAUSIBLE_HEIGHTS.max) {
      values->samples[i] = NAN;
      has_nodata = true;
    }
  }
  g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(float));
  for (size_t i = 0; i < count; i += count / MAX_SORTED_COUNT + 1)
    if (!isnan(values->samples[i]))
      g_array_append_val(sorted, values->samples[i]);
  /* Terrarium in whole metres has no blue. */
  if (sorted->len == 0 || !has_carries(values, 16, false) ||
      !has_carries(values, 8, encoding == MH_ENCODING_TERRARIUM))
    return (MhRange){NAN, NAN};
  g_array_sort(sorted, mh_compare_floats);
  float low = g_array_index(sorted, float, sorted->len / 100);
  float high = g_array_index(sorted, float, sorted->len - 1 - sorted->len / 100);
  if (has_nodata && low == high) /* One class of a hypsometric tint. */
    return (MhRange){NAN, NAN};
  return (MhRange){(float)(FORMULAS[encoding].offset + FORMULAS[encoding].scale * low),
                   (float)(FORMULAS[encoding].offset + FORMULAS[encoding].scale * high)};
}

static bool
is_within(MhRange range, float low, float high) {
  return range.min >= low && range.max <= high;
}

/* `tile` is georeferenced in Web Mercator, or not at all. */
static bool
could_be_in_japan(const MhRasterSource *tile) {
  const double *t = tile->geotransform;
  return !tile->is_georeferenced || (t[0] < 17.2e6 && t[0] + tile->column_count * t[1] > 13.6e6 &&
                                     t[3] > 2.2e6 && t[3] + tile->row_count * t[5] < 5.8e6);
}

/* Terrain-RGB and GSI use the same colours: 1000 m in GSI is sea level in Terrain-RGB. */
static MhEncoding
detect_encoding(MhRasterSource *raster, const MhGrid *colours, const MhRasterSource *web_tile) {
  static const char OPTION[] = "--encoding grey|terrarium|terrain-rgb|gsi";
  constexpr float MIN_EARTH_HEIGHT = -11500;
  constexpr float ABYSSAL_PLAIN_HEIGHT = -7000;
  constexpr float MIN_LAND_HEIGHT = -500;
  constexpr float MAX_JAPAN_HEIGHT = 3900;
  constexpr float MAX_EARTH_HEIGHT = 9000;
  if (is_grey(colours))
    return MH_ENCODING_GREY;
  MhRange terrarium = measure_heights(colours, MH_ENCODING_TERRARIUM);
  MhRange terrain_rgb = measure_heights(colours, MH_ENCODING_TERRAIN_RGB);
  MhRange gsi = measure_heights(colours, MH_ENCODING_GSI);
  /* One count of green is 2.56 m in GSI, and a tint of blue alone spans no more. */
  bool fits_gsi = could_be_in_japan(web_tile) &&
                  is_within(gsi, MIN_LAND_HEIGHT, MAX_EARTH_HEIGHT) && gsi.max > 2.56F;
  bool fits_terrarium = is_within(terrarium, MIN_EARTH_HEIGHT, MAX_EARTH_HEIGHT);
  /* GSI's NoData is sea level in Terrarium. */
  if (fits_terrarium && !(fits_gsi && terrarium.min < terrarium.max))
    return MH_ENCODING_TERRARIUM;
  if (is_within(terrain_rgb, MIN_LAND_HEIGHT,
                web_tile->is_georeferenced && fits_gsi ? MAX_JAPAN_HEIGHT : MAX_EARTH_HEIGHT) ||
      (!could_be_in_japan(web_tile) && is_within(terrain_rgb, MIN_EARTH_HEIGHT, MAX_EARTH_HEIGHT)))
    return MH_ENCODING_TERRAIN_RGB;
  if (fits_gsi && is_within(terrain_rgb, ABYSSAL_PLAIN_HEIGHT, MAX_JAPAN_HEIGHT)) {
    mh_raster_set_ambiguity(
        raster, OPTION,
        _("the colours give %.0f to %.0f m as Terrain-RGB, and %.0f to %.0f m as a GSI tile"),
        terrain_rgb.min, terrain_rgb.max, gsi.min, gsi.max);
    return MH_ENCODING_TERRAIN_RGB;
  }
  if (fits_gsi)
    return MH_ENCODING_GSI;
  mh_raster_set_ambiguity(
      raster, OPTION,
      _("this is a colour image, not a greyscale heightmap or a Terrarium or Terrain-RGB tile"));
  return MH_ENCODING_GREY;
}

static void
georeference_web_tile(MhRasterSource *raster, const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
  g_autoptr(GRegex) pattern = g_regex_new("(?<!\\d)(\\d\\d?)([-_/])(\\d+)\\2(\\d+)(?:@2x)?\\.\\w+$",
                                          G_REGEX_RAW, 0, nullptr);
  g_auto(GStrv) parts = g_regex_split(pattern, absolute, 0);
  if (raster->is_georeferenced || raster->column_count != raster->row_count ||
      g_strv_length(parts) < 5)
    return;
  double tile_count = exp2(g_ascii_strtod(parts[1], nullptr));
  double x = g_ascii_strtod(parts[3], nullptr);
  double y = g_ascii_strtod(parts[4], nullptr);
  if (tile_count > 1 << 20 || x >= tile_count || y >= tile_count)
    return;
  double cell_size = EQUATOR_LENGTH / tile_count / raster->column_count;
  mh_raster_set_geotransform(raster, EQUATOR_LENGTH * (x / tile_count - 0.5),
                             EQUATOR_LENGTH * (0.5 - y / tile_count), cell_size, cell_size);
  raster->crs = g_strdup("EPSG:3857");
}

MhEncoding
mh_rgb_apply_encoding(MhRasterSource *raster, const MhGrid *sample, MhEncoding encoding,
                      const char *path) {
  g_autoptr(MhRasterSource) web_tile =
      mh_raster_source_new(sizeof(MhRasterSource), raster->column_count, raster->row_count);
  georeference_web_tile(web_tile, path);
  bool is_guessed = encoding == MH_ENCODING_AUTO;
  if (is_guessed)
    encoding = detect_encoding(raster, sample, web_tile);
  if (encoding == MH_ENCODING_GREY) {
    raster->value_kind = MH_VALUES_NORMALISED;
    return encoding;
  }
  if (is_guessed)
    mh_raster_add_assumption(
        raster, _("reading the colours as heights in the encoding “%s”"),
        mh_settings_find(mh_dem_scale_settings, "encoding")->enum_values[encoding].name);
  raster->value_kind = MH_VALUES_HEIGHTS;
  raster->max_value = 0;
  raster->scale = FORMULAS[encoding].scale;
  raster->offset = FORMULAS[encoding].offset;
  raster->metres_per_unit = 1;
  if (web_tile->is_georeferenced && !raster->is_georeferenced) {
    georeference_web_tile(raster, path);
    mh_raster_add_assumption(raster,
                             _("taking the position from the zoom, x and y in the file's path"));
  }
  return encoding;
}
