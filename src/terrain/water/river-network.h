/* Rivers derived from drainage areas, as a coverage raster or as polylines. */
#pragma once

#include "hydrology/flow-routing.h"
#include "terrain/climate/climate-field.h"
#include "terrain/context/build-context.h"
#include "terrain/model/surface.h"

/* Routes flow over `surface` without modifying it. The drainage area is negated wherever breaching
 * would have been necessary, so a river ends at a dam and resumes beyond it. */
MhFlowGraph *mh_route_rivers(const MhBuildContext *context, const MhSurface *surface);

/* Returns the fraction of each cell that rivers cover, or nullptr if the terrain has no rivers. */
MhGrid *mh_rasterise_rivers(const MhBuildContext *context, const MhGridGeometry *geometry,
                            const MhFlowGraph *graph);

/* The cells of a surface that have a river in a humid climate. With it, the rivers of any climate
 * follow without routing flow again. */
typedef struct MhRiverNetwork MhRiverNetwork;

MhRiverNetwork *mh_river_network_new(const MhTerrainSpec *spec, const MhSurface *surface);
void mh_river_network_free(MhRiverNetwork *network);

/* Like mh_rasterise_rivers(), with the discharge of each cell weighted by `runoff`. */
MhGrid *mh_river_network_rasterise(const MhRiverNetwork *network, const MhScalarField *runoff);

/* Returns the parts of the same rivers that are outside lakes and the sea, as MhPolyline. */
GArray *mh_river_network_vectorise(const MhRiverNetwork *network, const MhScalarField *runoff,
                                   const MhSurface *surface);

/* A fast approximation for previews. Returns `coverage` faded by the runoff of `field`, as routed
 * on the field's own grid. */
MhGrid *mh_fade_dry_rivers(const MhClimateField *field, const MhGrid *coverage, float sea_level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhRiverNetwork, mh_river_network_free)
