/* The types that describe an open DEM. */
#pragma once

#include "terrain/model/base-dem.h"

/* Metres from the north-west corner, at the scale of the middle of the data. */
typedef struct {
  double x, y, extent_x, extent_y;
} MhDemRegion;

/* Degrees. */
typedef struct {
  double west, south, east, north;
} MhGeoBounds;

/* Metadata that the files lack, and that the user can supply. */
typedef struct {
  bool extent, heights, unit, encoding;
  bool nodata; /* NoData values and outliers are guessed. */
  MhRelevantOptions options;
} MhMissingMetadata;

typedef struct {
  int column_count, row_count; /* Of the file itself if there is only one, even if it is rotated. */
  double extent_x, extent_y;   /* Ground distance in m, from edge to edge. */
  MhMissingMetadata missing;
  MhDemScale user_scale, scale; /* As the user gave it, and with guesses added. */
  bool is_in_feet;              /* The CRS is in feet, so the heights may be too. */
  MhDemRegion full_region;      /* from the first sample to the last */
  MhDemRegion
      default_region; /* The same without any border of NoData, once mh_dem_analyse() has run. */
  const char *const *paths;
  bool has_guessed_nodata;   /* `scale` then has one such value. */
  bool spans_all_longitudes; /* A region may then pass the east edge. */
  const char *ambiguity;     /* Why the user must confirm the interpretation, or nullptr. */
} MhDemMetadata;

/* What an import changes or synthesises. Fractions are of the region's area. */
typedef struct {
  double filled_fraction, sea_floor_fraction;
  size_t outlier_count;
  bool is_dequantised;
  int source_resolution, imported_resolution; /* Samples along the longer side. */
} MhDemChanges;

/* Reference-counted and thread-safe. Reads of the files are serialised. */
typedef struct MhDem MhDem;
