/* The JSON file that gives a heightmap its scale: hills.png.json for hills.png. */
#pragma once

#include "formats/container/json.h"
#include "raster/grid.h"

typedef struct {
  double min_height, max_height; /* metres at black and white */
  double extent_x, extent_y;     /* metres from the first sample to the last */
  int column_count, row_count;   /* 0 if not stated */
  double sea_level;              /* metres; MH_NO_SEA_LEVEL for no sea, NaN if not stated */
  bool is_south_first;
  bool is_from_export;       /* It has an `origin`, as those that Molehill writes do. */
  double origin_x, origin_y; /* Metres from the map's north-west corner to the tile's. */
} MhSidecar;

char *mh_sidecar_dup_path(const char *heightmap_path);
JsonObject *mh_sidecar_to_json(const MhSidecar *sidecar);
[[nodiscard]] bool mh_decode_sidecar(GBytes *text, MhSidecar *sidecar, GError **error);
