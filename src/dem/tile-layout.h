/* Heightmap tiles with no georeference, laid out by their sidecars or by their names. */
#pragma once

#include "dem/source-tile.h"

/* Returns the position of each MhSourceTile among the samples of the whole map, for g_free().
 * `files` has the MhSourceFile of each. Guesses are recorded in the first tile. */
[[nodiscard]] MhGridWindow *mh_tile_layout_find(const GPtrArray *tiles, const GArray *files,
                                                GError **error);
