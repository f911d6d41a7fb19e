/* Generation on a base DEM. The DEM supplies the detail of each level, and only the difference from
 * it passes to the next level, so unmodified terrain stays exactly as measured. */
#pragma once

#include "terrain/context/build-context.h"

/* Returns the DEM in `geometry`, plus the difference between `coarse` and the DEM. `synthesised`,
 * which may be nullptr, is `coarse` refined by the spec's method. It replaces the result where
 * marks have buried the DEM, and has at least mh_get_dem_synthesis_weight() elsewhere. */
MhGrid *mh_blend_dem(const MhBuildContext *context, const MhGrid *coarse, MhGridGeometry geometry,
                     const MhGrid *synthesised);

/* Returns the weight in [0, 1] of synthesised terrain away from marks: 1 below the DEM's cell size
 * if the spec adds detail, and otherwise the erosion setting where that applies. */
float mh_get_dem_synthesis_weight(const MhBuildContext *context, double cell_size);

/* Returns whether the spec leaves the whole DEM unchanged down to `cell_size`, in m. */
bool mh_is_dem_unmodified(const MhBuildContext *context, double cell_size);
