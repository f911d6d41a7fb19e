#include "dem/band-select.h"

#include "base/error.h"
#include "base/i18n.h"
#include "dem/sparse-sample.h"
#include "formats/source/field-names.h"

#include <string.h>

/* A fraction of the value range. Compression makes the channels of a grey image differ. */
constexpr float GREY_TOLERANCE = 0.03F;

static bool
is_similar(const MhGrid *a, const MhGrid *b) {
  MhRange range = mh_range_union(mh_grid_compute_range(a), mh_grid_compute_range(b));
  size_t count = mh_grid_geometry_count_samples(&a->geometry);
  size_t different_count = 0;
  for (size_t i = 0; i < count; i++)
    different_count +=
        fabsf(a->samples[i] - b->samples[i]) > GREY_TOLERANCE * (range.max - range.min);
  return different_count <= count / 100;
}

/* Red if the image is grey, or else the only channel that is not constant. */
static bool
select_colour_channel(MhRasterSource *raster, GError **error) {
  g_autoptr(MhGrid) red = nullptr;
  bool is_grey = true;
  int varying_count = 0;
  int varying_index = 0;
  for (raster->band_index = 0; raster->band_index < 3; raster->band_index++) {
    g_autoptr(MhGrid) channel = mh_raster_read_sparse_sample(raster, error);
    if (!channel)
      return false;
    red = red ? red : mh_grid_ref(channel);
    is_grey &= is_similar(red, channel);
    MhRange range = mh_grid_compute_range(channel);
    if (range.min < range.max && varying_count++ == 0)
      varying_index = raster->band_index;
  }
  raster->band_index = is_grey ? 0 : varying_index;
  raster->relevant_options.band = !is_grey;
  if (!is_grey && varying_count > 1)
    mh_raster_set_ambiguity(raster, "--band N", _("the heights could be in any of these: %s"),
                            _("1 red, 2 green, 3 blue"));
  else if (!is_grey)
    mh_raster_add_assumption(raster, _("taking the heights from band %d of %d"),
                             raster->band_index + 1, raster->band_count);
  return true;
}

static bool
has_height_name(const MhRasterSource *raster) {
  for (char **name = raster->band_names; name && *name; name++)
    if (mh_get_field_role(*name) >= MH_FIELD_VALUE && strlen(*name) > 1)
      return true;
  return false;
}

/* In an image, Y is luminance and Z the distance from the camera. */
static int
select_by_name(MhRasterSource *raster) {
  static const char *const IMAGE_CHANNELS[] = {"Y", "R"};
  for (size_t i = 0; !has_height_name(raster) && i < G_N_ELEMENTS(IMAGE_CHANNELS); i++)
    for (int index = 0; index < raster->band_count; index++)
      if (g_str_equal(raster->band_names[index], IMAGE_CHANNELS[i])) {
        mh_raster_add_assumption(raster, _("taking the heights from “%.40s”"), IMAGE_CHANNELS[i]);
        return index;
      }
  g_autofree const char **names = g_new0(const char *, raster->band_count + 1);
  for (int index = 0; index < raster->band_count; index++)
    names[index] = has_height_name(raster) && g_str_equal(raster->band_names[index], "Z")
                       ? ""
                       : raster->band_names[index];
  return mh_select_height_field(names, 0, raster);
}

bool
mh_raster_select_band(MhRasterSource *raster, int band, GError **error) {
  /* The reader has used the option for a variable or a column, or the encoding will. */
  if (raster->relevant_options.band || raster->value_kind == MH_VALUES_COLOURS)
    band = 0;
  if (band > raster->band_count) {
    mh_set_failure(error, _("the file has no band %d"), band);
    return false;
  }
  if (raster->band_count == 1)
    return true;
  raster->relevant_options.band = true;
  if (band > 0) {
    raster->band_index = band - 1;
  } else if (raster->has_rgb_bands && !has_height_name(raster)) {
    if (!select_colour_channel(raster, error))
      return false;
  } else if (raster->band_names) {
    raster->band_index = select_by_name(raster);
  } else {
    mh_raster_add_assumption(raster, _("taking the heights from band %d of %d"), 1,
                             raster->band_count);
  }
  if (raster->band_index > 0 && raster->read_band_metadata)
    raster->read_band_metadata(raster);
  return true;
}
