/* The parameters of a game engine's heightmap importer. */
#pragma once

#include "export/common/tile-layout.h"
#include "formats/heightmap/sidecar.h"

/* Returns the parameters for a tile's sidecar, and adds them to the job's report; those common to
 * all tiles are reported with the first. `is_float` means that the file holds metres. */
JsonObject *mh_engine_build_import_parameters(MhExportJob *job, const MhTileLayout *layout,
                                              int tile, const MhSidecar *sidecar, bool is_float);
