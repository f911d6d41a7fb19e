/* The fields of an MhDem, for the files of this directory. */
#pragma once

#include "dem/metadata.h"
#include "dem/sea-detect.h"
#include "dem/source-tile.h"

struct MhDem {
  GStrv paths;
  char *label; /* The prefix of error messages. */
  MhSourceFiles *source_files;
  GPtrArray *tiles; /* MhSourceTile */
  MhRasterSource *mosaic;
  MhGeoreference *georeference; /* of the mosaic */
  GMutex read_mutex;

  int wrap_period;        /* Columns in 360 degrees if the data is global, or else 0. */
  GPtrArray *assumptions; /* Translated messages; null-terminated. */
  MhDemMetadata metadata;
  double cell_size_x, cell_size_y;    /* Of the mosaic, in the metres of an MhDemRegion. */
  double height_scale, height_offset; /* Height in m = height_offset + height_scale * value. */
  double sea_level;                   /* As in MhRasterSource. */

  MhDownsample overview; /* Read by mh_dem_analyse(). */
  MhSeaEncoding sea_encoding;
};

MH_INLINE MhSourceTile *
mh_dem_get_tile(const MhDem *dem, guint index) {
  return dem->tiles->pdata[index];
}

/* Prefixes the error with the file's name, and returns false. */
MH_INLINE bool
mh_dem_prefix_error(const MhDem *dem, GError **error) {
  g_prefix_error(error, "%s: ", dem->label);
  return false;
}
