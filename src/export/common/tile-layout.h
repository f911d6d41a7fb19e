/* The resolutions and tilings that each game engine accepts. docs/exports.md gives the rules. */
#pragma once

#include "export/common/job.h"

/* Tiles are indexed in row-major order from the north-west. */
typedef struct {
  MhGridGeometry geometry; /* of the whole map */
  int tile_size;           /* samples along a full tile */
  int stride; /* samples between tile origins: `tile_size`, or 1 less if edges are shared */
  int tile_column_count, tile_row_count;
  bool is_tiled; /* whether file names have tile indices, even if there is one tile */
  MhEngine engine;
} MhTileLayout;

/* Also sets the job's resolution to the nearest that its engine and tile count allow. */
[[nodiscard]] bool mh_tile_layout_compute(MhExportJob *job, MhTileLayout *layout, GError **error);

int mh_tile_layout_count_tiles(const MhTileLayout *layout);

/* The window extends beyond the map where the engine requires padding. */
MhGridWindow mh_tile_layout_get_window(const MhTileLayout *layout, int tile);
MhGridGeometry mh_tile_layout_get_geometry(const MhTileLayout *layout, int tile);

/* The ratio of the first tile's sample count to the map's. */
double mh_tile_layout_get_tile_fraction(const MhTileLayout *layout);

/* The name that the engine expects for a tile of the file `path`. */
char *mh_tile_layout_build_path(const MhTileLayout *layout, const char *path, int tile);

/* Unreal's quads per section for the whole set, or 0 if none fits. */
int mh_tile_layout_get_unreal_section_size(const MhTileLayout *layout);

/* Terrain3D's region size for the whole set. */
int mh_tile_layout_get_godot_region_size(const MhTileLayout *layout);
