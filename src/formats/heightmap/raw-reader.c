#include "formats/heightmap/raw-reader.h"

#include "base/error.h"
#include "base/i18n.h"

#include <float.h>
#include <string.h>

typedef enum { UNSIGNED, SIGNED, FLOATING } NumberKind;

static const struct {
  const char *name;
  int bytes;
  NumberKind kind;
  bool is_big_endian;
} TYPES[MH_SAMPLE_TYPE_COUNT] = {
    [MH_SAMPLE_TYPE_UINT8] = {"uint8", 1, UNSIGNED},
    [MH_SAMPLE_TYPE_UINT16] = {"uint16", 2, UNSIGNED},
    [MH_SAMPLE_TYPE_UINT16_BE] = {"uint16-be", 2, UNSIGNED, true},
    [MH_SAMPLE_TYPE_INT16] = {"int16", 2, SIGNED},
    [MH_SAMPLE_TYPE_INT16_BE] = {"int16-be", 2, SIGNED, true},
    [MH_SAMPLE_TYPE_UINT32] = {"uint32", 4, UNSIGNED},
    [MH_SAMPLE_TYPE_UINT32_BE] = {"uint32-be", 4, UNSIGNED, true},
    [MH_SAMPLE_TYPE_INT32] = {"int32", 4, SIGNED},
    [MH_SAMPLE_TYPE_INT32_BE] = {"int32-be", 4, SIGNED, true},
    [MH_SAMPLE_TYPE_FLOAT32] = {"float32", 4, FLOATING},
    [MH_SAMPLE_TYPE_FLOAT32_BE] = {"float32-be", 4, FLOATING, true},
    [MH_SAMPLE_TYPE_FLOAT64] = {"float64", 8, FLOATING},
};

/* An image editor saves grey as three equal channels, perhaps with alpha. The first is read. */
typedef struct {
  int channel_count;
  bool is_planar;
} Packing;

typedef struct {
  const guint8 *data;
  MhSampleType type;
  Packing packing;
  int column_count, row_count;
} Layout;

typedef struct {
  MhRasterSource raster;
  GBytes *samples;
  Layout layout;
} RawRaster;

/* The maximum aspect ratio that is tried. */
constexpr int MAX_ASPECT = 16;

/* Terrain has a roughness near 0.05 and noise 1. A guessed shape must stay below this. */
constexpr double MAX_TERRAIN_ROUGHNESS = 0.3;

MH_INLINE float
read_sample(const Layout *layout, int column, int row) {
  int bytes = TYPES[layout->type].bytes;
  int step = bytes * (layout->packing.is_planar ? 1 : layout->packing.channel_count);
  const guint8 *sample_bytes =
      layout->data + ((size_t)row * (size_t)layout->column_count + (size_t)column) * (size_t)step;
  union {
    guint64 bits;
    float binary32;
    double binary64;
  } value = {};
  for (int i = 0; i < bytes; i++)
    value.bits =
        value.bits << 8 | sample_bytes[TYPES[layout->type].is_big_endian ? i : bytes - 1 - i];
  switch (TYPES[layout->type].kind) {
  case UNSIGNED:
    return (float)(gint64)value.bits;
  case SIGNED:
    return bytes == 2 ? (float)(gint16)value.bits : (float)(gint32)value.bits;
  default:
    /* A double that underflows must not pass for a height of 0. */
    return bytes == 4                                              ? value.binary32
           : value.binary64 != 0 && fabs(value.binary64) < FLT_MIN ? FLT_MIN
                                                                   : (float)value.binary64;
  }
}

MH_INLINE void
read_samples(const Layout *layout, MhSampleType type, MhGridWindow window, int stride,
             float *values) {
  Layout typed = *layout;
  typed.type = type;
  for (int row = window.row; row < window.end_row; row += stride)
    for (int column = window.column; column < window.end_column; column += stride)
      *values++ = read_sample(&typed, column, row);
}

static bool
read_raw(MhRasterSource *raster, MhGridWindow window, int stride, float *values, GError **) {
  Layout layout = ((RawRaster *)raster)->layout;
  /* Unrolled, so that each type gets a loop in which its format is constant. */
#pragma GCC unroll 16
  for (int type = MH_SAMPLE_TYPE_AUTO + 1; type < MH_SAMPLE_TYPE_COUNT; type++)
    if (type == (int)layout.type)
      read_samples(&layout, type, window, stride, values);
  return true;
}

static void
clear_raw(MhRasterSource *raster) {
  g_bytes_unref(((RawRaster *)raster)->samples);
}

static MhRasterSource *
create_raster(GBytes *samples, Layout layout) {
  RawRaster *self = mh_raster_source_new(sizeof *self, layout.column_count, layout.row_count);
  self->raster.read = read_raw;
  self->raster.clear = clear_raw;
  self->samples = g_bytes_ref(samples);
  self->layout = layout;
  return &self->raster;
}

/* The ratio of the differences between neighbours to those between distant samples. Infinite if the
 * values are too large or too small to be heights. */
static double
measure_roughness(const Layout *layout) {
  constexpr int TEST_SAMPLE_COUNT = 8000;
  float max_magnitude = TYPES[layout->type].kind == UNSIGNED ? INFINITY : 1e7F;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  double neighbour_difference_sum = 0;
  double distant_difference_sum = 0;
  int huge_count = 0;
  int tiny_count = 0;
  int nonzero_count = 0;
  float previous = NAN;
  for (int i = 0; i < TEST_SAMPLE_COUNT; i++) {
    int column = g_rand_int_range(random, 0, layout->column_count - 1);
    int row = g_rand_int_range(random, 0, layout->row_count - 1);
    float centre = read_sample(layout, column, row);
    float east = read_sample(layout, column + 1, row);
    float south = read_sample(layout, column, row + 1);
    /* The largest float is a common NoData value. */
    huge_count +=
        fabsf(centre) > max_magnitude && (fabsf(centre) < 0.999F * FLT_MAX || isinf(centre));
    tiny_count += centre != 0 && fabsf(centre) < 1e-12F;
    nonzero_count += centre != 0;
    if (!(fabsf(centre) + fabsf(east) + fabsf(south) < 3 * max_magnitude))
      continue;
    if (!isnan(previous)) {
      neighbour_difference_sum += (fabsf(east - centre) + fabsf(south - centre)) / 2;
      distant_difference_sum += fabsf(previous - centre);
    }
    previous = centre;
  }
  if (huge_count > TEST_SAMPLE_COUNT / 100 || tiny_count > nonzero_count / 2)
    return INFINITY;
  return distant_difference_sum > 0
             ? neighbour_difference_sum / distant_difference_sum
             : MAX_TERRAIN_ROUGHNESS / 2; /* A constant is possible, but no evidence. */
}

typedef struct {
  Layout layout;
  double score; /* Roughness, weighted by how common such a layout is. Lower is likelier. */
  bool is_plausible;
} LayoutCandidate;

static bool
is_wide_integer(MhSampleType type) {
  return TYPES[type].bytes == 4 && TYPES[type].kind != FLOATING;
}

/* Returns whether any shape gives values that could be heights. */
static bool
try_shapes(GBytes *samples, MhSampleType type, Packing packing, int known_column_count,
           LayoutCandidate *best) {
  size_t size = g_bytes_get_size(samples);
  size_t pixel_bytes = (size_t)TYPES[type].bytes * (size_t)packing.channel_count;
  size_t count = size % pixel_bytes == 0 ? size / pixel_bytes : 0;
  int min_column_count =
      known_column_count ? known_column_count : MAX((int)sqrt((double)count / MAX_ASPECT), 2);
  int max_column_count =
      known_column_count ? known_column_count : (int)sqrt((double)count * MAX_ASPECT);
  bool has_heights = false;
  for (int column_count = min_column_count; column_count <= max_column_count; column_count++) {
    size_t row_count = count / (size_t)column_count;
    if (count % (size_t)column_count != 0 || row_count < 2 || row_count > MH_MAX_RASTER_SIZE)
      continue;
    Layout layout = {.data = g_bytes_get_data(samples, nullptr),
                     .type = type,
                     .packing = packing,
                     .column_count = column_count,
                     .row_count = (int)row_count};
    double roughness = measure_roughness(&layout);
    /* A square, or a shape that was stated, is always plausible and wins a near tie. */
    bool is_expected = known_column_count || layout.column_count == layout.row_count;
    bool is_plausible = is_expected || roughness <= MAX_TERRAIN_ROUGHNESS;
    /* Two narrow samples read as one wide sample look like terrain too. */
    double penalty = is_wide_integer(type) || TYPES[type].bytes == 8 ? 2 : 1;
    double score = penalty * (is_expected ? 0.8 * roughness : roughness + 1e-9);
    has_heights |= isfinite(score);
    if (isfinite(score) &&
        (is_plausible != best->is_plausible ? is_plausible : score < 0.95 * best->score))
      *best = (LayoutCandidate){layout, score, is_plausible};
  }
  return has_heights;
}

/* Whether each group of `group_size` units starts with `equal_count` equal ones. */
static bool
has_repeated_units(GBytes *samples, size_t unit_bytes, size_t equal_count, size_t group_size) {
  size_t size = 0;
  const guint8 *data = g_bytes_get_data(samples, &size);
  if (unit_bytes == 0 || size % (unit_bytes * group_size) != 0)
    return false;
  for (size_t offset = 0; offset < size; offset += unit_bytes * group_size)
    if (memcmp(data + offset, data + offset + unit_bytes, (equal_count - 1) * unit_bytes) != 0)
      return false;
  return true;
}

/* Whether the upper half of every 32-bit sample is 0 or -1. */
static bool
has_only_sign_bits(GBytes *samples, bool is_big_endian) {
  size_t size = 0;
  const guint8 *data = g_bytes_get_data(samples, &size);
  for (size_t offset = is_big_endian ? 0 : 2; offset + 1 < size; offset += 4)
    if (data[offset] != data[offset + 1] || (data[offset] != 0 && data[offset] != 0xFF))
      return false;
  return true;
}

/* Whether the bytes repeat as this layout says: equal channels, or samples that were widened by
 * sign extension or by repeating their bytes, as when 8 bits are multiplied by 257. */
static bool
is_redundant(GBytes *samples, MhSampleType type, Packing packing) {
  size_t bytes = (size_t)TYPES[type].bytes;
  size_t channel_count = (size_t)packing.channel_count;
  if (channel_count == 1 && bytes == 4 && TYPES[type].kind == SIGNED)
    return has_only_sign_bits(samples, TYPES[type].is_big_endian);
  if (channel_count == 1)
    return TYPES[type].kind == UNSIGNED && has_repeated_units(samples, bytes / 2, 2, 2);
  return has_repeated_units(samples,
                            packing.is_planar ? g_bytes_get_size(samples) / channel_count : bytes,
                            3, channel_count);
}

static LayoutCandidate
guess_layout(GBytes *samples, int sample_bytes, const MhReadOptions *options,
             bool needs_redundancy) {
  static const Packing PACKINGS[] = {{1}, {3}, {4}, {3, true}, {4, true}};
  LayoutCandidate best = {.score = INFINITY};
  for (size_t i = 0; i < (needs_redundancy ? G_N_ELEMENTS(PACKINGS) : 1); i++) {
    bool has_floats = false; /* Floats read as integers are smooth too. */
    for (MhSampleType type = MH_SAMPLE_TYPE_AUTO + 1; type < MH_SAMPLE_TYPE_COUNT; type++)
      if ((options->sample_type ? type == options->sample_type
                                : sample_bytes == 0 || sample_bytes == TYPES[type].bytes) &&
          !(has_floats && is_wide_integer(type)) &&
          (!needs_redundancy || is_redundant(samples, type, PACKINGS[i])))
        has_floats |= try_shapes(samples, type, PACKINGS[i], options->column_count, &best) &&
                      TYPES[type].kind == FLOATING;
  }
  return best;
}

static void
report_layout(MhRasterSource *raster, const LayoutCandidate *candidate,
              const MhReadOptions *options) {
  const Layout *layout = &candidate->layout;
  raster->relevant_options.column_count = raster->relevant_options.sample_type = true;
  if (!candidate->is_plausible)
    mh_raster_set_ambiguity(
        raster, "--columns N",
        _("the file has no header and no shape looks like terrain, so it is truncated or its width is unknown"));
  else if (!options->column_count && layout->packing.channel_count == 1 &&
           layout->row_count == 3 * layout->column_count)
    mh_raster_set_ambiguity(
        raster, "--columns N",
        _("the file has no header, and could be %d × %d samples or three colour planes"),
        layout->column_count, layout->row_count);
  if (!options->column_count || !options->sample_type)
    mh_raster_add_assumption(raster,
                             _("the file has no header; reading it as %d × %d samples of %s"),
                             layout->column_count, layout->row_count, TYPES[layout->type].name);
  if (layout->packing.channel_count > 1)
    mh_raster_add_assumption(raster,
                             layout->packing.is_planar
                                 ? _("reading the first of %d planes")
                                 : _("reading the first of %d interleaved channels"),
                             layout->packing.channel_count);
}

MhRasterSource *
mh_decode_raw(GBytes *samples, int sample_bytes, const MhReadOptions *options, GError **error) {
  LayoutCandidate best = guess_layout(samples, sample_bytes, options, false);
  /* Repeated bytes in a square of smooth samples are an enlarged image. */
  if (!best.layout.data || best.layout.column_count != best.layout.row_count ||
      best.score > MAX_TERRAIN_ROUGHNESS) {
    LayoutCandidate redundant = guess_layout(samples, sample_bytes, options, true);
    best = redundant.is_plausible ? redundant : best;
  }
  if (!best.layout.data) {
    mh_set_failure(
        error,
        _("the file's %zu bytes do not make a map: it is truncated, or its number of columns must be given"),
        g_bytes_get_size(samples));
    return nullptr;
  }
  MhRasterSource *raster = create_raster(samples, best.layout);
  report_layout(raster, &best, options);
  if (TYPES[best.layout.type].kind == UNSIGNED) {
    raster->value_kind = MH_VALUES_NORMALISED;
    raster->max_value = exp2(8 * TYPES[best.layout.type].bytes) - 1;
  }
  return raster;
}

/* The name gives the south-west sample. A tile spans a degree, with samples on every edge. */
static void
georeference_tile(MhRasterSource *raster, const char *name) {
  g_autoptr(GRegex) pattern = g_regex_new("([NS])(\\d\\d)_?([EW])(\\d{3})(?!\\d)",
                                          G_REGEX_CASELESS | G_REGEX_RAW, 0, nullptr);
  g_auto(GStrv) parts = g_regex_split(pattern, name, 0);
  if (g_strv_length(parts) < 5)
    return;
  double south = g_ascii_strtod(parts[2], nullptr) * (g_ascii_toupper(*parts[1]) == 'S' ? -1 : 1);
  double west = g_ascii_strtod(parts[4], nullptr) * (g_ascii_toupper(*parts[3]) == 'W' ? -1 : 1);
  if (south < -90 || south > 89 || fabs(west) > 180)
    return;
  double cell_size_x = 1.0 / (raster->column_count - 1);
  double cell_size_y = 1.0 / (raster->row_count - 1);
  mh_raster_set_geotransform(raster, west - cell_size_x / 2, south + 1 + cell_size_y / 2,
                             cell_size_x, cell_size_y);
  raster->crs = g_strdup("EPSG:4326");
}

MhRasterSource *
mh_decode_hgt(GBytes *samples, const char *name, GError **error) {
  /* Toward the poles, tiles of one arc second have half as many columns. */
  constexpr int POLAR_COLUMNS = 1801;
  constexpr int POLAR_ROWS = 3601;
  size_t size = g_bytes_get_size(samples);
  bool is_polar = size == (size_t)2 * POLAR_COLUMNS * POLAR_ROWS;
  int column_count = is_polar ? POLAR_COLUMNS : (int)lround(sqrt((double)size / 2));
  int row_count = is_polar ? POLAR_ROWS : column_count;
  if (column_count < 2 || size != 2 * (size_t)column_count * (size_t)row_count) {
    mh_set_failure(error, _("the file is truncated: %zu bytes do not make a square tile"), size);
    return nullptr;
  }
  MhRasterSource *raster =
      create_raster(samples, (Layout){.data = g_bytes_get_data(samples, nullptr),
                                      .type = MH_SAMPLE_TYPE_INT16_BE,
                                      .packing = {1},
                                      .column_count = column_count,
                                      .row_count = row_count});
  raster->metres_per_unit = 1;
  raster->nodata = G_MININT16;
  georeference_tile(raster, name);
  return raster;
}
