/* A raster in a file, read a window at a time. */
#pragma once

#include "base/read-options.h"
#include "raster/grid.h"

/* The limits that docs/elevation.md states. A text file is held in memory, hence the lower one. */
constexpr int MH_MAX_RASTER_SIZE = 1000000;
#define MH_MAX_SAMPLE_COUNT 1e10
#define MH_MAX_TEXT_SAMPLE_COUNT 3e8

/* The meaning of the stored values. */
typedef enum {
  MH_VALUES_HEIGHTS,    /* in a unit, after scale and offset */
  MH_VALUES_NORMALISED, /* From 0 for black up to `max_value`. */
  MH_VALUES_COLOURS,    /* 0xRRGGBB, which a float holds exactly */
} MhValueKind;

typedef struct MhRasterSource MhRasterSource;
struct MhRasterSource {
  /* Reads every `stride`th sample of the window, or an approximation to it. Not thread-safe. */
  bool (*read)(MhRasterSource *raster, MhGridWindow window, int stride, float *values,
               GError **error);
  void (*clear)(MhRasterSource *raster); /* may be nullptr */
  /* Updates the scale, unit and NoData value after `band_index` has changed. May be nullptr. */
  void (*read_band_metadata)(MhRasterSource *raster);

  int column_count, row_count;
  bool is_tiled;          /* stored in tiles rather than strips */
  bool is_georeferenced;  /* whether the file gives the transform */
  double geotransform[6]; /* from column and row, counted from a corner, as a GDAL geotransform */
  char *crs;              /* WKT or "EPSG:4326", or nullptr */

  MhValueKind value_kind;
  double max_value;
  double scale, offset;
  double metres_per_unit; /* metres, or NaN if the file names none */
  double nodata;          /* NaN if it declares none. NaN itself is always a void */
  double sea_level; /* In m, as Molehill's exports state it: MH_NO_SEA_LEVEL for no sea, NaN if
                       absent. */

  int band_count, band_index; /* `read` takes the band at `band_index`. */
  GStrv band_names;           /* May be nullptr. */
  bool has_rgb_bands;         /* The first three bands are red, green and blue. */

  int selected_field; /* 1-based variable or table column that the reader chose; or 0. */

  MhRelevantOptions relevant_options;
  GPtrArray *assumptions; /* Translated messages on what was guessed. */
  /* Why the file can be read in several ways, and the option that decides. The raster then holds
   * the most likely interpretation, for a preview. Both nullptr otherwise. */
  char *ambiguity;
  const char *resolving_option;
};

/* The CRS of data with no geographic position. */
#define MH_LOCAL_CRS "LOCAL_CS[\"Map\",UNIT[\"metre\",1]]"

/* `size` is that of a struct that starts with an MhRasterSource. The default is heights with no
 * georeference. */
gpointer mh_raster_source_new(size_t size, int column_count, int row_count);
void mh_raster_source_free(MhRasterSource *raster);

/* Both take ownership of the grid. A raster created with nullptr needs one before it is read. */
MhRasterSource *mh_raster_source_new_for_grid(MhGrid *grid);
void mh_raster_set_grid(MhRasterSource *raster, MhGrid *grid);

/* Sets a north-up geotransform. `west` and `north` are the outer edges. */
void mh_raster_set_geotransform(MhRasterSource *raster, double west, double north,
                                double cell_size_x, double cell_size_y);

[[nodiscard]] bool mh_raster_check_size(double column_count, double row_count,
                                        double max_sample_count, GError **error);

void mh_raster_add_assumption(MhRasterSource *raster, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `option` is static text such as "--band N". The first ambiguity of a raster stays. */
void mh_raster_set_ambiguity(MhRasterSource *raster, const char *option, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Whether a raster that names no CRS is in degrees. `relief` is the span of its heights. */
bool mh_raster_is_likely_in_degrees(const MhRasterSource *raster, double relief);

/* Applies a geotransform. */
void mh_geotransform_apply(const double transform[6], double *x, double *y);

/* Sets `result`, which may be either argument, to `first` followed by `second`. */
void mh_geotransform_compose(const double first[6], const double second[6], double result[6]);

/* Returns false if there is no inverse. */
bool mh_geotransform_invert(const double transform[6], double inverse[6]);

/* The samples that a read with this stride takes from `first` up to `end`. */
MH_INLINE int
mh_count_strided_samples(int first, int end, int stride) {
  return (end - first + stride - 1) / stride;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhRasterSource, mh_raster_source_free)
