/* One file in metres, or as stored if it has no height scale, with NoData as NaN. */
#pragma once

#include "dem/nodata.h"
#include "dem/source-files.h"
#include "formats/heightmap/sidecar.h"
#include "terrain/model/base-dem.h"

typedef struct {
  MhRasterSource raster;
  MhRasterSource *file;
  char *label;           /* The prefix of its error messages. */
  MhEncoding encoding;   /* MH_ENCODING_AUTO unless the file holds colours */
  MhRange sampled_range; /* Of the sparse sample; NaN if that is all NoData. */
  int channel_index;     /* Of the colour channel that a grey encoding takes. */
  MhValueMap value_map;
  bool is_unscaled;      /* Its values cannot be heights in metres. */
  double guessed_nodata; /* An undeclared NoData value, as stored; or NaN. */
  bool has_sidecar;
  MhSidecar sidecar;
} MhSourceTile;

/* `cache_bytes` is as in MhReadOptions. Free it as a raster. */
[[nodiscard]] MhSourceTile *mh_source_tile_open(const MhSourceFile *source, const MhDemScale *scale,
                                                size_t cache_bytes, MhProgress *progress,
                                                GError **error);

/* Whether Molehill wrote the file, which then needs no guess and no repair. */
bool mh_source_tile_is_from_export(const MhSourceTile *tile);
