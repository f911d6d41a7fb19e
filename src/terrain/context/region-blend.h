/* Values that depend on the spec, blended over the regions of a map. */
#pragma once

#include "terrain/context/build-context.h"

/* `spec` is that of the map or of a region. */
typedef float (*MhSpecValueFunc)(const MhTerrainSpec *spec);

/* Returns nullptr if the value is that of context->map_spec throughout `geometry`. */
MhGrid *mh_rasterise_spec_value(const MhBuildContext *context, const MhGridGeometry *geometry,
                                MhSpecValueFunc func);

/* (x, y) is in m. */
float mh_sample_spec_value(const MhBuildContext *context, float x, float y, MhSpecValueFunc func);

/* Returns the region with the largest weight at (x, y), in m, or nullptr if the map has it. */
const MhRegion *mh_find_dominant_region(const MhBuildContext *context, float x, float y);

/* Moves each sample of `grid` toward `value` by the weight of `region`. */
void mh_region_blend_value(const MhRegion *region, float value, MhGrid *grid);

/* Moves each sample of `grid` toward that of `target` by that of `weights`, or by 1 if `weights` is
 * nullptr. The other two grids have one geometry, a window of `grid`. */
void mh_grid_blend_window(MhGrid *grid, const MhGrid *target, const MhGrid *weights);
